//! What any long computation needs: a budget, threads, ranks, progress, checkpoints, and files that appear whole.
//!
//! Internal to `ramsey`: it may change in any release.
#![cfg_attr(doc, doc(hidden))]

mod atomic_file;
mod budget;
mod checkpoint;
pub mod cpu;
mod error;
mod lock;
pub mod memory;
mod progress;
mod ranks;
pub mod threads;
mod watch;
pub mod wire;

pub use atomic_file::{AtomicFile, publish};
pub use budget::{Budget, Cancel, Limit};
pub use checkpoint::Checkpoint;
pub use error::{CheckpointFault, RunError};
pub use progress::{Progress, Silent};
pub use ranks::{Alone, Ranks};

/// What a long computation may use, and where it reports.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    /// When to give up.
    pub budget: &'a Budget,
    /// Where to report.
    pub progress: &'a dyn Progress,
    /// The processes that share the work.
    pub ranks: &'a dyn Ranks,
}

impl<'a> Run<'a> {
    /// One silent process.
    pub fn alone(budget: &'a Budget) -> Run<'a> {
        Run { budget, progress: &Silent, ranks: &Alone }
    }
}
