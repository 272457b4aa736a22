//! The ways to add an edge to a coloring, whoever's turn it may be.

use ramsey_rules::schedule::{Schedule, Tally};
use ramsey_rules::{Color, Coloring, Edge, Game, Turn, bits};

/// The turns that a coloring of this layer can have.
#[inline(always)]
pub(crate) fn turns_of<'a>(game: &Game, schedule: &'a Schedule, coloring: &Coloring) -> &'a [Turn] {
    schedule.turns(Tally::of(game, coloring))
}

#[inline(always)]
pub(crate) fn may_use(game: &Game, turns: &[Turn], color: Color) -> bool {
    turns.iter().any(|turn| game.colors_of(turn.player).contains(&color))
}

/// Lists each edge and color that a mover in one of `turns` can add without completing a target.
/// Returns, for each color, whether some edge would complete one.
#[inline(always)]
pub(crate) fn safe_edges(game: &Game, coloring: &Coloring, turns: &[Turn], safe: &mut Vec<(Edge, Color)>) -> [bool; 3] {
    let (free, mut can_complete) = (game.free_edges(coloring), [false; 3]);
    safe.clear();
    for &color in game.colors().iter().filter(|&&color| may_use(game, turns, color)) {
        // Masks spare the branches that could not be predicted.
        for edges in game.edges().chunks(64) {
            let open = edges.iter().rev().fold(0, |mask, &edge| mask << 1 | u64::from(free.contains(edge)));
            let completing = game.target(color).map_or(0, |target| {
                let (own, order) = (coloring.edges(color), game.vertices());
                bits(open)
                    .fold(0, |mask, place| mask | u64::from(target.is_completed_by(own, edges[place], order)) << place)
            });
            can_complete[color.index()] |= completing != 0;
            safe.extend(bits(open & !completing).map(|place| (edges[place], color)));
        }
    }
    can_complete
}
