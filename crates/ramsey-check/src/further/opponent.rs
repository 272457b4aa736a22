//! For the rule `counting`: the sets of edges that the opponent can safely take.
//!
//! A set has a bit for each edge that is safe at the outset, by rising number. A *conflict* is what an alive copy of
//! the target still lacks, so a set is safe just if it holds no conflict. An edge is *open* while it is uncolored and
//! safe, and all that is kept here is right for open edges.

use std::sync::Arc;

use super::sketch::{uncolored, usable};
use crate::cancel::Cancellation;
use crate::error::{Result, require};
use crate::game::{Game, MAX_VERTICES, Position, bit};

/// Bounds the memory, and the time of one step.
const MOST_CONFLICTS: usize = 8192;

pub(super) fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        member
    })
}

pub(super) struct Opponent {
    /// For each edge, those that it makes a conflict of two with.
    rivals: [u64; 64],
    /// The other conflicts, from `first` on. Before that are those of earlier moments.
    larger: Vec<u64>,
    first: usize,
    /// Earlier values of `rivals`.
    trail: Vec<(usize, u64)>,
    cancellation: Arc<Cancellation>,
}

/// `first` and the length of the trail, before an edge was taken.
pub(super) struct Mark(usize, usize);

impl Opponent {
    /// Also returns the edge of each bit.
    pub fn new(game: &Game, position: &Position, color: usize) -> Result<(Opponent, Vec<(usize, usize)>)> {
        let usable = usable(game, position, color);
        let edges: Vec<_> = uncolored(game, position).filter(|&(u, v)| usable[u] & bit(v) != 0).collect();
        require!(edges.len() <= 64, "the opponent has over 64 safe edges to count");
        let mut sets = [[0u64; MAX_VERTICES]; MAX_VERTICES];
        for (index, &(u, v)) in edges.iter().enumerate() {
            (sets[u][v], sets[v][u]) = (1 << index, 1 << index);
        }
        let mut conflicts = std::collections::BTreeSet::new();
        for &(u, v) in &edges {
            let are_few = game.targets[color].all_copies_through(&usable, u, v, &mut |others| {
                conflicts.insert(others.iter().fold(sets[u][v], |conflict, &(a, b)| conflict | sets[a][b]));
                conflicts.len() <= MOST_CONFLICTS
            });
            require!(are_few, "over {MOST_CONFLICTS} sets of edges can still complete a target");
        }
        let mut opponent = Opponent {
            rivals: [0; 64],
            larger: Vec::new(),
            first: 0,
            trail: Vec::new(),
            cancellation: game.cancellation.clone(),
        };
        conflicts.into_iter().for_each(|conflict| opponent.add(conflict));
        Ok((opponent, edges))
    }

    /// A conflict of open edges has at least two.
    fn add(&mut self, conflict: u64) {
        if conflict.count_ones() > 2 {
            return self.larger.push(conflict);
        }
        for edge in members(conflict) {
            self.trail.push((edge, self.rivals[edge]));
            self.rivals[edge] |= conflict & !(1 << edge);
        }
    }

    /// Takes one of the `open` edges, and returns those that stay open.
    pub fn take(&mut self, edge: usize, open: u64) -> (u64, Mark) {
        let (open, mark) = (open & !(1 << edge) & !self.rivals[edge], Mark(self.first, self.trail.len()));
        self.first = self.larger.len();
        for index in mark.0..self.first {
            let conflict = self.larger[index] & !(1 << edge);
            if conflict & !open == 0 {
                self.add(conflict);
            }
        }
        (open, mark)
    }

    /// Gives back the latest edge.
    pub fn undo(&mut self, Mark(first, trail): Mark) {
        self.trail.drain(trail..).rev().for_each(|(edge, rivals)| self.rivals[edge] = rivals);
        self.larger.truncate(std::mem::replace(&mut self.first, first));
    }

    /// Whether some safe set of `open` counts for `needed` or more. It may have at most `steals` edges of `plan`, and
    /// those count twice.
    pub fn can_use_up(&mut self, mut open: u64, (plan, steals): (u64, usize), mut needed: usize) -> bool {
        open &= if steals == 0 { !plan } else { u64::MAX };
        while needed > 0 && !self.cancellation.tick() {
            if self.most_safe(open & !plan) + 2 * steals < needed || self.most_safe(open) + steals < needed || open == 0
            {
                return false;
            }
            let larger = self.larger[self.first..].iter().filter(|&conflict| conflict & !open == 0);
            let tied = larger.fold(0, |all, conflict| all | conflict);
            // With no steals, an edge whose only conflict is with one rival can stand in for it in any set.
            let before = open;
            for edge in members(if steals == 0 { open & !tied } else { 0 }) {
                if open >> edge & 1 == 1 && (self.rivals[edge] & open).count_ones() <= 1 {
                    (open, needed) = (open & !(1 << edge) & !self.rivals[edge], needed.saturating_sub(1));
                }
            }
            let conflicts = |&edge: &usize| ((self.rivals[edge] & open).count_ones(), tied >> edge & 1);
            if let Some(edge) = members(if open == before { open } else { 0 }).max_by_key(conflicts) {
                let (stolen, (rest, mark)) = ((plan >> edge & 1) as usize, self.take(edge, open));
                let can = self.can_use_up(rest, (plan, steals - stolen), needed.saturating_sub(1 + stolen));
                self.undo(mark);
                if can {
                    return true;
                }
                open &= !(1 << edge);
            }
        }
        true
    }

    /// An upper bound on the size of a safe set, which lacks an edge from each of some disjoint conflicts.
    fn most_safe(&self, mut open: u64) -> usize {
        let (mut most, mut unmatched) = (0, 0);
        while let Some(edge) = members(open).next() {
            let rivals = self.rivals[edge] & open;
            open &= !(1 << edge) & !(rivals & rivals.wrapping_neg());
            unmatched |= u64::from(rivals == 0) << edge;
            most += 1;
        }
        for conflict in &self.larger[self.first..] {
            if conflict & !unmatched == 0 {
                (unmatched, most) = (unmatched & !conflict, most - 1);
            }
        }
        most
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{Rng, SeedableRng};

    #[test]
    fn the_search_agrees_with_trying_every_set() {
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        for _ in 0..600 {
            let all = (1u64 << random.random_range(3..=10)) - 1;
            let conflicts =
                (0..random.random_range(0..20)).map(|_| random.random::<u64>() & random.random::<u64>() & all);
            let conflicts: Vec<u64> = conflicts.filter(|conflict| conflict.count_ones() >= 2).collect();
            let mut opponent = Opponent {
                rivals: [0; 64],
                larger: Vec::new(),
                first: 0,
                trail: Vec::new(),
                cancellation: Arc::default(),
            };
            conflicts.iter().for_each(|&conflict| opponent.add(conflict));
            let (plan, steals) = (random.random::<u64>() & all, random.random_range(0..4));
            let is_allowed = |set: &u64| {
                conflicts.iter().all(|conflict| conflict & !set != 0) && (set & plan).count_ones() as usize <= steals
            };
            let counts = (0..=all).filter(is_allowed).map(|set| set.count_ones() + (set & plan).count_ones());
            let most = counts.max().unwrap() as usize;
            assert!(opponent.can_use_up(all, (plan, steals), most), "{conflicts:?}");
            assert!(!opponent.can_use_up(all, (plan, steals), most + 1), "{conflicts:?}");
        }
    }
}
