//! The rule `filling`: with shared colors, the prover colors each edge before it can become unsafe in every color.
//!
//! That takes a *trap*: an alive copy through the edge in each color that it is safe for, all of whose other edges get
//! that color. If the opponent would color the last edge, the prover can leave one edge alone whatever becomes of it.

use super::sketch::{MOST_COPIES, alive_copies, safe_colors, uncolored, usable};
use super::{read_uncolored, require_two_avoiders_of_one_edge};
use crate::error::{Result, require};
use crate::game::{Game, members};
use crate::header::MAX_EDGES;
use crate::proof::Replay;

/// A bit for each uncolored pair, by its number.
type Lack = [u64; MAX_EDGES.div_ceil(64)];

fn union(one: Lack, other: Lack) -> Lack {
    std::array::from_fn(|word| one[word] | other[word])
}

fn size(lack: Lack) -> usize {
    lack.iter().map(|word| word.count_ones() as usize).sum()
}

pub(super) fn apply(replay: &mut Replay) -> Result<()> {
    let game = replay.game;
    require_two_avoiders_of_one_edge(game, "filling")?;
    require!(game.shared_colors && !game.stuck, "the rule `filling` needs shared colors and the ending `draw`");
    require!(replay.statement.allows(None), "the rule `filling` needs a prover whom a full board suits");
    let mut queue = Vec::new();
    for _ in 0..replay.stream.number()? {
        let edge = read_uncolored(replay)?;
        require!(!queue.contains(&edge), "the queue has an edge twice");
        queue.push(edge);
    }

    let position = &replay.position;
    let lack_of = |u: usize, v: usize| {
        let (mut lack, pair) = (Lack::default(), usize::from(replay.pair_numbers[u][v]));
        let is_colored = position.rows.iter().any(|rows| rows[u] >> v & 1 == 1);
        lack[pair / 64] = u64::from(!is_colored) << (pair % 64);
        lack
    };
    let alive =
        |color| alive_copies(game, position, (color, usable(game, position, color)), (lack_of, union), MOST_COPIES);
    let copies = (0..game.targets.len()).map(alive).collect::<Result<Vec<_>>>()?;
    let waits = usize::from(!replay.statement.is_prover(position.turn.mover));
    let mut at_risk = 0;
    for (u, v) in uncolored(game, position) {
        let own = lack_of(u, v);
        let through =
            |color: usize| Vec::from_iter(copies[color].iter().copied().filter(|&its| union(its, own) == its));
        let choices = Vec::from_iter(members(safe_colors(game, position, u, v)).map(through));
        let delay = queue.iter().position(|&edge| edge == (u, v)).map_or(MAX_EDGES, |place| 2 * place + waits);
        at_risk += usize::from(has_trap(game, &choices, own, delay)?);
    }
    let opponent_is_last = uncolored(game, position).count() % 2 == waits;
    require!(at_risk <= opponent_is_last.into(), "{at_risk} edges can become unsafe in every color too soon");
    Ok(())
}

/// Whether one copy of each list can join `taken`, sharing only the edge in hand, with at most `most` other edges in all.
fn has_trap(game: &Game, choices: &[Vec<Lack>], taken: Lack, most: usize) -> Result<bool> {
    game.cancellation.try_tick()?;
    let Some((copies, later)) = choices.split_first() else { return Ok(true) };
    for &copy in copies {
        let both = union(taken, copy);
        if size(both) + 1 == size(taken) + size(copy) && size(both) <= most + 1 && has_trap(game, later, both, most)? {
            return Ok(true);
        }
    }
    Ok(false)
}
