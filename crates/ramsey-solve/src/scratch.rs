//! The folder in which a run keeps its checkpoint and its unfinished files.

use crate::SolveError;
use ramsey_rules::{Game, Position};
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

const MANIFEST: &str = "manifest";
const UNFINISHED_MANIFEST: &str = "manifest.new";
const LOCK: &str = "lock";

/// `<out>/<stem>.<kind>.checkpoint`, locked for one run. It outlives the run unless it is removed.
pub struct Scratch {
    folder: PathBuf,
    /// The system lets go of the lock when the process ends, however it ends.
    lock: Option<File>,
}

impl Scratch {
    /// Makes the folder, or takes up the one that an earlier run of the same version left for the same work.
    pub fn open(out: &Path, kind: &str, game: &Game, start: &Position) -> Result<Scratch, SolveError> {
        let mut scratch = Scratch::join(out, kind, game, start);
        let (version, flags, position) = (env!("CARGO_PKG_VERSION"), game.flags(), game.position_flags(start));
        let manifest = format!("ramsey {version} checkpoint\n{kind} {flags} {position}\n");
        fs::create_dir_all(&scratch.folder).map_err(SolveError::io(&scratch.folder))?;
        // Looking first keeps even a lock file out of a folder that is not ours.
        let is_new = scratch.is_new(&manifest)?;

        let lock_path = scratch.path(LOCK);
        let lock = File::options().create(true).append(true).open(&lock_path).map_err(SolveError::io(&lock_path))?;
        // Some cluster file systems have no locks. That is no reason to refuse them.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            let busy =
                io::Error::new(io::ErrorKind::ResourceBusy, "another run is at work on this game in this folder");
            return Err(SolveError::io(&scratch.folder)(busy));
        }
        scratch.lock = Some(lock);
        if is_new {
            let unfinished = scratch.path(UNFINISHED_MANIFEST);
            File::create(&unfinished)
                .and_then(|mut file| file.write_all(manifest.as_bytes()).and(file.sync_all()))
                .and_then(|()| fs::rename(&unfinished, scratch.path(MANIFEST)))
                .map_err(SolveError::io(&unfinished))?;
        }
        Ok(scratch)
    }

    /// The folder that another rank of this job opens.
    pub fn join(out: &Path, kind: &str, game: &Game, start: &Position) -> Scratch {
        Scratch { folder: out.join(format!("{}.{kind}.checkpoint", game.file_stem(start))), lock: None }
    }

    fn is_new(&self, manifest: &str) -> Result<bool, SolveError> {
        let (path, mut found) = (self.path(MANIFEST), Vec::new());
        let cause = match File::open(&path).and_then(|file| file.take(1 << 16).read_to_end(&mut found)) {
            Ok(_) if found == manifest.as_bytes() => return Ok(false),
            Ok(_) if found.split(|&byte| byte == b'\n').next() == manifest.lines().next().map(str::as_bytes) => {
                "this checkpoint is of another game"
            }
            Ok(_) => "this checkpoint is of another version of ramsey",
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(SolveError::io(&path)(error)),
            Err(_) if self.files()?.iter().all(|name| name.ends_with(LOCK) || name.ends_with(UNFINISHED_MANIFEST)) => {
                return Ok(true);
            }
            Err(_) => "this folder holds files and is not a checkpoint",
        };
        let cause = format!(
            "{cause}, and is left as it is: finish it with the command that began it, delete it, or use another --out"
        );
        Err(SolveError::BadFile { path: self.folder.clone(), cause })
    }

    fn files(&self) -> Result<Vec<PathBuf>, SolveError> {
        let listing = fs::read_dir(&self.folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        listing.map_err(SolveError::io(&self.folder))
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// Moves a finished and synced file to its place beside the folder, in one step.
    pub fn publish(&self, file: &Path, destination: &Path) -> Result<(), SolveError> {
        fs::rename(file, destination).map_err(SolveError::io(destination))?;
        // Not every system can sync a folder, and the file is whole under one name or the other.
        let _ = File::open(self.folder.join("..")).and_then(|folder| folder.sync_all());
        Ok(())
    }

    /// Deletes the folder. The manifest outlasts the data, so that a kill in between leaves a valid checkpoint.
    pub fn remove(self) -> Result<(), SolveError> {
        let mut files = self.files()?;
        files.sort_by_key(|file| (file.ends_with(LOCK), file.ends_with(MANIFEST)));
        for file in files {
            if file.is_dir() { fs::remove_dir_all(&file) } else { fs::remove_file(&file) }
                .map_err(SolveError::io(&file))?;
        }
        drop(self.lock);
        // This fails only if the next run has already moved in.
        let _ = fs::remove_dir(&self.folder);
        Ok(())
    }
}
