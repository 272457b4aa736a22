//! One line of a file of positions: moves, flags, graph6 or JSON.

use crate::{Context, Error, PositionSpec};
use ramsey_rules::{Color, Coloring, Game, Graph, Position};
use serde::Deserialize;
use serde_json::Value as Json;

/// Begins graph6 that must not be taken for a list of edges.
const GRAPH6_MARK: &str = ">>graph6<<";

/// The position that a line names.
pub fn read_line(game: &Game, line: &str, context: &Context) -> Result<Position, Error> {
    // Plain moves are the commonest line, and are read only once.
    let is_plain = !line.starts_with('{') && !line.starts_with("--");
    match is_plain.then(|| game.read_moves(&game.start(), line).ok()).flatten() {
        Some(position) => Ok(position),
        None => line_spec(game, line)?.position(game, context),
    }
}

/// The same as flags, which keep the order of any moves.
pub fn line_spec(game: &Game, line: &str) -> Result<PositionSpec, Error> {
    let position = if line.starts_with('{') {
        from_json(game, line)?
    } else if line.starts_with("--") {
        from_flags(line)?
    } else {
        match game.read_moves(&game.start(), line) {
            Ok(_) => PositionSpec { moves: Some(line.into()), ..PositionSpec::default() },
            Err(error) => from_graph6(game, line).ok_or(error)?,
        }
    };
    let lists = [&position.moves, &position.red, &position.blue, &position.green];
    if lists.into_iter().flatten().any(|list| list.starts_with('@')) {
        return Err(Error::refused("a line of positions cannot name a file with @"));
    }
    Ok(position)
}

/// Words as a shell splits them, each `--NAME VALUE` or `--NAME=VALUE`.
fn from_flags(line: &str) -> Result<PositionSpec, Error> {
    let mut words = shlex::split(line).ok_or_else(|| Error::refused("a quotation mark is not closed"))?.into_iter();
    let mut position = PositionSpec::default();
    while let Some(word) = words.next() {
        let (name, joined) = word.split_once('=').map_or((&*word, None), |(name, value)| (name, Some(value.into())));
        let refuse = |reason: &str| Error::refused(format!("{name:?} {reason}"));
        let next = || words.next().filter(|value| !value.starts_with("--"));
        let value = joined.or_else(next).ok_or_else(|| refuse("has no value"));
        let is_repeated = match name.strip_prefix("--").unwrap_or_default() {
            "moves" => position.moves.replace(value?).is_some(),
            "red" => position.red.replace(value?).is_some(),
            "blue" => position.blue.replace(value?).is_some(),
            "green" => position.green.replace(value?).is_some(),
            "to-move" => position.to_move.replace(value?.parse().map_err(Error::in_field("to-move", None))?).is_some(),
            "taken" => position.taken.replace(value?.parse().map_err(|_| refuse("needs a number of edges"))?).is_some(),
            _ => return Err(refuse("is no flag of a position; a list with spaces needs quotation marks")),
        };
        if is_repeated {
            return Err(refuse("is given twice"));
        }
    }
    Ok(position)
}

/// One graph on the board's vertices for each color, then who is to move if the numbers of edges do not tell.
fn from_graph6(game: &Game, line: &str) -> Option<PositionSpec> {
    let bare = line.split('#').next()?.replace(GRAPH6_MARK, " ");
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
    let color = |index: usize| graphs.get(index).map(|graph| format!("{GRAPH6_MARK}{graph}"));
    Some(PositionSpec { red: color(0), blue: color(1), green: color(2), to_move, ..PositionSpec::default() })
}

/// An exported row, or an object whose field `position` is one, as in an answer. Other fields are ignored.
fn from_json(game: &Game, line: &str) -> Result<PositionSpec, Error> {
    #[derive(Deserialize)]
    struct Row {
        moves: Option<String>,
        red: Option<String>,
        blue: Option<String>,
        green: Option<String>,
        red_graph6: Option<String>,
        blue_graph6: Option<String>,
        green_graph6: Option<String>,
        to_move: Option<String>,
        taken: Option<u16>,
    }
    let refuse = |error| Error::refused(format!("the JSON is not a position: {error}"));
    let object: Json = serde_json::from_str(line).map_err(refuse)?;
    let row = Row::deserialize(object.get("position").unwrap_or(&object)).map_err(refuse)?;
    let red = edges(game, Color::Red, row.red, row.red_graph6)?;
    let blue = edges(game, Color::Blue, row.blue, row.blue_graph6)?;
    let green = edges(game, Color::Green, row.green, row.green_graph6)?;
    if [&row.moves, &red, &blue, &green].iter().all(|list| list.is_none()) {
        let fields = "moves, red, blue, green, red_graph6, blue_graph6 and green_graph6";
        return Err(Error::refused(format!("the JSON gives no edges or moves: it has none of the fields {fields}")));
    }
    let to_move = row.to_move.map(|player| player.parse()).transpose()?;
    Ok(PositionSpec { moves: row.moves, red, blue, green, to_move, taken: row.taken })
}

/// A color's edges, from either of its two fields.
fn edges(game: &Game, color: Color, list: Option<String>, graph6: Option<String>) -> Result<Option<String>, Error> {
    let Some(graph6) = graph6 else { return Ok(list) };
    let graph = Graph::from_graph6(&graph6).map_err(|error| Error::refused(format!("{color}_graph6: {error}")))?;
    if let Some(list) = list {
        let mut listed = Coloring::default();
        game.read_edges(&mut listed, color, &list).map_err(Error::in_field(color.name(), None))?;
        if listed.edges(color) != graph.edges() {
            let (listed, drawn) = (listed.edges(color), graph.edges());
            return Err(Error::refused(format!("{color} is \"{listed}\", but {color}_graph6 is \"{drawn}\"")));
        }
    }
    Ok(Some(format!("{GRAPH6_MARK}{}", graph.to_graph6())))
}
