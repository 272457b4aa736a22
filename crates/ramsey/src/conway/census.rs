//! How many colorings have each value.

use super::Valued;
use super::calculator::Calculator;
use crate::{Error, Subject, json};
use ramsey_cgt::{Outcome, Value};
use ramsey_rules::{Color, Coloring};
use serde::{Serialize, Serializer};
use std::collections::HashMap;

const FORMAT_VERSION: u32 = 1;

/// The values of all colorings that can follow a position, in any order of play.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Census {
    /// The colorings, up to symmetry.
    pub colorings: u64,
    /// A row for each value, in the order in which options are printed.
    #[serde(rename = "census")]
    pub rows: Vec<CensusRow>,
}

/// The colorings that have one value.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CensusRow {
    /// The value.
    pub value: String,
    /// Who wins it.
    pub outcome: Outcome,
    /// How many have it, up to symmetry.
    pub colorings: u64,
    /// One of those with the fewest edges.
    pub example: Coloring,
    colors: &'static [Color],
}

impl Serialize for CensusRow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let CensusRow { value, outcome, colorings, example, colors } = self;
        let (outcome, example) = (outcome.to_string(), json::coloring_fields(colors, example));
        serde_json::json!({"value": value, "outcome": outcome, "colorings": colorings, "example": example})
            .serialize(serializer)
    }
}

struct Tally {
    colorings: u64,
    /// The first in sort order of those with the fewest edges.
    example: Coloring,
}

/// Adds the census, and makes it the whole text: a table split by tabs, under comment lines.
pub fn add(
    answer: &mut Valued,
    calculator: &Calculator,
    subject: &Subject,
    colorings: impl Iterator<Item = (Coloring, Value)>,
) -> Result<(), Error> {
    let (game, mut tallies) = (&subject.game, HashMap::<Value, Tally>::new());
    for (coloring, value) in colorings {
        calculator.budget.poll()?;
        let tally = tallies.entry(value).or_insert(Tally { colorings: 0, example: coloring });
        tally.colorings += 1;
        if (coloring.len(), &coloring) < (tally.example.len(), &tally.example) {
            tally.example = coloring;
        }
    }
    let mut values: Vec<Value> = tallies.keys().copied().collect();
    calculator.sort_for_print(&mut values)?;
    let total: u64 = tallies.values().map(|tally| tally.colorings).sum();
    let colors: Vec<&str> = game.colors().iter().map(|color| color.name()).collect();
    answer.lines = vec![
        format!("# Census of Conway values, format {FORMAT_VERSION}: {subject}"),
        format!(
            "# {total} colorings up to symmetry have {} values. Each row ends with one of its colorings.",
            values.len()
        ),
        format!("value\toutcome\tcolorings\t{}", colors.join("\t")),
    ];
    let mut rows = Vec::new();
    for value in values {
        let Tally { colorings, example } = tallies[&value];
        let (outcome, value) = (calculator.outcome(value), calculator.braces(value)?);
        let edges: Vec<String> = game.colors().iter().map(|&color| example.edges(color).to_string()).collect();
        answer.lines.push(format!("{value}\t{outcome}\t{colorings}\t{}", edges.join("\t")));
        rows.push(CensusRow { value, outcome, colorings, example, colors: game.colors() });
    }
    answer.census = Some(Census { colorings: total, rows });
    Ok(())
}
