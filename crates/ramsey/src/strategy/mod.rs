//! Strategies that a person can memorize: reading, checking, explaining, printing, finding and saving them.

mod card;
mod check;
mod explain;
mod found;
mod minimize;
mod search;

pub use card::card;
pub use check::check;
pub use explain::explain;
pub use minimize::{MinimizeRequest, minimize};
pub use search::{SearchRequest, search};

use crate::{Cause, Context, Error, Game, words};
use ramsey_run::Run;
use ramsey_strategy::{LineError, Playbook, Seat, Strategy};
use serde::Serialize;
use std::path::{Path, PathBuf};

/// A strategy file, and the game to play it in.
pub struct StrategyFile {
    pub path: PathBuf,
    pub game: Game,
}

impl StrategyFile {
    /// Runs `work` on the strategy, once it is known to fit the game.
    fn with_playbook<T: Send>(
        &self,
        context: &Context,
        work: impl FnOnce(&Playbook, Run) -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        let strategy = read(&self.path, context)?;
        let seat = Seat::new(&self.game, strategy.player)?;
        context.run(|run| work(&Playbook::new(seat, &strategy).map_err(in_file(&self.path))?, run))
    }
}

fn read(path: &Path, context: &Context) -> Result<Strategy, Error> {
    context.read_text(path)?.parse().map_err(in_file(path))
}

fn in_file(path: &Path) -> impl Fn(LineError) -> Error + '_ {
    move |LineError { line, cause }| Cause::Line(path.into(), line, cause).into()
}

/// What an answer says of a strategy.
#[derive(Serialize)]
struct Summary {
    player: &'static str,
    rules: Vec<String>,
    costly_rules: usize,
    exceptions: usize,
}

impl Summary {
    fn new(strategy: &Strategy) -> Summary {
        Summary {
            player: strategy.player.name(),
            rules: strategy.rules.iter().map(ToString::to_string).collect(),
            costly_rules: strategy.costly_rules(),
            exceptions: strategy.exceptions.len(),
        }
    }

    /// Such as "5 by-eye rules and no exceptions".
    fn size(&self) -> String {
        let rules = match (self.rules.len() - self.costly_rules, self.costly_rules) {
            (0, 0) => "no rules".into(),
            (by_eye, 0) => counted(by_eye, "by-eye rule"),
            (by_eye, costly) => format!("{}, {}", counted(by_eye, "by-eye rule"), counted(costly, "costly rule")),
        };
        format!("{rules} and {}", counted(self.exceptions, "exception"))
    }
}

fn counted(count: usize, noun: &str) -> String {
    let plural = if noun.ends_with('s') { "es" } else { "s" };
    match count {
        0 => format!("no {noun}{plural}"),
        1 => format!("1 {noun}"),
        _ => format!("{} {noun}{plural}", words::count(count as u64)),
    }
}
