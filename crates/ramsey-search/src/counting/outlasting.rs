//! Finds plans and prices by which an opponent is sure to run out first, for any turns and for three players.
//!
//! The plans hold if no safe set of the opponent is worth what it [costs](super::lots) to use one up. All their edges
//! begin at the price 2, as if left to the opponent. While some safe set is worth too much, the price of one of its
//! edges is lowered, which means that its planner races for it.

use super::cuts::Cuts;
use super::lots::{Costs, Lots, MOST_PLANNED, Sides};
use super::picker::Picker;
use super::priced_sets::{Doubt, PricedSets};
use crate::position::{Conflicts, Mask, Residual, ResidualSpace};
use ramsey_rules::Player;

/// The checker holds the opponent's safe edges in 64 bits.
const MOST_OPPOSING_EDGES: usize = 64;
/// More plans for each side settle more positions, and waste more on the others. So do more steps for each.
const MOST_PLANS: usize = 3;
const MOST_STEPS: u64 = 300;

// The costs of an edge to a picker. A lone planner shuns those that others can take. Two planners race for the victim's,
// above all for those of a set that their earlier plans could not meet.
const CONTESTED_COST: i32 = 12;
const VICTIMS_COST: i32 = -28;
const DANGER_COST: i32 = -40;

#[derive(Default)]
pub struct Outlaster<M: Mask> {
    /// For each player, some large safe sets. The first is the player's plan.
    pub sets: [Vec<M>; 3],
    /// Safe sets of the opponent that prices must keep below the cost.
    doubts: Vec<M>,
    /// The one of them that the latest plans could not meet.
    danger: M,
    /// The latest lots that held, with their victim. They often hold after the next move too.
    latest: Option<(Player, Lots<M>)>,
    costs: Costs,
    priced_sets: PricedSets<M>,
}

impl<M: Mask> Outlaster<M> {
    /// Picks large safe sets. The plans of two players who try to make `victim` lose share no edge.
    #[inline(always)]
    pub fn pick(&mut self, space: &ResidualSpace<M>, victim: Player, conflicts: &[Conflicts<M>; 3]) {
        let (victim, others) = (victim.index(), |player: usize| [1, 2].map(|step| (player + step) % 3));
        let cuts = Cuts::of(space);
        let has_three = space.game.players().len() == 3;
        self.sets.iter_mut().for_each(Vec::clear);
        for player in if has_three { victim..victim + 1 } else { 0..2 } {
            let (sets, [one, other]) = (&mut self.sets[player], others(player).map(|other| conflicts[other].safe));
            if let Some(cuts) = cuts {
                cuts.add_large_sets(&conflicts[player], sets);
            }
            let picked = Picker::new(&conflicts[player], &[(one, CONTESTED_COST), (other, CONTESTED_COST)]).pick();
            if !sets.contains(&picked) {
                sets.push(picked);
            }
            sets.sort_unstable_by_key(|&set| (set & (one | other)).len() as i32 - 16 * set.len() as i32);
        }
        if has_three {
            let plans = pick_both(victim, conflicts, &[(conflicts[victim].safe, VICTIMS_COST)]);
            others(victim).into_iter().zip(plans).for_each(|(player, plan)| self.sets[player].push(plan));
        }
    }

    /// Lots that settle the victim's fate in the node of the latest pick, if some are found.
    #[inline(always)]
    pub fn find(
        &mut self,
        space: &ResidualSpace<M>,
        node: &Residual<M>,
        victim: Player,
        conflicts: &[Conflicts<M>; 3],
    ) -> Option<Lots<M>> {
        let next = space.game.next_player(victim);
        let last = space.game.next_player(next);
        let sides = |planners, opponent, bystander| Sides { planners, opponent, bystander };
        let attempts: &[Sides] = match last == victim {
            true => &[sides([next; 2], victim, None), sides([victim; 2], next, None)],
            false => &[
                sides([next, last], victim, None),
                sides([victim; 2], next, Some(last)),
                sides([victim; 2], last, Some(next)),
            ],
        };
        for &sides @ Sides { planners: [planner, partner], opponent, bystander } in attempts {
            let opposing = &conflicts[opponent.index()];
            self.doubts.clone_from(&self.sets[opponent.index()]);
            self.danger = M::EMPTY;
            let mut charges = [(opposing.safe, VICTIMS_COST); MOST_PLANS + 1];
            for choice in 0..MOST_PLANS {
                let plan = self.sets[planner.index()].get(choice).copied();
                let halves = match (plan, bystander.map(|bystander| conflicts[bystander.index()].safe)) {
                    (Some(plan), Some(exposed)) if choice == 0 => [plan & exposed, plan & !exposed],
                    (Some(plan), None) => [plan, self.sets[partner.index()][0].only_if(partner != planner)],
                    (None, _) if partner != planner => pick_both(victim.index(), conflicts, &charges[..=choice]),
                    _ => break,
                };
                let mut lots = Lots { sides, halves, cheap: M::EMPTY, dear: M::EMPTY };
                if make_fit(node, &mut lots, opposing) && self.set_prices(space, node, &mut lots, opposing) {
                    self.latest = Some((victim, lots));
                    return Some(lots);
                }
                charges[choice + 1] = (self.danger, DANGER_COST);
            }
        }
        None
    }

    /// Lots made from the latest that held, if they hold in this node. That needs no pick.
    #[inline(always)]
    pub fn reuse(
        &mut self,
        space: &ResidualSpace<M>,
        node: &Residual<M>,
        victim: Player,
        conflicts: &[Conflicts<M>; 3],
    ) -> Option<Lots<M>> {
        let (_, mut lots) = self.latest.filter(|latest| latest.0 == victim)?;
        let Sides { planners: [planner, partner], opponent, bystander } = lots.sides;
        let (own, opposing) = (&conflicts[planner.index()], &conflicts[opponent.index()]);
        let partners = lots.halves[1].only_if(partner != planner);
        let plan = own.made_safe(lots.planned(), !partners);
        lots.halves = match bystander.map(|bystander| conflicts[bystander.index()].safe) {
            Some(exposed) => [plan & exposed, plan & !exposed],
            None if partner != planner => [plan, conflicts[partner.index()].made_safe(partners, !plan)],
            None => [plan, M::EMPTY],
        };
        (lots.cheap, lots.dear) = (M::EMPTY, M::EMPTY);
        self.doubts.truncate(1);
        self.doubts[0] = opposing.made_safe(self.doubts[0], !M::EMPTY);
        (make_fit(node, &mut lots, opposing) && self.set_prices(space, node, &mut lots, opposing)).then_some(lots)
    }

    /// Whether prices are found under which the plans hold.
    #[inline(always)]
    fn set_prices(
        &mut self,
        space: &ResidualSpace<M>,
        node: &Residual<M>,
        lots: &mut Lots<M>,
        opposing: &Conflicts<M>,
    ) -> bool {
        let (doubts, planned) = (&mut self.doubts, lots.planned());
        let (costs, game, open) = (&mut self.costs, &space.game, opposing.safe);
        self.danger = doubts[0];
        // The best prices against one set are those that race for just its edges.
        let racing = Lots { cheap: planned & doubts[0], dear: planned & !doubts[0], ..*lots };
        if racing.price(doubts[0]) >= costs.of(game, &racing, open, node.turn) {
            return false;
        }
        (lots.dear, self.priced_sets.steps_left) = (planned, MOST_STEPS);
        loop {
            let cost = costs.of(game, lots, open, node.turn);
            // Plain loops are sure to be inlined, and so to count bits by one instruction.
            let mut dearest = doubts[0];
            for &set in doubts.iter() {
                dearest = if lots.price(set) >= lots.price(dearest) { set } else { dearest };
            }
            if lots.price(dearest) < cost {
                match self.priced_sets.are_below(opposing, (open & !lots.cheap, lots.dear), cost) {
                    Ok(()) => return true,
                    Err(Doubt::OutOfSteps) => return false,
                    Err(Doubt::Set(set)) => doubts.push(set),
                }
                continue;
            }
            self.danger = dearest;
            let shared = dearest & planned & !lots.cheap;
            let racing = Lots { cheap: lots.cheap | shared, dear: lots.dear & !shared, ..*lots };
            if racing.price(dearest) >= costs.of(game, &racing, open, node.turn) {
                return false;
            }
            // The opponent would most like an edge that is in many dear sets, and has few rivals.
            let mut best = None;
            for edge in shared.edges() {
                let mut appeal = -8 * lots.price(opposing.rivals[edge]);
                for &set in doubts.iter() {
                    appeal += i32::from(set.has(edge)) * (64 >> (lots.price(dearest) - lots.price(set)).min(7));
                }
                best = best.max(Some((appeal, edge)));
            }
            let Some((_, edge)) = best else { return false };
            lots.cheap |= M::of(edge).only_if(!lots.dear.has(edge));
            lots.dear = lots.dear.without(edge);
        }
    }
}

/// Plans for the two who try to make `victim` lose, in their order of play.
#[inline(always)]
fn pick_both<M: Mask>(victim: usize, conflicts: &[Conflicts<M>; 3], charges: &[(M, i32)]) -> [M; 2] {
    let (next, last) = (&conflicts[(victim + 1) % 3], &conflicts[(victim + 2) % 3]);
    Picker::pick_both([Picker::new(next, charges), Picker::new(last, charges)])
}

/// Whether the plans can be given prices. A full board would save the opponent, and an edge that is kept back from the
/// plans may prevent it. A planner who has a bystander is only to escape, and needs no such edge.
#[inline(always)]
fn make_fit<M: Mask>(node: &Residual<M>, lots: &mut Lots<M>, opposing: &Conflicts<M>) -> bool {
    if lots.sides.bystander.is_none() && !node.is_blocked && opposing.are_safe(node.free & !lots.planned()) {
        let larger = usize::from(lots.halves[1].len() > lots.halves[0].len());
        let kept =
            [larger, 1 - larger].into_iter().find_map(|half| (lots.halves[half] & !opposing.safe).edges().next());
        let Some(kept) = kept else { return false };
        lots.halves = lots.halves.map(|half| half.without(kept));
    }
    opposing.safe.len() <= MOST_OPPOSING_EDGES && lots.planned().len() <= MOST_PLANNED
}
