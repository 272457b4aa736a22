//! The impartial search where one color must avoid triangles, on up to 16 vertices and with AVX2.
//!
//! A position is two vectors, so there are no lists of copies. Keys and facts are those of the search for any target,
//! so each can use what the other has found.

mod lanes;
mod lookup;
mod rows;
mod search;
#[cfg(test)]
mod tests;

pub use lookup::KnownMoves;
