//! What is known of one position.

use super::key::SearchKey;
use ramsey_rules::symmetry::MAX_KEY_WORDS;

/// 18 bits that only ever get set, and above them a hint of 10 that a later one replaces. 0 means nothing is known.
pub type Facts = u32;
pub const HINT_SHIFT: u32 = 18;

pub struct Entry {
    pub key: SearchKey,
    pub facts: Facts,
    /// The binary logarithm of the nodes that the facts cost. The cheapest entry gives way.
    pub effort: u8,
}

impl Entry {
    /// A head, and then the `width` words of the key.
    pub fn to_words(&self, width: usize) -> impl Iterator<Item = u64> + use<> {
        let head = u64::from(self.effort) << 48 | u64::from(self.key.context) << 32 | u64::from(self.facts);
        std::iter::once(head).chain(self.key.words.into_iter().take(width))
    }

    pub fn from_words(words: &[u64]) -> Entry {
        let (head, mut key) = (words[0], [0; MAX_KEY_WORDS]);
        key[..words.len() - 1].copy_from_slice(&words[1..]);
        let key = SearchKey::new(key, words.len() - 1, (head >> 32) as u16);
        Entry { key, facts: head as Facts, effort: (head >> 48) as u8 }
    }
}
