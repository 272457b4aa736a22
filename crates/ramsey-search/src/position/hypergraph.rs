//! The live copies of one player's target, and what each edge is worth to them.

use super::mask::{MOST_EDGES, Mask, Masks};

/// A copy that lacks `k` edges has the weight `2^-k`, in these units, and at least one unit. The checker's are the same.
pub const ONE: u64 = 1 << 40;

#[inline(always)]
pub fn weight<M: Mask>(lack: M) -> u64 {
    ONE >> lack.len().min(ONE.ilog2() as usize)
}

pub struct Hypergraph<M> {
    pub copies: Masks<M>,
    /// The uncolored edges of the copies.
    pub free: M,
    /// All their edges.
    pub used: M,
    /// The weight of all copies, after Erdős and Selfridge.
    pub potential: u64,
    /// For each free edge, the weight of the copies through it.
    pub weights: [u64; MOST_EDGES],
    /// For each free edge, the free edges that are in every copy through it, itself included.
    pub companions: [M; MOST_EDGES],
}

impl<M: Mask> Default for Hypergraph<M> {
    fn default() -> Self {
        let (copies, free, used, potential) = Default::default();
        Hypergraph { copies, free, used, potential, weights: [0; _], companions: [M::EMPTY; _] }
    }
}

impl<M: Mask> Hypergraph<M> {
    /// Holds the copies that have no `taken` edge, less those that are stopped by twins.
    ///
    /// Two edges are *twins* if they lie in the same copies. Breaker or Avoider answers one with the other, at no cost.
    #[inline(always)]
    pub fn reduce(&mut self, copies: &[M], free: M, mut taken: M) {
        loop {
            self.copies.refill(copies, |copy| (copy, !copy.meets(taken)));
            self.weights[..64 * M::WORDS].fill(0);
            self.companions[..64 * M::WORDS].fill(!M::EMPTY);
            let (mut used, mut potential) = (M::EMPTY, 0);
            for &copy in self.copies.all() {
                let lack = copy & free;
                let weight = weight(lack);
                (used, potential) = (used | copy, potential + weight);
                for edge in lack.edges() {
                    self.weights[edge] += weight;
                    self.companions[edge] &= lack;
                }
            }
            (self.used, self.free, self.potential) = (used, used & free, potential);
            let before = taken;
            for edge in self.free.edges() {
                // A companion is in all the edge's copies, so it is in no others just if it weighs the same.
                for other in self.companions[edge].without(edge).edges() {
                    taken |= M::of(edge).only_if(self.weights[other] == self.weights[edge]);
                }
            }
            if taken == before {
                return;
            }
        }
    }
}
