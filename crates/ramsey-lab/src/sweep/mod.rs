//! Many games, each with a budget of its own.

mod grid;

pub use grid::{Entry, GridError, Setting, read_grids};

use crate::LEAST_TABLE_BYTES;
use crate::trials::{run_trials, spare_bytes, table_bytes, workers};
use ramsey_rules::{Game, Outcome, Position, Value};
use ramsey_run::{Budget, Checkpoint, Limit, Run, RunError};
use ramsey_search::{Prover, Verdict};
use ramsey_table::Table;
use std::path::Path;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Method {
    /// A search for the outcome, on one thread.
    Prove,
    /// A table, on all threads, which also gives the length and the classes.
    Solve,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Job {
    pub game: Game,
    pub position: Position,
    pub method: Method,
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
    pub memory: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finding {
    pub outcome: Result<Outcome, Limit>,
    pub length: Option<u16>,
    pub classes: Option<u64>,
    pub nodes: Option<u64>,
    pub took: Duration,
}

impl Job {
    /// The tighter of this job's limits, from now on, and the sweep's.
    fn budget(&self, sweep: &Budget) -> Budget {
        let own_deadline = self.time.and_then(|time| Instant::now().checked_add(time));
        Budget {
            memory: sweep.memory.min(self.memory.unwrap_or(u64::MAX)),
            deadline: own_deadline.into_iter().chain(sweep.deadline).min(),
            ..sweep.clone()
        }
    }

    fn table_bytes(&self, sweep: &Budget) -> u64 {
        match self.memory {
            Some(asked) => asked.min(spare_bytes(sweep.memory)),
            None => table_bytes(self.nodes, sweep.memory),
        }
    }
}

/// Fails if the sweep's own budget is too small to start.
pub fn check_budget(budget: &Budget) -> Result<(), RunError> {
    workers(budget, "a sweep", LEAST_TABLE_BYTES).map(drop)
}

/// Does the searches side by side, then the tables one by one, and hands each finding to `record` with its job's
/// place as soon as it is made. A job that the sweep's own budget cuts short has none.
pub fn run(
    jobs: &[&Job],
    out: &Path,
    run: Run,
    record: &(dyn Fn(usize, Finding) -> Result<(), RunError> + Sync),
) -> Result<Option<Limit>, RunError> {
    let (budget, failure) = (run.budget, OnceLock::new());
    let (searches, tables): (Vec<usize>, Vec<usize>) =
        (0..jobs.len()).partition(|&at| jobs[at].method == Method::Prove);
    let most_bytes = searches.iter().map(|&at| jobs[at].table_bytes(budget)).max().unwrap_or(0);
    let workers = workers(budget, "a search", most_bytes)?;

    run.progress.begin("Searching", Some(searches.len() as u64));
    let trial = |number: u64| {
        let at = searches[number as usize];
        if failure.get().is_some() {
            return Err(Limit::Cancelled);
        }
        if let Err(error) = record(at, search(jobs[at], budget)?) {
            let _ = failure.set(error);
        }
        Ok(())
    };
    let stop = run_trials(run, Some(searches.len() as u64), workers, trial, |()| ()).err();
    if let Some(error) = failure.into_inner() {
        return Err(error);
    }
    if stop.is_some() {
        return Ok(stop);
    }

    run.progress.begin("Solving", Some(tables.len() as u64));
    for at in tables {
        run.progress.detail(&jobs[at].game.to_string());
        match tabulate(jobs[at], out, budget) {
            Err(RunError::Limit(limit)) => return Ok(Some(limit)),
            finding => record(at, finding?)?,
        }
        run.progress.advance(1);
    }
    Ok(None)
}

fn search(job: &Job, sweep: &Budget) -> Result<Finding, Limit> {
    let began = Instant::now();
    let limits = &Budget { nodes: job.nodes.unwrap_or(u64::MAX), ..job.budget(sweep) };
    let verdict = Prover::new(&job.game, job.table_bytes(sweep)).decide(&job.position, limits);
    let outcome = match verdict {
        Verdict::Proved { outcome, .. } => Ok(outcome),
        Verdict::Unknown { nodes } if job.nodes.is_some_and(|most| nodes >= most) => Err(Limit::Nodes),
        Verdict::Unknown { .. } => sweep.poll().map(|()| Err(Limit::Time))?,
    };
    Ok(Finding { outcome, length: None, classes: None, nodes: Some(verdict.nodes()), took: began.elapsed() })
}

/// Makes the table in a folder of its own under `out`, reads the answer from it, and deletes it.
fn tabulate(job: &Job, out: &Path, sweep: &Budget) -> Result<Finding, RunError> {
    let (Job { game, position, .. }, began, budget) = (job, Instant::now(), job.budget(sweep));
    let finding = |value: Result<Value, Limit>, classes| Finding {
        outcome: value.map(|value| value.outcome),
        length: value.ok().and_then(|value| value.length),
        classes,
        nodes: None,
        took: began.elapsed(),
    };
    if let Some(end) = game.end(position) {
        return Ok(finding(Ok(Value::of_end(end, game.players().len(), position.layer())), None));
    }
    let estimate = ramsey_retrograde::estimate(game, position, None, sweep)?;
    if let Err(limit) = budget.check_memory("the table", estimate.memory_apiece(1) as u64) {
        return Ok(finding(Err(limit), None));
    }
    let checkpoint = Checkpoint::for_game(out, "sweep", game, position, &ramsey_run::Alone)?;
    let found = match ramsey_retrograde::solve(game, position, &estimate, &checkpoint, Run::alone(&budget)) {
        Ok(path) => {
            let table = Table::open(&path)?;
            finding(Ok(table.value(position)?), Some(table.classes_by_layer().iter().sum()))
        }
        Err(RunError::Limit(limit @ Limit::Memory { .. })) => finding(Err(limit), None),
        Err(RunError::Limit(Limit::Time)) if sweep.poll().is_ok() => finding(Err(Limit::Time), None),
        // The folder stays, so that the next run goes on in the middle of this game.
        Err(error) => return Err(error),
    };
    checkpoint.remove().map(|()| found)
}
