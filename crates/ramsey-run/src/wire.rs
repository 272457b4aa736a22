//! Messages between the ranks of one job, and parts of checkpoints. Only the same program reads them.

use std::io::{self, Write};

/// Strings of bytes, each after its length.
#[derive(Clone, Default)]
pub struct Wire(pub Vec<u8>);

impl Wire {
    /// Adds a string.
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.0.extend((bytes.len() as u64).to_le_bytes());
        self.0.extend(bytes);
    }

    /// Writes what [`Wire::rows`] would add, with a row for each item.
    pub fn write_rows<T, const N: usize>(
        file: &mut dyn Write,
        items: &[T],
        row: impl Fn(&T) -> [u64; N],
    ) -> io::Result<()> {
        file.write_all(&((8 * N * items.len()) as u64).to_le_bytes())?;
        items.iter().try_for_each(|item| file.write_all(row(item).map(u64::to_le_bytes).as_flattened()))
    }

    /// Adds numbers as one string.
    pub fn rows<const N: usize>(&mut self, rows: impl IntoIterator<Item = [u64; N]>) {
        self.bytes(&rows.into_iter().flatten().flat_map(u64::to_le_bytes).collect::<Vec<_>>());
    }
}

/// Gives what was put on a [`Wire`], in the same order, and then nothing.
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    /// Whether a string is left.
    pub fn has_more(&self) -> bool {
        !self.0.is_empty()
    }

    /// The next string.
    pub fn bytes(&mut self) -> &'a [u8] {
        let Some((&length, rest)) = self.0.split_first_chunk() else { return &[] };
        let (bytes, rest) = rest.split_at_checked(u64::from_le_bytes(length) as usize).unwrap_or_default();
        self.0 = rest;
        bytes
    }

    /// The next string, as numbers.
    pub fn rows<const N: usize>(&mut self) -> impl Iterator<Item = [u64; N]> + use<'a, N> {
        self.bytes().as_chunks::<8>().0.as_chunks::<N>().0.iter().map(|row| row.map(u64::from_le_bytes))
    }
}
