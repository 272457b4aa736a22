//! `ramsey experiment`.

mod checkpoint;
mod endgames;
mod entries;
mod figures;
mod playouts;
mod results;
mod size;
mod sweep;

use crate::cli::context::Context;
use crate::cli::failure::{Failure, Kind};
use ramsey_run::RunError;

/// Run a seeded, bounded experiment, for games too large to solve
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ramsey experiment size -n 7")]
pub struct Args {
    #[command(subcommand)]
    experiment: Experiment,
}

#[derive(clap::Subcommand)]
enum Experiment {
    Size(size::Args),
    Playouts(playouts::Args),
    Endgames(endgames::Args),
    Sweep(sweep::Args),
}

pub fn run(args: &Args, context: &Context) -> Result<(), Failure> {
    match &args.experiment {
        Experiment::Size(args) => size::run(args, context),
        Experiment::Playouts(args) => playouts::run(args, context),
        Experiment::Endgames(args) => endgames::run(args, context),
        Experiment::Sweep(args) => sweep::run(args, context),
    }
}

fn seed(context: &Context) -> u64 {
    context.args.seed.unwrap_or(0)
}

/// The count that was asked for; else none under a time limit, so that the time is used; else the usual one.
fn bound(asked: Option<u64>, usual: u64, context: &Context) -> Option<u64> {
    asked.or(context.budget.deadline.is_none().then_some(usual))
}

fn no_result(error: RunError) -> Failure {
    let failure = Failure::from(error);
    match failure.kind {
        Kind::Time => failure.and("There is no result yet: allow more time"),
        _ => failure,
    }
}

/// A whole number from 1 on, written as `1000000`, `1_000_000` or `1e6`.
fn read_count(text: &str) -> Result<u64, String> {
    let text = text.trim().replace('_', "");
    let is_whole = |number: &f64| text.contains(['e', 'E']) && number.fract() == 0.0 && *number < u64::MAX as f64;
    let count = text.parse().ok().or_else(|| text.parse().ok().filter(is_whole).map(|number| number as u64));
    count.filter(|&count| count > 0).ok_or_else(|| "write a whole number from 1 on, such as 500 or 1e6".into())
}

fn read_count_within(text: &str, least: u64, most: u64) -> Result<u64, String> {
    let count = read_count(text).ok().filter(|count| (least..=most).contains(count));
    count.ok_or_else(|| format!("write a whole number from {least} to {most}"))
}
