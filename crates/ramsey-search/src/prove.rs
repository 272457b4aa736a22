//! A whole proof in one process: the search, then the certificate.

use super::conclusion::further_rules;
use super::frontier::Frontier;
use super::searcher::Searcher;
use ramsey_certificate::{CertificateFile, Part, header};
use ramsey_rules::{Game, Move, Outcome, Position};
use ramsey_run::{Checkpoint, Run, RunError};
use std::path::Path;

/// One process splits positions only to tell how far it has come.
const SUBPROBLEM_NODES: u64 = 1 << 20;

/// How far a run got.
pub struct Findings {
    /// For each player, whether the others can force them to lose, if that is settled.
    pub forced: Vec<Option<bool>>,
    pub outcome: Option<Outcome>,
    /// For each move of the start, whether the mover can be forced to lose after it, if that is settled.
    pub moves: Vec<(Move, Option<bool>)>,
    pub nodes: u64,
    /// The time that this rank spent on subproblems.
    pub searching: std::time::Duration,
    /// Why the search or the certificate is unfinished.
    pub stop: Option<RunError>,
}

impl Findings {
    pub fn new(start: &Position, frontier: &Frontier, searcher: &Searcher, stop: Option<RunError>) -> Findings {
        let game = &frontier.game;
        let after = |step| (step, frontier.recall(&game.after(start, step), start.mover(), searcher));
        Findings {
            forced: game.players().iter().map(|&player| frontier.forces(player)).collect(),
            outcome: frontier.outcome(),
            moves: game.moves(start).into_iter().map(after).collect(),
            nodes: searcher.nodes(),
            searching: Default::default(),
            stop,
        }
    }
}

/// Searches from a position where the game goes on, and writes the certificate to `certificate`, unchecked. It fails
/// only if it cannot begin; a later failure comes as [`Findings::stop`].
pub(super) fn prove_alone(
    game: &Game,
    start: &Position,
    certificate: Option<&Path>,
    checkpoint: &Checkpoint,
    run: Run,
) -> Result<Findings, RunError> {
    let mut searcher = Searcher::new(game, start, certificate.is_some(), checkpoint, run)?;
    let mut frontier = Frontier::new(game, start, SUBPROBLEM_NODES);
    let stop = settle(&mut frontier, &mut searcher, run).and_then(|outcome| {
        let Some(path) = certificate else { return Ok(()) };
        if searcher.is_long() {
            searcher.save()?;
        }
        run.progress.begin("Writing the certificate (bytes)", None);
        let written = CertificateFile::create(path, &header(game, start, outcome, &further_rules(game)))
            .and_then(|file| write(&frontier, &searcher, outcome, file));
        written.or_else(|error| searcher.save().and(Err(error)))
    });
    Ok(Findings::new(start, &frontier, &searcher, stop.err()))
}

fn settle(frontier: &mut Frontier, searcher: &mut Searcher, run: Run) -> Result<Outcome, RunError> {
    run.progress.begin("Searching (nodes)", None);
    while let Some(subproblem) = frontier.take() {
        let is_forced = searcher.solve(&subproblem)?;
        frontier.report(subproblem.id, is_forced, 0, searcher);
        run.progress.detail(&format!("Moves settled, by depth: {}", frontier.standing()));
    }
    Ok(frontier.outcome().expect("with no subproblem out, there is one to take until the outcome is known"))
}

fn write(
    frontier: &Frontier,
    searcher: &Searcher,
    outcome: Outcome,
    mut file: CertificateFile,
) -> Result<(), RunError> {
    for part in Part::all(&frontier.game, outcome) {
        searcher.write_lemmas(part, &frontier.lemmas_for(part, 0), &mut |bytes| file.write(bytes))?;
        file.write(&frontier.conclusion(part))?;
    }
    file.finish()
}
