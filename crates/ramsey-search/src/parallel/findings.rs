//! How far a proof got.

use super::frontier::Frontier;
use super::rank_search::RankSearch;
use ramsey_rules::{Move, Outcome, Position};
use ramsey_run::RunError;
use std::time::Duration;

/// How far a run got.
pub struct Findings {
    /// For each player, whether the others can force them to lose, if that is settled.
    pub forced: Vec<Option<bool>>,
    /// The result, if all of that is.
    pub outcome: Option<Outcome>,
    /// For each move of the start, whether the mover can be forced to lose after it, if that is settled.
    pub moves: Vec<(Move, Option<bool>)>,
    /// The positions expanded, by all ranks and in earlier runs too.
    pub nodes: u64,
    /// The time that this rank spent on subproblems.
    pub searching: Duration,
    /// Why the search or the certificate is unfinished.
    pub stop: Option<RunError>,
}

impl Findings {
    pub(super) fn new(
        start: &Position,
        frontier: &Frontier,
        searcher: &RankSearch,
        stop: Option<RunError>,
    ) -> Findings {
        let game = &frontier.game;
        let after = |step| (step, frontier.recall(&game.after(start, step), start.mover(), searcher));
        Findings {
            forced: game.players().iter().map(|&player| frontier.forces(player)).collect(),
            outcome: frontier.outcome(),
            moves: game.moves(start).into_iter().map(after).collect(),
            nodes: searcher.nodes(),
            searching: searcher.searching,
            stop,
        }
    }
}
