//! Cases as JSON Lines. A position has the fields of a table's rows, so `probe --positions` reads it.

use super::{Heading, Layout};
use crate::json;
use crate::reading::words;
use ramsey_reading::Case;
use serde_json::json;

pub struct Rows;

impl Layout for Rows {
    fn case(&self, &Heading { game, aim, .. }: &Heading, case: &Case) -> String {
        let fields = [
            json!({"strategy": aim, "case": case.number}),
            json::position_fields(game, &case.position),
            json!({"rule": case.rule, "cut": case.is_cut}),
            words::case_fields(game, case, true),
        ];
        format!("{}\n", json::merged(fields))
    }
}
