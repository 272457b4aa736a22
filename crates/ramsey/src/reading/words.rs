//! Strategies and their cases in words and in JSON, the same in `probe`, `export` and `play`.

use crate::json;
use ramsey_play::words::player_name;
use ramsey_reading::{Aim, Answer, Case};
use ramsey_rules::{Game, Move, Position, Relabeling};
use serde_json::{Value as Json, json};

/// What a strategy does, such as `blue wins`.
pub fn aim(game: &Game, aim: Aim) -> String {
    let provers = game.players().iter().filter(|&&player| aim.is_prover(player));
    let provers = Vec::from_iter(provers.map(|&player| player_name(game, player))).join(" and ");
    let within = aim.horizon.map(|edges| format!(" with at most {edges} edges colored")).unwrap_or_default();
    match (aim.threshold, aim.loses) {
        (Some(threshold), true) => format!("{provers} makes the score at most {threshold}"),
        (Some(threshold), false) => format!("{provers} makes the score at least {}", threshold + 1),
        (None, true) if game.players().len() == 3 => format!("{provers} make {} lose", player_name(game, aim.player)),
        (None, true) => format!("{provers} wins{within}"),
        (None, false) => format!("{provers} does not lose{within}"),
    }
}

/// Each color that has an edge, with its edges.
pub fn colors(game: &Game, position: &Position) -> Vec<String> {
    let colors = game.colors().iter().map(|&color| (color, position.coloring().edges(color)));
    let lines = Vec::from_iter(colors.filter(|its| !its.1.is_empty()).map(|(color, edges)| format!("{color} {edges}")));
    if lines.is_empty() { vec!["the empty board".into()] } else { lines }
}

pub fn position(game: &Game, position: &Position) -> String {
    let turn = position.turn();
    let taken = if turn.taken > 0 { format!(" with {} taken", turn.taken) } else { String::new() };
    format!("{}; {} to move{taken}", colors(game, position).join(", "), player_name(game, turn.player))
}

fn names(game: &Game, moves: &[Move]) -> Vec<String> {
    moves.iter().map(|&step| game.move_text(step)).collect()
}

pub fn moves(game: &Game, moves: &[Move]) -> String {
    names(game, moves).join(" ")
}

/// The new name of each vertex in order, and of each color if those change.
pub fn renaming(game: &Game, symmetry: &Relabeling) -> String {
    let vertices = (0..game.vertices()).map(|vertex| char::from(b'A' + symmetry.vertex(vertex) as u8));
    let colors = game.colors().iter().map(|&color| symmetry.color(color));
    let changes = colors.clone().ne(game.colors().iter().copied());
    vertices.chain(std::iter::once(' ').chain(colors.map(|color| color.letter())).filter(|_| changes)).collect()
}

/// The move and the reply, such as `AB: EF`.
pub fn answer(game: &Game, answer: &Answer) -> String {
    let reply = if answer.reply.is_empty() { "no reply yet".into() } else { moves(game, &answer.reply) };
    answer.moves.first().map_or(format!("Begin with {reply}"), |&step| format!("{}: {reply}", game.move_text(step)))
}

/// The moves that a symmetry takes to the one that is answered, as words to add to the answer, or nothing.
pub fn likewise(game: &Game, answer: &Answer) -> String {
    let alike = answer.moves.get(1..).filter(|alike| !alike.is_empty());
    alike.map(|alike| format!(" (likewise {})", moves(game, alike))).unwrap_or_default()
}

/// The line about the moves that end the game, if there are any.
pub fn ending(game: &Game, case: &Case) -> Option<String> {
    let every = if case.answers.is_empty() { "Every move" } else { "Any other move" };
    (!case.ending_moves.is_empty()).then(|| format!("{every} ends the game: {}", moves(game, &case.ending_moves)))
}

/// The fields `answers` and `ending_moves`. If `has_next`, an answer names the case that follows.
pub fn case_fields(game: &Game, case: &Case, has_next: bool) -> Json {
    let answer = |Answer { moves, reply, next }: &Answer| {
        let (step, alike) = moves.split_first().map_or((None, &[][..]), |(&step, alike)| (Some(step), alike));
        let step = step.map(|step| game.move_text(step));
        let own = json!({"move": step, "symmetric_moves": names(game, alike), "reply_moves": names(game, reply)});
        let renamed = next.and_then(|next| next.1).map(|symmetry| renaming(game, &symmetry));
        json::merged(
            [own].into_iter().chain(has_next.then(|| json!({"case": next.map(|next| next.0), "renaming": renamed}))),
        )
    };
    json!({"answers": Vec::from_iter(case.answers.iter().map(answer)), "ending_moves": names(game, &case.ending_moves)})
}
