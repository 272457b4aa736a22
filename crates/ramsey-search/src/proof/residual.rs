//! The proofs of counting, of nimbers, and of the games on one player's copies.

use super::breaker::BreakerWriter;
use super::nimbers::NimberWriter;
use super::output::Unwritten;
use super::writer::{Provable, Writer};
use super::{attack, avoider};
use crate::abdada::Search;
use crate::counting::Race;
use crate::impartial::NimberSearch;
use crate::partisan::{AndOrSearch, Cutoff, Tactics};
use crate::position::{Mask, Residual, ResidualSpace};
use ramsey_certificate::Body;
use ramsey_certificate::rule::{AVOIDING, BLOCKING, COUNTING, FILLING, LASTING, NIMBERS, OUTLASTING, ZONES};
use ramsey_rules::Goal;

impl<M: Mask> Provable for ResidualSpace<M> {
    fn write_cutoff(writer: &mut Writer<Self>, node: &Residual<M>, was_costly: bool) -> Result<bool, Unwritten> {
        let (space, victim) = (writer.search.space, writer.part.player);
        if !space.game.goal().rewards_completion() {
            return write_avoidance(writer, node, was_costly);
        }
        if space.game.goal() == Goal::Achieve && writer.part.loses {
            return attack::write_move(writer, node, was_costly);
        }
        let cutoff = |search: &mut AndOrSearch<Self>| {
            space.cutoff(node, (victim, true), (&mut search.worker, &mut search.tools))
        };
        // Under `achieve` the search may have done without the Maker-Breaker game, which could take very long.
        let found = match space.game.goal() {
            Goal::Achieve => writer.search.without_expanding(cutoff).flatten(),
            _ => cutoff(&mut writer.search)?,
        };
        let (Some(found), Writer { search, output, .. }) = (found, writer) else { return Ok(false) };
        let aids = (&mut search.worker, &mut search.tools);
        let (maker, mut search) = space.breaker_search(node, victim, aids).expect("it gave the cutoff");
        let maker_wins = matches!(found, Cutoff::Loses(loser) if loser != maker);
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
            return Ok(attack::write_sequence(writer, node));
        }
        // The search has shown only that the nimber is not 0, and finding it would cost far more than a move.
        if writer.part.is_prover(node.turn.player) {
            return writer.moves(node).map(|()| true);
        }
        writer.output.body.number(NIMBERS);
        let search = NimberSearch { space, worker: &mut writer.search.worker, tools: &mut writer.search.tools.nimbers };
        NimberWriter { search, output: writer.output }.nimber(node).map(|()| true)
    }
}

/// The cutoffs of games in which completing a target loses.
fn write_avoidance<M: Mask>(
    Writer { search, output, part }: &mut Writer<ResidualSpace<M>>,
    node: &Residual<M>,
    was_costly: bool,
) -> Result<bool, Unwritten> {
    let (space, victim, body) = (search.space, part.player, &mut output.body);
    let write_edges = |body: &mut Body, edges: M| {
        body.number(edges.len() as u64);
        edges.edges().for_each(|edge| body.number(space.edges[edge].index() as u64));
    };
    if !was_costly && space.count(node, victim, &mut search.tools).is_some() {
        let planner = &mut search.tools.planner;
        body.number(if matches!(planner.duel.race, Race::Last(_)) { LASTING } else { COUNTING });
        write_edges(body, planner.plan);
        planner.duel.retrace(&mut |number| body.number(number));
        return Ok(true);
    }
    if let Some(queue) = space.queue(node, victim, &mut search.tools) {
        body.number(FILLING);
        body.number(queue.len() as u64);
        queue.for_each(|edge| body.number(space.edges[edge].index() as u64));
        return Ok(true);
    }
    if let Some(lots) = space.find_lots(node, victim, &mut search.tools) {
        body.number(OUTLASTING);
        body.number(lots.sides.opponent.index() as u64);
        body.number(lots.all().count() as u64);
        for (planner, price, edges) in lots.all() {
            body.number((3 * planner.index() + price) as u64);
            write_edges(body, edges);
        }
        return Ok(true);
    }
    let is_for_avoider = part.is_prover(space.avoider(victim));
    if !is_for_avoider || !space.avoider_wins(node, victim, (&mut search.worker, &mut search.tools))? {
        return Ok(false);
    }
    body.number(AVOIDING);
    avoider::write(search, output, node).map(|()| true)
}
