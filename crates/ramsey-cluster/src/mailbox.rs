//! Messages that nobody waits for.
//!
//! The `mpi` crate ties a request to a scope, and these outlive every call, so this module uses MPI's own interface.
#![allow(unsafe_code)]

use mpi::ffi;
use std::collections::VecDeque;
use std::mem::MaybeUninit;
use std::time::{Duration, Instant};

const TAG: i32 = 1;

/// Bytes that MPI may use until the requests are complete.
struct Transfer {
    bytes: Vec<u8>,
    requests: Vec<ffi::MPI_Request>,
}

// SAFETY: a request is a handle that any thread may use at the level `Serialized`, which `World::join` requires.
unsafe impl Send for Transfer {}

impl Transfer {
    fn is_complete(&mut self) -> bool {
        let (mut flag, count) = (0, self.requests.len() as i32);
        // SAFETY: each request is live or null, and MPI writes only to those and to the flag.
        unsafe { ffi::MPI_Testall(count, self.requests.as_mut_ptr(), &mut flag, ffi::RSMPI_STATUSES_IGNORE) };
        if flag != 0 {
            self.requests.clear();
        }
        flag != 0
    }
}

impl Drop for Transfer {
    fn drop(&mut self) {
        if !self.requests.is_empty() {
            std::mem::forget(std::mem::take(&mut self.bytes));
        }
    }
}

#[derive(Default)]
pub struct Mailbox {
    outgoing: VecDeque<Transfer>,
    outgoing_bytes: usize,
    /// Each with its rank and when it was first seen.
    incoming: VecDeque<(usize, Instant, Transfer)>,
}

impl Mailbox {
    /// Returns the bytes that are still on their way.
    pub fn send(&mut self, bytes: Vec<u8>, ranks: impl Iterator<Item = usize>) -> usize {
        let length = i32::try_from(bytes.len()).expect("news is sent long before it has 2 GiB");
        // SAFETY: the bytes stay where they are, unchanged, until the transfer is complete. MPI sets the request.
        let start = |rank: usize| unsafe {
            let (mut request, kind, world) = (MaybeUninit::uninit(), ffi::RSMPI_UINT8_T, ffi::RSMPI_COMM_WORLD);
            ffi::MPI_Isend(bytes.as_ptr().cast(), length, kind, rank as i32, TAG, world, request.as_mut_ptr());
            request.assume_init()
        };
        let requests = ranks.map(start).collect();
        self.outgoing_bytes += bytes.len();
        self.outgoing.push_back(Transfer { bytes, requests });
        self.drop_sent();
        self.outgoing_bytes
    }

    fn drop_sent(&mut self) {
        while self.outgoing.front_mut().is_some_and(Transfer::is_complete) {
            self.outgoing_bytes -= self.outgoing.pop_front().map_or(0, |sent| sent.bytes.len());
        }
    }

    /// Waits until all is sent.
    pub fn flush(&mut self) {
        while !self.outgoing.is_empty() {
            self.drop_sent();
        }
    }

    /// The messages that are whole, and were first seen at least `delay` ago.
    pub fn receive(&mut self, delay: Duration) -> Vec<(usize, Vec<u8>)> {
        // A probe that finds nothing has MPI look for more, which only the next one sees.
        for _ in 0..2 {
            self.incoming.extend(std::iter::from_fn(begin_to_receive));
        }
        let (mut arrived, now) = (Vec::new(), Instant::now());
        while self.incoming.front_mut().is_some_and(|(_, seen, its)| now - *seen >= delay && its.is_complete()) {
            arrived.extend(self.incoming.pop_front().map(|(rank, _, mut its)| (rank, std::mem::take(&mut its.bytes))));
        }
        arrived
    }
}

fn begin_to_receive() -> Option<(usize, Instant, Transfer)> {
    let (mut message, mut status, mut request) = (MaybeUninit::uninit(), MaybeUninit::uninit(), MaybeUninit::uninit());
    // SAFETY: MPI sets the message and the status if it sets the flag. The bytes have the message's length, and stay
    // where they are, unread, until the transfer is complete.
    unsafe {
        let (mut flag, mut length, any, world) = (0, 0, ffi::RSMPI_ANY_SOURCE, ffi::RSMPI_COMM_WORLD);
        ffi::MPI_Improbe(any, TAG, world, &mut flag, message.as_mut_ptr(), status.as_mut_ptr());
        if flag == 0 {
            return None;
        }
        ffi::MPI_Get_count(status.as_ptr(), ffi::RSMPI_UINT8_T, &mut length);
        let mut bytes = vec![0u8; length as usize];
        ffi::MPI_Imrecv(
            bytes.as_mut_ptr().cast(),
            length,
            ffi::RSMPI_UINT8_T,
            message.as_mut_ptr(),
            request.as_mut_ptr(),
        );
        let transfer = Transfer { bytes, requests: vec![request.assume_init()] };
        Some((status.assume_init().MPI_SOURCE as usize, Instant::now(), transfer))
    }
}
