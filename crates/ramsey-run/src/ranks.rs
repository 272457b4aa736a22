//! The one way in which the processes of a job reach each other.

/// The processes of a job. Every rank makes the same exchanges in the same order. One thread at a time may call.
pub trait Ranks: Sync {
    /// This process's number, from 0.
    fn rank(&self) -> usize;

    /// How many there are.
    fn count(&self) -> usize;

    /// Whether this is the first, which does what only one may.
    fn is_leader(&self) -> bool {
        self.rank() == 0
    }

    /// Waits until every rank has come here.
    fn barrier(&self) {
        self.share(Vec::new());
    }

    /// Sends `outgoing[r]` to rank `r`, this one included, and returns what each rank sent here.
    fn exchange(&self, outgoing: Vec<Vec<u8>>) -> Vec<Vec<u8>>;

    /// Sends a message to every other rank, with no wait and apart from exchanges. Returns the bytes that are still on
    /// their way from here. All such messages must be received before the next exchange.
    fn broadcast(&self, message: Vec<u8>) -> usize;

    /// What has been broadcast and has arrived by now, each with its rank, and in the order in which that sent it.
    fn receive(&self) -> Vec<(usize, Vec<u8>)>;

    /// The ranks that say the same as this one, which is among them.
    fn count_agreeing(&self, text: &str) -> usize {
        self.share(text.into()).iter().filter(|other| *other == text.as_bytes()).count()
    }

    /// Sends the same message to every rank, and returns each rank's.
    fn share(&self, message: Vec<u8>) -> Vec<Vec<u8>> {
        self.exchange(vec![message; self.count()])
    }
}

/// A job of one process.
pub struct Alone;

impl Ranks for Alone {
    fn rank(&self) -> usize {
        0
    }

    fn count(&self) -> usize {
        1
    }

    fn exchange(&self, outgoing: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
        outgoing
    }

    fn broadcast(&self, _: Vec<u8>) -> usize {
        0
    }

    fn receive(&self) -> Vec<(usize, Vec<u8>)> {
        Vec::new()
    }
}
