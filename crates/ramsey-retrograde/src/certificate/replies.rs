//! The order in which to try a prover's moves, so that the certificate stays small.
//!
//! Any order is sound. A good one takes the opponent's choices away, keeps the prover's own, and
//! favors one shape, so that different lines of play meet again.

use ramsey_rules::{Color, Edge, EdgeSet, Game, Move, Position};

/// `safe` lists the mover's edges that complete no target. `stop`, where it is a move, comes last.
pub(super) fn ranked_replies(game: &Game, position: &Position, safe: &[(Edge, Color)]) -> Vec<Move> {
    let (coloring, free) = (position.coloring(), game.free_edges(position.coloring()));
    let rival = game.colors_of(game.next_player(position.mover()))[0];
    let own_safe: EdgeSet = safe.iter().map(|&(edge, _)| edge).collect();
    let rival_safe: EdgeSet = free.iter().filter(|&edge| !game.completes(coloring, edge, rival)).collect();
    let cost = |&(edge, color): &(Edge, Color)| {
        let (u, v) = edge.ends();
        let degrees = |edges: &EdgeSet| (edges.neighbors(u).count_ones() + edges.neighbors(v).count_ones()) as i32;
        let own = coloring.edges(color);
        // The safe edges that would close a triangle with this one and a colored one.
        let spoiled =
            (own_safe.neighbors(u) & own.neighbors(v) | own_safe.neighbors(v) & own.neighbors(u)).count_ones() as i32;
        let wedges = |safe: &EdgeSet| (safe.neighbors(u) & safe.neighbors(v)).count_ones() as i32;
        let denial = if rival_safe.contains(edge) { 21 - 2 * wedges(&rival_safe) } else { 0 };
        // The weights were fitted to the size of the certificate of Sim on K7.
        19 * spoiled - denial - 2 * degrees(own) - 2 * degrees(&own_safe) + degrees(&rival_safe) - 7 * wedges(&own_safe)
    };
    let mut ranked: Vec<(i32, Move)> = safe.iter().map(|step| (cost(step), Move::Color(step.0, step.1))).collect();
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, step)| step).chain(game.turn_after_stop(position.turn()).map(|_| Move::Stop)).collect()
}
