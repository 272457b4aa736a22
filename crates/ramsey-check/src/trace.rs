//! Tells a listener where each proof of a body begins and ends, which only a replay can find out.
//!
//! No verdict depends on this module: a listener is told, and never asked.

use std::fmt;
use std::panic::AssertUnwindSafe;

pub use crate::claim::Statement;
use crate::error::Result;
use crate::proof::Replay;

/// Takes the events of a section, or of the rest of a part, each with the bytes of the file before it, decompressed.
pub type Listener = Box<dyn FnMut(u64, Event)>;

/// Makes the listeners for the part of a statement, on any thread.
pub(crate) struct Tracer(pub AssertUnwindSafe<Box<dyn Fn(Statement) -> Listener + Send + Sync>>);

impl fmt::Debug for Tracer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Tracer")
    }
}

/// What leads to a proof from the one around it.
#[derive(Clone, Copy)]
pub enum Branch {
    /// The pair with this number gets this color.
    Edge(usize, usize),
    /// The turn is stopped.
    Stop,
    /// No move: it is a lemma, a claim, an attack or a component.
    Whole,
}

/// All but `Begin` are about the innermost proof that has begun and not ended.
pub enum Event<'a> {
    /// A proof begins.
    Begin(Branch),
    /// It ends.
    End,
    /// It is that of a claim: of the start, or of the position after its one branch.
    Claim {
        /// Whether it is the latter.
        after_a_move: bool,
    },
    /// Once it ends, it is the latest entry of a list.
    Entry {
        /// The list's number.
        list: usize,
        /// The position: for each color, each vertex's neighbors.
        rows: &'a [[u32; 26]; 3],
        /// The uncolored pairs of a record of pairs, or the marked vertices of a score's sketch.
        note: u128,
    },
}

impl Replay<'_, '_> {
    #[inline]
    pub(crate) fn tell(&mut self, event: Event) {
        if let Some(listener) = &mut self.listener {
            listener(self.stream.offset(), event);
        }
    }

    #[inline]
    pub(crate) fn tell_entry(&mut self, list: usize, note: u128) {
        if let Some(listener) = &mut self.listener {
            listener(self.stream.offset(), Event::Entry { list, rows: &self.position.rows, note });
        }
    }

    /// Does just what `read` does.
    #[inline]
    pub(crate) fn traced<T>(&mut self, branch: Branch, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.tell(Event::Begin(branch));
        read(self).inspect(|_| self.tell(Event::End))
    }
}
