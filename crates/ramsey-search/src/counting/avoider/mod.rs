//! The Avoider-Enforcer game on the alive copies of one player's target, at one edge a turn.
//!
//! A player who wins it as Avoider escapes, whatever the other's target is. Both sides do best to take first the edges
//! that are in no copy. So a position is the copies and who colors the board's last edge; the mover follows by parity.

mod position;

pub use position::{AvoiderPosition, Unreduced};

use crate::abdada::{Halt, Search, Spares, Worker};
use crate::pairing::{PATIENCE, find_pairing};
use crate::position::{Keys, Mask, Sketch};
use crate::transposition::{Facts, Labels, SearchKey};
use ramsey_rules::{Game, TurnSize};
use ramsey_run::cpu::{Avx2, accelerated};

const AVOIDER_WINS: Facts = 1;
const ENFORCER_WINS: Facts = 2;

/// Avoider's moves that are first looked for in the table. More make a proof a little smaller, and each node much slower.
const MOST_LOOKED_UP: usize = 4;

/// Whether one player's target can be taken as an Avoider-Enforcer game of one edge a turn, on up to 16 vertices.
pub fn has_an_avoider(game: &Game) -> bool {
    let has_plain_turns = game.players().len() == 2 && game.rules().turns == [TurnSize::ONE; 2];
    let is_avoidance = !game.goal().rewards_completion() && !game.shares_colors() && game.allows_completion();
    is_avoidance && has_plain_turns && game.vertices() <= 16
}

#[derive(Default)]
pub struct AvoiderTools<M: Mask> {
    spare_positions: Spares<AvoiderPosition<M>>,
    spare_moves: Spares<Vec<u64>>,
}

pub struct AvoiderSearch<'s, 'a, M: Mask> {
    /// For one color.
    pub keys: &'s Keys,
    /// Tells the two players' targets apart in the table, if they differ.
    pub target: u16,
    pub avx2: Option<Avx2>,
    pub worker: &'s mut Worker<'a>,
    pub tools: &'s mut AvoiderTools<M>,
}

impl<'a, M: Mask> Search<'a> for AvoiderSearch<'_, 'a, M> {
    #[inline(always)]
    fn worker(&mut self) -> &mut Worker<'a> {
        self.worker
    }
}

impl<M: Mask> AvoiderSearch<'_, '_, M> {
    /// Gives `work` the position that the copies reduce to.
    #[inline(always)]
    pub fn within<T>(&mut self, copies: Unreduced<M>, work: impl FnOnce(&mut Self, &AvoiderPosition<M>) -> T) -> T {
        let mut position = self.tools.spare_positions.take();
        accelerated(
            self.avx2,
            #[inline(always)]
            || position.reduce(copies),
        );
        let result = work(self, &position);
        self.tools.spare_positions.give(position);
        result
    }

    #[inline(always)]
    pub fn key(&self, position: &AvoiderPosition<M>) -> (SearchKey, Labels) {
        let (lacked, owned) = (position.graph.free, position.graph.used & !position.graph.free);
        let sketch = Sketch { safe: [lacked, M::EMPTY, M::EMPTY], colored: [owned, M::EMPTY, M::EMPTY] };
        let context = SearchKey::COMPONENT | self.target << 1 | u16::from(position.avoider_is_last);
        accelerated(
            self.avx2,
            #[inline(always)]
            || self.keys.key(&sketch, context, self.avx2),
        )
    }

    pub fn avoider_wins(&mut self, copies: Option<Unreduced<M>>, may_defer: bool) -> Result<bool, Halt> {
        let Some(copies) = copies else { return Ok(false) };
        self.within(copies, |this, position| Ok(position.is_light() || this.expand(position, may_defer)?))
    }

    fn expand(&mut self, position: &AvoiderPosition<M>, may_defer: bool) -> Result<bool, Halt> {
        let ((key, _), avoider_moves) = (self.key(position), position.avoider_moves());
        let facts =
            self.settle((&key, AVOIDER_WINS | ENFORCER_WINS), position.graph.free.len(), may_defer, |this, _| {
                let pairing = || find_pairing(&position.graph, !position.avoider_is_last, PATIENCE, this.avx2);
                if !this.worker.is_peeking() && pairing().is_some() {
                    return Ok(AVOIDER_WINS);
                }
                this.worker.count_node()?;
                let mut moves = this.tools.spare_moves.take();
                accelerated(
                    this.avx2,
                    #[inline(always)]
                    || position.rank(&mut moves),
                );
                let succeeds = |this: &mut Self, ranked: u64, may_defer| {
                    Ok(this.avoider_wins(position.after(AvoiderPosition::<M>::edge_of(ranked)), may_defer)?
                        == avoider_moves)
                };
                // A move to a position that is already won keeps the proof small.
                let is_known = avoider_moves
                    && moves
                        .iter()
                        .take(MOST_LOOKED_UP)
                        .any(|&ranked| this.without_expanding(|this| succeeds(this, ranked, false)) == Some(true));
                let found = if is_known { Ok(true) } else { this.any(&mut moves, succeeds) };
                this.tools.spare_moves.give(moves);
                Ok(if found? == avoider_moves { AVOIDER_WINS } else { ENFORCER_WINS })
            })?;
        Ok(facts & AVOIDER_WINS != 0)
    }
}
