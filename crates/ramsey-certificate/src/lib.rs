//! The bytes of a certificate, as `docs/certificate-format.md` gives them, for all that write one.
//!
//! Internal to `ramsey`: it may change in any release.
#![cfg_attr(doc, doc(hidden))]

mod claim;
mod encoding;
mod file;
mod lean;
pub mod rule;
mod section;
mod subject;

pub use claim::{Claim, Part};
pub use encoding::{Body, header, pack, push_number, step_of};
pub use file::{Bookmark, CertificateFile};
pub use lean::LeanModule;
pub use section::{Additions, Section, stage_list};
pub use subject::subject;

/// What follows a game's file stem in the name of its certificate.
pub const EXTENSION: &str = "cert.zst";
