//! A certificate as data for the Lean proofs, once the checker has accepted it.

use super::ExportRequest;
use crate::files::Output;
use crate::json::{self, Version};
use crate::{Cause, Context, Error, Limit, Outcome, certificate};
use ramsey_certificate::LeanModule;
use ramsey_run::Run;
use serde::Serialize;
use std::fmt;
use std::io::{self, BufWriter, Read, Write};

/// The kernel takes minutes for each megabyte, so this is hours of its work.
const MOST_BYTES: u64 = 64 << 20;
/// An upper bound on the memory that a byte of the certificate takes once it is parsed.
const MEMORY_PER_BYTE: u64 = 128;

/// A Lean file that has been written.
#[derive(Serialize)]
pub struct Theorem {
    version: Version,
    lean: String,
    theorem: String,
    claim: String,
    #[serde(flatten, serialize_with = "json::outcome")]
    outcome: Outcome,
}

pub fn write(request: &ExportRequest, output: Output, context: &Context, run: Run) -> Result<Theorem, Error> {
    let (path, allowed) = (&request.file, run.budget.memory);
    let most = MOST_BYTES.min(allowed / MEMORY_PER_BYTE);
    // The file is read once, so that the bytes that are parsed are the bytes that were checked.
    let stored = read_just_over(context.open(path)?, most).map_err(Error::io(path))?;
    // What does not decompress is plain or damaged, and the checker says which.
    let unpacked = zstd::Decoder::new(stored.as_slice()).and_then(|decoder| read_just_over(decoder, most));
    let content = unpacked.as_ref().unwrap_or(&stored);
    let bytes = content.len().max(stored.len()) as u64;
    if bytes > MOST_BYTES {
        return Err(Cause::TooLongForLean(path.clone(), MOST_BYTES).into());
    }
    let short_of_memory = Limit::Memory { work: "the export", needed: bytes * MEMORY_PER_BYTE, allowed };
    if bytes > most {
        return Err(short_of_memory.into());
    }
    let checked = certificate::check(stored.as_slice(), path, run)?;
    let (header, outcome) = (checked.header().text(), certificate::value(checked.header().claim(), None).outcome);
    // Only a lack of memory keeps a valid file from decompressing.
    let body = &content.strip_prefix(header.as_bytes()).ok_or(short_of_memory)?[1..];
    let module = LeanModule::new(header, outcome, body, checked.digest()).map_err(|line| {
        let scope = "the Lean proofs cover Sim and Sim+ on an empty complete board, with the core rules";
        Error::refused(format!("{}: its header has `{line}`, but {scope}", path.display()))
    })?;
    output.fill(|file| {
        let mut file = BufWriter::new(Polled(file, run));
        write!(file, "{module}").and_then(|()| file.flush()).map_err(Error::io(&request.to))
    })?;
    let lean = request.to.display().to_string();
    Ok(Theorem { version: Version, lean, theorem: module.theorem(), claim: checked.describe(), outcome })
}

fn read_just_over(reader: impl Read, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(most + 1).read_to_end(&mut bytes).map(|_| bytes)
}

/// A writer that gives up when the budget does.
struct Polled<'a>(&'a mut dyn Write, Run<'a>);

impl Write for Polled<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.budget.poll().map_err(io::Error::other)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl fmt::Display for Theorem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Wrote {}, which states {}: {}", self.lean, self.theorem, self.claim)
    }
}
