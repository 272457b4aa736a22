//! An experiment's files: all of it as JSON, each of its tables as CSV, and a plot.

use crate::cli::context::Context;
use crate::cli::failure::{Failure, Kind};
use crate::cli::{files, report};
use ramsey_run::Limit;
use serde_json::{Value as Json, json};
use std::path::{Path, PathBuf};

/// Of the JSON file and of the CSV files beside it. Fields and columns may be added without a new one.
const FORMAT: u32 = 1;

#[derive(clap::Args)]
pub struct OutArgs {
    /// The folder for the JSON, the CSV and the plot
    #[arg(long, value_name = "DIR", default_value = "out")]
    out: PathBuf,
}

impl OutArgs {
    /// Fails now, and not after the work, if the folder cannot be written to.
    pub fn destination(&self, name: String) -> Result<Destination, Failure> {
        if files::is_standard(&self.out) {
            return Err(Failure::input("--out names a folder: for the results on standard output, use --json"));
        }
        std::fs::create_dir_all(&self.out)
            .and_then(|()| tempfile::tempfile_in(&self.out))
            .map_err(Failure::io(&self.out))?;
        Ok(Destination { folder: self.out.clone(), name })
    }
}

pub struct Destination {
    pub folder: PathBuf,
    name: String,
}

pub struct Results {
    pub experiment: &'static str,
    /// An object: the game, the settings and the figures that are in no table.
    pub fields: Json,
    pub rows: Vec<Json>,
    /// A further table, by name.
    pub details: Option<(&'static str, Vec<Json>)>,
    pub plot: String,
    pub text: String,
    pub stop: Option<Limit>,
}

impl Destination {
    pub fn path(&self, ending: &str) -> PathBuf {
        self.folder.join(format!("{}{ending}", self.name))
    }

    /// Writes the files and prints the answer. With a `shortfall`, or if interrupted, the answer is a failure.
    pub fn publish(&self, results: Results, shortfall: Option<Failure>, context: &Context) -> Result<(), Failure> {
        let Results { experiment, fields, rows, details, plot, mut text, stop } = results;
        let mut paths = vec![("json", self.path(".json")), ("csv", self.path(".csv")), ("plot", self.path(".svg"))];
        write_csv(&paths[1].1, &rows)?;
        files::write_bytes(&paths[2].1, plot)?;
        let stopped_by = stop.map(|stop| if stop == Limit::Time { "time" } else { "interrupt" });
        let head = json!({"format": FORMAT, "experiment": experiment});
        let mut whole = report::merged([head, fields, json!({"stopped_by": stopped_by, "rows": rows})]);
        if let Some((name, rows)) = details {
            let path = self.path(&format!("-{name}.csv"));
            write_csv(&path, &rows)?;
            paths.push((name, path));
            whole[name] = rows.into();
        }
        files::write_bytes(&paths[0].1, with_a_line_for_each_row(&report::versioned(whole.clone())))?;

        whole["files"] = paths.iter().map(|(kind, path)| (*kind, path.to_string_lossy())).collect();
        if stop == Some(Limit::Time) && shortfall.is_none() {
            text += "\nThe time limit ended the run.";
        }
        let listed: Vec<_> = paths.iter().map(|(_, path)| path.to_string_lossy()).collect();
        text += &format!("\nWrote {}", listed.join(", "));
        let interruption = (stop == Some(Limit::Cancelled))
            .then(|| Failure::new(Kind::Interrupted, "the run was interrupted; the files hold what was finished"));
        match shortfall.or(interruption) {
            None => context.answer(whole, text),
            Some(failure) if context.args.json => Err(failure.with(whole)),
            Some(failure) => context.print(text).and(Err(failure)),
        }
    }
}

/// Compact enough to keep, and still readable in a diff.
fn with_a_line_for_each_row(object: &Json) -> String {
    let field = |(name, value): (&String, &Json)| match value.as_array().filter(|rows| !rows.is_empty()) {
        Some(rows) => {
            let lines: Vec<String> = rows.iter().map(|row| format!("    {row}")).collect();
            format!("  {}: [\n{}\n  ]", json!(name), lines.join(",\n"))
        }
        None => format!("  {}: {value}", json!(name)),
    };
    format!("{{\n{}\n}}\n", object.as_object().into_iter().flatten().map(field).collect::<Vec<_>>().join(",\n"))
}

/// The rows have the same fields in the same order.
fn write_csv(path: &Path, rows: &[Json]) -> Result<(), Failure> {
    files::write_with(path, |file| {
        let mut writer = csv::Writer::from_writer(file);
        let failed = |error: csv::Error| Failure::io(path)(error.into());
        if let Some(first) = rows.first() {
            writer.write_record(cells(first).iter().map(|(name, _)| name)).map_err(failed)?;
        }
        for row in rows {
            writer.write_record(cells(row).iter().map(|(_, cell)| cell)).map_err(failed)?;
        }
        writer.flush().map_err(Failure::io(path))
    })
}

/// A row's cells by column. A figure `x` becomes `x_status`, `x`, `x_low` and `x_high`.
fn cells(row: &Json) -> Vec<(String, String)> {
    let mut cells = Vec::new();
    for (name, value) in row.as_object().into_iter().flatten() {
        match value.as_object() {
            None => cells.push((name.clone(), cell(value))),
            Some(parts) => cells.extend(parts.iter().map(|(part, value)| {
                (if part == "value" { name.clone() } else { format!("{name}_{part}") }, cell(value))
            })),
        }
    }
    cells
}

fn cell(value: &Json) -> String {
    match value {
        Json::Null => String::new(),
        // A spreadsheet would take these for formulas. Flags lose nothing by a space.
        Json::String(text) if text.starts_with(['=', '+', '-', '@']) => format!(" {text}"),
        Json::String(text) => text.clone(),
        other => other.to_string(),
    }
}
