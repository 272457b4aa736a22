//! The transposition table: facts about whole keys, shared by threads without waiting.
//!
//! A slot is a head and then the key's words. A writer claims the head, and gives it a new version when done; a reader
//! trusts the words only if the head is the same before and after. Facts are bits that only ever get set, so losing
//! an entry costs time and nothing else. The table starts small, and grows between rounds of the search.

use super::key::Key;
use ramsey_rules::symmetry::MAX_KEY_WORDS;
use ramsey_run::cpu::prefetch;
use ramsey_run::memory::{advise_huge_pages, collect_huge};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize, fence};

/// 18 bits that only ever get set, and above them a hint of 10 that a later one replaces. 0 means nothing is known.
pub(super) type Facts = u32;
pub(super) const HINT_SHIFT: u32 = 18;

const FACTS: u64 = (1 << 28) - 1;
const CONTEXT_SHIFT: u32 = 28;
const CONTEXTS: u64 = (1 << 13) - 1;
const EFFORT_SHIFT: u32 = 41;
const CLAIMED: u64 = 1 << 47;
const VERSION: u64 = 1 << 48;

/// A key lies in one of this many slots, counted from its home.
const WINDOW: usize = 6;
const FEWEST_SLOTS: usize = 512;
const GROWTH: usize = 4;

pub(super) struct Entry {
    pub key: Key,
    pub facts: Facts,
    /// The binary logarithm of the nodes that the facts cost. The cheapest entry gives way.
    pub effort: u8,
}

pub(super) struct Table {
    words: Vec<AtomicU64>,
    width: usize,
    homes: usize,
    most_homes: usize,
    filled: AtomicUsize,
}

impl Table {
    /// A table for keys of `width` words. It stays within `memory` bytes even while it grows, or within 50 KB.
    pub fn new(width: usize, memory: u64) -> Table {
        let lasting = usize::try_from(memory).unwrap_or(usize::MAX) / (GROWTH + 1) * GROWTH;
        let most_homes = (lasting / (8 * (width + 1))).saturating_sub(2 * WINDOW).max(FEWEST_SLOTS);
        let mut homes = most_homes;
        while homes / GROWTH >= FEWEST_SLOTS {
            homes /= GROWTH;
        }
        let words = collect_huge((0..(homes + WINDOW) * (width + 1)).map(|_| AtomicU64::new(0)));
        Table { words, width, homes, most_homes, filled: AtomicUsize::new(0) }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn bytes(&self) -> u64 {
        8 * self.words.len() as u64
    }

    /// Threads count the slots that [`Table::store`] says they filled, and add them here now and then.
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
    pub fn make_room(&mut self, entries: usize) {
        while self.lacks_room(entries) {
            self.grow();
        }
    }

    /// If the system refuses the memory, the table keeps its size for good.
    fn grow(&mut self) {
        let homes = self.homes * GROWTH;
        let (mut words, len) = (Vec::new(), (homes + WINDOW) * (self.width + 1));
        if words.try_reserve_exact(len).is_err() {
            self.most_homes = self.homes;
            return;
        }
        advise_huge_pages(&mut words);
        words.resize_with(len, || AtomicU64::new(0));
        let larger = Table { words, homes, filled: AtomicUsize::new(0), ..*self };
        larger.count_filled(self.entries().filter(|entry| larger.store(&entry.key, entry.facts, entry.effort)).count());
        *self = larger;
    }

    /// Takes `&mut` because no thread may write meanwhile.
    pub fn entries(&mut self) -> impl Iterator<Item = Entry> {
        let width = self.width;
        self.words.chunks_exact(width + 1).filter(|slot| slot[0].load(Relaxed) != 0).map(move |slot| {
            let (head, mut words) = (slot[0].load(Relaxed), [0; MAX_KEY_WORDS]);
            words.iter_mut().zip(&slot[1..]).for_each(|(word, stored)| *word = stored.load(Relaxed));
            let key = Key::new(words, width, (head >> CONTEXT_SHIFT & CONTEXTS) as u16);
            Entry { key, facts: (head & FACTS) as Facts, effort: effort_of(head) }
        })
    }

    #[inline(always)]
    fn window(&self, key: &Key) -> &[AtomicU64] {
        let home = ((u128::from(key.hash) * self.homes as u128) >> 64) as usize;
        &self.words[home * (self.width + 1)..][..WINDOW * (self.width + 1)]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: &Key) {
        let window = self.window(key);
        prefetch(window, 0);
        prefetch(window, 8);
    }

    #[inline(always)]
    pub fn facts(&self, key: &Key) -> Facts {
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
    pub fn store(&self, key: &Key, facts: Facts, effort: u8) -> bool {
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
fn holds(slot: &[AtomicU64], head: u64, key: &Key) -> bool {
    head & (CLAIMED | CONTEXTS << CONTEXT_SHIFT) == u64::from(key.context) << CONTEXT_SHIFT
        && slot[1..].iter().zip(&key.words).all(|(stored, &word)| stored.load(Relaxed) == word)
}

fn effort_of(head: u64) -> u8 {
    (head >> EFFORT_SHIFT) as u8 & 63
}
