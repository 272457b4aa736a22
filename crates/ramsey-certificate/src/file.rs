//! A certificate on its way to disk: hashed, then compressed.

use crate::section::{LEVEL, Section};
use ramsey_run::{Budget, CheckpointFault, RunError};
use sha2::{Digest, Sha256};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// Writes straight to its path, so give it a scratch name and rename the file once it has been checked.
pub struct CertificateFile {
    path: PathBuf,
    file: File,
    /// Of bytes that are in no section.
    open_frame: Option<zstd::Encoder<'static, File>>,
    hash: Sha256,
    sections: u64,
}

/// A place up to which the file is safely on disk: its length, its sections, and the start of its hash.
pub type Bookmark = [u64; 3];

impl CertificateFile {
    /// Begins the file with its header.
    pub fn create(path: &Path, header: &str) -> Result<CertificateFile, RunError> {
        let (file, hash) = (File::create(path).map_err(RunError::io(path))?, Sha256::new());
        let mut file = CertificateFile { path: path.into(), file, open_frame: None, hash, sections: 0 };
        file.write(header.as_bytes())?;
        Ok(file)
    }

    /// Goes on from a bookmark, once the file is seen to be as it was up to there.
    pub fn resume(path: &Path, bookmark: Bookmark, budget: &Budget) -> Result<CertificateFile, RunError> {
        let ([length, sections, check], mut hash) = (bookmark, Sha256::new());
        let mut file = File::options().read(true).write(true).open(path).map_err(RunError::io(path))?;
        let mut content = zstd::Decoder::new((&file).take(length)).map_err(RunError::io(path))?;
        while io::copy(&mut content.by_ref().take(1 << 24), &mut hash).is_ok_and(|bytes| bytes > 0) {
            budget.poll()?;
        }
        if start_of(&hash) != check || file.stream_position().ok() != Some(length) {
            return Err(RunError::Checkpoint(path.into(), CheckpointFault::Damaged));
        }
        file.set_len(length).and_then(|()| file.seek(SeekFrom::End(0))).map_err(RunError::io(path))?;
        Ok(CertificateFile { path: path.into(), file, open_frame: None, hash, sections })
    }

    /// Adds bytes of the body.
    pub fn write(&mut self, bytes: &[u8]) -> Result<(), RunError> {
        self.hash.update(bytes);
        self.compress(bytes).map_err(RunError::io(&self.path))
    }

    fn compress(&mut self, bytes: &[u8]) -> io::Result<()> {
        let frame = self.open_frame.take().map_or_else(|| zstd::Encoder::new(self.file.try_clone()?, LEVEL), Ok)?;
        self.open_frame.insert(frame).write_all(bytes)
    }

    fn close_frame(&mut self) -> io::Result<()> {
        self.open_frame.take().map_or(Ok(()), |frame| frame.finish().map(drop))
    }

    /// Adds a section. Nothing but sections may come before it in its part.
    pub fn append(&mut self, section: &Section) -> Result<(), RunError> {
        self.hash.update(&section.bytes);
        let frames = [&section.index(self.sections)[..], &section.frame].concat();
        self.sections += 1;
        self.close_frame().and_then(|()| self.file.write_all(&frames)).map_err(RunError::io(&self.path))
    }

    /// Makes all that is written last.
    pub fn bookmark(&mut self) -> Result<Bookmark, RunError> {
        let length = self.close_frame().and_then(|()| self.file.sync_data()).and_then(|()| self.file.stream_position());
        Ok([length.map_err(RunError::io(&self.path))?, self.sections, start_of(&self.hash)])
    }

    /// Closes the stream with its digest. Whoever keeps the file syncs it.
    pub fn finish(mut self) -> Result<(), RunError> {
        let digest = self.hash.clone().finalize();
        self.compress(&digest).and_then(|()| self.close_frame()).map_err(RunError::io(&self.path))
    }
}

fn start_of(hash: &Sha256) -> u64 {
    u64::from_le_bytes(hash.clone().finalize().as_chunks().0[0])
}
