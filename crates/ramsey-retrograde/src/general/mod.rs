//! The general engine: retrograde analysis over canonical keys, for any game.
//!
//! Every move adds an edge, so classes fall into layers. A forward pass lists each layer's classes into a scratch
//! file, and a backward pass values them, each with two layers in memory. A many-edge turn is single edges and a
//! `stop`. A layer is split into shards by a hash; the number of shards depends only on the layer before.

mod backward;
mod forward;
mod layer;
mod valued;

use ramsey_rules::schedule::Schedule;
use ramsey_rules::symmetry::Labeler;
use ramsey_rules::{Game, with_key_words};
use ramsey_run::{Run, RunError};
use ramsey_table::file::{Header, TableFile};
use std::path::Path;

pub(crate) use layer::{bytes_per_class, round_bytes};

struct Solver<'a> {
    header: &'a Header,
    game: &'a Game,
    /// Each task works on a copy.
    labeler: Labeler,
    /// Each layer's share of the progress.
    work: &'a [u64],
    run: Run<'a>,
}

pub(crate) fn solve(
    header: &Header,
    table_path: &Path,
    classes_path: &Path,
    work: &[u64],
    run: Run,
) -> Result<(), RunError> {
    let solver = Solver { header, game: &header.game, labeler: Labeler::new(&header.game), work, run };
    with_key_words!(solver.labeler.key_words(), WORDS => {
        solver.list_classes::<WORDS>(classes_path)?;
        let classes = TableFile::open_unfinished(classes_path)?;
        let schedules: Vec<Schedule> = Schedule::layers(solver.game, &header.start).take(classes.sections().len()).collect();
        solver.value_classes::<WORDS>(&classes, &schedules, table_path)
    })
}
