//! One large question on all threads and ranks.
//!
//! A [`Session`] runs any search on those, with a checkpoint, and its [`Relay`](relay::Relay) talks to the other ranks.
//! An [`Inquiry`](inquiry::Inquiry) asks it what is wanted of a game, and the [`Lanes`](lanes::Lanes) then write the
//! certificate.

mod certificate;
mod findings;
mod inquiry;
mod lanes;
mod prove;
mod relay;
mod session;
mod task;
#[cfg(test)]
mod tests;

pub use findings::Findings;
pub use prove::prove;
pub use session::{Session, Tally, check_budget};
pub use task::Task;
