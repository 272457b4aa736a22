//! The costly entries since the table was last saved.
//!
//! Reading through a large table takes many seconds, and a run that is told to stop has one. It saves these instead.

use super::entry::Entry;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Lower leaves a later run less to search again, and has the threads meet at the lock more often.
const LEAST_EFFORT: u8 = 6;
/// More keep cheaper entries for longer, and take longer to write.
const MOST_WORDS: usize = 1 << 21;

pub struct Journal {
    width: usize,
    most_words: usize,
    /// Rises whenever the journal is full.
    least_effort: AtomicU8,
    words: Mutex<Vec<u64>>,
}

impl Journal {
    /// For keys of `width` words. With no memory it keeps nothing.
    pub fn new(width: usize, memory: u64) -> Journal {
        let most_words = (memory / 16).min(MOST_WORDS as u64) as usize;
        let least_effort = if most_words == 0 { u8::MAX } else { LEAST_EFFORT };
        Journal { width, most_words, least_effort: least_effort.into(), words: Mutex::default() }
    }

    #[inline(always)]
    pub fn wants(&self, effort: u8) -> bool {
        effort >= self.least_effort.load(Relaxed)
    }

    #[cold]
    pub fn add(&self, entry: &Entry) {
        let mut words = self.words();
        words.extend(entry.to_words(self.width));
        while words.len() > self.most_words {
            self.least_effort.fetch_add(1, Relaxed);
            let kept = words.chunks(self.width + 1).filter(|entry| self.wants(Entry::from_words(entry).effort));
            *words = kept.flatten().copied().collect();
        }
    }

    /// The entries, each as its words.
    pub fn words(&self) -> MutexGuard<'_, Vec<u64>> {
        self.words.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn clear(&mut self) {
        *self = Journal::new(self.width, 16 * self.most_words as u64);
    }
}
