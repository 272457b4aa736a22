//! A value with its outcome, temperature, mean, stops and birthday.

use super::calculator::Calculator;
use super::{BestMoves, Census, Compared, Explanation};
use crate::json::{self, Version};
use crate::{Error, Game};
use ramsey_cgt::{Dyadic, Outcome, Player, Shape, Value};
use ramsey_rules::Coloring;
use serde::{Serialize, Serializer};
use serde_json::json;
use std::fmt;

/// A value that has a name is also shown in braces, up to this length.
const LONGEST_SECOND_SPELLING: usize = 60;

/// What [`value`](super::value) found. Every figure is exact, and none is certified.
#[derive(Clone, Debug, Serialize)]
pub struct Valued {
    version: Version,
    /// What was valued.
    #[serde(flatten)]
    pub asked: Asked,
    /// If it was asked for: how each form becomes canonical, innermost first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Vec<Explanation>>,
    /// For a comparison. The value is then that of the left side minus the right.
    #[serde(flatten)]
    pub comparison: Option<Compared>,
    /// The canonical form, in braces, numbers, ups and stars.
    pub value: String,
    /// The same with names for switches and tinies, such as `+-1`.
    #[serde(skip)]
    pub name: String,
    /// Who wins.
    #[serde(serialize_with = "json::text")]
    pub outcome: Outcome,
    /// `None`, like the mean, if it needs a number that is out of range.
    #[serde(serialize_with = "json::optional_text")]
    pub temperature: Option<Dyadic>,
    /// What each of many copies is worth.
    #[serde(serialize_with = "json::optional_text")]
    pub mean: Option<Dyadic>,
    /// The first number reached when Left starts.
    #[serde(serialize_with = "json::text")]
    pub left_stop: Dyadic,
    /// The first number reached when Right starts.
    #[serde(serialize_with = "json::text")]
    pub right_stop: Dyadic,
    /// The height of the canonical form's tree.
    pub birthday: u64,
    /// For a shape, and for a position without a census.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_moves: Option<BestMoves>,
    /// If it was asked for.
    #[serde(flatten)]
    pub census: Option<Census>,
    /// The text names values as people do, which takes the arena, so it is made along with the fields.
    #[serde(skip)]
    pub(super) lines: Vec<String>,
}

/// What was valued.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Asked {
    /// An expression or a comparison, without its comment.
    Expression(String),
    /// A Domineering shape.
    Domineering(Shape),
    /// A game and a coloring. A value has no mover.
    Position(Box<(Game, Coloring)>),
}

impl Serialize for Asked {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = match self {
            Asked::Expression(text) => json!({"expression": text}),
            Asked::Domineering(shape) => json!({"shape": shape.to_string()}),
            Asked::Position(both) => {
                json!({"game": json::game_fields(&both.0), "position": json::coloring_fields(both.0.colors(), &both.1)})
            }
        };
        fields.serialize(serializer)
    }
}

impl Valued {
    /// The answer for a value, whose text goes on from `lines`.
    pub(super) fn new(
        asked: Asked,
        value: Value,
        calculator: &mut Calculator,
        mut lines: Vec<String>,
    ) -> Result<Valued, Error> {
        let (outcome, birthday) = (calculator.outcome(value), calculator.birthday(value)?);
        let (in_braces, name) = (calculator.braces(value)?, calculator.named(value)?);
        // A mean can need a far larger denominator than any number in the game. The value stands without it.
        let (temperature, mean) = match calculator.thermograph(value) {
            Err(ramsey_cgt::Error::NumberOutOfRange) => (None, None),
            thermograph => thermograph.map(|found| (Some(found.temperature()), Some(found.mean())))?,
        };
        let [left_stop, right_stop] = Player::BOTH.map(|player| calculator.stop(value, player));
        let is_spelled_twice = name != in_braces && in_braces.len() <= LONGEST_SECOND_SPELLING;
        let in_range = |number: Option<Dyadic>| {
            number.map_or("unknown: it needs numbers that are out of range".into(), |number| number.to_string())
        };
        let rows = [
            ("value", if is_spelled_twice { format!("{name} = {in_braces}") } else { name.clone() }),
            ("outcome", format!("{outcome} ({})", outcome_in_words(outcome))),
            ("temperature", in_range(temperature)),
            ("mean", in_range(mean)),
            ("stops", format!("Left {left_stop}, Right {right_stop}")),
            ("birthday", birthday.to_string()),
        ];
        lines.extend(rows.map(|(label, text)| format!("{label:<13}{text}")));
        let (version, explanation, comparison, best_moves, census) = Default::default();
        Ok(Valued {
            version,
            asked,
            explanation,
            comparison,
            value: in_braces,
            name,
            outcome,
            temperature,
            mean,
            left_stop,
            right_stop,
            birthday,
            best_moves,
            census,
            lines,
        })
    }
}

impl fmt::Display for Valued {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (0..).zip(&self.lines).try_for_each(|(place, line)| write!(f, "{}{line}", if place > 0 { "\n" } else { "" }))
    }
}

fn outcome_in_words(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Left => "Left wins, whoever starts",
        Outcome::Right => "Right wins, whoever starts",
        Outcome::Next => "whoever starts wins",
        Outcome::Previous => "whoever starts loses",
    }
}
