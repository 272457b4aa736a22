//! The search for any game: an AND/OR search, and what each space knows that shortens it.

mod and_or;
mod dominance;
mod fitted;
mod learned;
mod ordering;
mod residual;
mod shared_colors;
mod tactics;
mod whole;

pub use and_or::AndOrSearch;
pub use learned::Contest;
pub use residual::Threat;
pub use tactics::{Aids, Candidates, Cutoff, Tactics};
