//! Running the independent checker on a certificate file.

use crate::context::Context;
use crate::failure::{Failure, Kind};
use crate::report;
use ramsey_check::{Claim, Verified};
use ramsey_rules::{Game, Outcome, Position, Winner};
use ramsey_run::{Checkpoint, Progress};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// Checks the certificate that is read from `path`, with progress and within the limits.
pub fn check(file: impl Read, path: &Path, context: &Context) -> Result<Verified, Failure> {
    let bytes = path.metadata().ok().filter(|found| found.is_file()).map(|found| found.len());
    context.progress.begin("Checking the certificate", bytes);
    let options = ramsey_check::Options::default().memory(context.budget.memory);
    ramsey_check::check(Watched { file, context }, &options).map_err(|error| match error {
        ramsey_check::Error::Io(error) => {
            error.downcast::<ramsey_run::Limit>().map_or_else(Failure::io(path), Failure::from)
        }
        ramsey_check::Error::Memory { .. } => Failure::new(Kind::Memory, format!("{}: {error}", path.display())),
        _ => Failure::invalid_file(path, error),
    })
}

/// Where a run writes its certificate.
pub fn unchecked_path(checkpoint: &Checkpoint) -> PathBuf {
    checkpoint.path(&format!("unchecked.{}", ramsey_certificate::EXTENSION))
}

/// A game, a start and its outcome, which the solver is about to report.
type Finding<'a> = (&'a Game, &'a Position, Outcome);

/// Moves a run's certificate to its place, once it is confirmed.
pub fn publish(
    checkpoint: &Checkpoint,
    destination: &Path,
    finding: Finding,
    context: &Context,
) -> Result<Verified, Failure> {
    let path = unchecked_path(checkpoint);
    let verified = confirm(&path, finding, context)?;
    ramsey_run::publish(&path, destination)?;
    Ok(verified)
}

/// Checks a certificate that was just written, and that it proves the finding.
pub fn confirm(path: &Path, (game, start, outcome): Finding, context: &Context) -> Result<Verified, Failure> {
    let verified = check(File::open(path).map_err(Failure::io(path))?, path, context)?;
    let expected = ramsey_certificate::header(game, start, outcome, &[]);
    let statement =
        |header: &str| header.lines().take_while(|line| !line.starts_with("rules ")).collect::<Vec<_>>().join("\n");
    if statement(verified.header().text()) != statement(&expected) {
        return Err(Failure::invalid_file(path, format!("it proves something else: {}", verified.describe())));
    }
    Ok(verified)
}

/// The last lines of the answer of `solve` and `prove`.
pub fn lines(verified: Option<&Verified>, path: &Path) -> String {
    verified.map_or("Certificate:  none, so this result is computed and not checked".into(), |verified| {
        format!("Certificate:  {}\nChecked:      {}", report::file_text(path), verified.describe())
    })
}

pub fn outcome(verified: &Verified) -> Outcome {
    match verified.header().claim() {
        Claim::First => Outcome::Winner(Winner::First),
        Claim::Second => Outcome::Winner(Winner::Second),
        Claim::Draw => Outcome::Winner(Winner::Draw),
        Claim::CanBeForcedToLose(forced) => Outcome::CanBeForcedToLose(forced),
    }
}

struct Watched<'a, R> {
    file: R,
    context: &'a Context,
}

impl<R: Read> Read for Watched<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.context.budget.poll().map_err(io::Error::other)?;
        let count = self.file.read(buffer)?;
        self.context.progress.advance(count as u64);
        Ok(count)
    }
}
