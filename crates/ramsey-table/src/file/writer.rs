//! Appends layers to a table file, from one process or from several that share a folder.

use super::codec::{self, ENTRY_BYTES, EntryRecord, HeadRecord};
use super::{Checksum, Chunk, Header, Section, TableFile, checksum};
use crate::TableError;
use ramsey_run::{AtomicFile, CheckpointFault, Ranks, Run, RunError};
use std::fs::File;
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

/// An unfinished table. Every rank calls its methods in the same order.
pub struct TableWriter {
    path: PathBuf,
    file: File,
    end: u64,
    last_checksum: Checksum,
    /// Runs beside the next layer's work. Recovery trusts checksums, not syncs, so nothing waits for it but the end.
    syncing: Option<JoinHandle<io::Result<()>>>,
}

impl TableWriter {
    /// Opens an unfinished file of this header, cut back to its last intact layer, or begins a new one. Also returns
    /// what the file holds so far.
    pub fn resume(path: &Path, header: &Header, run: Run) -> Result<(TableWriter, TableFile), RunError> {
        if run.ranks.is_leader() {
            recover(path, header, run)?;
        }
        run.ranks.barrier();
        let found = TableFile::open_unfinished(path)?;
        let (end, last_checksum) = found.end_after(found.sections().len());
        let file = File::options().write(true).open(path).map_err(RunError::io(path))?;
        // No rank may write while another still reads the outline.
        run.ranks.barrier();
        Ok((TableWriter { path: path.into(), file, end, last_checksum, syncing: None }, found))
    }

    /// Adds a layer, of which this process has these chunks and classes, and returns the classes of all.
    /// A layer with none is left out.
    pub fn append(
        &mut self,
        layer: usize,
        classes: u64,
        mut chunks: Vec<Chunk>,
        ranks: &dyn Ranks,
    ) -> Result<u64, TableError> {
        let name = |record: &EntryRecord| (record.group, record.first);
        chunks.sort_by_key(|chunk| name(&chunk.record));
        let message =
            classes.to_le_bytes().into_iter().chain(chunks.iter().flat_map(|chunk| codec::encode(chunk.record)));
        let (mut classes, mut records) = (0, Vec::<EntryRecord>::new());
        for message in ranks.share(message.collect()) {
            let (count, entries) = message.split_first_chunk().expect("a rank sends its count");
            classes += u64::from_le_bytes(*count);
            records.extend(entries.chunks(ENTRY_BYTES).filter_map(codec::decode::<EntryRecord>));
        }
        if classes == 0 {
            return Ok(0);
        }
        records.sort_by_key(name);
        let directory: Vec<u8> = records.iter().flat_map(codec::encode).collect();
        let head = HeadRecord {
            layer: layer as u16,
            classes,
            chunks: records.len() as u32,
            chunk_bytes: records.iter().map(|record| u64::from(record.stored_bytes)).sum(),
            directory_checksum: checksum(&[&directory]),
        };
        let head_bytes = codec::encode(head);
        let section = Section { head, offset: self.end, checksum: checksum(&[&self.last_checksum, &head_bytes]) };

        let top = [&head_bytes[..], &section.checksum, &directory].concat();
        let mut pieces = if ranks.is_leader() { vec![(section.offset, &top[..])] } else { Vec::new() };
        let (mut offset, mut own) = (section.chunks_offset(), chunks.iter().peekable());
        for record in &records {
            pieces.extend(
                own.next_if(|chunk| name(&chunk.record) == name(record)).map(|chunk| (offset, &chunk.stored[..])),
            );
            offset += u64::from(record.stored_bytes);
        }
        self.write(&pieces).map_err(TableError::io(&self.path))?;
        (self.end, self.last_checksum) = (section.end(), section.checksum);
        Ok(classes)
    }

    fn write(&mut self, pieces: &[(u64, &[u8])]) -> io::Result<()> {
        let (mut file, mut at) = (BufWriter::with_capacity(1 << 20, &self.file), None);
        for &(offset, bytes) in pieces {
            if at != Some(offset) {
                file.seek(SeekFrom::Start(offset))?;
            }
            file.write_all(bytes)?;
            at = Some(offset + bytes.len() as u64);
        }
        file.into_inner().map_err(io::IntoInnerError::into_error)?;
        if self.syncing.as_ref().is_none_or(JoinHandle::is_finished) {
            self.await_sync()?;
            let file = self.file.try_clone()?;
            self.syncing = Some(thread::Builder::new().spawn(move || file.sync_data())?);
        }
        Ok(())
    }

    fn await_sync(&mut self) -> io::Result<()> {
        self.syncing.take().map_or(Ok(()), |thread| thread.join().expect("a sync does not panic"))
    }

    /// Returns once every process has its part on the disk.
    pub fn finish(mut self, ranks: &dyn Ranks) -> Result<(), TableError> {
        self.await_sync().and_then(|()| self.file.sync_all()).map_err(TableError::io(&self.path))?;
        ranks.barrier();
        Ok(())
    }
}

/// A kill can tear the latest layers, which are not yet synced, but not the header, which is written whole.
fn recover(path: &Path, header: &Header, run: Run) -> Result<(), RunError> {
    let refuse = |fault| Err(RunError::Checkpoint(path.into(), fault));
    let found = match TableFile::open_unfinished(path) {
        Ok(found) if found.header() == header => found,
        Ok(_) => return refuse(CheckpointFault::OtherWork),
        Err(TableError::Io { source, .. }) if source.kind() == io::ErrorKind::NotFound => {
            return AtomicFile::write(path, &header.to_bytes());
        }
        Err(TableError::Invalid { .. }) => return refuse(CheckpointFault::Damaged),
        Err(error) => return Err(error.into()),
    };
    let check = |section: &Section| {
        found.directory(section)?.iter().try_for_each(|entry| {
            found.stored_chunk(section.layer(), entry)?;
            Ok(run.budget.poll()?)
        })
    };
    let mut intact = 0;
    for section in found.sections() {
        match check(section) {
            Ok(()) => intact += 1,
            Err(RunError::Invalid(_, cause)) => {
                run.progress.note(&format!("In the checkpoint, {cause}. The work is redone from there."));
                break;
            }
            Err(error) => return Err(error),
        }
    }
    let file = File::options().write(true).open(path);
    file.and_then(|file| file.set_len(found.end_after(intact).0)).map_err(RunError::io(path))
}
