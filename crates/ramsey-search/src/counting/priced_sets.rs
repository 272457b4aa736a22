//! The search for a safe set of a given price, where each edge has the price 1 or 2.

use crate::position::{Conflicts, MOST_EDGES, Mask};
use ramsey_run::cpu::{Avx2, accelerated};

/// Why it was not shown that every safe set is cheaper.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Doubt<M> {
    Set(M),
    OutOfSteps,
}

pub struct PricedSets<M> {
    /// Right for the edges that are still open.
    rivals: [M; MOST_EDGES],
    /// The conflicts of three edges or more, as a stack of lists.
    larger: Vec<M>,
    /// Earlier values of `rivals`.
    trail: Vec<(usize, M)>,
    dear: M,
    pub steps_left: u64,
    avx2: Option<Avx2>,
}

impl<M: Mask> Default for PricedSets<M> {
    fn default() -> Self {
        let (larger, trail, dear, steps_left) = Default::default();
        PricedSets { rivals: [M::EMPTY; MOST_EDGES], larger, trail, dear, steps_left, avx2: Avx2::detect() }
    }
}

impl<M: Mask> PricedSets<M> {
    /// Succeeds if each safe set of the `open` edges costs less than `price`, where those of `dear` count twice.
    #[inline(always)]
    pub fn are_below(&mut self, conflicts: &Conflicts<M>, (open, dear): (M, M), price: i32) -> Result<(), Doubt<M>> {
        self.rivals[..64 * M::WORDS].copy_from_slice(&conflicts.rivals[..64 * M::WORDS]);
        self.larger.clear();
        self.larger.extend(conflicts.larger.all().iter().filter(|conflict| !conflict.meets(!open)));
        self.trail.clear();
        self.dear = dear;
        self.search(0, (open, M::EMPTY), price)
    }

    /// The current list of larger conflicts begins at `first`.
    fn search(&mut self, first: usize, (mut open, mut taken): (M, M), price: i32) -> Result<(), Doubt<M>> {
        accelerated(
            self.avx2,
            #[inline(always)]
            || loop {
                self.steps_left = self.steps_left.checked_sub(1).ok_or(Doubt::OutOfSteps)?;
                if self.price(taken) + self.bound(first, open) < price {
                    return Ok(());
                }
                if open.is_empty() {
                    return Err(Doubt::Set(taken));
                }
                let (mut tied, mut twice_tied) = (M::EMPTY, M::EMPTY);
                for &conflict in &self.larger[first..] {
                    let conflict = conflict.only_if(!conflict.meets(!open));
                    (tied, twice_tied) = (tied | conflict, twice_tied | tied & conflict);
                }
                let (before, mut busiest) = (open, 0);
                for edge in before.edges() {
                    let rivals = self.rivals[edge] & open;
                    // Some dearest set has an edge that is worth as much as all that it is in conflict with.
                    if (open & !tied).has(edge) && self.price(rivals) <= self.price(M::of(edge)) {
                        (open, taken) = (open.without(edge) & !rivals, taken | M::of(edge));
                    }
                    let load = 2 * self.price(rivals) as usize
                        + usize::from(tied.has(edge))
                        + usize::from(twice_tied.has(edge));
                    busiest = busiest.max(load * MOST_EDGES + edge);
                }
                if open == before {
                    let (edge, next, trail) = (busiest % MOST_EDGES, self.larger.len(), self.trail.len());
                    open = open.without(edge);
                    let rest = open & !self.rivals[edge];
                    self.take(edge, first, rest);
                    self.search(next, (rest, taken | M::of(edge)), price)?;
                    self.larger.truncate(next);
                    for (edge, rivals) in self.trail.drain(trail..).rev() {
                        self.rivals[edge % MOST_EDGES] = rivals;
                    }
                }
            },
        )
    }

    /// Starts a new list of the conflicts among `rest` once `edge` is taken.
    #[inline(always)]
    fn take(&mut self, edge: usize, first: usize, rest: M) {
        for index in first..self.larger.len() {
            let conflict = self.larger[index].without(edge);
            if conflict.meets(!rest) {
                continue;
            }
            if conflict.len() > 2 {
                self.larger.push(conflict);
                continue;
            }
            for end in [conflict.first(), conflict.without_first().first()] {
                self.trail.push((end, self.rivals[end]));
                self.rivals[end] |= conflict.without(end);
            }
        }
    }

    #[inline(always)]
    fn price(&self, edges: M) -> i32 {
        (edges.len() + (edges & self.dear).len()) as i32
    }

    /// A safe set lacks an edge of each conflict. So a conflict takes 1 off the price, and uses up 1 of each of its edges.
    #[inline(always)]
    fn bound(&self, first: usize, open: M) -> i32 {
        let (mut once, mut twice, mut bound) = (open, open & self.dear, self.price(open));
        let mut rest = open;
        while !rest.is_empty() {
            let edge = rest.first();
            let rivals = self.rivals[edge] & once;
            let pair = (M::of(edge) | M::of(rivals.first())).only_if(!rivals.is_empty());
            (once, twice) = (once & !(pair & !twice), twice & !pair);
            bound -= i32::from(!rivals.is_empty());
            rest &= once & !M::of(edge).only_if(rivals.is_empty());
        }
        for &conflict in &self.larger[first..] {
            let is_left = !conflict.meets(!once);
            let conflict = conflict.only_if(is_left);
            (once, twice) = (once & !(conflict & !twice), twice & !conflict);
            bound -= i32::from(is_left);
        }
        bound
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::Rng;

    #[test]
    fn finds_the_dearest_safe_set_as_trying_every_set_does() {
        let (mut random, mut sets) = (ramsey_testkit::seeded(1), PricedSets::default());
        for _ in 0..500 {
            let mut set = || random.random_range(0..1u64 << 10);
            let (open, dear) = (set() | set(), set());
            let copies: Vec<u64> = (0..set() % 25).map(|_| set() & set()).filter(|copy| copy.len() >= 2).collect();
            let is_safe = |set: &u64| set & !open == 0 && copies.iter().all(|copy| copy & !set != 0);
            let price = |set: u64| (set.len() + (set & dear).len()) as i32;
            let most = (0..1 << 10).filter(is_safe).map(price).max().unwrap();
            let mut conflicts = Conflicts::default();
            conflicts.gather((1 << 10) - 1, &copies);
            sets.steps_left = u64::MAX;
            assert_eq!(sets.are_below(&conflicts, (open, dear), most + 1), Ok(()), "{copies:?}");
            let found = sets.are_below(&conflicts, (open, dear), most);
            assert!(matches!(found, Err(Doubt::Set(set)) if is_safe(&set) && price(set) == most), "{copies:?}");
        }
    }
}
