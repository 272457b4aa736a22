//! How `--memory` is divided among slices, threads and the allocator, and how the process is held to it.

use super::Solver;
use super::pages::PAGE;
use super::plan::Round;
use ramsey_run::memory::{self, BASE_BYTES};
use std::ops::RangeInclusive;
use std::sync::atomic::Ordering;

/// What a thread holds for its plans, its compression and a small part, unless the slices are smaller.
pub(crate) const THREAD_BYTES: u64 = 4 << 20;

/// The sheets of a part. More fill the batches better and share each plan among more of them, and leave the cache.
const PART_SHEETS: RangeInclusive<u64> = 8..=40;

/// What a thread holds for each further sheet: its scores, and the lists of its rows.
const SHEET_BYTES: u64 = 2 * PAGE as u64;

/// The pool's last huge page, and the buffers of the files.
const FIXED_BYTES: u64 = 3 << 20;

/// What plans leave, beside that many bytes of slices, to those that are still compressed and to the allocator. Small
/// slices waste more of the heap.
fn slack(slices: u64) -> u64 {
    (slices / 5 * 3).min(slices / 4 + (64 << 20))
}

/// The memory that a run needs, on the threads of the current pool, if its slices take that much at one time.
pub(crate) fn memory_for(slices: u64) -> u64 {
    let threads = rayon::current_num_threads() as u64 * slices.min(THREAD_BYTES);
    (BASE_BYTES + slices.min(FIXED_BYTES) + threads).saturating_add(slices.saturating_add(slack(slices)))
}

/// Parts grow only into memory that is plentiful. Their size changes no result.
pub(super) fn part_sheets(memory: u64) -> usize {
    let spare = memory.saturating_sub(BASE_BYTES) / 16 / rayon::current_num_threads() as u64;
    (spare / SHEET_BYTES).clamp(*PART_SHEETS.start(), *PART_SHEETS.end()) as usize
}

impl Solver<'_> {
    /// The memory that plans may fill with slices.
    pub(super) fn room(&self) -> u64 {
        let thread = THREAD_BYTES + (self.part_sheets as u64 - PART_SHEETS.start()) * SHEET_BYTES;
        let fixed = BASE_BYTES + FIXED_BYTES + rayon::current_num_threads() as u64 * thread;
        let spare = self.run.budget.memory.saturating_sub(fixed);
        spare - slack(spare).min(spare / 8 * 3)
    }

    /// Large slices are in pages and small ones on the heap, and each of the two keeps the memory that it once had. Near
    /// the limit, they give back what this round does not need.
    pub(super) fn make_room(&self, round: &Round, child_bytes: &[u64]) {
        let loads = round.loads.iter().map(|&child| child_bytes[child]);
        let coming = loads.chain(round.tasks.iter().map(|task| task.result_bytes));
        let ((in_use, resident), paged) =
            (self.pool.bytes(), coming.map(|bytes| bytes / PAGE as u64 * PAGE as u64).sum::<u64>());
        let heap = round.used.saturating_sub(in_use + paged);
        let kept = self.heap_bytes.fetch_max(heap, Ordering::Relaxed).max(heap);
        // A long run also leaves holes in the heap, which only the system can count.
        let is_near = memory::process_bytes("VmRSS").is_some_and(|bytes| bytes > self.run.budget.memory / 8 * 7);
        if is_near || resident.max(in_use + paged) + kept > round.used + round.free {
            memory::trim();
            self.heap_bytes.store(heap, Ordering::Relaxed);
            self.pool.shrink_to(in_use + paged + round.free);
        }
    }
}
