//! The rule `counting`: the prover keeps to a plan, a set of edges that are safe all together, and outlasts the opponent.
//!
//! The prover never touches an edge outside the plan, so the opponent gains nothing by taking one early. The proof
//! thus answers only *steals*, the opponent's moves on the plan, and the checker counts the rest: the opponent must
//! never have more safe edges outside the plan than the plan has left. The manual has the full argument.
//!
//! The rule `lasting` is the same duel, for a prover who needs moves only until the board is full or the horizon comes.

use super::opponent::{Conflicts, Demand};
use super::sketch::{MOST_COPIES, alive_copies, uncolored, usable};
use super::{read_uncolored, require_two_avoiders_of_one_edge, room};
use crate::error::{Result, reject, require};
use crate::game::{Edge, MAX_VERTICES, bit, members};
use crate::proof::Replay;

/// More moves than any game has.
const ENDLESS: usize = 1000;

pub(super) fn apply(replay: &mut Replay) -> Result<()> {
    let turns = match room(replay) {
        Some(room) if replay.statement.loses => turns_within(replay, room),
        _ => ENDLESS,
    };
    require!(turns > 0, "the opponent has no turn within the horizon");
    duel(replay, "counting", (ENDLESS, turns - 1))
}

pub(super) fn apply_lasting(replay: &mut Replay) -> Result<()> {
    require!(!replay.statement.loses, "the rule `lasting` shows only that a player escapes");
    let uncolored = replay.game.board_edges - replay.position.edges.len();
    duel(replay, "lasting", (turns_within(replay, replay.room().min(uncolored)), ENDLESS))
}

/// The turns of the statement's player in which having no safe edge would lose, with at most `edges` more on the board.
fn turns_within(replay: &Replay, edges: usize) -> usize {
    let is_mover = replay.position.turn.mover == replay.statement.player;
    (edges + usize::from(replay.game.stuck) + usize::from(is_mover)) / 2
}

/// Shows that the prover has `needed` moves unless the opponent fails first, and the opponent at most `allowed`.
fn duel(replay: &mut Replay, rule: &str, (needed, allowed): (usize, usize)) -> Result<()> {
    let game = replay.game;
    require_two_avoiders_of_one_edge(game, rule)?;
    require!(!game.shared_colors, "the rule `{rule}` needs own colors");
    let prover = usize::from(replay.statement.is_prover(1));

    // Each edge that is safe for the opponent gets a bit, by rising number. Any other pair is the empty set.
    let usable = usable(game, &replay.position, 1 - prover);
    let (mut sets, mut open) = ([[0u64; MAX_VERTICES]; MAX_VERTICES], 0);
    for (index, (u, v)) in uncolored(game, &replay.position).filter(|&(u, v)| usable[u] & bit(v) != 0).enumerate() {
        require!(index < 64, "the opponent has over 64 safe edges to count");
        (sets[u][v], sets[v][u], open) = (1 << index, 1 << index, open | 1 << index);
    }
    let copies = alive_copies(
        game,
        &replay.position,
        (1 - prover, usable),
        (|u: usize, v: usize| sets[u][v], |a, b| a | b),
        MOST_COPIES,
    )?;
    let conflicts = Conflicts::new(copies);

    let (mut planned, mut plan) = (replay.position.clone(), 0);
    for _ in 0..replay.stream.number()? {
        let (u, v) = read_uncolored(replay)?;
        let edge = Edge { u, v, color: prover };
        require!(planned.rows[prover][u] >> v & 1 == 0, "the plan has {edge} twice");
        require!(!game.completes(&planned, edge), "the plan completes a target with {edge}");
        planned.push(edge);
        plan |= sets[u][v];
    }
    let left = planned.edges.len() - replay.position.edges.len();

    // The board fills only if the opponent takes every edge outside the plan.
    let outside = Demand { plan, steals: 0, size: game.board_edges - planned.edges.len() };
    let may_fill = game.stuck || needed != ENDLESS;
    require!(may_fill || !conflicts.allow(open, outside, &game.cancellation)?, "the plan allows a full board");

    let prover_moves = replay.position.turn.mover == prover;
    let (mut duel, counts) = (Duel { replay, plan }, Counts { left, needed, allowed });
    if prover_moves { duel.reply(&conflicts, open, counts) } else { duel.steals(&conflicts, open, counts) }
}

#[derive(Clone, Copy)]
struct Counts {
    /// The plan's uncolored edges.
    left: usize,
    /// The moves that the prover must still have.
    needed: usize,
    /// The most moves that the opponent may still have.
    allowed: usize,
}

/// Its methods take the opponent's conflicts and open edges.
struct Duel<'p, 'a, 'r> {
    replay: &'p mut Replay<'a, 'r>,
    plan: u64,
}

impl Duel<'_, '_, '_> {
    /// With the opponent to move.
    fn steals(&mut self, conflicts: &Conflicts, open: u64, counts: Counts) -> Result<()> {
        let Counts { left, needed, allowed } = counts;
        let cancellation = &self.replay.game.cancellation;
        cancellation.try_tick()?;
        self.replay.steps += 1;
        let steals = open & self.plan;
        let (answered, counted) = match self.replay.stream.number()? {
            0 => (0, steals.count_ones().div_ceil(2) as usize),
            1 => (steals, 0),
            other => reject!("a duel begins with {other}, not with 0 or 1"),
        };
        let outlasting = Demand { plan: self.plan, steals: counted, size: left + 1 };
        let lasts = needed + counted.min(needed) <= left;
        require!(lasts || !conflicts.allow(open, outlasting, cancellation)?, "the opponent can outlast the plan");
        let stalling = Demand { plan: 0, steals: 0, size: allowed + 1 };
        let stalls = allowed < 64 && conflicts.allow(open & !answered, stalling, cancellation)?;
        require!(!stalls && (answered == 0 || allowed > 0), "the opponent can last past the horizon");
        for edge in members(answered) {
            let (conflicts, open) = conflicts.after(edge, open);
            self.reply(&conflicts, open, Counts { left: left - 1, needed, allowed: allowed - 1 })?;
        }
        Ok(())
    }

    /// With the prover to move. An edge that the opponent cannot take needs no name.
    fn reply(&mut self, conflicts: &Conflicts, mut open: u64, counts: Counts) -> Result<()> {
        let Counts { left, needed, allowed } = counts;
        require!(left > 0, "the opponent can use up the plan");
        if open & self.plan != 0 {
            let place = self.replay.stream.number()?;
            let Some(edge) = members(open & self.plan).nth(place.min(64) as usize) else {
                reject!("a reply in a duel is not one of the plan's open edges")
            };
            open &= !(1 << edge);
        }
        self.steals(conflicts, open, Counts { left: left - 1, needed: needed.saturating_sub(1), allowed })
    }
}
