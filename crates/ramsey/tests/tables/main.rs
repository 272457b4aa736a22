//! `solve`, `probe`, `verify` and the export of rows, as users run them.

#[path = "../common/mod.rs"]
mod common;
mod export;
mod probe;
mod ranks;
mod slurm;
mod solve;
mod verify;

const TABLE: &str = "out/sim-k6.table";
const CERTIFICATE: &str = "out/sim-k6.cert.zst";

/// A folder that holds [`TABLE`] and [`CERTIFICATE`].
fn with_k6() -> common::Folder {
    let folder = common::Folder::new();
    folder.json(&["solve"]);
    folder
}
