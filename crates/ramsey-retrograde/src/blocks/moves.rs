//! The moves that stay in a block: for every entry of a slice, the best score over one kind of them.
//!
//! `best` is in the mover's order, so each loop only takes maxima. Illegal entries hold the highest byte, which no
//! score displaces, so no loop has to tell them from the others.

use super::bit_ops::{BitOps, Kernel};
use super::directory::{Directory, Lookup};
use super::slice::{Layout, Slice};
use ramsey_rules::bits;
use ramsey_table::blocks::{Row, Subsets};

/// Marks an entry that holds a blue target. As a score it would be a win before the first move.
pub(super) const ILLEGAL: u8 = u8::MAX;

/// Rows are padded to this many scores. More suit wider registers, and waste more on short rows.
const VECTOR_BYTES: usize = 32;

/// Holds the longest row, which has 14 choose 7 entries.
const ROW_ROOM: usize = 1 << 12;

#[inline(always)]
pub(super) fn scores_of<'a>(row: &Row, subsets: Subsets, plane: &'a mut [u8]) -> &'a mut [u8] {
    &mut plane[row.offset as usize..][..row.entries(subsets).len()]
}

/// Works in whole vectors, past `count`, since a tail of single bytes would cost more than the rest.
#[inline(always)]
fn raise_to_negated(highest: &mut [u8; ROW_ROOM], scores: &[u8; ROW_ROOM], count: usize) {
    let vectors = highest.as_chunks_mut::<VECTOR_BYTES>().0.iter_mut().zip(scores.as_chunks::<VECTOR_BYTES>().0);
    for (highest, scores) in vectors.take(count.div_ceil(VECTOR_BYTES)) {
        *highest = std::array::from_fn(|lane| highest[lane].max(scores[lane].wrapping_neg()));
    }
}

/// Blue colors each edge that completes no target.
pub(super) struct BlueMoves<'a> {
    pub layout: &'a Layout,
    pub best: &'a mut [u8],
    /// The same block, with one more blue edge.
    pub child: &'a Slice,
    pub child_scores: &'a [u8],
}

impl Kernel for BlueMoves<'_> {
    #[inline(always)]
    fn run(self, ops: impl BitOps) {
        match &self.child.directory {
            Directory::Direct(slots) => self.run_with(ops, &slots[..]),
            hashed => self.run_with(ops, hashed),
        }
    }
}

impl BlueMoves<'_> {
    #[inline(always)]
    fn run_with(self, ops: impl BitOps, directory: impl Lookup) {
        let BlueMoves { layout, best, child_scores, .. } = self;
        let (subsets, all_high) = (Subsets::get(), (1u64 << layout.block.high_bits()) - 1);
        let (mut spread_out, mut highest) = ([0; ROW_ROOM], [0; ROW_ROOM]);
        for row in &layout.rows {
            let (allowed, size) = (u32::from(row.allowed), usize::from(row.size));
            let best = scores_of(row, subsets, best);

            // A score that an earlier edge left here belongs to the same entry, so once a row is enough.
            let padded = best.len().next_multiple_of(VECTOR_BYTES);
            spread_out[..padded].fill(0);
            highest[..padded].fill(0);

            // A high edge leads to another row, whose allowed edges are among this one's.
            for bit in bits(all_high & !row.high) {
                let slot = directory.slot(row.high | 1 << bit);
                if !slot.exists {
                    continue;
                }
                let scores = &child_scores[slot.offset as usize..];
                if slot.allowed == row.allowed {
                    best.iter_mut().zip(scores).for_each(|(best, score)| *best = score.wrapping_neg().max(*best));
                    continue;
                }
                // A maximum taken in place would compile to a branch that cannot be predicted.
                let places = ops.pack(slot.allowed.into(), allowed);
                for (&subset, &score) in subsets.of(slot.allowed.count_ones(), size).iter().zip(scores) {
                    spread_out[subsets.index(ops.spread(subset.into(), places)) % ROW_ROOM] = score;
                }
                raise_to_negated(&mut highest, &spread_out, best.len());
            }
            best.iter_mut().zip(&highest).for_each(|(best, &highest)| *best = highest.max(*best));

            // A low edge leads to the same row of the child.
            let slot = directory.slot(row.high);
            if slot.exists {
                let scores = &child_scores[slot.offset as usize..];
                let (all_places, spare) = ((1u32 << allowed.count_ones()) - 1, allowed.count_ones() as usize - size);
                for (best, &subset) in best.iter_mut().zip(row.entries(subsets)) {
                    let (mut free, mut highest) = (all_places ^ u32::from(subset), *best);
                    for _ in 0..spare {
                        let edge = free & free.wrapping_neg();
                        highest = highest.max(scores[subsets.index(u32::from(subset) | edge)].wrapping_neg());
                        free ^= edge;
                    }
                    *best = highest;
                }
            }
        }
    }
}

/// Raises to `score` each entry of a row for which `applies`, given its subset of the allowed edges.
#[inline(always)]
pub(super) fn raise_where(best: &mut [u8], entries: &[u16], score: u8, applies: impl Fn(u16) -> bool) {
    for (best, &subset) in best.iter_mut().zip(entries) {
        *best = (*best).max(if applies(subset) { score } else { 0 });
    }
}

/// The mover completes a target and wins, in every entry where an edge does that.
pub(super) struct WinningEdges<'a> {
    pub layout: &'a Layout,
    pub best: &'a mut [u8],
    pub win: u8,
    /// For red, the bits of the edges that complete its target. `None` for blue.
    pub red_threats: Option<u64>,
}

impl Kernel for WinningEdges<'_> {
    #[inline(always)]
    fn run(self, ops: impl BitOps) {
        let WinningEdges { layout, best, win, red_threats } = self;
        let (block, subsets) = (&layout.block, Subsets::get());
        for row in &layout.rows {
            let (best, entries) = (scores_of(row, subsets, best), row.entries(subsets));
            if let Some(threats) = red_threats {
                let (high, low) = block.split(threats);
                let is_always_free = high & !row.high != 0 || low & !row.allowed != 0;
                let places = ops.pack(low.into(), row.allowed.into()) as u16;
                raise_where(best, entries, win, |subset| is_always_free || places & !subset != 0);
            } else if row.allowed.count_ones() as usize != block.low_bits() {
                raise_where(best, entries, win, |_| true);
            } else {
                // Every low edge is allowed here, so an entry's subset is its low edges as they are.
                for (high, low) in block.blue_copies() {
                    match (high & !row.high).count_ones() {
                        0 => raise_where(best, entries, win, |subset| (low & !subset).is_power_of_two()),
                        1 => raise_where(best, entries, win, |subset| low & !subset == 0),
                        _ => {}
                    }
                }
            }
        }
    }
}
