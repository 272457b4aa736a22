//! Why a run gave no answer.

use crate::Limit;
use std::io;
use std::path::{Path, PathBuf};

/// Why a run gave no answer.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    /// The budget ran out.
    #[error(transparent)]
    Limit(#[from] Limit),
    /// The request is not one that this method can serve.
    #[error("{0}")]
    Unsupported(String),
    /// This file could not be read or written.
    #[error("{}: {}", .0.display(), .1)]
    Io(PathBuf, io::Error),
    /// This file was read and rejected, for this cause.
    #[error("{}: {}", .0.display(), .1)]
    Invalid(PathBuf, String),
    /// This checkpoint cannot be used, and is left as it is.
    #[error("{}: {}", .0.display(), .1)]
    Checkpoint(PathBuf, CheckpointFault),
    /// The solver contradicts itself, which no input should make it do.
    #[error("{0}")]
    Fault(String),
}

impl RunError {
    /// For `map_err`: names the file of an I/O error.
    pub fn io(path: &Path) -> impl Fn(io::Error) -> RunError + '_ {
        move |source| RunError::Io(path.into(), source)
    }
}

/// Why a checkpoint cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointFault {
    /// A live run holds it.
    #[error("another run is at work on this checkpoint")]
    Busy,
    /// It is of other work.
    #[error("this checkpoint is of another game, and is left as it is")]
    OtherWork,
    /// Another version wrote it.
    #[error("this checkpoint is of another version of ramsey, and is left as it is")]
    OtherVersion,
    /// Something else has its name.
    #[error("this folder holds files and is not a checkpoint, and is left as it is")]
    Foreign,
    /// A checksum is wrong, or a part is missing.
    #[error("this checkpoint is damaged, and is left as it is")]
    Damaged,
    /// A rank does not see the folder that the first one made.
    #[error("this rank does not see the folder that the first one made; all must share it")]
    NotShared,
}
