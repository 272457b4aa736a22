//! The one place that reads users' text, and the one that writes their files. No input is replaced by an output.

use crate::failure::Failure;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

const MOST_TEXT_BYTES: u64 = 256 << 20;

fn inputs() -> MutexGuard<'static, Vec<PathBuf>> {
    static INPUTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Marks a file as one that this run reads, so that [`write_with`] refuses to replace it.
pub fn protect(path: &Path) {
    inputs().extend(fs::canonicalize(path));
}

/// For a file that is read in order to be written anew.
pub fn release(path: &Path) {
    let path = fs::canonicalize(path).ok();
    inputs().retain(|input| Some(input) != path.as_ref());
}

/// The argument itself, or for `@FILE` and `@-` the text of that file or of standard input.
pub fn read_argument(argument: &str) -> Result<String, Failure> {
    match argument.strip_prefix('@') {
        Some("") => Err(Failure::input("@ needs the name of a file right after it, or - for standard input")),
        Some(path) => read_text(Path::new(path)),
        None => Ok(argument.into()),
    }
}

/// A file, which is then protected, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read>, Failure> {
    if is_standard(path) {
        return Ok(Box::new(io::stdin()));
    }
    protect(path);
    Ok(Box::new(File::open(path).map_err(Failure::io(path))?))
}

/// A text file, or standard input for `-`, in UTF-8 or UTF-16. It has no byte-order mark, and lines end in LF.
pub fn read_text(path: &Path) -> Result<String, Failure> {
    let mut bytes = Vec::new();
    open(path)?.take(MOST_TEXT_BYTES + 1).read_to_end(&mut bytes).map_err(Failure::io(path))?;
    let refuse = |cause: &str| Failure::input(format!("{}: {cause}", path.display()));
    if bytes.len() as u64 > MOST_TEXT_BYTES {
        return Err(refuse("it is over 256 MiB, the limit for text"));
    }
    clean_text(bytes).ok_or_else(|| refuse("it is not text in UTF-8 or UTF-16; save it as UTF-8"))
}

pub fn clean_text(bytes: Vec<u8>) -> Option<String> {
    let text = decode(bytes).filter(|text| !text.contains('\0'))?;
    Some(text.replace('\u{feff}', "").replace("\r\n", "\n").replace('\r', "\n"))
}

fn decode(bytes: Vec<u8>) -> Option<String> {
    let unit = match bytes[..] {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => u16::from_be_bytes,
        _ => return String::from_utf8(bytes).ok(),
    };
    let (pairs, []) = bytes.as_chunks() else { return None };
    char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().ok()
}

/// Whether the path is `-`, for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn write_bytes(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
    write_with(path, |file| file.write_all(bytes.as_ref()).map_err(Failure::io(path)))
}

/// Writes a whole file, or leaves any earlier one as it was. Makes its folder. `-` is standard output.
pub fn write_with<T>(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<T, Failure>) -> Result<T, Failure> {
    let fill_and_flush = |file: &mut dyn Write| {
        let mut file = BufWriter::new(file);
        let filled = fill(&mut file)?;
        file.flush().map(|()| filled).map_err(Failure::io(path))
    };
    if is_standard(path) {
        return fill_and_flush(&mut io::stdout().lock());
    }
    // A device or a pipe must be written to, not replaced.
    let earlier = fs::metadata(path).ok();
    if earlier.as_ref().is_some_and(|found| !found.is_file()) {
        return fill_and_flush(&mut File::create(path).map_err(Failure::io(path))?);
    }
    let destination = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    if inputs().contains(&destination) {
        return Err(Failure::input(format!("{} is an input, and would be replaced: write elsewhere", path.display())));
    }
    let folder = destination.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder).map_err(Failure::io(folder))?;
    // `create_new` gives the usual permissions, where a plain temporary file would be private.
    let mut scratch = tempfile::Builder::new()
        .prefix(".ramsey-")
        .make_in(folder, |name| File::create_new(name))
        .map_err(Failure::io(path))?;
    if let Some(earlier) = earlier {
        // Some file systems have no permissions.
        let _ = scratch.as_file().set_permissions(earlier.permissions());
    }
    let filled = fill_and_flush(scratch.as_file_mut())?;
    scratch.as_file().sync_all().map_err(Failure::io(path))?;
    scratch.persist(&destination).map_err(|failed| Failure::io(path)(failed.error))?;
    Ok(filled)
}
