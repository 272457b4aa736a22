//! The routines that a run spends its time in. `cargo bench -p ramsey-benches` runs them.

use divan::Bencher;
use divan::counter::ItemsCount;
use ramsey_retrograde::Engine;
use ramsey_rules::symmetry::{Labeler, MAX_KEY_WORDS};
use ramsey_rules::{Color, Game, Position};
use ramsey_run::{Budget, Checkpoint, Run};
use ramsey_table::Table;
use ramsey_testkit::{random_position, seeded};
use std::hint::black_box;

const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

fn main() {
    divan::main();
}

fn half_colored(game: &Game) -> Vec<Position> {
    let mut random = seeded(1);
    (0..500).map(|_| random_position(&mut random, game, game.edges().len() / 2)).collect()
}

fn label_successors<const WORDS: usize>(bencher: Bencher, vertices: usize) {
    let game = Game::sim(vertices).unwrap();
    let (positions, mut labeler) = (half_colored(&game), Labeler::new(&game));
    let successors: usize = positions.iter().map(|position| game.edges().len() - position.layer()).sum();
    bencher.counter(ItemsCount::new(successors)).bench_local(|| {
        for coloring in positions.iter().map(Position::coloring) {
            labeler.hold(coloring);
            game.free_edges(coloring)
                .iter()
                .for_each(|edge| _ = black_box(labeler.label_with::<WORDS>(edge, Color::Red).0));
        }
    });
}

#[divan::bench(args = [8, 9, 18])]
fn canonical_labeling(bencher: Bencher, vertices: usize) {
    match vertices {
        8 => label_successors::<1>(bencher, vertices),
        9 => label_successors::<2>(bencher, vertices),
        _ => label_successors::<MAX_KEY_WORDS>(bencher, vertices),
    }
}

#[divan::bench(args = ["K3", "K4", "C5", "P4"])]
fn completing_a_target(bencher: Bencher, target: &str) {
    let mut rules = Game::sim(9).unwrap().rules().clone();
    rules.targets = vec![target.parse().unwrap()];
    let game = Game::new(rules).unwrap();
    let positions = half_colored(&game);
    let threats = |position: &Position| {
        game.edges().iter().filter(|&&edge| game.completes(position.coloring(), edge, Color::Red)).count()
    };
    bencher
        .counter(ItemsCount::new(positions.len() * game.edges().len()))
        .bench(|| positions.iter().map(threats).sum::<usize>());
}

#[divan::bench(args = [Engine::Blocks, Engine::General], sample_count = 10)]
fn solving_k7(bencher: Bencher, engine: Engine) {
    let (game, budget) = (Game::sim(7).unwrap(), Budget::with_memory(1 << 30));
    let estimate = ramsey_retrograde::estimate(&game, &game.start(), Some(engine), &Budget::unlimited()).unwrap();
    bencher.with_inputs(|| tempfile::tempdir().unwrap()).bench_refs(|folder| {
        let checkpoint =
            Checkpoint::for_game(folder.path(), "solve", &game, &game.start(), &ramsey_run::Alone).unwrap();
        ramsey_retrograde::solve(&game, &game.start(), &estimate, &checkpoint, Run::alone(&budget)).unwrap()
    });
}

#[divan::bench]
fn probing_k7(bencher: Bencher) {
    let table = Table::open(format!("{REPOSITORY}/data/sim-k7.table")).unwrap();
    let positions = half_colored(table.game());
    bencher
        .counter(ItemsCount::new(positions.len()))
        .bench(|| positions.iter().for_each(|position| _ = black_box(table.moves(position).unwrap())));
}

#[divan::bench]
fn checking_k7(bencher: Bencher) {
    let certificate = std::fs::read(format!("{REPOSITORY}/proofs/sim-k7.cert.zst")).unwrap();
    bencher.bench(|| ramsey_check::check(&certificate[..], &Default::default()).unwrap());
}
