//! What a position is remembered by.
//!
//! A key's words hold the position from the bottom up. The top of the last word is left for a table entry's facts, and
//! below those lies the *context*, from the top down, so that a small one takes little room.

use ramsey_rules::symmetry::MAX_KEY_WORDS;
use ramsey_rules::{Edge, Game, MAX_VERTICES, Turn};

/// Where the facts lie in the last word of an entry.
pub(super) const FACTS_SHIFT: u32 = 36;
/// Of a context: those that every key has room for, and all.
const FLAG_BITS: usize = 5;
const CONTEXT_BITS: usize = FLAG_BITS + 9;
const ROOM_BITS: usize = 9;

/// A relabeled position itself, with its context. The hash only says where to look for it.
#[derive(Clone, Copy)]
pub struct SearchKey {
    pub words: [u64; MAX_KEY_WORDS],
    pub hash: u64,
}

impl SearchKey {
    /// In the context of what is only a part of a position: components of an impartial game, or one player's copies.
    /// The bits below it are then free.
    pub const COMPONENT: u16 = 1 << (FLAG_BITS - 1);

    /// In the context of a whole position, which shares a table with residuals.
    pub const WHOLE: u16 = 1 << (FLAG_BITS - 2);

    /// The words of a key for a position of that many bits, whose context has only flags.
    pub fn width(bits: usize) -> usize {
        (bits + FLAG_BITS + 64 - FACTS_SHIFT as usize).div_ceil(64)
    }

    /// The same with a turn of this game in the context, and with a room if it `has_horizons`.
    pub fn width_in(game: &Game, bits: usize, has_horizons: bool) -> usize {
        let most_taken = game.rules().turns.iter().map(|size| size.most().map_or(size.least(), |most| most - 1)).max();
        let taken_bits = (u16::BITS - most_taken.unwrap_or(0).leading_zeros()) as usize;
        SearchKey::width(bits + if has_horizons { CONTEXT_BITS - FLAG_BITS + ROOM_BITS } else { taken_bits })
    }

    /// The turn, and whether the board can still fill.
    #[inline(always)]
    pub fn context_of(turn: Turn, is_blocked: bool) -> u16 {
        turn.player.index() as u16 | u16::from(is_blocked) << 2 | turn.taken << FLAG_BITS
    }

    /// The key with the edges that are left within a horizon.
    pub fn with_room(mut self, edges: usize, width: usize) -> SearchKey {
        self.words[width - 1] |= (edges as u64) << (FACTS_SHIFT as usize - CONTEXT_BITS - ROOM_BITS);
        SearchKey::of_words(self.words, width)
    }

    /// `width` comes from [`SearchKey::width`] or [`SearchKey::width_in`].
    #[inline(always)]
    pub fn new(mut words: [u64; MAX_KEY_WORDS], width: usize, context: u16) -> SearchKey {
        let context = u64::from(context.reverse_bits()) << (FACTS_SHIFT - 16);
        debug_assert!(words[width - 1] >> context.trailing_zeros().min(FACTS_SHIFT - FLAG_BITS as u32) == 0);
        words[width - 1] |= context;
        SearchKey::of_words(words, width)
    }

    /// From the words of a key.
    #[inline(always)]
    pub fn of_words(words: [u64; MAX_KEY_WORDS], width: usize) -> SearchKey {
        let mut hash = 0x243f_6a88_85a3_08d3;
        for &word in &words[..width] {
            let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            hash = product as u64 ^ (product >> 64) as u64;
        }
        let product = u128::from(hash) * 0xd6e8_feb8_6659_fd93;
        SearchKey { words, hash: product as u64 ^ (product >> 64) as u64 }
    }

    /// The same from their bytes.
    pub fn of_bytes(bytes: &[u8]) -> SearchKey {
        let mut words = [0; MAX_KEY_WORDS];
        words.iter_mut().zip(bytes.as_chunks().0).for_each(|(word, &bytes)| *word = u64::from_le_bytes(bytes));
        words[bytes.len() / 8 - 1] %= 1 << FACTS_SHIFT;
        SearchKey::of_words(words, bytes.len() / 8)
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
