//! Probing a file of positions, one a line.

use super::{Probed, look_up, read_line};
use crate::lines::Lines;
use crate::{Context, Error, ErrorKind, Table, files};
use ramsey_run::Budget;
use rayon::prelude::*;
use std::path::{Path, PathBuf};

/// More lines at once keep the threads busier, and hold more answers in memory.
const LINES_AT_ONCE: usize = 1024;

/// What [`probe_lines`] is asked.
#[derive(Clone)]
#[non_exhaustive]
pub struct ProbeLinesRequest<'a> {
    /// Where to look.
    pub table: &'a Table,
    /// A file, or `-` for standard input. A line holds moves, flags, a graph6 for each color, or a JSON object.
    pub positions: PathBuf,
}

impl ProbeLinesRequest<'_> {
    /// With the defaults.
    pub fn new(table: &Table, positions: impl Into<PathBuf>) -> ProbeLinesRequest<'_> {
        ProbeLinesRequest { table, positions: positions.into() }
    }
}

/// The answer to one line.
#[derive(Debug)]
#[non_exhaustive]
pub struct ProbedLine {
    /// Its number, from 1.
    pub line: usize,
    /// An error here is the line's own.
    pub answer: Result<Probed, Error>,
}

/// Probes each line that is not blank, and gives `answered` the answers in order, some at a time. Whatever has come on
/// a pipe is answered before more is awaited. A bad line does not end the call, and a damaged table does.
pub fn probe_lines(
    ProbeLinesRequest { table, positions }: &ProbeLinesRequest,
    context: &Context,
    mut answered: impl FnMut(Vec<ProbedLine>) -> Result<(), Error> + Send,
) -> Result<(), Error> {
    let answer = |text: &str, _: &Budget| look_up(table, read_line(table.game(), text, context)?);
    answer_lines(positions, context, answer, |answers| {
        answered(answers.into_iter().map(|(line, answer)| ProbedLine { line, answer }).collect())
    })
}

/// The same with any way to answer a line. Each answer comes with its line's number.
pub fn answer_lines<T: Send>(
    positions: &Path,
    context: &Context,
    answer: impl Fn(&str, &Budget) -> Result<T, Error> + Sync,
    mut answered: impl FnMut(Vec<(usize, Result<T, Error>)>) -> Result<(), Error> + Send,
) -> Result<(), Error> {
    context.run(|run| {
        let (mut source, mut numbers) = (Lines::new(files::decoded(context.open(positions)?), positions), 1..);
        while let Some(text) = source.next_lines()? {
            run.budget.poll()?;
            let numbered = text.lines().zip(&mut numbers).map(|(line, number)| (number, line.trim()));
            let lines: Vec<_> = numbered.filter(|(_, line)| !is_blank(line)).collect();
            for batch in lines.chunks(LINES_AT_ONCE) {
                run.budget.poll()?;
                let mut answers: Vec<_> =
                    batch.par_iter().map(|&(line, text)| (line, answer(text, run.budget))).collect();
                let is_fatal =
                    |line: &(_, Result<T, Error>)| line.1.as_ref().is_err_and(|e| e.kind() != ErrorKind::Input);
                let fatal = answers.iter().position(is_fatal).and_then(|place| answers.drain(place..).next());
                answered(answers)?;
                fatal.map(|fatal| fatal.1).transpose()?;
            }
        }
        Ok(())
    })
}

fn is_blank(line: &str) -> bool {
    line.chars().take_while(|&c| c != '#').all(|c| c.is_whitespace() || c == ',' || c == ';')
}
