//! A section: whole lemmas in a zstd frame of their own, after an index that lets a checker take them on another thread.

use ramsey_rules::{Game, Turn};
use std::collections::BTreeMap;

const INDEX_MAGIC: [u8; 4] = [0x5d, 0x2a, 0x4d, 0x18];
const INDEX_TAG: &[u8; 8] = b"section1";
pub(crate) const LEVEL: i32 = 3;

/// How many records some lemmas add to each of the checker's lists. A further rule's list has the number of its step.
pub type Additions = BTreeMap<u64, u64>;

/// The list of the lemmas with this many colored edges and this turn.
pub fn stage_list(game: &Game, layer: usize, turn: Turn) -> u64 {
    (16 + 3 * ((game.edges().len() + 1) * usize::from(turn.taken) + layer) + turn.player.index()) as u64
}

/// Ready for a [`CertificateFile`](crate::CertificateFile).
pub struct Section {
    pub(crate) bytes: Vec<u8>,
    pub(crate) frame: Vec<u8>,
    additions: Additions,
}

impl Section {
    /// Compresses lemmas, of which there must be some.
    pub fn new(bytes: Vec<u8>, additions: Additions) -> Section {
        let frame = zstd::bulk::compress(&bytes, LEVEL).expect("there is room for the worst case");
        Section { bytes, frame, additions }
    }

    /// The skippable frame before the section with this number.
    pub(crate) fn index(&self, number: u64) -> Vec<u8> {
        let additions =
            self.additions.iter().filter(|(_, count)| **count > 0).flat_map(|(&list, &count)| [list, count]);
        let numbers = [number, self.bytes.len() as u64].into_iter().chain(additions);
        let content: Vec<u8> = INDEX_TAG.iter().copied().chain(numbers.flat_map(u64::to_le_bytes)).collect();
        [&INDEX_MAGIC[..], &(content.len() as u32).to_le_bytes(), &content].concat()
    }
}
