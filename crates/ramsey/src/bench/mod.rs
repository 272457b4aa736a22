//! Fixed workloads, timed and checked.

mod hardware;
mod workload;

pub use workload::Workload;

use crate::json::{self, Version};
use crate::{Context, Error, ErrorKind, Game, words};
use hardware::Hardware;
use ramsey_cluster::World;
use ramsey_run::{Ranks, Run, memory};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::path::Path;
use std::time::Instant;

pub struct BenchRequest<'a> {
    pub workloads: &'a [Workload],
    /// A folder that all ranks share, for files that are then deleted.
    pub out: &'a Path,
    /// The context's ranks, if there are several, for what their exchanges cost.
    pub world: Option<&'a World>,
}

#[derive(Serialize)]
pub struct Benched {
    version: Version,
    ranks: usize,
    threads: usize,
    hardware: Vec<Hardware>,
    /// Those that were finished.
    pub workloads: Vec<Timing>,
    /// The limit that cut the rest short.
    #[serde(skip)]
    pub stop: Option<Error>,
}

#[derive(Serialize)]
pub struct Timing {
    #[serde(serialize_with = "json::text")]
    workload: Workload,
    #[serde(serialize_with = "json::game")]
    game: Game,
    seconds: f64,
    positions: u64,
    positions_per_second: f64,
    /// The longest computing time of a rank, over the mean.
    imbalance: f64,
    bytes_sent: u64,
    by_rank: Vec<RankCost>,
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

pub fn bench(request: &BenchRequest, context: &Context) -> Result<Benched, Error> {
    context.run(|run| {
        let (ranks, threads) = (run.ranks.count(), rayon::current_num_threads());
        let (hardware, mut workloads) = (gather(run.ranks, Hardware::here()), Vec::new());
        let add = |&workload: &Workload| measure(workload, request, run).map(|timing| workloads.push(timing));
        let is_limit =
            |error: &Error| matches!(error.kind(), ErrorKind::Memory | ErrorKind::Time | ErrorKind::Interrupted);
        match request.workloads.iter().try_for_each(add).err() {
            Some(error) if !is_limit(&error) => Err(error),
            stop => Ok(Benched { version: Version, ranks, threads, hardware, workloads, stop }),
        }
    })
}

/// Each rank's value, on every rank.
fn gather<T: Serialize + DeserializeOwned>(ranks: &dyn Ranks, own: T) -> Vec<T> {
    let messages = ranks.share(serde_json::to_vec(&own).expect("the figures are plain data"));
    messages.iter().map(|message| serde_json::from_slice(message).expect("ranks run the same program")).collect()
}

fn measure(workload: Workload, request: &BenchRequest, run: Run) -> Result<Timing, Error> {
    let traffic = || request.world.map(World::traffic).unwrap_or_default();
    workload.clear(request.out, run)?;
    run.ranks.barrier();
    let (before, began) = (traffic(), Instant::now());
    // Scratch that cannot be cleared now is cleared by the next benchmark.
    let done = workload.run(request.out, run).inspect_err(|_| {
        if request.world.is_none() {
            _ = workload.clear(request.out, run);
        }
    })?;
    let (seconds, after) = (began.elapsed().as_secs_f64(), traffic());

    let exchanging_seconds = (after.exchanging - before.exchanging).as_secs_f64();
    // A search goes on while its rank talks to the others, so it keeps its own time.
    let between_exchanges = seconds - exchanging_seconds - (after.waiting - before.waiting).as_secs_f64();
    let computing_seconds = done.searching.map_or(between_exchanges, |searching| searching.as_secs_f64());
    let own = RankCost {
        computing_seconds,
        exchanging_seconds,
        waiting_seconds: (seconds - computing_seconds - exchanging_seconds).max(0.0),
        bytes_sent: after.bytes_sent - before.bytes_sent,
        peak_memory_bytes: memory::process_bytes("VmHWM"),
    };
    let by_rank = gather(run.ranks, own);
    done.scratch.remove()?;

    let computing = by_rank.iter().map(|cost| cost.computing_seconds);
    Ok(Timing {
        workload,
        game: workload.game(),
        seconds,
        positions: done.positions,
        positions_per_second: done.positions as f64 / seconds,
        imbalance: computing.clone().fold(0.0, f64::max) * by_rank.len() as f64 / computing.sum::<f64>(),
        bytes_sent: by_rank.iter().map(|cost| cost.bytes_sent).sum(),
        by_rank,
    })
}

impl fmt::Display for Benched {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let processor = self.hardware[0].processor.as_deref().unwrap_or_default();
        write!(f, "{} rank(s) of {} thread(s) on {processor}", self.ranks, self.threads)?;
        for Timing { workload, seconds, positions_per_second, imbalance, bytes_sent, .. } in &self.workloads {
            let (rate, sent) = (words::count(*positions_per_second as u64), bytesize::ByteSize(*bytes_sent));
            write!(f, "\n{workload:<11}{seconds:9.3} s, {rate} positions a second, ")?;
            write!(f, "imbalance {imbalance:.2}, {sent} sent; the answer is right")?;
        }
        Ok(())
    }
}
