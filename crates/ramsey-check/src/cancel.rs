//! Cancelling a check.
//!
//! Once a check is cancelled, its searches give up with answers that mean nothing. No verdict rests on those:
//! [`check`](crate::check) then returns [`Error::Cancelled`], whatever the replay found.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Weak;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use crate::error::{Error, Result};

/// More ticks between calls of the caller's test spend less time in it, and notice its answer later.
const TICKS_BETWEEN_POLLS: u32 = 512;

/// The caller's test. The wrapper keeps [`Options`](crate::Options) safe to use in `catch_unwind`.
pub(crate) struct CancelTest(pub AssertUnwindSafe<Box<dyn Fn() -> bool + Send + Sync>>);

impl fmt::Debug for CancelTest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("CancelTest")
    }
}

/// Whether one check is cancelled. One thread uses it; the atomics only keep [`Header`](crate::Header) `Sync`.
#[derive(Debug, Default)]
pub(crate) struct Cancellation {
    /// Weak, so that a result does not keep alive what the test has captured.
    test: Weak<CancelTest>,
    /// Stays 0 once cancelled.
    ticks_left: AtomicU32,
    cancelled: AtomicBool,
}

impl Cancellation {
    pub fn new(test: Weak<CancelTest>) -> Cancellation {
        Cancellation { test, ..Cancellation::default() }
    }

    /// Counts a small piece of work, and says whether to give up.
    #[inline]
    pub fn tick(&self) -> bool {
        match self.ticks_left.load(Relaxed).checked_sub(1) {
            Some(left) => self.ticks_left.store(left, Relaxed),
            None => return self.poll(),
        }
        false
    }

    /// Asks the caller, unless the check is cancelled already, and says whether to give up.
    #[cold]
    pub fn poll(&self) -> bool {
        let cancelled = self.has_happened() || self.test.upgrade().is_some_and(|test| (*test.0)());
        self.cancelled.store(cancelled, Relaxed);
        self.ticks_left.store(if cancelled { 0 } else { TICKS_BETWEEN_POLLS }, Relaxed);
        cancelled
    }

    /// Like [`tick`](Self::tick), for work that can fail.
    #[inline]
    pub fn try_tick(&self) -> Result<()> {
        if self.tick() { Err(Error::Cancelled) } else { Ok(()) }
    }

    pub fn has_happened(&self) -> bool {
        self.cancelled.load(Relaxed)
    }
}
