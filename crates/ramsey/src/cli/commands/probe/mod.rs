//! `ramsey probe`: the value of a position, and of each of its moves.

mod batch;
mod line;

use crate::cli::args::PositionArgs;
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::report;
use ramsey_rules::{Game, Move, Position, Value};
use ramsey_table::{Table, TableError};
use serde_json::{Value as Json, json};
use std::path::PathBuf;

/// Look up a position in a table: its value, and each move's
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ramsey probe out/sim-k6.table --moves 'AB CD AC'\n  ramsey probe out/sim-k6.table --positions games.txt"
)]
pub struct Args {
    /// A table that `solve` wrote. With no position, its start is probed
    table: PathBuf,
    /// Answer in JSON Lines for each line of this file (- is standard input): moves, position flags, one graph6
    /// for each color, or a JSON object as `export --jsonl` writes
    #[arg(long, value_name = "FILE", conflicts_with = "PositionSpec")]
    positions: Option<String>,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: &Args, context: &Context) -> Result<(), Failure> {
    let mut table = Table::open(&args.table)?;
    table.set_cache_limit(context.budget.memory / 2);
    if let Some(file) = &args.positions {
        return batch::run(&table, file.strip_prefix('@').unwrap_or(file).as_ref(), context);
    }
    let game = table.game();
    let position = if args.position.is_given() {
        args.position.position(game, crate::cli::files::library())
    } else {
        Ok(*table.start())
    };
    let probed = position.map_err(Failure::from).and_then(|position| Probed::new(&table, position));
    let probed = probed.map_err(|failure| failure.with(json!({"game": report::game_json(game)})))?;
    context.answer(probed.json(), probed.text())
}

struct Probed<'a> {
    game: &'a Game,
    position: Position,
    value: Value,
    moves: Vec<(Move, Value)>,
}

impl<'a> Probed<'a> {
    fn new(table: &'a Table, position: Position) -> Result<Probed<'a>, Failure> {
        let game = table.game();
        match table.value(&position) {
            Ok(value) => Ok(Probed { game, position, value, moves: table.moves(&position)? }),
            Err(TableError::Unreachable) => {
                let (subject, flags) = (report::subject_text(game, table.start()), game.position_flags(&position));
                Err(Failure::input(format!("the table is of {subject}, and no play from its start reaches {flags}"))
                    .and("Check who is to move, and --taken in the middle of a turn; `ramsey solve` takes any position as its start"))
            }
            Err(error) => Err(error.into()),
        }
    }

    fn json(&self) -> Json {
        let describe = |&(step, value): &(Move, Value)| {
            report::merged([json!({"move": self.game.move_text(step)}), report::value_fields(value)])
        };
        let moves: Vec<Json> = self.moves.iter().map(describe).collect();
        let subject = report::subject_fields(self.game, &self.position);
        report::merged([
            subject,
            report::value_fields(self.value),
            json!({"finished": moves.is_empty(), "moves": moves}),
        ])
    }

    fn text(&self) -> String {
        let Probed { game, position, value, moves } = self;
        if let Some(text) = crate::Subject::new(game, position).final_text() {
            return text;
        }
        let mut lines = vec![
            format!("{}: {}.", report::subject_text(game, position), report::value_text(*value)),
            format!("The {} player's moves, best first:", position.mover()),
        ];
        for equal in moves.chunk_by(|one, next| one.1 == next.1) {
            let mut names: Vec<String> = equal.iter().map(|&(step, _)| game.move_text(step)).collect();
            names.sort();
            lines.push(format!("  {}: {}", report::value_text(equal[0].1), names.join(" ")));
        }
        lines.join("\n")
    }
}
