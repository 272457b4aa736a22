//! How threads share one search: ABDADA, as Weill named it.
//!
//! All threads search the same position depth first and share one table. A thread that meets a position which another
//! is working on, by any move but the first, puts that move off until it has tried the rest. A thread whose work
//! another has made needless notices that at its next poll, and unwinds.

use crate::transposition::{Facts, SearchKey, TranspositionTable};
use ramsey_run::{Budget, Progress};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

/// More spend less time on polls, and stop later.
const NODES_BETWEEN_POLLS: u64 = 128;
/// Positions with fewer edges in play are settled before another thread would gain by knowing of them.
const LEAST_SHARED_SIZE: usize = 18;
/// More lock the progress bar less often, and make it jump.
const NODES_PER_PROGRESS: u64 = 4096;
/// More make fewer collisions, and take longer to clear for a round.
const BUSY_SLOTS: usize = 1 << 14;

/// Why a search returned without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The round is over.
    Stop,
    /// Another thread is working on this position.
    Busy,
    /// Another thread has answered the question at this depth of the path.
    Overtaken(usize),
}

/// What the threads share during a stretch of search. Between rounds the table may grow or be saved.
pub struct Round<'a> {
    table: &'a TranspositionTable,
    budget: &'a Budget,
    progress: &'a dyn Progress,
    pub nodes: AtomicU64,
    pub is_over: AtomicBool,
    pub yields_to_growth: bool,
    /// Hashes of positions that some thread is working on. A collision only changes the order of moves.
    busy: Vec<AtomicU64>,
}

impl<'a> Round<'a> {
    pub fn new(
        table: &'a TranspositionTable,
        threads: usize,
        budget: &'a Budget,
        progress: &'a dyn Progress,
    ) -> Round<'a> {
        let busy = (0..if threads > 1 { BUSY_SLOTS } else { 0 }).map(|_| AtomicU64::new(0)).collect();
        let (nodes, is_over) = Default::default();
        Round { table, budget, progress, nodes, is_over, yields_to_growth: false, busy }
    }
}

/// One thread's limits and counts, and the questions that it is working on.
pub struct Worker<'a> {
    pub table: &'a TranspositionTable,
    round: &'a Round<'a>,
    nodes: u64,
    work: u64,
    reported_nodes: u64,
    next_poll: u64,
    is_peeking: bool,
    filled_slots: usize,
    /// The questions that this thread has announced, each with the facts that would answer it.
    path: Vec<(SearchKey, Facts)>,
}

impl<'a> Worker<'a> {
    pub fn new(round: &'a Round<'a>) -> Self {
        let (nodes, reported_nodes, next_poll, is_peeking, filled_slots, path) = Default::default();
        Worker { table: round.table, round, nodes, work: 0, reported_nodes, next_poll, is_peeking, filled_slots, path }
    }

    /// Counts a position that is about to be expanded.
    #[inline(always)]
    pub fn count_node(&mut self) -> Result<(), Halt> {
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        self.nodes += 1;
        self.add_work(1);
        Ok(())
    }

    /// Counts about that many microseconds that no node stands for.
    #[inline(always)]
    pub fn add_work(&mut self, microseconds: u64) {
        self.work += microseconds;
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Halt> {
        if self.is_peeking {
            return Err(Halt::Stop);
        }
        let round = self.round;
        let nodes_left = round.budget.nodes.saturating_sub(self.report());
        if nodes_left == 0
            || round.is_over.load(Relaxed)
            || round.budget.poll().is_err()
            || round.yields_to_growth && self.table.wants_to_grow()
        {
            round.is_over.store(true, Relaxed);
            return Err(Halt::Stop);
        }
        self.next_poll = self.nodes + nodes_left.min(NODES_BETWEEN_POLLS);
        let answered = self.path.iter().position(|(key, answers)| self.table.facts(key) & answers != 0);
        answered.map_or(Ok(()), |depth| Err(Halt::Overtaken(depth)))
    }

    /// Adds this thread's counts to the round's, and returns the round's nodes.
    fn report(&mut self) -> u64 {
        self.table.count_filled(std::mem::take(&mut self.filled_slots));
        let nodes = self.nodes - std::mem::replace(&mut self.reported_nodes, self.nodes);
        let before = self.round.nodes.fetch_add(nodes, Relaxed);
        let steps = (before + nodes) / NODES_PER_PROGRESS - before / NODES_PER_PROGRESS;
        if steps > 0 {
            self.round.progress.advance(steps * NODES_PER_PROGRESS);
        }
        before + nodes
    }
}

impl Drop for Worker<'_> {
    fn drop(&mut self) {
        self.report();
    }
}

/// A search that runs on a worker.
pub trait Search<'a>: Sized {
    fn worker(&mut self) -> &mut Worker<'a>;

    /// Added to the effort of an entry with these facts, to keep it for longer.
    fn extra_worth(facts: Facts) -> u8;

    /// The answer of `search`, unless it would have to expand a position.
    fn without_expanding<T>(&mut self, search: impl FnOnce(&mut Self) -> Result<T, Halt>) -> Option<T> {
        let next_poll = std::mem::take(&mut self.worker().next_poll);
        self.worker().is_peeking = true;
        let (found, worker) = (search(self), self.worker());
        (worker.is_peeking, worker.next_poll) = (false, next_poll);
        found.ok()
    }

    /// The facts of `key`, with at least one of `answers`: from the table, or else from `search`, which gets the facts
    /// so far.
    #[inline(always)]
    fn settle(
        &mut self,
        (key, answers): (&SearchKey, Facts),
        size: usize,
        may_defer: bool,
        mut search: impl FnMut(&mut Self, Facts) -> Result<Facts, Halt>,
    ) -> Result<Facts, Halt> {
        let round = self.worker().round;
        let is_shared = size >= LEAST_SHARED_SIZE && !round.busy.is_empty();
        loop {
            let known = round.table.facts(key);
            if known & answers != 0 {
                return Ok(known);
            }
            let mut mark = None;
            if is_shared {
                let slot = &round.busy[key.hash as usize % BUSY_SLOTS];
                if slot.load(Relaxed) != key.hash {
                    slot.store(key.hash, Relaxed);
                    mark = Some(slot);
                } else if may_defer {
                    return Err(Halt::Busy);
                }
                self.worker().path.push((*key, answers));
            }
            let work_before = self.worker().work;
            let (found, worker) = (search(self, known), self.worker());
            if let Ok(facts) = found {
                let effort = (worker.work - work_before + 1).ilog2() as u8 + Self::extra_worth(facts);
                worker.filled_slots += usize::from(round.table.store(key, facts, effort));
            }
            if is_shared {
                worker.path.pop();
                mark.inspect(|slot| slot.store(0, Relaxed));
                if found == Err(Halt::Overtaken(worker.path.len())) {
                    continue;
                }
            }
            return found;
        }
    }

    /// Whether `is_good` accepts any of `options`. It is told whether it may put an option off as [`Halt::Busy`].
    #[inline(always)]
    fn any<T: Copy>(
        &mut self,
        options: &mut Vec<T>,
        mut is_good: impl FnMut(&mut Self, T, bool) -> Result<bool, Halt>,
    ) -> Result<bool, Halt> {
        let (count, mut index) = (options.len(), 0);
        while let Some(&option) = options.get(index) {
            match is_good(self, option, index > 0 && index < count) {
                Ok(false) => {}
                Err(Halt::Busy) => options.push(option),
                found => return found,
            }
            index += 1;
        }
        Ok(false)
    }
}

/// Buffers that keep their room from one use to the next.
#[derive(Default)]
pub struct Spares<T>(Vec<Box<T>>);

impl<T: Default> Spares<T> {
    #[inline(always)]
    pub fn take(&mut self) -> Box<T> {
        self.0.pop().unwrap_or_default()
    }

    #[inline(always)]
    pub fn give(&mut self, spare: Box<T>) {
        self.0.push(spare);
    }
}
