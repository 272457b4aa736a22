//! `ramsey experiment`: seeded, bounded experiments.

use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::experiment::{self, Bot, EndgamesRequest, PlayoutsRequest, Size, SizeRequest, Stop, SweepRequest};
use crate::units::read_count;
use crate::{Cause, CheckpointFault, Error, GameSpec, Limit, PositionSpec, Subject};
use std::fmt::Display;
use std::path::PathBuf;

/// Run a seeded, bounded experiment, for games too large to solve
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ramsey experiment size -n 7")]
pub struct Args {
    #[command(subcommand)]
    experiment: Experiment,
}

#[derive(clap::Subcommand)]
enum Experiment {
    Size(SizeArgs),
    Playouts(PlayoutsArgs),
    Endgames(EndgamesArgs),
    Sweep(SweepArgs),
}

#[derive(clap::Args)]
struct OutArgs {
    /// The folder for the JSON, the CSV and the plot
    #[arg(long, value_name = "DIR", default_value = "out")]
    out: PathBuf,
}

/// Count a game's positions by layer: all colorings exactly, and the target-free ones with an interval
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ramsey experiment size --game sim4")]
struct SizeArgs {
    /// Independent estimates, whose spread gives the intervals [default: 32, or as many as --time-limit allows]
    #[arg(long, value_name = "N", value_parser = read_count)]
    batches: Option<u64>,
    /// Random walks in each batch. More of them reach later layers
    #[arg(long, value_name = "N", default_value = "1000", value_parser = read_count)]
    walks: u64,
    #[command(flatten)]
    out: OutArgs,
    #[command(flatten)]
    game: GameSpec,
}

/// Play matches between random, greedy and tree-search players: win rates with intervals, and lengths
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ramsey experiment playouts -n 8 --match greedy,random --games 50")]
struct PlayoutsArgs {
    /// Play every seating of these: random, greedy, tree, or tree:N for N playouts a move in place of 100
    #[arg(long, value_name = "BOTS", value_delimiter = ',', default_value = "random,greedy,tree")]
    bots: Vec<Bot>,
    /// Play only this seating, in the order of play, such as greedy,tree:500. May be repeated
    #[arg(long = "match", value_name = "BOTS", value_parser = read_seating, conflicts_with = "bots")]
    matches: Vec<Seating>,
    /// Games in each match [default: 100, or as many as --time-limit allows]
    #[arg(long, value_name = "N", value_parser = read_count)]
    games: Option<u64>,
    #[command(flatten)]
    out: OutArgs,
    #[command(flatten)]
    game: GameSpec,
    #[command(flatten)]
    position: PositionSpec,
}

/// Solve late positions from random play: outcomes and cost against the edges that can still be taken
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ramsey experiment endgames --game three-color --open 20,28")]
struct EndgamesArgs {
    /// Edges that someone can still take: 36, 20,28,36, 10-20, or 8-40:4 for steps of 4 [default: more and more,
    /// until half of the positions go unsolved]
    #[arg(long, value_name = "COUNTS", value_parser = read_levels)]
    open: Option<Levels>,
    /// Positions for each number of open edges
    #[arg(long, value_name = "N", default_value = "20", value_parser = read_count)]
    samples: u64,
    /// Give up on a position after this many nodes
    #[arg(long, value_name = "N", default_value = "1e6", value_parser = read_count)]
    nodes: u64,
    /// Also report CPU time, which differs from run to run
    #[arg(long)]
    timings: bool,
    #[command(flatten)]
    out: OutArgs,
    #[command(flatten)]
    game: GameSpec,
}

/// Decide a grid of games from a TOML file, each within its budget. Run it again to go on after a stop
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ramsey experiment sweep grid.toml\n\nwhere grid.toml holds:\n  nodes = 1e6\n\n  \
                        [[grid]]\n  vertices = \"5-7\"\n  target = [\"K3\", \"C4\"]")]
struct SweepArgs {
    /// The grids. Keys: the game's flags, moves, method (prove or solve), nodes, time-limit and memory
    file: PathBuf,
    /// Forget the rows of earlier runs
    #[arg(long)]
    restart: bool,
    /// Also report each game's time, which differs from run to run
    #[arg(long)]
    timings: bool,
    #[command(flatten)]
    out: OutArgs,
}

// Under these names, clap takes each list for one value.
type Seating = Vec<Bot>;
type Levels = Vec<usize>;

fn read_seating(text: &str) -> Result<Seating, Error> {
    text.split(',').map(str::parse).collect()
}

fn read_levels(text: &str) -> Result<Levels, &'static str> {
    let read_range = |text: &str| {
        let (range, step) = text.split_once(':').unwrap_or((text, "1"));
        let (low, high) = range.split_once(['-', '–']).unwrap_or((range, range));
        let [low, high, step] = [low, high, step].map(|number| number.trim().parse::<u16>().ok().map(usize::from));
        let (low, high, step) = (low?, high?, step?);
        (low <= high && step > 0).then(|| (low..=high).step_by(step))
    };
    let ranges: Option<Vec<_>> = text.split(',').map(read_range).collect();
    Ok(ranges.ok_or("write numbers of edges such as 36, 20,28,36, 10-20 or 8-40:4")?.into_iter().flatten().collect())
}

pub fn run(args: &Args, context: &Context) -> Result<(), Failure> {
    let (library, seed) = (&context.library, context.args.seed.unwrap_or(0));
    match &args.experiment {
        &Experiment::Size(SizeArgs { batches, walks, ref out, ref game }) => {
            let request = SizeRequest { seed, batches, walks, ..SizeRequest::new(game.game(library)?, &out.out) };
            let size = experiment::size(&request, library).map_err(no_result)?;
            let (done, fewest) = (size.batches, Size::FEWEST_BATCHES);
            let lack = (size.stopped_by == Some(Stop::Time) && done < fewest).then(|| {
                format!("It allowed {done} batches, and an estimate takes {fewest}. Allow more time, or fewer --walks")
            });
            show(&size, size.stopped_by, lack, context)
        }
        Experiment::Playouts(PlayoutsArgs { bots, matches, games, out, game, position }) => {
            let request = PlayoutsRequest::new(Subject::read(game, position, library)?, &out.out);
            let request =
                PlayoutsRequest { seed, bots: bots.clone(), matches: matches.clone(), games: *games, ..request };
            let playouts = experiment::playouts(&request, library).map_err(no_result)?;
            show(&playouts, playouts.stopped_by, None, context)
        }
        &Experiment::Endgames(EndgamesArgs { ref open, samples, nodes, timings, ref out, ref game }) => {
            let request = EndgamesRequest::new(game.game(library)?, &out.out);
            let request = EndgamesRequest { seed, open: open.clone(), samples, nodes, timings, ..request };
            let endgames = experiment::endgames(&request, library).map_err(no_result)?;
            show(&endgames, endgames.stopped_by, None, context)
        }
        &Experiment::Sweep(SweepArgs { ref file, restart, timings, ref out }) => {
            let request = SweepRequest { restart, timings, ..SweepRequest::new(file, &out.out) };
            let sweep = experiment::sweep(&request, library).map_err(no_result)?;
            let lack = format!("{} game(s) are left; the same command goes on with them", sweep.not_run);
            show(&sweep, sweep.stopped_by, Some(lack), context)
        }
    }
}

fn no_result(error: Error) -> Failure {
    use CheckpointFault::{Damaged, OtherVersion, OtherWork};
    let remedy = match error.cause() {
        Cause::Limit(Limit::Time) => "There is no result yet: allow more time",
        Cause::Checkpoint(_, Damaged | OtherVersion | OtherWork) => "--restart replaces it",
        _ => return error.into(),
    };
    Failure::from(error).and(remedy)
}

/// A run that was cut short fails beside its answer, unless the time limit was just its bound and left no `lack`.
fn show(
    answer: &(impl serde::Serialize + Display),
    stopped_by: Option<Stop>,
    lack: Option<String>,
    context: &Context,
) -> Result<(), Failure> {
    let (limit, lack) = match (stopped_by, lack) {
        (None, _) | (Some(Stop::Time), None) => return context.show(answer),
        (Some(Stop::Time), Some(lack)) => (Limit::Time, lack),
        (Some(Stop::Interrupt), lack) => (Limit::Cancelled, lack.unwrap_or("The files hold what was finished".into())),
    };
    if !context.args.json {
        context.show(answer)?;
    }
    Err(Failure::from(Error::from(limit)).and(lack).with(serde_json::json!(answer)))
}
