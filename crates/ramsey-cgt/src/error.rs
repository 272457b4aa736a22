use crate::{MAX_LISTED_NIMBER, MAX_NESTING};

/// Why a computation has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number does not fit a [`Dyadic`](crate::Dyadic).
    #[error("a number is out of range: magnitudes must be below 2^63, and denominators at most 2^62")]
    NumberOutOfRange,
    /// A multiple of up does not fit.
    #[error("too many ups or downs: the limit is {}", i32::MAX)]
    TooManyUps,
    /// The options of a nimber above [`MAX_LISTED_NIMBER`] were needed.
    #[error("this needs every option of a nimber, and the limit for that is *{MAX_LISTED_NIMBER}")]
    NimberTooLarge,
    /// A canonical form would nest deeper than [`MAX_NESTING`].
    #[error("the game is nested too deeply: the limit is {MAX_NESTING} levels")]
    TooDeep,
    /// A game was cooled by a negative number, or by a game that is no number.
    #[error("a game can be cooled only by a number that is at least 0")]
    BadTemperature,
    /// A position of a [`Ruleset`](crate::Ruleset) can recur.
    #[error("a position can recur, so the game is not short")]
    Loopy,
    /// The deadline of the arena's [`Limits`](crate::Limits) has passed.
    #[error("the time limit was reached")]
    OutOfTime,
    /// The memory of the arena's [`Limits`](crate::Limits), or of the machine, is used up.
    #[error("the memory limit was reached")]
    OutOfMemory,
    /// The test given to [`Arena::cancel_when`](crate::Arena::cancel_when) came true.
    #[error("the work was cancelled")]
    Cancelled,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;
