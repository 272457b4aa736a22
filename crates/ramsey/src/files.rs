//! The one place that reads users' text, and the one that writes their files. No input is replaced by an output.

use crate::{Context, Error};
use ramsey_run::{AtomicFile, Budget};
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{MutexGuard, PoisonError};
use std::time::Duration;

const MOST_TEXT_BYTES: u64 = 256 << 20;
/// Longer wakes less often for a silent pipe, and notices a limit later.
const TIME_BETWEEN_POLLS: Duration = Duration::from_millis(100);

/// Bytes as they come.
pub type Chunks = Receiver<io::Result<Vec<u8>>>;

/// Whether the path is `-`, for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// Turns UTF-16 with its byte-order mark into UTF-8, and passes anything else on.
pub fn decoded(bytes: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).build(bytes)
}

/// Decoded bytes as text whose lines end in LF. Files that were joined have byte-order marks in the middle too.
pub fn clean_text(bytes: Vec<u8>) -> Result<String, &'static str> {
    let text = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    let text = text.ok_or("it is not text in UTF-8, or in UTF-16 with a byte-order mark; save it as UTF-8")?;
    Ok(text.replace('\u{feff}', "").replace("\r\n", "\n").replace('\r', "\n"))
}

impl Context {
    fn inputs(&self) -> MutexGuard<'_, Vec<PathBuf>> {
        self.inputs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Marks a file as an input, which no output may replace.
    pub(crate) fn protect(&self, path: &Path) {
        let mut inputs = self.inputs();
        let new = fs::canonicalize(path).ok().filter(|path| !inputs.contains(path));
        inputs.extend(new);
    }

    /// For a file that is read in order to be written anew.
    #[cfg(feature = "cli")]
    pub(crate) fn release(&self, path: &Path) {
        let path = fs::canonicalize(path).ok();
        self.inputs().retain(|input| Some(input) != path.as_ref());
    }

    /// A file, which is then protected, or standard input for `-`. Waiting on a pipe ends when the budget does.
    pub(crate) fn open(&self, path: &Path) -> Result<Box<dyn Read + Send>, Error> {
        if is_standard(path) {
            if let Some(chunks) = self.given_input.lock().unwrap_or_else(PoisonError::into_inner).take() {
                return Ok(Box::new(Pipe { chunks, chunk: io::Cursor::default(), budget: self.time_budget() }));
            }
            return Pipe::open(|| Ok(io::stdin()), self.time_budget()).map_err(Error::io(path));
        }
        self.protect(path);
        if fs::metadata(path).map_err(Error::io(path))?.is_file() {
            return Ok(Box::new(File::open(path).map_err(Error::io(path))?));
        }
        let owned = path.to_owned();
        Pipe::open(|| File::open(owned), self.time_budget()).map_err(Error::io(path))
    }

    /// A text file, or standard input for `-`.
    pub(crate) fn read_text(&self, path: &Path) -> Result<String, Error> {
        let (mut file, mut bytes) = (self.open(path)?.take(MOST_TEXT_BYTES + 1), Vec::new());
        decoded(&mut file).read_to_end(&mut bytes).map_err(Error::io(path))?;
        let text = if file.limit() == 0 { Err("it is over 256 MiB, the limit for text") } else { clean_text(bytes) };
        text.map_err(|reason| Error::refused(format!("{}: {reason}", path.display())))
    }

    /// The argument itself, or for `@FILE` and `@-` the text of that file or of standard input.
    pub(crate) fn read_argument(&self, argument: &str) -> Result<String, Error> {
        match argument.strip_prefix('@') {
            Some("") => Err(Error::refused("@ needs the name of a file right after it, or - for standard input")),
            Some(path) => self.read_text(Path::new(path)),
            None => Ok(argument.into()),
        }
    }

    /// Begins a file, or standard output for `-`. Call it after reading the inputs and before the work, since it fails
    /// at once for a path that cannot be written.
    pub(crate) fn create(&self, path: &Path) -> Result<Output, Error> {
        let stream = |stream: Box<dyn Write + Send>| Sink::Stream(BufWriter::new(stream));
        let destination = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let sink = if is_standard(path) {
            stream(Box::new(io::stdout()))
        } else if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            // A device or a pipe must be written to, not replaced.
            stream(Box::new(File::create(path).map_err(Error::io(path))?))
        } else {
            self.refuse_if_input(path)?;
            Sink::File(AtomicFile::create(&destination)?)
        };
        Ok(Output { path: path.into(), sink })
    }

    /// Fails if an output of this name would replace a file that has been read.
    pub(crate) fn refuse_if_input(&self, path: &Path) -> Result<(), Error> {
        match !is_standard(path)
            && fs::canonicalize(path).is_ok_and(|its| its.is_file() && self.inputs().contains(&its))
        {
            true => {
                Err(Error::refused(format!("{} is an input, and would be replaced: write elsewhere", path.display())))
            }
            false => Ok(()),
        }
    }
}

/// A file that is being written. If it is dropped unfinished, any earlier file of its name stays as it was.
pub struct Output {
    pub path: PathBuf,
    sink: Sink,
}

enum Sink {
    File(AtomicFile),
    Stream(BufWriter<Box<dyn Write + Send>>),
}

impl Output {
    /// Has `fill` write the content, and then gives the file its name.
    pub fn fill<T>(self, fill: impl FnOnce(&mut dyn Write) -> Result<T, Error>) -> Result<T, Error> {
        match self.sink {
            Sink::File(mut file) => fill(&mut file).and_then(|filled| Ok(file.commit().map(|()| filled)?)),
            Sink::Stream(mut stream) => {
                fill(&mut stream).and_then(|filled| stream.flush().map(|()| filled).map_err(Error::io(&self.path)))
            }
        }
    }

    /// Writes the whole content.
    pub fn write(self, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
        let path = self.path.clone();
        self.fill(|file| file.write_all(bytes.as_ref()).map_err(Error::io(&path)))
    }
}

/// A source that may block for ever, so another thread reads it.
struct Pipe {
    chunks: Chunks,
    chunk: io::Cursor<Vec<u8>>,
    budget: Budget,
}

impl Pipe {
    fn open<R: Read>(
        open: impl FnOnce() -> io::Result<R> + Send + 'static,
        budget: Budget,
    ) -> io::Result<Box<dyn Read + Send>> {
        let (sender, chunks) = mpsc::sync_channel(1);
        let pass_on = move || {
            let passed = open().and_then(|mut source| {
                let mut room = vec![0; 1 << 16];
                while let count @ 1.. = source.read(&mut room)?
                    && sender.send(Ok(room[..count].into())).is_ok()
                {}
                Ok(())
            });
            // If nobody listens any more, nobody needs the error.
            _ = passed.map_err(|error| sender.send(Err(error)));
        };
        std::thread::Builder::new().spawn(pass_on)?;
        Ok(Box::new(Pipe { chunks, chunk: io::Cursor::default(), budget }))
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.chunk.position() == self.chunk.get_ref().len() as u64 {
            match self.chunks.recv_timeout(TIME_BETWEEN_POLLS) {
                Ok(chunk) => self.chunk = io::Cursor::new(chunk?),
                Err(RecvTimeoutError::Timeout) => self.budget.poll().map_err(io::Error::other)?,
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.chunk.read(buffer)
    }
}
