//! Writes the proof of a position by walking it depth first, with the table to pick the prover's moves.
//!
//! What the table has lost is searched again. A position that comes up twice is cited.

use super::output::{Begun, Gap, Output, Unwritten};
use super::rules::every_move_but;
use crate::partisan::{AndOrSearch, Tactics};
use crate::position::StaticVerdict;
use ramsey_certificate::Part;
use ramsey_certificate::rule::FORGETTING;
use ramsey_rules::Move;
use ramsey_run::{Limit, RunError};

/// A space in which a walk can begin at a gap.
pub trait Resumable: Tactics {
    /// Writes the proof that the rule with this step remembers of the node.
    fn fill(writer: &mut Writer<Self>, node: &Self::Node, step: u64) -> Result<(), Unwritten>;
}

/// The proofs of a space's [`Tactics`]. Each method returns whether it applied, and wrote the node's proof.
pub trait Provable: Resumable {
    /// If the node `was_costly` to search, no cutoff that takes no node applied.
    fn write_cutoff(_writer: &mut Writer<Self>, _node: &Self::Node, _was_costly: bool) -> Result<bool, Unwritten> {
        Ok(false)
    }

    fn write_handed_over(_writer: &mut Writer<Self>, _node: &Self::Node) -> Result<bool, Unwritten> {
        Ok(false)
    }
}

pub struct Writer<'a, 'o, S: Tactics> {
    pub(super) search: AndOrSearch<'a, S>,
    pub(super) output: &'a mut Output<'o>,
    pub(super) part: Part,
}

impl<'a, 'o, S: Provable> Writer<'a, 'o, S> {
    pub fn new(search: AndOrSearch<'a, S>, output: &'a mut Output<'o>) -> Self {
        Writer { search, part: output.part, output }
    }

    /// The part's statement must hold at the gap.
    pub fn walk(&mut self, Gap { step, position, narrowed_at }: &Gap) -> Result<(), RunError> {
        let later = position.coloring().iter().filter(|&(edge, _)| narrowed_at.color_of(edge).is_none());
        (self.output.path, self.output.narrowed_at) = (narrowed_at.iter().chain(later).collect(), narrowed_at.len());
        let node = self.search.space.node(position, self.part.horizon);
        S::fill(self, &node, *step).map_err(|unwritten| match unwritten {
            Unwritten::Halted => self.output.budget.poll().err().unwrap_or(Limit::Nodes).into(),
            Unwritten::Failed(error) => *error,
        })
    }

    /// Writes a move of the prover, whose proof comes next.
    pub fn play(&mut self, step: Move) {
        self.output.body.play(step);
    }

    pub fn is_full(&self) -> bool {
        self.output.is_full()
    }

    pub(super) fn proof(&mut self, node: &S::Node) -> Result<(), Unwritten> {
        match self.search.space.verdict(node) {
            StaticVerdict::Ended(_) => {}
            StaticVerdict::Foregone(_) => self.output.body.foregone(),
            StaticVerdict::Completes(step) => self.output.body.play(step),
            StaticVerdict::Open if S::write_handed_over(self, node)? => {}
            StaticVerdict::Open => {
                let (key, labels) = self.search.key(node);
                self.output.body.number(FORGETTING);
                if let Begun::Now(proof) = self.output.begin(FORGETTING, self.search.space.turn(node), &key, &labels) {
                    if !S::write_cutoff(self, node, self.search.worker.table.was_costly(&key))? {
                        self.moves(node)?;
                    }
                    self.output.end(proof, (&key, &labels), 0)?;
                }
            }
        }
        Ok(())
    }

    /// Writes the prover's move or all of the opponent's, and the proofs after them.
    pub(super) fn moves(&mut self, node: &S::Node) -> Result<(), Unwritten> {
        let space = self.search.space;
        let (candidates, mut child) = (self.search.candidates(node, self.part.player), self.search.spare_nodes.take());
        if self.part.is_prover(space.turn(node).player) {
            let step = self.winning_move(node, &candidates.moves, &mut child)?;
            self.output.body.play(step);
            self.proof_after(step, &child)?;
        } else {
            every_move_but(&candidates.dominated, &mut self.output.body);
            for step in space.safe_moves(node).into_iter().filter(|&step| !candidates.dominates(step)) {
                space.play(node, step, &mut child);
                self.proof_after(step, &child)?;
            }
        }
        self.search.spare_candidates.give(candidates);
        self.search.spare_nodes.give(child);
        Ok(())
    }

    pub(super) fn proof_after(&mut self, step: Move, child: &S::Node) -> Result<(), Unwritten> {
        let length = self.output.play(step);
        self.proof(child).map(|()| self.output.path.truncate(length))
    }

    /// A move that keeps the statement true, with `child` set to the position after it.
    fn winning_move(&mut self, node: &S::Node, moves: &[Move], child: &mut S::Node) -> Result<Move, Unwritten> {
        let (space, Part { player, loses, .. }) = (self.search.space, self.part);
        for find in [AndOrSearch::recall, AndOrSearch::peek] {
            for &step in moves {
                space.play(node, step, child);
                if find(&mut self.search, child, player) == Some(loses) {
                    return Ok(step);
                }
            }
        }
        for reach in self.search.reaches(node) {
            for &step in moves {
                space.play(node, step, child);
                if self.search.attempt(child, player, reach)? == Some(loses) {
                    return Ok(step);
                }
            }
        }
        Err(RunError::Fault("no certificate can be written: the search contradicts its claim".into()).into())
    }
}
