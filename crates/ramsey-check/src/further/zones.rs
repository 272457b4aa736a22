//! The rule `zones`: Maker wins, by attacks that Breaker cannot all spoil with one edge.
//!
//! An *attack* is a win for Maker moving first, and its *zone* is the uncolored edges that it uses. Breaker's edges
//! outside the zone make no difference to it. So with Breaker to move, Maker wins if no edge is in the zone of every
//! attack. Breaker's moves are thus never played out.

use super::pair_sets::{Pairs, add, cite, pairs_of, require_a_maker};
use super::read_uncolored;
use crate::error::{Result, require};
use crate::game::{Edge, Goal};
use crate::proof::Replay;
use crate::trace::Branch;
use crate::words;

/// Its list has Maker's wins, each with the red edges and the zone that it uses.
pub(super) const STEP: usize = 8;

pub(super) fn apply(replay: &mut Replay) -> Result<()> {
    require_a_maker(replay, "zones")?;
    require!(replay.game.goal == Goal::MakerBreaker, "the rule `zones` needs the goal `maker-breaker`");
    require!(replay.statement.allows(Some(1)), "by the rule `zones`, {}", words::ending(Some(1)));
    let [red, blue, _] = replay.position.rows.map(|rows| pairs_of(replay.game, &rows));
    let board = Board { red, uncolored: pairs_of(replay.game, &replay.game.board) & !red & !blue };
    let attack = |replay: &mut Replay| replay.traced(Branch::Whole, |replay| attack(replay, board));
    if replay.position.turn.mover == 0 { attack(replay) } else { attacks(replay, board) }.map(drop)
}

/// The replay's position, as sets.
#[derive(Clone, Copy)]
struct Board {
    red: Pairs,
    uncolored: Pairs,
}

/// Returns the edges that the attack uses, red ones included.
fn attack(replay: &mut Replay, Board { red, uncolored }: Board) -> Result<Pairs> {
    replay.steps += 1;
    replay.game.cancellation.try_tick()?;
    if let Some(distance) = replay.stream.number()?.checked_sub(1) {
        let [support, zone] = cite(replay, STEP, distance)?;
        require!(support & !red == 0 && zone & !uncolored == 0, "the cited attack needs edges that Maker lacks");
        return Ok(support | zone);
    }
    let (u, v) = read_uncolored(replay)?;
    let edge = 1 << replay.pair_numbers[u][v];
    replay.position.push(Edge { u, v, color: 0 });
    let used = edge | attacks(replay, Board { red: red | edge, uncolored: uncolored & !edge })?;
    replay.position.pop();
    add(replay, STEP, [used & red, used & uncolored])?;
    Ok(used)
}

/// With Breaker to move: some edges that complete a target at once, and then attacks until no edge spoils them all.
fn attacks(replay: &mut Replay, board: Board) -> Result<Pairs> {
    let (mut used, mut in_every_zone) = (0, Pairs::MAX);
    let mut threats = replay.stream.number()?;
    while threats > 0 || in_every_zone != 0 {
        let its =
            if threats > 0 { threat(replay) } else { replay.traced(Branch::Whole, |replay| attack(replay, board)) }?;
        (used, in_every_zone, threats) = (used | its, in_every_zone & its & board.uncolored, threats.saturating_sub(1));
    }
    Ok(used)
}

/// Reads an edge that completes a red target, and returns that copy.
fn threat(replay: &mut Replay) -> Result<Pairs> {
    let ((u, v), mut copy) = (read_uncolored(replay)?, 0);
    let pair = |&(a, b): &(usize, usize)| -> Pairs { 1 << replay.pair_numbers[a][b] };
    replay.game.targets[0].all_copies_through(&replay.position.rows[0], u, v, &mut |others| {
        copy = others.iter().map(pair).fold(pair(&(u, v)), |copy, edge| copy | edge);
        false
    });
    require!(copy != 0, "{} is no threat", Edge { u, v, color: 0 });
    Ok(copy)
}
