//! The transposition table: facts about whole keys, shared by threads without waiting.
//!
//! A slot is a head and then the key's words. A writer claims the head, and gives it a new version when done; a reader
//! trusts the words only if the head is the same before and after. Facts are bits that only ever get set, so losing
//! an entry costs time and nothing else. The table starts small, and grows between rounds of the search.

use super::entry::{Entry, Facts, HINT_SHIFT};
use super::journal::Journal;
use super::key::SearchKey;
use ramsey_rules::symmetry::MAX_KEY_WORDS;
use ramsey_run::cpu::prefetch;
use ramsey_run::memory::{advise_huge_pages, collect_huge};
use ramsey_run::{Budget, Limit};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize, fence};

const FACTS: u64 = (1 << 28) - 1;
const CONTEXT_SHIFT: u32 = 28;
const CONTEXTS: u64 = (1 << 13) - 1;
const EFFORT_SHIFT: u32 = 41;
const CLAIMED: u64 = 1 << 47;
const VERSION: u64 = 1 << 48;

/// A key lies in one of this many slots, counted from its home. More keep costlier entries, and make a miss slower.
const WINDOW: usize = 6;
/// More make a small search slower to start, and a large one grow less often.
const FEWEST_SLOTS: usize = 512;
/// A larger factor moves the entries less often, and leaves more slots empty.
const GROWTH: usize = 4;
/// More read the clock less often, and stop a pass over the table later.
const WORDS_BETWEEN_POLLS: usize = 1 << 18;

pub struct TranspositionTable {
    words: Vec<AtomicU64>,
    width: usize,
    homes: usize,
    most_homes: usize,
    filled: AtomicUsize,
    pub(super) journal: Journal,
}

impl TranspositionTable {
    /// A table for keys of `width` words. It stays within `memory` bytes even while it grows, or within 50 KB.
    pub fn new(width: usize, memory: u64) -> TranspositionTable {
        let lasting = usize::try_from(memory).unwrap_or(usize::MAX) / (GROWTH + 1) * GROWTH;
        let most_homes = (lasting / (8 * (width + 1))).saturating_sub(2 * WINDOW).max(FEWEST_SLOTS);
        let mut homes = most_homes;
        while homes / GROWTH >= FEWEST_SLOTS {
            homes /= GROWTH;
        }
        let words = collect_huge((0..(homes + WINDOW) * (width + 1)).map(|_| AtomicU64::new(0)));
        TranspositionTable {
            words,
            width,
            homes,
            most_homes,
            filled: AtomicUsize::new(0),
            journal: Journal::new(width, 0),
        }
    }

    /// Begins to keep a journal for checkpoints, in that many more bytes.
    pub fn keep_journal(&mut self, memory: u64) {
        self.journal = Journal::new(self.width, memory);
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn bytes(&self) -> u64 {
        8 * self.words.len() as u64
    }

    /// Threads count the slots that [`TranspositionTable::store`] says they filled, and add them here now and then.
    pub fn count_filled(&self, slots: usize) {
        self.filled.fetch_add(slots, Relaxed);
    }

    pub fn wants_to_grow(&self) -> bool {
        self.lacks_room(0)
    }

    fn lacks_room(&self, entries: usize) -> bool {
        self.homes * GROWTH <= self.most_homes && self.filled.load(Relaxed) + entries > self.homes / 2
    }

    /// Grows until this many more entries leave it half empty, or as far as it may.
    pub fn make_room(&mut self, entries: usize, budget: &Budget) -> Result<(), Limit> {
        while self.lacks_room(entries) {
            self.grow(budget)?;
        }
        Ok(())
    }

    /// If the system refuses the memory, the table keeps its size for good.
    fn grow(&mut self, budget: &Budget) -> Result<(), Limit> {
        let homes = self.homes * GROWTH;
        let (mut words, len) = (Vec::new(), (homes + WINDOW) * (self.width + 1));
        if words.try_reserve_exact(len).is_err() {
            self.most_homes = self.homes;
            return Ok(());
        }
        advise_huge_pages(&mut words);
        while words.len() < len {
            budget.poll()?;
            words.resize_with(len.min(words.len() + WORDS_BETWEEN_POLLS), || AtomicU64::new(0));
        }
        let (journal, mut filled) = (Journal::new(self.width, 0), 0);
        let larger = TranspositionTable { words, homes, filled: AtomicUsize::new(0), journal, ..*self };
        self.for_each_entry(budget, |entry| {
            filled += usize::from(larger.place(&entry.key, entry.facts, entry.effort))
        })?;
        (self.words, self.homes, self.filled) = (larger.words, homes, filled.into());
        Ok(())
    }

    /// Takes `&mut` because no thread may write meanwhile.
    pub(super) fn for_each_entry(&mut self, budget: &Budget, mut visit: impl FnMut(Entry)) -> Result<(), Limit> {
        let width = self.width;
        for slots in self.words.chunks(WORDS_BETWEEN_POLLS.next_multiple_of(width + 1)) {
            budget.poll()?;
            for slot in slots.chunks_exact(width + 1).filter(|slot| slot[0].load(Relaxed) != 0) {
                let (head, mut words) = (slot[0].load(Relaxed), [0; MAX_KEY_WORDS]);
                words.iter_mut().zip(&slot[1..]).for_each(|(word, stored)| *word = stored.load(Relaxed));
                let key = SearchKey::new(words, width, (head >> CONTEXT_SHIFT & CONTEXTS) as u16);
                visit(Entry { key, facts: (head & FACTS) as Facts, effort: effort_of(head) });
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn window(&self, key: &SearchKey) -> &[AtomicU64] {
        let home = ((u128::from(key.hash) * self.homes as u128) >> 64) as usize;
        &self.words[home * (self.width + 1)..][..WINDOW * (self.width + 1)]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: &SearchKey) {
        let window = self.window(key);
        prefetch(window, 0);
        prefetch(window, 8);
    }

    #[inline(always)]
    pub fn facts(&self, key: &SearchKey) -> Facts {
        let mut window = self.window(key);
        while let Some((slot, rest)) = window.split_at_checked(self.width + 1) {
            let head = slot[0].load(Acquire);
            if head == 0 {
                break;
            }
            if holds(slot, head, key) {
                fence(Acquire);
                return if slot[0].load(Relaxed) == head { (head & FACTS) as Facts } else { 0 };
            }
            window = rest;
        }
        0
    }

    /// Adds facts to those of the key. Returns whether that filled an empty slot.
    #[inline(always)]
    pub fn store(&self, key: &SearchKey, facts: Facts, effort: u8) -> bool {
        if self.journal.wants(effort) {
            self.journal.add(&Entry { key: *key, facts, effort });
        }
        self.place(key, facts, effort)
    }

    fn place(&self, key: &SearchKey, facts: Facts, effort: u8) -> bool {
        loop {
            let mut chosen: Option<(&[AtomicU64], u64, bool)> = None;
            for slot in self.window(key).chunks_exact(self.width + 1) {
                let head = slot[0].load(Acquire);
                if head == 0 || holds(slot, head, key) {
                    chosen = Some((slot, head, head != 0));
                    break;
                }
                if head & CLAIMED == 0 && chosen.is_none_or(|(_, other, _)| effort_of(head) < effort_of(other)) {
                    chosen = Some((slot, head, false));
                }
            }
            let Some((slot, head, is_same_key)) = chosen else { return false };
            if slot[0].compare_exchange(head, head | CLAIMED, Acquire, Relaxed).is_err() {
                continue;
            }
            fence(Release);
            slot[1..].iter().zip(&key.words).for_each(|(stored, &word)| stored.store(word, Relaxed));
            let kept = if is_same_key { head } else { 0 };
            let version = (head & !(VERSION - 1)).wrapping_add(VERSION);
            let effort = u64::from(effort.max(effort_of(kept)).min(63)) << EFFORT_SHIFT;
            let context = (u64::from(key.context) & CONTEXTS) << CONTEXT_SHIFT;
            let lasting = if facts >> HINT_SHIFT == 0 { kept } else { kept % (1 << HINT_SHIFT) };
            slot[0].store(version | effort | context | (lasting | u64::from(facts)) & FACTS, Release);
            return head == 0;
        }
    }
}

#[inline(always)]
fn holds(slot: &[AtomicU64], head: u64, key: &SearchKey) -> bool {
    head & (CLAIMED | CONTEXTS << CONTEXT_SHIFT) == u64::from(key.context) << CONTEXT_SHIFT
        && slot[1..].iter().zip(&key.words).all(|(stored, &word)| stored.load(Relaxed) == word)
}

fn effort_of(head: u64) -> u8 {
    (head >> EFFORT_SHIFT) as u8 & 63
}
