//! A stack of runs of lemmas on disk, for a part that is made from its end.

use ramsey_certificate::{CertificateFile, Section};
use ramsey_run::{Budget, CheckpointFault, RunError};
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;
use std::fs::{self, File};
use std::hash::BuildHasher;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

/// A shorter part is checked in a moment, and has no sections.
const LEAST_BYTES_FOR_SECTIONS: u64 = 1 << 20;

/// A run's bytes, their checksum, its stage's list, and its lemmas. The closing proof has none.
pub(super) type Entry = [u64; 4];

pub(super) struct Spill {
    path: PathBuf,
    file: File,
    pub entries: Vec<Entry>,
}

fn bytes_of(entries: &[Entry]) -> u64 {
    entries.iter().map(|entry| entry[0]).sum()
}

impl Spill {
    /// Goes on after the runs that an earlier one left.
    pub fn open(path: PathBuf, entries: Vec<Entry>) -> Result<Spill, RunError> {
        let file = File::options().read(true).append(true).create(true).open(&path);
        let file =
            file.and_then(|file| file.set_len(bytes_of(&entries)).map(|()| file)).map_err(RunError::io(&path))?;
        Ok(Spill { path, file, entries })
    }

    pub fn push(&mut self, bytes: &[u8], list: u64, lemmas: usize) -> Result<(), RunError> {
        self.entries.push([bytes.len() as u64, FxBuildHasher.hash_one(bytes), list, lemmas as u64]);
        self.file.write_all(bytes).map_err(RunError::io(&self.path))
    }

    pub fn sync(&self) -> Result<(), RunError> {
        self.file.sync_data().map_err(RunError::io(&self.path))
    }

    /// Adds the runs to the certificate, the last first.
    pub fn copy_backward(&mut self, certificate: &mut CertificateFile, budget: &Budget) -> Result<(), RunError> {
        let mut offset = bytes_of(&self.entries);
        let has_sections = offset >= LEAST_BYTES_FOR_SECTIONS;
        for entries in self.entries.rchunks(rayon::current_num_threads()) {
            budget.poll()?;
            let mut runs = Vec::new();
            for &[length, checksum, list, lemmas] in entries.iter().rev() {
                let mut bytes = vec![0; length as usize];
                offset -= length;
                let read = self.file.seek(SeekFrom::Start(offset)).and_then(|_| self.file.read_exact(&mut bytes));
                read.map_err(RunError::io(&self.path))?;
                if FxBuildHasher.hash_one(&bytes[..]) != checksum {
                    return Err(RunError::Checkpoint(self.path.clone(), CheckpointFault::Damaged));
                }
                runs.push((bytes, list, lemmas));
            }
            let section = |(bytes, list, lemmas)| match has_sections && lemmas > 0 {
                true => Ok(Section::new(bytes, [(list, lemmas)].into())),
                false => Err(bytes),
            };
            for run in runs.into_par_iter().map(section).collect::<Vec<_>>() {
                match run {
                    Ok(section) => certificate.append(&section)?,
                    Err(bytes) => certificate.write(&bytes)?,
                }
            }
        }
        // A bookmark ends a frame, and the bytes should not tell whether the run was long enough to need one.
        if has_sections { certificate.bookmark().map(drop) } else { Ok(()) }
    }

    pub fn remove(self) -> Result<(), RunError> {
        fs::remove_file(&self.path).map_err(RunError::io(&self.path))
    }
}
