//! Checks a certificate or a table, and says what it shows.

use crate::json::{self, Version};
use crate::{
    Context, Engine, Error, Game, Outcome, PositionSpec, Subject, Value, ValuedMove, certificate, files, words,
};
use ramsey_run::Run;
use ramsey_table::file::MAGIC;
use ramsey_table::verify::{content_digest, verify_values};
use serde::Serialize;
use std::fmt;
use std::io::Read;
use std::path::PathBuf;

/// What [`verify`] is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VerifyRequest {
    /// A table or a certificate. `-` reads a certificate from standard input.
    pub file: PathBuf,
    /// For a table, whether to check too that every value follows from its successors.
    pub deep: bool,
    /// The game that the file must be about. By default any will do.
    pub game: Option<Game>,
    /// The position at which the file must start. By default any will do.
    pub position: PositionSpec,
}

impl VerifyRequest {
    /// With the defaults.
    pub fn new(file: impl Into<PathBuf>) -> VerifyRequest {
        VerifyRequest { file: file.into(), deep: false, game: None, position: PositionSpec::default() }
    }
}

/// A file that [`verify`] accepts.
#[derive(Clone, Debug, Serialize)]
pub struct Verified {
    version: Version,
    valid: bool,
    #[serde(skip)]
    file: PathBuf,
    /// What the check shows, in a sentence or two.
    pub claim: String,
    /// The result of perfect play, as the file gives it.
    #[serde(flatten, serialize_with = "json::outcome")]
    pub outcome: Outcome,
    /// Whether that is proved, which takes a certificate.
    pub certified: bool,
    /// `None` for a certificate of a game that only the checker knows.
    #[serde(flatten)]
    pub subject: Option<Subject>,
    /// In hex. It names the content, however that is compressed.
    pub digest: String,
    /// What sort of file it is.
    #[serde(flatten)]
    pub contents: Contents,
}

/// What a valid file holds.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Contents {
    /// A proof.
    #[non_exhaustive]
    Certificate {
        /// The positions that it proves on the way.
        lemmas: u64,
        /// The edges that are colored at the end of perfect play, if it proves that too.
        length: Option<u16>,
        /// A move that it proves to keep the mover's result, if it begins with one.
        #[serde(rename = "move")]
        best_move: Option<String>,
        /// The moves whose values it proves too, best first.
        moves: Vec<ValuedMove>,
    },
    /// Values, which are computed.
    #[non_exhaustive]
    Table {
        /// The edges that are colored at the end of perfect play.
        length: Option<u16>,
        /// Whether each value was checked against its successors.
        deep: bool,
        /// What made the table.
        #[serde(serialize_with = "json::text")]
        engine: Engine,
        /// The colorings that play can reach, up to symmetry.
        classes: u64,
        /// The classes with 0, 1, 2… colored edges.
        layers: Vec<u64>,
    },
}

/// Has the independent checker replay a certificate, or compares a table's checksums. A file that fails is an error
/// whose cause is [`Cause::Invalid`](crate::Cause::Invalid).
pub fn verify(request: &VerifyRequest, context: &Context) -> Result<Verified, Error> {
    let path = &request.file;
    context.run(|run| {
        let (mut file, mut top) = (context.open(path)?, Vec::new());
        (&mut file).take(MAGIC.len() as u64).read_to_end(&mut top).map_err(Error::io(path))?;
        match is_table(&top) {
            true if files::is_standard(path) => Err(Error::refused("a table cannot be read from standard input")),
            true => verify_table(request, context, run),
            false => verify_certificate(request, top.chain(file), context, run),
        }
    })
}

/// A damaged magic number still counts if most of it is there, so that the message is about a table.
fn is_table(top: &[u8]) -> bool {
    top.iter().zip(MAGIC).filter(|(found, expected)| found == expected).count() > 10
}

fn check_subject(request: &VerifyRequest, found: &Subject, context: &Context) -> Result<(), Error> {
    let game = request.game.as_ref().unwrap_or(&found.game);
    let start = request.position.is_given().then(|| request.position.position(game, context)).transpose()?;
    if *game == found.game && start.is_none_or(|start| start == found.position) {
        return Ok(());
    }
    let wanted = words::subject(game, &start.unwrap_or(game.start()));
    let reason = format!("it is about {}, not about {wanted}", words::subject(&found.game, &found.position));
    Err(Error::invalid(&request.file, reason).about(found))
}

fn verify_certificate(
    request: &VerifyRequest,
    file: impl Read,
    context: &Context,
    run: Run,
) -> Result<Verified, Error> {
    let checked = certificate::check(file, &request.file, run)?;
    let subject =
        ramsey_certificate::subject(checked.header().text()).map(|(game, position)| Subject { game, position });
    if let Some(subject) = &subject {
        check_subject(request, subject, context)?;
    } else if request.game.is_some() || request.position.is_given() {
        let reason = format!("it is about another game: {}", checked.header().describe_game());
        return Err(Error::invalid(&request.file, reason));
    }
    let header = checked.header();
    let Value { outcome, length } = certificate::value(header.claim(), header.length());
    let valued = |(name, claim, length)| ValuedMove { name, value: certificate::value(claim, length) };
    let mut moves: Vec<_> = header.moves().map(valued).collect();
    subject.iter().for_each(|subject| ValuedMove::sort(&mut moves, subject.position.mover()));
    Ok(Verified {
        version: Version,
        valid: true,
        file: request.file.clone(),
        claim: checked.describe(),
        outcome,
        certified: true,
        subject,
        digest: checked.digest(),
        contents: Contents::Certificate { lemmas: checked.lemmas(), length, best_move: checked.opening(), moves },
    })
}

fn verify_table(request: &VerifyRequest, context: &Context, run: Run) -> Result<Verified, Error> {
    let (path, deep, table) = (&request.file, request.deep, context.open_table(&request.file)?);
    let subject = Subject::new(table.game(), table.start());
    check_subject(request, &subject, context)?;
    let bytes = path.metadata().ok().map(|found| found.len());
    let watch = |bytes: u64| {
        run.progress.advance(bytes);
        run.budget.poll().map_err(Error::from)
    };
    run.progress.begin("Comparing checksums", bytes);
    let digest = content_digest(&table, &watch)?;
    let value =
        table.value(table.start()).map_err(|error| Error::invalid(path, format!("the start has no value: {error}")))?;
    let says = format!("for {subject}, {}", words::value(value));
    let claim = if deep {
        run.progress.begin("Checking values", bytes);
        verify_values(&table, &watch)?;
        format!("Every value follows from its successors: {says}.")
    } else {
        format!("The table is intact, and says that {says}. Only --deep or a certificate checks that.")
    };
    let layers = table.classes_by_layer();
    let classes = layers.iter().copied().fold(0, u64::saturating_add);
    Ok(Verified {
        version: Version,
        valid: true,
        file: path.clone(),
        claim,
        outcome: value.outcome,
        certified: false,
        subject: Some(subject),
        digest,
        contents: Contents::Table { length: value.length, deep, engine: table.indexing(), classes, layers },
    })
}

impl fmt::Display for Verified {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} is valid.\n{}\nDigest: {}", self.file.display(), self.claim, self.digest)
    }
}
