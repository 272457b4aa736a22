//! `--census`: how many colorings have each value.

use super::answer::Answer;
use super::calculator::Calculator;
use crate::cli::failure::Failure;
use crate::cli::report;
use ramsey_cgt::Value;
use ramsey_rules::{Coloring, Game, Position};
use serde_json::{Value as Json, json};
use std::collections::HashMap;

const FORMAT_VERSION: u32 = 1;

struct Tally {
    colorings: u64,
    /// The first in sort order of those with the fewest edges.
    example: Coloring,
}

/// Adds the census to the JSON, and makes it the whole text: a table split by tabs, under comment lines.
pub fn add(
    answer: &mut Answer,
    calculator: &Calculator,
    game: &Game,
    start: &Position,
    colorings: impl Iterator<Item = (Coloring, Value)>,
) -> Result<(), Failure> {
    let mut tallies: HashMap<Value, Tally> = HashMap::new();
    for (coloring, value) in colorings {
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
        format!("# Census of Conway values, format {FORMAT_VERSION}: {}", report::subject_text(game, start)),
        format!(
            "# {total} colorings up to symmetry have {} values. Each row ends with one of its colorings.",
            values.len()
        ),
        format!("value\toutcome\tcolorings\t{}", colors.join("\t")),
    ];
    let mut rows = Vec::new();
    for value in values {
        let Tally { colorings, example } = &tallies[&value];
        let (text, outcome) = (calculator.braces(value)?, calculator.outcome(value).to_string());
        let edges: Vec<String> = game.colors().iter().map(|&color| example.edges(color).to_string()).collect();
        answer.lines.push(format!("{text}\t{outcome}\t{colorings}\t{}", edges.join("\t")));
        rows.push(
            json!({"value": text, "outcome": outcome, "colorings": colorings, "example": edge_lists(game, example)}),
        );
    }
    answer.add_fields(json!({"colorings": total, "census": rows}));
    Ok(())
}

/// Each field holds the value of the flag with that name.
pub fn edge_lists(game: &Game, coloring: &Coloring) -> Json {
    report::merged(game.colors().iter().map(|&color| json!({color.name(): coloring.edges(color).to_string()})))
}
