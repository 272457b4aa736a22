//! The game that a proof is about, which the provers play beside the real one.
//!
//! A citation or a dominated move leads to a proof of another position, the *model*. The provers copy the others' moves into
//! the model, and their own out of it. The lemma "Copying a strategy" of `docs/soundness.md` says that the real game then ends
//! as the model does, or sooner and in their favor.

use crate::edge_map::EdgeMap;
use crate::proof::Strategy;
use ramsey_rules::{Edge, EdgeSet, Game, Move, Position};

#[derive(Clone)]
pub struct Model<'a> {
    pub strategy: Strategy<'a>,
    pub position: Position,
    /// From the real position to this one.
    pub map: EdgeMap,
    /// A bit for the step of each further rule that has led here.
    pub steps_used: u16,
}

impl<'a> Model<'a> {
    pub fn game(&self) -> &'a Game {
        self.strategy.game()
    }

    pub fn prover_moves(&self) -> bool {
        self.strategy.aim().is_prover(self.position.mover())
    }

    pub fn may_stop(&self) -> bool {
        self.game().turn_after_stop(self.position.turn()).is_some()
    }

    pub fn free(&self) -> EdgeSet {
        self.game().free_edges(self.position.coloring())
    }

    /// The mover's move on an edge, where colors are not shared.
    pub fn taking(&self, edge: Edge) -> Move {
        Move::Color(edge, self.position.mover().color())
    }

    /// A target that is complete here alone ends nothing: some rules ignore one side's targets.
    pub fn play(&mut self, step: Move) {
        let next = self.game().after(&self.position, step);
        self.position = Position::trusted(*next.coloring(), next.turn());
    }

    /// Regards a move on one edge as a move on another. The real edge that stood for the other now stands for the one.
    pub fn regard(&mut self, edge: Edge, other: Edge) -> Edge {
        self.map.swap_images(edge, other);
        other
    }

    /// The real edges that these stand for.
    pub fn real(&self, edges: impl IntoIterator<Item = Edge>) -> EdgeSet {
        edges.into_iter().map(|edge| self.map.source_edge(edge)).collect()
    }
}
