//! `ramsey experiment endgames`.

use super::figures::{columns, count_text, decimal_text, figure_json, percent_text};
use super::results::{OutArgs, Results};
use super::{no_result, read_count, read_count_within, seed};
use crate::cli::args::GameArgs;
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::report;
use ramsey_lab::endgames::{self, Endgame, Endgames, Level, Settings};
use ramsey_lab::{CONFIDENCE, plot};
use ramsey_rules::{Game, Outcome, Player, Winner};
use serde_json::{Value as Json, json};

/// A position takes about this much memory on its way into the files.
const BYTES_FOR_EACH_POSITION: u64 = 8 << 10;

/// Solve late positions from random play: outcomes and cost against the edges that can still be taken
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ramsey experiment endgames --game three-color --open 20,28")]
pub struct Args {
    /// Edges that someone can still take: 36, 20,28,36, 10-20, or 8-40:4 for steps of 4 [default: more and more,
    /// until half of the positions go unsolved]
    #[arg(long, value_name = "COUNTS", value_parser = read_levels)]
    open: Option<Levels>,
    /// Positions for each number of open edges
    #[arg(long, value_name = "N", default_value = "20", value_parser = |text: &str| read_count_within(text, 1, 100_000))]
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
    game: GameArgs,
}

#[derive(Clone)]
struct Levels(Vec<usize>);

fn read_levels(text: &str) -> Result<Levels, &'static str> {
    let read_range = |text: &str| {
        let (range, step) = text.split_once(':').unwrap_or((text, "1"));
        let (low, high) = range.split_once(['-', '–']).unwrap_or((range, range));
        let [low, high, step] = [low, high, step].map(|number| number.trim().parse::<u16>().ok().map(usize::from));
        let (low, high, step) = (low?, high?, step?);
        (low <= high && step > 0).then(|| (low..=high).step_by(step))
    };
    let ranges: Option<Vec<_>> = text.split(',').map(read_range).collect();
    let ranges = ranges.ok_or("write numbers of edges such as 36, 20,28,36, 10-20 or 8-40:4")?;
    let levels: std::collections::BTreeSet<usize> = ranges.into_iter().flatten().collect();
    Ok(Levels(levels.into_iter().collect()))
}

pub fn run(args: &Args, context: &Context) -> Result<(), Failure> {
    let game = args.game.game(crate::cli::files::library())?;
    let (open, edges) = (args.open.clone().map(|levels| levels.0), game.edges().len());
    if let Some(open) = open.iter().flatten().find(|&&open| open > edges) {
        return Err(Failure::input(format!("--open {open} is more than the board's {edges} edges")));
    }
    let positions = args.samples * open.as_ref().map_or(endgames::ladder(&game).len(), Vec::len) as u64;
    context.budget.check_memory("keeping that many positions", positions * BYTES_FOR_EACH_POSITION)?;
    let settings = Settings { seed: seed(context), open, samples: args.samples, nodes: args.nodes };
    let destination = args.out.destination(game.file_stem(&game.start()) + "-endgames")?;
    let found = endgames::solve(&game, &settings, context.run()).map_err(no_result)?;
    if found.levels.iter().all(|level| level.samples() == 0) {
        return Err(Failure::input(
            "random play met no unfinished position with that many open edges: try another --open",
        ));
    }

    let view = View { game: &game, timings: args.timings };
    let positions =
        found.levels.iter().flat_map(|level| level.endgames.iter().map(|endgame| view.position(level, endgame)));
    let results = Results {
        experiment: "endgames",
        fields: json!({
            "game": report::game_json(&game),
            "seed": settings.seed,
            "node_limit": settings.nodes,
            "table_bytes": found.table_bytes,
            "confidence": CONFIDENCE,
            "reach": found.reach(),
        }),
        rows: found.levels.iter().map(|level| view.row(level)).collect(),
        details: Some(("positions", positions.collect())),
        plot: plot::endgames(&game, &found),
        text: view.text(&found, &settings),
        stop: found.stop,
    };
    destination.publish(results, None, context)
}

struct View<'a> {
    game: &'a Game,
    timings: bool,
}

impl View<'_> {
    /// The names of the outcomes, and how many of a level's positions were proved to have each.
    fn outcomes(&self, level: &Level) -> [(&'static str, u64); 3] {
        let won = |winner| level.count(|outcome| outcome == Outcome::Winner(winner));
        let [red, blue, green] = Player::ALL.map(|player| level.count(|outcome| outcome.forces(player)));
        match self.game.players().len() {
            2 => {
                [("first_wins", won(Winner::First)), ("second_wins", won(Winner::Second)), ("draws", won(Winner::Draw))]
            }
            _ => [("red_forced", red), ("blue_forced", blue), ("green_forced", green)],
        }
    }

    fn row(&self, level: &Level) -> Json {
        let (samples, proved) = (level.samples(), level.solved());
        let mut row = json!({"open": level.open, "samples": samples, "proved": proved, "unknown": samples - proved});
        self.outcomes(level).into_iter().for_each(|(name, count)| row[name] = count.into());
        row["proved_rate"] = figure_json(level.solved_rate());
        row["mover_loses_rate"] = figure_json(level.mover_loses_rate());
        row["median_nodes"] = figure_json(level.median_nodes());
        if self.timings {
            row["median_cpu_seconds"] = figure_json(level.median_cpu_seconds());
        }
        row
    }

    fn position(&self, level: &Level, endgame: &Endgame) -> Json {
        let Endgame { position, verdict, cpu_seconds } = endgame;
        let status = if verdict.outcome().is_some() { "proved" } else { "unknown" };
        let head = json!({"open": level.open, "layer": position.layer(), "to_move": position.mover().name(), "status": status});
        // Only the field that a proved row has, so that all rows have the same columns.
        let unknown = match self.game.players().len() {
            2 => json!({"winner": "unknown"}),
            _ => json!({"can_be_forced_to_lose": null}),
        };
        let mut row = report::merged([head, verdict.outcome().map_or(unknown, report::outcome_fields)]);
        row["nodes"] = verdict.nodes().into();
        if self.timings {
            row["cpu_seconds"] = ((cpu_seconds * 1e6).round() / 1e6).into();
        }
        row["position"] = self.game.position_flags(position).into();
        row
    }

    fn text(&self, found: &Endgames, settings: &Settings) -> String {
        let outcomes = self.outcomes(&found.levels[0]).map(|(name, _)| name.replace('_', " "));
        let mut header = vec!["open", "samples"];
        header.extend(outcomes.iter().map(String::as_str).chain(["unknown", "mover loses, %", "median nodes"]));
        header.extend(self.timings.then_some("median CPU seconds"));
        let line = |level: &Level| {
            let mut counts = vec![level.open as u64, level.samples()];
            counts.extend(self.outcomes(level).map(|(_, count)| count));
            counts.push(level.samples() - level.solved());
            let mut cells: Vec<String> = counts.iter().map(u64::to_string).collect();
            cells.extend([percent_text(level.mover_loses_rate()), count_text(level.median_nodes())]);
            cells.extend(self.timings.then(|| decimal_text(level.median_cpu_seconds(), 3)));
            cells
        };
        let reach = found.reach().map_or("on no level".into(), |open| format!("up to {open} open edges"));
        format!(
            "Endgames of {}\n\n{}\n\nOutcomes are proved by search. Rates and medians are estimated, with 95% intervals \
             (seed {}).\nWithin {} nodes, most positions were solved {reach}.",
            self.game,
            columns(&header, found.levels.iter().map(line), 0),
            settings.seed,
            report::count(settings.nodes),
        )
    }
}
