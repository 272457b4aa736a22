//! An experiment's files: all of its answer as JSON, each of its tables as CSV, and a plot.

use super::Stop;
use crate::files::is_standard;
use crate::{Context, Error};
use serde::{Serialize, Serializer};
use serde_json::{Value as Json, json};
use std::fmt;
use std::path::{Path, PathBuf};

/// Where an experiment has written its results.
#[derive(Clone, Debug)]
pub struct Files {
    /// The whole answer.
    pub json: PathBuf,
    /// Its rows.
    pub csv: PathBuf,
    /// Its plot, as SVG.
    pub plot: PathBuf,
    /// The name of the answer's field with a second table, if it has one, and that table as CSV.
    pub details: Option<(&'static str, PathBuf)>,
}

impl Files {
    /// Names the files, and fails now, not after the work, if one cannot be written.
    pub(super) fn plan(
        out: &Path,
        name: &str,
        details: Option<&'static str>,
        context: &Context,
    ) -> Result<Files, Error> {
        if is_standard(out) {
            let reason = Error::refused("it names a folder, and cannot be standard output");
            return Err(Error::in_field("out", None)(reason));
        }
        std::fs::create_dir_all(out).map_err(Error::io(out))?;
        let path = |ending: &str| out.join(format!("{name}{ending}"));
        let details = details.map(|table| (table, path(&format!("-{table}.csv"))));
        let files = Files { json: path(".json"), csv: path(".csv"), plot: path(".svg"), details };
        // They are not held open, since a run that is killed would leave them lying unfinished.
        files.by_kind().try_for_each(|(_, path)| context.create(path).map(drop))?;
        Ok(files)
    }

    fn by_kind(&self) -> impl Iterator<Item = (&'static str, &Path)> {
        let details = self.details.as_ref().map(|(name, path)| (*name, path.as_path()));
        [("json", &*self.json), ("csv", &self.csv), ("plot", &self.plot)].into_iter().chain(details)
    }

    /// Writes an answer whose tables are its field `rows` and that of the details.
    pub(super) fn write(&self, answer: &impl Serialize, plot: &str, context: &Context) -> Result<(), Error> {
        let answer = json!(answer);
        for (table, path) in [("rows", self.csv.clone())].iter().chain(&self.details) {
            let rows = answer[table].as_array().map_or(&[][..], Vec::as_slice);
            context.create(path)?.fill(|file| write_csv(file, rows).map_err(|error| Error::io(path)(error.into())))?;
        }
        context.create(&self.plot)?.write(plot)?;
        context.create(&self.json)?.write(with_a_line_for_each_row(&answer))
    }

    /// The last lines of an answer's text.
    pub(super) fn conclude(&self, f: &mut fmt::Formatter, stopped_by: Option<Stop>) -> fmt::Result {
        if stopped_by == Some(Stop::Time) {
            f.write_str("\nThe time limit ended the run.")?;
        }
        write!(f, "\nWrote {}", self.by_kind().map(|(_, path)| path.to_string_lossy()).collect::<Vec<_>>().join(", "))
    }
}

impl Serialize for Files {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.by_kind().map(|(kind, path)| (kind, path.to_string_lossy())))
    }
}

/// Compact enough to keep, and still readable in a diff. The paths are left out, so that the file may be moved.
fn with_a_line_for_each_row(answer: &Json) -> String {
    let field = |(name, value): (&String, &Json)| match value.as_array().filter(|rows| !rows.is_empty()) {
        Some(rows) => {
            let lines: Vec<String> = rows.iter().map(|row| format!("    {row}")).collect();
            format!("  {}: [\n{}\n  ]", json!(name), lines.join(",\n"))
        }
        None => format!("  {}: {value}", json!(name)),
    };
    let fields = answer.as_object().into_iter().flatten().filter(|(name, _)| *name != "files");
    format!("{{\n{}\n}}\n", fields.map(field).collect::<Vec<_>>().join(",\n"))
}

/// The rows have the same fields in the same order.
fn write_csv(file: impl std::io::Write, rows: &[Json]) -> csv::Result<()> {
    let mut writer = csv::Writer::from_writer(file);
    if let Some(first) = rows.first() {
        writer.write_record(cells(first).iter().map(|(name, _)| name))?;
    }
    rows.iter().try_for_each(|row| writer.write_record(cells(row).iter().map(|(_, cell)| cell)))?;
    Ok(writer.flush()?)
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
    // Not every file of this format has these columns. They go last, so that the others are always in the same place.
    cells.sort_by_key(|(name, _)| name == "board" || name.ends_with("certified"));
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
