//! A certificate in the core rules, drawn from a table.

mod replies;
mod spill;
mod strategy;

pub use strategy::write_certificate;
