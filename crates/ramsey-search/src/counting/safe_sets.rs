//! One color's conflicts as it takes edges and gives them back.

use crate::position::{Conflicts, MOST_EDGES, Mask};

pub struct SafeSets<M> {
    /// Right for the edges that are still open, as is `larger`.
    rivals: [M; MOST_EDGES],
    /// The conflicts of three edges or more, as a stack of lists. The current one begins at `first_larger`.
    larger: Vec<M>,
    first_larger: usize,
    /// Earlier values of `rivals`.
    trail: Vec<(usize, M)>,
}

/// The state before an edge was taken.
#[derive(Clone, Copy)]
pub struct Mark {
    trail: usize,
    first_larger: usize,
}

impl<M: Mask> Default for SafeSets<M> {
    fn default() -> Self {
        let (larger, first_larger, trail) = Default::default();
        SafeSets { rivals: [M::EMPTY; MOST_EDGES], larger, first_larger, trail }
    }
}

impl<M: Mask> SafeSets<M> {
    #[inline(always)]
    pub fn reset(&mut self, conflicts: &Conflicts<M>) {
        self.rivals[..64 * M::WORDS].copy_from_slice(&conflicts.rivals[..64 * M::WORDS]);
        self.larger.clear();
        self.larger.extend_from_slice(conflicts.larger.all());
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

    /// Pairs some of the edges with rivals. Returns the number of pairs and single edges, and the single edges.
    #[inline(always)]
    pub fn pair_off(&self, mut edges: M) -> (i32, M) {
        let (mut count, mut single) = (0, M::EMPTY);
        while !edges.is_empty() {
            let (edge, later) = (edges.first(), edges.without_first());
            let rivals = self.rivals[edge] & later;
            edges = later & !rivals | rivals.without_first();
            single |= M::of(edge).only_if(rivals.is_empty());
            count += 1;
        }
        (count, single)
    }

    /// The edges that are in a conflict of three open edges or more.
    #[inline(always)]
    pub fn tied(&self, open: M) -> M {
        let mut tied = M::EMPTY;
        for &conflict in self.larger() {
            tied |= conflict.only_if(!conflict.meets(!open));
        }
        tied
    }

    /// The conflicts of three edges or more. One with an edge that is not open has no effect.
    #[inline(always)]
    pub fn larger(&self) -> &[M] {
        &self.larger[self.first_larger..]
    }
}
