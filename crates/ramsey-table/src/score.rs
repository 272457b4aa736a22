//! A value in one byte.
//!
//! For two players, higher is better for the first: 128 is a draw, `255 - d` a win and `1 + d` a loss that ends
//! `d` edges after the start. Negating the byte gives the second player's order and keeps 0, which means "no such
//! position", at the bottom of both. For three players, bit 3 is set, and bit `p` says that `p` can be forced to lose.

use ramsey_rules::{End, Game, Outcome, Player, Position, Value, Winner};

/// The byte of an entry that is no position.
pub const NO_SCORE: u8 = 0;

/// The most edges after its start that a game in a table can last.
pub const MAX_DEPTH: usize = 126;

const DRAW: u8 = 128;
const THREE_PLAYERS: u8 = 8;

/// Turns values into bytes and back, for one table.
#[derive(Clone, Copy, Debug)]
pub struct Scoring {
    has_three: bool,
    start_layer: usize,
}

impl Scoring {
    /// For a table from this start.
    pub fn new(game: &Game, start: &Position) -> Scoring {
        Scoring { has_three: game.players().len() == 3, start_layer: start.layer() }
    }

    /// The score of a game that has ended with this many edges colored.
    pub fn of_end(self, end: End, layer: usize) -> u8 {
        self.of_loss(end.loser, layer)
    }

    /// The same, from its loser or none.
    pub fn of_loss(self, loser: Option<Player>, layer: usize) -> u8 {
        let depth = (layer - self.start_layer) as u8;
        match loser {
            _ if self.has_three => THREE_PLAYERS | loser.map_or(0, |loser| 1 << loser.index()),
            None => DRAW,
            Some(Player::First) => 1 + depth,
            Some(_) => 255 - depth,
        }
    }

    /// The score of a choice between two moves. [`NO_SCORE`] is no choice.
    #[inline]
    pub fn better(self, mover: Player, one: u8, other: u8) -> u8 {
        match mover {
            _ if one == NO_SCORE => other,
            _ if self.has_three => {
                let own = 1 << mover.index();
                (one | other) & !own | one & other & own
            }
            Player::First => one.max(other),
            _ => one.min(other),
        }
    }

    /// `None` for a byte that is no score.
    #[inline]
    pub fn value(self, score: u8) -> Option<Value> {
        let decided = |winner, depth: u8| Value {
            outcome: Outcome::Winner(winner),
            length: Some(self.start_layer as u16 + u16::from(depth)),
        };
        match score {
            _ if self.has_three => (score & !7 == THREE_PLAYERS).then(|| Value {
                outcome: Outcome::from_forced(3, |player| score >> player.index() & 1 == 1),
                length: None,
            }),
            NO_SCORE => None,
            DRAW => Some(Value { outcome: Outcome::Winner(Winner::Draw), length: None }),
            1..DRAW => Some(decided(Winner::Second, score - 1)),
            _ => Some(decided(Winner::First, 255 - score)),
        }
    }
}
