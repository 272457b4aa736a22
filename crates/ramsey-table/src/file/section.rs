//! One layer's part of a file.

use super::codec::{ENTRY_BYTES, EntryRecord, HEAD_BYTES, HeadRecord};
use super::{Checksum, checksum};
use std::cell::RefCell;
use zstd::bulk::Compressor;

/// The most plain bytes of one chunk, whatever the file says.
pub(super) const MOST_CHUNK_BYTES: u32 = 1 << 28;

/// A head and its checksum.
pub(super) const SEALED_HEAD_BYTES: usize = HEAD_BYTES + size_of::<Checksum>();

/// Where one layer lies in the file.
#[derive(Clone, Copy, Debug)]
pub struct Section {
    pub(super) head: HeadRecord,
    pub(super) offset: u64,
    /// Of the checksum before, and the head.
    pub(super) checksum: Checksum,
}

impl Section {
    /// The number of colored edges.
    pub fn layer(&self) -> usize {
        self.head.layer.into()
    }

    /// The number of classes that the layer says it holds.
    pub fn classes(&self) -> u64 {
        self.head.classes
    }

    pub(super) fn directory_offset(&self) -> u64 {
        self.offset + SEALED_HEAD_BYTES as u64
    }

    pub(super) fn chunks_offset(&self) -> u64 {
        self.directory_offset() + u64::from(self.head.chunks) * ENTRY_BYTES as u64
    }

    pub(super) fn end(&self) -> u64 {
        self.chunks_offset().saturating_add(self.head.chunk_bytes)
    }
}

/// A chunk's line in the directory, which is sorted by group and then by first.
#[derive(Clone, Copy, Debug)]
pub struct ChunkEntry {
    pub(super) record: EntryRecord,
    pub(super) offset: u64,
}

impl ChunkEntry {
    /// The red graph of its block, or the least hash of its shard.
    #[inline]
    pub fn group(&self) -> u64 {
        self.record.group
    }

    /// The high bits of its first row; 0 for a shard.
    #[inline]
    pub fn first(&self) -> u64 {
        self.record.first
    }

    /// Its size in the file.
    pub fn stored_bytes(&self) -> u64 {
        self.record.stored_bytes.into()
    }
}

/// A compressed chunk that is ready to be written.
pub struct Chunk {
    pub(super) record: EntryRecord,
    pub(super) stored: Vec<u8>,
}

impl Chunk {
    /// Compresses the plain bytes of the chunk that has this place in the directory.
    pub fn new(group: u64, first: u64, plain: &[u8]) -> Chunk {
        thread_local!(static COMPRESSOR: RefCell<Compressor<'static>> = RefCell::new(compressor().expect("the parameters are valid")));
        assert!(plain.len() <= MOST_CHUNK_BYTES as usize, "engines keep their chunks small");
        let mut stored =
            COMPRESSOR.with_borrow_mut(|compressor| compressor.compress(plain)).expect("the buffer has room");
        stored.shrink_to_fit();
        let (stored_bytes, plain_bytes) = (stored.len() as u32, plain.len() as u32);
        Chunk {
            record: EntryRecord { group, first, stored_bytes, plain_bytes, checksum: checksum(&[&stored]) },
            stored,
        }
    }
}

/// Scores are a few symbols with short repeats. Seeking only long matches leaves them to the entropy coder,
/// which is both quicker and tighter.
fn compressor() -> std::io::Result<Compressor<'static>> {
    let mut compressor = Compressor::new(1)?;
    compressor.set_parameter(zstd::zstd_safe::CParameter::MinMatch(7))?;
    Ok(compressor)
}
