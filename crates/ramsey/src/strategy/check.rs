//! Whether a strategy wins against every line.

use super::{StrategyFile, Summary, counted};
use crate::json::{self, Version};
use crate::{Context, Error, Game, words};
use ramsey_rules::End;
use ramsey_run::Run;
use ramsey_strategy::{CheckResult, Coverage, Playbook};
use serde::Serialize;
use std::fmt;

/// What [`check`] found. The counts are `None` if a limit came after the counterexample.
#[derive(Serialize)]
pub struct Checked {
    version: Version,
    #[serde(serialize_with = "json::game")]
    game: Game,
    #[serde(flatten)]
    summary: Summary,
    pub valid: bool,
    classes: Option<usize>,
    errors: Option<usize>,
    counterexample: Option<String>,
    /// Their lines in the file.
    unreached_exceptions: Option<Vec<usize>>,
    /// How the counterexample ends.
    #[serde(skip)]
    end: Option<End>,
    #[serde(skip)]
    coverage: Result<Coverage, String>,
}

/// Plays a strategy against every line, following every tie. One that does not win is an answer, not an error.
pub fn check(file: &StrategyFile, context: &Context) -> Result<Checked, Error> {
    file.with_playbook(context, Checked::new)
}

impl Checked {
    pub(super) fn new(playbook: &Playbook, run: Run) -> Result<Checked, Error> {
        let (game, strategy) = (playbook.seat.game, playbook.strategy);
        let (counterexample, coverage) = match ramsey_strategy::check(playbook, run)? {
            CheckResult::Wins(coverage) => (None, Ok(coverage)),
            CheckResult::Fails(found, coverage) => (Some(found), coverage.map_err(|error| error.to_string())),
        };
        let (counts, line) = (coverage.as_ref().ok(), |&place: &usize| strategy.exceptions[place].line);
        Ok(Checked {
            version: Version,
            game: game.clone(),
            summary: Summary::new(strategy),
            valid: counterexample.is_none(),
            classes: counts.map(|counts| counts.classes),
            errors: counts.map(|counts| counts.errors),
            counterexample: counterexample.as_ref().map(|found| game.record_text(&game.start(), &found.moves)),
            unreached_exceptions: counts.map(|counts| counts.unreached.iter().map(line).collect()),
            end: counterexample.map(|found| found.end),
            coverage,
        })
    }
}

impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (game, player) = (&self.game, self.summary.player);
        let result = if self.valid { "wins" } else { "does not win" };
        writeln!(f, "With {}, the {player} player {result} {game}.", self.summary.size())?;
        if let Some((end, record)) = self.end.zip(self.counterexample.as_ref()) {
            let kind = if end.loser.is_some() { "A shortest losing game" } else { "It never loses, but a drawn game" };
            writeln!(f, "{kind} is '{record}': {}.", words::end(game, end))?;
        }
        let coverage = match &self.coverage {
            Ok(coverage) => coverage,
            Err(error) => return write!(f, "The positions where it errs were not counted: {error}."),
        };
        let classes = counted(coverage.classes, "class");
        write!(f, "Every line and every tie meet {classes} with the {player} player to move")?;
        if coverage.errors > 0 {
            write!(f, ", and it errs in {} of them", words::count(coverage.errors as u64))?;
        }
        f.write_str(if coverage.is_winnable { "." } else { ". No strategy wins this game for that player." })?;
        let mut unreached = self.unreached_exceptions.iter().flatten();
        unreached.try_for_each(|line| write!(f, "\nThe exception on line {line} is never reached."))
    }
}
