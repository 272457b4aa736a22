//! What searching and minimizing share: stopping in time, and checking a strategy before it is saved.

use crate::{Cause, Context, Error, ErrorKind, Partial};
use ramsey_run::{Budget, Run};
use ramsey_strategy::{CheckResult, Coverage, EXTENSION, Playbook, Seat, Strategy};
use std::fmt::Display;
use std::path::{Path, PathBuf};

/// The part of the time that goes to finding. More finds better strategies, and may leave too little to check them.
const SHARE_FOR_FINDING: f64 = 0.75;

pub fn finding_budget(run: Run) -> Budget {
    run.budget.share_of_time(SHARE_FOR_FINDING)
}

/// Runs work that adds each file that it writes to a list, which an error then names.
pub fn keeping<T: Send>(
    context: &Context,
    work: impl FnOnce(Run, &mut Vec<PathBuf>) -> Result<T, Error> + Send,
) -> Result<T, Error> {
    let mut kept = Vec::new();
    let done = context.run(|run| work(run, &mut kept));
    done.map_err(|error| if kept.is_empty() { error } else { error.after(Partial::Kept(kept), None) })
}

/// Writes the strategy under a note, once that very text has won against every line. If a limit stops the check, the
/// strategy is written without the note, under a name that says so and replaces no checked one.
pub fn save(
    (seat, strategy): (Seat, &Strategy),
    note: &str,
    (path, kept): (&Path, &mut Vec<PathBuf>),
    context: &Context,
    run: Run,
) -> Result<Coverage, Error> {
    let text = |note: &str| format!("# For {} ({}).\n# {note}\n{strategy}", seat.game, seat.game.flags());
    let read_back: Strategy = text(note).parse().map_err(fault)?;
    let playbook = Playbook::new(seat, &read_back).map_err(fault)?;
    let mut write = |path: PathBuf, note| context.create(&path)?.write(text(note)).map(|()| kept.push(path));
    match run.budget.watch(|| ramsey_strategy::check(&playbook, run)).unwrap_or_else(|limit| Err(limit.into())) {
        Ok(CheckResult::Wins(coverage)) => write(path.into(), note).map(|()| coverage),
        Ok(CheckResult::Fails(..)) => Err(fault("it does not win")),
        Err(error) => {
            let error = Error::from(error);
            if matches!(error.kind(), ErrorKind::Time | ErrorKind::Memory | ErrorKind::Interrupted) {
                let path = path.with_extension(format!("unchecked.{EXTENSION}"));
                write(path, "Not checked: the run that found it was stopped first.")?;
            }
            Err(error)
        }
    }
}

pub fn fault(reason: impl Display) -> Error {
    Cause::Fault(format!("the strategy that was found is wrong: {reason}")).into()
}
