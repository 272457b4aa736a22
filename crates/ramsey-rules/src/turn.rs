//! How many edges a turn has, and how far it has come.

use crate::error::{quoted, refuse};
use crate::{InputError, MAX_VERTICES, Player};
use std::fmt;
use std::str::FromStr;

const MOST_EDGES: u16 = (MAX_VERTICES * (MAX_VERTICES - 1) / 2) as u16;

/// The number of edges that a player colors in one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TurnSize {
    least: u16,
    most: Option<u16>,
}

impl TurnSize {
    /// One edge a turn, as in Sim.
    pub const ONE: TurnSize = TurnSize { least: 1, most: Some(1) };
    /// One edge or more, as in Sim+.
    pub const ANY: TurnSize = TurnSize { least: 1, most: None };

    /// The edges that a player owes in each turn.
    #[inline]
    pub fn least(self) -> u16 {
        self.least
    }

    /// `None` if there is no limit.
    #[inline]
    pub fn most(self) -> Option<u16> {
        self.most
    }

    /// The highest that [`Turn::taken`] can be.
    #[inline]
    pub(crate) fn most_taken(self) -> u16 {
        self.most.map_or(self.least, |most| most - 1)
    }
}

impl FromStr for TurnSize {
    type Err = InputError;

    fn from_str(text: &str) -> Result<TurnSize, InputError> {
        if text.trim().eq_ignore_ascii_case("any") {
            return Ok(TurnSize::ANY);
        }
        let (least, most) = text.split_once(['-', '–']).unwrap_or((text, text));
        let (Ok(least), Ok(most)) = (least.trim().parse::<u64>(), most.trim().parse::<u64>()) else {
            refuse!("{} is not a number of edges a turn: use 2, 1-3, any, or 1:2 for a bias", quoted(text));
        };
        if least == 0 {
            refuse!("a turn has at least 1 edge: nobody passes");
        }
        if least > most {
            refuse!("the range {least}-{most} is backward");
        }
        if most > MOST_EDGES.into() {
            refuse!("a turn has at most {MOST_EDGES} edges, as no board has more: use `any` for no limit");
        }
        Ok(TurnSize { least: least as u16, most: Some(most as u16) })
    }
}

impl fmt::Display for TurnSize {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.most {
            None => write!(f, "any"),
            Some(most) if most == self.least => write!(f, "{most}"),
            Some(most) => write!(f, "{}-{most}", self.least),
        }
    }
}

/// Who is to move, and how far their turn has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Turn {
    /// Who is to move.
    pub player: Player,
    /// Edges colored in this turn. Where a turn has no limit, it stops counting at the least.
    pub taken: u16,
}

impl Turn {
    /// The beginning of a player's turn.
    #[inline]
    pub fn of(player: Player) -> Turn {
        Turn { player, taken: 0 }
    }
}
