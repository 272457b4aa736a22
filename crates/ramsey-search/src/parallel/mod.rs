//! One large question on all threads and ranks.
//!
//! A [`Frontier`](frontier::Frontier) cuts it into subproblems. Each rank's [`RankSearch`](rank_search::RankSearch)
//! settles those on all its threads, and writes their lemmas.

mod alone;
mod conclusion;
mod findings;
mod frontier;
mod joining;
mod rank_search;
mod ranks;
mod subproblem;
#[cfg(test)]
mod tests;

pub use findings::Findings;
pub use ranks::{check_budget, prove};
