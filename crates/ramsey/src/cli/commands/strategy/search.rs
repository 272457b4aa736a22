//! `ramsey strategy search`.

use super::{counted, found, game_field, size_text, strategy_fields};
use crate::cli::args::GameArgs;
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::report;
use clap::value_parser;
use ramsey_run::Run;
use ramsey_strategy::{Best, EXTENSION, Feature, SearchOptions, winning_seat};
use serde_json::json;
use std::path::PathBuf;

/// Search for short lists of by-eye rules that need few exceptions
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ramsey strategy search --max-rules 2 --tries 1000")]
pub struct Args {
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
    game: GameArgs,
}

pub fn run(args: &Args, context: &Context) -> Result<(), Failure> {
    let game = args.game.game(crate::cli::files::library())?;
    let seat = winning_seat(&game, &context.budget)?;
    let by_eye = Feature::all().filter(|feature| !feature.is_costly());
    let options = SearchOptions {
        features: if args.features.is_empty() { by_eye.collect() } else { args.features.clone() },
        most_rules: args.max_rules.into(),
        tries: args.tries,
        seed: context.args.seed.unwrap_or(0),
    };
    std::fs::create_dir_all(&args.out).map_err(Failure::io(&args.out))?;
    let budget = found::finding_budget(context);
    let findings = ramsey_strategy::search(seat, &options, Run { budget: &budget, ..context.run() })?;

    let mut lines = vec![format!("{game}: the best found for the {} player, checked over every tie.", seat.player)];
    let mut strategies = Vec::new();
    for Best { strategy, exception_free_lists } in &findings.best {
        let length = counted(strategy.rules.len(), "rule").replace(' ', "-");
        let path = args.out.join(format!("{}-{length}.{EXTENSION}", game.file_stem(&game.start())));
        let size = size_text(strategy);
        let census = found::save(seat, strategy, &format!("It wins with {size}."), &path, context)?;
        lines.push(format!("\n{size}: {}", path.display()));
        lines.extend(strategy.rules.iter().map(|rule| format!("    prefer {rule}")));
        lines.push(match exception_free_lists {
            Some(count) => format!("    All lists of this length were tried, and {count} won with no exception."),
            None => "    Not all lists of this length were tried.".into(),
        });
        let fields = json!({
            "classes": census.classes,
            "exception_free_lists": exception_free_lists,
            "strategy": path.to_string_lossy(),
        });
        strategies.push(report::merged([strategy_fields(strategy), fields]));
    }
    if findings.ran_out_of_time {
        lines.push("\nThe time limit cut the search short.".into());
    }
    let fields = json!({"seed": options.seed, "finished": !findings.ran_out_of_time, "strategies": strategies});
    context.answer(report::merged([game_field(&game), fields]), lines.join("\n"))
}
