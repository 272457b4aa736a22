//! A few entries under one sequence lock.
//!
//! A bucket is a *control* word and then its slots. The control has a version, which is odd while a thread writes, and
//! for each slot a *label*: 0 if it is empty, or else some bits of its key's hash and its effort. A reader trusts a slot
//! only if the control is the same before and after.

use super::entry::{Entry, Facts, HINT_SHIFT, MOST_EFFORT};
use super::key::{FACTS_SHIFT, SearchKey};
use ramsey_rules::symmetry::MAX_KEY_WORDS;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

pub const SLOTS: usize = 5;
const LABEL_BITS: usize = 10;
const LABEL: u64 = (1 << LABEL_BITS) - 1;
/// Of a label: the effort plus 1. The rest is the tag.
const EFFORT: u64 = 31;
/// The lowest bit of each label.
const EACH: u64 = ((1 << (SLOTS * LABEL_BITS)) - 1) / LABEL;
const VERSION: u64 = 1 << (SLOTS * LABEL_BITS);

#[derive(Clone, Copy)]
pub struct Bucket<'a> {
    pub words: &'a [AtomicU64],
    pub width: usize,
}

#[inline(always)]
fn tag(key: &SearchKey) -> u64 {
    key.hash >> 32 & LABEL & !EFFORT
}

#[inline(always)]
fn label(control: u64, slot: usize) -> u64 {
    control >> (LABEL_BITS * slot) & LABEL
}

impl<'a> Bucket<'a> {
    pub const fn words(width: usize) -> usize {
        1 + SLOTS * width
    }

    #[inline(always)]
    fn slot(self, slot: usize) -> &'a [AtomicU64] {
        &self.words[1 + slot * self.width..][..self.width]
    }

    /// The key's slot and facts, as of this control.
    #[inline(always)]
    fn find(self, control: u64, key: &SearchKey) -> Option<(usize, Facts)> {
        // The sum carries into a label's sixth bit unless the tags are the same.
        let differences = (control ^ (tag(key) * EACH)) >> 5 & (EFFORT * EACH);
        let mut alike = !(differences + EFFORT * EACH) & EACH << 5;
        while alike != 0 {
            let slot = alike.trailing_zeros() as usize / LABEL_BITS;
            let (last, rest) = self.slot(slot).split_last()?;
            let last = last.load(Relaxed);
            let is_same = last % (1 << FACTS_SHIFT) == key.words[rest.len()]
                && rest.iter().zip(&key.words).all(|(stored, &word)| stored.load(Relaxed) == word);
            if is_same && label(control, slot) != 0 {
                return Some((slot, (last >> FACTS_SHIFT) as Facts));
            }
            alike &= alike - 1;
        }
        None
    }

    /// 0 also if a thread is writing here.
    #[inline(always)]
    pub fn facts(self, key: &SearchKey) -> Facts {
        let control = self.words[0].load(Acquire);
        let Some((_, facts)) = self.find(control, key) else { return 0 };
        fence(Acquire);
        if control & VERSION == 0 && self.words[0].load(Relaxed) == control { facts } else { 0 }
    }

    /// Another thread's writing may make it wrong.
    pub fn effort(self, key: &SearchKey) -> Option<u8> {
        let control = self.words[0].load(Acquire);
        self.find(control, key).map(|(slot, _)| (label(control, slot) & EFFORT) as u8 - 1)
    }

    /// Lets `change` alter the slots and their labels, with no other writer.
    #[inline(always)]
    fn locked<T>(self, change: impl FnOnce(&mut u64) -> T) -> T {
        let mut control = self.words[0].fetch_or(VERSION, Acquire);
        while control & VERSION != 0 {
            std::thread::yield_now();
            control = self.words[0].fetch_or(VERSION, Acquire);
        }
        fence(Release);
        let result = change(&mut control);
        self.words[0].store(control.wrapping_add(2 * VERSION), Release);
        result
    }

    /// Adds facts to those of the key. Returns whether that filled an empty slot.
    #[inline(always)]
    pub fn store(self, key: &SearchKey, facts: Facts, effort: u8) -> bool {
        self.locked(|control| {
            let cheapest = || (0..SLOTS).min_by_key(|&slot| label(*control, slot) & EFFORT).unwrap_or(0);
            let (slot, known) = self.find(*control, key).unwrap_or_else(|| (cheapest(), 0));
            let before = label(*control, slot);
            let effort = (u64::from(effort.min(MOST_EFFORT)) + 1).max(if known == 0 { 0 } else { before & EFFORT });
            let facts = facts | if facts >> HINT_SHIFT == 0 { known } else { known % (1 << HINT_SHIFT) };
            let words = self.slot(slot);
            words.iter().zip(&key.words).for_each(|(stored, &word)| stored.store(word, Relaxed));
            words[self.width - 1].store(key.words[self.width - 1] | u64::from(facts) << FACTS_SHIFT, Relaxed);
            *control ^= (before ^ (tag(key) | effort)) << (LABEL_BITS * slot);
            before == 0
        })
    }

    /// Shows `keep` each entry, and empties the slots of those that it does not want.
    pub fn retain(self, mut keep: impl FnMut(&Entry) -> bool) {
        if self.words[0].load(Relaxed).is_multiple_of(VERSION) {
            return;
        }
        self.locked(|control| {
            for slot in 0..SLOTS {
                let Some(effort) = (label(*control, slot) & EFFORT).checked_sub(1) else { continue };
                let mut words = [0; MAX_KEY_WORDS];
                words.iter_mut().zip(self.slot(slot)).for_each(|(word, stored)| *word = stored.load(Relaxed));
                let facts = (words[self.width - 1] >> FACTS_SHIFT) as Facts;
                words[self.width - 1] %= 1 << FACTS_SHIFT;
                if !keep(&Entry { key: SearchKey::of_words(words, self.width), facts, effort: effort as u8 }) {
                    *control &= !(LABEL << (LABEL_BITS * slot));
                }
            }
        });
    }
}
