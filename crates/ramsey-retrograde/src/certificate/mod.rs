//! A certificate in the core rules, drawn from a table.

mod agenda;
mod drafting;
mod replies;
mod spill;
mod strategy;

pub use strategy::write_certificate;
