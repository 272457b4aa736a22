//! The file that keeps a game: the game in progress, after the earlier ones as comments.

use crate::input::position::{RECORD_MARK, recorded_flags};
use crate::{Context, Error, ErrorKind};
use ramsey_rules::shell_word;
use std::path::Path;

pub struct Record<'a> {
    path: &'a Path,
    flags: String,
    comments: Vec<String>,
    context: &'a Context,
}

impl<'a> Record<'a> {
    /// Takes over what an earlier record in the file holds, and refuses any other file. `moves` are those played so far.
    pub fn open(path: &'a Path, flags: String, moves: &str, context: &'a Context) -> Result<Record<'a>, Error> {
        let mut record = Record { path, flags, comments: Vec::new(), context };
        let text = if path.is_file() { context.read_text(path) } else { Ok(String::new()) };
        let reason = format!("{} is no game record, and would be replaced", path.display());
        let refusal = || Error::in_field("record", None)(Error::refused(&reason));
        let text = text.map_err(|error| if error.kind() == ErrorKind::Input { refusal() } else { error })?;
        if !text.trim().is_empty() {
            let its_flags = recorded_flags(&text).ok_or_else(refusal)?;
            let lines = text.lines().skip(1).map(str::trim).filter(|line| !line.is_empty());
            let (comments, its_moves): (Vec<&str>, Vec<&str>) = lines.partition(|line| line.starts_with('#'));
            record.comments.extend(comments.into_iter().map(String::from));
            let its_moves = its_moves.join(" ");
            if (its_flags, its_moves.as_str()) != (&record.flags, moves) {
                record.comments.extend(earlier(its_flags, &its_moves));
            }
        }
        context.release(path);
        // A record that cannot be written is better known before the game than after.
        record.write(moves).map(|()| record)
    }

    /// Keeps a game that is given up for a new one.
    pub fn set_aside(&mut self, moves: &str) {
        self.comments.extend(earlier(&self.flags, moves));
    }

    pub fn write(&self, moves: &str) -> Result<(), Error> {
        let comments: String = self.comments.iter().map(|comment| format!("{comment}\n")).collect();
        self.context.create(self.path)?.write(format!("{RECORD_MARK}{}\n{comments}{moves}\n", self.flags))
    }
}

fn earlier(flags: &str, moves: &str) -> Option<String> {
    (!moves.is_empty()).then(|| format!("# earlier: {flags} --moves {}", shell_word(moves)))
}
