//! A job whose ranks are threads of this process.

use ramsey_run::Ranks;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};

/// One rank. Once it is dropped, any other that waits for it panics, as an aborted job's would end.
pub struct ThreadRank {
    rank: usize,
    to: Vec<Sender<Vec<u8>>>,
    from: Mutex<Vec<Receiver<Vec<u8>>>>,
}

impl Ranks for ThreadRank {
    fn rank(&self) -> usize {
        self.rank
    }

    fn count(&self) -> usize {
        self.to.len()
    }

    fn exchange(&self, outgoing: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
        self.to.iter().zip(outgoing).for_each(|(rank, message)| rank.send(message).expect("the job was aborted"));
        self.from.lock().unwrap().iter().map(|rank| rank.recv().expect("the job was aborted")).collect()
    }
}

/// Runs `work` on each of that many ranks, and returns what each returned or panicked with.
pub fn on_ranks<T: Send>(count: usize, work: impl Fn(ThreadRank) -> T + Sync) -> Vec<std::thread::Result<T>> {
    let mut ranks: Vec<_> =
        (0..count).map(|rank| ThreadRank { rank, to: Vec::new(), from: Mutex::default() }).collect();
    for (sender, receiver) in (0..count).flat_map(|sender| (0..count).map(move |receiver| (sender, receiver))) {
        let (to, from) = channel();
        ranks[sender].to.push(to);
        ranks[receiver].from.get_mut().unwrap().push(from);
    }
    std::thread::scope(|scope| {
        let threads: Vec<_> = ranks.into_iter().map(|rank| scope.spawn(|| work(rank))).collect();
        threads.into_iter().map(|thread| thread.join()).collect()
    })
}
