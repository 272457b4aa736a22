//! A build without MPI, in which no world can exist.

use crate::{JoinError, Traffic};

/// The ranks of an MPI job.
pub enum World {}

impl World {
    /// Always fails.
    pub fn join() -> Result<World, JoinError> {
        Err(JoinError::NoMpi)
    }

    /// What this rank's exchanges have cost so far.
    pub fn traffic(&self) -> Traffic {
        match *self {}
    }

    /// What is added to the time of each message.
    pub fn delay(&self) -> std::time::Duration {
        match *self {}
    }

    /// Ends this rank's part in the job.
    pub fn leave(&self, _: u8) {
        match *self {}
    }
}

impl ramsey_run::Ranks for World {
    fn rank(&self) -> usize {
        match *self {}
    }

    fn count(&self) -> usize {
        match *self {}
    }

    fn exchange(&self, _: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
        match *self {}
    }

    fn broadcast(&self, _: Vec<u8>) -> usize {
        match *self {}
    }

    fn receive(&self) -> Vec<(usize, Vec<u8>)> {
        match *self {}
    }
}
