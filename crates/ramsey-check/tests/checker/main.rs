//! The checker against brute force: true certificates, forged ones and damaged ones.
//!
//! If `RAMSEY_CHECK_CORPUS` names a folder, the files that are judged are written there, named by their verdicts,
//! so that other checkers can be held to them.

mod cancelled;
mod command;
mod damaged;
mod families;
mod forged;
mod further;
mod honest;
mod kept;
mod leaves;
mod mutated;
mod online;
mod plain;
mod random;
mod scores;
mod sections;
mod trials;
mod writer;

use ramsey_check::{Error, Options, Verified, check};
use sha2::{Digest, Sha256};

/// Checks a file and adds it to the corpus.
fn judge(file: &[u8]) -> Result<Verified, Error> {
    let result = check(file, &Options::default());
    add_to_corpus(file, result.is_ok());
    result
}

/// The names of Builder and Painter's files begin with `online-`, since not every checker reads them.
fn add_to_corpus(file: &[u8], is_valid: bool) {
    if let Some(folder) = std::env::var_os("RAMSEY_CHECK_CORPUS") {
        let kind = if file.starts_with(b"ramsey certificate 1\nonline ") { "online-" } else { "" };
        let name = format!("{kind}{}-{:x}", if is_valid { "valid" } else { "invalid" }, Sha256::digest(file));
        std::fs::write(std::path::Path::new(&folder).join(name), file).unwrap();
    }
}

/// A file with the right checksum.
fn seal(header: &str, body: &[u8]) -> Vec<u8> {
    let content = [header.as_bytes(), body].concat();
    [&content, Sha256::digest(&content).as_slice()].concat()
}

#[track_caller]
fn assert_forged(file: &[u8], reason: &str) {
    match judge(file) {
        Err(Error::DoesNotProve(message)) if message.contains(reason) => {}
        other => panic!("expected `{reason}`, got {:?} for {}", other.map(|v| v.describe()), file.escape_ascii()),
    }
}
