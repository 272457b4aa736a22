//! Which positions other threads and ranks are working on. Marks go by hash: a collision only changes the order of moves.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// More make fewer collisions, and take longer to clear for a round.
const SLOTS: usize = 1 << 14;

/// What a rank tells the others of a position.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    /// It has taken the position up, and would have put it off had it seen a mark.
    Owns,
    /// It works there whoever else does.
    Joins,
    Leaves,
}

/// The ranks at one position, each as the bit of its number modulo 64.
#[derive(Default)]
struct Company {
    hash: AtomicU64,
    present: AtomicU64,
    owners: AtomicU64,
}

pub struct Marks {
    /// Of this rank's threads. Empty if there is one.
    own: Vec<AtomicU64>,
    /// Of the other ranks. Empty if there are none.
    foreign: Vec<Company>,
    /// The bits of the ranks before this one.
    before: u64,
}

impl Marks {
    pub fn new(threads: usize, (rank, ranks): (usize, usize)) -> Marks {
        fn slots<T: Default>(sharers: usize) -> Vec<T> {
            std::iter::repeat_with(T::default).take(if sharers > 1 { SLOTS } else { 0 }).collect()
        }
        Marks { own: slots(threads), foreign: slots(ranks), before: (1 << (rank % 64)) - 1 }
    }

    pub fn has_ranks(&self) -> bool {
        !self.foreign.is_empty()
    }

    #[inline(always)]
    pub fn is_busy(&self, hash: u64) -> bool {
        self.own.get(hash as usize % SLOTS).is_some_and(|slot| slot.load(Relaxed) == hash)
            || self.company(hash).is_some_and(|company| company.present.load(Relaxed) != 0)
    }

    /// Marks a position for this rank's threads, and returns the slot to clear, unless it was marked already.
    #[inline(always)]
    pub fn take(&self, hash: u64) -> Option<&AtomicU64> {
        let slot = self.own.get(hash as usize % SLOTS).filter(|slot| slot.load(Relaxed) != hash);
        slot.inspect(|slot| slot.store(hash, Relaxed))
    }

    #[inline(always)]
    fn company(&self, hash: u64) -> Option<&Company> {
        self.foreign.get(hash as usize % SLOTS).filter(|company| company.hash.load(Relaxed) == hash)
    }

    /// This rank's place among those at a position, and their number.
    #[inline(always)]
    pub fn seat(&self, hash: u64) -> (usize, usize) {
        let present = self.company(hash).map_or(0, |company| company.present.load(Relaxed));
        ((present & self.before).count_ones() as usize, present.count_ones() as usize + 1)
    }

    /// Of two ranks that took a position up before they heard of each other, the later in number gives way.
    pub fn is_owned_by_an_earlier_rank(&self, hash: u64) -> bool {
        self.company(hash).is_some_and(|company| company.owners.load(Relaxed) & self.before != 0)
    }

    /// One thread at a time may call it.
    pub fn hear(&self, rank: usize, mark: Mark, hash: u64) {
        let Company { hash: its, present, owners } = &self.foreign[hash as usize % SLOTS];
        let (bit, is_known) = (1 << (rank % 64), its.load(Relaxed) == hash);
        if is_known || mark != Mark::Leaves {
            for (ranks, is_in) in [(present, mark != Mark::Leaves), (owners, mark == Mark::Owns)] {
                let others = if is_known { ranks.load(Relaxed) & !bit } else { 0 };
                ranks.store(others | if is_in { bit } else { 0 }, Relaxed);
            }
            its.store(hash, Relaxed);
        }
    }
}
