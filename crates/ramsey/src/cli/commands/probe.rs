//! `ramsey probe`: the value of a position and of each of its moves, or a certificate's reply there.

use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::files::is_standard;
use crate::reading::{self, is_certificate};
use crate::{Error, PositionSpec, ProbeLinesRequest, ProbeRequest, ProbedLine};
use rayon::prelude::*;
use serde::Serialize;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Look up a position: in a table its value and each move's, in a certificate the strategy's reply
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ramsey probe out/sim-k6.table --moves 'AB CD AC'\n  ramsey probe out/sim-k6.table --positions games.txt\n  \
                  ramsey probe out/sim-k6.cert.zst --moves AB"
)]
pub struct Args {
    /// A table or a certificate. With no position, its start is probed
    file: PathBuf,
    /// Answer in JSON Lines for each line of this file (- is standard input): moves, position flags, one graph6
    /// for each color, or a JSON object as `export --jsonl` writes
    #[arg(long, value_name = "FILE", conflicts_with = "PositionSpec")]
    positions: Option<String>,
    #[command(flatten)]
    position: PositionSpec,
}

pub fn run(args: &Args, context: &Context) -> Result<(), Failure> {
    let (library, positions) = (&context.library, args.positions.as_deref());
    let positions = positions.map(|file| Path::new(file.strip_prefix('@').unwrap_or(file)));
    refuse_second_input(&args.file, &args.position, positions)?;
    let mut lines = LineTally::default();
    match (is_certificate(&args.file), positions) {
        (true, None) => return context.show(&reading::reply_in_file(&args.file, &args.position, library)?),
        (true, Some(positions)) => {
            // A missing file should not wait for a long check.
            if !is_standard(positions) {
                positions.metadata().map_err(Failure::io(positions))?;
            }
            let proof = library.open_certificate(&args.file)?;
            reading::reply_to_lines(&proof, positions, library, |answers| lines.print(answers))?;
        }
        (false, None) => {
            let request = ProbeRequest { table: &library.open_table(&args.file)?, position: args.position.clone() };
            return context.show(&crate::probe(&request, library)?);
        }
        (false, Some(positions)) => {
            let table = library.open_table(&args.file)?;
            crate::probe_lines(&ProbeLinesRequest::new(&table, positions), library, |answers| {
                lines.print(answers.into_iter().map(|ProbedLine { line, answer }| (line, answer)).collect())
            })?;
        }
    }
    let file = positions.unwrap_or(&args.file).display();
    if lines.count == 0 {
        context.warn(&format!("{file} holds no position"));
    }
    lines.first_refusal.map_or(Ok(()), |first| {
        Err(Failure::input(format!("{file}: {} line(s) were refused, first {first}", lines.refusals)).already_told())
    })
}

/// Standard input can give a certificate or positions, but not both.
pub fn refuse_second_input(file: &Path, position: &PositionSpec, positions: Option<&Path>) -> Result<(), Failure> {
    let lists = [&position.moves, &position.red, &position.blue, &position.green];
    let reads_it = positions.is_some_and(is_standard) || lists.iter().any(|list| list.as_deref() == Some("@-"));
    match is_standard(file) && reads_it {
        true => Err(Failure::input("the certificate and the position cannot both come from standard input")),
        false => Ok(()),
    }
}

/// What has been printed for a file of positions.
#[derive(Default)]
struct LineTally {
    count: usize,
    refusals: usize,
    first_refusal: Option<String>,
}

impl LineTally {
    fn print<T: Serialize + Send>(&mut self, answers: Vec<(usize, Result<T, Error>)>) -> Result<(), Error> {
        self.count += answers.len();
        // Wording an answer costs as much as finding it, so the threads share that too.
        let (lines, refused): (Vec<_>, Vec<_>) = answers.into_par_iter().map(json_line).unzip();
        for refusal in refused.into_iter().flatten() {
            self.refusals += 1;
            self.first_refusal.get_or_insert(refusal);
        }
        io::stdout().write_all(lines.concat().as_bytes()).map_err(Error::io(Path::new("standard output")))
    }
}

/// What is printed, and for a bad line its message too.
fn json_line<T: Serialize>((line, answer): (usize, Result<T, Error>)) -> (String, Option<String>) {
    let (object, refusal) = match answer.map_err(Failure::from) {
        Ok(probed) => (serde_json::to_string(&probed).expect("an answer is plain data"), None),
        Err(failure) => (failure.to_json().to_string(), Some(format!("line {line}: {}", failure.message))),
    };
    (format!("{{\"line\":{line},{}\n", &object[1..]), refusal)
}
