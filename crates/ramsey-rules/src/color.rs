//! Colors and players.

use crate::InputError;
use crate::error::{quoted, refuse};
use std::fmt;
use std::str::FromStr;

/// The color of an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Color {
    /// The first player's, where each has their own.
    Red,
    /// The second player's.
    Blue,
    /// The third player's.
    Green,
}

impl Color {
    /// In the order of their indices.
    pub const ALL: [Color; 3] = [Color::Red, Color::Blue, Color::Green];

    /// 0, 1 or 2.
    #[inline]
    pub fn index(self) -> usize {
        self as usize
    }

    /// `red`, `blue` or `green`.
    pub fn name(self) -> &'static str {
        ["red", "blue", "green"][self.index()]
    }

    /// `r`, `b` or `g`.
    pub fn letter(self) -> char {
        ['r', 'b', 'g'][self.index()]
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Color {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Color, InputError> {
        let word = text.trim().to_ascii_lowercase();
        match Color::ALL.into_iter().find(|color| word == color.name() || word == color.name()[..1]) {
            Some(color) => Ok(color),
            None => refuse!("{} is not a color: use r, b or g", quoted(text)),
        }
    }
}

/// A player, named by the order of play from the empty board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {
    /// Who begins.
    First,
    /// Who moves next.
    Second,
    /// Who moves last, in a game of three.
    Third,
}

impl Player {
    /// In the order of play.
    pub const ALL: [Player; 3] = [Player::First, Player::Second, Player::Third];

    /// 0, 1 or 2.
    #[inline]
    pub fn index(self) -> usize {
        self as usize
    }

    /// `first`, `second` or `third`.
    pub fn name(self) -> &'static str {
        ["first", "second", "third"][self.index()]
    }

    /// The player's color in a game where each has their own.
    #[inline]
    pub fn color(self) -> Color {
        Color::ALL[self.index()]
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Player {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Player, InputError> {
        let by_color = text.parse::<Color>().ok();
        let named =
            |player: &Player| text.trim().eq_ignore_ascii_case(player.name()) || by_color == Some(player.color());
        match Player::ALL.into_iter().find(named) {
            Some(player) => Ok(player),
            None => refuse!("{} is not a player: use red, blue, green, first, second or third", quoted(text)),
        }
    }
}
