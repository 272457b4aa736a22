//! A run that is stopped anywhere goes on to the same bytes.

use crate::{ENGINES, Solved, plenty, sim, solve_in};
use ramsey_run::{Alone, Budget, CheckpointFault, Limit, Progress, Run, RunError};
use ramsey_testkit::seeded;
use rand::Rng;
use std::fs;
use std::sync::atomic::{AtomicUsize, Ordering};

/// No header of these games is longer.
const HEADER_BYTES: usize = 200;

/// Interrupts a run as it begins its third layer.
struct Saboteur<'a> {
    budget: &'a Budget,
    layers: AtomicUsize,
}

impl Progress for Saboteur<'_> {
    fn begin(&self, _: &str, _: Option<u64>) {}
    fn advance(&self, _: u64) {}
    fn note(&self, _: &str) {}

    fn detail(&self, _: &str) {
        if self.layers.fetch_add(1, Ordering::Relaxed) >= 3 {
            self.budget.cancel.cancel();
        }
    }
}

#[test]
fn each_interrupted_run_adds_to_the_last() {
    let game = sim(6, "1-2");
    for engine in ENGINES {
        let folder = tempfile::tempdir().unwrap();
        let attempt = |attempt: usize| {
            let budget = plenty();
            let run = Run { budget: &budget, progress: &Saboteur { budget: &budget, layers: 0.into() }, ranks: &Alone };
            match solve_in(folder.path(), &game, &game.start(), engine, run) {
                Err(RunError::Limit(Limit::Cancelled)) => None,
                finished => Some((attempt, finished.unwrap())),
            }
        };
        let (interruptions, path) = (0..40).find_map(attempt).expect("the runs make progress");
        assert!(interruptions >= 4);
        assert!(fs::read(path).unwrap() == Solved::new(&game, &game.start(), engine).bytes(), "{engine}");
    }
}

#[test]
fn a_torn_or_damaged_checkpoint_is_mended() {
    let (game, mut random) = (sim(6, "1"), seeded(1));
    for engine in ENGINES {
        let solved = Solved::new(&game, &game.start(), engine);
        let expected = solved.bytes();
        for round in 0..20 {
            for file in [solved.path.clone(), solved.path.with_extension("classes")].iter().filter(|file| file.exists())
            {
                let mut bytes = fs::read(file).unwrap();
                let place = random.random_range(HEADER_BYTES..bytes.len());
                match round % 3 {
                    0 => bytes.truncate(place),
                    1 => bytes[place..].fill(0),
                    _ => bytes[place] ^= 4,
                }
                fs::write(file, bytes).unwrap();
            }
            solve_in(solved.folder.path(), &game, &game.start(), engine, Run::alone(&plenty())).unwrap();
            assert!(solved.bytes() == expected, "{engine}, round {round}");
        }
    }
}

#[test]
fn a_checkpoint_with_a_damaged_header_is_refused_and_left() {
    let game = sim(6, "1");
    for (engine, place) in ENGINES.into_iter().flat_map(|engine| [0, 17, 21, 40, 100].map(|place| (engine, place))) {
        let solved = Solved::new(&game, &game.start(), engine);
        let mut damaged = solved.bytes();
        damaged[place] ^= 4;
        fs::write(&solved.path, &damaged).unwrap();
        let refused = solve_in(solved.folder.path(), &game, &game.start(), engine, Run::alone(&plenty()));
        assert!(matches!(refused, Err(RunError::Checkpoint(_, CheckpointFault::Damaged))), "{refused:?}");
        assert!(solved.bytes() == damaged);
    }
}

#[test]
fn a_layer_that_does_not_fit_stops_the_run() {
    let game = sim(7, "1");
    for engine in ENGINES {
        let stopped = solve_in(
            tempfile::tempdir().unwrap().path(),
            &game,
            &game.start(),
            engine,
            Run::alone(&Budget::with_memory(50_000)),
        );
        assert!(matches!(stopped, Err(RunError::Limit(Limit::Memory { needed: 50_001.., .. }))), "{stopped:?}");
    }
}
