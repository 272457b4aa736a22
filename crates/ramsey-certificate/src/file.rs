//! A certificate on its way to disk: hashed, then compressed.

use ramsey_run::RunError;
use sha2::{Digest, Sha256};
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

/// Writes straight to its path, so give it a scratch name and rename the file once it has been checked.
pub struct CertificateFile {
    path: PathBuf,
    encoder: zstd::Encoder<'static, File>,
    hash: Sha256,
}

impl CertificateFile {
    /// Begins the file with its header.
    pub fn create(path: &Path, header: &str) -> Result<CertificateFile, RunError> {
        let encoder = File::create(path).and_then(|file| zstd::Encoder::new(file, 3)).map_err(RunError::io(path))?;
        let mut file = CertificateFile { path: path.into(), encoder, hash: Sha256::new() };
        file.write(header.as_bytes())?;
        Ok(file)
    }

    /// Adds bytes of the body.
    pub fn write(&mut self, bytes: &[u8]) -> Result<(), RunError> {
        self.hash.update(bytes);
        self.encoder.write_all(bytes).map_err(RunError::io(&self.path))
    }

    /// Closes the stream with its digest. Whoever keeps the file syncs it.
    pub fn finish(mut self) -> Result<(), RunError> {
        let digest = self.hash.finalize();
        let written = self.encoder.write_all(&digest).and_then(|()| self.encoder.finish().map(drop));
        written.map_err(RunError::io(&self.path))
    }
}
