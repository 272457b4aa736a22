//! Which moves of a residual position are tried, and in what order.

use super::ResidualTools;
use crate::counting::has_lots;
use crate::partisan::ordering::{self, Scores};
use crate::partisan::tactics::Candidates;
use crate::partisan::{fitted, learned, shared_colors};
use crate::position::{MOST_EDGES, Mask, Residual, ResidualSpace};
use ramsey_rules::{Move, Player};

impl<M: Mask> ResidualSpace<M> {
    /// The moves that are worth trying, the most promising first.
    pub(super) fn ordered_moves(
        &self,
        node: &Residual<M>,
        victim: Player,
        tools: &mut ResidualTools<M>,
        candidates: &mut Candidates,
    ) {
        candidates.moves.clear();
        candidates.dominated.clear();
        self.with_conflicts(
            (node, tools),
            #[inline(always)]
            |tools| {
                self.pick(victim, tools);
                self.order_moves(node, victim, tools, candidates);
            },
        );
    }

    #[inline(always)]
    fn order_moves(
        &self,
        node: &Residual<M>,
        victim: Player,
        tools: &mut ResidualTools<M>,
        candidates: &mut Candidates,
    ) {
        let (playable, may_stop) = self.playable(node);
        // Who avoids targets spends as few edges as possible, unless a network knows better.
        let stop_score = if self.game.goal().rewards_completion() { f32::MIN } else { f32::MAX };
        let is_learned = has_lots(&self.game) && self.game.players().len() == 2;
        let (scores, stop_score) = if is_learned {
            tools.order.scores(self, (node, victim), (&tools.conflicts, &tools.outlaster.sets))
        } else if self.game.shares_colors() {
            (shared_colors::scores(&tools.conflicts[..self.colors]), stop_score)
        } else {
            (self.scores(node, victim, tools), stop_score)
        };
        let mut order = [0; MOST_EDGES];
        let order = &mut order[..playable.len()];
        for (ranked, edge) in order.iter_mut().zip(playable.edges()) {
            // The highest score sorts first, and the low bits hold the edge.
            *ranked = ((8192.0 - scores[edge]).min(16384.0) * 1024.0) as u32 * MOST_EDGES as u32 + edge as u32;
        }
        order.sort_unstable();
        let kept = self.undominated(order, (node.turn.player, victim), &tools.conflicts, candidates);
        for edge in order.iter().map(|&ranked| ranked as usize % MOST_EDGES).filter(|&edge| kept.has(edge)) {
            self.push_moves(node, edge, &mut candidates.moves);
        }
        if self.game.shares_colors() {
            shared_colors::refine(self, (node, victim), &tools.conflicts[..self.colors], &mut candidates.moves);
        }
        let score = |step| match step {
            Move::Color(edge, _) => scores[usize::from(self.numbers[edge.index()])],
            Move::Stop => stop_score,
        };
        if may_stop && self.game.turn_after_stop(node.turn).is_some() {
            let better = candidates.moves.iter().filter(|&&step| score(step) > stop_score);
            candidates.moves.insert(better.count(), Move::Stop);
        }
        let scores = candidates.moves.iter().map(|&step| score(step));
        candidates.promising = is_learned.then(|| learned::count_promising(scores));
    }

    /// The edges worth trying: those that are safe for the mover and, at the end of a turn, stop any threat. Also
    /// whether it is worth ending the turn.
    #[inline(always)]
    fn playable(&self, node: &Residual<M>) -> (M, bool) {
        let (game, mover) = (&self.game, node.turn.player);
        let safe = self.safe_for(mover, node);
        if !game.goal().rewards_completion() || game.shares_colors() || game.turn_after_edge(node.turn).player == mover
        {
            return (safe, true);
        }
        let threats = node.free & !node.sketch.safe[1 - mover.index()];
        (if threats.is_empty() { safe } else { safe & threats }, threats.is_empty())
    }

    #[inline(always)]
    fn scores(&self, node: &Residual<M>, victim: Player, tools: &ResidualTools<M>) -> Scores {
        let conflicts = &tools.conflicts;
        let (game, mover, mut scores) = (&self.game, node.turn.player, [0.0; MOST_EDGES]);
        for (color, own) in conflicts[..self.colors].iter().enumerate() {
            let is_own = color == mover.index();
            if game.goal().rewards_completion() {
                ordering::add_achieving(own, if is_own { 1.5 } else { 1.0 }, &mut scores);
            } else {
                let contested = node.sketch.safe[(color + 1) % 3] | node.sketch.safe[(color + 2) % 3];
                if has_lots(game) {
                    let weights = fitted::weights((mover, victim), Player::ALL[color]);
                    fitted::add(own, contested, &tools.outlaster.sets[color], weights, &mut scores);
                } else if is_own || mover == victim || color == victim.index() {
                    ordering::add_avoiding(own, contested, tools.planner.picked[color], is_own, &mut scores);
                }
            }
        }
        tools.planner.add_to_scores(mover, &mut scores);
        scores
    }
}
