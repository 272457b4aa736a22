//! An independent checker for certificates of graph Ramsey games.
//!
//! A certificate names a game, a start and a claim, and lists strategies that prove the claim. [`check`] replays
//! them under its own copy of the rules: this crate shares no code with the solver. The format is specified in
//! `docs/certificate-format.md` of the repository.
//!
//! ```
//! use ramsey_check::{Claim, Options, check};
//! use sha2::{Digest, Sha256};
//!
//! // Whoever first has two edges that meet loses, on a triangle.
//! let header = "ramsey certificate 1\nvertices 3\nboard 111\nplayers 2\ncolors own\ngoal avoid\nending draw\n\
//!               turn 1 1\nturn 1 1\ntarget 3 110\ntarget 3 110\nstart ... 0 0\nclaim second\nrules core\n\n";
//! // No lemmas. For each of red's three edges, blue's reply, after which red's only move loses.
//! let body = [0, 0, 17, 0, 16, 0, 16, 0];
//! let mut file = [header.as_bytes(), &body].concat();
//! file.extend(Sha256::digest(&file));
//!
//! let verified = check(file.as_slice(), &Options::default())?;
//! assert_eq!(verified.header().claim(), Claim::Second);
//! println!("{}", verified.describe());
//! # Ok::<(), ramsey_check::Error>(())
//! ```
//!
//! # Sections
//!
//! A large certificate comes in *sections*, runs of lemmas that cite only earlier ones. Those are checked side by side.
//!
//! # What must be trusted
//!
//! | Module | Job |
//! | --- | --- |
//! | `header` | Reads the game, the start and the claim |
//! | `claim` | Says which statements a claim stands for |
//! | `game` | The rules |
//! | `target`, `pattern`, `family`, `graphs` | Whether an edge completes a target |
//! | `score` | The score of a scored game |
//! | `proof` | Replays the steps |
//! | `lists` | Keeps what is proved so far |
//! | `sections` | Lets a section cite only those before it, and sees that all are checked |
//! | `further`, `scored` | The inference rules beyond `core`, used only by certificates that name them |
//! | `online` | All of this for the game of Builder and Painter, which [`check_any`] accepts |
//!
//! The rest unpacks the file, passes on a request to cancel, tells a reader where proofs begin, words the
//! results and reads flags.

#![forbid(unsafe_code)]

mod cancel;
mod claim;
mod error;
mod family;
mod further;
mod game;
mod graphs;
mod header;
mod lists;
mod online;
mod pattern;
mod proof;
mod score;
mod scored;
mod sections;
mod source;
mod stream;
mod target;
#[doc(hidden)]
pub mod trace;
mod words;

use std::io::Read;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use cancel::{CancelTest, Cancellation};
pub use claim::Claim;
pub use error::Error;
pub use header::Header;
pub use online::VerifiedOnline;
use proof::{Counts, Replay};
use sections::Sections;
use source::Source;
use stream::Stream;

/// Limits for [`check`]. The default is none.
#[derive(Clone, Debug, Default)]
pub struct Options {
    memory_limit: Option<u64>,
    threads: Option<usize>,
    cancel_test: Option<Arc<CancelTest>>,
    tracer: Option<Arc<trace::Tracer>>,
}

impl Options {
    /// Sets the most bytes to spend on lemmas. Decompression takes its window on top, which is at most 128 MiB.
    pub fn memory(self, bytes: u64) -> Options {
        Options { memory_limit: Some(bytes), ..self }
    }

    /// Sets the most threads that check [sections](crate#sections), in place of one for each core.
    pub fn threads(self, count: usize) -> Options {
        Options { threads: Some(count.max(1)), ..self }
    }

    fn thread_count(&self) -> usize {
        self.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
    }

    /// For one thread.
    fn cancellation(&self) -> Arc<Cancellation> {
        Arc::new(Cancellation::new(self.cancel_test.as_ref().map(Arc::downgrade).unwrap_or_default()))
    }

    /// Ends the check with [`Error::Cancelled`] once `test` returns true.
    ///
    /// Each thread that checks calls `test` many times a second, also in the midst of a long search, so it should be
    /// as quick as reading a flag or the clock. A read that blocks is not interrupted.
    ///
    /// ```
    /// use ramsey_check::{Error, Options, check};
    ///
    /// let deadline = std::time::Instant::now();
    /// let options = Options::default().cancel_when(move || std::time::Instant::now() >= deadline);
    /// assert!(matches!(check(&b"ramsey certificate 1\n"[..], &options), Err(Error::Cancelled)));
    /// ```
    pub fn cancel_when(self, test: impl Fn() -> bool + Send + Sync + 'static) -> Options {
        Options { cancel_test: Some(Arc::new(CancelTest(AssertUnwindSafe(Box::new(test))))), ..self }
    }

    /// Internal to `ramsey`: tells listeners the outline of the body. It may change in any release.
    #[doc(hidden)]
    pub fn trace(self, listen: impl Fn(trace::Statement) -> trace::Listener + Send + Sync + 'static) -> Options {
        Options { tracer: Some(Arc::new(trace::Tracer(AssertUnwindSafe(Box::new(listen))))), ..self }
    }
}

/// A certificate whose claim is proved. Only [`check`] makes one.
#[derive(Clone, Debug)]
pub struct Verified {
    header: Header,
    digest: [u8; 32],
    counts: Counts,
    opening: Option<u64>,
}

impl Verified {
    /// The game, the start and the claim.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The SHA-256 of the uncompressed header and body, in hex.
    pub fn digest(&self) -> String {
        words::hex(&self.digest)
    }

    /// The number of lemmas, over all parts of the claim.
    pub fn lemmas(&self) -> u64 {
        self.counts.lemmas
    }

    /// The number of proof steps, over all parts of the claim.
    pub fn steps(&self) -> u64 {
        self.counts.steps
    }

    /// A move that is proved to keep the mover's result, such as `AB`, if the proof of the start begins with one.
    pub fn opening(&self) -> Option<String> {
        self.opening.map(|step| words::step(&self.header.game, step))
    }

    /// One sentence that says who wins what game from where.
    pub fn describe(&self) -> String {
        words::theorem(&self.header)
    }
}

/// Reads a certificate, plain or compressed with zstd, in one pass, and checks that it proves its claim.
///
/// The reader needs no buffer.
///
/// # Errors
///
/// Says why the certificate was not accepted. An error of `reader` comes back unchanged as [`Error::Io`], except
/// that a read is tried again after [`std::io::ErrorKind::Interrupted`].
pub fn check(reader: impl Read, options: &Options) -> Result<Verified, Error> {
    match check_any(reader, options)? {
        Checked::Game(verified) if verified.header.score().is_some() => {
            Err(Error::Unsupported("it is a certificate of a scored game".into()))
        }
        Checked::Game(verified) => Ok(*verified),
        Checked::Online(_) => Err(Error::Unsupported("it is a certificate of Builder and Painter".into())),
    }
}

/// A certificate of any kind whose claim is proved.
#[derive(Clone, Debug)]
pub enum Checked {
    /// Of a game in which players take turns to color edges. If it is scored, its claim is [`Header::score`].
    Game(Box<Verified>),
    /// Of Builder and Painter.
    Online(Box<VerifiedOnline>),
}

/// As [`check`], but it also accepts a certificate of Builder and Painter, or of a scored game.
///
/// # Errors
///
/// Those of [`check`].
pub fn check_any(reader: impl Read, options: &Options) -> Result<Checked, Error> {
    let cancellation = options.cancellation();
    let mut stream = Stream::open(Source::open(Box::new(reader), &cancellation)?)?;
    let replayed = Header::read_text(&mut stream).and_then(|text| {
        Ok(match header::Lines::after_version(&text).is_ok_and(|lines| lines.has_next("online")) {
            true => Checked::Online(online::replay(text, &mut stream, options)?.into()),
            false => Checked::Game(replay(Header::parse(text, &cancellation)?, &mut stream, options)?.into()),
        })
    });
    if cancellation.has_happened() {
        return Err(Error::Cancelled);
    }
    let mut checked = replayed.map_err(|error| stream.blame(error))?;
    match &mut checked {
        Checked::Game(verified) => verified.digest = stream.close()?,
        Checked::Online(verified) => verified.digest = stream.close()?,
    }
    Ok(checked)
}

/// All but the digest.
fn replay(header: Header, stream: &mut Stream, options: &Options) -> Result<Verified, Error> {
    let (mut counts, mut opening) = (Counts::default(), None);
    let movers = header.assertions[0].statement_of(header.start.turn.mover, &header.game);
    for (statement, first_steps) in claim::parts(&header.assertions, &header.game) {
        let lists = Sections::new(&header, statement, options).check(stream, &mut counts)?;
        let mut replay = Replay::new(&header, statement, stream, lists, options);
        replay.part(&first_steps).map_err(|error| words::locate(error, &replay))?;
        counts.add(replay.counts());
        opening = opening.or(replay.opening.filter(|_| movers == Some(statement)));
    }
    error::require!(stream.index()?.is_none(), "a section follows the last proof");
    Ok(Verified { header, digest: [0; 32], counts, opening })
}
