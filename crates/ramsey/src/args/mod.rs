//! Flags that several commands share, so that each means the same everywhere.

pub mod common;
mod game;
pub mod position;

pub use common::CommonArgs;
pub use game::GameArgs;
pub use position::PositionArgs;
