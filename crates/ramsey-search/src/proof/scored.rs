//! The proofs of scored games. Only the score `clique` has more than moves and citations.

use super::breaker::BreakerWriter;
use super::output::Unwritten;
use super::writer::{Provable, Resumable, Writer};
use crate::position::Space;
use crate::scored::{CliqueNode, CliqueSpace, DegreeSpace, LengthSpace};
use ramsey_certificate::rule::{BLOCKING, POTENTIAL};
use ramsey_rules::Position;

impl Provable for DegreeSpace {}

impl Resumable for DegreeSpace {
    fn fill(writer: &mut Writer<Self>, node: &Self::Node, _: u64) -> Result<(), Unwritten> {
        writer.proof(node)
    }
}

impl Provable for LengthSpace {}

impl Resumable for LengthSpace {
    fn fill(writer: &mut Writer<Self>, node: &Self::Node, _: u64) -> Result<(), Unwritten> {
        writer.proof(node)
    }
}

impl Provable for CliqueSpace {
    fn write_cutoff(writer: &mut Writer<Self>, node: &CliqueNode, _: bool) -> Result<bool, Unwritten> {
        let (search, output) = (&mut writer.search, &mut *writer.output);
        if output.part.is_prover(search.space.turn(node).player) {
            return Ok(false);
        }
        let Some(order) = search.space.kept_by_blocking(node, (&mut search.worker, &mut search.tools))? else {
            return Ok(false);
        };
        output.body.number(BLOCKING);
        output.body.number(order as u64);
        output.narrowed_at = output.path.len();
        block(writer, node, order).map(|()| true)
    }

    fn write_handed_over(writer: &mut Writer<Self>, node: &CliqueNode) -> Result<bool, Unwritten> {
        let Some((_, order)) = writer.search.space.kept_by_potential(node) else { return Ok(false) };
        writer.output.body.number(POTENTIAL);
        writer.output.body.number(order as u64);
        Ok(true)
    }
}

impl Resumable for CliqueSpace {
    fn fill(writer: &mut Writer<Self>, node: &CliqueNode, step: u64) -> Result<(), Unwritten> {
        if step != BLOCKING {
            return writer.proof(node);
        }
        // The order is that of the position at which blocking began.
        let (space, output) = (writer.search.space, &*writer.output);
        let (turn, coloring) = (space.turn(node), output.path[..output.narrowed_at].iter().copied().collect());
        let began = space.node(&Position::trusted(coloring, turn), writer.part.horizon);
        block(writer, node, space.ceiling(&began, output.game.next_player(turn.player)).expect("it left the gap"))
    }
}

/// The mover never gets a clique of this order.
fn block(
    Writer { search, output, .. }: &mut Writer<CliqueSpace>,
    node: &CliqueNode,
    order: usize,
) -> Result<(), Unwritten> {
    let copies = search.space.open_cliques(node, search.space.turn(node).player.index(), order);
    let mut search =
        search.space.breaker_search(order, (&mut search.worker, &mut search.tools)).expect("it gave the cutoff");
    output.argument = Some(order as u64);
    search.within((&copies, node.free, 0), |search, graph| BreakerWriter { output }.block(search, graph))?;
    (output.argument, output.narrowed_at) = (None, 0);
    Ok(())
}
