//! Where a game or a picture gets a table: the one named, one that `solve` left, or a new one.

use crate::reading::{Proof, Unchecked};
use crate::{Cause, Context, Error, Forecast, GameSpec, Partial, PositionSpec, SolveRequest, Subject};
use ramsey_play::{Timeline, is_quick_to_solve, table_holds};
use ramsey_retrograde::TABLE_EXTENSION;
use ramsey_rules::{Game, Move, Position};
use ramsey_run::Run;
use ramsey_table::Table;
use std::path::{Path, PathBuf};

/// More spares reading a large table again, and takes memory from the computer's search.
const MOST_CACHE_BYTES: u64 = 1 << 30;
/// A table that takes longer gives way to search, which is quicker for late positions and slower for many of them.
const MOST_SECONDS: f64 = 10.0;
/// Past this a search may never end, so without a time limit the table is asked for, and refused.
const MOST_CLASSES_TO_SEARCH: f64 = 1e11;

/// A game, a position that is set up, and the moves from there.
pub struct GameSoFar {
    pub game: Game,
    pub setup: Position,
    moves: Vec<Move>,
}

/// Where to look for a table.
pub struct TableSource {
    pub(super) named: Option<Table>,
    /// The folder in which `solve` left its tables.
    pub(super) out: PathBuf,
}

impl GameSoFar {
    /// A table that is named gives the game, and the setup unless there is another.
    pub fn read(
        game: &GameSpec,
        position: &PositionSpec,
        table: Option<&Path>,
        out: &Path,
        context: &Context,
    ) -> Result<(GameSoFar, TableSource), Error> {
        let named = table.inspect(|path| context.protect(path)).map(Table::open).transpose()?;
        let subject = named.as_ref().map(|table| Subject::new(table.game(), table.start()));
        let file = table.zip(subject.as_ref()).map(|(path, subject)| ("table", path, subject));
        Ok((GameSoFar::of_file(game, position, file, context)?, TableSource { named, out: out.into() }))
    }

    /// The same with any kind of file that is about a game and a start.
    fn of_file(
        game: &GameSpec,
        position: &PositionSpec,
        file: Option<(&str, &Path, &Subject)>,
        context: &Context,
    ) -> Result<GameSoFar, Error> {
        let game = match file.filter(|_| !game.is_given()) {
            Some((.., subject)) => subject.game.clone(),
            None => game.game(context)?,
        };
        if let Some((kind, path, subject)) = file.filter(|(.., subject)| subject.game != game) {
            return Err(Error::refused(format!("{} is a {kind} of {}, not of {game}", path.display(), subject.game)));
        }
        let is_set_up = PositionSpec { moves: None, ..position.clone() }.is_given();
        let setup = match file.filter(|_| !is_set_up) {
            Some((.., subject)) => subject.position,
            None => position.setup(&game, context)?,
        };
        let moves = position.record(&game, &setup, context)?;
        Ok(GameSoFar { game, setup, moves })
    }

    /// The same with a certificate, which is then checked.
    pub fn read_certified(
        game: &GameSpec,
        position: &PositionSpec,
        certificate: &Path,
        out: &Path,
        context: &Context,
    ) -> Result<(GameSoFar, TableSource, Proof), Error> {
        context.run(|run| {
            let unchecked = Unchecked::read(certificate, context, run)?;
            let file = Some(("certificate", certificate, &unchecked.subject));
            let so_far = GameSoFar::of_file(game, position, file, context)?;
            Ok((so_far, TableSource { named: None, out: out.into() }, unchecked.check(run)?))
        })
    }

    pub fn timeline(&self) -> Timeline<'_> {
        Timeline::new(&self.game, &self.setup, &self.moves)
    }
}

impl TableSource {
    /// A table that holds the position, if one is at hand or the whole game takes only a moment to solve.
    pub fn find(mut self, subject: &Subject, run: Run) -> Result<Option<Table>, Error> {
        let Subject { game, position } = subject;
        let found = match self.named.take() {
            Some(table) if table_holds(&table, position)? => Some(table),
            Some(table) => {
                table
                    .reach(position.layer() + 1)
                    .map_err(|error| Error::in_field("table", None)(Error::from(error)))?;
                let unreachable = Cause::Unreachable(Subject::new(game, table.start()).into(), Box::new(*position));
                return Err(Error::in_field("table", None)(unreachable));
            }
            None => {
                let whole = Subject::from(game.clone());
                let mut starts = [&whole].into_iter().chain((whole != *subject).then_some(subject));
                starts.find_map(|start| self.left_by_solve(start, position, run)).or_else(|| {
                    let table =
                        is_quick_to_solve(game, run.budget).then(|| temporary(whole.clone(), Run::alone(run.budget)));
                    table?.ok().filter(|table| table_holds(table, position).unwrap_or(false))
                })
            }
        };
        Ok(found.map(|mut table| {
            table.set_cache_limit((run.budget.memory / 4).min(MOST_CACHE_BYTES));
            table
        }))
    }

    /// Solves from the position if need be, however long that takes within the budget. The game must not be over.
    pub fn find_or_solve(self, subject: Subject, run: Run) -> Result<Table, Error> {
        self.find(&subject, run)?.map_or_else(|| temporary(subject, run), Ok)
    }

    /// The same, but `None` where search is the better way.
    pub fn find_or_solve_soon(self, subject: Subject, run: Run) -> Result<Option<Table>, Error> {
        if let Some(table) = self.find(&subject, run)? {
            return Ok(Some(table));
        }
        let estimate = ramsey_retrograde::estimate(&subject.game, &subject.position, None, run.budget)?;
        let forecast = Forecast::new(&estimate.in_memory(), run);
        let is_hopeless = forecast.classes > MOST_CLASSES_TO_SEARCH && run.budget.deadline.is_none();
        (is_hopeless || forecast.fits && forecast.seconds < MOST_SECONDS).then(|| temporary(subject, run)).transpose()
    }

    /// The user did not ask for this file, so trouble with it is only noted.
    fn left_by_solve(&self, start: &Subject, position: &Position, run: Run) -> Option<Table> {
        let path = start.path(&self.out, TABLE_EXTENSION);
        let fitting =
            |table: Table| Ok((*table.game() == start.game && table_holds(&table, position)?).then_some(table));
        path.exists().then(|| Table::open(&path).and_then(fitting))?.unwrap_or_else(|error| {
            run.progress.note(&format!("{error}. That table is not used."));
            None
        })
    }
}

/// A table that leaves no file behind, nor a checkpoint. An open file can still be read once its folder is gone.
fn temporary(subject: Subject, run: Run) -> Result<Table, Error> {
    let folder = tempfile::tempdir().map_err(Error::io(&std::env::temp_dir()))?;
    let made = crate::solve::tabulate(&SolveRequest::incidental(subject, folder.path()), "play", run);
    made.map(|(table, ..)| table).map_err(|error| error.after(Partial::Unknown, None))
}
