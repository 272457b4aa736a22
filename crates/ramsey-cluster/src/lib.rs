//! The ranks of an MPI job, and how a process learns that it is one. Internal to `ramsey`: it may change in any release.
#![cfg_attr(doc, doc(hidden))]

mod launch;
#[cfg(feature = "mpi")]
mod mailbox;
#[cfg(feature = "mpi")]
mod world;
#[cfg(not(feature = "mpi"))]
#[path = "no_world.rs"]
mod world;

pub use launch::{ALONE_VARIABLE, launched_ranks};
pub use world::World;

use std::time::Duration;

/// What a rank's exchanges have cost so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traffic {
    /// Until the last rank came to each exchange.
    pub waiting: Duration,
    /// From then on.
    pub exchanging: Duration,
    /// To other ranks.
    pub bytes_sent: u64,
    /// The same.
    pub messages_sent: u64,
}

/// Why processes that were launched together cannot work as one job.
#[derive(Debug, thiserror::Error)]
pub enum JoinError {
    /// The feature `mpi` is off.
    #[error(
        "this build has no MPI, so each would do the whole work and write the same files. Build it with `--features mpi`"
    )]
    NoMpi,
    /// A process can join only once.
    #[error("MPI was already started")]
    Joined,
    /// The MPI library grants only this thread level.
    #[error("this MPI library grants the thread level {0}, and Serialized is needed")]
    ThreadLevel(String),
    /// This variable holds no number.
    #[error("{0} is {1:?}, and must be a whole number")]
    NoNumber(&'static str, std::ffi::OsString),
    /// The MPI library knows nothing of the others.
    #[error("MPI sees only this one. The launcher and the MPI library do not match; with srun, try --mpi=pmix")]
    Unseen,
}
