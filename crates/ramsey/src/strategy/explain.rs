//! What each rule counts and keeps, at each of the player's turns in a game.

use super::StrategyFile;
use crate::json::{self, Version};
use crate::{Context, Error, Game, PositionSpec, words};
use ramsey_rules::{Edge, EdgeSet, Move};
use ramsey_strategy::Step;
use serde::{Serialize, Serializer};
use std::fmt;

#[derive(Serialize)]
pub struct Explained {
    version: Version,
    #[serde(serialize_with = "json::game")]
    game: Game,
    turns: Vec<ExplainedTurn>,
    /// They tell of the opponent's turns too.
    #[serde(skip)]
    lines: Vec<String>,
}

#[derive(Serialize)]
struct ExplainedTurn {
    number: usize,
    allowed: String,
    #[serde(serialize_with = "json::optional_text")]
    played: Option<Edge>,
    /// The line of the exception that decided.
    exception: Option<usize>,
    steps: Vec<ExplainedRule>,
}

#[derive(Serialize)]
struct ExplainedRule {
    rule: String,
    #[serde(serialize_with = "by_edge")]
    counts: Vec<(Edge, u32)>,
    kept: String,
}

pub fn explain(file: &StrategyFile, moves: &PositionSpec, context: &Context) -> Result<Explained, Error> {
    file.with_playbook(context, |playbook, run| {
        let (game, player) = (playbook.seat.game, playbook.seat.player);
        let mut position = moves.setup(game, context)?;
        let record = moves.record(game, &position, context)?;
        let (mut turns, mut lines, mut last) = (Vec::new(), Vec::new(), None);
        for step in record.into_iter().map(Some).chain([None]) {
            let played = if let Some(Move::Color(edge, _)) = step { Some(edge) } else { None };
            let (number, action) = (position.layer() + 1, played.map(|edge| format!("takes {edge}")));
            let heading =
                format!("{number}. {} {}", position.mover().color(), action.as_deref().unwrap_or("is to move"));
            if let Some(end) = game.end(&position) {
                lines.push(format!("The game is over: {}.", words::end(game, end)));
            } else if position.mover() == player {
                let choice = playbook.choose(&position, last, run.budget)?;
                let exception = choice.exception.map(|place| playbook.strategy.exceptions[place].line);
                let rule =
                    |Step { rule, counts, kept }| ExplainedRule { rule: rule.to_string(), counts, kept: listed(&kept) };
                let (allowed, steps) = (listed(&choice.edges), choice.steps.into_iter().map(rule).collect::<Vec<_>>());
                lines.push(format!("{heading}; the strategy allows {allowed}"));
                lines.extend(steps.iter().map(|step| format!("    {step}")));
                lines.extend(exception.map(|line| format!("    the exception on line {line}")));
                turns.push(ExplainedTurn { number, allowed, played, exception, steps });
            } else {
                lines.push(heading);
            }
            (position, last) = (step.map_or(position, |step| game.after(&position, step)), played);
        }
        Ok(Explained { version: Version, game: game.clone(), turns, lines })
    })
}

fn listed(edges: &[Edge]) -> String {
    edges.iter().copied().collect::<EdgeSet>().to_string()
}

fn by_edge<S: Serializer>(counts: &[(Edge, u32)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(counts.iter().map(|(edge, count)| (edge.to_string(), count)))
}

impl fmt::Display for ExplainedRule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut counts: Vec<String> = self.counts.iter().map(|(edge, count)| format!("{edge} {count}")).collect();
        counts.sort();
        write!(f, "{}: {} -> {}", self.rule, counts.join(", "), self.kept)
    }
}

impl fmt::Display for Explained {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.lines.join("\n"))
    }
}
