//! The proofs of counting and of nimbers.

use super::nimbers::NimberWriter;
use super::output::{COUNTING, NIMBERS, Unwritten};
use super::writer::{Provable, Writer};
use crate::impartial::NimberSearch;
use crate::partisan::Tactics;
use crate::position::{Mask, Residual, ResidualSpace};

impl<M: Mask> Provable for ResidualSpace<M> {
    fn write_cutoff(writer: &mut Writer<Self>, node: &Residual<M>) -> bool {
        let (space, tools, body) = (writer.search.space, &mut writer.search.tools, &mut writer.output.body);
        if space.cutoff(node, tools).is_none() {
            return false;
        }
        body.number(COUNTING);
        body.number(tools.planner.plan.len() as u64);
        tools.planner.plan.edges().for_each(|edge| body.number(space.edges[edge].index() as u64));
        tools.planner.duel.retrace(&mut |number| body.number(number));
        true
    }

    fn write_handed_over(writer: &mut Writer<Self>, node: &Residual<M>) -> Result<bool, Unwritten> {
        let space = writer.search.space;
        if !space.is_impartial(node) {
            return Ok(false);
        }
        // The search has shown only that the nimber is not 0, and finding it would cost far more than a move.
        if writer.part.is_prover(node.turn.player) {
            return writer.moves(node).map(|()| true);
        }
        writer.output.body.number(NIMBERS);
        let search = NimberSearch { space, worker: &mut writer.search.worker, tools: &mut writer.search.tools.nimbers };
        NimberWriter { search, output: &mut writer.output }.nimber(node).map(|()| true)
    }
}
