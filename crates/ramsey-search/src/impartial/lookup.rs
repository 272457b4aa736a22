//! Enhanced transposition cutoffs: looks up the position after each move, which most often answers the question at once.
//!
//! This is where such a search spends its time. So no list of copies is made for those positions: their components
//! are found by passes over the parent's copies, which have no branches and run in vector registers.

use super::facts::{Choice, excluding, nimber_of};
use crate::position::{Conflicts, MOST_EDGES, Mask, Residual, ResidualSpace, Sketch};
use crate::transposition::{Facts, SearchKey, TranspositionTable};
use ramsey_run::cpu::accelerated;

/// A position is looked up this many moves after its keys are made, when their slots have been loaded. More hide more
/// of the wait, and make keys in vain when an early move answers.
const LAG: usize = 1;

/// Moves are tried by the size of what they leave to settle.
#[inline(always)]
pub fn cost(live_edges: u32, copies: u32) -> u32 {
    16 * live_edges + 5 * copies
}

/// What the table says of the moves of a position.
pub struct KnownMoves {
    /// A move that leads to the nimber that is sought.
    pub found: Option<Choice>,
    /// If there is none, those that might, the cheapest first.
    pub open: Vec<Choice>,
    /// Excludes each nimber that a move was seen to lead to.
    pub excluded: Facts,
}

#[derive(Default)]
pub struct MoveLookup {
    /// For each color, the low and the high words of its copies, padded with zeros to whole vectors.
    columns: [[Vec<u64>; 2]; 3],
    /// The moves, those that rule out the most others first.
    order: Vec<u32>,
    children: Vec<Child>,
    /// The key and the cost of each component of each child.
    components: Vec<(SearchKey, u32)>,
    candidates: Vec<Candidate>,
}

struct Child {
    choice: Choice,
    components: std::ops::Range<usize>,
    loose: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    cost: u32,
    /// If only one component is unsettled: the nimber that it would need, and the hash of its key.
    question: Option<(usize, u64)>,
    choice: Choice,
    component: usize,
}

impl MoveLookup {
    pub fn known_moves<M: Mask>(
        &mut self,
        (space, table): (&ResidualSpace<M>, &TranspositionTable),
        conflicts: &mut [Conflicts<M>; 3],
        node: &Residual<M>,
        nimber: usize,
    ) -> KnownMoves {
        accelerated(
            space.avx2,
            #[inline(always)]
            || {
                self.load(node, &mut conflicts[..space.colors]);
                let mut moves = KnownMoves { found: None, open: Vec::new(), excluded: 0 };
                for index in 0..self.order.len() + LAG {
                    if let Some(&ranked) = self.order.get(index) {
                        let (edge, color) = (ranked as usize % MOST_EDGES, ranked as usize / MOST_EDGES % 4);
                        self.add_child((space, table), node, (edge, color), conflicts[color].rivals[edge]);
                    }
                    if index >= LAG && self.look_up(index - LAG, table, nimber, &mut moves) {
                        return moves;
                    }
                }
                self.candidates.sort_unstable();
                let words = |candidate: &Candidate| self.components[candidate.component].0.words;
                self.candidates
                    .dedup_by(|a, b| a.question.is_some() && a.question == b.question && words(a) == words(b));
                moves.open.extend(self.candidates.iter().map(|candidate| candidate.choice));
                moves
            },
        )
    }

    #[inline(always)]
    fn load<M: Mask>(&mut self, node: &Residual<M>, conflicts: &mut [Conflicts<M>]) {
        self.order.clear();
        self.children.clear();
        self.components.clear();
        self.candidates.clear();
        for (color, conflicts) in conflicts.iter_mut().enumerate() {
            let copies = node.copies[color].all();
            for (word, column) in self.columns[color][..M::WORDS].iter_mut().enumerate() {
                column.clear();
                column.extend(copies.iter().map(|&copy| (copy.into() >> (64 * word)) as u64));
                column.resize(copies.len().next_multiple_of(4), 0);
            }
            conflicts.gather(node.sketch.safe[color], copies);
            for edge in conflicts.safe.edges() {
                let spared = MOST_EDGES - conflicts.rivals[edge].len();
                self.order.push(((4 * spared + color) * MOST_EDGES + edge) as u32);
            }
        }
        self.order.sort_unstable();
    }

    /// The edges of the copies that meet `wanted` and none of their color's `lost` edges, and their number.
    #[inline(always)]
    fn edges_of_copies<M: Mask>(&self, wanted: M, lost: &[M]) -> (M, u64) {
        let words = |mask: M| (mask.into() as u64, (mask.into() >> 64) as u64);
        let (wanted, mut found) = (words(wanted), (0, 0));
        let mut count = 0u64;
        for (columns, &lost) in self.columns.iter().zip(lost) {
            let lost = words(lost);
            for (&low, &high) in columns[0].iter().zip(&columns[M::WORDS - 1]) {
                let is_picked = (low & lost.0 | high & lost.1 == 0) & (low & wanted.0 | high & wanted.1 != 0);
                let picked = u64::from(is_picked).wrapping_neg();
                found = (found.0 | low & picked, found.1 | high & picked);
                count = count.wrapping_sub(picked);
            }
        }
        (M::truncated(u128::from(found.1) << 64 | u128::from(found.0)), count)
    }

    /// Makes the keys of the components after a move that rules out `rivals` in its color.
    #[inline(always)]
    fn add_child<M: Mask>(
        &mut self,
        (space, table): (&ResidualSpace<M>, &TranspositionTable),
        node: &Residual<M>,
        choice: Choice,
        rivals: M,
    ) {
        let (edge, first) = (M::of(choice.0), self.components.len());
        let (mut sketch, mut lost): (Sketch<M>, _) = (node.sketch, [edge; 3]);
        for (color, lost) in lost.iter_mut().enumerate() {
            let is_used = color == choice.1;
            *lost = if is_used { rivals } else { edge };
            sketch.safe[color] &= !(*lost | edge);
            sketch.colored[color] |= edge.only_if(is_used);
        }
        let (live, lost) = (sketch.live(), &lost[..space.colors]);
        let (linked, copies) = self.edges_of_copies(live, lost);
        let mut unplaced = linked & live;
        while !unplaced.is_empty() {
            let mut reached = M::of(unplaced.first());
            let component = loop {
                let (component, _) = self.edges_of_copies(reached, lost);
                if component & live == linked & live {
                    break linked;
                }
                if component & live == reached {
                    break component;
                }
                reached = component & live;
            };
            unplaced &= !component;
            let (key, _) = space.keys.key(&sketch.within(component), SearchKey::COMPONENT, space.avx2);
            table.prefetch(&key);
            self.components.push((key, cost((component & live).len() as u32, copies as u32)));
        }
        self.children.push(Child {
            choice,
            components: first..self.components.len(),
            loose: (live & !linked).len() % 2,
        });
    }

    /// Adds what the table knows of one child to the moves, and returns whether it has the nimber.
    #[inline(always)]
    fn look_up(&mut self, child: usize, table: &TranspositionTable, nimber: usize, moves: &mut KnownMoves) -> bool {
        let child = &self.children[child];
        let (mut known, mut unsettled, mut latest, mut cost) = (child.loose, 0, (0, 0), 0);
        for component in child.components.clone() {
            let facts = table.facts(&self.components[component].0);
            match nimber_of(facts) {
                Some(its) => known ^= its,
                None => {
                    (unsettled, latest, cost) =
                        (unsettled + 1, (component, facts), cost.max(self.components[component].1))
                }
            }
        }
        let (component, facts) = latest;
        if unsettled == 0 {
            moves.excluded |= excluding(known);
            moves.found = (known == nimber).then_some(child.choice);
        } else if unsettled > 1 || facts & excluding(known ^ nimber) == 0 {
            let question = (unsettled == 1).then_some((known ^ nimber, self.components[component].0.hash));
            self.candidates.push(Candidate { cost, question, choice: child.choice, component });
        }
        moves.found.is_some()
    }
}
