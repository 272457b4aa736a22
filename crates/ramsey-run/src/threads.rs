//! The threads of a run.

use crate::{Budget, Limit};

/// The stack of each thread. A search recurses once for each edge, with a position in each frame.
pub const STACK_BYTES: usize = 16 << 20;

/// Runs `work` in a new rayon pool of that many threads, each with a deep stack and under [`Budget::watch`].
pub fn in_pool<T: Send>(threads: usize, budget: &Budget, work: impl FnOnce() -> T + Send) -> Result<T, Limit> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES);
    // What unwinds in a task comes out of `install`, so a pool's thread itself never fails.
    let ran = pool.build_scoped(|thread| _ = budget.watch(|| thread.run()), |pool| budget.watch(|| pool.install(work)));
    ran.unwrap_or_else(|_| Err(no_room(threads, budget)))
}

/// Runs `work` on that many threads at once, this one among them. Unlike a rayon broadcast, it does not need the
/// pool's threads, one of which may be busy talking to other ranks. If the system refuses a thread, the rest go on.
pub fn side_by_side(threads: usize, work: impl Fn() + Sync) {
    std::thread::scope(|scope| {
        (1..threads).for_each(|_| _ = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, &work));
        work();
    });
}

/// The limit to report when the system refuses that many threads.
pub fn no_room(threads: usize, budget: &Budget) -> Limit {
    let needed = (threads * STACK_BYTES) as u64;
    Limit::Memory { work: "starting the threads", needed, allowed: budget.memory.min(needed - 1) }
}
