//! Retrograde analysis: the table of a game, by either engine.

use crate::{Engine, Estimate, blocks, general};
use ramsey_rules::{Game, Position};
use ramsey_run::{Checkpoint, Run, RunError};
use ramsey_table::file::Header;
use std::path::PathBuf;

/// What follows a game's file stem in the name of its table.
pub const TABLE_EXTENSION: &str = "table";

/// Values every position from a start that is not finished, with the engine that the estimate is for.
///
/// Goes on from what the checkpoint holds, and returns the path of the finished table in there. Its bytes depend
/// on nothing but the game, the start and the engine.
pub fn solve(
    game: &Game,
    start: &Position,
    estimate: &Estimate,
    checkpoint: &Checkpoint,
    run: Run,
) -> Result<PathBuf, RunError> {
    let header = Header { game: game.clone(), start: *start, indexing: estimate.engine };
    let path = checkpoint.path(&format!("{}.{TABLE_EXTENSION}", estimate.engine));
    let work: Vec<u64> = (0..=game.edges().len() + 1).map(|layer| estimate.work(layer)).collect();
    match estimate.engine {
        Engine::Blocks => blocks::solve(&header, &path, &work, run)?,
        Engine::General => general::solve(&header, &path, &checkpoint.path("general.classes"), &work, run)?,
    }
    Ok(path)
}
