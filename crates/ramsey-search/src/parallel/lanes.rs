//! The gaps that are still to be walked, in *lanes*: stacks, each of which gives one section a round.
//!
//! A section cites only those of earlier rounds, so all of a round can be written, and later checked, side by side. A
//! lane keeps to one region of the proof, where its own earlier sections have most of what it needs.

/// More can be checked by more threads, and write more proofs twice.
const FEWEST_LANES: usize = 16;

pub struct Lanes {
    pub stacks: Vec<Vec<u8>>,
    gap_bytes: usize,
}

impl Lanes {
    /// For that many threads on all ranks together.
    pub fn new(threads: usize, gap_bytes: usize) -> Lanes {
        Lanes { stacks: vec![Vec::new(); FEWEST_LANES.next_multiple_of(threads).max(2 * threads)], gap_bytes }
    }

    pub fn is_empty(&self) -> bool {
        self.stacks.iter().all(Vec::is_empty)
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

/// Puts gaps on a stack, the first on top.
pub fn push(stack: &mut Vec<u8>, gaps: &[u8], gap_bytes: usize) {
    stack.extend(gaps.rchunks(gap_bytes).flatten());
}
