//! The file of `--record`: the game in progress, after the earlier ones as comments.

use crate::cli::args::position::{RECORD_MARK, recorded_flags};
use crate::cli::failure::{Failure, Kind};
use crate::cli::files;
use ramsey_rules::shell_word;
use std::path::{Path, PathBuf};

pub struct Record {
    path: PathBuf,
    flags: String,
    comments: Vec<String>,
}

impl Record {
    /// Takes over what an earlier record in the file holds, and refuses any other file. `moves` are those played so far.
    pub fn open(path: &Path, flags: String, moves: &str) -> Result<Record, Failure> {
        let mut record = Record { path: path.into(), flags, comments: Vec::new() };
        let text = if path.is_file() { files::read_text(path) } else { Ok(String::new()) };
        let refusal =
            || Failure::input(format!("--record: {} is no game record, and would be replaced", path.display()));
        let text = text.map_err(|failure| if failure.kind == Kind::Input { refusal() } else { failure })?;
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
        files::release(path);
        // A record that cannot be written is better known before the game than after.
        record.write(moves).map(|()| record)
    }

    /// Keeps a game that is given up for a new one.
    pub fn set_aside(&mut self, moves: &str) {
        self.comments.extend(earlier(&self.flags, moves));
    }

    pub fn write(&self, moves: &str) -> Result<(), Failure> {
        let comments: String = self.comments.iter().map(|comment| format!("{comment}\n")).collect();
        files::write_bytes(&self.path, format!("{RECORD_MARK}{}\n{comments}{moves}\n", self.flags))
    }
}

fn earlier(flags: &str, moves: &str) -> Option<String> {
    (!moves.is_empty()).then(|| format!("# earlier: {flags} --moves {}", shell_word(moves)))
}
