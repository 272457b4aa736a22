//! The tactics for residual positions: counting, nimbers, Maker-Breaker, and the order of moves.

use super::ordering::Scores;
use super::tactics::{Aids, Candidates, Cutoff, Tactics};
use super::{ordering, shared_colors};
use crate::abdada::Halt;
use crate::breaker::{BreakerSearch, BreakerTools};
use crate::counting::{Planner, Race};
use crate::impartial::{NimberSearch, NimberTools};
use crate::position::{Conflicts, MOST_EDGES, Mask, Residual, ResidualSpace, Room, Sketch};
use ramsey_rules::{Color, Goal, Move, Player};
use ramsey_run::cpu::accelerated;

#[derive(Default)]
pub struct ResidualTools<M: Mask> {
    conflicts: [Conflicts<M>; 3],
    /// The sketch whose conflicts and picked sets are at hand.
    prepared: Option<Sketch<M>>,
    pub planner: Planner<M>,
    pub nimbers: NimberTools<M>,
    breaker: BreakerTools<M>,
}

impl<M: Mask> Tactics for ResidualSpace<M> {
    type Tools = ResidualTools<M>;

    fn candidates(&self, node: &Residual<M>, victim: Player, (worker, tools): Aids<Self>, candidates: &mut Candidates) {
        candidates.moves.clear();
        candidates.dominated.clear();
        if self.is_impartial(node) {
            let known = NimberSearch { space: self, worker, tools: &mut tools.nimbers }.known_moves(node, 0);
            let choices = known.found.into_iter().chain(known.open);
            return candidates
                .moves
                .extend(choices.map(|(edge, color)| Move::Color(self.edges[edge], Color::ALL[color])));
        }
        accelerated(
            self.avx2,
            #[inline(always)]
            || {
                self.prepare(node, tools);
                self.order_moves(node, victim, tools, candidates);
            },
        );
    }

    fn cutoff(
        &self,
        node: &Residual<M>,
        (victim, is_thorough): (Player, bool),
        (worker, tools): Aids<Self>,
    ) -> Result<Option<Cutoff>, Halt> {
        if self.has_counting() {
            return Ok(self.count(node, victim, tools));
        }
        let is_decisive = self.game.goal() == Goal::MakerBreaker;
        let Some((maker, mut search)) = self.breaker_search(node, victim, (worker, tools)) else { return Ok(None) };
        if !is_decisive && !is_thorough {
            return Ok(None);
        }
        let copies = (node.copies[maker.index()].all(), node.free, M::EMPTY);
        let win = search.within(copies, |search, graph| match node.turn.player == maker {
            true => search.maker_moves(graph, false),
            false => search.breaker_moves(graph.view(None), false),
        })?;
        Ok(match is_decisive {
            true => Some(Cutoff::Wins(if win.is_some() { maker } else { self.game.next_player(maker) })),
            false => win.is_none().then_some(Cutoff::Escapes(victim)),
        })
    }

    #[inline]
    fn hand_over(
        &self,
        node: &Residual<M>,
        (worker, tools): Aids<Self>,
        may_defer: bool,
    ) -> Option<Result<bool, Halt>> {
        let mut search = NimberSearch { space: self, worker, tools: &mut tools.nimbers };
        self.is_impartial(node).then(|| search.sum_equals(node, 0, may_defer))
    }
}

impl<M: Mask> ResidualSpace<M> {
    /// The player whose target matters to the victim's fate, and a search for it, if that applies here.
    pub fn breaker_search<'s, 'a>(
        &'s self,
        node: &Residual<M>,
        victim: Player,
        (worker, tools): Aids<'s, 'a, Self>,
    ) -> Option<(Player, BreakerSearch<'s, 'a, M>)> {
        let (game, keys) = (&self.game, self.maker_keys.as_ref()?);
        let maker = if game.goal() == Goal::MakerBreaker { Player::First } else { game.next_player(victim) };
        let target = u16::from(game.target(maker.color()) != game.target(Color::Red));
        let search =
            BreakerSearch { keys, edges: &self.edges, target, avx2: self.avx2, worker, tools: &mut tools.breaker };
        (node.room == Room::ENDLESS && node.free == node.sketch.safe[maker.index()]).then_some((maker, search))
    }

    fn count(&self, node: &Residual<M>, victim: Player, tools: &mut ResidualTools<M>) -> Option<Cutoff> {
        accelerated(
            self.avx2,
            #[inline(always)]
            || {
                self.prepare(node, tools);
                let (player, race) = tools.planner.find(self, node, victim, &tools.conflicts)?;
                let is_late = race == Race::Outlast && player == victim && node.room != Room::ENDLESS;
                Some(if is_late || matches!(race, Race::Last(_)) {
                    Cutoff::Escapes(player)
                } else {
                    Cutoff::Wins(player)
                })
            },
        )
    }

    fn has_counting(&self) -> bool {
        self.is_last_move_game && !self.game.shares_colors()
    }

    #[inline(always)]
    fn prepare(&self, node: &Residual<M>, tools: &mut ResidualTools<M>) {
        if tools.prepared.replace(node.sketch) == Some(node.sketch) {
            return;
        }
        for color in 0..self.colors {
            tools.conflicts[color].gather(node.sketch.safe[color], node.copies[color].all());
        }
        if self.has_counting() {
            tools.planner.pick(&tools.conflicts);
        }
    }

    #[inline(always)]
    fn order_moves(&self, node: &Residual<M>, victim: Player, tools: &ResidualTools<M>, candidates: &mut Candidates) {
        let (playable, may_stop) = self.playable(node);
        let scores = match self.game.shares_colors() {
            true => shared_colors::scores(&tools.conflicts[..self.colors]),
            false => self.scores(node, victim, tools),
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
        if may_stop && self.game.turn_after_stop(node.turn).is_some() {
            // Who avoids targets spends as few edges as possible.
            let place = if self.game.goal().rewards_completion() { candidates.moves.len() } else { 0 };
            candidates.moves.insert(place, Move::Stop);
        }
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
            } else if is_own || mover == victim || color == victim.index() {
                let contested = node.sketch.safe[(color + 1) % 3] | node.sketch.safe[(color + 2) % 3];
                ordering::add_avoiding(own, contested, tools.planner.picked[color], is_own, &mut scores);
            }
        }
        scores
    }
}
