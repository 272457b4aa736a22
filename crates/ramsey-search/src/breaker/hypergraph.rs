//! The live copies of Maker's target, and what each edge is worth to them.

use crate::position::{MOST_EDGES, Mask, Masks};

/// A copy that lacks `k` edges has the weight `2^-k`, in these units, and at least one unit. The checker's are the same.
const ONE: u64 = 1 << 40;

#[inline(always)]
fn weight<M: Mask>(lack: M) -> u64 {
    ONE >> lack.len().min(ONE.ilog2() as usize)
}

pub struct Hypergraph<M> {
    copies: Masks<M>,
    /// The uncolored edges of the copies.
    pub free: M,
    /// All their edges.
    pub used: M,
    /// The weight of all copies, after Erdős and Selfridge.
    potential: u64,
    /// For each free edge, the weight of the copies through it.
    weights: [u64; MOST_EDGES],
    /// For each free edge, the free edges that are in every copy through it, itself included.
    companions: [M; MOST_EDGES],
}

impl<M: Mask> Default for Hypergraph<M> {
    fn default() -> Self {
        let (copies, free, used, potential) = Default::default();
        Hypergraph { copies, free, used, potential, weights: [0; _], companions: [M::EMPTY; _] }
    }
}

impl<M: Mask> Hypergraph<M> {
    /// Holds the copies that have no `taken` edge, less those that Breaker stops by pairing.
    ///
    /// Two edges are *twins* if they lie in the same copies. Breaker answers one with the other, which costs no move.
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

    /// Whether the potential shows that Breaker wins after Maker takes this edge.
    #[inline(always)]
    pub fn is_harmless(&self, edge: usize) -> bool {
        self.potential + self.weights[edge] < ONE
    }

    /// Maker's moves but for those that are dominated: a companion is at least as good.
    #[inline(always)]
    pub fn undominated(&self) -> impl Iterator<Item = usize> {
        self.free.edges().filter(|&edge| self.companions[edge] == M::of(edge))
    }

    /// Maker's moves that could win, the weightiest first.
    #[inline(always)]
    pub fn attacks(&self, ranked: &mut Vec<u64>) {
        rank(self.undominated().filter(|&edge| !self.is_harmless(edge)), &self.weights, ranked);
    }

    /// With Breaker to move.
    #[inline(always)]
    pub fn view(&self, makers_edge: Option<usize>) -> View<'_, M> {
        let latest = makers_edge.map_or(M::EMPTY, M::of);
        View { graph: self, latest, free: self.free & !latest }
    }
}

/// A hypergraph with Breaker to move, in which Maker may just have taken one more edge.
#[derive(Clone, Copy)]
pub struct View<'a, M> {
    pub graph: &'a Hypergraph<M>,
    latest: M,
    pub free: M,
}

impl<M: Mask> View<'_, M> {
    #[inline(always)]
    pub fn copies(&self) -> &[M] {
        self.graph.copies.all()
    }

    /// The edges with which Maker would complete a copy.
    #[inline(always)]
    pub fn threats(&self) -> M {
        let threat = |copy: M| (copy & self.free).only_if((copy & self.free).without_first().is_empty());
        self.copies().iter().fold(M::EMPTY, |threats, &copy| threats | threat(copy))
    }

    /// Breaker's moves, the weightiest first: the threats, if there are any.
    #[inline(always)]
    pub fn replies(&self, threats: M, ranked: &mut Vec<u64>) {
        if !threats.is_empty() {
            return rank(threats.edges(), &self.graph.weights, ranked);
        }
        let mut weights = self.graph.weights;
        for &copy in self.copies().iter().filter(|copy| copy.meets(self.latest)) {
            let gain = weight(copy & self.graph.free);
            (copy & self.free).edges().for_each(|edge| weights[edge] += gain);
        }
        rank(self.free.edges(), &weights, ranked);
    }
}

/// The low bits of each number hold its edge.
#[inline(always)]
fn rank(edges: impl Iterator<Item = usize>, weights: &[u64; MOST_EDGES], ranked: &mut Vec<u64>) {
    ranked.clear();
    ranked.extend(edges.map(|edge| !weights[edge] << MOST_EDGES.ilog2() | edge as u64));
    ranked.sort_unstable();
}
