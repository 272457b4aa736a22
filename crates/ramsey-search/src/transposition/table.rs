//! The transposition table: facts about whole keys, shared by threads without waiting.
//!
//! Facts are bits that only ever get set, so losing an entry costs time and nothing else. The buckets lie in rows, and
//! the table grows by linear hashing: one thread splits row after row in two, while the others search on. No entry is
//! ever there twice, so the table can take all of its memory.

use super::bucket::{Bucket, SLOTS};
use super::entry::{Entry, Facts};
use super::key::SearchKey;
use ramsey_run::cpu::prefetch;
use ramsey_run::memory::advise_huge_pages;
use ramsey_run::{Budget, Limit};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Mutex, OnceLock};

/// A row has from this many buckets to twice as many, whichever fills the memory. More make a small search slower to
/// start, and leave less memory unused.
const FEWEST_COLUMNS: usize = 64;
/// The table doubles once this many slots in 100 are filled. More lose more entries to full buckets.
const MOST_LOAD: usize = 45;
/// At this many, nearly every bucket is full.
const FULL_LOAD: usize = 92;
/// More finish a doubling sooner, and keep one thread from its polls for longer.
const ROWS_AT_A_TIME: usize = 64;
const SEGMENTS: usize = 32;
/// The words of two cache lines, on which segments begin.
const ALIGNMENT: usize = 16;

pub struct TranspositionTable {
    /// Segment 0 is row 0, and each further one has as many rows as all before it. Each comes with where it begins.
    segments: [OnceLock<(Vec<AtomicU64>, usize)>; SEGMENTS],
    width: usize,
    columns: usize,
    rows: AtomicUsize,
    /// A power of two.
    most_rows: AtomicUsize,
    filled: AtomicUsize,
    growing: Mutex<()>,
}

impl TranspositionTable {
    /// A table for keys of `width` words. It stays within `memory` bytes, or within 30 KB.
    pub fn new(width: usize, memory: u64) -> TranspositionTable {
        let buckets = usize::try_from(memory).unwrap_or(usize::MAX) / (8 * Bucket::words(width));
        let doublings = (buckets / FEWEST_COLUMNS).max(1).ilog2().min(SEGMENTS as u32 - 1);
        let columns = (buckets >> doublings).clamp(FEWEST_COLUMNS, 2 * FEWEST_COLUMNS);
        let (segments, filled, growing) = Default::default();
        let (rows, most_rows) = (1.into(), (1 << doublings).into());
        let table = TranspositionTable { segments, width, columns, rows, most_rows, filled, growing };
        table.segments[0].get_or_init(|| table.segment(1).expect("a row is a few kilobytes"));
        table
    }

    /// Its pages are taken only as they are written to.
    fn segment(&self, rows: usize) -> Option<(Vec<AtomicU64>, usize)> {
        let mut words: Vec<AtomicU64> =
            bytemuck::try_zeroed_vec(rows * self.columns * Bucket::words(self.width) + ALIGNMENT).ok()?;
        advise_huge_pages(&mut words);
        let start = words.as_ptr().align_offset(8 * ALIGNMENT) % ALIGNMENT;
        Some((words, start))
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// With those of a doubling that has begun.
    pub fn bytes(&self) -> u64 {
        self.bytes_of(self.rows.load(Relaxed).next_power_of_two())
    }

    /// What it may grow to.
    pub fn most_bytes(&self) -> u64 {
        self.bytes_of(self.most_rows.load(Relaxed))
    }

    fn bytes_of(&self, rows: usize) -> u64 {
        (8 * rows * self.columns * Bucket::words(self.width)) as u64
    }

    /// Whether it cannot grow, and a new entry nearly always pushes out another.
    pub fn is_full(&self) -> bool {
        100 * self.filled.load(Relaxed) > FULL_LOAD * SLOTS * self.columns * self.most_rows.load(Relaxed)
    }

    fn is_crowded(&self, rows: usize) -> bool {
        100 * self.filled.load(Relaxed) > MOST_LOAD * SLOTS * self.columns * rows
    }

    /// Threads count the slots that [`TranspositionTable::store`] says they filled, and add them here now and then. One
    /// of them then splits some rows, if that is due.
    pub fn count_filled(&self, slots: usize) {
        self.filled.fetch_add(slots, Relaxed);
        let is_due =
            |rows: usize| !rows.is_power_of_two() || rows < self.most_rows.load(Relaxed) && self.is_crowded(rows);
        if is_due(self.rows.load(Relaxed))
            && let Ok(_growing) = self.growing.try_lock()
        {
            let rows = self.rows.load(Relaxed);
            (rows..rows + ROWS_AT_A_TIME).take_while(|&row| is_due(row)).all(|row| self.add_row(row));
        }
    }

    /// If the system refuses the memory, the table keeps its size for good.
    fn add_row(&self, row: usize) -> bool {
        let level = row.ilog2() as usize;
        if row.is_power_of_two() {
            let Some(segment) = self.segment(row) else {
                self.most_rows.store(row, Relaxed);
                return false;
            };
            self.segments[level + 1].get_or_init(|| segment);
        }
        // An entry is not found between this and its move. One that is stored in the old row meanwhile is lost.
        self.rows.store(row + 1, Release);
        for column in 0..self.columns {
            self.bucket_at(row - (1 << level), column).retain(|entry| {
                let moves = entry.key.hash as usize % (2 << level) == row;
                if moves {
                    self.bucket_at(row, column).store(&entry.key, entry.facts, entry.effort);
                }
                !moves
            });
        }
        true
    }

    /// Halves the table, keeping the costliest entries, until it is within `memory` bytes for good or has one row.
    pub fn shrink_to(&mut self, memory: u64) {
        while *self.most_rows.get_mut() > 1 && self.most_bytes() > memory {
            let half = *self.most_rows.get_mut() / 2;
            for row in (half..*self.rows.get_mut()).rev() {
                *self.rows.get_mut() = row;
                self.for_each_in(row, &mut |entry| {
                    self.filled.fetch_sub(usize::from(!self.store(&entry.key, entry.facts, entry.effort)), Relaxed);
                });
            }
            *self.most_rows.get_mut() = half;
            self.segments[half.ilog2() as usize + 1].take();
        }
    }

    /// Other threads may search on, so an entry may be missed or come twice.
    pub fn for_each_entry(&self, budget: &Budget, mut visit: impl FnMut(&Entry)) -> Result<(), Limit> {
        (0..).take_while(|&row| row < self.rows.load(Acquire)).try_for_each(|row| {
            self.for_each_in(row, &mut visit);
            budget.poll()
        })
    }

    fn for_each_in(&self, row: usize, visit: &mut impl FnMut(&Entry)) {
        for column in 0..self.columns {
            self.bucket_at(row, column).retain(|entry| {
                visit(entry);
                true
            });
        }
    }

    #[inline(always)]
    fn bucket_at(&self, row: usize, column: usize) -> Bucket<'_> {
        let segment = (usize::BITS - row.leading_zeros()) as usize;
        let (words, start) = self.segments[segment % SEGMENTS].get().expect("a row's segment is made first");
        let (place, size) = ((row - (1 << segment >> 1)) * self.columns + column, Bucket::words(self.width));
        Bucket { words: &words[start + place * size..][..size], width: self.width }
    }

    #[inline(always)]
    fn bucket(&self, key: &SearchKey) -> Bucket<'_> {
        let rows = self.rows.load(Acquire);
        let mask = usize::MAX >> rows.leading_zeros();
        let row = key.hash as usize & mask;
        let row = std::hint::select_unpredictable(row < rows, row, row & mask >> 1);
        self.bucket_at(row, ((key.hash >> 42) as usize * self.columns) >> 22)
    }

    #[inline(always)]
    pub fn prefetch(&self, key: &SearchKey) {
        let Bucket { words, .. } = self.bucket(key);
        prefetch(words, 0);
        prefetch(words, 8);
    }

    #[inline(always)]
    pub fn facts(&self, key: &SearchKey) -> Facts {
        self.bucket(key).facts(key)
    }

    /// Whether the key's facts seem to have cost a node or more.
    pub fn was_costly(&self, key: &SearchKey) -> bool {
        self.bucket(key).effort(key).is_some_and(|effort| effort > 0)
    }

    /// Adds facts, of which there must be some, to those of the key. Returns whether that filled an empty slot.
    pub fn store(&self, key: &SearchKey, facts: Facts, effort: u8) -> bool {
        self.bucket(key).store(key, facts, effort)
    }

    /// Stores entries that [`Entry::write`] wrote.
    pub fn store_all(&self, bytes: &[u8]) {
        let (size, mut batch) = (Entry::bytes(self.width), Vec::with_capacity(16));
        for entries in bytes.chunks(16 * size) {
            batch.extend(entries.chunks_exact(size).map(Entry::read).inspect(|entry| self.prefetch(&entry.key)));
            self.count_filled(
                batch.drain(..).filter(|entry| self.store(&entry.key, entry.facts, entry.effort)).count(),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(number: u64) -> SearchKey {
        SearchKey::new([number; _], 2, 5)
    }

    fn facts_of(number: u64) -> Facts {
        1 + number as Facts % 1000
    }

    #[test]
    fn it_takes_nearly_all_its_memory_and_shrinks_to_the_costliest_entries() {
        for memory in [700_000, 1 << 20] {
            let mut table = TranspositionTable::new(2, memory);
            let (effort, all) = (|number: u64| number.trailing_zeros() as u8, 1..100_000);
            all.clone().for_each(|its| table.count_filled(table.store(&key(its), facts_of(its), effort(its)).into()));
            assert!(table.is_full() && (memory / 100 * 98..=memory).contains(&table.bytes()), "{}", table.bytes());
            table.shrink_to(memory / 3);
            assert!(table.bytes() <= memory / 3);
            assert!(all.clone().all(|its| [0, facts_of(its)].contains(&table.facts(&key(its)))));
            assert!(all.filter(|&its| effort(its) >= 8).all(|its| table.facts(&key(its)) != 0));
        }
    }

    #[test]
    fn it_loses_little_and_threads_misread_nothing_while_it_grows() {
        // How much several threads lose depends on when the one that splits rows gets its turn.
        for (threads, least_kept) in [(1, 188_000), (4, 1)] {
            let (table, next, count) = (TranspositionTable::new(2, 1 << 30), AtomicU64::new(0), 200_000);
            ramsey_run::threads::side_by_side(threads, || {
                for its in std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&its| its < count) {
                    table.count_filled(table.store(&key(its), facts_of(its), 1).into());
                    assert!([0, facts_of(its / 2)].contains(&table.facts(&key(its / 2))));
                }
            });
            let kept = (0..count).filter(|&number| table.facts(&key(number)) == facts_of(number)).count();
            assert!(kept >= least_kept && table.bytes() < 20 << 20, "{kept} in {}", table.bytes());
        }
    }

    #[test]
    fn facts_add_up_and_a_hint_is_replaced() {
        let (table, hint) = (TranspositionTable::new(2, 0), |hint: Facts| hint << super::super::HINT_SHIFT);
        [1 | hint(5), 4 | hint(2), 8].into_iter().for_each(|facts| _ = table.store(&key(0), facts, 0));
        assert_eq!(table.facts(&key(0)), 13 | hint(2));
        assert_eq!(table.facts(&SearchKey::new([0; _], 2, 4)), 0);
    }
}
