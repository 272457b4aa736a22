//! Internal to ramsey: bounded experiments. It may change in any release.
#![cfg_attr(doc, doc(hidden))]

mod bot;
pub mod endgames;
mod figure;
pub mod playouts;
pub mod plot;
mod safe_edges;
mod shrinking_edge_set;
pub mod size;
mod statistics;
pub mod sweep;
mod trials;

pub use bot::{Bot, Effort};
pub use figure::{Figure, significant};
pub use statistics::CONFIDENCE;
pub use trials::LEAST_TABLE_BYTES;
