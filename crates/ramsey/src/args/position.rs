//! The flags that name a position.

use crate::failure::Failure;
use crate::files;
use ramsey_rules::{Color, Game, Player, Position, Setup};

#[derive(clap::Args, Clone, Debug, Default, PartialEq, Eq)]
#[command(next_help_heading = "Position (@FILE reads a list from a file, @- from standard input)")]
pub struct PositionArgs {
    /// The turns so far, such as 'AB CD AC'. AB+CD is one turn, a last + leaves it open, AB:g picks a shared color
    #[arg(long, value_name = "TURNS")]
    pub moves: Option<String>,
    /// Red edges of a position set up without a history, as a list or graph6. Any --moves follow it
    #[arg(long, value_name = "EDGES")]
    pub red: Option<String>,
    /// Blue edges of that position
    #[arg(long, value_name = "EDGES")]
    pub blue: Option<String>,
    /// Green edges of that position
    #[arg(long, value_name = "EDGES")]
    pub green: Option<String>,
    /// Who moves in that position: red, blue, green, first, second or third [default: by the numbers of edges]
    #[arg(long, value_name = "PLAYER")]
    pub to_move: Option<Player>,
    /// Edges that the mover has colored so far in this turn of that position
    #[arg(long, value_name = "N")]
    pub taken: Option<u16>,
}

impl PositionArgs {
    pub fn is_given(&self) -> bool {
        *self != PositionArgs::default()
    }

    /// The setup, then the moves. With no flags, the empty board.
    pub fn position(&self, game: &Game) -> Result<Position, Failure> {
        let setup = self.setup(game)?;
        Ok(self.record(game, &setup)?.into_iter().fold(setup, |position, step| game.after(&position, step)))
    }

    /// The position before `--moves`.
    pub fn setup(&self, game: &Game) -> Result<Position, Failure> {
        let lists = [&self.red, &self.blue, &self.green, &self.moves];
        if lists.iter().filter(|list| list.as_deref() == Some("@-")).count() > 1 {
            return Err(Failure::input("only one flag can read standard input with @-"));
        }
        let mut setup = Setup { to_move: self.to_move, taken: self.taken, ..Setup::default() };
        for (color, list) in Color::ALL.into_iter().zip(lists) {
            if let Some(list) = list {
                let text = files::read_argument(list)?;
                game.read_edges(&mut setup.coloring, color, &text)
                    .map_err(Failure::in_flag(&source(color.name(), list)))?;
            }
        }
        if self.moves.is_some()
            && self.to_move.is_some_and(|player| player != Player::First)
            && setup.coloring.is_empty()
        {
            return Err(Failure::input(
                "--to-move goes with --red, --blue or --green; --moves tells by itself who is to move",
            ));
        }
        Ok(game.set_up(&setup)?)
    }

    /// The steps of `--moves`, played from `setup`.
    pub fn record(&self, game: &Game, setup: &Position) -> Result<Vec<ramsey_rules::Move>, Failure> {
        let Some(moves) = &self.moves else { return Ok(Vec::new()) };
        let (text, source) = (files::read_argument(moves)?, source("moves", moves));
        if let Some(flags) = recorded_flags(&text).filter(|&flags| flags != flags_of(game, setup)) {
            let flags: String = flags.chars().filter(|c| !c.is_control()).collect();
            return Err(Failure::input(format!("{source}: it is a record of another game or start"))
                .and(format!("Give {flags}, or take out its first line")));
        }
        game.read_record(setup, &text).map_err(Failure::in_flag(&source))
    }
}

/// A game record begins with this, and then the flags of its game and start.
pub const RECORD_MARK: &str = "# ramsey play ";

pub fn recorded_flags(record: &str) -> Option<&str> {
    record.lines().next()?.strip_prefix(RECORD_MARK).map(str::trim)
}

/// The flags that name a game, and the position before its first move.
pub fn flags_of(game: &Game, start: &Position) -> String {
    if *start == game.start() { game.flags() } else { format!("{} {}", game.flags(), game.position_flags(start)) }
}

fn source(flag: &str, argument: &str) -> String {
    if argument.starts_with('@') { format!("--{flag} {argument}") } else { format!("--{flag}") }
}
