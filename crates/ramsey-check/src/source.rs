//! The caller's reader, decompressed if it begins with a zstd frame.
//!
//! This calls zstd's own interface, whose errors are codes. The `Read` adapter of the `zstd` crate has only their text.

use std::collections::VecDeque;
use std::io::Read;

use zstd::zstd_safe::zstd_sys::ZSTD_ErrorCode::{
    ZSTD_error_frameParameter_windowTooLarge, ZSTD_error_memory_allocation,
};
use zstd::zstd_safe::{self, DCtx, DParameter, InBuffer, OutBuffer};

use crate::cancel::Cancellation;
use crate::error::{Error, Result, require};

/// The bytes of one read. More make fewer calls of the reader, and take more of the processor's cache.
const CHUNK: u64 = 1 << 16;
/// The format allows a window of 128 MiB.
const WINDOW_LOG_MAX: u32 = 27;
/// The index of a section is a skippable frame with this magic number, whose content begins with the tag.
const INDEX_MAGIC: [u8; 4] = [0x5d, 0x2a, 0x4d, 0x18];
const INDEX_TAG: &[u8; 8] = b"section1";
const MOST_INDEX_BYTES: usize = 1 << 20;
/// The system refused the memory for decompression.
const NO_WINDOW: Error = Error::Memory { needed: 0, limit: None };

/// Whether `start` could begin a zstd frame, or a skippable one such as `pzstd` puts before each.
fn may_be_zstd(start: &[u8]) -> bool {
    match start {
        [0x28, rest @ ..] => rest.iter().zip([0xb5, 0x2f, 0xfd]).all(|(&byte, magic)| byte == magic),
        [0x50..=0x5f, rest @ ..] => rest.iter().zip([0x2a, 0x4d, 0x18]).all(|(&byte, magic)| byte == magic),
        _ => false,
    }
}

pub(crate) struct Source<'r> {
    reader: Box<dyn Read + 'r>,
    cancellation: &'r Cancellation,
    /// The latest read, which is empty at the end of the file, and how much of it has been used.
    chunk: Vec<u8>,
    used: usize,
    decoder: Option<DCtx<'static>>,
    inside_frame: bool,
    /// The bytes given out so far.
    given: u64,
    /// The indexes that are read and not asked for, each after that many bytes.
    indexes: VecDeque<(u64, Vec<u64>)>,
}

impl<'r> Source<'r> {
    pub fn open(reader: Box<dyn Read + 'r>, cancellation: &'r Cancellation) -> Result<Self> {
        let (chunk, used, decoder, inside_frame, given, indexes) = Default::default();
        let mut source = Source { reader, cancellation, chunk, used, decoder, inside_frame, given, indexes };
        source.next_chunk()?;
        if may_be_zstd(&source.chunk) {
            let mut decoder = DCtx::try_create().ok_or(NO_WINDOW)?;
            decoder.set_parameter(DParameter::WindowLogMax(WINDOW_LOG_MAX)).map_err(zstd_failure)?;
            source.decoder = Some(decoder);
        }
        Ok(source)
    }

    /// Appends to `buffer` until it is at its capacity or the file ends.
    pub fn fill(&mut self, buffer: &mut Vec<u8>) -> Result<()> {
        while buffer.len() < buffer.capacity() {
            if self.cancellation.poll() {
                return Err(Error::Cancelled);
            }
            if self.used == self.chunk.len() {
                self.next_chunk()?;
            }
            if self.decoder.is_some() && !self.inside_frame {
                self.note_index()?;
            }
            let (unused, filled) = (&self.chunk[self.used..], buffer.len());
            match &mut self.decoder {
                None => {
                    buffer.extend_from_slice(&unused[..unused.len().min(buffer.capacity() - filled)]);
                    self.used += buffer.len() - filled;
                }
                Some(decoder) if self.inside_frame || !unused.is_empty() => {
                    let (mut input, mut output) = (InBuffer::around(unused), OutBuffer::around_pos(buffer, filled));
                    self.inside_frame = decoder.decompress_stream(&mut output, &mut input).map_err(zstd_failure)? != 0;
                    self.used += input.pos();
                }
                Some(_) => {}
            }
            self.given += (buffer.len() - filled) as u64;
            if self.chunk.is_empty() && buffer.len() == filled {
                return match self.inside_frame {
                    true => Err(Error::Damaged("it is cut short or padded: it ends inside a zstd frame".into())),
                    false => Ok(()),
                };
            }
        }
        Ok(())
    }

    /// The numbers of the index that stands before the latest `unread` bytes that were given out.
    pub fn index_before(&mut self, unread: usize) -> Result<Option<Vec<u64>>> {
        let (here, next) = (self.given - unread as u64, self.indexes.front().map_or(u64::MAX, |index| index.0));
        require!(next >= here, "a section begins neither at the beginning of a part nor at the end of another section");
        Ok(if next == here { self.indexes.pop_front().map(|index| index.1) } else { None })
    }

    /// Keeps the next frame if it is an index. The decoder skips it all the same.
    fn note_index(&mut self) -> Result<()> {
        let head = self.peek(16)?;
        if !head.starts_with(&INDEX_MAGIC) || head.get(8..) != Some(INDEX_TAG) {
            return Ok(());
        }
        let bytes = u32::from_le_bytes(head.as_chunks().0[1]) as usize;
        let is_second = self.indexes.back().is_some_and(|index| index.0 == self.given);
        if is_second || bytes > MOST_INDEX_BYTES || !bytes.is_multiple_of(8) {
            return Err(Error::Damaged("the index of a section is malformed".into()));
        }
        let numbers = self.peek(8 + bytes)?.as_chunks().0.iter().skip(2).copied().map(u64::from_le_bytes).collect();
        self.indexes.push_back((self.given, numbers));
        Ok(())
    }

    /// The next bytes of the file, or as many as there are.
    fn peek(&mut self, count: usize) -> Result<&[u8]> {
        let lacking = (self.used + count).saturating_sub(self.chunk.len());
        self.reader.by_ref().take(lacking as u64).read_to_end(&mut self.chunk).map_err(Error::Io)?;
        Ok(&self.chunk[self.used..self.chunk.len().min(self.used + count)])
    }

    fn next_chunk(&mut self) -> Result<()> {
        self.chunk.clear();
        self.used = 0;
        self.reader.by_ref().take(CHUNK).read_to_end(&mut self.chunk).map(drop).map_err(Error::Io)
    }
}

/// zstd returns the negative of an error's code.
fn zstd_failure(result: usize) -> Error {
    match result.wrapping_neg() {
        code if code == ZSTD_error_memory_allocation as usize => NO_WINDOW,
        code if code == ZSTD_error_frameParameter_windowTooLarge as usize => Error::Damaged(
            "its zstd window is over 128 MiB; if it was compressed so on purpose, decompress it first".into(),
        ),
        _ => {
            let name = zstd_safe::get_error_name(result);
            Error::Damaged(format!("its compressed bytes are changed or padded (zstd: {name})"))
        }
    }
}
