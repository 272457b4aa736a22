//! One rank's search: all its threads, its table and its checkpoint.

use super::subproblem::{Question, Subproblem};
use super::task::Task;
use crate::abdada::Round;
use crate::partisan::{AndOrSearch, Candidates};
use crate::position::{Space, StaticVerdict};
use crate::proof::{Sink, Writer};
use crate::transposition::checkpoint;
use crate::tree_search::{AnySpace, TreeSearch, with_space};
use ramsey_certificate::Part;
use ramsey_rules::{Edge, Move, Position};
use ramsey_run::memory::BASE_BYTES;
use ramsey_run::{Budget, Checkpoint, Limit, Run, RunError, Silent};
use std::time::{Duration, Instant};

/// Set aside for buffers and compression, and for each thread's stack of positions.
const FIXED_BYTES: u64 = 6 << 20;
const THREAD_BYTES: u64 = 256 << 10;
const LEAST_TABLE_BYTES: u64 = 1 << 20;
/// The journal has this fraction of the memory. A larger one loses less at a stop, and leaves the table less.
const JOURNAL_SHARE: u64 = 64;

/// The time between checkpoints doubles from the first to the longest, and is at least 20 times what one takes.
/// Shorter loses less to a kill, and spends more on saving.
const FIRST_INTERVAL: Duration = Duration::from_secs(4);
const LONGEST_INTERVAL: Duration = Duration::from_secs(300);
/// What a run that has to stop may spend on saving its table. Longer saves a larger table, and answers later.
const LAST_SAVE: Duration = Duration::from_millis(400);

/// Settles the subproblems of one start, on as many threads as rayon's current pool has.
pub struct RankSearch<'a> {
    search: TreeSearch,
    checkpoint: Option<&'a Checkpoint>,
    run: Run<'a>,
    /// For the table and the certificate writer together.
    memory: u64,
    threads: usize,
    interval: Duration,
    next_save: Instant,
    saved_nodes: u64,
    /// The time spent on subproblems.
    pub searching: Duration,
}

impl<'a> RankSearch<'a> {
    pub fn least_memory() -> u64 {
        set_aside() + LEAST_TABLE_BYTES
    }

    /// Takes up what the checkpoint holds. For a certificate, half of the memory is kept for
    /// [`RankSearch::write_lemmas`].
    pub fn new(task: Task<'a>, run: Run<'a>) -> Result<RankSearch<'a>, RunError> {
        let Task { game, start, length, certificate, checkpoint, .. } = task;
        run.budget.check_memory("the search", RankSearch::least_memory())?;
        run.budget.poll()?;
        // A budget too small for the program itself still gets the least table.
        let spare = (run.budget.memory - set_aside()).saturating_sub(BASE_BYTES).max(LEAST_TABLE_BYTES);
        let memory = spare - spare / JOURNAL_SHARE;
        let for_table = if certificate.is_some() { memory / 2 } else { memory };
        let mut search = TreeSearch::new(AnySpace::new(game, start, length), for_table);
        if let Some(checkpoint) = checkpoint {
            search.table.keep_journal(spare / JOURNAL_SHARE);
            if let Some(nodes) = checkpoint::load(&mut search.table, checkpoint, run)? {
                run.progress.note(&format!("Going on from the checkpoint in {}", checkpoint.folder().display()));
                search.nodes = nodes;
            }
        }
        Ok(RankSearch {
            saved_nodes: search.nodes,
            search,
            checkpoint,
            run,
            memory,
            threads: rayon::current_num_threads(),
            interval: FIRST_INTERVAL,
            next_save: Instant::now() + FIRST_INTERVAL,
            searching: Duration::ZERO,
        })
    }

    /// The positions that this rank has expanded, in earlier runs too.
    pub fn nodes(&self) -> u64 {
        self.search.nodes
    }

    /// Whether the victim can be forced to lose, or `None` if the subproblem's nodes were not enough. It saves
    /// checkpoints when they are due.
    pub fn solve(&mut self, subproblem: &Subproblem, budget: &Budget) -> Result<Option<bool>, RunError> {
        let last_node = self.nodes().saturating_add(subproblem.nodes.saturating_mul(self.threads as u64));
        let mut is_forced = None;
        while self.nodes() < last_node && is_forced.is_none() {
            budget.poll()?;
            if Instant::now() >= self.next_save {
                self.save(budget)?;
            }
            let (began, budget) = (Instant::now(), &Budget { nodes: last_node - self.nodes(), ..budget.clone() });
            let Question { victim, horizon } = subproblem.question;
            let (question, run) = ((&subproblem.position, victim, horizon), Run { budget, ..self.run });
            is_forced = self.search.forces(question, self.threads, Some(self.next_save), run);
            self.searching += began.elapsed();
        }
        Ok(is_forced)
    }

    fn save(&mut self, budget: &Budget) -> Result<(), RunError> {
        let (began, nodes) = (Instant::now(), self.nodes());
        if let Some(checkpoint) = self.checkpoint.filter(|_| self.saved_nodes != nodes) {
            checkpoint::save_table(&mut self.search.table, nodes, checkpoint, Run { budget, ..self.run })?;
            self.saved_nodes = nodes;
        }
        self.interval = (2 * self.interval).min(LONGEST_INTERVAL).max(20 * began.elapsed());
        self.next_save = Instant::now() + self.interval;
        Ok(())
    }

    /// Saves before the certificate is written, if the search was long enough for a checkpoint to come due.
    pub fn save_if_long(&mut self) -> Result<(), RunError> {
        if self.interval == FIRST_INTERVAL {
            return Ok(());
        }
        self.save(self.run.budget).or_else(|error| if let RunError::Limit(_) = error { Ok(()) } else { Err(error) })
    }

    /// Saves the table if that takes only a moment, and else the journal.
    pub fn save_last(&mut self) -> Result<(), RunError> {
        match (self.save(&Budget::unlimited().until(Instant::now() + LAST_SAVE)), self.checkpoint) {
            (Err(RunError::Limit(Limit::Time)), Some(checkpoint)) => {
                checkpoint::save_journal(&self.search.table, self.nodes(), checkpoint, self.run.ranks.rank())
            }
            (saved, _) => saved,
        }
    }

    /// The answer, if that is known without searching. The game must not have ended or reached the horizon.
    pub fn peek(&self, position: &Position, Question { victim, horizon }: Question) -> Option<bool> {
        let round = Round::new(&self.search.table, 1, self.run.budget, &Silent);
        with_space!(&self.search.space, space => {
            AndOrSearch::new(space, &round).peek(&space.node(position, horizon), victim)
        })
    }

    /// The legal moves, the most promising first, but for those on the dominated edges, which come with them.
    pub fn ranked_moves(&self, position: &Position, question: Question) -> (Vec<Move>, Vec<(Edge, Edge)>) {
        let round = Round::new(&self.search.table, 1, self.run.budget, &Silent);
        with_space!(&self.search.space, space => {
            let node = space.node(position, question.horizon);
            let candidates = match space.verdict(&node) {
                StaticVerdict::Open => *AndOrSearch::new(space, &round).candidates(&node, question.victim),
                _ => Candidates::default(),
            };
            let mut steps = space.game().moves(position);
            steps.retain(|&step| !candidates.dominates(step));
            steps.sort_by_cached_key(|step| candidates.moves.iter().position(|its| its == step).unwrap_or(usize::MAX));
            (steps, candidates.dominated)
        })
    }

    /// Writes one lemma for each of these positions, from which the part's statement must hold. The bytes depend on
    /// nothing that comes before them in the part.
    pub fn write_lemmas(&self, part: Part, positions: &[Position], sink: &mut Sink) -> Result<(), RunError> {
        let (run, table) = (self.run, &self.search.table);
        let round = Round::new(table, 1, run.budget, &Silent);
        let (memory, mut sink) = (self.memory.saturating_sub(table.bytes()), |bytes: &[u8]| sink(bytes));
        run.budget.watch(|| {
            with_space!(&self.search.space, space => {
                Writer::new(AndOrSearch::new(space, &round), part, memory, run, &mut sink).lemmas(positions)
            })
        })?
    }
}

fn set_aside() -> u64 {
    FIXED_BYTES + THREAD_BYTES * rayon::current_num_threads() as u64
}
