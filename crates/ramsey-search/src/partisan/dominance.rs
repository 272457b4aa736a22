//! Dominance: edges that need not be tried, since another is at least as good.

use super::tactics::Candidates;
use crate::position::{Conflicts, MOST_EDGES, Mask, ResidualSpace};
use ramsey_rules::Player;

impl<M: Mask> ResidualSpace<M> {
    /// Drops from `order` each edge that another of them is at least as good as.
    ///
    /// To avoid targets, a less constrained edge is better to take: it costs the mover less, and an adversary more.
    /// For an ally, and to achieve targets, it is the other way around. With shared colors both ways must hold.
    #[inline(always)]
    pub(super) fn undominated(
        &self,
        order: &[u32],
        (mover, victim): (Player, Player),
        conflicts: &[Conflicts<M>; 3],
        candidates: &mut Candidates,
    ) -> M {
        let game = &self.game;
        let edge_of = |&ranked: &u32| ranked as usize % MOST_EDGES;
        let mut kept = order.iter().fold(M::EMPTY, |all, ranked| all | M::of(edge_of(ranked)));
        let (mut outdone, mut hampered) = ([kept; MOST_EDGES], [M::EMPTY; MOST_EDGES]);
        for (color, own) in conflicts[..self.colors].iter().enumerate() {
            own.find_more_constrained(kept, &mut hampered);
            let is_ally = color != mover.index() && color != victim.index() && mover != victim;
            let prefers_constrained = is_ally || game.goal().rewards_completion();
            for edge in kept.edges() {
                if game.shares_colors() || !prefers_constrained {
                    outdone[edge] &= hampered[edge];
                }
                if game.shares_colors() || prefers_constrained {
                    for other in outdone[edge].edges() {
                        outdone[edge] &= !M::of(other).only_if(!hampered[other].has(edge));
                    }
                }
            }
        }
        for edge in order.iter().map(edge_of) {
            for other in (outdone[edge] & kept.without(edge)).only_if(kept.has(edge)).edges() {
                kept = kept.without(other);
                candidates.dominated.push((self.edges[other], self.edges[edge]));
            }
        }
        kept
    }
}
