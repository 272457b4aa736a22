//! The lines that a game prints and reads.

use crate::play::Console;
use crate::{Error, files};
use ramsey_play::terminal::Paint;
use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::Path;

/// Enough for every edge of K26 in one turn.
const MOST_LINE_BYTES: u64 = 4096;

pub struct Terminal {
    /// With `--json`, standard output is kept for the answer.
    uses_stderr: bool,
    paint: Paint,
}

impl Terminal {
    pub fn new(uses_stderr: bool) -> Terminal {
        let is_terminal = if uses_stderr { io::stderr().is_terminal() } else { io::stdout().is_terminal() };
        let variable = |name: &str| std::env::var_os(name).unwrap_or_default();
        let is_colored = is_terminal && variable("NO_COLOR").is_empty() && variable("TERM") != "dumb";
        Terminal { uses_stderr, paint: if is_colored { Paint::Colored } else { Paint::Plain } }
    }

    fn write(&self, text: impl Display) -> Result<(), Error> {
        let mut output: Box<dyn Write> = if self.uses_stderr { Box::new(io::stderr()) } else { Box::new(io::stdout()) };
        write!(output, "{text}").and_then(|()| output.flush()).map_err(Error::io(Path::new("the terminal")))
    }
}

impl Console for Terminal {
    fn paint(&self) -> Paint {
        self.paint
    }

    fn say(&self, text: &str) -> Result<(), Error> {
        self.write(format_args!("{text}\n"))
    }

    fn ask(&self, prompt: &str) -> Result<Option<String>, Error> {
        self.write(prompt)?;
        let (mut input, mut bytes) = (io::stdin().lock(), Vec::new());
        let failed = Error::io(Path::new("standard input"));
        let count = input.by_ref().take(MOST_LINE_BYTES).read_until(b'\n', &mut bytes).map_err(&failed)?;
        // A terminal has echoed the line's end. Anything else has not.
        if !input.is_terminal() || !bytes.ends_with(b"\n") {
            self.say("")?;
        }
        if count as u64 == MOST_LINE_BYTES && !bytes.ends_with(b"\n") {
            input.skip_until(b'\n').map_err(&failed)?;
            self.say("That line is too long to be a move.")?;
            return Ok(Some(String::new()));
        }
        match files::clean_text(bytes) {
            Ok(line) => Ok((count > 0).then_some(line)),
            Err(_) => self.say("That line is not text in UTF-8.").map(|()| Some(String::new())),
        }
    }
}
