//! A whole proof in one process: the search, then the certificate.

use super::findings::Findings;
use super::frontier::Frontier;
use super::rank_search::RankSearch;
use crate::proof::further_rules;
use ramsey_certificate::{CertificateFile, Part, header};
use ramsey_rules::{Game, Outcome, Position};
use ramsey_run::{Checkpoint, Run, RunError};
use std::path::Path;

/// One process splits positions only to tell how far it has come. Fewer nodes tell more, and repeat more work.
const SUBPROBLEM_NODES: u64 = 1 << 20;

pub fn prove_alone(
    game: &Game,
    start: &Position,
    certificate: Option<&Path>,
    checkpoint: &Checkpoint,
    run: Run,
) -> Result<Findings, RunError> {
    let mut searcher = RankSearch::new(game, start, certificate.is_some(), checkpoint, run)?;
    let mut frontier = Frontier::new(game, start, SUBPROBLEM_NODES);
    let finished = settle(&mut frontier, &mut searcher, run).and_then(|outcome| {
        let Some(path) = certificate else { return Ok(()) };
        searcher.save_if_long()?;
        run.progress.begin("Writing the certificate (bytes)", None);
        let file = CertificateFile::create(path, &header(game, start, outcome, &further_rules(game)))?;
        write(&frontier, &searcher, outcome, file)
    });
    let stop = finished.or_else(|error| searcher.save_last().and(Err(error)));
    Ok(Findings::new(start, &frontier, &searcher, stop.err()))
}

fn settle(frontier: &mut Frontier, searcher: &mut RankSearch, run: Run) -> Result<Outcome, RunError> {
    run.progress.begin("Searching (nodes)", None);
    while let Some(subproblem) = frontier.take() {
        let is_forced = searcher.solve(&subproblem, run.budget)?;
        frontier.report(subproblem.id, is_forced, 0, searcher);
        run.progress.detail(&format!("Moves settled, by depth: {}", frontier.standing()));
    }
    Ok(frontier.outcome().expect("with no subproblem out, there is one to take until the outcome is known"))
}

fn write(
    frontier: &Frontier,
    searcher: &RankSearch,
    outcome: Outcome,
    mut file: CertificateFile,
) -> Result<(), RunError> {
    for part in Part::all(&frontier.game, outcome) {
        searcher.write_lemmas(part, &frontier.lemmas_for(part, 0), &mut |bytes| file.write(bytes))?;
        file.write(&frontier.conclusion(part))?;
    }
    file.finish()
}
