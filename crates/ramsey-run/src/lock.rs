//! Keeps a second run out of a folder.
//!
//! The system's lock ends with its process, however that ends. But some cluster file systems have no locks, or have
//! them for one machine only. So a run also leaves a *claim*: a file with its machine's name, which it keeps touching.

use crate::{CheckpointFault, RunError};
use std::fs::{self, File, TryLockError};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, SystemTime};

pub(crate) const LOCK: &str = "lock";
pub(crate) const CLAIM: &str = "claim";

/// A claim that is not touched for this long is a killed run's. Longer allows for slow disks and unequal clocks, and
/// makes a run wait longer to take over from a killed one.
const CLAIM_LIFETIME: Duration = Duration::from_secs(60);

pub(crate) struct Lock {
    claim: PathBuf,
    /// Dropping it ends the thread that touches the claim.
    _toucher: Sender<()>,
    _locked: File,
}

impl Lock {
    pub fn take(folder: &Path) -> Result<Lock, RunError> {
        Lock::take_by(folder, File::try_lock)
    }

    fn take_by(folder: &Path, try_lock: fn(&File) -> Result<(), TryLockError>) -> Result<Lock, RunError> {
        let (failed, busy) = (RunError::io(folder), || RunError::Checkpoint(folder.into(), CheckpointFault::Busy));
        let locked = File::options().create(true).append(true).open(folder.join(LOCK)).map_err(&failed)?;
        let has_lock = match try_lock(&locked) {
            Err(TryLockError::WouldBlock) => return Err(busy()),
            other => other.is_ok(),
        };
        let (claim, host) = (folder.join(CLAIM), sysinfo::System::host_name().unwrap_or_default());
        let age = fs::metadata(&claim).and_then(|found| found.modified()).ok().and_then(|time| time.elapsed().ok());
        let is_from_here = fs::read(&claim).is_ok_and(|name| name.is_empty() || name == host.as_bytes());
        if has_lock && is_from_here || age.is_some_and(|age| age > CLAIM_LIFETIME) {
            fs::remove_file(&claim).map_err(&failed)?;
        }
        let mut file = match File::create_new(&claim) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => return Err(busy()),
            created => created.map_err(&failed)?,
        };
        let (toucher, dropped) = mpsc::channel();
        let lock = Lock { claim, _toucher: toucher, _locked: locked };
        file.write_all(host.as_bytes()).map_err(&failed)?;
        let touch = move || {
            while dropped.recv_timeout(CLAIM_LIFETIME / 10) == Err(RecvTimeoutError::Timeout) {
                // A missed touch is made up for by the next.
                let _ = file.set_modified(SystemTime::now());
            }
        };
        std::thread::Builder::new().stack_size(64 << 10).spawn(touch).map_err(&failed)?;
        Ok(lock)
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // A claim that stays behind expires.
        let _ = fs::remove_file(&self.claim);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_busy(taken: Result<Lock, RunError>) -> bool {
        matches!(taken, Err(RunError::Checkpoint(_, CheckpointFault::Busy)))
    }

    #[test]
    fn a_second_run_is_kept_out_where_there_are_no_locks() {
        let folder = tempfile::tempdir().unwrap();
        let take = || Lock::take_by(folder.path(), |_| Err(TryLockError::Error(ErrorKind::Unsupported.into())));
        let first = take().unwrap();
        assert!(is_busy(take()));
        drop(first);

        std::mem::forget(take().unwrap());
        assert!(is_busy(take()));
        let claim = File::options().write(true).open(folder.path().join(CLAIM)).unwrap();
        claim.set_modified(SystemTime::now() - 2 * CLAIM_LIFETIME).unwrap();
        assert!(take().is_ok());
    }

    #[test]
    fn a_lock_vouches_only_for_this_machine() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(CLAIM), "another machine").unwrap();
        assert!(is_busy(Lock::take(folder.path())));
        fs::write(folder.path().join(CLAIM), sysinfo::System::host_name().unwrap_or_default()).unwrap();
        assert!(Lock::take(folder.path()).is_ok());
    }
}
