//! What the AND/OR search asks of a space, beyond its positions.

use crate::abdada::{Halt, Worker};
use crate::position::{Space, is_last_move_game};
use ramsey_rules::{Edge, Move, Player};

/// The moves of a position that are worth trying.
#[derive(Default)]
pub struct Candidates {
    /// The most promising first. None ends the game against the mover at once.
    pub moves: Vec<Move>,
    /// How many of the first moves are expected to succeed, if a network ordered them.
    pub promising: Option<usize>,
    /// Edges that were left out, each with one that is at least as good and was still in at that point.
    pub dominated: Vec<(Edge, Edge)>,
}

impl Candidates {
    pub fn dominates(&self, step: Move) -> bool {
        matches!(step, Move::Color(edge, _) if self.dominated.iter().any(|&(worse, _)| worse == edge))
    }
}

/// What a cutoff shows of one player.
#[derive(Clone, Copy)]
pub enum Cutoff {
    Loses(Player),
    Escapes(Player),
}

/// An order of moves for open positions, and any ways to spare the search those moves.
pub trait Tactics: Space {
    /// One thread's room to work in.
    type Tools: Default;

    /// Fills `candidates` for the time when the others try to make `victim` lose.
    fn candidates(&self, node: &Self::Node, victim: Player, search: Aids<Self>, candidates: &mut Candidates);

    /// What settles the question about the victim without a move, if something does. Only if it `is_thorough` may that
    /// take a search of its own. It may leave in the tools what the next `candidates` needs of this node.
    fn cutoff(
        &self,
        _node: &Self::Node,
        (_victim, _is_thorough): (Player, bool),
        _search: Aids<Self>,
    ) -> Result<Option<Cutoff>, Halt> {
        Ok(None)
    }

    /// Whether a search of its own finds that the victim can be forced, by a line that is past the short attacks.
    fn has_long_attack(&self, _node: &Self::Node, _victim: Player, _search: Aids<Self>) -> Result<bool, Halt> {
        Ok(false)
    }

    /// Whether the victim can be forced, if the position now fits a space in which that is quicker to search.
    fn forces_as_residual(
        &self,
        _node: &Self::Node,
        _victim: Player,
        _search: Aids<Self>,
    ) -> Option<Result<bool, Halt>> {
        None
    }

    /// Whether to look up all of a position's successors before any is searched.
    fn looks_ahead(&self) -> bool {
        self.game().shares_colors() && is_last_move_game(self.game())
    }

    /// Whether the mover loses, if another search is better at this position.
    fn hand_over(&self, _node: &Self::Node, _search: Aids<Self>, _may_defer: bool) -> Option<Result<bool, Halt>> {
        None
    }
}

/// What a search lends to its tactics.
pub type Aids<'s, 'a, S> = (&'s mut Worker<'a>, &'s mut <S as Tactics>::Tools);
