//! The scores of one block in one layer.

use super::directory::Directory;
use ramsey_rules::{Game, Turn};
use ramsey_table::blocks::{Block, Row, RowView, Subsets};
use ramsey_table::file::Chunk;
use std::ops::ControlFlow;

/// A chunk ends with the row that takes it to this many scores. Smaller chunks probe quicker and compress worse.
const CHUNK_SCORES: usize = 1 << 16;

#[derive(Clone, Copy)]
pub(super) struct SliceName<'a> {
    pub red: u64,
    pub blue_edges: usize,
    pub turns: &'a [Turn],
}

pub(super) struct Layout {
    pub block: Block,
    pub blue_edges: usize,
    pub turns: Vec<Turn>,
    pub rows: Vec<Row>,
    pub entries: usize,
}

impl Layout {
    /// Lists the rows, and shows each to `inspect`, which may cut the list short.
    pub fn new(block: Block, name: SliceName, mut inspect: impl FnMut(&RowView) -> ControlFlow<()>) -> Layout {
        let mut rows = Vec::new();
        block.walk_rows(name.blue_edges, 0..u64::MAX, |view| {
            rows.push(view.row);
            inspect(&view)
        });
        rows.shrink_to_fit();
        Layout::with_rows(block, name, rows)
    }

    pub fn with_rows(block: Block, name: SliceName, rows: Vec<Row>) -> Layout {
        let entries = rows.last().map_or(0, |row| row.offset as usize + row.entries(Subsets::get()).len());
        Layout { block, blue_edges: name.blue_edges, turns: name.turns.to_vec(), rows, entries }
    }
}

/// Whether coloring an edge can lead to this turn. After a turn with no limit, only a `stop` begins the next.
fn is_arrival(game: &Game, turn: Turn) -> bool {
    turn.taken > 0 || game.turn_size(game.next_player(turn.player)).most().is_some()
}

pub(super) fn arrivals(game: &Game, turns: &[Turn]) -> Vec<Turn> {
    turns.iter().copied().filter(|&turn| is_arrival(game, turn)).collect()
}

/// The memory of a slice from when it is opened until its compressed chunks are written.
pub(crate) fn working_bytes(game: &Game, block: &Block, turns: &[Turn], rows: u64, entries: u64) -> u64 {
    let planes = arrivals(game, turns).len().max(1) as u64;
    slice_bytes(block, rows, entries * planes + entries * turns.len() as u64 / 4)
}

fn slice_bytes(block: &Block, rows: u64, scores: u64) -> u64 {
    scores + rows * size_of::<Row>() as u64 + Directory::bytes(block, rows)
}

pub(super) struct Slice {
    pub layout: Layout,
    pub directory: Directory,
    /// For each turn, a score for each entry.
    planes: Vec<Vec<u8>>,
}

impl Slice {
    pub fn new(layout: Layout, planes: Vec<Vec<u8>>) -> Slice {
        Slice { directory: Directory::new(&layout.block, &layout.rows), layout, planes }
    }

    /// Rebuilds a slice from runs of rows, each of which holds its part of every plane in turn.
    /// `None` if their lengths do not suit it.
    pub fn from_chunks(layout: Layout, chunks: &[impl AsRef<[u8]>]) -> Option<Slice> {
        let mut planes: Vec<Vec<u8>> = layout.turns.iter().map(|_| Vec::with_capacity(layout.entries)).collect();
        for chunk in chunks.iter().map(AsRef::as_ref) {
            let parts = chunk.chunks((chunk.len() / layout.turns.len()).max(1));
            planes.iter_mut().zip(parts).for_each(|(plane, part)| plane.extend_from_slice(part));
        }
        planes.iter().all(|plane| plane.len() == layout.entries).then(|| Slice::new(layout, planes))
    }

    /// Frees the planes that the next layer will not read.
    pub fn only_arrivals(mut self, game: &Game) -> Slice {
        let kept = self.layout.turns.iter().zip(self.planes).filter(|(turn, _)| is_arrival(game, **turn));
        (self.layout.turns, self.planes) = kept.map(|(&turn, plane)| (turn, plane)).unzip();
        self
    }

    pub fn planes(&self) -> &[Vec<u8>] {
        &self.planes
    }

    pub fn plane(&self, turn: Turn) -> &[u8] {
        &self.planes
            [self.layout.turns.iter().position(|&other| other == turn).expect("the schedule is closed under moves")]
    }

    pub fn bytes(&self) -> u64 {
        slice_bytes(&self.layout.block, self.layout.rows.len() as u64, (self.layout.entries * self.planes.len()) as u64)
    }

    pub fn chunks(&self) -> Vec<Chunk> {
        let (mut rows, mut chunks, mut plain) = (&self.layout.rows[..], Vec::new(), Vec::new());
        while let Some(first) = rows.first() {
            let begin = first.offset as usize;
            rows =
                &rows[rows.partition_point(|row| (row.offset as usize - begin) * self.planes.len() < CHUNK_SCORES)..];
            let end = rows.first().map_or(self.layout.entries, |row| row.offset as usize);
            plain.clear();
            self.planes.iter().for_each(|plane| plain.extend_from_slice(&plane[begin..end]));
            chunks.push(Chunk::new(self.layout.block.red(), first.high, &plain));
        }
        chunks
    }
}
