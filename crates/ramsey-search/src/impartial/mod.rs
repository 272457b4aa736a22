//! The search for impartial games, in which both players have the same moves, by the Sprague-Grundy theorem.

mod components;
mod facts;
mod lookup;
mod search;
#[cfg(target_arch = "x86_64")]
mod triangles;

pub use facts::{Choice, excluding, nimber_of};
pub use search::{NimberSearch, NimberTools};
