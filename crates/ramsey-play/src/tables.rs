//! Tables that are made for one game or one picture, and leave no file behind.

use ramsey_retrograde::{Estimate, estimate, solve};
use ramsey_rules::{Game, Position};
use ramsey_run::{Budget, Checkpoint, Run, RunError};
use ramsey_table::{Table, TableError};
use std::time::{Duration, Instant};

/// The estimated CPU time that a person will wait for before a game.
const MOMENT: Duration = Duration::from_secs(2);
/// With more edges than this still in play, even an estimate for the rest of the game is a waste of time.
const MOST_OPEN_EDGES: usize = 36;

pub fn table_holds(table: &Table, position: &Position) -> Result<bool, TableError> {
    match table.value(position) {
        Err(TableError::Unreachable) => Ok(false),
        other => other.map(|_| true),
    }
}

/// The table from a start that is not finished.
pub fn temporary_table(game: &Game, start: &Position, estimate: &Estimate, run: Run) -> Result<Table, RunError> {
    run.budget.check_memory("a table from this position", estimate.memory_apiece(1) as u64)?;
    let folder = tempfile::tempdir().map_err(RunError::io(&std::env::temp_dir()))?;
    let path = solve(
        game,
        start,
        estimate,
        &Checkpoint::for_game(folder.path(), "play", game, start, &ramsey_run::Alone)?,
        run,
    )?;
    // An open file can still be read once its folder is gone.
    Ok(Table::open(&path)?)
}

/// The table of the whole game, if that takes only a moment.
pub fn quick_table(game: &Game, memory: u64) -> Option<Table> {
    table_within(game, &game.start(), MOMENT, &Budget::with_memory(memory))
}

/// The table of what is left of a game, if it can be made in this time.
pub(crate) fn endgame_table(game: &Game, position: &Position, memory: u64, time: Duration) -> Option<Table> {
    let coloring = position.coloring();
    let is_open = |&edge: &_| game.colors().iter().any(|&color| !game.completes(coloring, edge, color));
    let budget = Budget { deadline: Some(Instant::now() + time), ..Budget::with_memory(memory) };
    let is_near_the_end = game.free_edges(coloring).iter().filter(is_open).count() <= MOST_OPEN_EDGES;
    is_near_the_end.then(|| table_within(game, position, MOMENT.min(time / 2), &budget))?
}

/// Any failure only means that the computer has to search.
fn table_within(game: &Game, start: &Position, time: Duration, budget: &Budget) -> Option<Table> {
    let estimate = game.end(start).is_none().then(|| estimate(game, start, None, budget))?.ok()?;
    let is_quick = !estimate.is_partial && estimate.cpu_seconds() <= time.as_secs_f64();
    is_quick.then(|| temporary_table(game, start, &estimate, Run::alone(budget)))?.ok()
}
