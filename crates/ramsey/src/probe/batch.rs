//! Probing a file of positions, one a line.

use super::{Probed, look_up, read_line};
use crate::{Context, Error, ErrorKind, Table, files};
use rayon::prelude::*;
use std::io::Read;
use std::path::{Path, PathBuf};

/// More bytes a read, and more lines at once, keep the threads busier and hold more answers in memory.
const BYTES_A_READ: usize = 1 << 16;
const LINES_AT_ONCE: usize = 1024;
/// Far more than a position takes, so that a file of another sort is refused before it fills the memory.
const MOST_LINE_BYTES: usize = 16 << 20;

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
    let answer = |&(line, text): &(usize, &str)| {
        let answer = read_line(table.game(), text, context).and_then(|position| look_up(table, position));
        ProbedLine { line, answer }
    };
    context.run(|run| {
        let (mut source, mut numbers) = (Lines::new(files::decoded(context.open(positions)?), positions), 1..);
        while let Some(text) = source.next_lines()? {
            run.budget.poll()?;
            let numbered = text.lines().zip(&mut numbers).map(|(line, number)| (number, line.trim()));
            let lines: Vec<_> = numbered.filter(|(_, line)| !is_blank(line)).collect();
            for batch in lines.chunks(LINES_AT_ONCE) {
                run.budget.poll()?;
                let mut answers: Vec<_> = batch.par_iter().map(answer).collect();
                let is_fatal = |line: &ProbedLine| line.answer.as_ref().is_err_and(|e| e.kind() != ErrorKind::Input);
                let fatal = answers.iter().position(is_fatal).and_then(|place| answers.drain(place..).next());
                answered(answers)?;
                fatal.map(|fatal| fatal.answer).transpose()?;
            }
        }
        Ok(())
    })
}

fn is_blank(line: &str) -> bool {
    line.chars().take_while(|&c| c != '#').all(|c| c.is_whitespace() || c == ',' || c == ';')
}

/// Text in pieces that end where lines do.
struct Lines<'a, R> {
    source: Option<R>,
    path: &'a Path,
    unfinished: Vec<u8>,
    /// Whether the last piece ended in CR, whose LF may be still to come.
    after_return: bool,
}

impl<R: Read> Lines<'_, R> {
    fn new(source: R, path: &Path) -> Lines<'_, R> {
        Lines { source: Some(source), path, unfinished: Vec::new(), after_return: false }
    }

    /// The lines that one more read completes, which may be none.
    fn next_lines(&mut self) -> Result<Option<String>, Error> {
        let Some(source) = &mut self.source else { return Ok(None) };
        let refuse = |reason| Error::refused(format!("{}: {reason}", self.path.display()));
        let mut room = [0; BYTES_A_READ];
        let count = source.read(&mut room).map_err(Error::io(self.path))?;
        let fresh = room[..count].strip_prefix(b"\n").filter(|_| self.after_return).unwrap_or(&room[..count]);
        self.after_return = fresh.ends_with(b"\r");
        let whole = match fresh.iter().rposition(|byte| b"\r\n".contains(byte)) {
            Some(last) => {
                [&std::mem::replace(&mut self.unfinished, fresh[last + 1..].into()), &fresh[..=last]].concat()
            }
            None if count == 0 => {
                self.source = None;
                std::mem::take(&mut self.unfinished)
            }
            None if self.unfinished.len() > MOST_LINE_BYTES => return Err(refuse("a line is over 16 MiB, the limit")),
            None => {
                self.unfinished.extend(fresh);
                Vec::new()
            }
        };
        files::clean_text(whole).map(Some).map_err(refuse)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_do_not_depend_on_where_reads_end() {
        let text = "AB\r\n\r\nCD é\rEF\n\nAC".as_bytes();
        for (first, second) in (0..text.len()).flat_map(|first| (first..text.len()).map(move |second| (first, second)))
        {
            let mut source =
                Lines::new(text[..first].chain(&text[first..second]).chain(&text[second..]), Path::new(""));
            let pieces: String = std::iter::from_fn(|| source.next_lines().unwrap()).collect();
            assert_eq!(pieces, "AB\n\nCD é\nEF\n\nAC");
        }
    }
}
