//! The error for anything a user typed.

/// Text or rules that do not describe a game, a position or a legal move. The message names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InputError(pub(crate) String);

impl InputError {
    pub(crate) fn within(self, context: impl std::fmt::Display) -> InputError {
        InputError(format!("{context}: {}", self.0))
    }
}

macro_rules! refuse {
    ($($message:tt)*) => { return Err($crate::InputError(format!($($message)*))) };
}
pub(crate) use refuse;

/// Users' text as it appears in a message: short, and with no control characters.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    let shown: String = text.chars().take(SHOWN).map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect();
    format!("`{shown}{}`", if text.chars().nth(SHOWN).is_some() { "…" } else { "" })
}
