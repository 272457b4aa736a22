//! Writes what a search has found as a certificate's lemmas. The steps are those of the format's further rules.

mod attack;
mod avoider;
mod breaker;
mod citations;
mod couples;
mod draft;
mod gaps;
mod nimbers;
mod output;
mod residual;
mod rules;
mod scored;
mod whole;
mod writer;

pub use citations::{Citations, Layout};
pub use draft::Draft;
pub use output::{Gap, Output, gap_bytes};
pub use rules::further_rules;
pub use writer::Writer;
