//! The rule `dominance`: a move needs no answer if the opponent has another that is at least as good.
//!
//! Say that `e` is *no more constrained* than `f` in a color if `f` is not safe, or both are and `f` in place of `e`
//! completes a target wherever `e` would. Compare taking `e` with taking `f`, and let the one that is left stand for
//! the other. After `e`, the mover's color can safely have every set that it could after `f`, and each other color
//! only sets that it could. So whoever avoids targets and is against all the others does at least as well with `e`.

use super::read_uncolored;
use super::sketch::usable;
use crate::error::{Result, require};
use crate::game::{Edge, Game, Goal, Position, Rows, bit};
use crate::proof::Replay;

type Pair = (usize, usize);

pub(super) fn apply(replay: &mut Replay) -> Result<()> {
    let (game, statement, mover) = (replay.game, replay.statement, replay.position.turn.mover);
    require!(!statement.is_prover(mover), "the proof leaves out moves, but the mover is a prover and must choose one");
    let usable: Vec<Rows> = (0..game.targets.len()).map(|color| usable(game, &replay.position, color)).collect();
    let mut left_out = Rows::default();
    for _ in 0..replay.stream.number()? {
        game.cancellation.try_tick()?;
        let (worse, better) = (read_uncolored(replay)?, read_uncolored(replay)?);
        let is_in = |(u, v): Pair| left_out[v] & bit(u) == 0;
        require!(worse != better && is_in(worse) && is_in(better), "an edge is left out for one that is not still in");
        let is_safe = |(u, v): Pair| game.shared_colors || usable[mover][v] & bit(u) != 0;
        require!(is_safe(worse) && is_safe(better), "the proof compares an edge that completes a target");
        for (color, usable) in usable.iter().enumerate() {
            let holds = |e, f| is_no_more_constrained(game, &replay.position, (color, usable), e, f);
            let is_ally = color != mover && !statement.is_prover(color);
            let is_dominated = match game.goal {
                _ if game.shared_colors => holds(better, worse) && holds(worse, better),
                Goal::Avoid | Goal::AvoiderEnforcer if !is_ally => holds(better, worse),
                _ => holds(worse, better),
            };
            let [worse, better] = [worse, better].map(|(u, v)| Edge { u, v, color });
            require!(is_dominated, "{better} is not shown to be as good as {worse}");
        }
        left_out[worse.1] |= bit(worse.0);
    }
    replay.every_move(&left_out)
}

fn is_no_more_constrained(game: &Game, position: &Position, (color, usable): (usize, &Rows), e: Pair, f: Pair) -> bool {
    let is_safe = |(u, v): Pair| usable[v] & bit(u) != 0;
    if !is_safe(f) || !is_safe(e) {
        return !is_safe(f);
    }
    let target = &game.targets[color];
    !game.counts(color)
        || target.all_copies_through(usable, e.0, e.1, &mut |others| {
            let mut rows = position.rows[color];
            for &(u, v) in others {
                rows[u] |= bit(v);
                rows[v] |= bit(u);
            }
            rows[f.1] & bit(f.0) != 0 || target.has_copy_through(&rows, f.0, f.1)
        })
}
