//! The bytes of a certificate: the checksum, and telling damage from a faulty proof.
//!
//! The last 32 bytes read are always held back, so the checksum is never handed out as part of a proof.

use sha2::{Digest, Sha256};

use crate::error::{Error, Result, reject};
use crate::source::Source;

const CHECKSUM: usize = 32;
/// A larger buffer is refilled less often, and takes more of the processor's cache.
const BUFFER: usize = 1 << 16;
const MAGIC: &[u8] = b"ramsey certificate ";
const CUT_SHORT: &str = "it is cut short, or bytes have changed: it ends before its proof and checksum do";
const CHANGED: &str = "its checksum does not match its contents";

pub(crate) struct Stream<'r> {
    /// `None` if all is in the buffer.
    source: Option<Source<'r>>,
    /// The hash of all that came before `buffer`.
    hash: Sha256,
    buffer: Vec<u8>,
    /// The bytes that came before `buffer`.
    before: u64,
    /// How much of `buffer` has been handed out.
    used: usize,
    /// Whether the proof asked for more bytes than there are.
    ran_out: bool,
}

impl<'r> Stream<'r> {
    /// Starts reading, and refuses at once what is not a certificate of a known version.
    pub fn open(source: Source<'r>) -> Result<Self> {
        let mut stream = Stream { source: Some(source), buffer: Vec::with_capacity(BUFFER), ..Stream::of(Vec::new()) };
        stream.refill()?;
        identify(&stream.buffer)?;
        Ok(stream)
    }

    /// Some of a certificate's bytes, with no checksum.
    pub fn of(mut bytes: Vec<u8>) -> Self {
        bytes.extend([0; CHECKSUM]);
        Stream { source: None, hash: Sha256::new(), buffer: bytes, before: 0, used: 0, ran_out: false }
    }

    /// The same bytes, at this offset in their file.
    pub fn at(self, offset: u64) -> Self {
        Stream { before: offset, ..self }
    }

    /// The bytes of the file, decompressed, that come before the next.
    pub fn offset(&self) -> u64 {
        self.before + self.used as u64
    }

    /// For a stream with no source.
    pub fn has_ended(&self) -> bool {
        self.used + CHECKSUM == self.buffer.len()
    }

    /// The numbers in the index of a section that begins here.
    pub fn index(&mut self) -> Result<Option<Vec<u64>>> {
        if self.used + CHECKSUM >= self.buffer.len() {
            self.refill()?;
        }
        let unread = self.buffer.len() - self.used;
        self.source.as_mut().map_or(Ok(None), |source| source.index_before(unread))
    }

    /// Takes memory only as the bytes come.
    pub fn many_bytes(&mut self, count: usize) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        while bytes.len() < count {
            bytes.extend_from_slice(self.bytes((count - bytes.len()).min(BUFFER / 2))?);
        }
        Ok(bytes)
    }

    #[inline]
    pub fn bytes(&mut self, count: usize) -> Result<&[u8]> {
        if self.used + count + CHECKSUM > self.buffer.len() {
            self.refill_for(count)?;
        }
        self.used += count;
        Ok(&self.buffer[self.used - count..self.used])
    }

    /// Reads unsigned LEB128.
    #[inline]
    pub fn number(&mut self) -> Result<u64> {
        let mut number = 0;
        for shift in [0, 7, 14, 21, 28] {
            let byte = self.bytes(1)?[0];
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        reject!("a number has more than 5 bytes")
    }

    /// Checks that the checksum comes next and nothing after it, and returns it.
    pub fn close(mut self) -> Result<[u8; CHECKSUM]> {
        self.refill()?;
        match self.checksum_here() {
            Some(digest) if self.buffer.len() == CHECKSUM => Ok(digest),
            Some(_) => Err(Error::Damaged("it is padded: more bytes follow its checksum".into())),
            None => Err(self.blame(Error::DoesNotProve("more bytes follow the last proof".into()))),
        }
    }

    /// Reads on to the checksum after a fault, since the fault is the writer's only if the file is intact.
    pub fn blame(&mut self, fault: Error) -> Error {
        if !matches!(fault, Error::DoesNotProve(_) | Error::Unsupported(_)) {
            return fault;
        }
        loop {
            self.used = self.buffer.len().saturating_sub(CHECKSUM);
            if let Err(error) = self.refill() {
                return error;
            }
            if self.buffer.len() <= CHECKSUM {
                break;
            }
        }
        match self.checksum_here() {
            Some(_) => fault,
            None => Error::Damaged(if self.ran_out { CUT_SHORT } else { CHANGED }.into()),
        }
    }

    /// The hash of all that was handed out, if the next bytes are that hash. Call it just after `refill`.
    fn checksum_here(&self) -> Option<[u8; CHECKSUM]> {
        let digest: [u8; CHECKSUM] = self.hash.clone().finalize().into();
        self.buffer.starts_with(&digest).then_some(digest)
    }

    #[cold]
    fn refill_for(&mut self, count: usize) -> Result<()> {
        self.refill()?;
        if self.buffer.len() < self.used + count + CHECKSUM {
            self.ran_out = true;
            reject!("the {} ends before the proof does", if self.source.is_some() { "file" } else { "section" });
        }
        Ok(())
    }

    /// Drops what was handed out, and reads until the buffer is full or the file ends.
    fn refill(&mut self) -> Result<()> {
        let Some(source) = &mut self.source else { return Ok(()) };
        self.hash.update(&self.buffer[..self.used]);
        self.buffer.drain(..self.used);
        (self.before, self.used) = (self.before + self.used as u64, 0);
        source.fill(&mut self.buffer)
    }
}

/// Says what a file that begins with `start` is, unless it is a certificate of version 1 or 2.
fn identify(start: &[u8]) -> Result<()> {
    let damaged = |cause: &str| Err(Error::Damaged(cause.into()));
    let unsupported = |cause: &str| Err(Error::Unsupported(cause.into()));
    match start.strip_prefix(MAGIC) {
        Some([b'1' | b'2', b'\n', ..]) => Ok(()),
        Some([b'1' | b'2', b'\r', ..]) => {
            damaged("its line endings were changed to CRLF; copy it as binary, not as text")
        }
        Some([] | [b'1' | b'2']) => damaged(CUT_SHORT),
        Some(rest) => {
            let digits = rest.iter().take(9).take_while(|byte| byte.is_ascii_digit()).count();
            let version = &rest[..digits];
            if matches!(version, [] | b"1" | b"2") {
                return damaged("its first line has no format version");
            }
            let version = version.escape_ascii();
            unsupported(&format!(
                "the certificate has format version {version}, and this checker reads versions 1 and 2"
            ))
        }
        None if start.is_empty() => damaged("the file is empty"),
        None if MAGIC.starts_with(start) => damaged(CUT_SHORT),
        None if start.starts_with(b"ramsey table") => {
            unsupported("this is a table, not a certificate; `ramsey verify` checks tables")
        }
        None => unsupported("this is not a certificate: it does not begin with `ramsey certificate`"),
    }
}
