//! What is left of a position, as two adjacency matrices. Every pair in them lies in an alive triangle.

use super::lanes::Lanes;
use crate::position::{LANES, MOST_EDGES, Mask, Sketch};
use ramsey_rules::bits;
use ramsey_run::cpu::Avx2;

#[derive(Clone, Copy)]
pub struct Rows {
    /// The edges that are colored or safe.
    usable: Lanes,
    /// The safe ones.
    live: Lanes,
}

/// The two ends of an edge, four bits each.
pub type Ends = u8;

#[inline(always)]
pub fn ends(edge: Ends) -> (usize, usize) {
    (usize::from(edge) % LANES, usize::from(edge) / LANES)
}

impl Rows {
    pub fn of<M: Mask>(sketch: &Sketch<M>, avx2: Avx2) -> Rows {
        let [live, usable] = [sketch.safe[0], sketch.safe[0] | sketch.colored[0]].map(|pairs| matrix(pairs.into()));
        Rows { usable: Lanes::new(usable, avx2), live: Lanes::new(live, avx2) }
    }

    #[inline(always)]
    pub fn sketch<M: Mask>(&self) -> Sketch<M> {
        let (live, colored) = (M::truncated(pairs(self.live)), M::truncated(pairs(self.usable.without(self.live))));
        Sketch { safe: [live, M::EMPTY, M::EMPTY], colored: [colored, M::EMPTY, M::EMPTY] }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.live.is_zero()
    }

    #[inline(always)]
    pub fn live_edges(&self) -> u32 {
        self.live.count_ones() / 2
    }

    #[inline(always)]
    pub fn triangles(&self) -> u32 {
        let (usable, mut corners) = (self.usable, self.usable.all(0));
        for row in &usable.values() {
            let row = usable.all(*row);
            corners = corners + (usable & row).only_where(row & usable.own()).sizes();
        }
        u32::from(corners.sum()) / 6
    }

    /// The position after a safe edge is colored, and the nimber of the edges that are then in no triangle.
    #[inline(always)]
    pub fn after(&self, edge: Ends) -> (Rows, usize) {
        let (colored, (u, v)) = (self.usable.without(self.live), ends(edge));
        let (neighbors, u_bit, v_bit) = (colored.values(), colored.all(1 << u), colored.all(1 << v));
        let (at_u, at_v) = (colored.own() & u_bit, colored.own() & v_bit);
        let closing = colored.all(neighbors[v]).only_where(at_u)
            | colored.all(neighbors[u]).only_where(at_v)
            | u_bit.only_where(colored & v_bit)
            | v_bit.only_where(colored & u_bit);
        let live = self.live.without(closing | v_bit.only_where(at_u) | u_bit.only_where(at_v));
        let rows = Rows { usable: self.usable.without(closing), live }.trimmed();
        (rows, (live ^ rows.live).count_ones() as usize / 2 % 2)
    }

    /// Without the pairs that are in no triangle.
    #[inline(always)]
    fn trimmed(self) -> Rows {
        let spanned = two_steps(self.usable, self.usable);
        Rows { usable: self.usable & spanned, live: self.live & spanned }
    }

    /// One component and the others together, if there are several. The position must not be empty.
    #[inline(always)]
    pub fn split(&self) -> Option<[Rows; 2]> {
        let (usable, rows) = (self.usable, self.usable.values());
        // Starting from a busy vertex takes fewer rounds.
        let ranked = self.live.sizes().values().into_iter().zip(0..).map(|(size, vertex)| size << 4 | vertex);
        let u = usize::from(ranked.max().unwrap_or(0)) % LANES;
        let v = self.live.values()[u].trailing_zeros() as usize % LANES;
        let (both, corners) = (usable.all(1 << u | 1 << v), usable.all(rows[u] & rows[v]));
        let sides = (corners | both).only_where(both & usable.own()) | both.only_where(corners & usable.own());
        let mut live = sides & self.live;
        loop {
            let touched = two_steps(live, usable) | two_steps(usable, live);
            let reached = touched & self.live;
            if (self.live ^ reached).is_zero() {
                return None;
            }
            if (live ^ reached).is_zero() {
                let rest = Rows { usable: usable.without(live), live: self.live.without(live) };
                return Some([Rows { usable: usable & touched, live }, rest.trimmed()]);
            }
            live = reached;
        }
    }

    /// The safe edges, those that rule out the most others first. Of those that differ by swaps of twins, one is kept.
    #[inline(always)]
    pub fn moves<'a>(&self, order: &'a mut [Ends; MOST_EDGES], avx2: Avx2) -> &'a [Ends] {
        let (live, colored) = (self.live.values(), self.usable.without(self.live).values());
        let (mut ranks, mut count) = ([0; MOST_EDGES], 0);
        for (index, word) in self.distinct_moves().earlier().words().into_iter().enumerate() {
            for edge in word.edges().map(|bit| (64 * index + bit) as Ends) {
                let (u, v) = ends(edge);
                let rivals = u32::from(colored[u] & live[v]) << 16 | u32::from(colored[v] & live[u]);
                ranks[count % MOST_EDGES] = (rivals.count_ones() as u16) << 8 | u16::from(edge);
                count += 1;
            }
        }
        // Counting those that come before each takes no branches, unlike a sort. Unused lanes rank below every edge,
        // so they land just past the last.
        for batch in ranks[..count.next_multiple_of(LANES)].as_chunks::<LANES>().0 {
            let (own, mut places) = (Lanes::new(*batch, avx2), self.live.all(0));
            for &other in &ranks[..count] {
                places = places + own.all(other).exceeds(own);
            }
            for (rank, place) in batch.iter().zip(places.values()) {
                order[usize::from(place) % MOST_EDGES] = *rank as Ends;
            }
        }
        &order[..count]
    }

    /// The safe edges that join the first vertices of two sets of twins, or the first two of one. Only the
    /// bits of earlier vertices count.
    #[inline(always)]
    fn distinct_moves(&self) -> Lanes {
        let (Rows { usable, live }, mut twins) = (*self, self.live.all(0));
        let (usable_rows, live_rows) = (usable.values(), live.values());
        for vertex in 0..LANES {
            let (bit, unlike) = (live.all(1 << vertex), usable ^ live.all(usable_rows[vertex]));
            twins = twins | bit.unless((unlike | (live ^ live.all(live_rows[vertex]))).without(live.own() | bit));
        }
        let earlier = twins.earlier();
        let firsts = live.all(live.own().unless(earlier).sum());
        live & (firsts.unless(earlier) | earlier.unless(earlier & (earlier - live.all(1))))
    }
}

/// The pairs that are joined by an edge of `first` and then one of `second`. Both are symmetric.
#[inline(always)]
fn two_steps(first: Lanes, second: Lanes) -> Lanes {
    let mut joined = first.all(0);
    for (vertex, row) in second.values().iter().enumerate() {
        joined = joined | first.all(1 << vertex).only_where(first & first.all(*row));
    }
    joined
}

fn matrix(mut pairs: u128) -> [u16; LANES] {
    let mut rows = [0; LANES];
    for v in 1..LANES {
        rows[v] = pairs as u16 & ((1 << v) - 1);
        bits(rows[v]).for_each(|u| rows[u] |= 1 << v);
        pairs >>= v;
    }
    rows
}

#[inline(always)]
fn pairs(matrix: Lanes) -> u128 {
    let mut pairs = 0;
    for (index, word) in matrix.earlier().words().into_iter().enumerate() {
        // Four rows, which close up first two by two.
        let length = 4 * index;
        let two = |rows: u64, length: usize| rows & 0xffff | (rows >> 16 & 0xffff) << length;
        let four = two(word, length) | two(word >> 32, length + 2) << (2 * length + 1);
        pairs |= u128::from(four) << (length * length.saturating_sub(1) / 2);
    }
    pairs
}
