//! The container of a table, as `docs/table-format.md` gives it: a header, then one section for each layer.
//!
//! A section is a head, a directory, and chunks that are compressed and checksummed one by one. Each head's
//! checksum covers the one before it, so any run of whole sections from the top is a valid checkpoint.

mod codec;
mod header;
mod reader;
mod section;
mod writer;

pub use header::{Header, Indexing, MAGIC, graph6_by_color};
pub use reader::TableFile;
pub use section::{Chunk, ChunkEntry, Section};
pub use writer::TableWriter;

use sha2::{Digest, Sha256};

type Checksum = [u8; 32];

fn checksum(pieces: &[&[u8]]) -> Checksum {
    pieces.iter().fold(Sha256::new(), |hash, piece| hash.chain_update(piece)).finalize().into()
}
