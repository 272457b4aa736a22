//! The ranks of an MPI job. One thread at a time may call MPI, and only the one that joined may leave.

use crate::mailbox::Mailbox;
use crate::{JoinError, Traffic};
use mpi::environment::Universe;
use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator, CommunicatorCollectives, Destination, Source};
use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// MPI counts in 32 bits, so longer messages go in rounds. The variable lets tests make rounds short.
const ROUND_BYTES: usize = 1 << 30;
const ROUND_BYTES_VARIABLE: &str = "RAMSEY_MPI_ROUND_BYTES";
/// Makes every message take that much longer, to try a slower network.
const DELAY_VARIABLE: &str = "RAMSEY_MPI_DELAY_MICROSECONDS";
/// MPI's default, which broadcasts do not use.
const EXCHANGE_TAG: i32 = 0;

/// Lets the launcher pass on a rank's last words before it is told to end the job.
const TIME_TO_PRINT: Duration = Duration::from_millis(100);

/// A rank that has waited this long for the others sleeps between its looks: longer as the wait grows, since each
/// look interrupts a thread that computes.
const LONGEST_SPIN: Duration = Duration::from_micros(200);
const LONGEST_SLEEP: Duration = Duration::from_millis(2);

thread_local! {
    /// Dropping it waits for every rank, so that must never happen by the way, as in a panic.
    static UNIVERSE: RefCell<Option<ManuallyDrop<Universe>>> = const { RefCell::new(None) };
}

/// The ranks of an MPI job.
pub struct World {
    rank: usize,
    count: usize,
    round_bytes: usize,
    delay: Duration,
    traffic: Mutex<Traffic>,
    mailbox: Mutex<Mailbox>,
}

impl World {
    /// Joins the job that a launcher started.
    pub fn join() -> Result<World, JoinError> {
        // Exchanges come from the threads of a call, and not from this one, so Funneled would not do.
        let (universe, granted) =
            mpi::initialize_with_threading(mpi::Threading::Serialized).ok_or(JoinError::Joined)?;
        let world = universe.world();
        UNIVERSE.set(Some(ManuallyDrop::new(universe)));
        if granted < mpi::Threading::Serialized {
            return Err(JoinError::ThreadLevel(format!("{granted:?}")));
        }
        if world.size() == 1 {
            return Err(JoinError::Unseen);
        }
        // Every rank must cut messages alike, and a launcher need not pass a variable to all.
        let least_asked = |name: &'static str| {
            let parse = |text: std::ffi::OsString| {
                text.to_str().and_then(|text| text.trim().parse::<u64>().ok()).ok_or(JoinError::NoNumber(name, text))
            };
            let asked = std::env::var_os(name).filter(|text| !text.is_empty()).map(parse).transpose();
            let mut all_asked = vec![0u64; world.size() as usize];
            world.all_gather_into(&asked.as_ref().map_or(u64::MAX, |its| its.unwrap_or(u64::MAX)), &mut all_asked[..]);
            asked.map(|_| all_asked.into_iter().min().filter(|&least| least != u64::MAX))
        };
        let (round_bytes, delay) = (least_asked(ROUND_BYTES_VARIABLE), least_asked(DELAY_VARIABLE));
        let round_bytes = round_bytes?.unwrap_or(u64::MAX).clamp(1, ROUND_BYTES as u64) as usize;
        let (delay, (traffic, mailbox)) = (Duration::from_micros(delay?.unwrap_or(0)), Default::default());
        Ok(World { rank: world.rank() as usize, count: world.size() as usize, round_bytes, delay, traffic, mailbox })
    }

    /// What this rank's exchanges have cost so far.
    pub fn traffic(&self) -> Traffic {
        *self.traffic.lock().expect("nothing panics while it counts")
    }

    /// What is added to the time of each message.
    pub fn delay(&self) -> Duration {
        self.delay
    }

    /// With the exit code 0, waits until every rank leaves. With another, ends them all with it, since they would wait
    /// for this one forever.
    pub fn leave(&self, code: u8) {
        if code != 0 {
            std::thread::sleep(TIME_TO_PRINT);
            SimpleCommunicator::world().abort(code.into());
        }
        self.mailbox.lock().expect("MPI aborts, and does not panic").flush();
        drop(UNIVERSE.take().map(ManuallyDrop::into_inner));
    }
}

impl ramsey_run::Ranks for World {
    fn rank(&self) -> usize {
        self.rank
    }

    fn count(&self) -> usize {
        self.count
    }

    fn exchange(&self, mut outgoing: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
        let (world, arrived) = (SimpleCommunicator::world(), Instant::now());
        let own = std::mem::take(&mut outgoing[self.rank]);
        std::thread::sleep(self.delay);
        let (sent, mut expected): (Vec<u64>, _) =
            (outgoing.iter().map(|message| message.len() as u64).collect(), vec![0u64; self.count]);
        // MPI spins while it waits, and would take a core from the threads that compute meanwhile.
        mpi::request::scope(|scope| {
            let mut request = world.immediate_all_to_all_into(scope, &sent[..], &mut expected[..]);
            while let Err(pending) = request.test() {
                request = pending;
                if arrived.elapsed() > self.delay + LONGEST_SPIN {
                    std::thread::sleep((arrived.elapsed() / 16).clamp(LONGEST_SPIN, LONGEST_SLEEP));
                }
            }
        });
        let began = Instant::now();

        let mut incoming: Vec<Vec<u8>> = expected.iter().map(|&bytes| vec![0; bytes as usize]).collect();
        // In each step every rank sends one step ahead and hears from one behind, so no rank is swamped.
        for step in 1..self.count {
            let (ahead, behind) = ((self.rank + step) % self.count, (self.rank + self.count - step) % self.count);
            let message = std::mem::take(&mut outgoing[ahead]);
            let (mut pieces, mut rooms) =
                (message.chunks(self.round_bytes), incoming[behind].chunks_mut(self.round_bytes));
            while pieces.len() + rooms.len() > 0 {
                mpi::request::scope(|scope| {
                    let sending =
                        pieces.next().map(|piece| world.process_at_rank(ahead as i32).immediate_send(scope, piece));
                    rooms.next().into_iter().for_each(|room| {
                        _ = world.process_at_rank(behind as i32).receive_into_with_tag(room, EXCHANGE_TAG)
                    });
                    sending.into_iter().for_each(|request| request.wait_without_status());
                });
            }
        }
        incoming[self.rank] = own;

        let mut traffic = self.traffic.lock().expect("nothing panics while it counts");
        traffic.waiting += began - arrived;
        traffic.exchanging += began.elapsed();
        traffic.bytes_sent += sent.iter().sum::<u64>();
        traffic.messages_sent += sent.iter().filter(|&&bytes| bytes > 0).count() as u64;
        incoming
    }

    fn broadcast(&self, message: Vec<u8>) -> usize {
        let (mut traffic, others) =
            (self.traffic.lock().expect("nothing panics while it counts"), self.count as u64 - 1);
        traffic.bytes_sent += others * message.len() as u64;
        traffic.messages_sent += others;
        let ranks = (1..self.count).map(|step| (self.rank + step) % self.count);
        self.mailbox.lock().expect("MPI aborts, and does not panic").send(message, ranks)
    }

    fn receive(&self) -> Vec<(usize, Vec<u8>)> {
        self.mailbox.lock().expect("MPI aborts, and does not panic").receive(self.delay)
    }
}
