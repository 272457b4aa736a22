//! A certificate that is long enough for sections: from several ranks, in little memory, and in two runs.

use crate::{Solved, plenty, sim};
use ramsey_retrograde::Engine;
use ramsey_run::memory::BASE_BYTES;
use ramsey_run::{Budget, Limit, Progress, Run, RunError, Silent};
use ramsey_testkit::on_ranks;
use std::sync::Mutex;
use std::time::Duration;

/// Lets a save come due in the middle of the game, and cancels the run a layer later.
struct Stopper<'a>(&'a Budget, Mutex<Vec<String>>);

impl Progress for Stopper<'_> {
    fn begin(&self, _: &str, _: Option<u64>) {}
    fn advance(&self, _: u64) {}

    fn note(&self, text: &str) {
        self.1.lock().unwrap().push(text.into());
    }

    fn detail(&self, text: &str) {
        match text {
            _ if !self.1.lock().unwrap().is_empty() => {}
            "layer 14" => std::thread::sleep(Duration::from_secs(4)),
            "layer 16" => self.0.cancel.cancel(),
            _ => {}
        }
    }
}

#[test]
fn ranks_and_a_stop_change_no_byte_and_little_memory_only_adds_lemmas() {
    let game = sim(8, "1");
    // Each has a checkpoint of its own, since a slow run leaves a save there.
    let solve = || Solved::new(&game, &game.start(), Engine::Blocks);
    let check = |file: &[u8]| ramsey_check::check(file, &Default::default()).unwrap();
    let whole = solve().certificate();
    assert!(whole.windows(8).filter(|bytes| bytes == b"section1").count() > 10);

    let cramped = Budget::with_memory(BASE_BYTES + (1 << 20));
    assert!(check(&solve().certify(Run::alone(&cramped)).unwrap()).lemmas() > check(&whole).lemmas());

    let (solved, budget) = (solve(), &plenty());
    let progress = &Stopper(budget, Mutex::default());
    assert!(matches!(solved.certify(Run { progress, ..Run::alone(budget) }), Err(RunError::Limit(Limit::Cancelled))));
    let budget = &plenty();
    let notes = Stopper(budget, Mutex::default());
    let resumed = on_ranks(3, |ranks| {
        let progress: &dyn Progress = if ramsey_run::Ranks::is_leader(&ranks) { &notes } else { &Silent };
        solved.certify(Run { budget, progress, ranks: &ranks }).unwrap()
    });
    assert_eq!(*notes.1.lock().unwrap(), ["Going on with the certificate"]);
    assert!(resumed[0].as_ref().unwrap() == &whole);
}
