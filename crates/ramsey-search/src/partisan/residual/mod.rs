//! The tactics for residual positions: counting, nimbers, and the games on one player's copies.

mod attack;
mod moves;
mod narrow;
mod sequences;

pub use sequences::Threat;

use super::learned::LearnedOrder;
use super::tactics::{Aids, Candidates, Cutoff, Tactics};
use crate::abdada::Halt;
use crate::breaker::{BreakerSearch, BreakerTools};
use crate::counting::{
    AvoiderSearch, AvoiderTools, Filler, Lots, Outlaster, Planner, Race, Unreduced, has_an_avoider, has_filling,
    has_lots,
};
use crate::impartial::{NimberSearch, NimberTools};
use crate::position::{Conflicts, Keys, Mask, Residual, ResidualSpace, Room, Sketch};
use attack::{AttackSearch, AttackTools, MOST_BUDGET};
use narrow::{NarrowSearch, NarrowTools};
use ramsey_rules::{Color, Goal, Move, Player};
use ramsey_run::cpu::accelerated;

/// An attack with less budget costs less than asking whether it could win as Maker.
const LEAST_COSTLY_BUDGET: usize = 5;

#[derive(Default)]
pub struct ResidualTools<M: Mask> {
    conflicts: [Conflicts<M>; 3],
    /// The sketch that has those conflicts, and the victim for whom sets have been picked from them.
    gathered: Option<Sketch<M>>,
    picked_for: Option<Player>,
    pub planner: Planner<M>,
    outlaster: Outlaster<M>,
    filler: Filler<M>,
    order: LearnedOrder,
    narrow: NarrowTools<M>,
    attack: AttackTools<M>,
    /// With the keys of one color.
    avoider: Option<(Keys, AvoiderTools<M>)>,
    pub nimbers: NimberTools<M>,
    breaker: BreakerTools<M>,
}

impl<M: Mask> Tactics for ResidualSpace<M> {
    type Tools = ResidualTools<M>;

    fn candidates(&self, node: &Residual<M>, victim: Player, (worker, tools): Aids<Self>, candidates: &mut Candidates) {
        if self.is_impartial(node) {
            candidates.moves.clear();
            candidates.dominated.clear();
            let known = NimberSearch { space: self, worker, tools: &mut tools.nimbers }.known_moves(node, 0);
            let choices = known.found.into_iter().chain(known.open);
            return candidates
                .moves
                .extend(choices.map(|(edge, color)| Move::Color(self.edges[edge], Color::ALL[color])));
        }
        self.ordered_moves(node, victim, tools, candidates);
    }

    fn cutoff(
        &self,
        node: &Residual<M>,
        (victim, is_thorough): (Player, bool),
        (worker, tools): Aids<Self>,
    ) -> Result<Option<Cutoff>, Halt> {
        if self.game.goal().rewards_completion() {
            if self.attack_search(node, victim, (worker, tools)).is_some_and(|mut attack| attack.is_won(node)) {
                return Ok(Some(Cutoff::Loses(victim)));
            }
            return self.block(node, (victim, is_thorough), (worker, tools));
        }
        if let Some(cutoff) = self.count(node, victim, tools) {
            return Ok(Some(cutoff));
        }
        if self.queue(node, victim, tools).is_some() {
            return Ok(Some(Cutoff::Escapes(victim)));
        }
        if self.avoider_wins(node, victim, (worker, tools))? {
            let is_decisive = self.game.goal() == Goal::AvoiderEnforcer;
            return Ok(Some(if is_decisive { Cutoff::Loses(Player::Second) } else { Cutoff::Escapes(victim) }));
        }
        if !self.has_lots(node) {
            return Ok(None);
        }
        let is_forced = NarrowSearch { space: self, victim, worker, tools }.forces(node)?;
        Ok(is_forced.map(|is_forced| if is_forced { Cutoff::Loses(victim) } else { Cutoff::Escapes(victim) }))
    }

    fn has_long_attack(&self, node: &Residual<M>, victim: Player, (worker, tools): Aids<Self>) -> Result<bool, Halt> {
        for budget in 0..=MOST_BUDGET {
            if budget == LEAST_COSTLY_BUDGET && self.block(node, (victim, true), (worker, tools))?.is_some() {
                break;
            }
            let Some(mut attack) = self.attack_search(node, victim, (worker, tools)) else { break };
            if attack.wins(node, budget, false)? {
                return Ok(true);
            }
        }
        Ok(false)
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

    /// A search for the victim's loss under `achieve`, if that applies here.
    pub fn attack_search<'s, 'a>(
        &'s self,
        node: &Residual<M>,
        victim: Player,
        (worker, tools): Aids<'s, 'a, Self>,
    ) -> Option<AttackSearch<'s, 'a, M>> {
        let applies = self.game.goal() == Goal::Achieve && self.maker_keys.is_some() && node.room == Room::ENDLESS;
        applies.then_some(AttackSearch { space: self, victim, worker, tools: &mut tools.attack })
    }

    fn block(
        &self,
        node: &Residual<M>,
        (victim, is_thorough): (Player, bool),
        (worker, tools): Aids<Self>,
    ) -> Result<Option<Cutoff>, Halt> {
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
            true => Some(Cutoff::Loses(if win.is_some() { self.game.next_player(maker) } else { maker })),
            false => win.is_none().then_some(Cutoff::Escapes(victim)),
        })
    }

    /// The player whose win as Avoider would settle the victim's fate.
    pub fn avoider(&self, victim: Player) -> Player {
        if self.game.goal() == Goal::Avoid { victim } else { Player::First }
    }

    pub fn avoider_search<'s, 'a>(
        &self,
        avoider: Player,
        (worker, tools): Aids<'s, 'a, Self>,
    ) -> AvoiderSearch<'s, 'a, M> {
        let target = u16::from(self.game.target(avoider.color()) != self.game.target(Color::Red));
        let (keys, tools) = tools.avoider.get_or_insert_with(|| (self.keys.of_one_color(), AvoiderTools::default()));
        AvoiderSearch { keys, target, avx2: self.avx2, worker, tools }
    }

    /// `false` also where that game does not apply.
    pub fn avoider_wins(&self, node: &Residual<M>, victim: Player, aids: Aids<Self>) -> Result<bool, Halt> {
        if node.is_blocked || node.room != Room::ENDLESS || !has_an_avoider(&self.game) {
            return Ok(false);
        }
        let avoider = self.avoider(victim);
        self.avoider_search(avoider, aids).avoider_wins(Unreduced::of(node, node.free, avoider), false)
    }

    /// The edges by which the victim is sure to escape with shared colors, in order, if there are such.
    pub fn queue(
        &self,
        node: &Residual<M>,
        victim: Player,
        tools: &mut ResidualTools<M>,
    ) -> Option<impl ExactSizeIterator<Item = usize>> {
        let filler = (!node.is_blocked && has_filling(&self.game)).then_some(&mut tools.filler)?;
        accelerated(
            self.avx2,
            #[inline(always)]
            move || filler.queue(node, victim),
        )
    }

    fn has_lots(&self, node: &Residual<M>) -> bool {
        node.room == Room::ENDLESS && has_lots(&self.game)
    }

    /// Lots that settle the victim's fate, if some are found to hold.
    pub fn find_lots(&self, node: &Residual<M>, victim: Player, tools: &mut ResidualTools<M>) -> Option<Lots<M>> {
        if !self.has_lots(node) {
            return None;
        }
        self.with_conflicts(
            (node, tools),
            #[inline(always)]
            |tools| {
                if let Some(lots) = tools.outlaster.reuse(self, node, victim, &tools.conflicts) {
                    return Some(lots);
                }
                self.pick(victim, tools);
                tools.outlaster.find(self, node, victim, &tools.conflicts)
            },
        )
    }

    /// What a duel shows, if one is found to be won.
    pub fn count(&self, node: &Residual<M>, victim: Player, tools: &mut ResidualTools<M>) -> Option<Cutoff> {
        if !self.has_counting() {
            return None;
        }
        self.with_conflicts(
            (node, tools),
            #[inline(always)]
            |tools| {
                self.pick(victim, tools);
                let (player, race) = tools.planner.find(self, node, victim, &tools.conflicts)?;
                let is_late = race == Race::Outlast && player == victim && node.room != Room::ENDLESS;
                Some(if is_late || matches!(race, Race::Last(_)) {
                    Cutoff::Escapes(player)
                } else {
                    Cutoff::Loses(self.game.next_player(player))
                })
            },
        )
    }

    fn has_counting(&self) -> bool {
        self.is_last_move_game && !self.game.shares_colors()
    }

    /// Runs `work` with the processor's best instructions, and the node's conflicts in the tools.
    #[inline(always)]
    fn with_conflicts<T>(
        &self,
        (node, tools): (&Residual<M>, &mut ResidualTools<M>),
        work: impl FnOnce(&mut ResidualTools<M>) -> T,
    ) -> T {
        accelerated(
            self.avx2,
            #[inline(always)]
            || {
                if tools.gathered.replace(node.sketch) != Some(node.sketch) {
                    tools.picked_for = None;
                    for color in 0..self.colors {
                        tools.conflicts[color].gather(node.sketch.safe[color], node.copies[color].all());
                    }
                }
                work(tools)
            },
        )
    }

    /// Picks large safe sets from those conflicts.
    #[inline(always)]
    fn pick(&self, victim: Player, tools: &mut ResidualTools<M>) {
        if tools.picked_for.replace(victim) == Some(victim) {
            return;
        }
        if self.has_counting() {
            tools.planner.pick(&tools.conflicts);
        } else if has_lots(&self.game) {
            tools.outlaster.pick(self, victim, &tools.conflicts);
        }
    }
}
