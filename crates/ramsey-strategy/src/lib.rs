//! Internal to ramsey: strategies that a person can memorize. It may change in any release.
//!
//! A [`Strategy`] is what a file says. A [`Playbook`] is the same once it is known to fit a game, and picks edges.
//! [`check`] plays a playbook against every line. [`Problem::minimize`] and [`search`] find strategies on a compact
//! graph of the won positions, which `check` does not use, so it is a second opinion on all that they find.
#![cfg_attr(doc, doc(hidden))]

mod certificate;
mod check;
mod feature;
mod minimize;
mod oracle;
mod parse;
mod playbook;
mod search;
mod seat;
mod strategy;
mod won_graph;

pub use certificate::write_certificate;
pub use check::{CheckResult, Counterexample, Coverage, check};
pub use feature::Feature;
pub use minimize::{Minimized, Otherwise, Problem};
pub use oracle::winning_seat;
pub use parse::LineError;
pub use playbook::{Choice, Playbook, Step};
pub use search::{Best, SearchOptions, search};
pub use seat::Seat;
pub use strategy::{Exception, Prefer, Rule, Strategy};

/// What follows the stem in the name of a strategy file.
pub const EXTENSION: &str = "strategy";
