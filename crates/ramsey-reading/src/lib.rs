//! The strategies in a certificate: their reply in each position that they reach. Nothing here searches for a move.
//!
//! A body can be parsed only by replaying it. So a [`Recorder`] listens while the checker does that, and notes where each
//! proof begins. A [`Play`] then goes straight to the proofs that one game needs, and carries out the argument of each rule
//! as `docs/soundness.md` gives it. All of this takes for granted that the checker has accepted the file.
//!
//! Internal to `ramsey`: it may change in any release.
#![cfg_attr(doc, doc(hidden))]

// Each module uses only those before it.

mod bytes;
mod edge_map;
mod outline;
mod proof;
mod recorder;

mod model;

mod argument;

mod play;

mod cases;
mod route;

pub use cases::{Answer, Case, Cases, Extent};
pub use play::Play;
pub use proof::{Aim, Proof, Strategy};
pub use recorder::Recorder;
pub use route::{Miss, Router};
