//! The rule `avoiding`: one player, Avoider, never completes a target, whatever edges the other takes.
//!
//! It plays on the copies of Avoider's target alone. What a copy *lacks* is its edges that are not yet Avoider's. Edges
//! that no copy lacks are as good as taken, so the mover follows from who is to color the last edge. The manual
//! has the argument for that, and for twins, Lu's potential, and dominated edges.

use super::pair_sets::{Pairs, add, cite, numbers, pairs_of};
use super::pairing::is_paired;
use super::room;
use super::sketch::{MOST_COPIES, alive_copies, uncolored, usable};
use crate::error::{Result, require};
use crate::game::{Goal, Quota, bit};
use crate::proof::Replay;
use crate::trace::Branch;

/// Its list has Avoider's wins with Enforcer to move, each with Avoider's edges and the lacked ones in the copies that
/// are left. Who is last follows from the number of those.
pub(super) const STEP: usize = 11;
/// A copy that lacks `k` edges has the weight `2^-k`, in these units, and at least one unit.
const ONE: u64 = 1 << 40;

pub(super) fn apply(replay: &mut Replay) -> Result<()> {
    let (game, position, statement) = (replay.game, &replay.position, replay.statement);
    let is_such = matches!(game.goal, Goal::Avoid | Goal::AvoiderEnforcer)
        && !(game.shared_colors || game.stuck)
        && game.quotas == [Quota { least: 1, most: Some(1) }; 2];
    require!(is_such, "the rule `avoiding` needs avoidance with own colors, one edge a turn and the ending `draw`");
    require!(game.vertices <= 16, "the rule `avoiding` needs at most 16 vertices");
    require!(room(replay).is_none(), "the rule `avoiding` needs a game that ends within the horizon");
    let avoider = usize::from(statement.is_prover(1));
    let suits = statement.allows((game.goal == Goal::AvoiderEnforcer).then_some(1));
    require!(suits, "the rule `avoiding` needs a prover whom a full board suits");

    let (usable, own) = (usable(game, position, avoider), pairs_of(game, &position.rows[avoider]));
    let pair = |u: usize, v: usize| -> Pairs { 1 << replay.pair_numbers[u][v] };
    let copies = alive_copies(game, position, (avoider, usable), (pair, |a, b| a | b), MOST_COPIES)?;
    let dead = uncolored(game, position).filter(|&(u, v)| usable[u] & bit(v) == 0).count();
    let is_last = (position.turn.mover == avoider) == (uncolored(game, position).count() % 2 == 1);
    avoid(replay, copies, own, is_last_despite(dead, is_last)?)
}

/// Enforcer leaves to the end the edges that would complete a copy. Whether Avoider is last among the others.
fn is_last_despite(dead: usize, is_last: bool) -> Result<bool> {
    require!(dead <= usize::from(!is_last), "Avoider is left an edge that completes a target");
    Ok(is_last || dead == 1)
}

/// Each copy lacks two edges or more.
fn avoid(replay: &mut Replay, mut copies: Vec<Pairs>, own: Pairs, is_last: bool) -> Result<()> {
    replay.steps += 1;
    replay.game.cancellation.try_tick()?;
    let (lacked, dominated) = loop {
        // Dropping twins only lowers it, so it may be tried early.
        let weight = |copy: &Pairs| ONE >> (copy & !own).count_ones().min(ONE.ilog2());
        if copies.iter().map(weight).sum::<u64>() < if is_last { ONE / 2 } else { ONE } {
            return Ok(());
        }
        let (mut lacked, mut companions) = (0, [Pairs::MAX; 128]);
        for lack in copies.iter().map(|copy| copy & !own) {
            lacked |= lack;
            numbers(lack).for_each(|edge| companions[edge] &= lack);
        }
        let others = |edge: usize| companions[edge] & !(1 << edge);
        let has_twin = |&edge: &usize| numbers(others(edge)).any(|other| companions[other] >> edge & 1 == 1);
        let paired: Pairs = numbers(lacked).filter(has_twin).map(|edge| 1 << edge).sum();
        if paired == 0 {
            break (lacked, numbers(lacked).fold(0, |all, edge| all | others(edge)));
        }
        copies.retain(|copy| copy & paired == 0);
    };
    if is_paired(replay, &copies, lacked, !is_last)? {
        return Ok(());
    }
    if (lacked.count_ones() % 2 == 1) == is_last {
        let pair = replay.stream.number()?;
        require!(pair < 128 && lacked >> pair & 1 == 1, "Avoider takes pair {pair}, which no copy lacks");
        let own = own | 1 << pair;
        let dead = copies.iter().map(|copy| copy & !own).filter(|lack| lack.is_power_of_two()).fold(0, |a, b| a | b);
        copies.retain(|copy| copy & dead == 0);
        return avoid(replay, copies, own, is_last_despite(dead.count_ones() as usize, is_last)?);
    }
    let record = [copies.iter().fold(0, |all, copy| all | copy & own), lacked];
    if let Some(distance) = replay.stream.number()?.checked_sub(1) {
        let cited = cite(replay, STEP, distance)?;
        require!(cited == record, "the vertex map does not take these copies to the cited ones");
        return Ok(());
    }
    for edge in numbers(lacked & !dominated) {
        let mut rest = copies.clone();
        rest.retain(|copy| copy >> edge & 1 == 0);
        replay.traced(Branch::Edge(edge, 0), |replay| avoid(replay, rest, own, is_last))?;
    }
    add(replay, STEP, record)
}
