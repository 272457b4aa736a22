//! The moves of a residual position that are worth trying, and their order.

use super::conflicts::Conflicts;
use super::frame::{Frame, Scratch};
use super::mask::{MOST_EDGES, Mask};
use super::ordering::{self, Scores};
use super::residual::Residual;
use super::space::Choices;
use ramsey_rules::{Move, Player};

impl<M: Mask> Frame<M> {
    /// Fills `choices`, which is empty, from the conflicts in `scratch`.
    #[inline(always)]
    pub fn order_moves(&self, node: &Residual<M>, victim: Player, scratch: &Scratch<M>, choices: &mut Choices) {
        let (playable, may_stop) = self.playable(node);
        let scores = self.scores(node, victim, scratch);
        let mut order = [0; MOST_EDGES];
        let order = &mut order[..playable.len()];
        for (ranked, edge) in order.iter_mut().zip(playable.edges()) {
            // The highest score sorts first, and the low bits hold the edge.
            *ranked = ((8192.0 - scores[edge]).min(16384.0) * 1024.0) as u32 * MOST_EDGES as u32 + edge as u32;
        }
        order.sort_unstable();
        let kept = self.undominated(order, (node.turn.player, victim), &scratch.conflicts, choices);
        for edge in order.iter().map(|&ranked| ranked as usize % MOST_EDGES).filter(|&edge| kept.has(edge)) {
            self.push_moves(node, edge, &mut choices.moves);
        }
        if may_stop && self.game.turn_after_stop(node.turn).is_some() {
            // Who avoids targets spends as few edges as possible.
            let place = if self.game.goal().rewards_completion() { choices.moves.len() } else { 0 };
            choices.moves.insert(place, Move::Stop);
        }
    }

    /// The edges worth trying: those that are safe for the mover and, at the end of a turn, stop any threat. Also
    /// whether it is worth ending the turn.
    #[inline(always)]
    pub fn playable(&self, node: &Residual<M>) -> (M, bool) {
        let (game, mover) = (&self.game, node.turn.player);
        let safe = if game.shares_colors() { node.sketch.live() } else { node.sketch.safe[mover.index()] };
        if !game.goal().rewards_completion() || game.shares_colors() || game.turn_after_edge(node.turn).player == mover
        {
            return (safe, true);
        }
        let threats = node.free & !node.sketch.safe[1 - mover.index()];
        (if threats.is_empty() { safe } else { safe & threats }, threats.is_empty())
    }

    #[inline(always)]
    fn scores(&self, node: &Residual<M>, victim: Player, scratch: &Scratch<M>) -> Scores {
        let conflicts = &scratch.conflicts;
        let (game, mover, mut scores) = (&self.game, node.turn.player, [0.0; MOST_EDGES]);
        for (color, own) in conflicts[..self.colors].iter().enumerate() {
            let is_own = color == mover.index();
            if game.shares_colors() {
                ordering::add_achieving(own, 1.0, &mut scores);
            } else if game.goal().rewards_completion() {
                ordering::add_achieving(own, if is_own { 1.5 } else { 1.0 }, &mut scores);
            } else if is_own || mover == victim || color == victim.index() {
                let contested = node.sketch.safe[(color + 1) % 3] | node.sketch.safe[(color + 2) % 3];
                ordering::add_avoiding(own, contested, scratch.planner.picked[color], is_own, &mut scores);
            }
        }
        scores
    }

    /// Drops from `order` each edge that another of them is at least as good as.
    ///
    /// To avoid targets, a less constrained edge is better to take: it costs the mover less, and an adversary more.
    /// For an ally, and to achieve targets, it is the other way around. With shared colors both ways must hold.
    #[inline(always)]
    fn undominated(
        &self,
        order: &[u32],
        (mover, victim): (Player, Player),
        conflicts: &[Conflicts<M>; 3],
        choices: &mut Choices,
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
                choices.dismissed.push((self.edges[other], self.edges[edge]));
            }
        }
        kept
    }

    #[inline(always)]
    pub fn push_moves(&self, node: &Residual<M>, edge: usize, moves: &mut Vec<Move>) {
        for &color in self.game.colors_of(node.turn.player) {
            if node.sketch.safe[color.index()].has(edge) {
                moves.push(Move::Color(self.edges[edge], color));
            }
        }
    }
}
