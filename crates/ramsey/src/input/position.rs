//! A position as a user names it.

use crate::{Context, Error, Input, Warning};
use ramsey_rules::{Color, Coloring, Game, Move, Note, Player, Position, Setup};

/// A position as the program's flags name it. `@FILE` reads a list from a file. The default is the empty board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
#[cfg_attr(
    feature = "cli",
    command(next_help_heading = "Position (@FILE reads a list from a file, @- from standard input)")
)]
pub struct PositionSpec {
    /// The turns so far, such as 'AB CD AC'. AB+CD is one turn, a last + leaves it open, AB:g picks a shared color
    #[cfg_attr(feature = "cli", arg(long, value_name = "TURNS"))]
    pub moves: Option<String>,
    /// Red edges of a position set up without a history, as a list or graph6. Any --moves follow it
    #[cfg_attr(feature = "cli", arg(long, value_name = "EDGES"))]
    pub red: Option<String>,
    /// Blue edges of that position
    #[cfg_attr(feature = "cli", arg(long, value_name = "EDGES"))]
    pub blue: Option<String>,
    /// Green edges of that position
    #[cfg_attr(feature = "cli", arg(long, value_name = "EDGES"))]
    pub green: Option<String>,
    /// Who moves in that position: red, blue, green, first, second or third [default: by the numbers of edges]
    #[cfg_attr(feature = "cli", arg(long, value_name = "PLAYER"))]
    pub to_move: Option<Player>,
    /// Edges that the mover has colored so far in this turn of that position
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub taken: Option<u16>,
}

impl PositionSpec {
    pub(crate) fn is_given(&self) -> bool {
        *self != PositionSpec::default()
    }

    /// The position that is set up, and then played on.
    pub fn position(&self, game: &Game, context: &Context) -> Result<Position, Error> {
        let setup = self.setup(game, context)?;
        let steps = self.record(game, &setup, context)?;
        Ok(steps.into_iter().fold(setup, |position, step| game.after(&position, step)))
    }

    /// The position before the moves.
    pub(crate) fn setup(&self, game: &Game, context: &Context) -> Result<Position, Error> {
        let lists = [&self.red, &self.blue, &self.green, &self.moves];
        if lists.iter().filter(|list| list.as_deref() == Some("@-")).count() > 1 {
            return Err(Error::refused("only one list can read standard input with @-"));
        }
        let mut setup = Setup { to_move: self.to_move, taken: self.taken, ..Setup::default() };
        for (color, list) in Color::ALL.into_iter().zip(lists) {
            if let Some(list) = list {
                read_edges(color.name(), list, game, (&mut setup.coloring, color), context)?;
            }
        }
        if self.moves.is_some()
            && self.to_move.is_some_and(|player| player != Player::First)
            && setup.coloring.is_empty()
        {
            let reason = "it goes with a position that is set up; moves tell by themselves who is to move";
            return Err(Error::in_field("to-move", None)(Error::refused(reason)));
        }
        Ok(context.time_budget().watch(|| game.set_up(&setup))??)
    }

    /// The moves, as steps played from `setup`.
    pub(crate) fn record(&self, game: &Game, setup: &Position, context: &Context) -> Result<Vec<Move>, Error> {
        let Some(moves) = &self.moves else { return Ok(Vec::new()) };
        let (text, in_moves) = (context.read_argument(moves)?, Error::in_field::<Error>("moves", file_of(moves)));
        if let Some(flags) = recorded_flags(&text).filter(|&flags| flags != flags_of(game, setup)) {
            let flags: String = flags.chars().filter(|c| !c.is_control()).collect();
            return Err(in_moves(crate::Cause::OtherRecord(flags).into()));
        }
        let steps =
            context.time_budget().watch(|| game.read_record(setup, &text))?.map_err(|error| in_moves(error.into()))?;
        if let Some(file) = moves.strip_prefix('@') {
            let edges = Some(steps.iter().filter(|&&step| step != Move::Stop).count());
            let warnings = steps.is_empty().then(|| Warning::from(&Note::Empty)).into_iter().collect();
            context.account_for(Input { field: "moves", file: Some(file.into()), edges, warnings, ..Input::default() });
        }
        Ok(steps)
    }
}

/// Gives a color to the edges that a field lists, in its value or in the file that it names.
pub fn read_edges(
    field: &'static str,
    list: &str,
    game: &Game,
    (coloring, color): (&mut Coloring, Color),
    context: &Context,
) -> Result<(), Error> {
    let reading = game
        .read_color(coloring, color, &context.read_argument(list)?)
        .map_err(Error::in_field(field, file_of(list)))?;
    context.account_for(Input::of_graph(field, list.strip_prefix('@'), reading));
    Ok(())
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

fn file_of(argument: &str) -> Option<&str> {
    argument.starts_with('@').then_some(argument)
}
