//! `ramsey strategy`: strategies that a person can memorize.

use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::files::is_standard;
use crate::strategy::{self, MinimizeRequest, SearchRequest, StrategyFile};
use crate::{Error, GameSpec, PositionSpec};
use clap::value_parser;
use ramsey_strategy::Feature;
use std::path::PathBuf;

/// Check, find and print strategies that a person can memorize
#[derive(clap::Args)]
#[command(after_help = format_help())]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand, Clone)]
enum Command {
    /// Play a strategy against every line, following every tie
    #[command(after_help = "Example:\n  ramsey strategy check data/strategies/sim-k6-5-rules.strategy")]
    Check {
        #[command(flatten)]
        file: FileArgs,
    },
    /// Show what each rule counts and keeps, at each of the player's turns in a game
    #[command(
        after_help = "Example:\n  ramsey strategy explain data/strategies/sim-k6-5-rules.strategy --moves 'AB AC CE'"
    )]
    Explain {
        #[command(flatten)]
        file: FileArgs,
        #[command(flatten)]
        position: PositionSpec,
    },
    /// Write a page to print, with the rules in words and the exceptions as pictures
    #[command(after_help = "Example:\n  ramsey strategy card data/strategies/sim-k6-5-rules.strategy")]
    Card {
        /// The HTML file, or - for standard output [default: the strategy's name, in the folder out]
        #[arg(long, value_name = "FILE")]
        html: Option<PathBuf>,
        #[command(flatten)]
        file: FileArgs,
    },
    /// Search for short lists of by-eye rules that need few exceptions
    #[command(after_help = "Example:\n  ramsey strategy search --max-rules 2 --tries 1000")]
    Search {
        /// The longest list. The search ends sooner if a list needs no exception
        #[arg(long, value_name = "N", default_value_t = 6, value_parser = value_parser!(u8).range(1..=12))]
        max_rules: u8,
        /// Use only these features, split by commas [default: all the by-eye ones]
        #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = |name: &str| name.trim().parse::<Feature>())]
        features: Vec<Feature>,
        /// Lists to try for each length by annealing, and after each first rule in the sweep for those with no exception
        #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = value_parser!(u64).range(1..))]
        tries: u64,
        /// The folder for the best strategy of each length
        #[arg(long, value_name = "DIR", default_value = "out")]
        out: PathBuf,
        #[command(flatten)]
        game: GameSpec,
    },
    /// Find the winning strategy with the fewest classes to learn, and a lower bound
    #[command(after_help = "Example:\n  ramsey strategy minimize --conflicts 1000")]
    Minimize {
        /// Where a class is not learned, follow the rules of this strategy [default: take any safe edge]
        #[arg(long, value_name = "FILE")]
        rules: Option<PathBuf>,
        /// Learn every class that is met, even where any safe edge wins
        #[arg(long, conflicts_with = "rules")]
        complete: bool,
        /// Report the best so far after this many conflicts of the SAT solver
        #[arg(long, value_name = "N", default_value_t = 300_000)]
        conflicts: u64,
        /// The folder for the strategy and its certificate
        #[arg(long, value_name = "DIR", default_value = "out")]
        out: PathBuf,
        /// Also write the problem to that folder as WCNF, for another MaxSAT solver
        #[arg(long)]
        wcnf: bool,
        #[command(flatten)]
        game: GameSpec,
    },
}

pub fn run(args: &Args, context: &Context) -> Result<(), Failure> {
    let (library, seed) = (&context.library, context.args.seed.unwrap_or(0));
    match args.command.clone() {
        Command::Check { file } => match strategy::check(&file.read(context)?, library)? {
            checked if checked.valid => context.show(&checked),
            checked => Err(Failure::from(Error::invalid(&file.file, &checked)).with(serde_json::json!(checked))),
        },
        Command::Explain { file, position } => {
            context.show(&strategy::explain(&file.read(context)?, &position, library)?)
        }
        Command::Card { html, file } => {
            let name = file.file.file_name().filter(|_| !is_standard(&file.file)).unwrap_or("card".as_ref());
            let html = html.unwrap_or_else(|| PathBuf::from("out").join(name).with_extension("html"));
            if context.args.json && is_standard(&html) {
                return Err(Failure::input("--json and --html - would share standard output: give the page a file"));
            }
            let card = strategy::card(&file.read(context)?, &html, library)?;
            if is_standard(&html) { Ok(()) } else { context.show(&card) }
        }
        Command::Search { max_rules, features, tries, out, game } => {
            let (game, max_rules) = (game.game(library)?, max_rules.into());
            context.show(&strategy::search(&SearchRequest { game, max_rules, features, tries, seed, out }, library)?)
        }
        Command::Minimize { rules, complete, conflicts, out, wcnf, game } => {
            let request = MinimizeRequest { game: game.game(library)?, rules, complete, conflicts, seed, out, wcnf };
            context.show(&strategy::minimize(&request, library)?)
        }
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
#[derive(clap::Args, Clone)]
struct FileArgs {
    /// A strategy file, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    game: GameSpec,
}

impl FileArgs {
    fn read(&self, context: &Context) -> Result<StrategyFile, Error> {
        Ok(StrategyFile { path: self.file.clone(), game: self.game.game(&context.library)? })
    }
}
