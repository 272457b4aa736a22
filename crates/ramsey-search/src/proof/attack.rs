//! Writes a win under `achieve` that the attack search finds, in the core rules.

use super::output::Unwritten;
use super::writer::Writer;
use crate::partisan::Threat;
use crate::position::{Mask, Residual, ResidualSpace, Space};
use ramsey_certificate::Body;
use ramsey_rules::{Color, Edge, Move};

/// Returns whether the prover is to move and has a threat sequence, which it then wrote.
pub fn write_sequence<M: Mask>(
    Writer { search, output, part }: &mut Writer<ResidualSpace<M>>,
    node: &Residual<M>,
) -> bool {
    let attack = search.space.attack_search(node, part.player, (&mut search.worker, &mut search.tools));
    let Some(sequence) = attack.filter(|_| part.loses).and_then(|mut attack| attack.sequence(node)) else {
        return false;
    };
    write_threats(&mut output.body, (&search.space.edges, node.turn.player.color()), node.free, &sequence);
    true
}

/// The last of the threats comes first.
fn write_threats<M: Mask>(body: &mut Body, (edges, color): (&[Edge], Color), free: M, threats: &[Threat<M>]) {
    let (&(edge, threatened), later) = threats.split_last().expect("a sequence ends with a double threat");
    body.play(Move::Color(edges[edge], color));
    body.every_move();
    for reply in free.without(edge).edges() {
        match threatened.without(reply).edges().next() {
            Some(last) => body.play(Move::Color(edges[last], color)),
            None => write_threats(body, (edges, color), free.without(edge).without(reply), later),
        }
    }
}

/// Returns whether the prover is to move and has such a win, whose proof it then wrote.
pub fn write_move<M: Mask>(
    writer: &mut Writer<ResidualSpace<M>>,
    node: &Residual<M>,
    was_costly: bool,
) -> Result<bool, Unwritten> {
    let (space, mover, search) = (writer.search.space, node.turn.player, &mut writer.search);
    let attack = space.attack_search(node, writer.part.player, (&mut search.worker, &mut search.tools));
    let Some(mut attack) = attack.filter(|_| writer.part.is_prover(mover)) else { return Ok(false) };
    // The full search may have found a win that is past the attack's budget.
    if was_costly && !attack.is_won(node) {
        return Ok(false);
    }
    let Some(edge) = attack.winning_edge(node)? else { return Ok(false) };
    let (step, mut child) = (Move::Color(space.edges[edge], mover.color()), writer.search.spare_nodes.take());
    space.play(node, step, &mut child);
    writer.play(step);
    writer.proof_after(step, &child)?;
    writer.search.spare_nodes.give(child);
    Ok(true)
}
