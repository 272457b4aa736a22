//! What the arguments have in common.

use crate::model::Model;
use ramsey_rules::{Edge, Move};
use std::rc::Rc;

/// One moment of an argument. The real game is not over.
pub trait Argument {
    /// The step of its rule.
    fn step(&self) -> u64;

    /// The move of a prover who is to move. `None` if any will do.
    fn reply(&self, model: &Model) -> Option<Move>;

    /// Whether a prover's move is as good as the reply, where the argument leaves a choice.
    fn also_allows(&self, _model: &Model, _step: Move) -> bool {
        false
    }

    /// Plays a move in the model, or another that serves for it. A prover's move must be one that is allowed.
    fn after(&self, model: &mut Model, step: Move) -> Rc<dyn Argument>;

    /// With an opponent to move: the rest of the strategy in words, if it needs no more cases. It names the real edges.
    fn summary(&self, _model: &Model) -> Option<String> {
        None
    }

    /// The memory that it holds, where that can be much.
    fn bytes(&self) -> usize {
        0
    }
}

/// For the rules of one edge a turn.
pub fn edge_of(step: Move) -> Edge {
    match step {
        Move::Color(edge, _) => edge,
        Move::Stop => unreachable!("a turn of one edge has no stop"),
    }
}
