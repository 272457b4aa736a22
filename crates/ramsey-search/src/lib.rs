//! Proof search: the winner of a position, without a table. `docs/proof-search.md` gives the method.
//!
//! [`Prover`] answers many small questions on one thread. [`prove`] answers one large one: a [`Frontier`] cuts it into
//! [`Subproblem`]s, and each process's [`Searcher`] settles those on all its threads and writes their lemmas.
//!
//! | Modules | Job |
//! | --- | --- |
//! | `forcing` | The search for any game |
//! | `nimbers`, `survey`, `triangles` | The search for impartial ones |
//! | `frame`, `residual`, `plain` | Positions, as what is left of them or as the rules hold them |
//! | `plan`, `cuts`, `duel`, `narrowing` | Counting |
//! | `conflicts`, `choices`, `ordering` | Dominance and the order of moves |
//! | `keying`, `labeling`, `table`, `checkpoint` | Remembering positions |
//! | `writer`, `nimber_writer`, `written`, `conclusion` | The certificate |
#![cfg_attr(doc, doc(hidden))]

mod checkpoint;
mod choices;
mod conclusion;
mod conflicts;
mod cuts;
mod duel;
mod engine;
mod forcing;
mod frame;
mod frontier;
mod key;
mod keying;
mod labeling;
mod mask;
mod narrowing;
mod nimber_writer;
mod nimbers;
mod ordering;
mod plain;
mod plan;
mod prove;
mod prover;
mod ranks;
mod residual;
mod searcher;
mod space;
mod survey;
mod table;
#[cfg(target_arch = "x86_64")]
mod triangles;
mod worker;
mod writer;
mod written;

pub use conclusion::further_rules;
pub use frontier::{Frontier, Subproblem};
pub use prove::Findings;
pub use prover::{Prover, Verdict};
pub use ranks::{check_budget, prove};
pub use searcher::Searcher;
pub use writer::Sink;
