//! What every command runs with: its limits, its progress meter and its output.

use crate::args::CommonArgs;
use crate::failure::{Failure, Kind};
use crate::job::Job;
use crate::progress::Meter;
use crate::report;
use ramsey_rules::{Game, Position};
use ramsey_run::{Budget, Checkpoint, Ranks, Run};
use serde_json::Value as Json;
use signal_hook::{consts, flag};
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::time::Instant;

pub struct Context {
    pub job: &'static Job,
    pub args: CommonArgs,
    pub budget: Budget,
    pub progress: Meter,
    pub began: Instant,
    interrupted: std::sync::Arc<std::sync::atomic::AtomicBool>,
}

impl Context {
    pub fn new(args: &CommonArgs, job: &'static Job) -> Result<Context, Failure> {
        let began = Instant::now();
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(args.threads.map_or((cores / job.ranks_on_processors).max(1), usize::from))
            .stack_size(ramsey_run::threads::STACK_BYTES);
        pool.build_global()
            .map_err(|error| Failure::new(Kind::Memory, format!("the threads could not start: {error}")))?;
        // More than the machine has would end in the out-of-memory killer, whatever the flag says.
        let free = free_memory() / job.ranks_on_machine as u64;
        let mut budget = Budget::with_memory(args.memory.map_or(free / 10 * 9, |asked| asked.min(free)));
        budget.deadline = args.time_limit.and_then(|limit| began.checked_add(limit));
        let interrupted = std::sync::Arc::<std::sync::atomic::AtomicBool>::default();
        budget.cancel = std::sync::Arc::clone(&interrupted).into();
        Ok(Context {
            interrupted,
            job,
            args: args.clone(),
            budget,
            progress: Meter::new(args.quiet || !job.is_leader()),
            began,
        })
    }

    pub fn run(&self) -> Run<'_> {
        Run { budget: &self.budget, progress: &self.progress, ranks: self.job }
    }

    /// Fails unless every rank has this game and start. It must come before any rank can answer.
    pub fn agree_on(&self, game: &Game, start: &Position) -> Result<(), Failure> {
        if self.job.count_agreeing(&game.file_stem(start)) != self.job.count() {
            let cause = "the ranks read different games or positions";
            return Err(Failure::input(cause).and("Only one of them gets standard input, so use a file"));
        }
        Ok(())
    }

    /// The checkpoint folder of a run, which the leader locks for all ranks.
    pub fn checkpoint(&self, out: &Path, kind: &str, game: &Game, start: &Position) -> Result<Checkpoint, Failure> {
        Ok(Checkpoint::for_game(out, kind, game, start, self.job)?)
    }

    /// From now on, a first Ctrl-C or signal to end interrupts the budget, and a second Ctrl-C ends the process.
    pub fn stop_gently_on_signals(&self) {
        let interrupted = &self.interrupted;
        // Without a handler the signal just ends the process, which checkpoints survive too.
        let _ = flag::register_conditional_default(consts::SIGINT, interrupted.clone());
        for signal in [
            consts::SIGINT,
            consts::SIGTERM,
            #[cfg(unix)]
            consts::SIGUSR1,
        ] {
            let _ = flag::register(signal, interrupted.clone());
        }
    }

    /// Prints the answer: the object with `--json`, and else the text.
    pub fn answer(&self, json: Json, text: impl Display) -> Result<(), Failure> {
        if self.args.json { self.print(report::versioned(json)) } else { self.print(text) }
    }

    /// Prints a line to standard output, if this is the rank that prints.
    pub fn print(&self, text: impl Display) -> Result<(), Failure> {
        if !self.job.is_leader() {
            return Ok(());
        }
        self.progress.clear();
        writeln!(io::stdout(), "{text}").map_err(Failure::io(Path::new("standard output")))
    }
}

fn free_memory() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    // A control group's use counts the page cache, which gives way, so take off only what is resident.
    let in_group = system.cgroup_limits().map_or(u64::MAX, |group| group.total_memory.saturating_sub(group.rss));
    match system.available_memory() {
        0 => in_group,
        available => available.min(in_group),
    }
}
