//! What the search remembers: facts about positions, in memory and on disk.

mod bucket;
mod entry;
mod journal;
mod key;
mod table;

pub use entry::{Entry, Facts, HINT_SHIFT, MOST_EFFORT};
pub use journal::Journal;
pub use key::{Labels, SearchKey};
pub use table::TranspositionTable;
