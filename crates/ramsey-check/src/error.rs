//! Why a certificate was not accepted.

use std::{fmt, io};

/// Why a certificate was not accepted. None of these says that its claim is false.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The reader failed. Nothing is known about the file.
    Io(io::Error),
    /// The file is empty, cut short or padded, or does not match its checksum.
    Damaged(String),
    /// The file is of another kind or format version, or uses a rule that this checker does not know.
    Unsupported(String),
    /// The file is as it was written, but is no proof of its claim.
    DoesNotProve(String),
    /// The lemmas do not fit in memory. The proof was right as far as it was read.
    Memory {
        /// The bytes that the lemmas so far need, or 0 if it is the zstd window that does not fit. The rest of the file
        /// may need more.
        needed: u64,
        /// The limit that this passes, or `None` if the system refused the memory.
        limit: Option<u64>,
    },
    /// The test given to [`Options::cancel_when`](crate::Options::cancel_when) said to stop. Nothing is known about the
    /// file.
    Cancelled,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Rejects the certificate for a fault of logic, with a reason formatted as by `format!`.
macro_rules! reject {
    ($($reason:tt)+) => {
        return Err($crate::Error::DoesNotProve(format!($($reason)+)))
    };
}

/// Rejects the certificate unless the condition holds.
macro_rules! require {
    ($condition:expr, $($reason:tt)+) => {
        if !$condition {
            $crate::error::reject!($($reason)+);
        }
    };
}

pub(crate) use {reject, require};

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Io(error) => error.fmt(f),
            Error::Damaged(cause) => write!(f, "the certificate is damaged: {cause}"),
            Error::Unsupported(cause) => f.write_str(cause),
            Error::DoesNotProve(cause) => write!(f, "the certificate does not prove its claim: {cause}"),
            Error::Cancelled => f.write_str("the check was cancelled"),
            Error::Memory { needed: 0, .. } => f.write_str("the system refused the memory to decompress the file"),
            Error::Memory { needed, limit } => {
                write!(f, "the proof is right so far, but its lemmas need at least {needed} bytes of memory, ")?;
                match limit {
                    Some(limit) => write!(f, "and {limit} are allowed"),
                    None => f.write_str("which the system refused"),
                }
            }
        }
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Error::Io(error) => error.source(),
            _ => None,
        }
    }
}
