//! Probing a file of positions, one a line.

use super::Probed;
use super::line::read_line;
use crate::cli::context::Context;
use crate::cli::failure::{Failure, Kind};
use crate::cli::{files, report};
use ramsey_table::Table;
use rayon::prelude::*;
use serde_json::{Value as Json, json};
use std::path::Path;

const LINES_AT_ONCE: usize = 1024;

/// A bad line gets a line with `error`, and the others are still answered. A damaged table ends the batch.
pub(super) fn run(table: &Table, file: &Path, context: &Context) -> Result<(), Failure> {
    let text = files::read_text(file)?;
    let is_blank = |line: &str| {
        line.split('#').next().unwrap_or_default().chars().all(|c| c.is_whitespace() || c == ',' || c == ';')
    };
    let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|&(_, line)| !is_blank(line)).peekable();
    let (mut first_refusal, mut refusals) = (None, 0);
    while lines.peek().is_some() {
        context.budget.poll()?;
        let batch: Vec<(usize, &str)> = lines.by_ref().take(LINES_AT_ONCE).collect();
        let answer = |&(_, line): &(usize, &str)| Ok(Probed::new(table, read_line(table.game(), line)?)?.json());
        let answers: Vec<Result<Json, Failure>> = batch.par_iter().map(answer).collect();
        for ((number, _), answer) in batch.into_iter().zip(answers) {
            let fields = match answer {
                Ok(fields) => fields,
                Err(failure) if failure.kind == Kind::Input => {
                    refusals += 1;
                    first_refusal.get_or_insert_with(|| format!("line {number}: {}", failure.message));
                    failure.to_json()
                }
                Err(failure) => return Err(failure),
            };
            context.print(report::versioned(report::merged([json!({"line": number}), fields])))?;
        }
    }
    first_refusal.map_or(Ok(()), |first| {
        Err(Failure::input(format!("{}: {refusals} line(s) were refused, first {first}", file.display()))
            .already_told())
    })
}
