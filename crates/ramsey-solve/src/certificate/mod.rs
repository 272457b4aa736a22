//! Writing certificates, in the format of `docs/certificate-format.md`.

mod encoding;
mod file;
mod replies;
mod spill;
mod strategy;
mod subject;

pub use encoding::{Body, Part, header};
pub use file::CertificateFile;
pub use strategy::write_from_table;
pub use subject::subject;

/// What follows a game's file stem in the name of its certificate.
pub const EXTENSION: &str = "cert.zst";
