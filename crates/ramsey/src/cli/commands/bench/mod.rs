//! `ramsey bench`: fixed workloads, timed and checked.

mod hardware;
mod workload;

use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::job::process_status;
use crate::cli::report;
use ramsey_run::Ranks;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};
use std::path::PathBuf;
use std::time::Instant;
use workload::Workload;

/// Time fixed workloads of both engines and of search, alone or under MPI, and check their answers
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ramsey bench\n  mpirun -n 4 --bind-to none ramsey bench blocks-k9 --json")]
pub struct Args {
    /// What to time
    #[arg(value_enum, ignore_case = true, default_values = ["blocks-k8", "general-k7", "search-k8"])]
    workloads: Vec<Workload>,
    /// A folder that all ranks share, for files that are then deleted
    #[arg(long, value_name = "DIR", default_value = "out")]
    out: PathBuf,
}

/// What one rank spent on a workload.
#[derive(Serialize, Deserialize)]
struct RankCost {
    computing_seconds: f64,
    exchanging_seconds: f64,
    waiting_seconds: f64,
    bytes_sent: u64,
    /// Since the process began; known on Linux only.
    peak_memory_bytes: Option<u64>,
}

pub fn run(args: &Args, context: &Context) -> Result<(), Failure> {
    let job = &**context.job;
    let hardware: Vec<Json> = gather(job, hardware::describe());
    let mut lines = vec![format!(
        "{} rank(s) of {} thread(s) on {}",
        job.count(),
        rayon::current_num_threads(),
        hardware[0]["processor"].as_str().unwrap_or_default()
    )];
    let mut results = Vec::new();
    for &workload in &args.workloads {
        let (result, line) = measure(workload, args, context)?;
        results.push(result);
        lines.push(line);
    }
    let json = json!({"ranks": job.count(), "threads": rayon::current_num_threads(), "hardware": hardware, "workloads": results});
    context.answer(json, lines.join("\n"))
}

/// Each rank's value, on every rank.
fn gather<T: Serialize + for<'a> Deserialize<'a>>(ranks: &dyn Ranks, own: T) -> Vec<T> {
    let messages = ranks.share(serde_json::to_vec(&own).expect("the figures are plain data"));
    messages.iter().map(|message| serde_json::from_slice(message).expect("ranks run the same program")).collect()
}

fn measure(workload: Workload, args: &Args, context: &Context) -> Result<(Json, String), Failure> {
    let job = &**context.job;
    let scratch = workload.fresh_scratch(&args.out, context)?;
    let (before, began) = (job.traffic(), Instant::now());
    let done = workload.run(&scratch, context)?;
    let (seconds, after) = (began.elapsed().as_secs_f64(), job.traffic());

    let exchanging_seconds = (after.exchanging - before.exchanging).as_secs_f64();
    // A search goes on while its rank talks to the others, so it keeps its own time.
    let between_exchanges = seconds - exchanging_seconds - (after.waiting - before.waiting).as_secs_f64();
    let computing_seconds = done.searching.map_or(between_exchanges, |searching| searching.as_secs_f64());
    let peak_kibibytes = process_status("VmHWM").and_then(|peak| peak.trim_end_matches(" kB").parse::<u64>().ok());
    let own = RankCost {
        computing_seconds,
        exchanging_seconds,
        waiting_seconds: (seconds - computing_seconds - exchanging_seconds).max(0.0),
        bytes_sent: after.bytes_sent - before.bytes_sent,
        peak_memory_bytes: peak_kibibytes.map(|peak| peak * 1024),
    };
    let costs = gather(job, own);
    if job.is_leader() {
        scratch.remove()?;
    }

    let computing = costs.iter().map(|cost| cost.computing_seconds);
    let imbalance = computing.clone().fold(0.0, f64::max) * costs.len() as f64 / computing.sum::<f64>();
    let (rate, sent) = (done.positions as f64 / seconds, costs.iter().map(|cost| cost.bytes_sent).sum());
    let json = json!({
        "workload": workload.to_string(),
        "game": report::game_json(&workload.game()),
        "seconds": seconds,
        "positions": done.positions,
        "positions_per_second": rate,
        "imbalance": imbalance,
        "bytes_sent": sent,
        "by_rank": costs,
    });
    let (rate, sent) = (report::count(rate as u64), bytesize::ByteSize(sent));
    Ok((
        json,
        format!(
            "{:<11}{seconds:9.3} s, {rate} positions a second, imbalance {imbalance:.2}, {sent} sent; the answer is right",
            workload.to_string()
        ),
    ))
}
