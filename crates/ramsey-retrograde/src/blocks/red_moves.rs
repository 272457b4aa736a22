//! Red's moves, each of which leads into another block through a permutation of the bits.
//!
//! One look-up is a chain of loads that each miss a cache: the permutation's tables, the child's directory, its
//! score. So the legal entries are listed first, and each link of the chain is a short loop of its own over a batch,
//! in which the processor overlaps the misses.

use super::bit_ops::{BitOps, Kernel};
use super::directory::{Directory, Lookup};
use super::moves::{ILLEGAL, scores_of};
use super::permutation::{BATCH, Images, Permutation};
use super::slice::{Layout, Slice};
use ramsey_rules::{Edge, Relabeling};
use ramsey_run::Budget;
use ramsey_run::cpu::prefetch;
use ramsey_table::blocks::{Block, Subsets};

/// The most entries that are listed at a time. Each red move then streams over them, so more save setup and
/// leave the cache.
const MOST_LISTED: usize = 1 << 18;

pub(super) struct RedMove<'a> {
    edge_bit: u64,
    permutation: Permutation,
    child: &'a Slice,
    child_scores: &'a [u8],
}

impl<'a> RedMove<'a> {
    /// `relabeling` takes the block's red graph with `edge` to the child's.
    pub fn new(
        block: &Block,
        edge: Edge,
        relabeling: &Relabeling,
        child: &'a Slice,
        child_scores: &'a [u8],
    ) -> RedMove<'a> {
        let images: Vec<u64> =
            block.free().iter().map(|&free| child.layout.block.bit_of(relabeling.edge(free))).collect();
        RedMove { edge_bit: block.bit_of(edge), permutation: Permutation::fastest(&images), child, child_scores }
    }

    #[inline(always)]
    fn try_in(&self, ops: impl BitOps, directory: impl Lookup, listed: &mut Listed) {
        let (subsets, low_bits, scores) = (Subsets::get(), self.child.layout.block.low_bits(), self.child_scores);
        let mut images = Images::default();
        let batches = listed.blue.as_chunks::<BATCH>().0.iter().zip(listed.best.as_chunks_mut::<BATCH>().0);
        for ((blue, best), common) in batches.zip(&listed.common) {
            if common & self.edge_bit != 0 {
                continue;
            }
            let (links, places) = self.permutation.apply_where_free(blue, self.edge_bit, &mut images);
            for link in links.iter_mut() {
                let slot = directory.slot(*link >> low_bits);
                *link = u64::from(slot.offset) + subsets.index(ops.pack(*link as u32, slot.allowed.into())) as u64;
                prefetch(scores, *link as usize);
            }
            let mut found = [0; BATCH];
            for (&link, &place) in links.iter().zip(places) {
                found[usize::from(place)] = scores[link as usize];
            }
            best.iter_mut().zip(&found).for_each(|(best, &found)| *best = found.max(*best));
        }
    }
}

/// The legal entries of some rows, padded to whole batches with entries in which no edge is free.
#[derive(Default)]
pub(super) struct Listed {
    blue: Vec<u64>,
    best: Vec<u8>,
    /// For each batch, the edges that are blue in all of it.
    common: Vec<u64>,
}

pub(super) struct RedMoves<'a> {
    pub layout: &'a Layout,
    pub best: &'a mut [u8],
    pub moves: &'a [RedMove<'a>],
    pub listed: &'a mut Listed,
    /// Once it has run out, the work is left unfinished.
    pub budget: &'a Budget,
}

impl Kernel for RedMoves<'_> {
    #[inline(always)]
    fn run(self, ops: impl BitOps) {
        let RedMoves { layout, best, moves, listed, budget } = self;
        let (subsets, mut rest) = (Subsets::get(), &layout.rows[..]);
        while let Some(first) = rest.first().filter(|_| budget.poll().is_ok()) {
            let count = rest.partition_point(|row| ((row.offset - first.offset) as usize) < MOST_LISTED);
            let rows = rest.split_off(..count).expect("the count is of these rows");
            let span = first.offset as usize..rest.first().map_or(layout.entries, |row| row.offset as usize);

            listed.blue.resize(span.len() + BATCH, 0);
            listed.best.resize(span.len() + BATCH, 0);
            let (blue, listed_best, mut legal) = (&mut listed.blue[..], &mut listed.best[..], 0);
            for row in rows {
                let high = row.high << layout.block.low_bits();
                for (&subset, &score) in row.entries(subsets).iter().zip(&*scores_of(row, subsets, best)) {
                    (blue[legal], listed_best[legal]) =
                        (high | u64::from(ops.spread(subset.into(), row.allowed.into())), score);
                    legal += usize::from(score != ILLEGAL);
                }
            }
            listed.blue.truncate(legal);
            listed.blue.resize(legal.next_multiple_of(BATCH), u64::MAX);
            listed.common.clear();
            listed.common.extend(
                listed.blue.chunks(BATCH).map(|batch| batch.iter().fold(u64::MAX, |common, blue| common & blue)),
            );

            for step in moves {
                match &step.child.directory {
                    Directory::Direct(slots) => step.try_in(ops, &slots[..], listed),
                    hashed => step.try_in(ops, hashed, listed),
                }
            }

            let (listed_best, mut legal) = (&listed.best[..], 0);
            for score in &mut best[span] {
                let is_legal = *score != ILLEGAL;
                *score = listed_best[legal] | (ILLEGAL * u8::from(!is_legal));
                legal += usize::from(is_legal);
            }
        }
    }
}
