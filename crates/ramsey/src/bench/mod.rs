//! Fixed workloads, timed and checked.

mod hardware;
mod workload;

pub use workload::Workload;

use crate::json::{self, Version};
use crate::{Context, Error, ErrorKind, words};
use hardware::Hardware;
use ramsey_cluster::World;
use ramsey_run::{Alone, AtomicFile, Ranks, Run, memory, threads};
use ramsey_search::Tally;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::path::Path;
use std::time::Instant;
use workload::Done;

pub struct BenchRequest<'a> {
    pub workloads: &'a [Workload],
    /// A folder that all ranks share, for files that are then deleted.
    pub out: &'a Path,
    /// The context's ranks, if there are several, for what their exchanges cost.
    pub world: Option<&'a World>,
    /// Whether to run each search on one thread too, for its nodes.
    pub reference: bool,
    /// Where the spans of the one workload's search on one thread go.
    pub record: Option<&'a Path>,
}

#[derive(Serialize)]
pub struct Benched {
    version: Version,
    ranks: usize,
    threads: usize,
    /// Added to each message.
    delay_microseconds: u128,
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
    game: serde_json::Value,
    seconds: f64,
    positions: u64,
    positions_per_second: f64,
    /// The longest computing time of a rank, over the mean.
    imbalance: f64,
    bytes_sent: u64,
    /// The nodes of the same search on one thread, and how many more this one took.
    nodes_of_one_thread: Option<u64>,
    nodes_repeated: Option<i64>,
    by_rank: Vec<RankCost>,
}

/// What one rank spent on a workload.
#[derive(Serialize, Deserialize)]
struct RankCost {
    computing_seconds: f64,
    exchanging_seconds: f64,
    waiting_seconds: f64,
    bytes_sent: u64,
    messages_sent: u64,
    /// Of a search.
    nodes: Option<u64>,
    table_hits: Option<u64>,
    /// Since the process began; known on Linux only.
    peak_memory_bytes: Option<u64>,
}

pub fn bench(request: &BenchRequest, context: &Context) -> Result<Benched, Error> {
    if request.record.is_some() && !matches!(request.workloads, [only] if only.has_spans()) {
        return Err(Error::in_field("record", None)(Error::refused("it needs just one workload, of `prove`")));
    }
    let delay_microseconds = request.world.map_or(0, |world| world.delay().as_micros());
    context.run(|run| {
        let (ranks, threads) = (run.ranks.count(), rayon::current_num_threads());
        let (hardware, mut workloads) = (gather(run.ranks, Hardware::here()), Vec::new());
        let add = |&workload: &Workload| measure(workload, request, run).map(|timing| workloads.push(timing));
        let is_limit =
            |error: &Error| matches!(error.kind(), ErrorKind::Memory | ErrorKind::Time | ErrorKind::Interrupted);
        match request.workloads.iter().try_for_each(add).err() {
            Some(error) if !is_limit(&error) => Err(error),
            stop => Ok(Benched { version: Version, ranks, threads, delay_microseconds, hardware, workloads, stop }),
        }
    })
}

/// Each rank's value, on every rank.
fn gather<T: Serialize + DeserializeOwned>(ranks: &dyn Ranks, own: T) -> Vec<T> {
    let messages = ranks.share(serde_json::to_vec(&own).expect("the figures are plain data"));
    messages.iter().map(|message| serde_json::from_slice(message).expect("ranks run the same program")).collect()
}

/// The nodes of a search on one thread. They are known to the leader only.
fn reference(search: Workload, request: &BenchRequest, run: Run) -> Result<Option<u64>, Error> {
    if !run.ranks.is_leader() {
        return Ok(None);
    }
    let (progress, budget) = (run.progress, run.budget);
    let alone = || timed(search, request, request.record.is_some(), Run { ranks: &Alone, progress, budget });
    let (done, _) = threads::in_pool(1, run.budget, alone)??;
    record(request, &done)?;
    done.scratch.remove()?;
    Ok(Some(done.positions))
}

fn record(request: &BenchRequest, done: &Done) -> Result<(), Error> {
    let (Some(path), Some(Tally { spans: Some(spans), searching, .. })) = (request.record, &done.tally) else {
        return Ok(());
    };
    let (workload, nodes, seconds) = (request.workloads[0].to_string(), done.positions, searching.as_secs_f64());
    let record =
        serde_json::json!({"format": 1, "workload": workload, "nodes": nodes, "seconds": seconds, "spans": spans});
    Ok(AtomicFile::write(path, record.to_string().as_bytes())?)
}

fn timed(workload: Workload, request: &BenchRequest, record: bool, run: Run) -> Result<(Done, f64), Error> {
    workload.clear(request.out, run)?;
    run.ranks.barrier();
    let began = Instant::now();
    // Scratch that cannot be cleared now is cleared by the next benchmark.
    let done = workload.run(request.out, record, run).inspect_err(|_| {
        if request.world.is_none() {
            _ = workload.clear(request.out, run);
        }
    })?;
    Ok((done, began.elapsed().as_secs_f64()))
}

fn measure(workload: Workload, request: &BenchRequest, run: Run) -> Result<Timing, Error> {
    let traffic = || request.world.map(World::traffic).unwrap_or_default();
    let is_one_thread = run.ranks.count() * rayon::current_num_threads() == 1;
    let compared = workload.search().filter(|_| !is_one_thread && (request.reference || request.record.is_some()));
    let nodes_of_one_thread = compared.map(|search| reference(search, request, run)).transpose()?.flatten();
    run.ranks.barrier();
    let before = traffic();
    let ((done, seconds), after) =
        (timed(workload, request, is_one_thread && request.record.is_some(), run)?, traffic());
    record(request, &done)?;
    let nodes_of_one_thread =
        nodes_of_one_thread.or(done.tally.as_ref().filter(|_| is_one_thread).map(|its| its.nodes));

    let talking = done.tally.as_ref().map(|tally| tally.talking).unwrap_or_default();
    let exchanging_seconds = (after.exchanging - before.exchanging + talking).as_secs_f64();
    let between_exchanges = seconds - exchanging_seconds - (after.waiting - before.waiting).as_secs_f64();
    // A rank whose search has ended waits for the others outside any exchange.
    let computing_seconds = match &done.tally {
        Some(tally) if workload.search() == Some(workload) => tally.searching.saturating_sub(talking).as_secs_f64(),
        _ => between_exchanges,
    };
    let own = RankCost {
        computing_seconds,
        exchanging_seconds,
        waiting_seconds: (seconds - computing_seconds - exchanging_seconds).max(0.0),
        bytes_sent: after.bytes_sent - before.bytes_sent,
        messages_sent: after.messages_sent - before.messages_sent,
        nodes: done.tally.as_ref().map(|tally| tally.nodes),
        table_hits: done.tally.as_ref().map(|tally| tally.hits),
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
        nodes_of_one_thread,
        nodes_repeated: nodes_of_one_thread.map(|nodes| done.positions as i64 - nodes as i64),
        by_rank,
    })
}

impl fmt::Display for Benched {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let processor = self.hardware[0].processor.as_deref().unwrap_or_default();
        write!(f, "{} rank(s) of {} thread(s) on {processor}", self.ranks, self.threads)?;
        for Timing { workload, seconds, positions_per_second, imbalance, bytes_sent, nodes_repeated, .. } in
            &self.workloads
        {
            let (rate, sent) = (words::count(*positions_per_second as u64), bytesize::ByteSize(*bytes_sent));
            write!(f, "\n{workload:<20}{seconds:9.3} s, {rate} positions a second, ")?;
            nodes_repeated.map_or(Ok(()), |nodes| write!(f, "{nodes} more nodes than one thread, "))?;
            write!(f, "imbalance {imbalance:.2}, {sent} sent; the answer is right")?;
        }
        Ok(())
    }
}
