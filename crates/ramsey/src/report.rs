//! Games, positions and values as JSON fields and as words, the same in every command.

use ramsey_rules::{End, EndReason, Game, Outcome, Player, Position, Value, Winner};
use serde_json::{Value as Json, json};
use std::path::Path;

/// One object with the fields of all these. A later field replaces an earlier one.
pub fn merged(objects: impl IntoIterator<Item = Json>) -> Json {
    let fields = |object| if let Json::Object(fields) = object { fields } else { Default::default() };
    Json::Object(objects.into_iter().flat_map(fields).collect())
}

pub fn versioned(answer: Json) -> Json {
    merged([json!({"version": env!("CARGO_PKG_VERSION")}), answer])
}

/// The fields `game` and `position`.
pub fn subject_fields(game: &Game, position: &Position) -> Json {
    json!({"game": game_json(game), "position": position_json(game, position)})
}

/// Each field but `flags` holds the value of the flag with that name.
pub fn game_json(game: &Game) -> Json {
    let rules = game.rules();
    json!({
        "flags": game.flags(),
        "vertices": game.vertices(),
        "board": game.board().to_graph6(),
        "target": game.target_text(),
        "goal": rules.goal.to_string(),
        "edges": game.edges_text(),
        "players": rules.players,
        "colors": rules.colors.to_string(),
        "ending": rules.ending.to_string(),
    })
}

/// Each field holds the value of the flag with that name.
pub fn position_json(game: &Game, position: &Position) -> Json {
    let edges = game.colors().iter().map(|&color| json!({color.name(): position.coloring().edges(color).to_string()}));
    merged(edges.chain([json!({"to_move": position.mover().name(), "taken": position.turn().taken})]))
}

/// The field `winner`, or for three players `can_be_forced_to_lose`.
pub fn outcome_fields(outcome: Outcome) -> Json {
    match outcome {
        Outcome::Winner(winner) => json!({"winner": winner.to_string()}),
        Outcome::CanBeForcedToLose(forced) => json!({"can_be_forced_to_lose": forced}),
    }
}

/// What stands for [`outcome_fields`] when a budget ran out.
pub fn unknown_fields(game: &Game) -> Json {
    if game.players().len() == 2 {
        json!({"winner": "unknown"})
    } else {
        json!({"winner": "unknown", "can_be_forced_to_lose": null})
    }
}

/// Those of [`outcome_fields`], and `length`.
pub fn value_fields(value: Value) -> Json {
    merged([outcome_fields(value.outcome), json!({"length": value.length})])
}

/// The game, and the position unless it is the empty board.
pub fn subject_text(game: &Game, position: &Position) -> String {
    if *position == game.start() { game.to_string() } else { format!("{game}, from {}", game.position_flags(position)) }
}

pub fn outcome_text(outcome: Outcome) -> String {
    match outcome {
        Outcome::Winner(Winner::Draw) => "a draw".into(),
        Outcome::Winner(winner) => format!("the {winner} player wins"),
        Outcome::CanBeForcedToLose(_) => {
            let forced = Player::ALL.into_iter().filter(|&player| outcome.forces(player));
            match forced.map(|player| player.color().name()).collect::<Vec<_>>()[..] {
                [] => "nobody can be forced to lose".into(),
                [one] => format!("only {one} can be forced to lose"),
                [one, other] => format!("{one} and {other} can each be forced to lose"),
                _ => "each player can be forced to lose".into(),
            }
        }
    }
}

pub fn value_text(value: Value) -> String {
    let length = value.length.map(|length| format!(", with {length} edges colored at the end"));
    outcome_text(value.outcome) + &length.unwrap_or_default()
}

pub fn end_text(game: &Game, end: End) -> String {
    let result = match end.loser {
        None => "it is a draw".into(),
        Some(loser) if game.players().len() == 3 => format!("the {loser} player has lost"),
        Some(loser) => format!("the {} player has won", game.next_player(loser)),
    };
    match end.reason {
        EndReason::Completed(player) => format!("the {player} player completed a target, so {result}"),
        EndReason::FullBoard => format!("the board is full, so {result}"),
        EndReason::Stuck => format!("the mover has no legal edge, so {result}"),
        _ => result,
    }
}

/// The answer, as JSON and as text, for a position in which the game is over.
pub fn finished(game: &Game, position: &Position, end: End) -> (Json, String) {
    let value = Value::of_end(end, game.players().len(), position.layer());
    let json = merged([subject_fields(game, position), value_fields(value), json!({"finished": true})]);
    (json, format!("The game is finished, with {} edges colored: {}.", position.layer(), end_text(game, end)))
}

/// A count with commas between its thousands.
pub fn count(number: u64) -> impl std::fmt::Display {
    indicatif::HumanCount(number)
}

/// A path, with the size of its file.
pub fn file_text(path: &Path) -> String {
    let size = path.metadata().map(|found| format!(" ({})", bytesize::ByteSize(found.len())));
    format!("{}{}", path.display(), size.unwrap_or_default())
}
