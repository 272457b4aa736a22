//! Where `play` and `draw` get a table: the one named, one that `solve` left, or a new one.

use crate::cli::args::{GameArgs, PositionArgs};
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::{files, report};
use ramsey_play::{quick_table, table_holds, temporary_table};
use ramsey_retrograde::TABLE_EXTENSION;
use ramsey_rules::{Game, Position};
use ramsey_run::Progress;
use ramsey_table::Table;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct TableArgs {
    /// A table from `ramsey solve`, which also names the game [default: one in --out, or made on the spot]
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    /// The folder in which `ramsey solve` left its tables
    #[arg(long, value_name = "DIR", default_value = "out")]
    pub out: PathBuf,
}

impl TableArgs {
    /// The game, the position before `--moves`, and the table that `--table` names.
    pub fn subject(
        &self,
        game: &GameArgs,
        position: &PositionArgs,
    ) -> Result<(Game, Position, Option<Table>), Failure> {
        let Some(path) = &self.table else {
            let game = game.game(crate::cli::files::library())?;
            return Ok(position.setup(&game, crate::cli::files::library()).map(|setup| (game, setup, None))?);
        };
        files::protect(path);
        let table = Table::open(path)?;
        if game.is_given() && game.game(crate::cli::files::library())? != *table.game() {
            return Err(Failure::input(format!(
                "{} is a table of {}, not of {}",
                path.display(),
                table.game(),
                game.game(crate::cli::files::library())?
            )));
        }
        let is_set_up = PositionArgs { moves: None, ..position.clone() }.is_given();
        let setup =
            if is_set_up { position.setup(table.game(), crate::cli::files::library())? } else { *table.start() };
        Ok((table.game().clone(), setup, Some(table)))
    }

    /// A table that holds the position, if one is at hand or the whole game takes only a moment to solve.
    pub fn find(
        &self,
        named: Option<Table>,
        game: &Game,
        position: &Position,
        context: &Context,
    ) -> Result<Option<Table>, Failure> {
        let mut found = match named {
            Some(table) if table_holds(&table, position)? => Some(table),
            Some(table) => {
                let subject = report::subject_text(game, table.start());
                return Err(Failure::input(format!(
                    "--table: no play reaches this position in its table of {subject}"
                )));
            }
            None => {
                let later = Some(*position).filter(|&position| position != game.start());
                let mut starts = [game.start()].into_iter().chain(later);
                starts.find_map(|start| self.left_by_solve(game, &start, position, context))
            }
        };
        if found.is_none() {
            found =
                quick_table(game, context.budget.memory).filter(|table| table_holds(table, position).unwrap_or(false));
        }
        found.iter_mut().for_each(|table| table.set_cache_limit((context.budget.memory / 4).min(1 << 30)));
        Ok(found)
    }

    /// Solves from the position if need be, however long that takes within the budget.
    pub fn find_or_solve(
        &self,
        named: Option<Table>,
        game: &Game,
        position: &Position,
        context: &Context,
    ) -> Result<Table, Failure> {
        if let Some(table) = self.find(named, game, position, context)? {
            return Ok(table);
        }
        context.stop_gently_on_signals();
        let estimate = ramsey_retrograde::estimate(game, position, None, &ramsey_run::Budget::unlimited())?;
        temporary_table(game, position, &estimate, context.run())
            .map_err(|error| Failure::from(error).and("The values are unknown; a later position takes less"))
    }

    /// The user did not ask for this file, so trouble with it is only noted.
    fn left_by_solve(&self, game: &Game, start: &Position, position: &Position, context: &Context) -> Option<Table> {
        let path = self.out.join(format!("{}.{TABLE_EXTENSION}", game.file_stem(start)));
        let fitting = |table: Table| Ok((table.game() == game && table_holds(&table, position)?).then_some(table));
        path.exists().then(|| Table::open(&path).and_then(fitting))?.unwrap_or_else(|error| {
            context.progress.note(&format!("{error}. That table is not used."));
            None
        })
    }
}
