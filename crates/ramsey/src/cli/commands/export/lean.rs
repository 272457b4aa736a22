//! `export --lean`: a certificate for Sim or Sim+ as a Lean file, which ends in its claim as a theorem.
//!
//! Nothing here has to be trusted, since Lean checks the data again. `proofs/Sim/Kernel/Check.lean` reads it.

mod source;
mod strategy;

use crate::cli::context::Context;
use crate::cli::failure::{Failure, Kind};
use crate::cli::{files, report};
use ramsey_check::Claim;
use serde_json::json;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use strategy::{Sim, Strategy};

/// The kernel takes minutes for each megabyte, so this is hours of its work.
const MOST_BYTES: u64 = 64 << 20;
/// An upper bound on the memory that a byte of the certificate takes once it is parsed.
const MEMORY_PER_BYTE: u64 = 128;
const ZSTD_MAGIC: [u8; 4] = [0x28, 0xB5, 0x2F, 0xFD];

pub fn run(source: &Path, destination: &Path, context: &Context) -> Result<(), Failure> {
    // The file is read once, so that the bytes that are parsed are the bytes that were checked.
    let content = read_uncompressed(source, context.budget.memory)?;
    if !content.starts_with(b"ramsey certificate ") {
        return Err(Failure::invalid_file(source, "it is not a certificate, which --lean needs"));
    }
    let verified = ramsey_check::check(content.as_slice(), &ramsey_check::Options::default())
        .map_err(|error| Failure::invalid_file(source, error))?;
    let header = verified.header();
    let game = recognize(header.text()).map_err(|line| {
        let scope = "the Lean proofs cover Sim and Sim+ on an empty complete board, with the core rules";
        Failure::input(format!("{}: its header has `{line}`, but {scope}", source.display()))
    })?;
    let winner = match header.claim() {
        Claim::First => Some(0),
        Claim::Second => Some(1),
        _ => None,
    };
    let mut body = &content[header.text().len() + 1..];
    let provers = winner.map_or(0..=1, |winner| winner..=winner);
    let parts: Vec<_> = provers.map(|prover| (prover, Strategy::read(game, &mut body))).collect();
    context.budget.poll()?;

    let module = source::Module { game, winner, parts: &parts, digest: verified.digest() };
    files::write_with(destination, |file| write!(file, "{module}").map_err(Failure::io(destination)))?;
    if files::is_standard(destination) {
        return Ok(());
    }
    let theorem = format!("{}.claim", module.namespace());
    let fields = json!({"lean": destination.to_string_lossy(), "theorem": theorem, "claim": verified.describe()});
    context.answer(
        report::merged([fields, report::outcome_fields(crate::certificate::outcome(&verified))]),
        format!("Wrote {}, which states {theorem}: {}", destination.display(), verified.describe()),
    )
}

fn read_uncompressed(path: &Path, memory: u64) -> Result<Vec<u8>, Failure> {
    let most = MOST_BYTES.min(memory / MEMORY_PER_BYTE);
    let mut content = File::open(path).and_then(|file| read_just_over(file, most)).map_err(Failure::io(path))?;
    if content.starts_with(&ZSTD_MAGIC) && content.len() as u64 <= most {
        content = zstd::Decoder::new(content.as_slice())
            .and_then(|decoder| read_just_over(decoder, most))
            .map_err(|error| Failure::invalid_file(path, format!("it is damaged: {error}")))?;
    }
    if content.len() as u64 <= most {
        return Ok(content);
    }
    let cause = if most == MOST_BYTES {
        format!("it holds over {} MiB, too much for Lean's kernel; check it with `sim-check`", MOST_BYTES >> 20)
    } else {
        format!("it holds over {most} bytes, and --memory must be {MEMORY_PER_BYTE} times its uncompressed size")
    };
    Err(Failure::new(Kind::Memory, format!("{}: {cause}", path.display())))
}

fn read_just_over(reader: impl Read, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(most + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The game of a valid header, or the first line that makes it another game.
fn recognize(header: &str) -> Result<Sim, &str> {
    let mut game = Sim { vertices: 0, plus: header.contains("\nturn 1 any\n") };
    for line in header.lines() {
        let covered = match line.split(' ').collect::<Vec<_>>()[..] {
            ["vertices", count] => count.parse().map(|count| game.vertices = count).is_ok(),
            ["board", edges] => !edges.contains('0'),
            ["turn", "1", most] => most == if game.plus { "any" } else { "1" },
            ["start", coloring, "0", "0"] => coloring.bytes().all(|cell| cell == b'.'),
            ["ramsey" | "claim", ..] | ["players", "2"] | ["colors", "own"] | ["goal", "avoid"] => true,
            ["ending", "draw"] | ["target", "3", "111"] | ["rules", "core"] => true,
            _ => false,
        };
        if !covered {
            return Err(line);
        }
    }
    Ok(game)
}
