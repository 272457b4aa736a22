//! A cache of comparisons that may forget, and never errs: each slot holds the whole question.

use crate::arena::Value;
use crate::budget::{Lease, Ledger};

/// More spares a large computation some doublings, and costs every small one.
const FIRST_SLOTS: usize = 256;

/// The cache doubles after this many stores for each slot. Answering again often beats a read from main memory.
const STORES_PER_SLOT: usize = 16;

/// The cache takes at most one part in this many of the memory limit.
const MEMORY_SHARE: u64 = 8;

/// A slot is a [`Question`] plus its answer in the lowest bit. An empty one asks about 0 and 0, which nobody does.
pub(crate) struct OrderCache {
    slots: Vec<u64>,
    stores_until_growth: usize,
    max_bytes: u64,
    lease: Lease,
}

/// Whether one game is at most another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Question(u64);

impl Question {
    pub fn new(low: Value, high: Value) -> Question {
        Question(u64::from(low.0) << 32 | u64::from(high.0) << 1)
    }

    fn slot(self, slots: usize) -> usize {
        (self.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - slots.trailing_zeros())) as usize
    }
}

impl OrderCache {
    pub fn new(ledger: &Ledger) -> OrderCache {
        OrderCache {
            slots: vec![0; FIRST_SLOTS],
            stores_until_growth: FIRST_SLOTS * STORES_PER_SLOT,
            max_bytes: ledger.limit() / MEMORY_SHARE,
            lease: ledger.lease(),
        }
    }

    #[inline(always)]
    pub fn get(&self, question: Question) -> Option<bool> {
        let slot = self.slots[question.slot(self.slots.len())];
        (slot & !1 == question.0).then_some(slot & 1 == 1)
    }

    #[inline]
    pub fn insert(&mut self, question: Question, answer: bool) {
        let slot = question.slot(self.slots.len());
        self.slots[slot] = question.0 | u64::from(answer);
        self.stores_until_growth -= 1;
        if self.stores_until_growth == 0 {
            self.grow();
        }
    }

    /// Doubles the cache if the memory is there. It works at any size.
    #[cold]
    fn grow(&mut self) {
        let (old_bytes, count) = (size_of_val(&self.slots[..]), 2 * self.slots.len());
        self.stores_until_growth = count * STORES_PER_SLOT;
        let mut slots = Vec::new();
        if 2 * old_bytes as u64 > self.max_bytes
            || slots.try_reserve_exact(count).is_err()
            || self.lease.grow(2 * old_bytes).is_err()
        {
            return;
        }
        slots.resize(count, 0);
        for &slot in self.slots.iter().filter(|&&slot| slot != 0) {
            slots[Question(slot & !1).slot(count)] = slot;
        }
        if std::mem::replace(&mut self.slots, slots).len() > FIRST_SLOTS {
            self.lease.shrink(old_bytes);
        }
    }
}
