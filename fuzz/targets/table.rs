//! The table reader, on files whose checksums and compression are made right.
//!
//! An input is the header's record and then the sections, with no checksums and with plain chunks:
//!
//! ```text
//! input   = length:u16 record { section }
//! section = layer:u16 classes:u64 chunks:u8 { group:u64 first:u64 length:u16 plain }
//! ```
#![no_main]

use ramsey_table::file::MAGIC;
use ramsey_table::verify::{content_digest, verify_values};
use ramsey_table::{Table, TableError};
use sha2::{Digest, Sha256};

fn take<'a>(input: &mut &'a [u8], count: usize) -> Option<&'a [u8]> {
    input.split_off(..count)
}

fn take_counted<'a>(input: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u16::from_le_bytes(take(input, 2)?.try_into().ok()?);
    take(input, length.into())
}

fn length_of(bytes: &[u8]) -> [u8; 4] {
    (bytes.len() as u32).to_le_bytes()
}

fn sealed(mut input: &[u8]) -> Option<Vec<u8>> {
    let record = take_counted(&mut input)?;
    let mut file = [&MAGIC[..], &1u32.to_le_bytes(), &length_of(record), record].concat();
    let mut checksum = Sha256::digest(&file);
    file.extend(checksum);
    while let (Some(layer_and_classes), Some(&[count])) = (take(&mut input, 10), take(&mut input, 1)) {
        let (mut directory, mut chunks) = (Vec::new(), Vec::new());
        for _ in 0..count {
            let (name, plain) = (take(&mut input, 16)?, take_counted(&mut input)?);
            let stored = zstd::bulk::compress(plain, -5).ok()?;
            directory.extend([name, &length_of(&stored), &length_of(plain), &Sha256::digest(&stored)].concat());
            chunks.extend(stored);
        }
        let (count, chunk_bytes) = (u32::from(count).to_le_bytes(), (chunks.len() as u64).to_le_bytes());
        let head = [layer_and_classes, &count, &chunk_bytes, &Sha256::digest(&directory)].concat();
        checksum = Sha256::new_with_prefix(checksum).chain_update(&head).finalize();
        file.extend([&head[..], &checksum, &directory, &chunks].concat());
    }
    Some(file)
}

fn follow_best_moves(table: &Table) -> Result<(), TableError> {
    let mut position = *table.start();
    while let Some(&(step, _)) = table.moves(&position)?.first() {
        position = table.game().after(&position, step);
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some(bytes) = sealed(input) else { return };
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let Ok(table) = Table::open(&file) else { return };
    let (played, digest) = (follow_best_moves(&table), content_digest::<TableError>(&table, &|_| Ok(())));
    if verify_values::<TableError>(&table, &|_| Ok(())).is_ok() {
        assert!(played.is_ok() && digest.is_ok(), "a table that verifies can be used: {played:?} {digest:?}");
    }
});
