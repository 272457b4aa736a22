//! The workloads of `ramsey bench`, and the answers that they must give.

use crate::cli::context::Context;
use crate::cli::failure::{Failure, Kind};
use clap::ValueEnum;
use ramsey_retrograde::Engine;
use ramsey_rules::{Game, Outcome, Winner};
use ramsey_run::Checkpoint;
use ramsey_table::Table;
use std::fmt;
use std::path::Path;
use std::time::Duration;

/// Sim on a complete board, by an engine with no certificate, or by search.
#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Workload {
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

    /// A checkpoint of a benchmark that was killed would make the next one look quick.
    pub fn fresh_scratch(self, out: &Path, context: &Context) -> Result<Checkpoint, Failure> {
        let game = self.game();
        if context.run().ranks.is_leader() {
            Checkpoint::for_game(out, "bench", &game, &game.start(), &ramsey_run::Alone)?.remove()?;
        }
        context.checkpoint(out, "bench", &game, &game.start())
    }

    pub fn run(self, checkpoint: &Checkpoint, context: &Context) -> Result<Done, Failure> {
        let (game, (vertices, engine)) = (self.game(), self.vertices_and_engine());
        let (start, second) = (game.start(), Outcome::Winner(Winner::Second));
        let wrong = |found: String| Failure::new(Kind::Invalid, format!("{self} gave a wrong answer: {found}"));
        if engine.is_none() {
            let findings = ramsey_search::prove(&game, &start, None, checkpoint, context.run())?;
            return match findings.stop {
                Some(stop) => Err(stop.into()),
                None if findings.outcome != Some(second) => Err(wrong(format!("{:?}", findings.outcome))),
                None => Ok(Done { positions: findings.nodes, searching: Some(findings.searching) }),
            };
        }
        let estimate = ramsey_retrograde::estimate(&game, &start, engine, &ramsey_run::Budget::unlimited())?;
        context.budget.check_memory("this workload", estimate.memory_apiece(context.run().ranks.count()) as u64)?;
        let table = Table::open(ramsey_retrograde::solve(&game, &start, &estimate, checkpoint, context.run())?)?;
        let (value, positions) = (table.value(&start)?, table.classes_by_layer().iter().sum());
        if value.outcome != second || !EXPECTED.contains(&(vertices, value.length.unwrap_or(0), positions)) {
            return Err(wrong(format!("{value:?} with {positions} classes")));
        }
        Ok(Done { positions, searching: None })
    }
}

impl fmt::Display for Workload {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.to_possible_value().expect("no workload is hidden").get_name())
    }
}
