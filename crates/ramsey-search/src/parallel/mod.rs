//! One large question on all threads and ranks.
//!
//! An [`Inquiry`](inquiry::Inquiry) asks what is wanted, and its [`Frontier`](frontier::Frontier) cuts that into
//! subproblems. Each rank's [`RankSearch`](rank_search::RankSearch)
//! settles those on all its threads, and writes their lemmas.

mod alone;
mod conclusion;
mod findings;
mod frontier;
mod inquiry;
mod joining;
mod rank_search;
mod ranks;
mod subproblem;
mod task;
#[cfg(test)]
mod tests;

pub use findings::Findings;
pub use ranks::{check_budget, prove};
pub use task::Task;
