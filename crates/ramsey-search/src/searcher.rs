//! One process's search: all its threads, its table and its checkpoint.

use super::checkpoint as saved;
use super::engine::{Engine, Method, with_space};
use super::frontier::Subproblem;
use super::space::{Choices, Glance, Space};
use super::worker::{Round, Worker};
use super::writer::{Fault, Sink, Writer};
use ramsey_certificate::Part;
use ramsey_rules::{Game, Player, Position};
use ramsey_run::{Budget, Checkpoint, Limit, Run, RunError, Silent};
use std::time::{Duration, Instant};

/// Set aside for buffers and compression, and for each thread's stack of positions.
const FIXED_BYTES: u64 = 6 << 20;
const THREAD_BYTES: u64 = 256 << 10;
const LEAST_TABLE_BYTES: u64 = 1 << 20;

/// The time between checkpoints doubles from the first to the longest, and is at least 20 times what one takes.
const FIRST_INTERVAL: Duration = Duration::from_secs(4);
const LONGEST_INTERVAL: Duration = Duration::from_secs(300);

/// Settles the subproblems of one start, on the threads of rayon's current pool.
pub struct Searcher<'a> {
    engine: Engine,
    checkpoint: &'a Checkpoint,
    run: Run<'a>,
    /// For the table and the certificate writer together.
    memory: u64,
    threads: usize,
    interval: Duration,
    next_save: Instant,
    saved_nodes: u64,
}

impl<'a> Searcher<'a> {
    pub(super) fn least_memory() -> u64 {
        set_aside() + LEAST_TABLE_BYTES
    }

    /// Takes up any checkpoint in `checkpoint`. The game must not have ended at `start`. With `will_write`, half of the
    /// memory is kept for [`Searcher::write_lemmas`].
    pub fn new(
        game: &Game,
        start: &Position,
        will_write: bool,
        checkpoint: &'a Checkpoint,
        run: Run<'a>,
    ) -> Result<Searcher<'a>, RunError> {
        run.budget.check_memory("the search", Searcher::least_memory())?;
        run.budget.poll()?;
        let memory = run.budget.memory - set_aside();
        let mut engine = Engine::new(Method::new(game, start), if will_write { memory / 2 } else { memory });
        if saved::load(&mut engine, checkpoint, run)? && run.ranks.rank() == 0 {
            run.progress.note(&format!("Going on from the checkpoint in {}", checkpoint.folder().display()));
        }
        let (next_save, saved_nodes) = (Instant::now() + FIRST_INTERVAL, engine.nodes);
        Ok(Searcher {
            engine,
            checkpoint,
            run,
            memory,
            threads: rayon::current_num_threads(),
            interval: FIRST_INTERVAL,
            next_save,
            saved_nodes,
        })
    }

    /// The positions that this rank has expanded, in earlier runs too.
    pub fn nodes(&self) -> u64 {
        self.engine.nodes
    }

    /// Whether the victim can be forced to lose, or `None` if the subproblem's nodes were not enough. It saves
    /// checkpoints when they are due, and before it fails for time.
    pub fn solve(&mut self, subproblem: &Subproblem) -> Result<Option<bool>, RunError> {
        self.solve_within(subproblem, self.run.budget)
    }

    /// The same, with the deadline and the interruption of another budget.
    pub(super) fn solve_within(&mut self, subproblem: &Subproblem, budget: &Budget) -> Result<Option<bool>, RunError> {
        let threads = self.threads;
        let last_node = self.nodes().saturating_add(subproblem.nodes.saturating_mul(threads as u64));
        while self.nodes() < last_node {
            if let Err(error) = budget.poll() {
                return self.save().and(Err(error.into()));
            }
            if Instant::now() >= self.next_save {
                self.save()?;
            }
            let budget = &Budget { nodes: last_node - self.nodes(), ..budget.until(self.next_save) };
            if let Some(is_forced) =
                self.engine.forces(&subproblem.position, subproblem.victim, threads, Run { budget, ..self.run })
            {
                return Ok(Some(is_forced));
            }
        }
        Ok(None)
    }

    /// Writes a checkpoint, unless nothing was searched since the last.
    pub fn save(&mut self) -> Result<(), RunError> {
        let began = Instant::now();
        if self.saved_nodes != self.nodes() {
            saved::save(&mut self.engine.table, self.engine.nodes, self.checkpoint, self.run.ranks.rank())?;
            self.saved_nodes = self.nodes();
        }
        self.interval = (2 * self.interval).min(LONGEST_INTERVAL).max(20 * began.elapsed());
        self.next_save = Instant::now() + self.interval;
        Ok(())
    }

    /// Whether a checkpoint has come due since the search began.
    pub(super) fn is_long(&self) -> bool {
        self.interval > FIRST_INTERVAL
    }

    /// Whether the victim can be forced to lose, if that is known without searching. The game must not have ended.
    pub(super) fn peek(&self, position: &Position, victim: Player) -> Option<bool> {
        let round = Round::new(&self.engine.table, 1, self.run.budget, &Silent);
        with_space!(&self.engine.method, space => Worker::new(space, &round).peek(&space.node(position), victim))
    }

    /// The moves that the search would try.
    pub(super) fn choices(&self, position: &Position, victim: Player) -> Choices {
        let (round, mut choices) = (Round::new(&self.engine.table, 1, self.run.budget, &Silent), Choices::default());
        with_space!(&self.engine.method, space => {
            let (mut worker, node) = (Worker::new(space, &round), space.node(position));
            match space.glance(&node) {
                Glance::Open => {
                    space.count(&node, &mut worker.scratch);
                    space.choose(&node, victim, &mut worker.scratch, &mut choices);
                }
                Glance::Impartial => choices.moves = Space::impartial_moves(&mut worker, &node),
                _ => {}
            }
        });
        choices
    }

    /// Writes one lemma for each of these positions, from which the part's statement must hold. The bytes depend on
    /// nothing that comes before them in the part.
    pub fn write_lemmas(&self, part: Part, positions: &[Position], sink: &mut Sink) -> Result<(), RunError> {
        let (run, table) = (self.run, &self.engine.table);
        let round = Round::new(table, 1, run.budget, &Silent);
        let (memory, mut sink) = (self.memory.saturating_sub(table.bytes()), |bytes: &[u8]| sink(bytes));
        let written = with_space!(&self.engine.method, space => {
            Writer::new(Worker::new(space, &round), part, memory, run, &mut sink).lemmas(positions)
        });
        written.map_err(|fault| match fault {
            Fault::Halted => run.budget.poll().err().unwrap_or(Limit::Time).into(),
            Fault::Failed(error) => match *error {
                RunError::Limit(Limit::Memory { work, needed, allowed }) => {
                    let elsewhere = run.budget.memory - allowed;
                    Limit::Memory { work, needed: needed + elsewhere, allowed: run.budget.memory }.into()
                }
                error => error,
            },
        })
    }
}

fn set_aside() -> u64 {
    FIXED_BYTES + THREAD_BYTES * rayon::current_num_threads() as u64
}
