//! A whole proof in one process: the search, then the certificate.

use super::conclusion::Conclusion;
use super::findings::Findings;
use super::inquiry::Inquiry;
use super::rank_search::RankSearch;
use super::task::Task;
use ramsey_certificate::CertificateFile;
use ramsey_run::{Run, RunError};

/// One process splits positions only to tell how far it has come. Fewer nodes tell more, and repeat more work.
const SUBPROBLEM_NODES: u64 = 1 << 20;

pub fn prove_alone(task: Task, run: Run) -> Result<Findings, RunError> {
    let (mut searcher, mut inquiry) = (RankSearch::new(task, run)?, Inquiry::new(task, SUBPROBLEM_NODES));
    let finished = settle(&mut inquiry, &mut searcher, run).and_then(|()| {
        let Some(path) = task.certificate else { return Ok(()) };
        searcher.save_if_long()?;
        run.progress.begin("Writing the certificate (bytes)", None);
        let mut file = CertificateFile::create(path, &Conclusion::header(&inquiry))?;
        for conclusion in Conclusion::all(&inquiry) {
            searcher.write_lemmas(conclusion.part, &conclusion.lemmas_for(0), &mut |bytes| file.write(bytes))?;
            file.write(&conclusion.bytes())?;
        }
        file.finish()
    });
    let stop = finished.or_else(|error| searcher.save_last().and(Err(error)));
    Ok(Findings::new(&inquiry, &searcher, stop.err()))
}

fn settle(inquiry: &mut Inquiry, searcher: &mut RankSearch, run: Run) -> Result<(), RunError> {
    run.progress.begin("Searching (nodes)", None);
    while let Some(subproblem) = inquiry.take(searcher) {
        run.progress.detail(&inquiry.frontier.standing());
        let is_forced = searcher.solve(&subproblem, run.budget)?;
        inquiry.frontier.report(subproblem.id, is_forced, 0, searcher);
    }
    Ok(())
}
