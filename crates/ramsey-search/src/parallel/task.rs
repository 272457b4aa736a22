//! What a proof is asked, and where it may write.

use ramsey_rules::{Game, Move, Position};
use ramsey_run::Checkpoint;
use std::path::Path;

/// What a proof is asked, and where it may write.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    /// The game.
    pub game: &'a Game,
    /// A position in which it goes on.
    pub start: &'a Position,
    /// Whether to value every move too.
    pub each_move: bool,
    /// Whether each value is to have its length.
    pub length: bool,
    /// Where the leader writes the certificate, unchecked. Scratch files go beside it.
    pub certificate: Option<&'a Path>,
    /// Where the search is saved. It must be one for tasks with lengths, or one for those without.
    pub checkpoint: Option<&'a Checkpoint>,
    /// Cuts the certificate's sections shorter than they would be.
    pub most_section_bytes: usize,
    /// Whether to keep [`Tally::spans`](super::Tally::spans).
    pub record: bool,
}

impl<'a> Task<'a> {
    /// Only the outcome and a move that keeps it, with nothing written.
    pub fn new(game: &'a Game, start: &'a Position) -> Task<'a> {
        Task {
            game,
            start,
            each_move: false,
            length: false,
            certificate: None,
            checkpoint: None,
            most_section_bytes: usize::MAX,
            record: false,
        }
    }

    /// The start, or the position after a move from it.
    pub(super) fn after(&self, step: Option<Move>) -> Position {
        step.map_or(*self.start, |step| self.game.after(self.start, step))
    }
}
