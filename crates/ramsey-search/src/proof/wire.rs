//! Messages between the ranks of one job, which all run the same program.

/// Strings of bytes, each after its length.
#[derive(Clone, Default)]
pub struct Wire(pub Vec<u8>);

impl Wire {
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.0.extend((bytes.len() as u64).to_le_bytes());
        self.0.extend(bytes);
    }

    pub fn rows<const N: usize>(&mut self, rows: impl IntoIterator<Item = [u64; N]>) {
        self.bytes(&rows.into_iter().flatten().flat_map(u64::to_le_bytes).collect::<Vec<_>>());
    }
}

/// Gives what was put on a [`Wire`], in the same order, and then nothing.
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn has_more(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn bytes(&mut self) -> &'a [u8] {
        let Some((&length, rest)) = self.0.split_first_chunk() else { return &[] };
        let (bytes, rest) = rest.split_at_checked(u64::from_le_bytes(length) as usize).unwrap_or_default();
        self.0 = rest;
        bytes
    }

    pub fn rows<const N: usize>(&mut self) -> impl Iterator<Item = [u64; N]> + use<'a, N> {
        self.bytes().as_chunks::<8>().0.as_chunks::<N>().0.iter().map(|row| row.map(u64::from_le_bytes))
    }
}
