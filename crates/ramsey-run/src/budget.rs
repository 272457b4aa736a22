//! What a run may use, and which part of that ran out.

use bytesize::ByteSize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Stops a long call from another thread. Clones share one flag, which stays raised.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Asks the call to save what it has and return.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`Cancel::cancel`] was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// For a flag that something else raises, such as a signal handler.
impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Cancel {
        Cancel(flag)
    }
}

/// What cut a run short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// The work does not fit.
    #[error("{work} needs about {} of memory, and {} is allowed", ByteSize(*needed), ByteSize(*allowed))]
    Memory {
        /// What needs the memory, as the subject of a sentence.
        work: &'static str,
        /// The bytes that it needs, at the least.
        needed: u64,
        /// The bytes that it may have.
        allowed: u64,
    },
    /// The deadline passed.
    #[error("the time limit was reached")]
    Time,
    /// A search expanded as many positions as it may.
    #[error("the node limit was reached")]
    Nodes,
    /// The run was cancelled.
    #[error("the run was interrupted")]
    Cancelled,
}

/// What a run may use.
#[derive(Clone, Debug)]
pub struct Budget {
    /// Bytes, for this process.
    pub memory: u64,
    /// When the time is up.
    pub deadline: Option<Instant>,
    /// The positions that a search may expand.
    pub nodes: u64,
    /// Stops the run at its next poll.
    pub cancel: Cancel,
}

impl Budget {
    /// A budget with no other limit.
    pub fn with_memory(memory: u64) -> Budget {
        Budget { memory, deadline: None, nodes: u64::MAX, cancel: Cancel::default() }
    }

    /// A budget with no limit at all.
    pub fn unlimited() -> Budget {
        Budget::with_memory(u64::MAX)
    }

    /// This budget, ending no later than `deadline`.
    pub fn until(&self, deadline: Instant) -> Budget {
        Budget { deadline: Some(self.deadline.map_or(deadline, |own| own.min(deadline))), ..self.clone() }
    }

    /// This budget, with only a fraction of the time that is left.
    pub fn share_of_time(&self, fraction: f64) -> Budget {
        self.time_left().map_or_else(|| self.clone(), |left| self.until(Instant::now() + left.mul_f64(fraction)))
    }

    /// `None` if there is no deadline.
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Fails once the run is cancelled or its time is up. Long work calls it several times a second.
    pub fn poll(&self) -> Result<(), Limit> {
        if self.cancel.is_cancelled() {
            return Err(Limit::Cancelled);
        }
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(Limit::Time),
            _ => Ok(()),
        }
    }

    /// Fails if `work`, named as the subject of a sentence, needs more bytes than are allowed.
    pub fn check_memory(&self, work: &'static str, needed: u64) -> Result<(), Limit> {
        if needed > self.memory { Err(Limit::Memory { work, needed, allowed: self.memory }) } else { Ok(()) }
    }
}
