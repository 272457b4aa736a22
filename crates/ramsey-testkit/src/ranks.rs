//! A job whose ranks are threads of this process.

use ramsey_run::Ranks;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

const ABORTED: &str = "the job was aborted";

/// One rank. Once it is dropped, any other that waits for it panics, as an aborted job's would end.
pub struct ThreadRank {
    rank: usize,
    exchanges: Links,
    broadcasts: Links,
}

/// To and from each rank.
#[derive(Default)]
struct Links {
    to: Vec<Sender<Vec<u8>>>,
    from: Mutex<Vec<Receiver<Vec<u8>>>>,
}

fn links(count: usize) -> Vec<Links> {
    let mut links: Vec<Links> = std::iter::repeat_with(Links::default).take(count).collect();
    for (sender, receiver) in (0..count).flat_map(|sender| (0..count).map(move |receiver| (sender, receiver))) {
        let (to, from) = channel();
        links[sender].to.push(to);
        links[receiver].from.get_mut().unwrap().push(from);
    }
    links
}

impl Ranks for ThreadRank {
    fn rank(&self) -> usize {
        self.rank
    }

    fn count(&self) -> usize {
        self.exchanges.to.len()
    }

    fn exchange(&self, outgoing: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
        self.exchanges.to.iter().zip(outgoing).for_each(|(rank, message)| rank.send(message).expect(ABORTED));
        self.exchanges.from.lock().unwrap().iter().map(|rank| rank.recv().expect(ABORTED)).collect()
    }

    fn broadcast(&self, message: Vec<u8>) -> usize {
        let others = self.broadcasts.to.iter().enumerate().filter(|&(rank, _)| rank != self.rank);
        others.for_each(|(_, rank)| rank.send(message.clone()).expect(ABORTED));
        0
    }

    fn receive(&self) -> Vec<(usize, Vec<u8>)> {
        let mut arrived = Vec::new();
        for (rank, from) in self.broadcasts.from.lock().unwrap().iter().enumerate() {
            let next =
                || from.try_recv().inspect_err(|&error| assert_eq!(error, TryRecvError::Empty, "{ABORTED}")).ok();
            arrived.extend(std::iter::from_fn(next).map(|message| (rank, message)));
        }
        arrived
    }
}

/// Runs `work` on each of that many ranks, and returns what each returned or panicked with.
pub fn on_ranks<T: Send>(count: usize, work: impl Fn(ThreadRank) -> T + Sync) -> Vec<std::thread::Result<T>> {
    let ranks = links(count).into_iter().zip(links(count)).enumerate();
    let ranks = ranks.map(|(rank, (exchanges, broadcasts))| ThreadRank { rank, exchanges, broadcasts });
    std::thread::scope(|scope| {
        let threads: Vec<_> = ranks.map(|rank| scope.spawn(|| work(rank))).collect();
        threads.into_iter().map(|thread| thread.join()).collect()
    })
}
