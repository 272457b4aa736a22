//! The proofs of counting, of nimbers, and of the Maker-Breaker game.

use super::breaker::BreakerWriter;
use super::nimbers::NimberWriter;
use super::output::Unwritten;
use super::rules::{BLOCKING, COUNTING, LASTING, NIMBERS, ZONES};
use super::writer::{Provable, Writer};
use crate::abdada::Search;
use crate::counting::Race;
use crate::impartial::NimberSearch;
use crate::partisan::{AndOrSearch, Cutoff, Tactics};
use crate::position::{Mask, Residual, ResidualSpace};
use ramsey_rules::Goal;

impl<M: Mask> Provable for ResidualSpace<M> {
    fn write_cutoff(writer: &mut Writer<Self>, node: &Residual<M>) -> Result<bool, Unwritten> {
        let (space, victim) = (writer.search.space, writer.part.player);
        let cutoff = |search: &mut AndOrSearch<Self>| {
            space.cutoff(node, (victim, true), (&mut search.worker, &mut search.tools))
        };
        // Under `achieve` the search may have done without the Maker-Breaker game, which could take very long.
        let found = match space.game.goal() {
            Goal::Achieve => writer.search.without_expanding(cutoff).flatten(),
            _ => cutoff(&mut writer.search)?,
        };
        let (Some(found), Writer { search, output, .. }) = (found, writer) else { return Ok(false) };
        let Some((maker, mut search)) = space.breaker_search(node, victim, (&mut search.worker, &mut search.tools))
        else {
            let planner = &mut search.tools.planner;
            output.body.number(if matches!(planner.duel.race, Race::Last(_)) { LASTING } else { COUNTING });
            output.body.number(planner.plan.len() as u64);
            planner.plan.edges().for_each(|edge| output.body.number(space.edges[edge].index() as u64));
            planner.duel.retrace(&mut |number| output.body.number(number));
            return Ok(true);
        };
        let maker_wins = matches!(found, Cutoff::Wins(winner) if winner == maker);
        output.body.number(if maker_wins { ZONES } else { BLOCKING });
        let (mut writer, copies) = (BreakerWriter { output }, (node.copies[maker.index()].all(), node.free, M::EMPTY));
        search.within(copies, |search, graph| match (maker_wins, node.turn.player == maker) {
            (true, true) => writer.attack(search, graph).map(drop),
            (true, false) => writer.attacks(search, graph.view(None)).map(drop),
            (false, true) => writer.block(search, graph),
            (false, false) => writer.reply(search, graph.view(None)),
        })?;
        Ok(true)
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
