//! Flags that several commands share, so that each means the same everywhere.

pub mod common;

pub use common::CommonArgs;
