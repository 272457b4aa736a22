//! `ramsey export --html`: a table as a page on which to play.

use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::{files, report};
use ramsey_play::PageError;
use ramsey_rules::Position;
use ramsey_table::Table;
use serde_json::json;
use std::path::Path;

pub fn run(source: &Path, destination: &Path, context: &Context) -> Result<(), Failure> {
    let table = Table::open(source)?;
    write_page(&table, table.start(), "", destination, context)
}

/// Writes the page, and answers with its path and size.
pub fn write_page(
    table: &Table,
    start: &Position,
    opening: &str,
    destination: &Path,
    context: &Context,
) -> Result<(), Failure> {
    let is_printed = files::is_standard(destination);
    if is_printed && context.args.json {
        return Err(Failure::input("the page and --json cannot both go to standard output: name a file"));
    }
    let page = ramsey_play::page(table, start, opening)?;
    files::write_bytes(destination, &page)?;
    if is_printed {
        return Ok(());
    }
    let (game, path) = (table.game(), destination.display().to_string());
    let text =
        format!("Wrote {path} ({} kB), a page for {}.", page.len().div_ceil(1000), report::subject_text(game, start));
    context
        .answer(report::merged([report::subject_fields(game, start), json!({"html": path, "bytes": page.len()})]), text)
}

impl From<PageError> for Failure {
    fn from(error: PageError) -> Failure {
        match error {
            PageError::Table(error) => error.into(),
            other => Failure::input(other),
        }
    }
}
