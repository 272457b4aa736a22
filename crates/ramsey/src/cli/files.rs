//! For the commands whose work has not yet moved into the library. It goes when the last has.

use super::failure::Failure;
pub use crate::files::is_standard;
use std::io::Write;
use std::path::Path;
use std::sync::OnceLock;

pub static LIBRARY: OnceLock<crate::Context> = OnceLock::new();

pub fn library() -> &'static crate::Context {
    LIBRARY.get().expect("it is set first")
}

pub fn read_text(path: &Path) -> Result<String, Failure> {
    Ok(library().read_text(path)?)
}

pub fn write_bytes(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
    Ok(library().create(path)?.write(bytes)?)
}

pub fn write_with(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<(), Failure>) -> Result<(), Failure> {
    let mut failure = None;
    let filled = library()
        .create(path)?
        .fill(|file| fill(file).map_err(|own| crate::Error::refused(&failure.insert(own).message)));
    failure.map_or(filled.map_err(Failure::from), Err)
}
