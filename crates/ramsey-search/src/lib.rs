//! Proof search: the winner of a position, without a table. `docs/proof-search.md` gives the method.
//!
//! [`Prover`] answers many small questions on one thread. [`prove`] answers one large one on all threads and ranks,
//! and writes its certificate. [`online`] does that for Builder and Painter.
//!
//! Internal to `ramsey`: it may change in any release.
#![cfg_attr(doc, doc(hidden))]

// Each module uses only those before it.

mod locking;
mod transposition;

mod abdada;
mod network;
mod position;

mod pairing;

mod breaker;
mod counting;
mod impartial;

mod partisan;
mod scored;

mod proof;
mod tree_search;

mod fitting;
mod parallel;
mod prover;

pub mod online;

pub use fitting::fit_network;
pub use network::Kind as NetworkKind;
pub use parallel::{Findings, Tally, Task, check_budget, prove};
pub use prover::{Prover, Verdict};
