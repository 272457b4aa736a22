//! For the rule `counting`: the sets of edges that the opponent can safely take.
//!
//! A set has a bit for each edge that is safe at the outset. An edge is *open* while it is uncolored and safe. A
//! *conflict* is what a copy of the target still lacks, so a set of open edges is safe just if it holds no conflict.
//!
//! The search is a textbook branch and bound on values that never change. Keep it so: the solver answers the same
//! question by a tuned search, and one mistake must not pass both.

use std::borrow::Cow;

use crate::cancel::Cancellation;
use crate::error::Result;
use crate::game::members;

/// A conflict with an edge that is not open has no effect.
#[derive(Clone)]
pub(super) struct Conflicts {
    /// For each edge, those that it makes a conflict of two with.
    rivals: [u64; 64],
    /// The other conflicts. Their order bears only on speed: the bound is best with the small ones first.
    larger: Vec<u64>,
}

/// Asks for a safe set with at most `steals` edges of `plan` and at least `size` in all, if the plan's count twice.
#[derive(Clone, Copy)]
pub(super) struct Demand {
    pub plan: u64,
    pub steals: usize,
    pub size: usize,
}

impl Conflicts {
    /// Each must have two edges or more.
    pub fn new(mut all: Vec<u64>) -> Conflicts {
        let mut conflicts = Conflicts { rivals: [0; 64], larger: Vec::new() };
        all.sort_by_key(|conflict| conflict.count_ones());
        all.into_iter().for_each(|conflict| conflicts.add(conflict));
        conflicts
    }

    fn add(&mut self, conflict: u64) {
        if has_several(conflict & (conflict - 1)) {
            self.larger.push(conflict);
        } else {
            members(conflict).for_each(|edge| self.rivals[edge] |= conflict & !(1 << edge));
        }
    }

    /// The conflicts and the open edges after the opponent takes one of `open`.
    #[inline]
    pub fn after(&self, edge: usize, open: u64) -> (Cow<'_, Conflicts>, u64) {
        let open = open & !(1 << edge) & !self.rivals[edge];
        if self.in_larger(open | 1 << edge) >> edge & 1 == 0 {
            return (Cow::Borrowed(self), open);
        }
        let mut next = Conflicts { rivals: self.rivals, larger: Vec::with_capacity(self.larger.len()) };
        let lacking = self.larger.iter().map(|conflict| conflict & !(1 << edge));
        lacking.filter(|rest| rest & !open == 0).for_each(|rest| next.add(rest));
        (Cow::Owned(next), open)
    }

    /// Whether some set of `open` edges meets the demand. It either has a given edge or lacks it.
    pub fn allow(&self, open: u64, demand: Demand, cancellation: &Cancellation) -> Result<bool> {
        let Demand { plan, steals, size } = demand;
        let open = if steals == 0 { open & !plan } else { open };
        if size == 0 {
            return Ok(true);
        }
        if open == 0 || self.most_safe(open) + steals < size || self.most_safe(open & !plan) + 2 * steals < size {
            return Ok(false);
        }
        cancellation.try_tick()?;
        let (rest, taken) = self.take_harmless(open, plan);
        if taken > 0 {
            return self.allow(rest, Demand { size: size.saturating_sub(taken), ..demand }, cancellation);
        }
        let edge = self.busiest(open, plan);
        let stolen = (plan >> edge & 1) as usize;
        let (next, still_open) = self.after(edge, open);
        let rest = Demand { plan, steals: steals - stolen, size: size.saturating_sub(1 + stolen) };
        Ok(next.allow(still_open, rest, cancellation)? || self.allow(open & !(1 << edge), demand, cancellation)?)
    }

    /// A safe set lacks an edge of each conflict, so disjoint conflicts within `open` cost it one edge each.
    fn most_safe(&self, open: u64) -> usize {
        let (mut rest, mut unpaired, mut most) = (open, 0, 0);
        while rest != 0 {
            let edge = rest.trailing_zeros() as usize;
            let rivals = self.rivals[edge] & rest;
            rest &= !(1 << edge) & !(rivals & rivals.wrapping_neg());
            unpaired |= u64::from(rivals == 0) << edge;
            most += 1;
        }
        for conflict in &self.larger {
            if conflict & !unpaired == 0 {
                (unpaired, most) = (unpaired & !conflict, most - 1);
            }
        }
        most
    }

    /// Takes edges outside the plan that are in no conflict but with one rival outside it, since a set loses nothing by
    /// having such an edge in place of its rival. Returns the edges that stay open, and how many were taken.
    fn take_harmless(&self, mut open: u64, plan: u64) -> (u64, usize) {
        let mut taken = 0;
        for edge in members(open & !plan & !self.in_larger(open)) {
            let rivals = self.rivals[edge] & open;
            if open >> edge & 1 == 1 && !has_several(rivals) && rivals & plan == 0 {
                (open, taken) = (open & !(1 << edge) & !rivals, taken + 1);
            }
        }
        (open, taken)
    }

    /// The open edge to branch on. Any would be right, and one of the plan with many rivals ends the search soonest.
    fn busiest(&self, open: u64, plan: u64) -> usize {
        let in_larger = self.in_larger(open);
        let weight = |&edge: &usize| 2 * (self.rivals[edge] & open).count_ones() + (in_larger >> edge & 1) as u32;
        members(if open & plan == 0 { open } else { open & plan }).max_by_key(weight).expect("an edge is open")
    }

    /// The edges of the larger conflicts within `open`.
    fn in_larger(&self, open: u64) -> u64 {
        self.larger.iter().fold(0, |all, &conflict| all | if conflict & !open == 0 { conflict } else { 0 })
    }
}

fn has_several(set: u64) -> bool {
    set & set.wrapping_sub(1) != 0
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::seq::IteratorRandom;
    use rand::{Rng, SeedableRng};

    #[test]
    fn the_search_agrees_with_trying_every_set() {
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        for _ in 0..1500 {
            // Every other round uses the top bits.
            let (edges, shift) = (random.random_range(3..=11), random.random_range(0..2));
            let sets = || (0..1u64 << edges).map(|set| set << (shift * (64 - edges)));
            let all = sets().next_back().unwrap();
            let copies: Vec<u64> = (0..random.random_range(0..25))
                .map(|_| random.random::<u64>() & random.random::<u64>() & all)
                .filter(|copy| copy.count_ones() >= 2)
                .collect();
            let is_safe = |set: u64| copies.iter().all(|copy| copy & !set != 0);

            // As in a duel: the opponent takes an edge, and the prover another.
            let (mut conflicts, mut open, mut taken) = (Conflicts::new(copies.clone()), all, 0);
            loop {
                let (plan, steals) = (random.random::<u64>() & all, random.random_range(0..4));
                let allowed = sets().filter(|set| set & !open == 0 && is_safe(taken | set));
                let allowed = allowed.filter(|set| (set & plan).count_ones() as usize <= steals);
                let most = allowed.map(|set| set.count_ones() + (set & plan).count_ones()).max().unwrap() as usize;
                for size in 0..most + 3 {
                    let found = conflicts.allow(open, Demand { plan, steals, size }, &Cancellation::default());
                    assert_eq!(found.unwrap(), size <= most, "{copies:?} after {taken}");
                }

                let Some(edge) = members(open).choose(&mut random) else { break };
                taken |= 1 << edge;
                let safe: u64 = members(open & !taken).map(|e| 1 << e).filter(|&e| is_safe(taken | e)).sum();
                let (next, still_open) = conflicts.after(edge, open);
                (conflicts, open) = (next.into_owned(), still_open);
                assert_eq!(open, safe, "{copies:?} after {taken}");
                open &= !members(open).choose(&mut random).map_or(0, |reply| 1 << reply);
            }
        }
    }
}
