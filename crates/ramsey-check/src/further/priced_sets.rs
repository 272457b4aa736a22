//! For the rule `outlasting`: whether the opponent has a safe set of a given price.
//!
//! A set has a bit for each edge that is safe at the outset. A *conflict* is what a copy of the target still lacks, so a
//! set is safe just if it holds no conflict. The search is a textbook branch and bound.

use crate::cancel::Cancellation;
use crate::error::Result;
use crate::game::members;

pub(super) struct PricedSets<'a> {
    /// The edges of price 2. The others have the price 1.
    pub dear: u64,
    pub cancellation: &'a Cancellation,
}

impl PricedSets<'_> {
    /// Whether some safe set of the `open` edges has this price or more. It either has a given edge or lacks it.
    pub fn reach(&self, mut conflicts: Vec<u64>, open: u64, price: u32) -> Result<bool> {
        self.cancellation.try_tick()?;
        let completing = conflicts.iter().filter(|conflict| conflict.is_power_of_two()).fold(0, |all, one| all | one);
        let open = open & !completing;
        conflicts.retain(|conflict| conflict & !open == 0);
        // The order bears only on speed: the bound is best with the small ones first.
        conflicts.sort_by_key(|conflict| conflict.count_ones());
        if self.bound(&conflicts, open) < price {
            return Ok(false);
        }
        let Some(edge) = busiest(&conflicts).filter(|_| price > 0) else { return Ok(true) };
        let (lacking, rest) = (conflicts.iter().map(|conflict| conflict & !edge).collect(), open & !edge);
        Ok(self.reach(lacking, rest, price.saturating_sub(self.price(edge)))? || self.reach(conflicts, rest, price)?)
    }

    fn price(&self, edges: u64) -> u32 {
        edges.count_ones() + (edges & self.dear).count_ones()
    }

    /// Think of an edge as 1 or 2 coins. A safe set lacks an edge of each conflict, so it lacks one coin for each pile
    /// that is made of a coin from every edge of a conflict.
    fn bound(&self, conflicts: &[u64], open: u64) -> u32 {
        let (mut with_one, mut with_two, mut bound) = (open, open & self.dear, self.price(open));
        for &conflict in conflicts {
            while conflict & !with_one == 0 {
                (with_one, with_two, bound) = (with_one & !conflict | with_two, with_two & !conflict, bound - 1);
            }
        }
        bound
    }
}

/// The edge to branch on, as a set. Any of a conflict would be right, and one in many small ones ends the search soonest.
fn busiest(conflicts: &[u64]) -> Option<u64> {
    let mut weights = [0u32; 64];
    for &conflict in conflicts {
        members(conflict).for_each(|edge| weights[edge] += 1 << 16 >> (2 * conflict.count_ones()).min(16));
    }
    members(conflicts.iter().fold(0, |all, one| all | one)).max_by_key(|&edge| weights[edge]).map(|edge| 1 << edge)
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{Rng, SeedableRng};

    #[test]
    fn the_search_agrees_with_trying_every_set() {
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        for _ in 0..500 {
            let mut set = || random.random_range(0..1u64 << 10);
            let (open, dear) = (set() | set(), set());
            let conflicts: Vec<u64> =
                (0..set() % 25).map(|_| set() & set()).filter(|&conflict| conflict != 0).collect();
            let sets = PricedSets { dear, cancellation: &Cancellation::default() };
            let is_safe = |set: &u64| set & !open == 0 && conflicts.iter().all(|conflict| conflict & !set != 0);
            let most = (0..1 << 10).filter(is_safe).map(|set| sets.price(set)).max().unwrap();
            for price in 0..most + 3 {
                assert_eq!(sets.reach(conflicts.clone(), open, price).unwrap(), price <= most, "{conflicts:?}");
            }
        }
    }
}
