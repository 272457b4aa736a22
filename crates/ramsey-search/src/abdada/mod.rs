//! How threads and ranks share one search: ABDADA, as Weill named it.
//!
//! All search the same position depth first. A thread that meets a position which another is working on, by any move but
//! the first, puts that move off until it has tried the rest. A thread whose work another has made needless notices that
//! at its next poll, and unwinds. Threads share a table and see each other's marks at once. Ranks hear of marks and
//! results a little later, so those at one position also begin with different moves.

mod marks;
mod worker;

pub use marks::{Mark, Marks};
pub use worker::{Halt, News, Outlet, Round, Span, Worker};

use crate::transposition::{Facts, SearchKey};
use std::sync::atomic::Ordering::Relaxed;
use worker::Open;

/// Positions with fewer edges in play are settled before another thread would gain by knowing of them.
const LEAST_SHARED_SIZE: usize = 18;

/// A search that runs on a worker.
pub trait Search<'a>: Sized {
    fn worker(&mut self) -> &mut Worker<'a>;

    /// Added to the effort of an entry with these facts, to keep it for longer.
    fn extra_worth(_: Facts) -> u8 {
        0
    }

    /// The answer of `search`, unless it would have to expand a position.
    fn without_expanding<T>(&mut self, search: impl FnOnce(&mut Self) -> Result<T, Halt>) -> Option<T> {
        let next_poll = std::mem::take(&mut self.worker().next_poll);
        let was_peeking = std::mem::replace(&mut self.worker().is_peeking, true);
        let (found, worker) = (search(self), self.worker());
        (worker.is_peeking, worker.next_poll) = (was_peeking, next_poll);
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
        let marks = round.marks.filter(|_| size >= LEAST_SHARED_SIZE);
        loop {
            let (known, worker) = (round.table.facts(key), self.worker());
            if known & answers != 0 {
                worker.hits += 1;
                return Ok(known);
            }
            let mut mark = None;
            if let Some(marks) = marks {
                if may_defer && marks.is_busy(key.hash) {
                    return Err(Halt::Busy);
                }
                mark = marks.take(key.hash);
                let span = [worker.nodes, u64::MAX, u64::MAX];
                worker.path.push(Open { key: *key, answers, may_defer, options: (0, 0), span });
            }
            let (work_before, was_on_path) = (worker.work, std::mem::replace(&mut worker.is_on_path, marks.is_some()));
            let (found, worker) = (search(self, known), self.worker());
            if let Ok(facts) = found {
                worker.store(key, facts, work_before, Self::extra_worth(facts));
            }
            worker.is_on_path = was_on_path;
            if marks.is_some() {
                worker.leave();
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
        while index < options.len() {
            let worker = self.worker();
            if let (true, Some(marks), Some(open)) = (worker.is_on_path, worker.round.marks, worker.path.last_mut()) {
                open.options = (index + count - options.len(), count);
                if index == 1 {
                    open.span[1] = open.span[1].min(worker.nodes);
                }
                if (index == 1 || index == count) && marks.has_ranks() {
                    deal(&mut options[index..], marks.seat(open.key.hash));
                }
            }
            match is_good(self, options[index], index > 0 && index < count) {
                Ok(false) => {}
                Err(Halt::Busy) => options.push(options[index]),
                found => return found,
            }
            index += 1;
        }
        Ok(false)
    }
}

/// Brings to the front those options that fall to this seat if they are dealt out in turn.
fn deal<T>(options: &mut [T], (seat, seats): (usize, usize)) {
    if seats > 1 {
        for (front, place) in (seat % options.len()..options.len()).step_by(seats).enumerate() {
            options[front..=place].rotate_right(1);
        }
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
