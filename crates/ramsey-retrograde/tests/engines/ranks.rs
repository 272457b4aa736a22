//! The bytes of a table depend on neither threads nor ranks.

use crate::{ENGINES, Solved, plenty, sim};
use ramsey_run::{Checkpoint, Run, Silent};
use ramsey_testkit::on_ranks;

#[test]
fn any_number_of_ranks_writes_the_same_table() {
    for (game, count) in [(sim(7, "1"), 3), (sim(6, "any"), 2), (sim(3, "1"), 5)] {
        for engine in ENGINES {
            let (folder, start, budget) = (tempfile::tempdir().unwrap(), game.start(), plenty());
            let checkpoint = Checkpoint::for_game(folder.path(), "solve", &game, &start, &ramsey_run::Alone).unwrap();
            let estimate = ramsey_retrograde::estimate(&game, &start, Some(engine), &crate::plenty()).unwrap();
            let solve = |ranks| {
                let run = Run { budget: &budget, progress: &Silent, ranks: &ranks };
                ramsey_retrograde::solve(&game, &start, &estimate, &checkpoint, run).unwrap()
            };
            let path = on_ranks(count, solve).swap_remove(0).unwrap();
            assert!(std::fs::read(path).unwrap() == Solved::new(&game, &start, engine).bytes(), "{game} by {engine}");
        }
    }
}

#[test]
fn any_number_of_threads_writes_the_same_files() {
    let game = sim(7, "1");
    for engine in ENGINES {
        let files = [1, 3].map(|threads| {
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
                let solved = Solved::new(&game, &game.start(), engine);
                (solved.bytes(), solved.certificate())
            })
        });
        assert!(files[0] == files[1], "{engine}");
    }
}
