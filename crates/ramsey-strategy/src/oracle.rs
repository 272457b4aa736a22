//! Who wins from a position, by minimax over classes.

use crate::seat::{Class, Seat, classify};
use crate::won_graph::check_size;
use ramsey_rules::symmetry::Labeler;
use ramsey_rules::{Game, Player, Position};
use ramsey_run::{Budget, RunError};
use rustc_hash::FxHashMap;

/// An entry of a hash map, with the spare room and the old copy that it has while it grows.
const BYTES_PER_CLASS: u64 = 90;
/// More makes the clock cheaper, and a limit later noticed.
const CLASSES_BETWEEN_CHECKS: usize = 1024;

pub(crate) struct Oracle<'a> {
    seat: Seat<'a>,
    budget: &'a Budget,
    labeler: Labeler,
    known: FxHashMap<Class, bool>,
}

impl<'a> Oracle<'a> {
    pub fn new(seat: Seat<'a>, budget: &'a Budget) -> Oracle<'a> {
        Oracle { seat, budget, labeler: Labeler::new(seat.game), known: FxHashMap::default() }
    }

    pub fn bytes(&self) -> u64 {
        self.known.len() as u64 * BYTES_PER_CLASS
    }

    /// Whether the seat's player can force a win, whoever is to move.
    pub fn wins(&mut self, position: &Position) -> Result<bool, RunError> {
        let seat = self.seat;
        if let Some(end) = seat.game.end(position) {
            return Ok(seat.has_won(end));
        }
        let (class, _) = classify(&mut self.labeler, position);
        if let Some(&wins) = self.known.get(&class) {
            return Ok(wins);
        }
        let movers_wish = position.mover() == seat.player;
        let mut wins = !movers_wish;
        for edge in seat.candidates(position) {
            if self.wins(&seat.after(position, edge))? == movers_wish {
                wins = movers_wish;
                break;
            }
        }
        self.known.insert(class, wins);
        if self.known.len().is_multiple_of(CLASSES_BETWEEN_CHECKS) {
            self.budget.poll()?;
            self.budget.check_memory("solving only a part of the game", self.bytes())?;
        }
        Ok(wins)
    }
}

/// The seat of the player who can force a win. Fails for a draw, and at once for a board too large to search.
pub fn winning_seat<'a>(game: &'a Game, budget: &Budget) -> Result<Seat<'a>, RunError> {
    for player in [Player::Second, Player::First] {
        let seat = Seat::new(game, player)?;
        check_size(game)?;
        if Oracle::new(seat, budget).wins(&game.start())? {
            return Ok(seat);
        }
    }
    Err(RunError::Unsupported(format!("{game} is a draw, so it has no winning strategy")))
}
