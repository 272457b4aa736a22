//! What a header's claims stand for, as in "Claims" of the format's specification.

use crate::game::{Game, Goal};

/// What a certificate says of a position, under perfect play. Players are named by who began the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// The first player wins.
    First,
    /// The second player wins.
    Second,
    /// Neither of two players can force a win.
    Draw,
    /// For red, blue and green: whether the other two together can force that player to lose.
    CanBeForcedToLose([bool; 3]),
}

/// The horizon of a statement that has none.
pub(crate) const NO_HORIZON: usize = usize::MAX;

/// "`player` loses" or "`player` escapes". Only a loss with at most `horizon` edges on the board counts.
///
/// In a scored game `player` is the maximizer, who loses if the score is at most `threshold`.
#[derive(Clone, Copy, PartialEq)]
#[allow(missing_docs, reason = "it is public only for a listener")]
pub struct Statement {
    pub player: usize,
    pub loses: bool,
    pub horizon: usize,
    pub threshold: i32,
}

impl Statement {
    pub(crate) fn is_prover(self, mover: usize) -> bool {
        (mover == self.player) != self.loses
    }

    pub(crate) fn allows(self, loser: Option<usize>) -> bool {
        (loser == Some(self.player)) == self.loses
    }

    pub(crate) fn allows_score(self, score: i32) -> bool {
        (score <= self.threshold) == self.loses
    }
}

/// A claim about the start, or about the position after one move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Assertion {
    /// The move, as a step of a proof.
    pub step: Option<u64>,
    pub claim: Claim,
    pub length: Option<usize>,
    /// In a scored game, where nobody wins.
    pub score: Option<i16>,
}

impl Claim {
    pub(crate) fn loser_of_two(self) -> Option<usize> {
        [Claim::Second, Claim::First].iter().position(|&claim| claim == self)
    }
}

impl Game {
    /// Whether every game that this player loses ends with a full board.
    pub(crate) fn loses_only_when_full(&self, player: usize) -> bool {
        matches!((self.goal, player), (Goal::MakerBreaker, 0) | (Goal::AvoiderEnforcer, 1))
    }
}

impl Assertion {
    /// The header has made sure that a length comes with a winner, and is right if the board must fill.
    pub fn statements(&self, game: &Game) -> Vec<Statement> {
        let statement = |player, loses, horizon| Statement { player, loses, horizon, threshold: 0 };
        if let (Some(score), Some(scoring)) = (self.score.map(i32::from), game.scoring) {
            let at = |threshold, loses| Statement { threshold, ..statement(scoring.maximizer, loses, NO_HORIZON) };
            return vec![at(score, true), at(score - 1, false)];
        }
        match (self.claim, self.claim.loser_of_two(), self.length) {
            (_, Some(loser), Some(length)) if !game.loses_only_when_full(loser) => {
                vec![statement(loser, true, length), statement(loser, false, length - 1)]
            }
            (_, Some(loser), _) => vec![statement(loser, true, NO_HORIZON)],
            (Claim::CanBeForcedToLose(loses), ..) => (0..3).map(|p| statement(p, loses[p], NO_HORIZON)).collect(),
            _ => vec![statement(0, false, NO_HORIZON), statement(1, false, NO_HORIZON)],
        }
    }

    /// The statement that gives `mover` their result, unless that is a loss.
    pub fn statement_of(&self, mover: usize, game: &Game) -> Option<Statement> {
        let is_theirs = |statement: &Statement| match self.claim.loser_of_two() {
            _ if self.score.is_some() => statement.is_prover(mover),
            Some(loser) => loser != mover && statement.loses,
            None => statement.player == mover && !statement.loses,
        };
        self.statements(game).into_iter().find(is_theirs)
    }
}

/// Each different statement, in the order of first need, with the steps from the start after which it must hold.
pub(crate) fn parts(assertions: &[Assertion], game: &Game) -> Vec<(Statement, Vec<Option<u64>>)> {
    let mut parts: Vec<(Statement, Vec<_>)> = Vec::new();
    for assertion in assertions {
        for statement in assertion.statements(game) {
            match parts.iter_mut().find(|part| part.0 == statement) {
                Some(part) => part.1.push(assertion.step),
                None => parts.push((statement, vec![assertion.step])),
            }
        }
    }
    parts
}
