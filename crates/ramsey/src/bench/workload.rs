//! The workloads of `ramsey bench`, and the answers that they must give.

use crate::{Cause, Engine, Error, Game, Outcome, Partial, SolveRequest, Subject, Winner, solve};
use ramsey_run::{Alone, Checkpoint, Run};
use ramsey_search::Task;
use std::fmt;
use std::path::Path;
use std::time::Duration;

/// Names the checkpoint, apart from those of `solve` and `prove`.
const COMMAND: &str = "bench";

/// Sim on a complete board, by an engine with no certificate, or by search.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Workload {
    BlocksK8,
    BlocksK9,
    GeneralK7,
    GeneralK8,
    SearchK8,
    SearchK9,
}

/// For each board, the length and the classes that a right table has. The second player wins on all.
const EXPECTED: [(usize, u16, u64); 3] = [(7, 19, 77_608), (8, 25, 5_596_437), (9, 31, 806_591_788)];

pub(super) struct Done {
    /// Classes valued, or nodes searched. Only the leader knows them.
    pub positions: u64,
    pub searching: Option<Duration>,
    pub scratch: Checkpoint,
}

impl Workload {
    fn vertices_and_engine(self) -> (usize, Option<Engine>) {
        match self {
            Workload::BlocksK8 => (8, Some(Engine::Blocks)),
            Workload::BlocksK9 => (9, Some(Engine::Blocks)),
            Workload::GeneralK7 => (7, Some(Engine::General)),
            Workload::GeneralK8 => (8, Some(Engine::General)),
            Workload::SearchK8 => (8, None),
            Workload::SearchK9 => (9, None),
        }
    }

    pub fn game(self) -> Game {
        Game::sim(self.vertices_and_engine().0).expect("the boards are valid")
    }

    /// Deletes what an unfinished benchmark left, which would make the next one look quick.
    pub(super) fn clear(self, out: &Path, run: Run) -> Result<(), Error> {
        if run.ranks.is_leader() {
            Subject::from(self.game()).checkpoint(out, COMMAND, Run { ranks: &Alone, ..run })?.remove()?;
        }
        Ok(())
    }

    pub(super) fn run(self, out: &Path, run: Run) -> Result<Done, Error> {
        let (subject, (vertices, engine)) = (Subject::from(self.game()), self.vertices_and_engine());
        let second = Outcome::Winner(Winner::Second);
        let wrong = |found: String| Err(Cause::Fault(format!("{self} gave a wrong answer: {found}")).into());
        if engine.is_none() {
            let scratch = subject.checkpoint(out, COMMAND, run)?;
            let task = Task { checkpoint: Some(&scratch), ..Task::new(&subject.game, &subject.position) };
            let findings = ramsey_search::prove(task, run)?;
            return match findings.stop {
                Some(stop) => Err(stop.into()),
                None if findings.claim != Some(second.into()) => wrong(format!("{:?}", findings.claim)),
                None => Ok(Done { positions: findings.nodes, searching: Some(findings.tally.searching), scratch }),
            };
        }
        let request = SolveRequest { engine, ..SolveRequest::new(subject, out) };
        // No benchmark goes on from a checkpoint, so the error must not offer one.
        let (table, _, scratch) =
            solve::tabulate(&request, COMMAND, run).map_err(|error| error.after(Partial::Unknown, None))?;
        let (value, positions) = (table.value(table.start())?, table.classes_by_layer().iter().sum());
        if value.outcome != second || !EXPECTED.contains(&(vertices, value.length.unwrap_or(0), positions)) {
            return wrong(format!("{value:?} with {positions} classes"));
        }
        Ok(Done { positions, searching: None, scratch })
    }
}

impl fmt::Display for Workload {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (vertices, engine) = self.vertices_and_engine();
        f.pad(&format!("{}-k{vertices}", engine.map_or("search".into(), |engine| engine.to_string())))
    }
}
