//! The rows that a sweep has finished: a header line, then a line of JSON for each row with its checksum.
//! Lines are only ever added.

use crate::cli::failure::{Failure, Kind};
use serde_json::{Value as Json, json};
use std::fs::{File, TryLockError};
use std::io::{self, Read, Write};
use std::path::Path;

pub struct Checkpoint {
    file: File,
    /// Those of earlier runs.
    pub rows: Vec<Json>,
}

impl Checkpoint {
    /// Opens or makes the file, and holds it against other sweeps. One that cannot be used is left as it is.
    pub fn open(path: &Path, restart: bool) -> Result<Checkpoint, Failure> {
        let failed = Failure::io(path);
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(path).map_err(&failed)?;
        // Some cluster file systems have no locks, which is no reason to refuse.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(Failure::new(Kind::Io, format!("{}: another sweep is using it", path.display())));
        }
        let mut bytes = Vec::new();
        if !restart {
            file.read_to_end(&mut bytes).map_err(&failed)?;
        }
        // A kill can leave half a line at the end.
        let whole = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        let is_new = whole == 0 && header().to_string().as_bytes().starts_with(&bytes);
        let rows = if is_new { Ok(Vec::new()) } else { read_rows(&bytes[..whole]) }.map_err(|cause| {
            Failure::new(Kind::Invalid, format!("{}: {cause}", path.display()))
                .and("Use another --out to keep it, or --restart to replace it")
        })?;
        file.set_len(whole as u64).and_then(|()| io::Seek::seek(&mut file, io::SeekFrom::End(0))).map_err(&failed)?;
        let mut checkpoint = Checkpoint { file, rows };
        if is_new {
            checkpoint.write_line(&header()).map_err(&failed)?;
        }
        Ok(checkpoint)
    }

    pub fn add(&mut self, row: &Json) -> io::Result<()> {
        self.write_line(&json!({"row": row, "checksum": checksum(row)}))
    }

    fn write_line(&mut self, line: &Json) -> io::Result<()> {
        self.file.write_all(format!("{line}\n").as_bytes())?;
        self.file.sync_data()
    }
}

fn header() -> Json {
    json!({"checkpoint": "ramsey experiment sweep", "version": env!("CARGO_PKG_VERSION")})
}

/// FNV-1a, so that a damaged line does not pass for a result.
fn checksum(row: &Json) -> String {
    let add = |sum: u64, byte: u8| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", row.to_string().bytes().fold(0xcbf2_9ce4_8422_2325, add))
}

fn read_rows(bytes: &[u8]) -> Result<Vec<Json>, String> {
    let mut lines = bytes.split_inclusive(|&byte| byte == b'\n').map(|line| serde_json::from_slice::<Json>(line).ok());
    let first = lines.next().flatten().filter(|first| first["checkpoint"] == header()["checkpoint"]);
    let first = first.ok_or("it is not the checkpoint of a sweep")?;
    if first != header() {
        return Err(format!("it is from version {} of ramsey, and this is {}", first["version"], header()["version"]));
    }
    let row = |(number, line): (usize, Option<Json>)| {
        let intact = line.filter(|line| line["checksum"] == checksum(&line["row"]));
        intact.map(|mut line| line["row"].take()).ok_or_else(|| format!("line {number} is damaged"))
    };
    (2..).zip(lines).map(row).collect()
}
