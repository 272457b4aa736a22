//! A table as rows, one for each class and turn.

use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::{files, report};
use ramsey_rules::{Game, Graph, Outcome, Player, Position, Value};
use ramsey_run::Progress;
use ramsey_table::Table;
use serde_json::{Value as Json, json};
use std::io::{self, Write};
use std::path::Path;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Csv,
    JsonLines,
}

pub(super) fn run(
    source: &Path,
    destination: &Path,
    format: Format,
    layer: Option<usize>,
    context: &Context,
) -> Result<(), Failure> {
    let table = Table::open(source)?;
    let (game, classes) = (table.game(), table.classes_by_layer());
    let stored = table.start().layer()..=classes.len() - 1;
    let layers = match layer {
        None => stored,
        Some(layer) if stored.contains(&layer) => layer..=layer,
        Some(layer) => {
            return Err(Failure::input(format!(
                "--layer {layer}: the table's layers are {} to {}",
                stored.start(),
                stored.end()
            )));
        }
    };
    if files::is_standard(destination) && context.args.json && format == Format::Csv {
        return Err(Failure::input("--json and --csv - both need standard output"));
    }
    context
        .progress
        .begin("Exporting", Some(classes[layers.clone()].iter().fold(0, |sum, &classes| classes.saturating_add(sum))));
    let (mut rows, mut last_coloring, mut unreported) = (0u64, None, 0);
    files::write_with(destination, |file| {
        let mut sink = if format == Format::Csv {
            Sink::Csv(csv::Writer::from_writer(file).into())
        } else {
            Sink::JsonLines(file)
        };
        for layer in layers {
            table.for_each_position(layer, |position, value| {
                unreported +=
                    u64::from(last_coloring.replace(*position.coloring()).as_ref() != Some(position.coloring()));
                if rows % 4096 == 0 {
                    context.progress.advance(std::mem::take(&mut unreported));
                    context.budget.poll()?;
                }
                rows += 1;
                sink.write(&row(game, position, value, format), rows == 1).map_err(Failure::io(destination))
            })?;
        }
        sink.flush().map_err(Failure::io(destination))
    })?;
    if files::is_standard(destination) {
        return Ok(());
    }
    let json = json!({"game": report::game_json(game), "file": destination.to_string_lossy(), "rows": rows});
    context.answer(json, format!("Wrote {} rows to {}.", report::count(rows), destination.display()))
}

fn row(game: &Game, position: &Position, value: Value, format: Format) -> Json {
    let value =
        match (value.outcome, format) {
            (Outcome::CanBeForcedToLose(_), Format::Csv) => report::merged(Player::ALL.map(
                |player| json!({format!("{}_can_be_forced_to_lose", player.color()): value.outcome.forces(player)}),
            )),
            _ => report::value_fields(value),
        };
    let graphs = game.colors().iter().map(|&color| {
        let graph =
            Graph::new(game.vertices(), position.coloring().edges(color).iter()).expect("the position is on the board");
        json!({format!("{color}_graph6"): graph.to_graph6()})
    });
    report::merged(
        [json!({"layer": position.layer()}), report::position_json(game, position), value].into_iter().chain(graphs),
    )
}

enum Sink<'a> {
    Csv(Box<csv::Writer<&'a mut dyn Write>>),
    JsonLines(&'a mut dyn Write),
}

impl Sink<'_> {
    fn write(&mut self, row: &Json, is_first: bool) -> io::Result<()> {
        let writer = match self {
            Sink::JsonLines(file) => return writeln!(file, "{row}"),
            Sink::Csv(writer) => writer,
        };
        let fields = row.as_object().expect("a row is an object");
        let cell = |field: &Json| match field {
            Json::String(text) => text.clone(),
            Json::Null => String::new(),
            other => other.to_string(),
        };
        let header = if is_first { writer.write_record(fields.keys()) } else { Ok(()) };
        // The plain conversion would hide a closed pipe.
        header.and_then(|()| writer.write_record(fields.values().map(cell))).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Sink::Csv(writer) => writer.flush(),
            Sink::JsonLines(file) => file.flush(),
        }
    }
}
