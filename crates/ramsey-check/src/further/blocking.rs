//! The rule `blocking`: one player, Breaker, keeps the other, Maker, from ever completing a target.
//!
//! It plays on the copies of Maker's target alone. What a copy *lacks* is its edges that are not yet Maker's. Breaker's
//! own targets are ignored, which can only help Maker. The manual has the argument for each of its three
//! shortcuts: twins, the potential of Erdős and Selfridge, and dominated edges.

use super::pair_sets::{MOST_PAIRS, Pairs, add, cite, numbers, pairs_of, require_a_maker};
use super::pairing::is_paired;
use super::sketch::{alive_copies, uncolored, usable};
use crate::claim::Statement;
use crate::error::{Result, require};
use crate::game::{Edge, Goal};
use crate::proof::Replay;
use crate::trace::Branch;

/// Its list has Breaker's wins, each with Maker's edges and the uncolored ones in the copies that are left.
pub(crate) const STEP: usize = 9;
/// The format's bound on the copies, which bounds the memory for them.
const MOST_COPIES: usize = 65_536;
/// A copy that lacks `k` edges has the weight `2^-k`, in these units, and at least one unit.
const ONE: u64 = 1 << 40;

pub(super) fn apply(replay: &mut Replay) -> Result<()> {
    require_a_maker(replay, "blocking")?;
    let (game, position, Statement { player, loses, .. }) = (replay.game, &replay.position, replay.statement);
    let maker = if loses { player } else { 1 - player };
    let shows_it = if game.goal == Goal::MakerBreaker { maker == 0 } else { !loses };
    require!(shows_it, "the rule `blocking` shows only that Maker completes no target");
    let has_threat = uncolored(game, position).any(|(u, v)| game.completes(position, Edge { u, v, color: maker }));
    require!(!has_threat, "the rule `blocking` needs a position in which no one edge completes Maker's target");

    let pair = |u: usize, v: usize| -> Pairs { 1 << replay.pair_numbers[u][v] };
    let copies =
        alive_copies(game, position, (maker, usable(game, position, maker)), (pair, |a, b| a | b), MOST_COPIES)?;
    block(replay, maker, copies, 0)
}

/// Maker never gets one of these copies, each of which lacks an edge. Where one part has copies of several graphs, each
/// has its own `kind`, below 32. It stands above the pairs of each copy as if it were Maker's, and so gets into the records.
pub(crate) fn block(replay: &mut Replay, maker: usize, mut copies: Vec<Pairs>, kind: usize) -> Result<()> {
    let kind = (kind as Pairs) << MOST_PAIRS;
    copies.iter_mut().for_each(|copy| *copy |= kind);
    let makers = pairs_of(replay.game, &replay.position.rows[maker]) | kind;
    if replay.position.turn.mover == maker {
        maker_moves(replay, copies, makers)
    } else {
        breaker_moves(replay, &copies, makers)
    }
}

fn breaker_moves(replay: &mut Replay, copies: &[Pairs], makers: Pairs) -> Result<()> {
    let pair = replay.stream.number()?;
    require!(pair < 128 && makers >> pair & 1 == 0, "Breaker cannot take pair {pair}");
    maker_moves(replay, copies.iter().copied().filter(|copy| copy >> pair & 1 == 0).collect(), makers)
}

fn maker_moves(replay: &mut Replay, mut copies: Vec<Pairs>, makers: Pairs) -> Result<()> {
    replay.steps += 1;
    replay.game.cancellation.try_tick()?;
    let Survey { lacked, companions, weights, potential } = loop {
        let survey = Survey::of(&copies, makers);
        let has_twin =
            |&edge: &usize| numbers(survey.companions[edge]).any(|other| survey.companions[other] >> edge & 1 == 1);
        let paired: Pairs = numbers(survey.lacked).filter(has_twin).map(|edge| 1 << edge).sum();
        if paired == 0 {
            break survey;
        }
        copies.retain(|copy| copy & paired == 0);
    };
    if weights.iter().all(|weight| potential + weight < ONE) || is_paired(replay, &copies, lacked, false)? {
        return Ok(());
    }
    let support = copies.iter().fold(0, |all, copy| all | copy & makers);
    if let Some(distance) = replay.stream.number()?.checked_sub(1) {
        let cited = cite(replay, STEP, distance)?;
        require!(cited == [support, lacked], "the vertex map does not take these copies to the cited ones");
        return Ok(());
    }
    for edge in numbers(lacked).filter(|&edge| companions[edge] == 0) {
        let makers = makers | 1 << edge;
        require!(copies.iter().all(|copy| copy & !makers != 0), "Maker completes a target with pair {edge}");
        replay.traced(Branch::Edge(edge, 0), |replay| breaker_moves(replay, &copies, makers))?;
    }
    add(replay, STEP, [support, lacked])
}

struct Survey {
    /// The edges that some copy lacks.
    lacked: Pairs,
    /// For each of those, the other edges that are lacked by every copy that lacks it.
    companions: [Pairs; 128],
    /// For each edge, the weight of the copies that lack it.
    weights: [u64; 128],
    /// The weight of all copies.
    potential: u64,
}

impl Survey {
    fn of(copies: &[Pairs], makers: Pairs) -> Survey {
        let mut survey = Survey { lacked: 0, companions: [Pairs::MAX; 128], weights: [0; 128], potential: 0 };
        for lack in copies.iter().map(|copy| copy & !makers) {
            let weight = ONE >> lack.count_ones().min(ONE.ilog2());
            (survey.lacked, survey.potential) = (survey.lacked | lack, survey.potential + weight);
            for edge in numbers(lack) {
                survey.companions[edge] &= lack & !(1 << edge);
                survey.weights[edge] += weight;
            }
        }
        survey
    }
}
