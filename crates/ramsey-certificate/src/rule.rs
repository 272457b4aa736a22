//! The steps of the further rules. Where a rule remembers proofs, its step is also the number of its list.
#![allow(missing_docs)]

pub const FORGETTING: u64 = 3;
pub const DOMINANCE: u64 = 4;
pub const COUNTING: u64 = 5;
pub const NIMBERS: u64 = 6;
pub const LASTING: u64 = 7;
pub const ZONES: u64 = 8;
pub const BLOCKING: u64 = 9;
pub const OUTLASTING: u64 = 10;
pub const AVOIDING: u64 = 11;
pub const FILLING: u64 = 12;
pub const FOREGONE: u64 = 14;
pub const POTENTIAL: u64 = 15;

/// The one rule that has no step.
pub const PAIRING: &str = "pairing";

/// The word for a step's rule in the header.
pub fn name_of_step(step: u64) -> &'static str {
    match step {
        FORGETTING => "forgetting",
        DOMINANCE => "dominance",
        COUNTING => "counting",
        NIMBERS => "nimbers",
        LASTING => "lasting",
        ZONES => "zones",
        BLOCKING => "blocking",
        OUTLASTING => "outlasting",
        AVOIDING => "avoiding",
        FILLING => "filling",
        FOREGONE => "foregone",
        POTENTIAL => "potential",
        _ => "core",
    }
}
