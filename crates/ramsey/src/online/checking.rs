//! The independent checker, for a certificate of any kind.

use crate::{Error, Limit};
use ramsey_check::Checked;
use ramsey_run::{Progress, Run};
use std::io::{self, Read};
use std::path::Path;

/// Checks the certificate that is read from `path`, with progress and within the budget.
pub fn check_any(file: impl Read, path: &Path, run: Run) -> Result<Checked, Error> {
    let (bytes, budget) = (path.metadata().ok().filter(|found| found.is_file()).map(|found| found.len()), run.budget);
    run.progress.begin("Checking the certificate", bytes);
    budget.poll()?;
    let (polled, allowed) = (budget.clone(), budget.memory);
    let options = ramsey_check::Options::default().memory(allowed).threads(rayon::current_num_threads());
    let options = options.cancel_when(move || polled.poll().is_err());
    ramsey_check::check_any(Counted(file, run.progress), &options).map_err(|error| match error {
        ramsey_check::Error::Io(error) => Error::io(path)(error),
        ramsey_check::Error::Cancelled => budget.poll().err().unwrap_or(Limit::Cancelled).into(),
        ramsey_check::Error::Memory { needed, .. } => Limit::Memory { work: "the check", needed, allowed }.into(),
        _ => Error::invalid(path, error),
    })
}

struct Counted<'a, R>(R, &'a dyn Progress);

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| self.1.advance(count as u64))
    }
}
