//! Positions in which one color must avoid triangles, on up to 16 vertices and with AVX2.
//!
//! A position is two vectors, so there are no lists of copies.

mod lanes;
mod lookup;
mod rows;
#[cfg(test)]
mod tests;

pub use lookup::{Keyed, KnownMoves};
pub use rows::{Rows, ends};
