//! One color's conflicts as it takes edges and gives them back, and the search for its large safe sets.

use crate::position::{Conflicts, MOST_EDGES, Mask};
use ramsey_run::cpu::{Avx2, accelerated};

pub struct SafeSets<M> {
    /// Right for the edges that are still open, as is `larger`.
    rivals: [M; MOST_EDGES],
    /// The conflicts of three edges or more, as a stack of lists. The current one begins at `first_larger`.
    larger: Vec<M>,
    first_larger: usize,
    /// Earlier values of `rivals`.
    trail: Vec<(usize, M)>,
    steps_left: u64,
}

/// The state before an edge was taken.
#[derive(Clone, Copy)]
pub struct Mark {
    trail: usize,
    first_larger: usize,
}

impl<M: Mask> Default for SafeSets<M> {
    fn default() -> Self {
        let (larger, first_larger, trail, steps_left) = Default::default();
        SafeSets { rivals: [M::EMPTY; MOST_EDGES], larger, first_larger, trail, steps_left }
    }
}

impl<M: Mask> SafeSets<M> {
    /// After `steps`, searches give up.
    #[inline(always)]
    pub fn reset(&mut self, conflicts: &Conflicts<M>, steps: u64) {
        self.rivals[..64 * M::WORDS].copy_from_slice(&conflicts.rivals[..64 * M::WORDS]);
        self.larger.clear();
        self.larger.extend_from_slice(conflicts.larger.all());
        self.steps_left = steps;
    }

    pub fn never_give_up(&mut self) {
        self.steps_left = u64::MAX;
    }

    #[inline(always)]
    pub fn has_given_up(&self) -> bool {
        self.steps_left == 0
    }

    #[inline(always)]
    pub fn rivals(&self, edge: usize) -> M {
        self.rivals[edge]
    }

    /// Takes one of the `open` edges, and returns those that stay open.
    #[inline(always)]
    pub fn take(&mut self, edge: usize, open: M) -> (M, Mark) {
        let (open, mark) = (open.without(edge) & !self.rivals[edge], self.mark());
        for index in std::mem::replace(&mut self.first_larger, self.larger.len())..self.larger.len() {
            let conflict = self.larger[index].without(edge);
            if conflict.meets(!open) {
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
        (open, mark)
    }

    #[inline(always)]
    fn mark(&self) -> Mark {
        Mark { trail: self.trail.len(), first_larger: self.first_larger }
    }

    /// Gives back the latest edge.
    #[inline(always)]
    pub fn undo(&mut self, mark: Mark) {
        self.trail[mark.trail..].iter().rev().for_each(|&(edge, rivals)| self.rivals[edge % MOST_EDGES] = rivals);
        self.trail.truncate(mark.trail);
        self.larger.truncate(std::mem::replace(&mut self.first_larger, mark.first_larger));
    }

    /// At most this many of `open` are safe together: each of some disjoint conflicts must lose an edge.
    #[inline(always)]
    pub fn bound(&self, open: M) -> i32 {
        let (mut rest, mut unmatched, mut bound) = (open, M::EMPTY, open.len() as i32);
        while !rest.is_empty() {
            let (edge, later) = (rest.first(), rest.without_first());
            let rivals = self.rivals[edge] & later;
            rest = later & !rivals | rivals.without_first();
            bound -= i32::from(!rivals.is_empty());
            unmatched |= M::of(edge).only_if(rivals.is_empty());
        }
        for &conflict in &self.larger[self.first_larger..] {
            let is_disjoint = !conflict.meets(!unmatched);
            unmatched &= !conflict.only_if(is_disjoint);
            bound -= i32::from(is_disjoint);
        }
        bound
    }

    /// Whether `needed` of the open edges are safe together, or the search has given up.
    pub fn may_have(&mut self, mut open: M, mut needed: i32, avx2: Option<Avx2>) -> bool {
        accelerated(
            avx2,
            #[inline(always)]
            || loop {
                if needed <= 0 || self.has_given_up() {
                    return true;
                }
                self.steps_left -= 1;
                if (open.len() as i32) < needed || self.bound(open) < needed {
                    return false;
                }
                let larger = &self.larger[self.first_larger..];
                let tied =
                    larger.iter().fold(M::EMPTY, |all, &conflict| all | conflict.only_if(!conflict.meets(!open)));
                let (before, mut worst) = (open, 0);
                for edge in before.edges() {
                    let rivals = self.rivals[edge] & open;
                    // Some largest set has an edge whose only conflict is with one rival.
                    if rivals.len() <= 1 && (open & !tied).has(edge) {
                        (open, needed) = (open.without(edge) & !rivals, needed - 1);
                    }
                    worst = worst.max((2 * rivals.len() + usize::from(tied.has(edge))) * MOST_EDGES + edge);
                }
                if open == before {
                    let (next, mark) = self.take(worst % MOST_EDGES, open);
                    let is_found = self.may_have(next, needed - 1, avx2);
                    self.undo(mark);
                    if is_found {
                        return true;
                    }
                    open = open.without(worst % MOST_EDGES);
                }
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::Rng;

    #[test]
    fn finds_the_largest_safe_set_as_trying_every_set_does() {
        let (mut random, mut sets) = (ramsey_testkit::seeded(1), SafeSets::default());
        for _ in 0..400 {
            let all = (1u64 << random.random_range(4..=11)) - 1;
            let copies = (0..random.random_range(0..25)).map(|_| random.random::<u64>() & random.random::<u64>() & all);
            let copies: Vec<u64> = copies.filter(|copy| copy.len() >= 2).collect();
            let is_safe = |set: &u64| copies.iter().all(|copy| copy & !set != 0);
            let largest =
                |with: u64| (0..=all).filter(|set| is_safe(&(set | with))).map(|set| (set | with).len()).max();
            let mut conflicts = Conflicts::default();
            conflicts.gather(all, &copies);
            sets.reset(&conflicts, u64::MAX);

            let (open, mark) = sets.take(0, all);
            let mut assert_largest = |sets: &mut SafeSets<u64>, open, size: i32| {
                let avx2 = Avx2::detect().filter(|_| random.random());
                assert!(sets.may_have(open, size, avx2) && !sets.may_have(open, size + 1, avx2), "{copies:?}");
                assert!(sets.bound(open) >= size);
            };
            assert_largest(&mut sets, open, largest(1).unwrap() as i32 - 1);
            sets.undo(mark);
            assert_largest(&mut sets, all, largest(0).unwrap() as i32);
        }
    }
}
