//! The bytes of a proof as they are written, and the positions that they can cite.

use super::citations::Citations;
use crate::abdada::Halt;
use crate::position::{has_a_maker, is_last_move_game};
use crate::transposition::{Labels, SearchKey};
use ramsey_certificate::{Body, Claim};
use ramsey_rules::{Edge, Game, Goal};
use ramsey_run::{Limit, Run, RunError};

pub const FORGETTING: u64 = 3;
const DOMINANCE: u64 = 4;
pub const COUNTING: u64 = 5;
pub const NIMBERS: u64 = 6;
pub const LASTING: u64 = 7;
pub const ZONES: u64 = 8;
pub const BLOCKING: u64 = 9;

/// More make fewer writes, and notice a limit later.
const BYTES_BETWEEN_FLUSHES: usize = 1 << 16;

/// Takes the bytes of a certificate's body as they come.
pub type Sink<'a> = dyn FnMut(&[u8]) -> Result<(), RunError> + 'a;

/// The further rules that a search's certificate of this claim may use.
pub fn further_rules(game: &Game, claim: &Claim) -> Vec<&'static str> {
    let (is_last_move, is_shared) = (is_last_move_game(game), game.shares_colors());
    let escapes = claim.parts(game).iter().any(|(part, _)| !part.loses);
    let rules = [
        ("forgetting", true),
        ("dominance", true),
        ("counting", is_last_move && !is_shared),
        ("nimbers", is_last_move && is_shared),
        ("lasting", is_last_move && !is_shared && escapes),
        ("zones", has_a_maker(game) && game.goal() == Goal::MakerBreaker),
        ("blocking", has_a_maker(game) && (escapes || game.goal() == Goal::MakerBreaker)),
    ];
    rules.into_iter().filter_map(|(name, is_used)| is_used.then_some(name)).collect()
}

/// Begins a proof that answers each of the opponent's moves but those on the dominated edges.
pub fn every_move_but(dominated: &[(Edge, Edge)], body: &mut Body) {
    if dominated.is_empty() {
        return body.every_move();
    }
    body.number(DOMINANCE);
    body.number(dominated.len() as u64);
    dominated.iter().flat_map(|&(worse, better)| [worse, better]).for_each(|edge| body.number(edge.index() as u64));
}

/// Why a proof was left unfinished. It is small, since every step of the walk returns it.
pub enum Unwritten {
    /// The search that filled a gap had to stop.
    Halted,
    Failed(Box<RunError>),
}

impl From<Halt> for Unwritten {
    fn from(_: Halt) -> Unwritten {
        Unwritten::Halted
    }
}

impl From<RunError> for Unwritten {
    fn from(error: RunError) -> Unwritten {
        Unwritten::Failed(Box::new(error))
    }
}

impl From<Limit> for Unwritten {
    fn from(limit: Limit) -> Unwritten {
        RunError::from(limit).into()
    }
}

pub struct Output<'a> {
    pub body: Body<'a>,
    pub citations: Citations,
    pub run: Run<'a>,
    pub sink: &'a mut Sink<'a>,
}

impl Output<'_> {
    pub fn flush(&mut self) -> Result<(), Unwritten> {
        self.run.budget.poll()?;
        self.run.progress.advance(self.body.bytes.len() as u64);
        (self.sink)(&self.body.bytes)?;
        self.body.bytes.clear();
        Ok(())
    }

    /// Writes the citation of `key` and returns true if it has been proved. Otherwise announces its proof, after which
    /// it must be added to the citations.
    pub fn cite_or_announce(&mut self, key: &SearchKey, labels: &Labels) -> Result<bool, Unwritten> {
        if self.body.bytes.len() >= BYTES_BETWEEN_FLUSHES {
            self.flush()?;
        }
        let found = self.citations.find(key);
        match found {
            Some(found) => self.citations.cite(found, labels, &mut self.body),
            None => self.body.number(0),
        }
        Ok(found.is_some())
    }
}
