//! A certificate in memory, once the checker has accepted it.

use crate::{Context, Error, Game, Position, Subject, certificate};
use ramsey_check::Checked;
use ramsey_reading::Recorder;
use ramsey_run::Run;
use std::io::Read;
use std::path::{Path, PathBuf};

const MAGIC: &[u8] = b"ramsey certificate";
/// The format's bound.
const MOST_HEADER_BYTES: u64 = 1 << 16;
const WORK: &str = "reading the certificate";

/// A certificate that the checker has accepted, and whose strategies can be followed. Threads may share one.
pub struct Proof {
    pub(crate) strategies: ramsey_reading::Proof,
    claim: String,
}

impl Proof {
    /// The rules.
    pub fn game(&self) -> &Game {
        self.strategies.game()
    }

    /// The position of its claim.
    pub fn start(&self) -> &Position {
        self.strategies.start()
    }

    /// What the checker says that it proves.
    pub fn claim(&self) -> &str {
        &self.claim
    }
}

impl Context {
    /// Checks a certificate, and keeps it in memory for [`reply`](crate::reply()). That takes about as long as
    /// [`verify`](crate::verify()).
    pub fn open_certificate(&self, path: impl AsRef<Path>) -> Result<Proof, Error> {
        let path = path.as_ref();
        self.run(|run| Unchecked::read(path, self, run)?.check(run))
    }
}

/// Whether a file is to be read as a certificate, and not as a table. Only a certificate can come down a pipe.
#[cfg(feature = "cli")]
pub fn is_certificate(path: &Path) -> bool {
    if crate::files::is_standard(path) || path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir()) {
        return true;
    }
    let mut top = Vec::new();
    // Whoever goes on to open the file reports any failure.
    _ = std::fs::File::open(path).and_then(|file| file.take(MAGIC.len() as u64).read_to_end(&mut top));
    begins_as_one(&top)
}

/// Plain, or with a zstd frame that may be skippable.
fn begins_as_one(top: &[u8]) -> bool {
    top == MAGIC || matches!(top, [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..])
}

/// A file whose game is known, so that a mistyped position need not wait for a long check.
pub struct Unchecked {
    pub subject: Subject,
    path: PathBuf,
    /// The file is read once, so that the bytes that are followed are the bytes that were checked.
    stored: Vec<u8>,
}

impl Unchecked {
    pub fn read(path: &Path, context: &Context, run: Run) -> Result<Unchecked, Error> {
        let mut stored = Vec::new();
        let mut file = context.open(path)?.take(MAGIC.len() as u64);
        file.read_to_end(&mut stored).map_err(Error::io(path))?;
        if stored.starts_with(b"ramsey table") && !path.is_file() {
            return Err(Error::io(path)(std::io::Error::other("a table must be a regular file, not a pipe")));
        }
        // Any other file, such as a large table, is refused for these bytes alone.
        file.set_limit(if begins_as_one(&stored) { run.budget.memory } else { 0 });
        file.read_to_end(&mut stored).map_err(Error::io(path))?;
        run.budget.check_memory(WORK, stored.len() as u64)?;
        if let Some((game, position)) = header_of(&stored).as_deref().and_then(ramsey_certificate::subject) {
            return Ok(Unchecked { subject: Subject { game, position }, path: path.into(), stored });
        }
        // The checker says best what is wrong with a file.
        let reason = match certificate::check_any(stored.as_slice(), path, run)? {
            Checked::Game(checked) => format!("no flags name its game, {}", checked.header().describe_game()),
            Checked::Online(_) => {
                "it is a certificate of Builder and Painter, whose strategies are not read from a file. \
                `ramsey draw --builder` draws Builder's, and `ramsey play --human painter` plays it"
                    .into()
            }
        };
        Err(Error::refused(format!("{}: {reason}", path.display())))
    }

    pub fn check(self, run: Run) -> Result<Proof, Error> {
        let Unchecked { subject: Subject { game, position }, path, stored } = self;
        let recorder = Recorder::new(game.vertices());
        let claim = certificate::check_for_reading(&stored, &path, &recorder, run)?.describe();
        let (is_plain, bytes) = (stored.starts_with(MAGIC), recorder.content_bytes());
        run.budget.check_memory(WORK, stored.len() as u64 + recorder.bytes() + if is_plain { 0 } else { bytes })?;
        let content = if is_plain { stored } else { decompressed(&stored, bytes, &path, run)? };
        Ok(Proof { strategies: ramsey_reading::Proof::new(game, position, content, &recorder), claim })
    }
}

fn header_of(stored: &[u8]) -> Option<String> {
    let mut top = Vec::new();
    let content: Box<dyn Read> =
        if stored.starts_with(MAGIC) { Box::new(stored) } else { Box::new(zstd::Decoder::with_buffer(stored).ok()?) };
    content.take(MOST_HEADER_BYTES).read_to_end(&mut top).ok()?;
    top.truncate(top.windows(2).position(|pair| pair == b"\n\n")?);
    String::from_utf8(top).ok().filter(|header| !header.contains("\nonline"))
}

/// The first `bytes` of a file that the checker has accepted.
fn decompressed(stored: &[u8], bytes: u64, path: &Path, run: Run) -> Result<Vec<u8>, Error> {
    let mut content = vec![0; bytes as usize];
    let mut decoder = zstd::Decoder::with_buffer(stored).map_err(Error::io(path))?;
    for chunk in content.chunks_mut(1 << 24) {
        run.budget.poll()?;
        decoder.read_exact(chunk).map_err(Error::io(path))?;
    }
    Ok(content)
}
