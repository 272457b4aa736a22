//! A chunk that has been read, with the index that finds a position in it.

use crate::blocks::{Block, Row, Subsets};
use crate::shards::decode_shard;
use ramsey_rules::bits;
use std::ops::{ControlFlow, Range};

pub(crate) struct OpenChunk {
    pub index: Index,
    /// One run for each turn.
    scores: Vec<u8>,
    entries: usize,
}

pub(crate) enum Index {
    Keys { words: usize, keys: Vec<u64> },
    Rows(Vec<Row>),
}

impl OpenChunk {
    /// `None` here and below means that the length does not suit the index.
    pub fn of_shard(plain: &[u8], words: usize, turns: usize) -> Option<OpenChunk> {
        let (keys, scores) = decode_shard(plain, words, turns)?;
        Some(OpenChunk { entries: keys.len() / words, scores: scores.to_vec(), index: Index::Keys { words, keys } })
    }

    pub fn of_rows(
        scores: Vec<u8>,
        block: &Block,
        blue_edges: usize,
        range: Range<u64>,
        turns: usize,
    ) -> Option<OpenChunk> {
        let (mut rows, mut entries) = (Vec::new(), 0);
        block.walk_rows(blue_edges, range, |view| {
            rows.push(view.row);
            entries += view.row.entries(Subsets::get()).len();
            if entries > scores.len() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        rows.shrink_to_fit();
        (entries * turns == scores.len()).then_some(OpenChunk { index: Index::Rows(rows), scores, entries })
    }

    #[inline]
    pub fn score(&self, entry: usize, turn: usize) -> u8 {
        self.scores[turn * self.entries + entry]
    }

    pub fn bytes(&self) -> usize {
        self.scores.len()
            + match &self.index {
                Index::Keys { keys, .. } => size_of_val(&keys[..]),
                Index::Rows(rows) => size_of_val(&rows[..]),
            }
    }

    pub fn find_key(&self, key: &[u64]) -> Option<usize> {
        let Index::Keys { words, keys } = &self.index else { return None };
        let (key, key_at) = (&key[..*words], |entry: usize| &keys[entry * words..][..*words]);
        let (mut first, mut count) = (0, self.entries);
        while count > 1 {
            let half = count / 2;
            first += if key_at(first + half) <= key { half } else { 0 };
            count -= half;
        }
        (key_at(first) == key).then_some(first)
    }

    pub fn find_in_row(&self, high: u64, low: u16) -> Option<usize> {
        let Index::Rows(rows) = &self.index else { return None };
        let row = rows[rows.binary_search_by_key(&high, |row| row.high).ok()?];
        let packed = bits(low).fold(0, |packed, bit| packed | 1 << (row.allowed & ((1 << bit) - 1)).count_ones());
        (low & !row.allowed == 0).then(|| row.offset as usize + Subsets::get().index(packed))
    }
}
