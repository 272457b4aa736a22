//! What a position is remembered by.

use ramsey_rules::symmetry::MAX_KEY_WORDS;
use ramsey_rules::{Edge, MAX_VERTICES, Turn};

/// A relabeled position itself. The hash only says where to look for it.
#[derive(Clone, Copy)]
pub struct SearchKey {
    pub words: [u64; MAX_KEY_WORDS],
    /// The turn, and whether the board can still fill.
    pub context: u16,
    pub hash: u64,
}

impl SearchKey {
    /// In the context of what is only a part of a position: components of an impartial game, or one player's copies.
    pub const COMPONENT: u16 = 1 << 12;

    #[inline(always)]
    pub fn context_of(turn: Turn, is_blocked: bool) -> u16 {
        turn.player.index() as u16 | u16::from(is_blocked) << 2 | turn.taken << 3
    }

    /// The key with more bits set in the last of its `width` words.
    pub fn with_last_bits(mut self, bits: u64, width: usize) -> SearchKey {
        self.words[width - 1] |= bits;
        SearchKey::new(self.words, width, self.context)
    }

    /// Only the first `width` words count.
    #[inline(always)]
    pub fn new(words: [u64; MAX_KEY_WORDS], width: usize, context: u16) -> SearchKey {
        let mut hash = u64::from(context) << 48 ^ 0x243f_6a88_85a3_08d3;
        for &word in &words[..width] {
            let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            hash = product as u64 ^ (product >> 64) as u64;
        }
        SearchKey { words, context, hash: hash.wrapping_mul(0xd6e8_feb8_6659_fd93) }
    }
}

/// The relabeling that takes a position to its key.
#[derive(Clone, Copy)]
pub struct Labels {
    pub vertices: [u8; MAX_VERTICES],
    pub colors: [u8; 3],
}

impl Labels {
    #[inline(always)]
    pub fn edge(&self, edge: Edge) -> Edge {
        let (u, v) = edge.ends();
        Edge::new(self.vertices[u].into(), self.vertices[v].into())
    }

    pub const IDENTITY: Labels = {
        let mut labels = Labels { vertices: [0; MAX_VERTICES], colors: [0, 1, 2] };
        let mut vertex = 0;
        while vertex < MAX_VERTICES {
            labels.vertices[vertex] = vertex as u8;
            vertex += 1;
        }
        labels
    };
}
