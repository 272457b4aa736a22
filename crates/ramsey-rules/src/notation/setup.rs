//! Positions set up without a history.

use super::graphs::{Reading, read_edges};
use crate::InputErrorKind::{MoverNeeded, TakenDoesNotFit};
use crate::error::refuse;
use crate::naming::shell_word;
use crate::schedule::{Schedule, Tally};
use crate::{Color, Coloring, Ending, Game, InputError, Player, Position, Turn};

/// A position as a user gives it, which [`Game::set_up`] validates.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    /// The colored edges.
    pub coloring: Coloring,
    /// Needed unless the numbers of edges tell.
    pub to_move: Option<Player>,
    /// Edges that the mover has colored in this turn. With `to_move` alone, none.
    pub taken: Option<u16>,
}

impl Game {
    /// Adds edges of one color, given in any form of a board but a name, to a coloring.
    pub fn read_edges(&self, coloring: &mut Coloring, color: Color, text: &str) -> Result<(), InputError> {
        self.read_color(coloring, color, text).map(drop)
    }

    /// As [`Game::read_edges`], and tells how the text was read. Its vertices must be the board's letters or numbers.
    #[cfg_attr(doc, doc(hidden))]
    pub fn read_color(&self, coloring: &mut Coloring, color: Color, text: &str) -> Result<Reading, InputError> {
        let (edges, reading) = read_edges(text, self.vertices())?;
        for (index, edge) in edges.into_iter().enumerate() {
            self.check_free(coloring, edge).map_err(|error| error.at(format!("edge {}", index + 1)))?;
            coloring.set(edge, color);
        }
        Ok(reading)
    }

    /// The position that a setup describes. It need not be reachable from the empty board, and may be finished.
    pub fn set_up(&self, setup: &Setup) -> Result<Position, InputError> {
        let coloring = setup.coloring;
        for (edge, color) in coloring.iter() {
            self.check_free(&Coloring::default(), edge)?;
            if !self.colors().contains(&color) {
                refuse!("this game has no {color} edges");
            }
        }
        if let Some(player) = setup.to_move.filter(|player| !self.players().contains(player)) {
            refuse!("this game has no {player} player");
        }
        let is_complete = |color: &&Color| !self.completed_edges(&coloring, **color).is_empty();
        let completed = match self.colors().iter().filter(is_complete).collect::<Vec<_>>()[..] {
            [] => return Ok(Position::trusted(coloring, self.turn_of(setup)?)),
            [color] if self.ending() == Ending::Stuck => {
                refuse!("{color} has a complete target, which is illegal under the ending stuck")
            }
            [&color] => color,
            [one, other, ..] => {
                refuse!("{one} and {other} both have a complete target, but the game ends at the first")
            }
        };
        if self.shares_colors() {
            let turn = self.turn_of(setup)?;
            let previous = self.players().iter().find(|&&player| self.next_player(player) == turn.player);
            let completed_by = if turn.taken > 0 { Some(turn.player) } else { previous.copied() };
            return Ok(Position { coloring, turn, completed_by });
        }
        let owner = Player::ALL[completed.index()];
        let turn = self.turn_of(setup).unwrap_or(Turn::of(self.next_player(owner)));
        Ok(Position { coloring, turn, completed_by: Some(owner) })
    }

    fn turn_with(&self, player: Player, taken: u16) -> Result<Turn, InputError> {
        let size = self.turn_size(player);
        if size.most().is_some_and(|most| taken >= most) {
            refuse!("the {player} player's turn is over once {} edge(s) are taken", size.most_taken() + 1);
        }
        Ok(Turn { player, taken: taken.min(size.most_taken()) })
    }

    fn turn_of(&self, setup: &Setup) -> Result<Turn, InputError> {
        if let Some(player) = setup.to_move {
            return self.turn_with(player, setup.taken.unwrap_or(0));
        }
        let schedule = Schedule::layers(self, &self.start()).nth(setup.coloring.len());
        let mut turns =
            schedule.map_or(Vec::new(), |schedule| schedule.turns(Tally::of(self, &setup.coloring)).to_vec());
        // A setup is at the beginning of a turn unless it says otherwise, or cannot be.
        let taken = setup.taken.or(turns.iter().any(|turn| turn.taken == 0).then_some(0));
        let is_reachable = !turns.is_empty();
        turns.retain(|&turn| taken.is_none_or(|taken| self.turn_with(turn.player, taken) == Ok(turn)));
        let (kind, cause) = match turns[..] {
            [turn] => return Ok(turn),
            [] if is_reachable => (TakenDoesNotFit, "the edges taken in this turn do not fit these numbers of edges"),
            [] => (MoverNeeded, "no game from the empty board has these numbers of edges, so the mover must be given"),
            _ => (MoverNeeded, "the numbers of edges do not tell who is to move"),
        };
        Err(InputError::of_kind(kind, cause))
    }

    /// The command-line flags that set up this position, quoted for a shell.
    pub fn position_flags(&self, position: &Position) -> String {
        let used = self.colors().iter().filter(|&&color| !position.coloring.edges(color).is_empty());
        let mut flags: Vec<String> = used
            .map(|&color| format!("--{color} {}", shell_word(&position.coloring.edges(color).to_string())))
            .collect();
        flags.push(format!("--to-move {}", position.mover()));
        if position.turn.taken > 0 {
            flags.push(format!("--taken {}", position.turn.taken));
        }
        flags.join(" ")
    }
}
