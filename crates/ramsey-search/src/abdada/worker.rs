//! One thread of a search: its counts, the questions that it is working on, and its polls.

use super::marks::{Mark, Marks};
use crate::transposition::{Entry, Facts, MOST_EFFORT, SearchKey, TranspositionTable};
use ramsey_run::{Budget, Progress};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

/// More spend less time on polls, and stop later.
const NODES_BETWEEN_POLLS: u64 = 128;
/// Among ranks, polls come about this often if that is sooner. Longer lets ranks repeat more of each other's work.
const TIME_BETWEEN_POLLS: Duration = Duration::from_micros(200);
/// More lock the progress bar less often, and make it jump.
const NODES_PER_PROGRESS: u64 = 4096;
/// Fewer record a search more finely, in a longer list.
const LEAST_NODES_OF_A_SPAN: u64 = 32;
const DEPTHS_IN_PROGRESS: usize = 12;

/// Why a search returned without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The round is over.
    Stop,
    /// Another thread is working on this position.
    Busy,
    /// Another thread has answered the question at this depth of the path, or has the better claim to it.
    Overtaken(usize),
}

/// The thread's nodes when it took a question up, when that one's first option had failed if any did, and when it was
/// answered.
pub type Span = [u64; 3];

/// What a thread has done since its last poll.
#[derive(Default)]
pub struct News {
    pub nodes: u64,
    /// As [`Entry::write`] writes them.
    pub entries: Vec<u8>,
    /// Once more, those that other ranks may be waiting for.
    pub awaited: Vec<u8>,
    pub marks: Vec<(Mark, u64)>,
    pub spans: Vec<Span>,
}

/// Where a thread's news goes: to the checkpoint, and to other ranks.
pub trait Outlet: Sync {
    /// Cheaper entries are of no use to it.
    fn least_effort(&self) -> u8;

    /// Takes the news, and brings in that of other ranks. Returns whether the search may go on.
    fn pass(&self, news: &News) -> bool;
}

/// What the threads share while they work on one question.
pub struct Round<'a> {
    pub(super) table: &'a TranspositionTable,
    pub budget: &'a Budget,
    pub progress: &'a dyn Progress,
    pub(super) marks: Option<&'a Marks>,
    outlet: Option<&'a dyn Outlet>,
    pub nodes: AtomicU64,
    /// The questions that the table answered.
    pub hits: AtomicU64,
    pub is_over: AtomicBool,
}

impl<'a> Round<'a> {
    /// For threads that do not mind each other.
    pub fn new(table: &'a TranspositionTable, budget: &'a Budget, progress: &'a dyn Progress) -> Round<'a> {
        let (marks, outlet, nodes, hits, is_over) = Default::default();
        Round { table, budget, progress, marks, outlet, nodes, hits, is_over }
    }

    pub fn shared(self, marks: &'a Marks, outlet: &'a dyn Outlet) -> Round<'a> {
        Round { marks: Some(marks), outlet: Some(outlet), ..self }
    }
}

/// A question on a thread's path.
pub(super) struct Open {
    pub key: SearchKey,
    /// The facts that would answer it.
    pub answers: Facts,
    pub may_defer: bool,
    /// The options that have failed, and all.
    pub options: (usize, usize),
    pub span: Span,
}

/// One thread's limits and counts, and the questions that it is working on.
pub struct Worker<'a> {
    pub table: &'a TranspositionTable,
    pub(super) round: &'a Round<'a>,
    pub(super) nodes: u64,
    pub(super) work: u64,
    pub(super) hits: u64,
    reported_nodes: u64,
    pub(super) next_poll: u64,
    /// The time and the nodes of the latest poll.
    polled: Option<(Instant, u64)>,
    pub(super) is_peeking: bool,
    filled_slots: usize,
    /// The questions that are large enough to share.
    pub(super) path: Vec<Open>,
    /// How many of those the other ranks have been told of.
    announced: usize,
    /// Whether the innermost question is the last of the path.
    pub(super) is_on_path: bool,
    least_effort: u8,
    news: News,
}

impl<'a> Worker<'a> {
    pub fn new(round: &'a Round<'a>) -> Self {
        Worker {
            table: round.table,
            round,
            nodes: 0,
            work: 0,
            hits: 0,
            reported_nodes: 0,
            next_poll: 0,
            polled: None,
            is_peeking: false,
            filled_slots: 0,
            path: Vec::new(),
            announced: 0,
            is_on_path: false,
            least_effort: u8::MAX,
            news: News::default(),
        }
    }

    /// Runs `search` on a worker of its own, whose work counts as this one's. It is told whether it may expand positions.
    pub fn delegate<T>(&mut self, search: impl FnOnce(&'a Round<'a>, bool) -> T) -> T {
        let (nodes, found) = (self.round.nodes.load(Relaxed), search(self.round, !self.is_peeking));
        self.add_work(self.round.nodes.load(Relaxed) - nodes);
        found
    }

    /// Whether the search is to answer only from what it knows.
    pub fn is_peeking(&self) -> bool {
        self.is_peeking
    }

    pub fn round(&self) -> &'a Round<'a> {
        self.round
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

    /// Stores what was found since the count of work was `work_before`.
    #[inline(always)]
    pub(super) fn store(&mut self, key: &SearchKey, facts: Facts, work_before: u64, extra_worth: u8) {
        let effort = ((self.work - work_before + 1).ilog2() as u8 + extra_worth).min(MOST_EFFORT);
        self.filled_slots += usize::from(self.table.store(key, facts, effort));
        if effort >= self.least_effort {
            Entry { key: *key, facts, effort }.write(self.table.width(), &mut self.news.entries);
        }
        if self.is_on_path && self.announced == self.path.len() {
            Entry { key: *key, facts, effort }.write(self.table.width(), &mut self.news.awaited);
        }
    }

    #[inline(always)]
    pub(super) fn leave(&mut self) {
        let [began, first_failed, _] = self.path[self.path.len() - 1].span;
        if self.nodes - began >= LEAST_NODES_OF_A_SPAN {
            self.news.spans.push([began, first_failed.min(self.nodes), self.nodes]);
        }
        if self.announced == self.path.len() {
            self.announced -= 1;
            self.news.marks.push((Mark::Leaves, self.path[self.announced].key.hash));
        }
        self.path.truncate(self.path.len() - 1);
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Halt> {
        if self.is_peeking {
            return Err(Halt::Stop);
        }
        let (round, mut stride) = (self.round, NODES_BETWEEN_POLLS);
        let marks = round.marks.filter(|marks| marks.has_ranks());
        if marks.is_some() {
            let mark = |open: &Open| (if open.may_defer { Mark::Owns } else { Mark::Joins }, open.key.hash);
            self.news.marks.extend(self.path[self.announced..].iter().map(mark));
            self.announced = self.path.len();
            let (then, nodes) = self.polled.replace((Instant::now(), self.nodes)).unwrap_or((Instant::now(), 0));
            let nodes = (self.nodes - nodes).max(1);
            stride = if then.elapsed() < TIME_BETWEEN_POLLS { nodes + nodes.div_ceil(4) } else { nodes - nodes / 4 };
        }
        let nodes_left = round.budget.nodes.saturating_sub(self.report());
        if nodes_left == 0 || round.is_over.load(Relaxed) || round.budget.poll().is_err() {
            round.is_over.store(true, Relaxed);
            return Err(Halt::Stop);
        }
        self.next_poll = self.nodes + nodes_left.min(stride).min(NODES_BETWEEN_POLLS);
        let is_overtaken = |open: &Open| {
            self.table.facts(&open.key) & open.answers != 0
                || open.may_defer && marks.is_some_and(|marks| marks.is_owned_by_an_earlier_rank(open.key.hash))
        };
        self.path.iter().position(is_overtaken).map_or(Ok(()), |depth| Err(Halt::Overtaken(depth)))
    }

    /// Passes on this thread's counts and news, and returns the round's nodes.
    fn report(&mut self) -> u64 {
        let (round, nodes) = (self.round, self.nodes - std::mem::replace(&mut self.reported_nodes, self.nodes));
        self.table.count_filled(std::mem::take(&mut self.filled_slots));
        if let Some(outlet) = round.outlet {
            self.news.nodes = nodes;
            if !outlet.pass(&self.news) {
                round.is_over.store(true, Relaxed);
            }
            self.least_effort = outlet.least_effort();
            let News { entries, awaited, marks, spans, .. } = &mut self.news;
            _ = (entries.clear(), awaited.clear(), marks.clear(), spans.clear());
        }
        let before = round.nodes.fetch_add(nodes, Relaxed);
        let steps = (before + nodes) / NODES_PER_PROGRESS - before / NODES_PER_PROGRESS;
        if steps > 0 {
            round.progress.advance(steps * NODES_PER_PROGRESS);
            let counts = self.path.iter().map(|open| open.options).filter(|&(_, all)| all > 0).take(DEPTHS_IN_PROGRESS);
            let counts: String = counts.map(|(failed, all)| format!(" {failed}/{all}")).collect();
            if !counts.is_empty() {
                round.progress.detail(&format!("Moves settled, by depth:{counts}"));
            }
        }
        before + nodes
    }
}

impl Drop for Worker<'_> {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.round.hits.fetch_add(self.hits, Relaxed);
            self.report();
        }
    }
}
