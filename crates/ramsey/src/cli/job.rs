//! The processes that were started together: one, or the ranks of an MPI job.

use crate::cli::failure::Failure;
use ramsey_cluster::{Traffic, World, launched_ranks};
use ramsey_run::{Alone, Ranks};
use std::process::ExitCode;
use std::time::Duration;

/// Set it to let a launcher start processes that have nothing to do with each other.
const ALONE_VARIABLE: &str = "RAMSEY_ALONE";

/// A fault that every rank meets should be told once, so the others give the leader this long to end the job.
const LEADER_HEAD_START: Duration = Duration::from_secs(2);

/// Lets the launcher pass on a rank's last words before it is told to end the job.
const TIME_TO_PRINT: Duration = Duration::from_millis(100);

pub struct Job {
    world: Option<World>,
}

impl Job {
    pub fn join(can_share_work: bool) -> Result<Job, Failure> {
        let mut job = Job { world: None };
        let launched = launched_ranks();
        if launched == 1 || std::env::var_os(ALONE_VARIABLE).is_some() {
            return Ok(job);
        }
        let refuse = |cause: String| {
            Failure::input(format!("ramsey was started as {launched} ranks, but {cause}"))
                .and(format!("If they are meant as separate runs, set {ALONE_VARIABLE}=1"))
        };
        if !can_share_work {
            return Err(refuse("only solve, prove and bench share their work".into()));
        }
        job.world = Some(World::join().map_err(refuse)?);
        Ok(job)
    }

    pub fn traffic(&self) -> Traffic {
        self.world.as_ref().map(World::traffic).unwrap_or_default()
    }

    /// Runs the work and ends the job. If a rank fails or panics it ends all, since they would wait for it forever.
    pub fn run(&self, as_json: bool, work: impl FnOnce() -> Result<(), Failure>) -> ExitCode {
        let Some(world) = &self.world else {
            return work().map_or_else(|failure| failure.report(as_json), |()| ExitCode::SUCCESS);
        };
        let code = match std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)) {
            Ok(Ok(())) => {
                world.leave();
                return ExitCode::SUCCESS;
            }
            Ok(Err(mut failure)) => {
                if !self.is_leader() {
                    std::thread::sleep(LEADER_HEAD_START);
                    failure.message = format!("rank {}: {}", self.rank(), failure.message);
                }
                let code = failure.exit_code();
                failure.report(as_json);
                code
            }
            Err(_) => 101,
        };
        std::thread::sleep(TIME_TO_PRINT);
        world.abort(code)
    }
}

impl Ranks for Job {
    fn rank(&self) -> usize {
        self.world.as_ref().map_or(Alone.rank(), World::rank)
    }

    fn count(&self) -> usize {
        self.world.as_ref().map_or(Alone.count(), World::count)
    }

    fn exchange(&self, outgoing: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
        match &self.world {
            Some(world) => world.exchange(outgoing),
            None => Alone.exchange(outgoing),
        }
    }
}

/// A field of what Linux says of this process.
pub fn process_status(field: &str) -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status.lines().find_map(|line| Some(line.strip_prefix(field)?.strip_prefix(':')?.trim().into()))
}
