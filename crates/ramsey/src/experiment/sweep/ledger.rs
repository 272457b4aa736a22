//! What the runs of a sweep have found, kept as one part of a checkpoint.

use crate::experiment::{Allowance, Unknown};
use crate::{CheckpointFault, Error};
use ramsey_lab::sweep::{Finding, Job};
use ramsey_run::{Checkpoint, RunError};
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

const PART: &str = "rows";
/// The findings are saved once the unsaved ones took this many times as long as the last save. More spends less of a run
/// on saving, and loses more to a kill.
const WORK_PER_SAVE: u32 = 20;

/// For each game, position and method, what was found with each allowance that was tried.
type Findings = BTreeMap<String, Vec<(Allowance, Finding)>>;

pub struct Ledger {
    checkpoint: Checkpoint,
    /// Those of earlier runs.
    earlier: Findings,
    state: Mutex<State>,
}

struct State {
    /// Those of this run.
    fresh: Findings,
    /// What the unsaved findings took, if there are any.
    unsaved: Option<Duration>,
    last_save: Duration,
}

impl Ledger {
    /// Holds the folder against other sweeps. Without `restart`, one that cannot be used is left as it is.
    pub fn open(folder: PathBuf, restart: bool) -> Result<Ledger, Error> {
        let open = || Checkpoint::open(folder.clone(), "sweep");
        if restart {
            match open() {
                Err(RunError::Checkpoint(_, CheckpointFault::OtherVersion | CheckpointFault::OtherWork)) => {
                    if folder.is_dir() { fs::remove_dir_all(&folder) } else { fs::remove_file(&folder) }
                        .map_err(Error::io(&folder))?
                }
                opened => opened?.remove()?,
            }
        }
        let checkpoint = open()?;
        let mut earlier: Findings =
            checkpoint.load(PART, |part| Ok(serde_json::from_reader(part)?))?.unwrap_or_default();
        // A want of memory is no lasting result: this run may have more.
        earlier.values_mut().for_each(|tried| tried.retain(|(_, finding)| finding.outcome != Err(Unknown::Memory)));
        let state = Mutex::new(State { fresh: Findings::new(), unsaved: None, last_save: Duration::ZERO });
        Ok(Ledger { checkpoint, earlier, state })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The finding with this job's allowance, or else one with an outcome from an earlier run.
    pub fn find(&self, job: &Job) -> Option<(Allowance, Finding)> {
        let (question, state) = (question(job), self.state());
        let [earlier, fresh] =
            [&self.earlier, &state.fresh].map(|all| all.get(&question).into_iter().flatten().copied());
        let same = earlier.clone().chain(fresh).find(|(allowance, _)| *allowance == job.allowance);
        same.or_else(|| earlier.clone().find(|(_, finding)| finding.outcome.is_ok()))
    }

    /// Where a job's unfinished table lies.
    pub fn folder_for(&self, job: &Job) -> PathBuf {
        self.checkpoint.path(&job.game.file_stem(&job.position))
    }

    /// Notes a finding, and saves all of them if that is due.
    pub fn add(&self, job: &Job, finding: Finding) -> Result<(), RunError> {
        let (question, mut state) = (question(job), self.state());
        state.fresh.entry(question).or_default().push((job.allowance, finding));
        let unsaved = state.unsaved.unwrap_or_default() + finding.took;
        state.unsaved = Some(unsaved);
        if unsaved >= WORK_PER_SAVE * state.last_save { self.save_state(&mut state) } else { Ok(()) }
    }

    /// Saves the findings, if any is new.
    pub fn save(&self) -> Result<(), RunError> {
        let mut state = self.state();
        if state.unsaved.is_some() { self.save_state(&mut state) } else { Ok(()) }
    }

    fn save_state(&self, state: &mut State) -> Result<(), RunError> {
        let (began, mut all) = (Instant::now(), self.earlier.clone());
        state.fresh.iter().for_each(|(question, tried)| all.entry(question.clone()).or_default().extend(tried));
        self.checkpoint.save(PART, |part| Ok(serde_json::to_writer(part, &all)?))?;
        (state.unsaved, state.last_save) = (None, began.elapsed());
        Ok(())
    }
}

fn question(Job { game, position, method, .. }: &Job) -> String {
    format!("{method:?} {} {}", game.flags(), game.position_flags(position))
}
