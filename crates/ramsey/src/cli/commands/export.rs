//! `ramsey export`: a table or a certificate in a form for other programs.

use crate::PositionSpec;
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::export::{ExportRequest, Format, export};
use crate::files::is_standard;
use std::path::PathBuf;

/// Write a table as CSV, JSON Lines or a web page, or a certificate's strategy as text, a graph or JSON Lines
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("format").required(true))]
#[command(
    after_help = "Examples:\n  ramsey export out/sim-k6.table --csv k6.csv\n  ramsey export out/sim-k6.table --layer 4 --jsonl -\n  \
                  ramsey export out/sim-k6.cert.zst --depth 2 --text -"
)]
pub struct Args {
    /// A table or a certificate
    file: PathBuf,
    /// Write a row for each class and turn, as CSV (- is standard output)
    #[arg(long, value_name = "FILE", group = "format")]
    csv: Option<PathBuf>,
    /// Write the same rows as JSON Lines, or a row for each case of a certificate's strategy
    #[arg(long, value_name = "FILE", group = "format")]
    jsonl: Option<PathBuf>,
    /// Write a row for each layer and turn, with how many classes each side wins, as CSV
    #[arg(long, value_name = "FILE", group = "format")]
    summary: Option<PathBuf>,
    /// Write only the rows with this many colored edges
    #[arg(long, value_name = "EDGES", conflicts_with_all = ["html", "lean"])]
    layer: Option<usize>,
    /// Write one self-contained page on which to play and analyze the game
    #[arg(long, value_name = "FILE", group = "format")]
    html: Option<PathBuf>,
    /// Write a certificate as data for the Lean proofs
    #[arg(long, value_name = "FILE", group = "format")]
    lean: Option<PathBuf>,
    /// Write a certificate's strategy as numbered cases, with symmetric ones merged
    #[arg(long, value_name = "FILE", group = "format")]
    text: Option<PathBuf>,
    /// Write the same cases as a graph for Graphviz
    #[arg(long, value_name = "FILE", group = "format")]
    dot: Option<PathBuf>,
    /// Follow a strategy for only this many moves of its opponent, from its start or the position given
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
    #[command(flatten)]
    position: PositionSpec,
}

pub fn run(args: &Args, context: &Context) -> Result<(), Failure> {
    let Args { file, csv, jsonl, summary, html, lean, layer, text, dot, depth, position } = args;
    super::probe::refuse_second_input(file, position, None)?;
    let given = [
        (Format::Csv, csv),
        (Format::JsonLines, jsonl),
        (Format::Summary, summary),
        (Format::Html, html),
        (Format::Lean, lean),
        (Format::Text, text),
        (Format::Dot, dot),
    ];
    let (format, to) =
        given.into_iter().find_map(|(format, to)| Some((format, to.clone()?))).expect("clap requires one");
    let is_printed = is_standard(&to);
    if is_printed && context.args.json && !matches!(format, Format::JsonLines | Format::Lean) {
        return Err(Failure::input("the export and --json cannot both go to standard output: name a file"));
    }
    let request =
        ExportRequest { file: file.clone(), format, to, layer: *layer, depth: *depth, position: position.clone() };
    let exported = export(&request, &context.library)?;
    if is_printed { Ok(()) } else { context.show(&exported) }
}
