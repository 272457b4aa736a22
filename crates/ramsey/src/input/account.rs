//! An account of what was read, so that a user can see a misunderstanding.

use crate::Context;
use ramsey_rules::{Note, Reading};
use serde::Serialize;
use std::sync::PoisonError;

/// How a field of a [`GameSpec`](crate::GameSpec) or a [`PositionSpec`](crate::PositionSpec) was read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Input {
    /// Such as `board` or `red`.
    pub field: &'static str,
    /// The file that it named, or `-` for standard input.
    pub file: Option<String>,
    /// How a graph was written, such as `edge list`.
    pub form: Option<String>,
    /// The vertices of a graph.
    pub vertices: Option<usize>,
    /// The edges of a graph, or those that a list of moves colors.
    pub edges: Option<usize>,
    /// The text's names for the vertices A, B, C… Empty if it used those letters, or numbers from 0.
    pub names: Vec<String>,
    /// What was passed over, or could have been read otherwise.
    pub warnings: Vec<Warning>,
}

/// Something about an [`Input`] that its author may not expect.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Warning {
    /// A fixed word, such as `skipped_header`.
    pub kind: &'static str,
    /// For a person.
    pub message: String,
}

impl From<&Note> for Warning {
    fn from(note: &Note) -> Warning {
        Warning { kind: note.kind(), message: note.to_string() }
    }
}

impl Input {
    pub(super) fn of_graph(field: &'static str, file: Option<&str>, reading: Reading) -> Input {
        Input {
            field,
            file: file.map(String::from),
            form: Some(reading.form.to_string()),
            vertices: Some(reading.vertices),
            edges: Some(reading.edges),
            // To type an empty list is to mean one.
            warnings: reading
                .notes
                .iter()
                .filter(|&note| file.is_some() || *note != Note::Empty)
                .map(Warning::from)
                .collect(),
            names: reading.names,
        }
    }
}

impl Context {
    /// How games and positions were read under this context: an entry for each file, and for any other value that
    /// drew a warning.
    pub fn inputs_read(&self) -> Vec<Input> {
        self.account.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Keeps the entry and tells the listener, but only once: a sweep reads the same board for many games.
    pub(super) fn account_for(&self, input: Input) {
        let mut account = self.account.lock().unwrap_or_else(PoisonError::into_inner);
        if input.file.is_none() && input.warnings.is_empty() || account.contains(&input) {
            return;
        }
        let source = input.file.as_ref().map_or(input.field.into(), |file| format!("{} {file}", input.field));
        if let Input {
            field: "board" | "target", form: Some(form), vertices: Some(vertices), edges: Some(edges), ..
        } = &input
        {
            let plural = if *edges == 1 { "" } else { "s" };
            self.progress.note(&format!("{source}: read {vertices} vertices and {edges} edge{plural} ({form})"));
        }
        input.warnings.iter().for_each(|warning| self.progress.warn(&format!("{source}: {}", warning.message)));
        account.push(input);
    }
}
