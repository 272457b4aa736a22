//! A folder for the unfinished files of a run that keeps no checkpoint.

use crate::Error;
use ramsey_run::Run;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// It goes when the leader drops it.
pub struct Scratch {
    pub folder: PathBuf,
    _owned: Option<TempDir>,
}

impl Scratch {
    /// Inside `out`, so that a finished file is moved in one step. Every rank must call it.
    pub fn new(out: &Path, run: Run) -> Result<Scratch, Error> {
        let make = || std::fs::create_dir_all(out).and_then(|()| TempDir::with_prefix_in(".ramsey-", out));
        let owned = run.ranks.is_leader().then(make).transpose().map_err(Error::io(out))?;
        let name = owned.as_ref().and_then(|folder| folder.path().file_name()).unwrap_or_default();
        let name = run.ranks.share(name.as_encoded_bytes().into()).swap_remove(0);
        Ok(Scratch { folder: out.join(&*String::from_utf8_lossy(&name)), _owned: owned })
    }
}
