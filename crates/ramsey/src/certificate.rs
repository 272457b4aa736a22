//! The one way to a checked certificate: the independent checker reads it, and only then does it get its name.

use crate::{Cause, Error, Limit, Subject, words};
use ramsey_check::{Checked, Claim, Options, Verified};
use ramsey_reading::Recorder;
use ramsey_rules::{Outcome, Value, Winner};
use ramsey_run::{Progress, Run};
use serde::{Serialize, Serializer};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// A certificate that the independent checker has accepted.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Certificate {
    /// Where it is, unless the request was to keep no files.
    pub path: Option<PathBuf>,
    /// The SHA-256 that closes it, in hex.
    pub digest: String,
    /// What the checker says that it proves.
    pub claim: String,
    /// The move with which the checker saw the mover keep their result.
    pub(crate) opening: Option<String>,
}

/// The name of a run's certificate until it is checked.
pub const UNCHECKED: &str = "unchecked.cert.zst";

/// Moves a run's certificate to any destination, once the checker finds that it proves this claim about this subject.
pub fn publish(
    unchecked: &Path,
    destination: Option<PathBuf>,
    (subject, claimed): (&Subject, impl Into<ramsey_certificate::Claim>),
    run: Run,
) -> Result<Certificate, Error> {
    let fault = |reason: &str| Cause::Fault(format!("the checker does not confirm {}: {reason}", unchecked.display()));
    let verified = check(File::open(unchecked).map_err(Error::io(unchecked))?, unchecked, run)
        .map_err(|error| if let Cause::Invalid(_, reason) = error.cause() { fault(reason).into() } else { error })?;
    let expected = ramsey_certificate::header(&subject.game, &subject.position, claimed, &[]);
    let is_statement = |line: &&str| !line.starts_with("rules ");
    if !verified.header().text().lines().take_while(is_statement).eq(expected.lines().take_while(is_statement)) {
        return Err(fault(&verified.describe()).into());
    }
    if let Some(destination) = &destination {
        File::options().append(true).open(unchecked).and_then(|file| file.sync_all()).map_err(Error::io(unchecked))?;
        ramsey_run::publish(unchecked, destination)?;
    }
    Ok(Certificate {
        path: destination,
        digest: verified.digest(),
        claim: verified.describe(),
        opening: verified.opening(),
    })
}

/// As [`check_any`], for a game in which players take turns.
pub fn check(file: impl Read, path: &Path, run: Run) -> Result<Verified, Error> {
    of_turns(check_any(file, path, run)?, path)
}

fn of_turns(checked: Checked, path: &Path) -> Result<Verified, Error> {
    match checked {
        Checked::Game(verified) => Ok(*verified),
        Checked::Online(_) => Err(Error::invalid(path, "it is a certificate of Builder and Painter")),
    }
}

/// Checks the certificate that is read from `path`, with progress and within the budget.
pub fn check_any(file: impl Read, path: &Path, run: Run) -> Result<Checked, Error> {
    let polled = run.budget.clone();
    let options = Options::default().memory(run.budget.memory).cancel_when(move || polled.poll().is_err());
    check_with(file, path, options, run)
}

/// As [`check`], for a file in memory. The checker and the recorder each get half of the memory that it leaves.
pub fn check_for_reading(stored: &[u8], path: &Path, recorder: &Recorder, run: Run) -> Result<Verified, Error> {
    let (allowed, polled, watched) = (run.budget.memory, run.budget.clone(), recorder.clone());
    let half = allowed.saturating_sub(stored.len() as u64) / 2;
    let options = Options::default().memory(half).cancel_when(move || polled.poll().is_err() || watched.bytes() > half);
    let checked = check_with(stored, path, recorder.listen(options), run).map_err(|error| {
        let used = match error.cause() {
            Cause::Limit(Limit::Memory { needed, .. }) => *needed,
            Cause::Limit(Limit::Cancelled) if run.budget.poll().is_ok() => recorder.bytes(),
            _ => return error,
        };
        Limit::Memory { work: "reading the certificate", needed: stored.len() as u64 + 2 * used, allowed }.into()
    });
    of_turns(checked?, path)
}

fn check_with(file: impl Read, path: &Path, options: Options, run: Run) -> Result<Checked, Error> {
    let (bytes, budget) = (path.metadata().ok().filter(|found| found.is_file()).map(|found| found.len()), run.budget);
    run.progress.begin("Checking the certificate", bytes);
    budget.poll()?;
    let (options, allowed) = (options.threads(rayon::current_num_threads()), budget.memory);
    ramsey_check::check_any(Counted(file, run.progress), &options).map_err(|error| match error {
        ramsey_check::Error::Io(error) => Error::io(path)(error),
        ramsey_check::Error::Cancelled => budget.poll().err().unwrap_or(Limit::Cancelled).into(),
        ramsey_check::Error::Memory { needed, .. } => Limit::Memory { work: "the check", needed, allowed }.into(),
        _ => Error::invalid(path, error),
    })
}

/// The value that a checked certificate proves, from its claim and any length.
pub fn value(claim: Claim, length: Option<usize>) -> Value {
    let outcome = match claim {
        Claim::First => Outcome::Winner(Winner::First),
        Claim::Second => Outcome::Winner(Winner::Second),
        Claim::Draw => Outcome::Winner(Winner::Draw),
        Claim::CanBeForcedToLose(forced) => Outcome::CanBeForcedToLose(forced),
    };
    Value { outcome, length: length.map(|length| length as u16) }
}

/// The last lines of an answer's text.
pub fn lines(certificate: &Option<Certificate>) -> String {
    certificate.as_ref().map_or("Certificate:  none, so this result is computed and not checked".into(), |checked| {
        let file = checked.path.as_deref().map_or("not kept".into(), words::file);
        format!("Certificate:  {file}\nChecked:      {}", checked.claim)
    })
}

/// The fields of an answer's JSON.
pub fn fields<S: Serializer>(certificate: &Option<Certificate>, serializer: S) -> Result<S::Ok, S::Error> {
    let checked = certificate.as_ref();
    let fields = serde_json::json!({
        "certified": checked.is_some(),
        "certificate": checked.and_then(|checked| checked.path.as_deref()).map(Path::to_string_lossy),
        "certificate_digest": checked.map(|checked| &checked.digest),
        "claim": checked.map(|checked| &checked.claim),
    });
    fields.serialize(serializer)
}

struct Counted<'a, R>(R, &'a dyn Progress);

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| self.1.advance(count as u64))
    }
}
