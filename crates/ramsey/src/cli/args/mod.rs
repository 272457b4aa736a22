//! Flags that several commands share, so that each means the same everywhere.

pub mod common;

pub use crate::{GameSpec as GameArgs, PositionSpec as PositionArgs};
pub use common::CommonArgs;
