//! Checks the sections at the beginning of a part side by side, as in "Sections" of the format's specification.
//!
//! A section is whole lemmas. Its thread follows just the sections before it, so no proof can rest on itself, and the
//! earliest section in work never waits.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use crate::Options;
use crate::claim::Statement;
use crate::error::{Error, Result, reject, require};
use crate::game::Turn;
use crate::header::{Header, MAX_EDGES};
use crate::lists::{Additions, Allowance, Lists};
use crate::proof::{Counts, Replay, stage_list};
use crate::{stream::Stream, words};

const MOST_BYTES: u64 = 1 << 28;
/// A proof recurses a few times for each edge.
const STACK_BYTES: usize = 16 << 20;
const NO_THREAD: Error = Error::Memory { needed: STACK_BYTES as u64, limit: None };

/// The sections of one part.
pub(crate) struct Sections<'a> {
    header: &'a Header,
    statement: Statement,
    allowance: Arc<Allowance>,
    options: &'a Options,
    /// Of those that are read so far.
    additions: Mutex<Vec<Arc<Additions>>>,
    has_failed: AtomicBool,
}

struct Job {
    /// In the file, and in the part.
    number: u64,
    place: usize,
    offset: u64,
    bytes: Vec<u8>,
    additions: Arc<Additions>,
}

/// Whatever happens to a section, those that cite it must not wait for ever.
impl Drop for Job {
    fn drop(&mut self) {
        _ = self.additions.records.set(None);
    }
}

/// A fault comes with the number of its section.
type Numbered<T> = std::result::Result<T, (u64, Error)>;

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a> Sections<'a> {
    pub fn new(header: &'a Header, statement: Statement, options: &'a Options) -> Self {
        let allowance = Arc::new(Allowance { reserved: 0.into(), limit: options.memory_limit });
        Sections { header, statement, allowance, options, additions: Mutex::default(), has_failed: false.into() }
    }

    /// Checks the sections that come next in the stream, and returns the lists that they make.
    pub fn check(self, stream: &mut Stream, counts: &mut Counts) -> Result<Lists> {
        let mut lists = Lists::new(self.allowance.clone());
        let Some(first) = self.read(stream, counts)? else { return Ok(lists) };
        let (queue, jobs) = sync_channel(1);
        let jobs = Arc::new(Mutex::new(jobs));
        let (read, checked) = std::thread::scope(|scope| {
            let (this, builder) = (&self, || std::thread::Builder::new().stack_size(STACK_BYTES));
            let threads = std::iter::repeat_n(jobs, self.options.thread_count())
                .map_while(|jobs| builder().spawn_scoped(scope, move || this.work(&jobs)).ok());
            let threads: Vec<_> = threads.collect();
            let mut read = Ok(Some(first));
            while let Ok(Some(job)) = read {
                let is_taken = !self.has_failed.load(Relaxed) && queue.send(job).is_ok();
                read = if is_taken { self.read(stream, counts) } else { Err(NO_THREAD) };
            }
            drop(queue);
            let joined = threads.into_iter().map(|its| its.join().unwrap_or_else(|its| std::panic::resume_unwind(its)));
            (read.map(drop), joined.collect::<Vec<_>>())
        });
        let mut faults = Vec::new();
        checked.into_iter().for_each(|its| its.map_or_else(|fault| faults.push(fault), |its| counts.add(its)));
        // A later section may have failed only because it cites the first that did.
        faults.into_iter().min_by_key(|fault| fault.0).map_or(read, |fault| Err(fault.1))?;
        for section in lock(&self.additions).iter() {
            require!(matches!(section.records.get(), Some(Some(_))), "a section was not checked");
            lists.follow(section);
        }
        Ok(lists)
    }

    fn read(&self, stream: &mut Stream, counts: &mut Counts) -> Result<Option<Job>> {
        let Some(index) = stream.index()? else { return Ok(None) };
        let (expected, game) = (counts.sections, &self.header.game);
        let [number, length, ref additions @ ..] = index[..] else { reject!("the index of a section is cut short") };
        require!(number == expected, "section {number} stands where section {expected} should");
        require!((1..=MOST_BYTES).contains(&length), "section {number} is said to have {length} bytes");
        let (additions, rest) = additions.as_chunks();
        let last_list = stage_list(game, game.board_edges, Turn { mover: 2, taken: MAX_EDGES }) as u64;
        let is_sane = rest.is_empty() && additions.iter().all(|&[list, _]| list <= last_list);
        require!(is_sane, "the index of section {number} names a list that there is not");
        let additions = additions.iter().map(|&[list, count]| (list as usize, count)).collect();
        let additions = Arc::new(Additions { counts: additions, records: OnceLock::new() });
        let offset = stream.offset();
        let (bytes, mut all) = (stream.many_bytes(length as usize)?, lock(&self.additions));
        all.push(additions.clone());
        counts.sections += 1;
        Ok(Some(Job { number, place: all.len() - 1, offset, bytes, additions }))
    }

    /// One thread's share. It has a header of its own, since that counts the work towards the next poll.
    fn work(&self, jobs: &Mutex<Receiver<Job>>) -> Numbered<Counts> {
        let (text, cancellation) = (format!("{}\n", self.header.text()), self.options.cancellation());
        let header = Header::read(&mut Stream::of(text.into()), &cancellation).map_err(|error| (0, error))?;
        let (mut lists, mut followed, mut counts) = (Lists::new(self.allowance.clone()), 0, Counts::default());
        for mut job in std::iter::from_fn(|| lock(jobs).recv().ok()) {
            lock(&self.additions)[followed..job.place].iter().for_each(|section| lists.follow(section));
            followed = job.place;
            let mut stream = Stream::of(std::mem::take(&mut job.bytes)).at(job.offset);
            let mut replay = Replay::new(&header, self.statement, &mut stream, lists, self.options);
            let records = replay.section().map_err(|error| words::locate(error, &replay));
            let records = records.and_then(|()| replay.lists.take_own(&job.additions.counts));
            let records = if cancellation.has_happened() { Err(Error::Cancelled) } else { records };
            let records = records.inspect_err(|_| self.has_failed.store(true, Relaxed));
            _ = job
                .additions
                .records
                .set(Some(records.map_err(|error| (job.number, words::in_section(error, job.number)))?));
            counts.add(replay.counts());
            lists = replay.lists;
        }
        if cancellation.has_happened() { Err((u64::MAX, Error::Cancelled)) } else { Ok(counts) }
    }
}
