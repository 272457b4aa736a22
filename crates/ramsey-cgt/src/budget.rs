//! Time and memory limits. Every table that can grow asks for its memory before it grows.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use crate::error::{Error, Result};

/// What an [`Arena`](crate::Arena), with the evaluators that work in it, may use. The default is no limit.
///
/// To stop work from another thread, see [`Arena::cancel_when`](crate::Arena::cancel_when).
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    pub(crate) memory: Option<u64>,
    pub(crate) deadline: Option<Instant>,
}

impl Limits {
    /// Ends work with [`Error::OutOfMemory`] before the tables grow past this many bytes.
    pub fn memory(self, bytes: u64) -> Limits {
        Limits { memory: Some(bytes), ..self }
    }

    /// Ends work with [`Error::OutOfTime`] soon after this instant. Printing a value does not read the clock.
    pub fn deadline(self, instant: Instant) -> Limits {
        Limits { deadline: Some(instant), ..self }
    }
}

/// What an arena holds at the moment.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Usage {
    /// Different game values.
    pub values: usize,
    /// Memory in tables, those of its evaluators included.
    pub bytes: u64,
}

/// The memory that an arena and its evaluators share.
#[derive(Clone)]
pub(crate) struct Ledger {
    used: Arc<AtomicU64>,
    limit: u64,
}

impl Ledger {
    pub fn new(limits: Limits) -> Ledger {
        Ledger { used: Arc::default(), limit: limits.memory.unwrap_or(u64::MAX) }
    }

    pub fn used(&self) -> u64 {
        self.used.load(Relaxed)
    }

    pub fn limit(&self) -> u64 {
        self.limit
    }

    pub fn lease(&self) -> Lease {
        Lease { ledger: self.clone(), bytes: 0 }
    }
}

/// A share of a ledger, returned when it is dropped.
pub(crate) struct Lease {
    ledger: Ledger,
    bytes: u64,
}

impl Lease {
    pub fn grow(&mut self, bytes: usize) -> Result<()> {
        let bytes = bytes as u64;
        if bytes > self.ledger.limit.saturating_sub(self.ledger.used()) {
            return Err(Error::OutOfMemory);
        }
        self.ledger.used.fetch_add(bytes, Relaxed);
        self.bytes += bytes;
        Ok(())
    }

    /// Takes a few bytes whatever the limit.
    pub fn overdraw(&mut self, bytes: usize) {
        self.bytes += bytes as u64;
        self.ledger.used.fetch_add(bytes as u64, Relaxed);
    }

    pub fn shrink(&mut self, bytes: usize) {
        self.ledger.used.fetch_sub(bytes as u64, Relaxed);
        self.bytes -= bytes as u64;
    }

    /// Pays for a move from `old` to `new` bytes, during which both exist.
    pub fn reallocate<E>(
        &mut self,
        old: usize,
        new: usize,
        reserve: impl FnOnce() -> std::result::Result<(), E>,
    ) -> Result<()> {
        self.grow(new)?;
        let outcome = reserve().map_err(|_| Error::OutOfMemory);
        self.shrink(if outcome.is_ok() { old } else { new });
        outcome
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.ledger.used.fetch_sub(self.bytes, Relaxed);
    }
}
