//! Moves with their values, the same in every answer.

use crate::{Player, Value, json, words};
use serde::Serialize;
use std::fmt;

/// A move, and where it leads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ValuedMove {
    /// As it is typed, such as `AB` or `stop`.
    #[serde(rename = "move")]
    pub name: String,
    /// The result of perfect play after it.
    #[serde(flatten, serialize_with = "json::value")]
    pub value: Value,
}

impl ValuedMove {
    /// Puts the best first.
    pub(crate) fn sort(moves: &mut [ValuedMove], mover: Player) {
        moves.sort_by_key(|valued| -valued.value.merit(mover));
    }

    /// Writes sorted moves, with a line for each value.
    pub(crate) fn list(moves: &[ValuedMove], mover: Player, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "The {mover} player's moves, best first:")?;
        moves.chunk_by(|one, next| one.value == next.value).try_for_each(|equal| {
            let mut names: Vec<&str> = equal.iter().map(|valued| valued.name.as_str()).collect();
            names.sort();
            write!(f, "\n  {}: {}", words::value(equal[0].value), names.join(" "))
        })
    }
}
