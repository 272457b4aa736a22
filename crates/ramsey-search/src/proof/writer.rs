//! Writes the proof of a position by walking it depth first, with the table to pick the prover's moves.
//!
//! What the table has lost is searched again. A position that comes up twice is cited, by a distance that counts back
//! from the latest one remembered. So the lemmas of one writer can follow those of any other in a file.

use super::citations::Citations;
use super::output::{Output, Sink, Unwritten};
use super::rules::{FORGETTING, every_move_but};
use crate::partisan::{AndOrSearch, Tactics};
use crate::position::{StaticVerdict, WholeSpace};
use ramsey_certificate::{Body, Part};
use ramsey_rules::{Move, Position};
use ramsey_run::{Limit, Run, RunError};

/// The proofs of a space's [`Tactics`]. Each method returns whether it applied, and wrote the node's proof.
pub trait Provable: Tactics {
    fn write_cutoff(_writer: &mut Writer<Self>, _node: &Self::Node) -> Result<bool, Unwritten> {
        Ok(false)
    }

    fn write_handed_over(_writer: &mut Writer<Self>, _node: &Self::Node) -> Result<bool, Unwritten> {
        Ok(false)
    }
}

/// It is searched move by move, which needs no proof of its own.
impl Provable for WholeSpace {}

pub struct Writer<'a, S: Tactics> {
    pub(super) search: AndOrSearch<'a, S>,
    pub(super) output: Output<'a>,
    pub(super) part: Part,
}

impl<'a, S: Provable> Writer<'a, S> {
    /// `memory` is for the positions written so far.
    pub fn new(search: AndOrSearch<'a, S>, part: Part, memory: u64, run: Run<'a>, sink: &'a mut Sink<'a>) -> Self {
        let (game, width) = (search.space.game(), search.space.key_width());
        let citations = Citations::new(game, width, run.budget.memory - memory, run.budget.memory);
        Writer { output: Output { body: Body::new(game), citations, run, sink }, search, part }
    }

    /// Writes a lemma for each position. The part's statement must hold from each.
    pub fn lemmas(mut self, positions: &[Position]) -> Result<(), RunError> {
        let written = positions.iter().try_for_each(|position| {
            self.output.body.lemma(position);
            self.proof(&self.search.space.node(position, self.part.horizon))
        });
        written.and_then(|()| self.output.flush()).map_err(|unwritten| match unwritten {
            Unwritten::Halted => self.output.run.budget.poll().err().unwrap_or(Limit::Nodes).into(),
            Unwritten::Failed(error) => *error,
        })
    }

    fn proof(&mut self, node: &S::Node) -> Result<(), Unwritten> {
        match self.search.space.verdict(node) {
            StaticVerdict::Ended(_) => {}
            StaticVerdict::Completes(step) => self.output.body.play(step),
            StaticVerdict::Open if S::write_handed_over(self, node)? => {}
            StaticVerdict::Open => {
                let (key, labels) = self.search.key(node);
                self.output.body.number(FORGETTING);
                if !self.output.cite_or_announce(&key, &labels)? {
                    if !S::write_cutoff(self, node)? {
                        self.moves(node)?;
                    }
                    self.output.citations.add(&key, &labels, 0)?;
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
            self.proof(&child)?;
        } else {
            every_move_but(&candidates.dominated, &mut self.output.body);
            for step in space.safe_moves(node).into_iter().filter(|&step| !candidates.dominates(step)) {
                space.play(node, step, &mut child);
                self.proof(&child)?;
            }
        }
        self.search.spare_candidates.give(candidates);
        self.search.spare_nodes.give(child);
        Ok(())
    }

    /// A move that keeps the statement true, with `child` set to the position after it.
    fn winning_move(&mut self, node: &S::Node, moves: &[Move], child: &mut S::Node) -> Result<Move, Unwritten> {
        let (space, Part { player, loses, .. }) = (self.search.space, self.part);
        for &step in moves {
            space.play(node, step, child);
            if self.search.peek(child, player) == Some(loses) {
                return Ok(step);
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
