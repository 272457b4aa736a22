//! One line of a file of positions: moves, flags, graph6 or JSON.

use crate::cli::args::PositionArgs;
use crate::cli::failure::Failure;
use clap::Parser;
use ramsey_rules::{Game, Graph, Position};
use serde_json::Value as Json;

#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct Flags {
    #[command(flatten)]
    position: PositionArgs,
}

pub(super) fn read_line(game: &Game, line: &str) -> Result<Position, Failure> {
    let position = if line.starts_with('{') {
        from_json(line)?
    } else if line.starts_with("--") {
        Flags::try_parse_from(shlex::split(line).ok_or_else(|| Failure::input("a quotation mark is not closed"))?)?
            .position
    } else {
        match game.read_moves(&game.start(), line) {
            Ok(position) => return Ok(position),
            Err(error) => from_graph6(game, line).ok_or(error)?,
        }
    };
    if [&position.moves, &position.red, &position.blue, &position.green]
        .into_iter()
        .flatten()
        .any(|list| list.starts_with('@'))
    {
        return Err(Failure::input("a line of positions cannot name a file with @"));
    }
    Ok(position.position(game, crate::cli::files::library())?)
}

/// One graph on the board's vertices for each color, then who is to move if the numbers of edges do not tell.
fn from_graph6(game: &Game, line: &str) -> Option<PositionArgs> {
    let bare = line.split('#').next()?.replace(">>graph6<<", " ");
    let words: Vec<&str> = bare.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).collect();
    let (graphs, rest) = words.split_at_checked(game.colors().len())?;
    // On four vertices a list of moves can look like graph6, and its error is the more likely to help.
    let is_graph = |word: &&str| Graph::from_graph6(word).is_ok_and(|graph| graph.order() == game.vertices());
    if !graphs.iter().all(is_graph)
        || words.iter().all(|word| word.parse().is_ok_and(|edge| game.edges().contains(&edge)))
    {
        return None;
    }
    let to_move = match rest {
        [] => None,
        [player] => Some(player.parse().ok()?),
        _ => return None,
    };
    let color = |index: usize| graphs.get(index).map(|graph| format!(">>graph6<<{graph}"));
    Some(PositionArgs { red: color(0), blue: color(1), green: color(2), to_move, ..PositionArgs::default() })
}

/// The position's flags as fields, or in a field `position` as in this command's own answers. Others are ignored.
fn from_json(line: &str) -> Result<PositionArgs, Failure> {
    #[derive(serde::Deserialize)]
    struct Fields {
        moves: Option<String>,
        red: Option<String>,
        blue: Option<String>,
        green: Option<String>,
        to_move: Option<String>,
        taken: Option<u16>,
    }
    let refuse = |error| Failure::input(format!("the JSON is not a position: {error}"));
    let object: Json = serde_json::from_str(line).map_err(refuse)?;
    let Fields { moves, red, blue, green, to_move, taken } =
        serde_json::from_value(object.get("position").unwrap_or(&object).clone()).map_err(refuse)?;
    let position =
        PositionArgs { moves, red, blue, green, to_move: to_move.map(|player| player.parse()).transpose()?, taken };
    if !position.is_given() {
        return Err(Failure::input("the JSON has none of the fields moves, red, blue, green and to_move"));
    }
    Ok(position)
}
