//! What the search remembers: facts about positions, in memory and on disk.

pub mod checkpoint;
mod entry;
mod journal;
mod key;
mod table;

pub use entry::{Facts, HINT_SHIFT};
pub use key::{Labels, SearchKey};
pub use table::TranspositionTable;
