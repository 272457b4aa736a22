//! Text that is read as it comes, so that a pipe can stay open.

use crate::{Context, Error, files};
use std::collections::VecDeque;
use std::io::Read;
use std::path::Path;

/// More brings more lines at once, and holds more in memory.
const BYTES_A_READ: usize = 1 << 16;
/// Far more than a position takes, so that a file of another sort is refused before it fills the memory.
const MOST_LINE_BYTES: usize = 16 << 20;

/// Text in pieces that end where lines do.
pub struct Lines<'a, R> {
    source: Option<R>,
    path: &'a Path,
    unfinished: Vec<u8>,
    /// Whether the last piece ended in CR, whose LF may be still to come.
    after_return: bool,
}

impl<R: Read> Lines<'_, R> {
    pub fn new(source: R, path: &Path) -> Lines<'_, R> {
        Lines { source: Some(source), path, unfinished: Vec::new(), after_return: false }
    }

    /// The lines that one more read completes, which may be none.
    pub fn next_lines(&mut self) -> Result<Option<String>, Error> {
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

impl Context {
    /// The lines of a text file or of standard input, with their numbers.
    pub(crate) fn read_lines(
        &self,
        path: &Path,
    ) -> Result<impl Iterator<Item = Result<(usize, String), Error>>, Error> {
        let (mut source, budget) = (Lines::new(files::decoded(self.open(path)?), path), self.time_budget());
        let (mut numbers, mut waiting) = (1.., VecDeque::new());
        let mut next = move || {
            while waiting.is_empty()
                && let Some(text) = source.next_lines()?
            {
                budget.poll()?;
                waiting.extend(text.lines().zip(&mut numbers).map(|(line, number)| (number, line.into())));
            }
            Ok(waiting.pop_front())
        };
        Ok(std::iter::from_fn(move || next().transpose()))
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
