//! The caller's reader, decompressed if it begins with a zstd frame.
//!
//! This calls zstd's own interface, whose errors are codes. The `Read` adapter of the `zstd` crate has only their text.

use std::io::Read;

use zstd::zstd_safe::zstd_sys::ZSTD_ErrorCode::{
    ZSTD_error_frameParameter_windowTooLarge, ZSTD_error_memory_allocation,
};
use zstd::zstd_safe::{self, DCtx, DParameter, InBuffer, OutBuffer};

use crate::cancel::Cancellation;
use crate::error::{Error, Result};

/// The bytes of one read. More make fewer calls of the reader, and take more of the processor's cache.
const CHUNK: u64 = 1 << 16;
/// The format allows a window of 128 MiB.
const WINDOW_LOG_MAX: u32 = 27;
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
}

impl<'r> Source<'r> {
    pub fn open(reader: Box<dyn Read + 'r>, cancellation: &'r Cancellation) -> Result<Self> {
        let mut source =
            Source { reader, cancellation, chunk: Vec::new(), used: 0, decoder: None, inside_frame: false };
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
            if self.chunk.is_empty() && buffer.len() == filled {
                return match self.inside_frame {
                    true => Err(Error::Damaged("it is cut short or padded: it ends inside a zstd frame".into())),
                    false => Ok(()),
                };
            }
        }
        Ok(())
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
