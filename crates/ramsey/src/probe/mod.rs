//! The value of a position in a table, and of each of its moves.

mod batch;
mod line;

pub use batch::{ProbeLinesRequest, ProbedLine, probe_lines};
pub use line::read_line;
#[cfg(feature = "cli")]
pub use {batch::answer_lines, line::line_spec};

use crate::json::{self, Version};
use crate::{Cause, Context, Error, Position, PositionSpec, Subject, Table, Value, ValuedMove, words};
use ramsey_table::TableError;
use serde::Serialize;
use std::fmt;
use std::path::Path;

/// What [`probe`] is asked.
#[derive(Clone)]
#[non_exhaustive]
pub struct ProbeRequest<'a> {
    /// Where to look.
    pub table: &'a Table,
    /// Given from the empty board. The default is the table's start.
    pub position: PositionSpec,
}

impl ProbeRequest<'_> {
    /// With the defaults.
    pub fn new(table: &Table) -> ProbeRequest<'_> {
        ProbeRequest { table, position: PositionSpec::default() }
    }
}

/// What [`probe`] found. A table's values are computed, not certified.
#[derive(Clone, Debug, Serialize)]
pub struct Probed {
    version: Version,
    /// What was looked up.
    #[serde(flatten)]
    pub subject: Subject,
    /// The result of perfect play.
    #[serde(flatten, serialize_with = "json::value")]
    pub value: Value,
    /// Whether the game is over.
    pub finished: bool,
    /// Each legal move, best first.
    pub moves: Vec<ValuedMove>,
}

impl Context {
    /// Opens a table, whose cache may take half of the memory that is allowed.
    pub fn open_table(&self, path: impl AsRef<Path>) -> Result<Table, Error> {
        self.protect(path.as_ref());
        let mut table = Table::open(path)?;
        table.set_cache_limit(self.budget().memory / 2);
        Ok(table)
    }
}

/// Looks up a position and its moves. It runs on the caller's thread, so it suits a loop.
///
/// ```
/// # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../data/sim-k6.table");
/// let context = ramsey::Context::default();
/// let table = context.open_table(path)?;
/// let mut request = ramsey::ProbeRequest::new(&table);
/// request.position.moves = Some("AB CD AC".into());
/// let probed = ramsey::probe(&request, &context)?;
/// assert_eq!((probed.moves.len(), probed.moves[0].value), (12, probed.value));
/// # Ok::<(), ramsey::Error>(())
/// ```
pub fn probe(ProbeRequest { table, position }: &ProbeRequest, context: &Context) -> Result<Probed, Error> {
    let find = || {
        let position = if position.is_given() { position.position(table.game(), context)? } else { *table.start() };
        context.time_budget().watch(|| look_up(table, position))?
    };
    find().map_err(|error: Error| error.in_game(table.game()))
}

fn look_up(table: &Table, position: Position) -> Result<Probed, Error> {
    let game = table.game();
    let value = table.value(&position).map_err(|error| match error {
        TableError::Unreachable => Cause::Unreachable(Subject::new(game, table.start()).into(), position.into()),
        other => other.into(),
    })?;
    let valued = |(step, value)| ValuedMove { name: game.move_text(step), value };
    let moves = match table.moves(&position) {
        Err(TableError::TooDeep { .. }) => Vec::new(),
        moves => moves?.into_iter().map(valued).collect(),
    };
    let finished = game.end(&position).is_some();
    Ok(Probed { version: Version, subject: Subject::new(game, &position), value, finished, moves })
}

impl fmt::Display for Probed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(text) = self.subject.final_text() {
            return f.write_str(&text);
        }
        writeln!(f, "{}: {}.", self.subject, words::value(self.value))?;
        if self.moves.is_empty() {
            return f.write_str("The table ends with this layer, so `ramsey prove --each-move` must value the moves.");
        }
        ValuedMove::list(&self.moves, self.subject.position.mover(), f)
    }
}
