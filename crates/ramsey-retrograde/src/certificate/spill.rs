//! A stack of byte strings on disk, for a body that is made from its end.

use ramsey_run::RunError;
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

pub(super) struct Spill {
    path: PathBuf,
    file: File,
    lengths: Vec<usize>,
}

impl Spill {
    pub fn create(path: &Path) -> Result<Spill, RunError> {
        let file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(true)
            .open(path)
            .map_err(RunError::io(path))?;
        Ok(Spill { path: path.into(), file, lengths: Vec::new() })
    }

    pub fn push(&mut self, bytes: &[u8]) -> Result<(), RunError> {
        self.lengths.push(bytes.len());
        self.file.write_all(bytes).map_err(RunError::io(&self.path))
    }

    /// Hands over the strings, the last first, and gives back their disk space as it goes.
    pub fn drain_backward(mut self, mut take: impl FnMut(&[u8]) -> Result<(), RunError>) -> Result<(), RunError> {
        let (mut offset, mut bytes) = (self.lengths.iter().sum::<usize>() as u64, Vec::new());
        for &length in self.lengths.iter().rev() {
            offset -= length as u64;
            bytes.resize(length, 0);
            let read = self.file.seek(SeekFrom::Start(offset)).and_then(|_| self.file.read_exact(&mut bytes));
            read.and_then(|()| self.file.set_len(offset)).map_err(RunError::io(&self.path))?;
            take(&bytes)?;
        }
        fs::remove_file(&self.path).map_err(RunError::io(&self.path))
    }
}
