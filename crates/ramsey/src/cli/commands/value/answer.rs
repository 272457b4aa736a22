//! An answer, built up part by part as JSON and as lines of text.

use super::calculator::Calculator;
use crate::cli::failure::Failure;
use crate::cli::report;
use ramsey_cgt::{Error, Outcome, Player, Value};
use serde_json::{Value as Json, json};
use std::fmt::Display;

/// A value that has a name is also shown in braces, up to this length.
const LONGEST_SECOND_SPELLING: usize = 60;

pub struct Answer {
    pub json: Json,
    pub lines: Vec<String>,
    /// An SVG file.
    pub picture: Option<String>,
}

impl Answer {
    /// Starts with the fields that say what was asked.
    pub fn about(subject: Json) -> Answer {
        Answer { json: subject, lines: Vec::new(), picture: None }
    }

    pub fn add_fields(&mut self, fields: Json) {
        self.json = report::merged([self.json.take(), fields]);
    }

    fn add_row(&mut self, label: &str, text: impl Display) {
        self.lines.push(format!("{label:<13}{text}"));
    }

    /// Adds the value, with its outcome, temperature, mean, stops and birthday.
    pub fn add_value(&mut self, calculator: &mut Calculator, value: Value) -> Result<(), Failure> {
        let outcome = calculator.outcome(value);
        let (in_braces, by_name) = (calculator.braces(value)?, calculator.named(value)?);
        if by_name != in_braces && in_braces.len() <= LONGEST_SECOND_SPELLING {
            self.add_row("value", format_args!("{by_name} = {in_braces}"));
        } else {
            self.add_row("value", by_name);
        }
        self.add_row("outcome", format_args!("{outcome} ({})", outcome_in_words(outcome)));
        // A mean can need a far larger denominator than any number in the game. The value stands without it.
        let [temperature, mean] = match calculator.thermograph(value) {
            Err(Error::NumberOutOfRange) => [None, None],
            thermograph => thermograph.map(|found| [found.temperature(), found.mean()].map(|x| Some(x.to_string())))?,
        };
        for (label, number) in [("temperature", &temperature), ("mean", &mean)] {
            self.add_row(label, number.as_deref().unwrap_or("unknown: it needs numbers that are out of range"));
        }
        let [left_stop, right_stop] = Player::BOTH.map(|player| calculator.stop(value, player).to_string());
        let birthday = calculator.birthday(value)?;
        self.add_row("stops", format_args!("Left {left_stop}, Right {right_stop}"));
        self.add_row("birthday", birthday);
        self.add_fields(json!({
            "value": in_braces,
            "outcome": outcome.to_string(),
            "temperature": temperature,
            "mean": mean,
            "left_stop": left_stop,
            "right_stop": right_stop,
            "birthday": birthday,
        }));
        Ok(())
    }
}

/// The name of a player in JSON.
pub fn player_field(player: Player) -> String {
    player.to_string().to_lowercase()
}

fn outcome_in_words(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Left => "Left wins, whoever starts",
        Outcome::Right => "Right wins, whoever starts",
        Outcome::Next => "whoever starts wins",
        Outcome::Previous => "whoever starts loses",
    }
}
