//! `ramsey experiment sweep`.

use super::checkpoint::Checkpoint;
use super::entries::read_jobs;
use super::figures::columns;
use super::results::{OutArgs, Results};
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::{files, report};
use ramsey_lab::plot::{self, Cell};
use ramsey_lab::sweep::{self, Finding, Job, Method};
use ramsey_rules::{Outcome, Winner};
use ramsey_run::{Limit, RunError};
use serde_json::{Value as Json, json};
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Mutex;

/// Decide a grid of games from a TOML file, each within its budget. Run it again to go on after a stop
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ramsey experiment sweep grid.toml\n\nwhere grid.toml holds:\n  nodes = 1e6\n\n  \
                        [[grid]]\n  vertices = \"5-7\"\n  target = [\"K3\", \"C4\"]")]
pub struct Args {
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

pub fn run(args: &Args, context: &Context) -> Result<(), Failure> {
    let jobs = read_jobs(&args.file)?;
    let stem = args.file.file_stem().filter(|_| !files::is_standard(&args.file));
    let name = stem.map_or("stdin".into(), |stem| stem.to_string_lossy().replace(char::is_control, "_"));
    sweep::check_budget(&context.budget)?;
    let destination = args.out.destination(format!("{name}-sweep"))?;
    let path = destination.path(".checkpoint");
    let checkpoint = Checkpoint::open(&path, args.restart)?;

    // A want of memory is no lasting result: the next run may have more.
    let kept = best_rows(&jobs, checkpoint.rows.iter().filter(|row| row["limit"] != "memory"));
    let pending: Vec<&Job> = jobs.iter().zip(&kept).filter(|(_, row)| row.is_none()).map(|(job, _)| job).collect();
    let resumed = jobs.len() - pending.len();
    let books = Mutex::new((checkpoint, HashMap::new()));
    let stop = sweep::run(&pending, &destination.folder, context.run(), &|at, finding| {
        let (checkpoint, made) = &mut *books.lock().expect("no job panics");
        checkpoint.add(made.entry(pending[at]).or_insert(row(pending[at], Some(finding)))).map_err(RunError::io(&path))
    })?;

    let (_checkpoint, mut made) = books.into_inner().expect("no job panics");
    let left = pending.len() - made.len();
    let latest =
        |(job, kept): (&Job, Option<Json>)| kept.or_else(|| made.remove(job)).unwrap_or_else(|| row(job, None));
    let mut rows: Vec<Json> = jobs.iter().zip(kept).map(latest).collect();
    if !args.timings {
        rows.iter_mut().filter_map(Json::as_object_mut).for_each(|row| drop(row.shift_remove("seconds")));
    }
    let proved = rows.iter().filter(|row| row["status"] == "proved").count();
    let cells: Vec<Cell> = jobs.iter().zip(&rows).map(|(job, row)| cell(job, row)).collect();
    let results = Results {
        experiment: "sweep",
        fields: json!({"games": rows.len(), "proved": proved, "unknown": rows.len() - proved, "not_run": left}),
        text: format!(
            "{}\n\n{proved} proved and {} unknown; {resumed} came from the checkpoint.",
            table(&rows),
            rows.len() - proved
        ),
        rows,
        details: None,
        plot: plot::sweep(&name, &cells),
        stop,
    };
    let shortfall = stop.map(|stop| {
        Failure::from(RunError::from(stop)).and(format!("{left} game(s) are left; the same command goes on with them"))
    });
    destination.publish(results, shortfall, context)
}

/// For each job, its row from an earlier run with the same budget, or else one with a proof.
fn best_rows<'a>(jobs: &[Job], earlier: impl Iterator<Item = &'a Json>) -> Vec<Option<Json>> {
    let question = |row: &Json| json!([row["game"], row["position"], row["method"]]).to_string();
    let mut by_question: HashMap<String, Vec<&Json>> = HashMap::new();
    earlier.for_each(|row| by_question.entry(question(row)).or_default().push(row));
    let best = |job: &Job| {
        let asked = row(job, None);
        let rows = by_question.get(&question(&asked))?;
        let same_budget =
            |row: &&&Json| ["node_limit", "time_limit", "memory"].iter().all(|key| row[key] == asked[key]);
        rows.iter().find(same_budget).or_else(|| rows.iter().find(|row| outcome(row).is_some())).map(|&row| row.clone())
    };
    jobs.iter().map(best).collect()
}

/// With no finding, the row of a job that was not run.
fn row(job: &Job, finding: Option<Finding>) -> Json {
    let Job { game, position, .. } = job;
    let outcome = finding.and_then(|finding| finding.outcome.ok());
    let limit = finding.map_or(Some("not-run"), |finding| match finding.outcome {
        Ok(_) => None,
        Err(Limit::Nodes) => Some("nodes"),
        Err(Limit::Memory { .. }) => Some("memory"),
        Err(_) => Some("time"),
    });
    let rules = game.rules();
    let row = json!({
        "game": game.flags(),
        "position": (*position != game.start()).then(|| game.position_flags(position)),
        "vertices": game.vertices(),
        "target": game.target_text(),
        "goal": rules.goal.to_string(),
        "edges": game.edges_text(),
        "players": rules.players,
        "colors": rules.colors.to_string(),
        "ending": rules.ending.to_string(),
        "method": if job.method == Method::Prove { "prove" } else { "solve" },
        "status": if outcome.is_some() { "proved" } else { "unknown" },
        "winner": (rules.players == 2).then_some("unknown"),
        "can_be_forced_to_lose": null,
        "length": finding.and_then(|finding| finding.length),
        "classes": finding.and_then(|finding| finding.classes),
        "nodes": finding.and_then(|finding| finding.nodes),
        "limit": limit,
        "node_limit": job.nodes,
        "time_limit": job.time.map(|time| humantime::format_duration(time).to_string()),
        "memory": job.memory,
        "seconds": finding.map(|finding| finding.took.as_millis() as f64 / 1e3),
    });
    report::merged([row, outcome.map_or(Json::Null, report::outcome_fields)])
}

fn outcome(row: &Json) -> Option<Outcome> {
    let forced = serde_json::from_value(row["can_be_forced_to_lose"].clone()).ok().map(Outcome::CanBeForcedToLose);
    let mut winners = [Winner::First, Winner::Second, Winner::Draw].into_iter();
    forced.or_else(|| winners.find(|winner| row["winner"] == winner.to_string()).map(Outcome::Winner))
}

fn cell(job: &Job, row: &Json) -> Cell {
    let (game, board) = (&job.game, job.game.board_text());
    let amendments = game.amendments_text().unwrap_or("Sim".into());
    let rules =
        row["position"].as_str().map_or(amendments.clone(), |position| format!("{amendments}, from {position}"));
    Cell { rules, board, edges: game.edges().len(), outcome: outcome(row) }
}

fn table(rows: &[Json]) -> String {
    let has_times = rows.iter().any(|row| row.get("seconds").is_some());
    let line = |row: &Json| {
        let word = |field: &str| row[field].as_str().unwrap_or_default();
        let number = |field: &str| row[field].as_u64().map(|number| report::count(number)).unwrap_or_default();
        let answer = outcome(row).map_or_else(|| format!("limit: {}", word("limit")), report::outcome_text);
        let subject = format!("{} {}", word("game"), word("position"));
        let mut cells =
            vec![subject, word("status").into(), answer, number("length"), number("classes"), number("nodes")];
        cells.extend(has_times.then(|| row["seconds"].as_f64().map(|time| format!("{time:.3}")).unwrap_or_default()));
        cells
    };
    let header = ["game", "status", "outcome", "length", "classes", "nodes", "seconds"];
    columns(&header[..6 + usize::from(has_times)], rows.iter().map(line), 3)
}
