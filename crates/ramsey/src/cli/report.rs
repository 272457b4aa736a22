//! For the commands whose work has not yet moved into the library. It goes when the last has.

use crate::Subject;
pub use crate::json::{game_fields as game_json, merged, outcome_fields};
pub use crate::words::{count, end as end_text, outcome as outcome_text};
use ramsey_rules::{Game, Position};
use serde_json::{Value as Json, json};

pub fn versioned(answer: Json) -> Json {
    merged([json!({"version": crate::json::Version}), answer])
}

pub fn subject_fields(game: &Game, position: &Position) -> Json {
    json!(Subject::new(game, position))
}

pub fn subject_text(game: &Game, position: &Position) -> String {
    Subject::new(game, position).to_string()
}
