//! The winner by search, and a checked certificate.

use crate::json::{self, Version};
use crate::{Certificate, Context, Error, Partial, Player, Subject, Value, certificate, words};
use ramsey_run::Run;
use ramsey_search::Findings;
use serde::Serialize;
use std::fmt;
use std::path::PathBuf;
use std::time::Instant;

/// A message names this many moves at most. The JSON has them all.
const MOST_MOVES_NAMED: usize = 12;

/// What [`prove`] is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ProveRequest {
    /// The game, and the position from which to search.
    pub subject: Subject,
    /// The folder for the certificate and the checkpoint.
    pub out: PathBuf,
    /// Whether to write and check a certificate, as by default.
    pub certificate: bool,
}

impl ProveRequest {
    /// With the defaults.
    pub fn new(subject: impl Into<Subject>, out: impl Into<PathBuf>) -> ProveRequest {
        ProveRequest { subject: subject.into(), out: out.into(), certificate: true }
    }
}

/// What [`prove`] found.
#[derive(Clone, Debug, Serialize)]
pub struct Proved {
    version: Version,
    /// What was searched.
    #[serde(flatten)]
    pub subject: Subject,
    /// The result of perfect play. It has a length only if the game was already over.
    #[serde(flatten, serialize_with = "json::value")]
    pub value: Value,
    /// The positions whose moves were searched, in earlier runs too.
    pub nodes: u64,
    /// It proves the result. Without it the result is computed, and not checked.
    #[serde(flatten, serialize_with = "certificate::fields")]
    pub certificate: Option<Certificate>,
    /// Whether the game was already over.
    pub finished: bool,
    /// How long the call took.
    pub seconds: f64,
}

/// What an unfinished search has settled, unchecked.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Settled {
    /// The positions whose moves were searched.
    #[serde(skip)]
    pub nodes: u64,
    /// For each player, whether the others can force them to lose, if that is settled.
    pub can_be_forced_to_lose: Vec<Option<bool>>,
    /// The moves after which the mover can be forced to lose.
    pub losing_moves: Vec<String>,
    /// The moves after which the mover cannot.
    pub holding_moves: Vec<String>,
    /// The rest.
    pub open_moves: Vec<String>,
}

/// Finds the winner by search, with no table, and writes and checks a certificate.
///
/// At a limit it leaves a checkpoint in the same folder, from which the same request goes on.
pub fn prove(request: &ProveRequest, context: &Context) -> Result<Proved, Error> {
    let (subject, began) = (&request.subject, Instant::now());
    let found = context.run(|run| {
        subject.validate(run)?;
        subject.final_value().map_or_else(|| search(request, run), |value| Ok((value, 0, None)))
    });
    let (value, nodes, certificate) = found.map_err(|error| error.about(subject))?;
    let (finished, seconds) = (subject.final_value().is_some(), began.elapsed().as_secs_f64());
    Ok(Proved { version: Version, subject: subject.clone(), value, nodes, certificate, finished, seconds })
}

fn search(request: &ProveRequest, run: Run) -> Result<(Value, u64, Option<Certificate>), Error> {
    let ProveRequest { subject, out, .. } = request;
    ramsey_search::check_budget(run).map_err(|error| Error::from(error).after(Partial::Unknown, None))?;
    let checkpoint = subject.checkpoint(out, "prove", run)?;
    let after = |error: Error, partial| error.after(partial, Some(checkpoint.folder()));
    let unchecked = request.certificate.then(|| certificate::unchecked_path(&checkpoint));
    let mut findings = ramsey_search::prove(&subject.game, &subject.position, unchecked.as_deref(), &checkpoint, run)
        .map_err(|error| after(error.into(), Partial::Unknown))?;
    let (nodes, stop) = (findings.nodes, findings.stop.take().map(Error::from));
    let Some(outcome) = findings.outcome else {
        let stop = stop.expect("only a stop leaves the outcome open");
        return Err(after(stop, Partial::Searched(Settled::new(subject, findings))));
    };
    let destination = subject.path(out, &format!("proof.{}", ramsey_certificate::EXTENSION));
    let publish = |path: PathBuf| certificate::publish(&path, destination, (subject, outcome), run);
    let certificate = stop.map_or_else(|| unchecked.filter(|_| run.ranks.is_leader()).map(publish).transpose(), Err);
    let certificate = certificate.map_err(|error| after(error, Partial::Found { outcome, nodes }))?;
    checkpoint.remove()?;
    Ok((Value { outcome, length: None }, nodes, certificate))
}

impl Settled {
    fn new(subject: &Subject, findings: Findings) -> Settled {
        let [losing_moves, holding_moves, open_moves] = [Some(true), Some(false), None].map(|answer| {
            let moves = findings.moves.iter().filter(|&&(_, is_forced)| is_forced == answer);
            moves.map(|&(step, _)| subject.game.move_text(step)).collect()
        });
        Settled {
            nodes: findings.nodes,
            can_be_forced_to_lose: findings.forced,
            losing_moves,
            holding_moves,
            open_moves,
        }
    }
}

impl fmt::Display for Settled {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "The result is unknown after {} nodes", words::count(self.nodes))?;
        for (player, forced) in Player::ALL.iter().zip(&self.can_be_forced_to_lose) {
            let can = forced.map(|forced| if forced { "can" } else { "cannot" });
            can.map_or(Ok(()), |can| write!(f, ". The {player} player {can} be forced to lose"))?;
        }
        let (open, settled) =
            (self.open_moves.len(), [("lose", &self.losing_moves), ("do not lose", &self.holding_moves)]);
        write!(f, ". Of the mover's {} moves, {open} are still open", open + settled[0].1.len() + settled[1].1.len())?;
        for (verdict, moves) in settled.into_iter().filter(|(_, moves)| !moves.is_empty()) {
            let (named, more) = moves.split_at(moves.len().min(MOST_MOVES_NAMED));
            write!(f, ". These {verdict}, unchecked: {}", named.join(" "))?;
            if !more.is_empty() {
                write!(f, " and {} more", more.len())?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Proved {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(text) = self.subject.final_text() {
            return f.write_str(&text);
        }
        writeln!(f, "{}: {}.", self.subject, words::value(self.value))?;
        write!(f, "Nodes:        {}\n{}", words::count(self.nodes), certificate::lines(&self.certificate))
    }
}
