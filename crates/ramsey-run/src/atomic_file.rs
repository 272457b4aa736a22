//! Files that appear whole or not at all.

use crate::RunError;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

/// Begins the name of a file that is still being written.
pub(crate) const UNFINISHED: &str = ".ramsey-";

/// A file that takes its name only at [`AtomicFile::commit`]. Until then, any earlier one stays as it was.
pub struct AtomicFile {
    file: BufWriter<File>,
    unfinished: TempPath,
    destination: PathBuf,
}

impl AtomicFile {
    /// Makes the folder too. It fails at once where nothing can be written, so call it before the work.
    pub fn create(destination: &Path) -> Result<AtomicFile, RunError> {
        let (folder, failed) = (folder_of(destination), RunError::io(destination));
        fs::create_dir_all(folder).map_err(RunError::io(folder))?;
        // `create_new` gives the usual permissions, where a plain temporary file would be private.
        let made = tempfile::Builder::new().prefix(UNFINISHED).make_in(folder, |name| File::create_new(name));
        let (file, unfinished) = made.map_err(&failed)?.into_parts();
        match fs::metadata(destination) {
            Ok(earlier) if earlier.is_dir() => return Err(failed(io::ErrorKind::IsADirectory.into())),
            // Some file systems have no permissions.
            Ok(earlier) => _ = file.set_permissions(earlier.permissions()),
            Err(_) => {}
        }
        Ok(AtomicFile { file: BufWriter::with_capacity(1 << 16, file), unfinished, destination: destination.into() })
    }

    /// Writes a whole file.
    pub fn write(destination: &Path, bytes: &[u8]) -> Result<(), RunError> {
        let mut file = AtomicFile::create(destination)?;
        file.write_all(bytes).map_err(RunError::io(destination))?;
        file.commit()
    }

    /// Syncs the file, and gives it its name.
    pub fn commit(mut self) -> Result<(), RunError> {
        self.file.flush().and_then(|()| self.file.get_ref().sync_all()).map_err(RunError::io(&self.destination))?;
        publish(&self.unfinished, &self.destination)
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Moves a finished and synced file to its place on the same file system, in one step.
pub fn publish(file: &Path, destination: &Path) -> Result<(), RunError> {
    fs::rename(file, destination).map_err(RunError::io(destination))?;
    // Not every system can sync a folder, and the file is whole under one name or the other.
    let _ = File::open(folder_of(destination)).and_then(|folder| folder.sync_all());
    Ok(())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
