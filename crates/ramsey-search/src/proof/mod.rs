//! Writes what a search has found as a certificate's lemmas. The steps are those of the format's further rules.

mod breaker;
mod citations;
mod nimbers;
mod output;
mod residual;
mod rules;
mod writer;

pub use output::Sink;
pub use rules::{every_move_but, further_rules};
pub use writer::Writer;
