//! Why a table gave no answer.

use ramsey_run::RunError;
use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    #[error("{}: {source}", path.display())]
    Io { path: PathBuf, source: io::Error },
    /// The file was read and rejected: it is damaged, of another kind, or of a later version.
    #[error("{}: {cause}", path.display())]
    Invalid { path: PathBuf, cause: String },
    #[error("no play from the table's start reaches this position")]
    Unreachable,
}

impl TableError {
    pub(crate) fn io(path: &Path) -> impl Fn(io::Error) -> TableError + '_ {
        move |source| TableError::Io { path: path.into(), source }
    }

    pub(crate) fn invalid(path: &Path, cause: impl Into<String>) -> TableError {
        TableError::Invalid { path: path.into(), cause: cause.into() }
    }
}

#[doc(hidden)]
impl From<TableError> for RunError {
    fn from(error: TableError) -> RunError {
        match error {
            TableError::Io { path, source } => RunError::Io(path, source),
            TableError::Invalid { path, cause } => RunError::Invalid(path, cause),
            TableError::Unreachable => RunError::Fault("a table lacks a position that play reaches".into()),
        }
    }
}
