//! `ramsey experiment size`.

use super::figures::{columns, count_text, figure_json, large_number};
use super::results::{OutArgs, Results};
use super::{bound, no_result, read_count_within, seed};
use crate::cli::args::GameArgs;
use crate::cli::context::Context;
use crate::cli::failure::{Failure, Kind};
use crate::cli::report;
use ramsey_lab::size::{self, BigUint, Counts, FEWEST_BATCHES, Settings, Size};
use ramsey_lab::{CONFIDENCE, Figure, plot};
use ramsey_rules::Game;
use ramsey_run::Limit;
use serde_json::{Value as Json, json};

/// Count a game's positions by layer: all colorings exactly, and the target-free ones with an interval
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ramsey experiment size --game sim4")]
pub struct Args {
    /// Independent estimates, whose spread gives the intervals [default: 32, or as many as --time-limit allows]
    #[arg(long, value_name = "N", value_parser = |text: &str| read_count_within(text, FEWEST_BATCHES, 1_000_000_000))]
    batches: Option<u64>,
    /// Random walks in each batch. More of them reach later layers
    #[arg(long, value_name = "N", default_value = "1000")]
    #[arg(value_parser = |text: &str| read_count_within(text, 10, 1_000_000_000))]
    walks: u64,
    #[command(flatten)]
    out: OutArgs,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: &Args, context: &Context) -> Result<(), Failure> {
    let game = args.game.game(crate::cli::files::library())?;
    let settings =
        Settings { seed: seed(context), batches: bound(args.batches, 32, context), walks: args.walks as usize };
    let destination = args.out.destination(game.file_stem(&game.start()) + "-size")?;
    let size = size::measure(&game, settings, context.run()).map_err(no_result)?;

    let about = json!({
        "game": report::game_json(&game),
        "seed": settings.seed,
        "batches": size.batches,
        "walks": settings.walks,
        "confidence": CONFIDENCE,
    });
    let row = |(layer, counts)| report::merged([json!({"layer": layer}), counts_json(counts)]);
    let results = Results {
        experiment: "size",
        fields: report::merged([about, counts_json(&size.total)]),
        rows: size.layers.iter().enumerate().map(row).collect(),
        details: None,
        plot: plot::size(&game.to_string(), &size),
        text: text(&game, &size, settings),
        stop: size.stop,
    };
    let shortfall = (size.stop == Some(Limit::Time) && size.batches < FEWEST_BATCHES).then(|| {
        let cause = format!("the time limit allowed {} batches, and an estimate takes {FEWEST_BATCHES}", size.batches);
        Failure::new(Kind::Time, cause).and("Allow more time, or fewer --walks")
    });
    destination.publish(results, shortfall, context)
}

fn counts_json(counts: &Counts) -> Json {
    // As text, since most readers of JSON would round such a number.
    let exact = |count: &Option<BigUint>| json!({"status": if count.is_some() { "proved" } else { "unknown" }, "value": count.as_ref().map(BigUint::to_string)});
    json!({"colorings": exact(&counts.colorings), "in_turn": exact(&counts.in_turn), "classes": figure_json(counts.classes)})
}

fn text(game: &Game, size: &Size, settings: Settings) -> String {
    let exact = |count: &Option<BigUint>| {
        count.as_ref().map_or("unknown".into(), |count| large_number(size::approximately(count), f64::round))
    };
    let row = |(name, counts): (String, &Counts)| {
        let classes = if counts.classes == Figure::Unknown { String::new() } else { count_text(counts.classes) };
        vec![name, exact(&counts.colorings), exact(&counts.in_turn), classes, counts.classes.status().into()]
    };
    let layers = size.layers.iter().enumerate().map(|(layer, counts)| (layer.to_string(), counts));
    let header = ["layer", "colorings (proved)", "in turn (proved)", "classes", "status"];
    let table = columns(&header, layers.chain([("all".into(), &size.total)]).map(row), 1);
    let method = format!("{} batches of {} walks, seed {}", size.batches, settings.walks, settings.seed);
    let verdict = match size.total.classes {
        Figure::Proved(_) => "Every layer was counted exactly.".into(),
        Figure::Estimated { .. } => format!("The intervals hold together with 95% confidence ({method})."),
        Figure::Unknown => {
            format!("The batches are too few, or disagree too much, for a total ({method}). Try more --walks.")
        }
    };
    format!("Positions of {game}, up to symmetry\n\n{table}\n\n{verdict}")
}
