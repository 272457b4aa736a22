//! A table or a certificate in a form for other programs.

mod lean;
pub mod page;
mod rows;
mod strategy;
mod summary;

pub use rows::{csv_row, layers};

use crate::files::is_standard;
use crate::reading::is_certificate;
use crate::{Context, Error, PositionSpec};
use serde::Serialize;
use std::fmt;
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Csv,
    JsonLines,
    Summary,
    Html,
    Lean,
    Text,
    Dot,
}

pub struct ExportRequest {
    /// A table or a certificate.
    pub file: PathBuf,
    pub format: Format,
    /// `-` is standard output.
    pub to: PathBuf,
    /// For rows: only those with this many colored edges.
    pub layer: Option<usize>,
    /// For a strategy: the most moves of the opponent that are answered in a row, and where to begin.
    pub depth: Option<usize>,
    pub position: PositionSpec,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Exported {
    Rows(rows::Rows),
    Page(Box<page::Page>),
    Lean(lean::Theorem),
    Strategies(Box<strategy::Strategies>),
}

/// The output is begun before the input is read, so a path that cannot be written fails at once.
pub fn export(request: &ExportRequest, context: &Context) -> Result<Exported, Error> {
    // A missing input should not leave the output's folder behind.
    if !is_standard(&request.file) {
        request.file.metadata().map_err(Error::io(&request.file))?;
    }
    let is_strategy = is_of_a_strategy(request)?;
    context.protect(&request.file);
    let output = context.create(&request.to)?;
    context.run(|run| match request.format {
        _ if is_strategy => strategy::write(request, output, context, run).map(|its| Exported::Strategies(its.into())),
        Format::Lean => lean::write(request, output, context, run).map(Exported::Lean),
        Format::Html => {
            let table = context.open_table(&request.file)?;
            page::write(&table, table.start(), "", output).map(|page| Exported::Page(page.into()))
        }
        _ => rows::write(&context.open_table(&request.file)?, request, output, run).map(Exported::Rows),
    })
}

/// Refuses what would go unused.
fn is_of_a_strategy(request: &ExportRequest) -> Result<bool, Error> {
    let refuse = |field, reason| Err(Error::in_field(field, None)(Error::refused(reason)));
    let has_strategy = is_certificate(&request.file);
    let is_strategy =
        matches!(request.format, Format::Text | Format::Dot) || request.format == Format::JsonLines && has_strategy;
    if is_strategy && request.layer.is_some() {
        return refuse("layer", "it is for the rows of a table, and a strategy has a depth");
    }
    if !is_strategy && request.depth.is_some() {
        return refuse("depth", "it is for the strategy of a certificate, as text, DOT or JSON Lines");
    }
    if !is_strategy && request.position.is_given() {
        return Err(Error::refused(
            "a position to begin at is for the strategy of a certificate, as text, DOT or JSON Lines",
        ));
    }
    Ok(is_strategy)
}

impl fmt::Display for Exported {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Exported::Rows(rows) => rows.fmt(f),
            Exported::Page(page) => page.fmt(f),
            Exported::Lean(theorem) => theorem.fmt(f),
            Exported::Strategies(strategies) => strategies.fmt(f),
        }
    }
}
