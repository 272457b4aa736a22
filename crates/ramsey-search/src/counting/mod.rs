//! Counting: a set of edges with which one player is sure to have more moves than the other.
//!
//! A *plan* is a set of edges that are safe all together, to which its player keeps. The [`Planner`] finds a likely
//! one, and a small game, the *duel*, decides whether it holds. That is for two players with their own colors, one edge
//! a turn, who avoid targets.

mod cuts;
mod duel;
mod plan;
mod safe_sets;

pub use duel::Race;
pub use plan::Planner;
