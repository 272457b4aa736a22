//! Brings each valued slice to the other ranks whose red moves lead into it, in rounds.

use super::slice::{Layout, Slice, SliceName, arrivals};
use super::{Catalog, Slices, Solver};
use ramsey_run::{Limit, RunError};
use ramsey_table::blocks::{Row, Subsets};
use rayon::prelude::*;

/// Each round costs a pass over the slices that read from it, so a rank sends a share of what it holds: one part for
/// each rank, up to this many. Larger rounds would add much to its memory.
const MOST_PARTS: usize = 4;
const LEAST_ROUND_BYTES: usize = 4 << 20;

/// The high edges, the allowed low ones, and the size. Sending rows is far quicker than listing them again.
const ROW_BYTES: usize = 11;

impl Solver<'_> {
    /// Gives up this rank's slices of `layer`, and calls `use_slices` on each round of those that arrive.
    pub(super) fn circulate(
        &self,
        layer: usize,
        own: Slices,
        mut use_slices: impl FnMut(&Slices) -> Result<(), Limit>,
    ) -> Result<(), RunError> {
        let ranks = self.run.ranks;
        if ranks.count() == 1 || layer == self.schedules.len() {
            return Ok(());
        }
        let mut waiting: Vec<Slice> = own.into_values().collect();
        waiting.sort_by_key(|slice| slice.layout.entries);
        let held: usize = waiting.iter().map(packed_bytes).sum();
        let round_bytes = held.div_ceil(ranks.count().min(MOST_PARTS)).max(LEAST_ROUND_BYTES);
        loop {
            self.run.budget.poll()?;
            let mut outgoing = vec![Vec::new(); ranks.count()];
            while outgoing.iter().map(Vec::len).sum::<usize>() < round_bytes
                && let Some(slice) = waiting.pop()
            {
                self.readers(layer, &slice).into_iter().for_each(|rank| pack(&slice, &mut outgoing[rank]));
            }
            outgoing.iter_mut().for_each(|message| message.push(waiting.is_empty().into()));
            let mut incoming = ranks.exchange(outgoing);
            let ranks_done = incoming.iter_mut().filter_map(Vec::pop).filter(|&is_done| is_done == 1).count();
            let packed: Vec<Packed> = incoming.iter().flat_map(|message| unpack(message)).collect();
            let rebuild = |Packed { red, rows, scores }| {
                let name = self.name(layer, red);
                let name = SliceName { turns: &arrivals(&self.header.game, name.turns), ..name };
                let layout = Layout::with_rows(self.block(red), name, unpack_rows(rows));
                (red, Slice::from_chunks(layout, &[scores]).expect("ranks agree on layouts"))
            };
            use_slices(&packed.into_par_iter().map(rebuild).collect())?;
            if ranks_done == ranks.count() {
                return Ok(());
            }
        }
    }

    /// The other ranks that own a block from which red can move into this slice.
    fn readers(&self, layer: usize, slice: &Slice) -> Vec<usize> {
        let red_moves_from = |&parent: &u64| {
            self.name(layer - 1, parent).turns.iter().any(|turn| turn.player == ramsey_rules::Player::First)
        };
        let parents = Catalog::parents(&self.masks, slice.layout.block.red()).filter(red_moves_from);
        let mut ranks: Vec<usize> =
            parents.map(|parent| self.owner(parent)).filter(|&rank| rank != self.run.ranks.rank()).collect();
        ranks.sort_unstable();
        ranks.dedup();
        ranks
    }
}

struct Packed<'a> {
    red: u64,
    rows: &'a [[u8; ROW_BYTES]],
    scores: &'a [u8],
}

fn packed_bytes(slice: &Slice) -> usize {
    24 + slice.layout.rows.len() * ROW_BYTES + slice.layout.entries * slice.planes().len()
}

/// The red graph, the numbers of rows and of scores, and then those.
fn pack(slice: &Slice, message: &mut Vec<u8>) {
    let layout = &slice.layout;
    let head = [layout.block.red(), layout.rows.len() as u64, (layout.entries * slice.planes().len()) as u64];
    message.extend(head.into_iter().flat_map(u64::to_le_bytes));
    for row in &layout.rows {
        message.extend(row.high.to_le_bytes());
        message.extend(row.allowed.to_le_bytes());
        message.push(row.size);
    }
    slice.planes().iter().for_each(|plane| message.extend_from_slice(plane));
}

fn unpack(mut message: &[u8]) -> impl Iterator<Item = Packed<'_>> {
    std::iter::from_fn(move || {
        let mut number = || message.split_off(..8)?.first_chunk().copied().map(u64::from_le_bytes);
        let (red, rows, scores) = (number()?, number()? as usize, number()? as usize);
        let rows = message.split_off(..rows * ROW_BYTES)?.as_chunks().0;
        Some(Packed { red, rows, scores: message.split_off(..scores)? })
    })
}

fn unpack_rows(packed: &[[u8; ROW_BYTES]]) -> Vec<Row> {
    let (subsets, mut offset) = (Subsets::get(), 0);
    let unpacked = |&[high @ .., low, top, size]: &[u8; ROW_BYTES]| {
        let row = Row { high: u64::from_le_bytes(high), allowed: u16::from_le_bytes([low, top]), size, offset };
        offset += row.entries(subsets).len() as u32;
        row
    };
    packed.iter().map(unpacked).collect()
}
