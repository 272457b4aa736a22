//! What is known of one position.

use super::key::{FACTS_SHIFT, SearchKey};

/// 18 bits that only ever get set, and above them a hint of 10 that a later one replaces. 0 means nothing is known.
pub type Facts = u32;
pub const HINT_SHIFT: u32 = 18;
pub const MOST_EFFORT: u8 = 30;

pub struct Entry {
    pub key: SearchKey,
    pub facts: Facts,
    /// The binary logarithm of the work that the facts cost. The cheapest entry gives way.
    pub effort: u8,
}

impl Entry {
    /// For a key of `width` words. The first is the effort.
    pub const fn bytes(width: usize) -> usize {
        1 + 8 * width
    }

    #[inline(always)]
    pub fn write(&self, width: usize, bytes: &mut Vec<u8>) {
        bytes.push(self.effort);
        self.key.words[..width - 1].iter().for_each(|word| bytes.extend(word.to_le_bytes()));
        bytes.extend((self.key.words[width - 1] | u64::from(self.facts) << FACTS_SHIFT).to_le_bytes());
    }

    pub fn read(bytes: &[u8]) -> Entry {
        let last = u64::from_le_bytes(*bytes.last_chunk().expect("a key has a word"));
        Entry { key: SearchKey::of_bytes(&bytes[1..]), facts: (last >> FACTS_SHIFT) as Facts, effort: bytes[0] }
    }
}
