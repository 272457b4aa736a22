//! Proofs by several ranks, and runs that are stopped.

use ramsey_rules::{Game, Outcome, Rules, Winner};
use ramsey_run::threads::in_pool;
use ramsey_run::{Budget, Checkpoint, Limit, Progress, Ranks, Run, RunError, Silent};
use ramsey_search::{Findings, Task};
use ramsey_testkit::on_ranks;
use std::path::Path;

fn game(preset: &str, vertices: usize) -> Game {
    let mut rules = Rules::preset(preset).unwrap();
    rules.board = *Game::sim(vertices).unwrap().board();
    Game::new(rules).unwrap()
}

fn prove(game: &Game, out: &Path, run: Run) -> Findings {
    let checkpoint = Checkpoint::for_game(out, "prove", game, &game.start(), run.ranks).unwrap();
    let (start, certificate) = (game.start(), out.join("certificate"));
    let task = Task { certificate: Some(&certificate), checkpoint: Some(&checkpoint), ..Task::new(game, &start) };
    in_pool(1, run.budget, || ramsey_search::prove(task, run)).unwrap().unwrap()
}

fn checked_claim(out: &Path) -> ramsey_check::Claim {
    let file = std::fs::File::open(out.join("certificate")).unwrap();
    ramsey_check::check(file, &Default::default()).unwrap().header().claim()
}

/// Does something whenever a search reports its nodes.
struct OnNodes<F>(F);

impl<F: Fn() + Sync> Progress for OnNodes<F> {
    fn begin(&self, _: &str, _: Option<u64>) {}
    fn detail(&self, _: &str) {}
    fn note(&self, _: &str) {}

    fn advance(&self, _: u64) {
        self.0();
    }
}

#[test]
fn several_ranks_agree_on_the_outcome_and_join_one_certificate() {
    let (first, second) = ((Winner::First, ramsey_check::Claim::First), (Winner::Second, ramsey_check::Claim::Second));
    for (game, count, (winner, claim)) in [(game("hajnal", 11), 3, second), (game("hajnal", 6), 2, first)] {
        let (out, budget) = (tempfile::tempdir().unwrap(), &Budget::with_memory(256 << 20));
        let ranks = on_ranks(count, |ranks| prove(&game, out.path(), Run { budget, progress: &Silent, ranks: &ranks }));
        for findings in ranks.into_iter().map(Result::unwrap) {
            assert_eq!((findings.claim, findings.stop.is_none()), (Some(Outcome::Winner(winner).into()), true));
        }
        assert_eq!(checked_claim(out.path()), claim);
    }
}

#[test]
fn a_rank_that_panics_ends_the_job() {
    // The search would take hours, so the test ends only if every rank gives it up.
    let (game, budget) = (game("hajnal", 15), &Budget::with_memory(256 << 20));
    for victim in 0..2 {
        let out = tempfile::tempdir().unwrap();
        let ends = on_ranks(2, |ranks| {
            let progress = &OnNodes(|| assert_ne!(ranks.rank(), victim, "this rank is meant to panic"));
            prove(&game, out.path(), Run { budget, progress, ranks: &ranks })
        });
        assert!(ends.iter().all(Result::is_err));
    }
}

#[test]
fn a_cancelled_search_goes_on_from_its_checkpoint() {
    let (game, out) = (game("hajnal", 11), tempfile::tempdir().unwrap());
    let attempt = || {
        let budget = &Budget::with_memory(256 << 20);
        prove(&game, out.path(), Run { progress: &OnNodes(|| budget.cancel.cancel()), ..Run::alone(budget) })
    };
    let (first, second) = (attempt(), attempt());
    assert!(matches!(first.stop, Some(RunError::Limit(Limit::Cancelled))));
    assert!(first.claim.is_none() && second.nodes >= 2 * 4096, "{} {}", first.nodes, second.nodes);
    assert!(prove(&game, out.path(), Run::alone(&Budget::with_memory(256 << 20))).stop.is_none());
    assert_eq!(checked_claim(out.path()), ramsey_check::Claim::Second);
}
