//! Lists the opponent's safe sets that could beat a plan, by branch and bound.
//!
//! Of such a *threat*, a duel needs only its edges in the plan and the number of its others. A threat is *covered* by
//! one that has all of the former and as many of the latter. Few are not covered, so one list serves a whole duel.

use super::counts::{CERTAIN, Counts, Risk};
use crate::counting::safe_sets::SafeSets;
use crate::position::{Conflicts, MOST_EDGES, Mask};
use ramsey_run::cpu::{Avx2, accelerated};

/// More steps, or more threats, settle more positions, and waste more on the others.
const MOST_STEPS: u32 = 10_000;
const MOST_THREATS: usize = 500;
/// Hardly a plan holds at more risk, and any set that wins alone has more.
const MOST_RISK: Risk = 8 * CERTAIN;

#[derive(Default)]
pub struct Threats<M: Mask> {
    pub opponent: SafeSets<M>,
    pub sets: Vec<M>,
    /// For each of the sets, its edges in the plan and the tally of its others. So it holds those that it covers.
    covers: Vec<M>,
    /// For each number, that many of the opponent's safe edges outside the plan, the lowest ones.
    tallies: Vec<M>,
    plan: M,
    counts: Counts,
    opponent_moves: bool,
    /// The sum over the sets.
    pub risk: Risk,
    steps_left: u32,
}

impl<M: Mask> Threats<M> {
    /// Begins a list with those of some safe sets that are threats. Fails as [`Threats::complete`] does.
    #[inline(always)]
    pub fn begin(&mut self, plan: M, safe: M, (counts, opponent_moves): (Counts, bool), sets: &[M]) -> Option<()> {
        (self.plan, self.counts, self.opponent_moves, self.risk) = (plan, counts, opponent_moves, 0);
        self.sets.clear();
        self.covers.clear();
        self.tallies.clear();
        let mut higher = safe & !plan;
        for _ in 0..=higher.len() {
            self.tallies.push(safe & !plan & !higher);
            higher = higher.without_first();
        }
        for &set in sets {
            self.add(set)?;
        }
        Some(())
    }

    /// Lists the rest. Fails if the plan is too much at risk, or the list too long in coming.
    #[inline(always)]
    pub fn complete(&mut self, conflicts: &Conflicts<M>, avx2: Option<Avx2>) -> Option<()> {
        self.opponent.reset(conflicts);
        self.steps_left = MOST_STEPS;
        self.extend(M::EMPTY, conflicts.safe, avx2)
    }

    #[inline(always)]
    fn add(&mut self, set: M) -> Option<()> {
        let (inside, outside) = (set & self.plan, (set & !self.plan).len());
        let cover = inside | self.tallies[outside];
        if !self.counts.is_threat(inside.len() as i32, outside as i32) || self.is_covered(cover) {
            return Some(());
        }
        for index in (0..self.covers.len()).rev() {
            if !self.covers[index].meets(!cover) {
                self.sets.swap_remove(index);
                let covered = self.covers.swap_remove(index);
                self.risk -= self.risk_of(covered);
            }
        }
        self.sets.push(set);
        self.covers.push(cover);
        self.risk += self.risk_of(set);
        (self.risk <= MOST_RISK && self.sets.len() <= MOST_THREATS).then_some(())
    }

    #[inline(always)]
    fn risk_of(&self, set: M) -> Risk {
        self.counts.risk((set & self.plan).len() as i32, (set & !self.plan).len() as i32, self.opponent_moves)
    }

    #[inline(always)]
    fn is_covered(&self, cover: M) -> bool {
        let mut covering = 0u64;
        for &other in &self.covers {
            covering |= u64::from(!cover.meets(!other));
        }
        covering != 0
    }

    /// Lists the threats that add open edges to the `chosen` ones.
    #[inline(always)]
    fn extend(&mut self, chosen: M, open: M, avx2: Option<Avx2>) -> Option<()> {
        if self.may_threaten(chosen, open) { self.branch(chosen, open, avx2) } else { Some(()) }
    }

    /// Each of some disjoint conflicts must lose an edge. A *mixed* one may lose it inside the plan or outside.
    #[inline(always)]
    fn may_threaten(&self, chosen: M, open: M) -> bool {
        let (plan, opponent) = (self.plan, &self.opponent);
        let (mut outside, mut single) = opponent.pair_off(open & !plan);
        let (mut rest, mut mixed, mut inside) = (open & plan, 0, 0);
        while !rest.is_empty() {
            let (edge, later) = (rest.first(), rest.without_first());
            let across = opponent.rivals(edge) & single & !plan;
            let within = (opponent.rivals(edge) & later).only_if(across.is_empty());
            single = single & !across | across.without_first() | M::of(edge).only_if((across | within).is_empty());
            rest = later & !within | within.without_first();
            mixed += i32::from(!across.is_empty());
            inside += i32::from(across.is_empty());
        }
        for &conflict in opponent.larger() {
            if !conflict.meets(!single) {
                single &= !conflict;
                let (is_inside, is_outside) = (conflict.meets(plan), conflict.meets(!plan));
                inside -= i32::from(is_inside);
                outside -= i32::from(!is_inside);
                mixed += i32::from(is_inside & is_outside);
            }
        }
        let (inside, outside) = (inside + (chosen & plan).len() as i32, outside + (chosen & !plan).len() as i32);
        let traded = (self.counts.most_steals() - inside).clamp(0, mixed);
        self.counts.is_threat(inside + traded, outside - traded)
            && !self.is_covered((chosen | open) & plan | self.tallies[outside as usize])
    }

    fn branch(&mut self, mut chosen: M, mut open: M, avx2: Option<Avx2>) -> Option<()> {
        accelerated(
            avx2,
            #[inline(always)]
            || loop {
                self.steps_left = self.steps_left.checked_sub(1)?;
                let (plan, tied) = (self.plan, self.opponent.tied(open));
                // It branches on the plan's edges first, and on the others once those are in no conflict.
                let mut busiest = 0;
                for edge in (open & plan).edges() {
                    let weight = 2 * (self.opponent.rivals(edge) & open).len() + usize::from(tied.has(edge));
                    chosen |= M::of(edge).only_if(weight == 0);
                    busiest = busiest.max(weight * MOST_EDGES + edge);
                }
                open &= !chosen;
                // Outside the plan, a set loses nothing by having an edge in place of its only rival.
                for edge in (open & !plan & !tied).edges() {
                    let rivals = self.opponent.rivals(edge) & open;
                    let is_harmless = open.has(edge) & (rivals.without_first() | rivals & plan).is_empty();
                    chosen |= M::of(edge).only_if(is_harmless);
                    open &= !(M::of(edge) | rivals).only_if(is_harmless);
                }
                if open.is_empty() {
                    return self.add(chosen);
                }
                if busiest < MOST_EDGES {
                    for edge in open.edges() {
                        let weight = 2 * (self.opponent.rivals(edge) & open).len() + usize::from(tied.has(edge));
                        busiest = busiest.max((weight + 1) * MOST_EDGES + edge);
                    }
                }
                let edge = busiest % MOST_EDGES;
                let (next, mark) = self.opponent.take(edge, open);
                let listed = self.extend(chosen | M::of(edge), next, avx2);
                self.opponent.undo(mark);
                listed?;
                open = open.without(edge);
                if !self.may_threaten(chosen, open) {
                    return Some(());
                }
            },
        )
    }
}
