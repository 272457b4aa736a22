//! Builder and Painter: the number of rounds under best play, and a checked certificate.

#[cfg(feature = "cli")]
pub mod figure;
mod spec;

use crate::certificate::{self, UNCHECKED};
use crate::json::{self, Version};
use crate::scratch::Scratch;
use crate::{Cause, Certificate, Context, Error, Partial, words};
use ramsey_check::Checked;
use ramsey_rules::{MAX_VERTICES, OnlineGame};
use ramsey_run::{Checkpoint, Run};
use ramsey_search::online::{self as search, Findings, Stop, Task};
use serde::Serialize;
use std::fmt;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Instant;

/// What [`online`] is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OnlineRequest {
    /// The targets, any board, and the start.
    pub game: OnlineGame,
    /// The folder for the certificate and the checkpoint.
    pub out: PathBuf,
    /// Whether to write and check a certificate, as by default.
    pub certificate: bool,
    /// Whether to keep a checkpoint, as by default.
    pub checkpoint: bool,
}

impl OnlineRequest {
    /// With the defaults.
    pub fn new(game: OnlineGame, out: impl Into<PathBuf>) -> OnlineRequest {
        OnlineRequest { game, out: out.into(), certificate: true, checkpoint: true }
    }
}

/// What [`online`] found, or at a limit what it has found so far.
#[derive(Clone, Debug, Serialize)]
pub struct Online {
    version: Version,
    /// What was searched.
    #[serde(flatten, serialize_with = "json::online_game")]
    pub game: OnlineGame,
    /// Further rounds under best play. `None` if Painter can last until the board is full, or the bounds are apart.
    pub rounds: Option<usize>,
    /// Builder needs at least this many rounds. `None` if Painter can last.
    pub lower: Option<usize>,
    /// Builder wins in this many.
    pub upper: Option<usize>,
    /// An edge with which he does.
    #[serde(rename = "move")]
    pub best_move: Option<String>,
    /// The positions whose edges were searched, in earlier runs too.
    pub nodes: u64,
    /// It proves all of that. Without it the results are computed, and not checked.
    #[serde(flatten, serialize_with = "certificate::fields")]
    pub certificate: Option<Certificate>,
    /// Whether a color already held its target.
    pub finished: bool,
    /// How long the call took.
    pub seconds: f64,
}

/// Finds how many rounds Builder needs to force a target, and writes and checks a certificate of both bounds.
///
/// At a limit the error holds the bounds so far as [`Partial::Bounded`], and the same request goes on from a checkpoint.
///
/// ```
/// use ramsey::{Context, OnlineGame, OnlineRequest};
///
/// # let folder = tempfile::tempdir()?;
/// # let out = folder.path();
/// let game = OnlineGame::new(vec!["K3".parse()?, "C4".parse()?], None)?;
/// assert_eq!(ramsey::online(&OnlineRequest::new(game, out), &Context::default())?.rounds, Some(11));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn online(request: &OnlineRequest, context: &Context) -> Result<Online, Error> {
    let (OnlineRequest { game, out, .. }, began) = (request, Instant::now());
    context.run(|run| {
        if run.ranks.count_agreeing(&game.flags()) != run.ranks.count() {
            return Err(Error::refused("the ranks read different games. Only one gets standard input, so use a file"));
        }
        if game.complete_color().is_some() {
            let zero = Some(0);
            let over = Online::new(game, &Findings::default(), began);
            return Ok(Online { rounds: zero, lower: zero, upper: zero, finished: true, ..over });
        }
        check_letters(game)?;
        ramsey_search::check_budget(run).map_err(|error| Error::from(error).after(Partial::Unknown, None))?;
        let (name, work) = (format!("{}.checkpoint", game.file_stem()), format!("online {}", game.flags()));
        let open = || Checkpoint::for_ranks(out.join(name), &work, run.ranks);
        let checkpoint = request.checkpoint.then(open).transpose()?;
        let scratch = (request.certificate && !request.checkpoint).then(|| Scratch::new(out, run)).transpose()?;
        let kept = checkpoint.as_ref().map(Checkpoint::folder);
        let folder = scratch.as_ref().map(|scratch| &*scratch.folder).or(kept);
        let unchecked = folder.filter(|_| request.certificate).map(|folder| folder.join(UNCHECKED));
        let task = Task { game, certificate: unchecked.as_deref(), checkpoint: checkpoint.as_ref(), strategy: false };
        let findings = search::solve(task, run).map_err(|error| Error::from(error).after(Partial::Unknown, kept))?;
        let found = Online::new(game, &findings, began);

        let destination = out.join(format!("{}.{}", game.file_stem(), ramsey_certificate::EXTENSION));
        let resumes = kept.filter(|_| !matches!(findings.stop, Some(Stop::TooLarge)));
        let publish = |path| publish(path, destination, &found, run);
        let certificate = match findings.stop {
            Some(stop) => Err(stopped(stop)),
            None => task.certificate.filter(|_| run.ranks.is_leader()).map(publish).transpose(),
        };
        let certificate = certificate.map_err(|error| error.after(Partial::Bounded(found.clone().into()), resumes));
        if certificate.is_ok() || resumes.is_none() {
            checkpoint.map(Checkpoint::remove).transpose()?;
        }
        Ok(Online { certificate: certificate?, seconds: began.elapsed().as_secs_f64(), ..found })
    })
}

/// Builder's edge must have a name, even if both its ends are new.
pub(crate) fn check_letters(game: &OnlineGame) -> Result<(), Error> {
    let used = game.start().iter().fold(0u32, |used, (edge, _)| used | 1 << edge.ends().0 | 1 << edge.ends().1);
    if game.board().is_none() && used.count_ones() as usize + 2 > MAX_VERTICES {
        return Err(Error::refused(
            "without a board, a position must leave two of the letters A to Z for new vertices",
        ));
    }
    Ok(())
}

pub(crate) fn stopped(stop: Stop) -> Error {
    match stop {
        Stop::Run(error) => error.into(),
        Stop::TooLarge => {
            let most = search::MOST_VERTICES;
            Cause::NoRoom(format!("the search met a position with over {most} vertices, or with too many edges")).into()
        }
    }
}

/// Gives the certificate its name, once the checker finds that it proves this answer.
fn publish(unchecked: &Path, destination: PathBuf, found: &Online, run: Run) -> Result<Certificate, Error> {
    let fault = |reason: &str| Cause::Fault(format!("the checker does not confirm {}: {reason}", unchecked.display()));
    let file = File::options().read(true).append(true).open(unchecked).map_err(Error::io(unchecked))?;
    let checked = certificate::check_any(&file, unchecked, run)
        .map_err(|error| if let Cause::Invalid(_, reason) = error.cause() { fault(reason).into() } else { error })?;
    let Checked::Online(verified) = checked else { return Err(fault("it is of another kind").into()) };
    if !is_about(&verified, &found.game)
        || (verified.rounds(), verified.opening()) != (found.rounds, found.best_move.clone())
    {
        return Err(fault(&verified.describe()).into());
    }
    file.sync_all().map_err(Error::io(unchecked))?;
    drop(file);
    ramsey_run::publish(unchecked, &destination)?;
    let (digest, claim, opening) = (verified.digest(), verified.describe(), verified.opening());
    Ok(Certificate { path: Some(destination), digest, claim, opening })
}

pub(crate) fn is_about(verified: &ramsey_check::VerifiedOnline, game: &OnlineGame) -> bool {
    search::header(game, verified.rounds()).trim_end() == verified.header().trim_end()
}

impl Online {
    pub(crate) fn new(game: &OnlineGame, Findings { bounds, nodes, .. }: &Findings, began: Instant) -> Online {
        let (lower, upper) = (bounds.coloring.is_none().then_some(bounds.lower), bounds.upper.map(|upper| upper.0));
        Online {
            version: Version,
            game: game.clone(),
            rounds: upper.filter(|_| upper == lower),
            lower,
            upper,
            best_move: bounds.upper.map(|(_, edge)| edge.to_string()),
            nodes: *nodes,
            certificate: None,
            finished: false,
            seconds: began.elapsed().as_secs_f64(),
        }
    }

    /// What is known, as a clause.
    pub(crate) fn summary(&self) -> String {
        let rounds = |count: usize| format!("{count} round{}", if count == 1 { "" } else { "s" });
        match (self.lower, self.upper) {
            (None, _) => "Painter lasts until the board is full".into(),
            (Some(lower), None) => format!("Builder needs at least {}", rounds(lower)),
            (Some(lower), Some(upper)) if lower < upper => format!("Builder needs {lower} to {upper} rounds"),
            (Some(lower), Some(_)) => format!("Builder needs {}", rounds(lower)),
        }
    }
}

impl fmt::Display for Online {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(color) = self.game.complete_color() {
            return write!(f, "{}: {color} already holds its target, so Builder needs 0 rounds.", self.game);
        }
        writeln!(f, "{}: {}.", self.game, self.summary())?;
        self.best_move.iter().try_for_each(|name| writeln!(f, "Move:         {name}"))?;
        write!(f, "Nodes:        {}\n{}", words::count(self.nodes), certificate::lines(&self.certificate))
    }
}
