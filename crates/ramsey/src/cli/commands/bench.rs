//! `ramsey bench`: fixed workloads, timed and checked.

use crate::bench::{BenchRequest, Workload, bench};
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use std::path::PathBuf;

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
    /// Do not first run each search on one thread, which is how repeated nodes are counted
    #[arg(long)]
    no_reference: bool,
    /// Write the course of the search on one thread to this file, for scripts/project.py
    #[arg(long, value_name = "FILE", conflicts_with = "no_reference")]
    record: Option<PathBuf>,
}

pub fn run(args: &Args, context: &Context) -> Result<(), Failure> {
    let (world, reference, record) = (context.world.as_deref(), !args.no_reference, args.record.as_deref());
    let request = BenchRequest { workloads: &args.workloads, out: &args.out, world, reference, record };
    let mut benched = bench(&request, &context.library)?;
    let Some(stop) = benched.stop.take() else { return context.show(&benched) };
    if !context.args.json && !benched.workloads.is_empty() {
        context.print(&benched)?;
    }
    Err(Failure::from(stop).with(serde_json::json!(benched)))
}
