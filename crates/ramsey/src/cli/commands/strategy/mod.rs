//! `ramsey strategy`: strategies that a person can memorize.

mod card;
mod check;
mod explain;
mod found;
mod minimize;
mod search;

use crate::cli::args::GameArgs;
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::{files, report};
use ramsey_rules::Game;
use ramsey_strategy::{Feature, LineError, Playbook, Seat, Strategy};
use serde_json::{Value as Json, json};
use std::path::{Path, PathBuf};

/// Check, find and print strategies that a person can memorize
#[derive(clap::Args)]
#[command(after_help = format_help())]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Check(check::Args),
    Explain(explain::Args),
    Card(card::Args),
    Search(search::Args),
    Minimize(minimize::Args),
}

pub fn run(args: &Args, context: &Context) -> Result<(), Failure> {
    match &args.command {
        Command::Check(args) => check::run(args, context),
        Command::Explain(args) => explain::run(args, context),
        Command::Card(args) => card::run(args, context),
        Command::Search(args) => search::run(args, context),
        Command::Minimize(args) => minimize::run(args, context),
    }
}

fn format_help() -> String {
    let names = |is_costly| {
        let features = Feature::all().filter(|feature| feature.is_costly() == is_costly);
        features.map(Feature::name).collect::<Vec<_>>().join(", ")
    };
    format!(
        "Example:\n  ramsey strategy check my.strategy\n\n\
         A strategy file:\n  ramsey strategy 1\n  player second\n  prefer most their-safe-edges-lost\n  \
         prefer fewest my-degree\n  learn red AB AC blue DE play BC\n\nBy-eye features: {}\n\nCostly features: {}",
        names(false),
        names(true)
    )
}

/// A strategy file, and the game to play it in.
#[derive(clap::Args)]
struct FileArgs {
    /// A strategy file, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    game: GameArgs,
}

impl FileArgs {
    /// Runs `work` on the strategy, once it is known to fit the game.
    fn with_playbook(&self, work: impl FnOnce(&Playbook) -> Result<(), Failure>) -> Result<(), Failure> {
        let (game, strategy) = (self.game.game(crate::cli::files::library())?, read_strategy(&self.file)?);
        work(&Playbook::new(Seat::new(&game, strategy.player)?, &strategy).map_err(in_file(&self.file))?)
    }
}

fn read_strategy(path: &Path) -> Result<Strategy, Failure> {
    files::read_text(path)?.parse().map_err(in_file(path))
}

fn in_file(path: &Path) -> impl Fn(LineError) -> Failure + '_ {
    move |error| Failure::input(format!("{}, {error}", path.display())).with(json!({"line": error.line}))
}

fn strategy_fields(strategy: &Strategy) -> Json {
    json!({
        "player": strategy.player.name(),
        "rules": strategy.rules.iter().map(ToString::to_string).collect::<Vec<_>>(),
        "costly_rules": strategy.costly_rules(),
        "exceptions": strategy.exceptions.len(),
    })
}

fn game_field(game: &Game) -> Json {
    json!({"game": report::game_json(game)})
}

/// Such as "5 by-eye rules and no exceptions".
fn size_text(strategy: &Strategy) -> String {
    let (costly, by_eye) = (strategy.costly_rules(), strategy.rules.len() - strategy.costly_rules());
    let rules = match (by_eye, costly) {
        (0, 0) => "no rules".into(),
        (_, 0) => counted(by_eye, "by-eye rule"),
        _ => format!("{}, {}", counted(by_eye, "by-eye rule"), counted(costly, "costly rule")),
    };
    format!("{rules} and {}", counted(strategy.exceptions.len(), "exception"))
}

fn counted(count: usize, noun: &str) -> String {
    let plural = if noun.ends_with('s') { "es" } else { "s" };
    match count {
        0 => format!("no {noun}{plural}"),
        1 => format!("1 {noun}"),
        _ => format!("{} {noun}{plural}", report::count(count as u64)),
    }
}
