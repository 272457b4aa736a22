//! Pairings: couples of free edges, no two with an edge in common, such that each copy holds a couple.
//!
//! Breaker or Avoider answers one edge of a couple with the other, so that no copy is ever complete. The search for a
//! pairing is a local one, in the manner of WalkSAT: it couples two edges of some copy that holds no couple, and couples
//! their former mates.

use crate::position::{Hypergraph, MOST_EDGES, Mask};
use ramsey_run::cpu::{Avx2, accelerated};

/// The copies must fit a mask. With more, there is seldom a pairing.
const MOST_COPIES: usize = 128;
/// The steps without a gain after which the search gives up, with one copy left over. Each further one halves them.
pub const PATIENCE: u32 = 200;
const MOST_HALVINGS: u32 = 4;
/// Moving an edge twice in a row counts as losing this many copies, which keeps the search from undoing its steps.
const TABU_COST: i32 = 4;

/// The mate of an edge that has none, and of the one that stands for a couple alone.
const NOBODY: usize = MOST_EDGES;
const ALONE: usize = MOST_EDGES + 1;

/// The same edge twice is the *single* edge, which Avoider leaves to Enforcer.
pub type Couples = Vec<[usize; 2]>;

/// A pairing of the graph's copies, if one is found.
pub fn find_pairing<M: Mask>(
    graph: &Hypergraph<M>,
    has_single: bool,
    patience: u32,
    avx2: Option<Avx2>,
) -> Option<Couples> {
    accelerated(
        avx2,
        #[inline(always)]
        || match graph.copies.all().len() {
            ..=64 => Matching::<M, u64>::new(graph, has_single).search(patience),
            count if count <= MOST_COPIES => Matching::<M, u128>::new(graph, has_single).search(patience),
            _ => None,
        },
    )
}

/// `Set` has a bit for each copy.
struct Matching<'a, M, Set> {
    graph: &'a Hypergraph<M>,
    has_single: bool,
    /// For each edge, the copies that lack it.
    through: [Set; ALONE + 1],
    mates: [u8; ALONE + 1],
    /// The edges of the latest step.
    moved: [usize; 2],
}

impl<'a, M: Mask, Set: Mask> Matching<'a, M, Set> {
    #[inline(always)]
    fn new(graph: &'a Hypergraph<M>, has_single: bool) -> Self {
        let mut through = [Set::EMPTY; ALONE + 1];
        for (index, &copy) in graph.copies.all().iter().enumerate() {
            for edge in (copy & graph.free).edges() {
                through[edge] |= Set::of(index);
            }
            through[ALONE] |= Set::of(index);
        }
        Matching { graph, has_single, through, mates: [NOBODY as u8; _], moved: [NOBODY; 2] }
    }

    #[inline(always)]
    fn mate(&self, edge: usize) -> usize {
        self.mates[edge].into()
    }

    /// The copies that hold the edge's couple.
    #[inline(always)]
    fn held(&self, edge: usize) -> Set {
        self.through[edge] & self.through[self.mate(edge)]
    }

    /// Whether the copies are too many even if each edge had its best mate.
    #[inline(always)]
    fn is_hopeless(&self) -> bool {
        let (mut halves, mut busiest) = (0, 0);
        for edge in self.graph.free.edges() {
            let mut best = 0;
            for other in self.graph.free.without(edge).edges() {
                best = best.max((self.through[edge] & self.through[other]).len());
            }
            (halves, busiest) = (halves + best, busiest.max(self.through[edge].len()));
        }
        halves / 2 + usize::from(self.has_single) * busiest < self.graph.copies.all().len()
    }

    #[inline(always)]
    fn search(mut self, patience: u32) -> Option<Couples> {
        if self.is_hopeless() {
            return None;
        }
        let (mut fewest, mut deadline, mut step) = (usize::MAX, 0, 0);
        loop {
            let (mut once, mut twice) = (Set::EMPTY, Set::EMPTY);
            for edge in self.graph.free.edges() {
                let held = self.held(edge).only_if(self.mate(edge) > edge);
                (once, twice) = (once | held, twice | once & held);
            }
            let bare = self.through[ALONE] & !once;
            if bare.is_empty() {
                return Some(self.couples());
            }
            if bare.len() < fewest {
                fewest = bare.len();
                deadline = step + (patience >> (fewest as u32 - 1).min(MOST_HALVINGS));
            }
            step += 1;
            if step > deadline {
                return None;
            }
            let mut later = bare;
            for _ in 0..(noise(step, NOBODY, NOBODY) as usize * bare.len()) >> NOISE_BITS {
                later = later.without_first();
            }
            let couple = self.best_couple(later.first(), (bare, once & !twice), step);
            self.couple(couple);
        }
    }

    /// The couple in this copy that leaves the fewest `bare` of a couple. The `frail` copies hold just one.
    #[inline(always)]
    fn best_couple(&self, copy: usize, (bare, frail): (Set, Set), step: u32) -> [usize; 2] {
        let mut best = (i32::MIN, [NOBODY; 2]);
        let mut others = self.graph.copies.all()[copy] & self.graph.free;
        for edge in others.edges() {
            others = others.without_first();
            for other in others.edges().chain(self.has_single.then_some(ALONE)) {
                let gained = self.through[edge] & self.through[other]
                    | self.through[self.mate(edge)] & self.through[self.mate(other)];
                let lost = (self.held(edge) | self.held(other)) & frail & !gained;
                let is_tabu = self.moved.contains(&edge) | self.moved.contains(&other);
                let gain = (gained & bare).len() as i32 - lost.len() as i32 - TABU_COST * i32::from(is_tabu);
                let rank = gain << NOISE_BITS | noise(step, edge, other) as i32;
                best = if rank > best.0 { (rank, [edge, other]) } else { best };
            }
        }
        best.1
    }

    #[inline(always)]
    fn couple(&mut self, edges: [usize; 2]) {
        for [one, other] in [edges.map(|edge| self.mate(edge)), edges] {
            (self.mates[one], self.mates[other]) = (other as u8, one as u8);
        }
        (self.mates[NOBODY], self.moved) = (NOBODY as u8, edges);
    }

    /// Leaves out those that add nothing to the earlier ones.
    fn couples(&self) -> Couples {
        let mut held = Set::EMPTY;
        let is_needed = |&edge: &usize| {
            let before = held;
            held |= self.held(edge);
            held != before
        };
        let couple = |edge| [edge, if self.mate(edge) == ALONE { edge } else { self.mate(edge) }];
        self.graph.free.edges().filter(is_needed).map(couple).collect()
    }
}

const NOISE_BITS: u32 = 16;

/// Stands in for a random number, so that the same copies always give the same pairing.
#[inline(always)]
fn noise(step: u32, edge: usize, other: usize) -> u32 {
    let seed = u64::from(step) << 16 | (edge << 8 | other) as u64;
    let mixed = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> (64 - NOISE_BITS)) as u32
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::Rng;

    /// By trying each couple of the first copy.
    fn has_pairing(copies: &[u64], free: u64, has_single: bool) -> bool {
        let Some(first) = copies.first().map(|copy| copy & free) else { return true };
        first.edges().flat_map(|one| first.edges().map(move |other| (1 << one | 1 << other, one == other))).any(
            |(couple, is_single): (u64, bool)| {
                let rest = Vec::from_iter(copies.iter().copied().filter(|copy| couple & !copy != 0));
                (has_single || !is_single) && has_pairing(&rest, free & !couple, has_single && !is_single)
            },
        )
    }

    #[test]
    fn finds_true_pairings_and_nearly_all_that_trying_every_one_does() {
        let (mut random, mut graph, mut counts) = (ramsey_testkit::seeded(1), Hypergraph::default(), [0; 3]);
        for round in 0..1500 {
            let (has_single, count) = (round % 2 == 0, random.random_range(3..14));
            let mut copy = || (0..4).fold(0, |copy, _| copy | 1u64 << random.random_range(0..9));
            // Many copies come in tens, to need both widths.
            let copies = Vec::from_iter((0..count).map(|_| copy())).repeat(if round % 3 == 0 { 9 } else { 1 });
            graph.reduce(&copies, u64::MAX, 0);
            let exists = has_pairing(graph.copies.all(), graph.free, has_single);
            let found = find_pairing(&graph, has_single, PATIENCE, Avx2::detect());
            counts[usize::from(exists) + usize::from(found.is_some())] += 1;
            let Some(couples) = found else { continue };
            let masks = Vec::from_iter(couples.iter().map(|&[one, other]| 1u64 << one | 1 << other));
            let singles = masks.iter().filter(|couple| couple.len() == 1).count();
            assert!(exists && singles <= has_single.into(), "{copies:?}");
            assert_eq!(masks.iter().fold(0, |all, couple| all | couple).len(), 2 * masks.len() - singles);
            assert!(graph.copies.all().iter().all(|copy| masks.iter().any(|couple| couple & !copy == 0)));
        }
        let [without, missed, found] = counts;
        assert!(without > 300 && found > 300 && 20 * missed < found, "{counts:?}");
    }
}
