//! Proof search against brute force.

use ramsey_rules::{Game, Outcome, Winner};
use ramsey_run::Budget;
use ramsey_search::{Prover, Verdict};
use ramsey_testkit::{BruteForce, random_ending, random_game, random_start, seeded};

/// Narrow and wide masks with relabeled keys, and keys as they stand.
const ORDERS: [usize; 4] = [6, 6, 16, 17];

#[test]
fn agrees_with_brute_force_on_random_games() {
    let (mut random, mut draws) = (seeded(1), 0);
    for round in 0..600 {
        let (game, start) = if round % 2 == 0 {
            let game = random_game(&mut random, 7);
            let start = random_start(&mut random, &game);
            (game, start)
        } else {
            random_ending(&mut random, ORDERS[round / 2 % 4])
        };
        let (mut brute_force, mut prover) = (BruteForce::new(&game), Prover::new(&game, 1 << 20));
        let outcome = brute_force.value(&start).outcome;
        draws += u32::from(outcome == Outcome::Winner(Winner::Draw));
        assert_eq!(prover.decide(&start, &Budget::unlimited()).outcome(), Some(outcome), "{game}: {start:?}");
        for (position, value) in brute_force.positions().step_by(23).take(40) {
            let found = prover.decide(&position, &Budget::unlimited()).outcome();
            assert_eq!(found, Some(value.outcome), "{game}: {position:?}");
        }
    }
    assert!(draws > 30, "{draws}");
}

#[test]
fn counting_does_not_hide_a_draw() {
    let game = Game::sim(5).unwrap();
    let position = game.read_moves(&game.start(), "BC AC CD EB DE BD EA DA").unwrap();
    let verdict = Prover::new(&game, 1 << 20).decide(&position, &Budget::unlimited());
    assert_eq!(verdict.outcome(), Some(Outcome::Winner(Winner::Draw)));
}

#[test]
fn keeps_to_its_limits_and_repeats_itself() {
    let game = Game::sim(8).unwrap();
    let mut prover = Prover::new(&game, 1 << 20);
    assert_eq!(
        prover.decide(&game.start(), &Budget { nodes: 100, ..Budget::unlimited() }),
        Verdict::Unknown { nodes: 100 }
    );
    let late = &Budget::unlimited().until(std::time::Instant::now());
    assert_eq!(prover.decide(&game.start(), late), Verdict::Unknown { nodes: 0 });
    prover.clear();
    let verdict = prover.decide(&game.start(), &Budget::unlimited());
    assert_eq!(verdict, Prover::new(&game, 1 << 20).decide(&game.start(), &Budget::unlimited()));

    let cramped = Prover::new(&game, 0).decide(&game.start(), &Budget::unlimited());
    assert_eq!(cramped.outcome(), Some(Outcome::Winner(Winner::Second)));
    assert!(cramped.nodes() > verdict.nodes());
}
