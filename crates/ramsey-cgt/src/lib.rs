//! Short combinatorial games in canonical form, and Domineering.
//!
//! An [`Arena`] holds each game value once, in canonical form, and hands out [`Value`] handles. Two games are equal
//! exactly when their handles are. Comparisons and sums are cached.
//!
//! ```
//! use ramsey_cgt::{Arena, Domineering, Expression, Notation, Outcome, Relation};
//!
//! let mut arena = Arena::new();
//! let board = Domineering::new().value(&mut arena, &"2x3".parse()?)?;
//! assert_eq!(arena.text(board, Notation::Braces)?, "{2|-1/2}");
//! assert_eq!(arena.outcome(board), Outcome::Next);
//! assert_eq!(arena.thermograph(board)?.temperature().to_string(), "5/4");
//!
//! let twice = arena.add(board, board)?;
//! let other = "3/2^".parse::<Expression>()?.evaluate(&mut arena)?;
//! assert_eq!(arena.compare(twice, other)?, Relation::Less);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To value another game, implement [`Ruleset`] and give it to an [`Evaluator`].
//!
//! Every result is exact. Work that would pass a limit ends with an [`Error`], and the arena stays usable.

mod arena;
mod budget;
mod canonical;
mod containers;
mod domineering;
mod dyadic;
mod error;
mod explain;
mod expression;
mod number_up_star;
mod order;
mod order_cache;
mod player;
mod ruleset;
mod section;
mod sum;
mod text;
mod thermograph;
mod trajectory;

pub use arena::{Arena, Form, MAX_LISTED_NIMBER, MAX_NESTING, Value};
pub use budget::{Limits, Usage};
pub use domineering::{Domineering, Domino, Shape, ShapeError, Square};
pub use dyadic::Dyadic;
pub use error::Error;
pub use explain::{Reason, Step};
pub use expression::{Comparison, Expression, Operation, Statement, SyntaxError};
pub use order::Relation;
pub use player::{Outcome, Player};
pub use ruleset::{Evaluator, Ruleset};
pub use text::Notation;
pub use thermograph::Thermograph;
