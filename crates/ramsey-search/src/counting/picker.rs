//! Picks a large set of edges that are safe all together, the cheapest edge first.

use crate::position::{Conflicts, MOST_EDGES, Mask};

const RIVAL_COST: i32 = 32;
const LARGER_CONFLICT_COST: i32 = 10;
/// For an edge that a partner could use, and for each rival that the partner could.
const WANTED_COST: i32 = 61;
const WANTED_RIVAL_COST: i32 = -14;

pub struct Picker<'c, M> {
    conflicts: &'c Conflicts<M>,
    open: M,
    chosen: M,
    costs: [i32; MOST_EDGES],
}

impl<'c, M: Mask> Picker<'c, M> {
    /// Each of the `charges` adds a cost to some edges.
    #[inline(always)]
    pub fn new(conflicts: &'c Conflicts<M>, charges: &[(M, i32)]) -> Self {
        let mut costs = [0; MOST_EDGES];
        for edge in conflicts.safe.edges() {
            costs[edge] = LARGER_CONFLICT_COST * i32::from(conflicts.in_larger[edge]);
            for &(edges, cost) in charges {
                costs[edge] += cost * i32::from(edges.has(edge));
            }
        }
        Picker { conflicts, open: conflicts.safe, chosen: M::EMPTY, costs }
    }

    #[inline(always)]
    pub fn pick(mut self) -> M {
        while self.take_cheapest(M::EMPTY).is_some() {}
        self.chosen
    }

    /// Sets that share no edge. Whoever has fewer edges picks the next.
    #[inline(always)]
    pub fn pick_both([mut one, mut other]: [Self; 2]) -> [M; 2] {
        loop {
            let is_behind = other.open.is_empty() || !one.open.is_empty() && one.chosen.len() <= other.chosen.len();
            let (behind, ahead) = if is_behind { (&mut one, &mut other) } else { (&mut other, &mut one) };
            let Some(edge) = behind.take_cheapest(ahead.open) else { return [one.chosen, other.chosen] };
            ahead.open = ahead.open.without(edge);
        }
    }

    #[inline(always)]
    fn take_cheapest(&mut self, wanted: M) -> Option<usize> {
        let mut best = i32::MAX;
        for edge in self.open.edges() {
            let rivals = self.conflicts.rivals[edge] & self.open;
            let cost = self.costs[edge]
                + RIVAL_COST * rivals.len() as i32
                + WANTED_RIVAL_COST * (rivals & wanted).len() as i32
                + WANTED_COST * i32::from(wanted.has(edge));
            best = best.min(cost * MOST_EDGES as i32 + edge as i32);
        }
        let edge = (best != i32::MAX).then_some(best as usize % MOST_EDGES)?;
        self.open = self.conflicts.open_after(self.open, self.chosen, edge);
        self.chosen |= M::of(edge);
        Some(edge)
    }
}
