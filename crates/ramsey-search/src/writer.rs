//! Writes the proof of a position by walking it depth first, with the table to pick the prover's moves.
//!
//! What the table has lost is searched again. A position that comes up twice is cited, by a distance that counts back
//! from the latest one remembered. So the lemmas of one writer can follow those of any other in a file.

use super::key::{Key, Labels};
use super::space::{Glance, Space};
use super::worker::{Halt, Worker};
use super::written::Written;
use ramsey_certificate::{Body, Part};
use ramsey_rules::{Edge, Move, Position};
use ramsey_run::{Run, RunError};

/// The steps of the further rules, as in "Further rules" of the certificate format.
const FORGETTING: u64 = 3;
const DOMINANCE: u64 = 4;
const COUNTING: u64 = 5;
const NIMBERS: u64 = 6;

const BYTES_BETWEEN_FLUSHES: usize = 1 << 16;

/// Takes the bytes of a certificate's body as they come.
pub type Sink<'a> = dyn FnMut(&[u8]) -> Result<(), RunError> + 'a;

pub(super) enum Fault {
    /// The search that filled a gap had to stop.
    Halted,
    Failed(Box<RunError>),
}

impl From<Halt> for Fault {
    fn from(_: Halt) -> Fault {
        Fault::Halted
    }
}

impl From<RunError> for Fault {
    fn from(error: RunError) -> Fault {
        Fault::Failed(Box::new(error))
    }
}

pub(super) struct Writer<'a, S: Space> {
    pub worker: Worker<'a, S>,
    pub body: Body<'a>,
    pub written: Written,
    part: Part,
    run: Run<'a>,
    sink: &'a mut Sink<'a>,
}

/// Begins a proof that answers each of the opponent's moves but those on the dismissed edges.
pub(super) fn every_move_but(dismissed: &[(Edge, Edge)], body: &mut Body) {
    if dismissed.is_empty() {
        return body.every_move();
    }
    body.number(DOMINANCE);
    body.number(dismissed.len() as u64);
    dismissed.iter().flat_map(|&(worse, better)| [worse, better]).for_each(|edge| body.number(edge.index() as u64));
}

pub(super) fn is_dismissed(step: Move, dismissed: &[(Edge, Edge)]) -> bool {
    matches!(step, Move::Color(edge, _) if dismissed.iter().any(|&(worse, _)| worse == edge))
}

impl<'a, S: Space> Writer<'a, S> {
    /// `memory` is for the positions written so far.
    pub fn new(worker: Worker<'a, S>, part: Part, memory: u64, run: Run<'a>, sink: &'a mut Sink<'a>) -> Self {
        let (game, width) = (worker.space.game(), worker.space.key_width());
        Writer { body: Body::new(game), written: Written::new(game, width, memory), worker, part, run, sink }
    }

    /// Writes a lemma for each position. The part's statement must hold from each.
    pub fn lemmas(mut self, positions: &[Position]) -> Result<(), Fault> {
        for position in positions {
            self.body.lemma(position);
            self.proof(&self.worker.space.node(position))?;
        }
        self.flush()
    }

    fn flush(&mut self) -> Result<(), Fault> {
        self.run.budget.poll().map_err(RunError::from)?;
        self.run.progress.advance(self.body.bytes.len() as u64);
        (self.sink)(&self.body.bytes)?;
        self.body.bytes.clear();
        Ok(())
    }

    /// Writes the citation of `key` and returns true if it has been proved. Otherwise announces its proof, after which
    /// it must be added to [`Writer::written`].
    pub fn cite_or_announce(&mut self, key: &Key, labels: &Labels) -> Result<bool, Fault> {
        if self.body.bytes.len() >= BYTES_BETWEEN_FLUSHES {
            self.flush()?;
        }
        let Some(found) = self.written.find(key) else {
            self.body.number(0);
            return Ok(false);
        };
        self.written.cite(found, labels, &mut self.body);
        Ok(true)
    }

    fn proof(&mut self, node: &S::Node) -> Result<(), Fault> {
        let space = self.worker.space;
        match space.glance(node) {
            Glance::Ended(_) => {}
            Glance::Completes(step) => self.body.play(step),
            // The search has shown only that the nimber is not 0, and finding it would cost far more than a move.
            Glance::Impartial if self.part.is_prover(space.turn(node).player) => {
                let moves = S::impartial_moves(&mut self.worker, node);
                let mut child = S::Node::default();
                let step = self.winning_move(node, &moves, &mut child)?;
                self.body.play(step);
                self.proof(&child)?;
            }
            Glance::Impartial => {
                self.body.number(NIMBERS);
                S::write_impartial(self, node)?;
            }
            Glance::Open => {
                let (key, labels) = space.key(node, &mut self.worker.scratch);
                self.body.number(FORGETTING);
                if !self.cite_or_announce(&key, &labels)? {
                    self.expand(node)?;
                    self.written.add(&key, &labels, 0)?;
                }
            }
        }
        Ok(())
    }

    fn expand(&mut self, node: &S::Node) -> Result<(), Fault> {
        let space = self.worker.space;
        if space.count(node, &mut self.worker.scratch).is_some() {
            self.body.number(COUNTING);
            space.write_count(&mut self.worker.scratch, &mut self.body);
            return Ok(());
        }
        let (mut choices, mut child) = (self.worker.spare_choices.take(), self.worker.spare_nodes.take());
        space.choose(node, self.part.player, &mut self.worker.scratch, &mut choices);
        if self.part.is_prover(space.turn(node).player) {
            let step = self.winning_move(node, &choices.moves, &mut child)?;
            self.body.play(step);
            self.proof(&child)?;
        } else {
            every_move_but(&choices.dismissed, &mut self.body);
            for step in space.safe_moves(node).into_iter().filter(|&step| !is_dismissed(step, &choices.dismissed)) {
                space.play(node, step, &mut child);
                self.proof(&child)?;
            }
        }
        self.worker.spare_choices.give(choices);
        self.worker.spare_nodes.give(child);
        Ok(())
    }

    /// A move that keeps the statement true, with `child` set to the position after it.
    fn winning_move(&mut self, node: &S::Node, moves: &[Move], child: &mut S::Node) -> Result<Move, Fault> {
        let (space, Part { player, loses }) = (self.worker.space, self.part);
        for &step in moves {
            space.play(node, step, child);
            if self.worker.peek(child, player) == Some(loses) {
                return Ok(step);
            }
        }
        for reach in self.worker.reaches(node) {
            for &step in moves {
                space.play(node, step, child);
                if self.worker.attempt(child, player, reach)? == Some(loses) {
                    return Ok(step);
                }
            }
        }
        Err(RunError::Fault("no certificate can be written: the search contradicts its claim".into()).into())
    }
}
