//! `ramsey probe`: the value of a position, and of each of its moves.

use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::{Error, PositionSpec, ProbeLinesRequest, ProbeRequest, ProbedLine};
use rayon::prelude::*;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Look up a position in a table: its value, and each move's
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ramsey probe out/sim-k6.table --moves 'AB CD AC'\n  ramsey probe out/sim-k6.table --positions games.txt"
)]
pub struct Args {
    /// A table that `solve` wrote. With no position, its start is probed
    table: PathBuf,
    /// Answer in JSON Lines for each line of this file (- is standard input): moves, position flags, one graph6
    /// for each color, or a JSON object as `export --jsonl` writes
    #[arg(long, value_name = "FILE", conflicts_with = "PositionSpec")]
    positions: Option<String>,
    #[command(flatten)]
    position: PositionSpec,
}

pub fn run(args: &Args, context: &Context) -> Result<(), Failure> {
    let table = &context.library.open_table(&args.table)?;
    let Some(file) = args.positions.as_deref().map(|file| file.strip_prefix('@').unwrap_or(file)) else {
        return context
            .show(&crate::probe(&ProbeRequest { table, position: args.position.clone() }, &context.library)?);
    };
    let (mut first_refusal, mut refusals, mut is_empty) = (None, 0, true);
    crate::probe_lines(&ProbeLinesRequest::new(table, file), &context.library, |answers| {
        is_empty &= answers.is_empty();
        // Wording an answer costs as much as finding it, so the threads share that too.
        let (lines, refused): (Vec<_>, Vec<_>) = answers.into_par_iter().map(json_line).unzip();
        for refusal in refused.into_iter().flatten() {
            refusals += 1;
            first_refusal.get_or_insert(refusal);
        }
        io::stdout().write_all(lines.concat().as_bytes()).map_err(Error::io(Path::new("standard output")))
    })?;
    if is_empty {
        context.warn(&format!("{file} holds no position"));
    }
    first_refusal.map_or(Ok(()), |first| {
        Err(Failure::input(format!("{file}: {refusals} line(s) were refused, first {first}")).already_told())
    })
}

/// What is printed, and for a bad line its message too.
fn json_line(ProbedLine { line, answer }: ProbedLine) -> (String, Option<String>) {
    let (object, refusal) = match answer.map_err(Failure::from) {
        Ok(probed) => (serde_json::to_string(&probed).expect("an answer is plain data"), None),
        Err(failure) => (failure.to_json().to_string(), Some(format!("line {line}: {}", failure.message))),
    };
    (format!("{{\"line\":{line},{}\n", &object[1..]), refusal)
}
