//! The error for anything a user typed.

use std::fmt::Display;

/// Text or rules that do not describe a game, a position or a legal move. The message names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", place.as_ref().map_or(String::new(), |place| format!("{place}: ")))]
pub struct InputError {
    kind: InputErrorKind,
    place: Option<String>,
    cause: String,
}

/// The causes of an [`InputError`] that a caller can act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputErrorKind {
    /// The edges of a [`Setup`](crate::Setup) do not tell who is to move, so it must say.
    MoverNeeded,
    /// The edges that a setup says are taken in this turn do not fit its coloring, unless it says who is to move.
    TakenDoesNotFit,
    /// Any other cause. A later version may give it a kind of its own.
    Other,
}

impl InputError {
    pub(crate) fn new(cause: impl Display) -> InputError {
        InputError::of_kind(InputErrorKind::Other, cause)
    }

    pub(crate) fn of_kind(kind: InputErrorKind, cause: impl Display) -> InputError {
        InputError { kind, place: None, cause: cause.to_string() }
    }

    /// What went wrong, for a program.
    pub fn kind(&self) -> InputErrorKind {
        self.kind
    }

    /// What went wrong, in words: the message without its place.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// Where in a list it went wrong, such as ``move 2 (`BA`)``.
    pub fn place(&self) -> Option<&str> {
        self.place.as_deref()
    }

    pub(crate) fn at(self, place: impl Display) -> InputError {
        InputError { place: Some(place.to_string()), ..self }
    }

    /// Puts `context` before the cause.
    pub(crate) fn within(self, context: impl Display) -> InputError {
        InputError { cause: format!("{context}: {}", self.cause), ..self }
    }
}

macro_rules! refuse {
    ($($message:tt)*) => { return Err($crate::InputError::new(format!($($message)*))) };
}
pub(crate) use refuse;

/// Users' text as it appears in a message: short, and with no control characters.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    let shown: String = text.chars().take(SHOWN).map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect();
    format!("`{shown}{}`", if text.chars().nth(SHOWN).is_some() { "…" } else { "" })
}
