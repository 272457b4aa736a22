//! Positions and moves.

use crate::{Color, Coloring, Edge, Player, Turn};

/// One step of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// Gives an uncolored edge a color.
    Color(Edge, Color),
    /// Ends a turn that has its least number of edges and could have more.
    Stop,
}

/// A moment of a game, in mid-turn or not. Its [`Game`](crate::Game) says what it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) coloring: Coloring,
    pub(crate) turn: Turn,
    pub(crate) completed_by: Option<Player>,
}

impl Position {
    /// A position that the caller knows to be well formed and to hold no target that counts.
    #[cfg_attr(doc, doc(hidden))]
    #[inline]
    pub fn trusted(coloring: Coloring, turn: Turn) -> Position {
        Position { coloring, turn, completed_by: None }
    }

    /// The colored edges.
    #[inline]
    pub fn coloring(&self) -> &Coloring {
        &self.coloring
    }

    /// Who is to move, and how far their turn has come.
    #[inline]
    pub fn turn(&self) -> Turn {
        self.turn
    }

    /// Who is to move.
    #[inline]
    pub fn mover(&self) -> Player {
        self.turn.player
    }

    /// The number of colored edges.
    #[inline]
    pub fn layer(&self) -> usize {
        self.coloring.len()
    }
}
