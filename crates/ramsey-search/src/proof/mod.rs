//! Writes what a search has found as a certificate's lemmas. The steps are those of the format's further rules.

mod breaker;
mod citations;
mod nimbers;
mod output;
mod residual;
mod writer;

pub use output::{Sink, every_move_but, further_rules};
pub use writer::Writer;
