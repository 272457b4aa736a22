//! The game of Builder and Painter: the number of rounds under best play, its certificate, and Builder's strategy.
//! `docs/online.md` gives the method.

// Each module uses only those before it.

mod form;

mod containment;
mod reach;

mod position;

mod coloring;
mod ordering;
mod search;
mod solver;

mod certificate;
mod strategy;

#[cfg(test)]
mod tests;

pub use certificate::header;
pub use position::MOST_VERTICES;
pub use solver::{Bounds, Stop};
pub use strategy::{Case, MOST_CASES};

use crate::parallel::Tally;
use ramsey_rules::OnlineGame;
use ramsey_run::{Budget, Checkpoint, Run, RunError};
use solver::Solver;
use std::path::Path;

/// The certificate's lemmas have this fraction of the memory.
const LEMMAS_SHARE: u64 = 4;

/// What is asked, and where it may write.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    /// No color holds its target at the start. Without a board, two letters are unused there.
    pub game: &'a OnlineGame,
    /// Where the leader writes the certificate, unchecked.
    pub certificate: Option<&'a Path>,
    /// Where the search is saved.
    pub checkpoint: Option<&'a Checkpoint>,
    /// Whether to find Builder's strategy in few cases too.
    pub strategy: bool,
}

/// What a search found.
#[derive(Debug, Default)]
pub struct Findings {
    /// They have met, or have Painter's coloring, unless there is a stop.
    pub bounds: Bounds,
    /// If that was asked for and Builder wins, unless it takes more than [`MOST_CASES`].
    pub strategy: Option<Case>,
    /// The positions expanded, on all ranks and in earlier runs too.
    pub nodes: u64,
    /// What this rank did.
    pub tally: Tally,
    /// Why not all that was asked is done.
    pub stop: Option<Stop>,
}

/// Searches on all threads and ranks, each of which must call it.
pub fn solve(task: Task, run: Run) -> Result<Findings, RunError> {
    let for_lemmas = if task.certificate.is_some() { run.budget.memory / LEMMAS_SHARE } else { 0 };
    let budget = &Budget { memory: Solver::table_memory(run.budget.memory, for_lemmas), ..run.budget.clone() };
    let solver = Solver::new(task.game, task.checkpoint, run, Run { budget, ..run })?;
    let mut found = Findings::default();
    let error = match solver.settle(&mut found.bounds) {
        Err(Stop::Run(error)) => Some(error),
        settled => {
            found.stop = settled.err();
            None
        }
    };
    let (nodes, limit) = solver.session.finish(error)?;
    found.tally = solver.session.tally();
    (found.nodes, found.stop) = (nodes, limit.map(Stop::from).or(found.stop));
    if found.stop.is_none() && run.ranks.is_leader() {
        found.stop = conclude(&solver, task, for_lemmas, &mut found).err();
        found.stop.iter().try_for_each(|_| solver.session.save())?;
    }
    Ok(found)
}

fn conclude(solver: &Solver, task: Task, for_lemmas: u64, found: &mut Findings) -> Result<(), Stop> {
    if let (true, Some((rounds, _))) = (task.strategy, found.bounds.upper) {
        found.strategy = solver.alone(|searcher| strategy::strategy(searcher, &solver.start, rounds))?;
    }
    task.certificate.map_or(Ok(()), |path| certificate::write(solver, &found.bounds, path, for_lemmas))
}
