//! `ramsey export`: a table or a certificate in a form for other programs.

pub(super) mod html;
mod lean;
mod rows;

use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::files;
use std::path::PathBuf;

/// Write a table as CSV, JSON Lines or a web page, or a certificate as Lean data
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("format").required(true))]
#[command(
    after_help = "Examples:\n  ramsey export out/sim-k6.table --csv k6.csv\n  ramsey export out/sim-k6.table --layer 4 --jsonl -"
)]
pub struct Args {
    /// A table, or for --lean a certificate
    file: PathBuf,
    /// Write a row for each class and turn, as CSV (- is standard output)
    #[arg(long, value_name = "FILE", group = "format")]
    csv: Option<PathBuf>,
    /// Write the same rows as JSON Lines
    #[arg(long, value_name = "FILE", group = "format")]
    jsonl: Option<PathBuf>,
    /// Write only the rows with this many colored edges
    #[arg(long, value_name = "EDGES", conflicts_with_all = ["html", "lean"])]
    layer: Option<usize>,
    /// Write one self-contained page on which to play and analyze the game
    #[arg(long, value_name = "FILE", group = "format")]
    html: Option<PathBuf>,
    /// Write a certificate as data for the Lean proofs
    #[arg(long, value_name = "FILE", group = "format")]
    lean: Option<PathBuf>,
}

pub fn run(args: &Args, context: &Context) -> Result<(), Failure> {
    let destination =
        [&args.csv, &args.jsonl, &args.html, &args.lean].into_iter().flatten().next().expect("clap requires a format");
    files::protect(&args.file);
    match args {
        Args { html: Some(_), .. } => html::run(&args.file, destination, context),
        Args { lean: Some(_), .. } => lean::run(&args.file, destination, context),
        Args { csv: Some(_), .. } => rows::run(&args.file, destination, rows::Format::Csv, args.layer, context),
        _ => rows::run(&args.file, destination, rows::Format::JsonLines, args.layer, context),
    }
}
