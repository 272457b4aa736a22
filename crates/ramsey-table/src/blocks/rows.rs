//! Lists the rows of a slice, by rising high bits.
//!
//! The walk adds ever lower bits to a set. A set that is the greatest of its orbit stays so without its lowest bit,
//! so sets that are not can be dropped with all that would grow from them.

use super::block::Copy;
use super::{Block, Subsets};
use std::ops::{ControlFlow, Range};

/// The entries of a slice that have the same high edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    /// Those edges, by their bits.
    pub high: u64,
    /// The low edges that complete no blue target with the high ones alone.
    pub allowed: u16,
    /// The number of low edges in each entry.
    pub size: u8,
    /// The place of its first entry, counted from the first row listed.
    pub offset: u32,
}

impl Row {
    /// Its entries, each as a subset of the allowed edges packed into the lowest bits.
    #[inline(always)]
    pub fn entries(&self, subsets: Subsets) -> &'static [u16] {
        subsets.of(self.allowed.count_ones(), self.size.into())
    }
}

/// A row as the walk sees it.
pub struct RowView<'a> {
    /// The row itself.
    pub row: Row,
    /// The high bits under each member of the block's group.
    pub aliases: &'a [u64],
    /// Sets of several low edges that would complete a blue target together. Entries that hold one are illegal.
    pub forbidden: &'a [u16],
}

impl Block {
    /// Visits the rows of the slice with that many blue edges whose high bits lie in `range`, until told to stop.
    #[inline(always)]
    pub fn walk_rows(&self, blue_edges: usize, range: Range<u64>, visit: impl FnMut(RowView) -> ControlFlow<()>) {
        let aliases = vec![0; self.group_order * (self.high_bits() + 1)];
        let mut walk =
            Walk { block: self, subsets: Subsets::get(), range, aliases, forbidden: Vec::new(), offset: 0, visit };
        if let Some(allowed) = walk.narrowed(0, ((1u32 << self.low_bits()) - 1) as u16, &self.copies[self.high_bits()])
        {
            let _ = walk.descend(0, 0, allowed, blue_edges, self.high_bits());
        }
    }

    /// The low edges that are allowed beside these high ones, or `None` if those hold a blue target.
    pub fn allowed_beside(&self, high: u64) -> Option<u16> {
        let all = ((1u32 << self.low_bits()) - 1) as u16;
        let mut within = self.blue_copies().filter(|(its_high, _)| its_high & !high == 0);
        within.try_fold(all, |allowed, (_, low)| {
            (low != 0).then_some(if low.is_power_of_two() { allowed & !low } else { allowed })
        })
    }
}

struct Walk<'a, Visit> {
    block: &'a Block,
    subsets: Subsets,
    range: Range<u64>,
    /// For each depth, the images of the set at that depth.
    aliases: Vec<u64>,
    forbidden: Vec<u16>,
    offset: u32,
    visit: Visit,
}

impl<Visit: FnMut(RowView) -> ControlFlow<()>> Walk<'_, Visit> {
    /// Applies the copies whose high edges are all in `high`. `None` if one has no other edge.
    #[inline(always)]
    fn narrowed(&mut self, high: u64, mut allowed: u16, copies: &[Copy]) -> Option<u16> {
        let mut is_complete = false;
        for copy in copies {
            let is_within = copy.high & !high == 0;
            if copy.low & copy.low.wrapping_sub(1) == 0 {
                is_complete |= is_within & (copy.low == 0);
                allowed &= !(copy.low * u16::from(is_within));
            } else if is_within {
                self.forbidden.push(copy.low);
            }
        }
        (!is_complete).then_some(allowed)
    }

    /// `missing` more edges are needed, from the allowed low ones and the high ones under `below`.
    fn descend(&mut self, depth: usize, high: u64, allowed: u16, missing: usize, below: usize) -> ControlFlow<()> {
        let (block, room) = (self.block, allowed.count_ones() as usize);
        let here = depth * block.group_order..(depth + 1) * block.group_order;
        if missing <= room && high >= self.range.start {
            let row = Row { high, allowed, size: missing as u8, offset: self.offset };
            self.offset = self.offset.saturating_add(row.entries(self.subsets).len() as u32);
            (self.visit)(RowView { row, aliases: &self.aliases[here.clone()], forbidden: &self.forbidden })?;
        }
        let Some(missing) = missing.checked_sub(1) else { return ControlFlow::Continue(()) };
        let forbidden_before = self.forbidden.len();
        for bit in missing.saturating_sub(room)..below {
            let larger = high | 1 << bit;
            if larger >= self.range.end {
                return ControlFlow::Break(());
            }
            if larger + (1 << bit) <= self.range.start {
                continue;
            }
            let (before, after) = self.aliases[here.start..].split_at_mut(block.group_order);
            let mut greatest = 0;
            for ((alias, smaller), image) in after.iter_mut().zip(before).zip(block.images_of(bit)) {
                *alias = *smaller | image;
                greatest = greatest.max(*alias);
            }
            if greatest == larger
                && let Some(allowed) = self.narrowed(larger, allowed, &block.copies[bit])
            {
                self.descend(depth + 1, larger, allowed, missing, bit)?;
            }
            self.forbidden.truncate(forbidden_before);
        }
        ControlFlow::Continue(())
    }
}
