//! Numbered trials on many threads.
//!
//! A trial draws its random numbers from the seed and its own number, and results are taken in the order of the
//! numbers. So the threads change nothing, and a run that is cut short holds the first trials, not the quickest.

use ramsey_run::{Budget, Limit, Run, RunError};
use rand::{RngCore, SeedableRng};
use rand_pcg::Pcg64;
use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

/// What the program takes before any work.
const BASE_BYTES: u64 = 16 << 20;
/// The least memory that a search is given for its transposition table.
pub const LEAST_TABLE_BYTES: u64 = 1 << 20;
/// Longer takes less from very short trials, and moves the progress bar less smoothly.
const TIME_BETWEEN_REPORTS: Duration = Duration::from_millis(20);

/// The random numbers of the trial that `path` names.
pub(crate) fn random_for(seed: u64, path: impl IntoIterator<Item = u64>) -> Pcg64 {
    path.into_iter().fold(Pcg64::seed_from_u64(seed), |mut random, step| Pcg64::seed_from_u64(random.next_u64() ^ step))
}

/// How many trials of this size may run at once. Fails if not even one may, or if the time is already up.
pub(crate) fn workers(budget: &Budget, work: &'static str, bytes_each: u64) -> Result<usize, RunError> {
    budget.check_memory(work, BASE_BYTES.saturating_add(bytes_each))?;
    budget.poll()?;
    Ok(((budget.memory - BASE_BYTES) / bytes_each.max(1)).min(rayon::current_num_threads() as u64) as usize)
}

/// The memory for one search's remembered positions. It does not depend on the threads, so neither do node counts.
pub(crate) fn table_bytes(nodes: Option<u64>, memory: u64) -> u64 {
    /// More spares a long search some repeated work, and lets fewer run side by side.
    const MOST: u64 = 256 << 20;
    nodes.map_or(MOST, |nodes| nodes.saturating_mul(128).clamp(LEAST_TABLE_BYTES, MOST)).min(spare_bytes(memory))
}

/// The most that one search may have. If that is too little, it is what a search needs, which [`workers`] refuses.
pub(crate) fn spare_bytes(memory: u64) -> u64 {
    memory.saturating_sub(BASE_BYTES).max(LEAST_TABLE_BYTES)
}

struct Queue<T, F> {
    waiting: BTreeMap<u64, T>,
    taken: u64,
    take: F,
    reported: (u64, Instant),
}

/// Runs `count` trials, or with `None` as many as the budget allows, and hands their results to `take` in order.
pub(crate) fn run_trials<T: Send>(
    run: Run,
    count: Option<u64>,
    workers: usize,
    trial: impl Fn(u64) -> Result<T, Limit> + Sync,
    take: impl FnMut(T) + Send,
) -> Result<(), Limit> {
    let (budget, progress, next) = (run.budget, run.progress, AtomicU64::new(0));
    let queue = Mutex::new(Queue { waiting: BTreeMap::new(), taken: 0, take, reported: (0, Instant::now()) });
    let work = || loop {
        let number = next.fetch_add(1, Ordering::Relaxed);
        if count.is_some_and(|count| number >= count) {
            return Ok(());
        }
        budget.poll()?;
        let result = budget.watch(|| trial(number))??;
        let queue = &mut *queue.lock().expect("no trial panics");
        queue.waiting.insert(number, result);
        while let Some(result) = queue.waiting.remove(&queue.taken) {
            (queue.take)(result);
            queue.taken += 1;
        }
        if queue.reported.1.elapsed() >= TIME_BETWEEN_REPORTS {
            progress.advance(queue.taken - queue.reported.0);
            queue.reported = (queue.taken, Instant::now());
        }
    };
    rayon::broadcast(|thread| if thread.index() < workers { work() } else { Ok(()) }).into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_that_is_cut_short_keeps_only_the_trials_before_the_gap() {
        let (budget, mut taken) = (Budget::with_memory(1 << 30), Vec::new());
        let trial = |number| if number == 40 { Err(Limit::Time) } else { Ok(number) };
        let end = run_trials(Run::alone(&budget), Some(100), 4, trial, |number| taken.push(number));
        assert_eq!((end, taken), (Err(Limit::Time), (0..40).collect()));
    }
}
