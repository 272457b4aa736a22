//! For the rule `counting`: the sets of edges that the opponent can safely take.
//!
//! A set has a bit for each edge that is safe at the outset. An edge is *open* while it is uncolored and safe. A
//! *conflict* is what a copy of the target still lacks, so a set of open edges is safe just if it holds no conflict.
//!
//! The search is a textbook branch and bound on values that never change. Keep it so: the solver answers the same
//! question by a tuned search, and one mistake must not pass both.

use crate::cancel::Cancellation;
use crate::error::Result;
use crate::game::members;

/// Each has two edges or more. One with an edge that is not open has no effect. Their order bears only on speed: the
/// bound is best with the small ones first.
pub(super) struct Conflicts(Vec<u64>);

/// Asks for a safe set with at most `steals` edges of `plan` and at least `size` in all, if the plan's count twice.
#[derive(Clone, Copy)]
pub(super) struct Demand {
    pub plan: u64,
    pub steals: usize,
    pub size: usize,
}

impl Conflicts {
    pub fn new(mut conflicts: Vec<u64>) -> Conflicts {
        conflicts.sort_by_key(|conflict| conflict.count_ones());
        Conflicts(conflicts)
    }

    /// The conflicts and the open edges after the opponent takes one of `open`.
    pub fn after(&self, edge: usize, open: u64) -> (Conflicts, u64) {
        let lacking = self.0.iter().map(|conflict| conflict & !(1 << edge));
        let completing = lacking.clone().filter(|rest| rest.is_power_of_two()).fold(0, |all, rest| all | rest);
        let open = open & !(1 << edge) & !completing;
        // This keeps those within `open`. A `filter` would branch, and make a whole check a third slower.
        let (mut conflicts, mut kept) = (self.0.clone(), 0);
        for rest in lacking {
            conflicts[kept] = rest;
            kept += usize::from(rest & !open == 0);
        }
        conflicts.truncate(kept);
        (Conflicts(conflicts), open)
    }

    /// Whether some set of `open` edges meets the demand. It either has a given edge or lacks it.
    pub fn allow(&self, open: u64, demand: Demand, cancellation: &Cancellation) -> Result<bool> {
        let Demand { plan, steals, size } = demand;
        let open = if steals == 0 { open & !plan } else { open };
        if size == 0 {
            return Ok(true);
        }
        if open == 0 || self.most_safe(open & !plan) + 2 * steals < size || self.most_safe(open) + steals < size {
            return Ok(false);
        }
        cancellation.try_tick()?;
        let edge = self.busiest(open);
        let stolen = (plan >> edge & 1) as usize;
        let (next, still_open) = self.after(edge, open);
        let rest = Demand { plan, steals: steals - stolen, size: size.saturating_sub(1 + stolen) };
        Ok(next.allow(still_open, rest, cancellation)? || self.allow(open & !(1 << edge), demand, cancellation)?)
    }

    /// A safe set lacks an edge of each conflict, so disjoint conflicts within `open` cost it one edge each.
    fn most_safe(&self, open: u64) -> usize {
        let (mut rest, mut most) = (open, open.count_ones() as usize);
        for conflict in &self.0 {
            if conflict & !rest == 0 {
                (rest, most) = (rest & !conflict, most - 1);
            }
        }
        most
    }

    /// The open edge to branch on. Any would be right, and one in many small conflicts ends the search soonest.
    fn busiest(&self, open: u64) -> usize {
        let mut weights = [0u32; 64];
        for &conflict in self.0.iter().filter(|&conflict| conflict & !open == 0) {
            // One more edge quarters the weight.
            let weight = 1 << 16 >> (2 * conflict.count_ones()).min(16);
            members(conflict).for_each(|edge| weights[edge] += weight);
        }
        members(open).max_by_key(|&edge| weights[edge]).expect("an edge is open")
    }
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
                (conflicts, open) = conflicts.after(edge, open);
                assert_eq!(open, safe, "{copies:?} after {taken}");
                open &= !members(open).choose(&mut random).map_or(0, |reply| 1 << reply);
            }
        }
    }
}
