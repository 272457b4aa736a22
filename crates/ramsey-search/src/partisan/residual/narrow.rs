//! A search in which one side tries only its few most promising moves, after Ginsberg and Harvey's iterative broadening.
//!
//! Where a turn has several edges, or two players move in a row, a bad move takes far longer to refute than a good one
//! takes to prove. The side that is kept narrow gives such a move up early. What it still achieves is proved.

use super::ResidualTools;
use crate::abdada::{Halt, Search, Spares, Worker};
use crate::partisan::tactics::Candidates;
use crate::position::{Mask, Residual, ResidualSpace, Space, StaticVerdict};
use crate::transposition::{Facts, SearchKey};
use ramsey_rules::Player;
use ramsey_run::cpu::accelerated;

/// The most moves that the narrow side tries. More fail less often, and take longer to.
const WIDTH: usize = 3;
/// The moves that it first looks for in the table. More make a proof a little smaller, and each node slower.
const MOST_LOOKED_UP: usize = 8;
/// Keeps these entries apart from those of the full search, and from those of one player's copies.
const CONTEXT: u16 = SearchKey::COMPONENT | SearchKey::COMPONENT >> 1;

/// That the victim can be forced to lose, or cannot.
fn known(victim: Player, is_forced: bool) -> Facts {
    1 << (2 * victim.index() + usize::from(is_forced))
}

/// That a narrow search fails to show it.
fn unshown(victim: Player, is_forced: bool) -> Facts {
    known(victim, is_forced) << 6
}

#[derive(Default)]
pub struct NarrowTools<M: Mask> {
    spare_nodes: Spares<Residual<M>>,
    spare_candidates: Spares<Candidates>,
}

pub struct NarrowSearch<'s, 'a, M: Mask> {
    pub space: &'s ResidualSpace<M>,
    pub victim: Player,
    pub worker: &'s mut Worker<'a>,
    pub tools: &'s mut ResidualTools<M>,
}

impl<'a, M: Mask> Search<'a> for NarrowSearch<'_, 'a, M> {
    #[inline(always)]
    fn worker(&mut self) -> &mut Worker<'a> {
        self.worker
    }
}

impl<M: Mask> NarrowSearch<'_, '_, M> {
    /// Whether the victim can be forced to lose, if either side can show how. The node must have endless room.
    pub fn forces(&mut self, node: &Residual<M>) -> Result<Option<bool>, Halt> {
        match self.visit(node, true, false)? {
            None => self.visit(node, false, false),
            found => Ok(found),
        }
    }

    #[inline(always)]
    fn key(&self, node: &Residual<M>) -> SearchKey {
        let (space, context) = (self.space, CONTEXT | SearchKey::context_of(node.turn, node.is_blocked));
        accelerated(
            space.avx2,
            #[inline(always)]
            || space.keys.key(&node.sketch, context, space.avx2).0,
        )
    }

    /// The narrow side is the one that wants `is_forced` for the answer.
    fn visit(&mut self, node: &Residual<M>, is_forced: bool, may_defer: bool) -> Result<Option<bool>, Halt> {
        let (space, victim) = (self.space, self.victim);
        if let StaticVerdict::Ended(loser) = space.verdict(node) {
            return Ok(Some(loser == Some(victim)));
        }
        let answers = known(victim, true) | known(victim, false) | unshown(victim, is_forced);
        let facts = self.settle((&self.key(node), answers), node.free.len(), may_defer, |this, so_far| {
            // An earlier visit has looked for lots.
            let is_new = so_far & unshown(victim, !is_forced) == 0;
            let found = match is_new.then(|| space.find_lots(node, victim, this.tools)).flatten() {
                Some(lots) => Some(lots.sides.opponent == victim),
                None => this.expand(node, is_forced)?,
            };
            Ok(found.map_or(unshown(victim, is_forced), |found| this.with_converse(node, found)))
        })?;
        Ok([true, false].into_iter().find(|&found| facts & known(victim, found) != 0))
    }

    /// Of two players, one is forced only if the other is not, and just then if the board cannot fill.
    fn with_converse(&self, node: &Residual<M>, is_forced: bool) -> Facts {
        let (space, victim) = (self.space, self.victim);
        let has_converse = space.game.players().len() == 2 && (is_forced || space.is_decisive(node));
        known(victim, is_forced) | if has_converse { known(space.game.next_player(victim), !is_forced) } else { 0 }
    }

    fn expand(&mut self, node: &Residual<M>, is_forced: bool) -> Result<Option<bool>, Halt> {
        self.worker.count_node()?;
        let (mut child, mut candidates) =
            (self.tools.narrow.spare_nodes.take(), self.tools.narrow.spare_candidates.take());
        self.space.ordered_moves(node, self.victim, self.tools, &mut candidates);
        let wanted = node.turn.player != self.victim;
        let may_stop = self.space.game.turn_after_stop(node.turn).is_some();
        let width = candidates.promising.unwrap_or(if may_stop { 1 } else { WIDTH }).min(WIDTH);
        let mut is_open = wanted == is_forced && candidates.moves.len() > width;
        // A move to a position that is already won keeps the proof small.
        let is_known = wanted == is_forced
            && candidates.moves.iter().take(MOST_LOOKED_UP).any(|&step| {
                self.space.play(node, step, &mut child);
                self.worker.table.facts(&self.key(&child)) & known(self.victim, wanted) != 0
            });
        if is_open {
            candidates.moves.truncate(width);
        }
        let mut succeeds = is_known;
        let ended = if is_known {
            Ok(true)
        } else {
            self.any(&mut candidates.moves, |this, step, may_defer| {
                this.space.play(node, step, &mut child);
                let found = this.visit(&child, is_forced, may_defer)?;
                (succeeds, is_open) = (found == Some(wanted), is_open || found.is_none());
                // One move of the other side that has no answer is enough for the narrow side to fail.
                Ok(succeeds || found.is_none() && wanted != is_forced)
            })
        };
        self.tools.narrow.spare_nodes.give(child);
        self.tools.narrow.spare_candidates.give(candidates);
        ended.map(|_| (succeeds || !is_open).then_some(succeeds == wanted))
    }
}
