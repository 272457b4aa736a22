//! The gaps that are still to be walked, in *lanes*: stacks, each of which gives one section a round.
//!
//! A section cites only those of earlier rounds, so all of a round can be written, and later checked, side by side. A
//! lane keeps to one region of the proof, where its own earlier sections have most of what it needs.

use rustc_hash::FxHashSet;

/// A long part has at least this many. More can be checked by more threads, and write more proofs twice.
const LANES: usize = 16;

pub struct Lanes {
    pub stacks: Vec<Vec<u8>>,
    threads: usize,
    gap_bytes: usize,
    /// The hashes of the gaps since the lanes were last empty. A gap that is dropped in error comes up again after that.
    seen: FxHashSet<[u8; 8]>,
}

impl Lanes {
    /// For that many threads on all ranks together.
    pub fn new(threads: usize, gap_bytes: usize) -> Lanes {
        Lanes { stacks: vec![Vec::new(); threads], threads, gap_bytes, seen: FxHashSet::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.stacks.iter().all(Vec::is_empty)
    }

    /// Takes a stack back, and puts its walk's gaps on it, the first on top. Lanes that had the same gap would write the
    /// same proofs side by side.
    pub fn put(&mut self, lane: usize, mut stack: Vec<u8>, gaps: &[u8]) {
        let is_new = |gap: &&[u8]| gap.last_chunk().is_some_and(|&hash| self.seen.insert(hash));
        stack.extend(gaps.chunks(self.gap_bytes).filter(is_new).collect::<Vec<_>>().into_iter().rev().flatten());
        self.stacks[lane] = stack;
    }

    /// Begins anew, once they are empty.
    pub fn reset(&mut self) {
        *self = Lanes::new(self.threads, self.gap_bytes);
    }

    /// Has about that many lanes from now on, if that is more and the threads can use them.
    pub fn widen(&mut self, wanted: usize) {
        let count = wanted.min(LANES.max(2 * self.threads)).next_multiple_of(self.threads);
        self.stacks.resize(count.max(self.stacks.len()), Vec::new());
    }

    /// Gives each empty lane the lower half of the longest.
    pub fn balance(&mut self) {
        for lane in 0..self.stacks.len() {
            if self.stacks[lane].is_empty() {
                let longest = self.stacks.iter_mut().max_by_key(|stack| stack.len()).expect("there are lanes");
                self.stacks[lane] = longest.drain(..longest.len() / self.gap_bytes / 2 * self.gap_bytes).collect();
            }
        }
    }
}
