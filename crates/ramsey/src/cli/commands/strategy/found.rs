//! What `search` and `minimize` share: stopping in time, and checking a strategy before it is saved.

use super::in_file;
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::files;
use ramsey_run::Budget;
use ramsey_strategy::{Census, Playbook, Seat, Strategy, Verdict};
use std::path::Path;

/// The budget with a quarter of the time that is left kept back, for checking what was found.
pub(super) fn finding_budget(context: &Context) -> Budget {
    context.budget.share_of_time(0.75)
}

/// Writes the strategy under a comment, once that very text has won against every line.
pub(super) fn save(
    seat: Seat,
    strategy: &Strategy,
    note: &str,
    path: &Path,
    context: &Context,
) -> Result<Census, Failure> {
    let text = format!("# For {} ({}).\n# {note}\n{strategy}", seat.game, seat.game.flags());
    let read_back: Strategy = text.parse().map_err(in_file(path))?;
    let playbook = Playbook::new(seat, &read_back).map_err(in_file(path))?;
    match ramsey_strategy::check(&playbook, context.run())? {
        Verdict::Wins(census) => files::write_bytes(path, text).map(|()| census),
        Verdict::Fails(..) => Err(Failure::invalid_file(path, "not written: the strategy that was found does not win")),
    }
}
