//! Counting: a set of edges with which one player is sure to have more moves than the other.
//!
//! A *plan* is a set of edges that are safe all together, to which its player keeps. The [`Planner`] finds a likely
//! one, and a small game, the *duel*, decides whether it holds. That is for two players with their own colors, one edge
//! a turn, who avoid targets. For other turns and for three players, the [`Outlaster`] finds plans in priced [`Lots`]. The
//! [`AvoiderSearch`] shows that a player escapes, from that player's copies alone, and the [`Filler`] that a player
//! does with shared colors.

mod avoider;
mod cuts;
mod duel;
mod filling;
mod lots;
mod outlasting;
mod picker;
mod plan;
mod priced_sets;
mod safe_sets;

pub use avoider::{AvoiderPosition, AvoiderSearch, AvoiderTools, Unreduced, has_an_avoider};
pub use duel::Race;
pub use filling::{Filler, has_filling};
pub use lots::{Lots, has_lots};
pub use outlasting::Outlaster;
pub use plan::Planner;
