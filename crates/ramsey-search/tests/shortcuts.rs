//! The shortcuts for Maker's games and shared colors, on boards past brute force. The checker vouches for each result,
//! and a bound on the nodes shows that the shortcut is at work.

use ramsey_rules::{Colors, Edge, Game, Graph, Move, Outcome, Position, Rules, Winner};
use ramsey_run::threads::in_pool;
use ramsey_run::{Budget, Run};
use ramsey_search::{Prover, Task, prove};
use ramsey_testkit::{random_position, seeded};
use rand::seq::IteratorRandom;

const FIRST: Outcome = Outcome::Winner(Winner::First);
const SECOND: Outcome = Outcome::Winner(Winner::Second);
const DRAW: Outcome = Outcome::Winner(Winner::Draw);

fn game(vertices: usize, amend: impl FnOnce(&mut Rules)) -> Game {
    let mut rules = Rules::preset("sim").unwrap();
    rules.board = Graph::complete(vertices).unwrap();
    amend(&mut rules);
    Game::new(rules).unwrap()
}

fn building(vertices: usize, target: &str, goal: &str) -> Game {
    game(vertices, |rules| (rules.targets, rules.goal) = (Rules::read_targets(target).unwrap(), goal.parse().unwrap()))
}

fn certified(game: &Game, start: &Position, threads: usize) -> Outcome {
    certified_in_sections(game, start, threads, Task::new(game, start).most_section_bytes)
}

fn certified_in_sections(game: &Game, start: &Position, threads: usize, most_section_bytes: usize) -> Outcome {
    let (out, budget) = (tempfile::tempdir().unwrap(), &Budget::with_memory(64 << 20));
    let path = out.path().join("certificate");
    let task = Task { certificate: Some(&path), most_section_bytes, ..Task::new(game, start) };
    let findings = in_pool(threads, budget, || prove(task, Run::alone(budget))).unwrap().unwrap();
    if let Err(error) = ramsey_check::check(&std::fs::read(&path).unwrap()[..], &Default::default()) {
        panic!("{game}: {start:?}: {error}");
    }
    findings.claim.unwrap().value.outcome
}

fn within(nodes: u64, game: &Game, start: &Position) -> Option<Outcome> {
    Prover::new(game, 64 << 20).decide(start, &Budget { nodes, ..Budget::unlimited() }).outcome()
}

#[test]
fn broadening_finds_makers_wins() {
    for (game, nodes) in [(building(8, "C8", "maker-breaker"), 20_000), (building(10, "K4", "maker-breaker"), 100_000)]
    {
        assert_eq!(within(nodes, &game, &game.start()), Some(FIRST), "{game}");
        assert_eq!(certified(&game, &game.start(), 2), FIRST, "{game}");
    }
}

#[test]
fn pairings_cut_breakers_win_short() {
    let game = building(9, "K4", "maker-breaker");
    assert_eq!(within(20_000, &game, &game.start()), Some(SECOND));
    assert_eq!(certified_in_sections(&game, &game.start(), 2, 20_000), SECOND);
}

#[test]
fn a_limited_discrepancy_search_finds_long_attacks() {
    for (target, threads) in [("C7", 1), ("K2x3", 2)] {
        let game = building(8, target, "achieve");
        assert_eq!(within(10_000, &game, &game.start()), Some(FIRST), "{game}");
        assert_eq!(certified_in_sections(&game, &game.start(), threads, 5000), FIRST, "{game}");
    }
}

#[test]
fn certifies_random_maker_breaker_positions() {
    let (mut random, mut makers, mut breakers) = (seeded(1), 0, 0);
    for round in 0..90 {
        let (vertices, target, steps) = [(7, "C7", 3), (7, "P7", 7), (9, "K4", 11)][round % 3];
        let game = building(vertices, target, "maker-breaker");
        let start = random_position(&mut random, &game, steps + round % 2);
        if game.end(&start).is_none() {
            *if certified(&game, &start, 1 + round % 2) == FIRST { &mut makers } else { &mut breakers } += 1;
        }
    }
    assert!(makers > 15 && breakers > 15, "{makers} {breakers}");
}

#[test]
fn certifies_achievement_with_threats_on_both_sides() {
    let (mut random, mut wins, mut draws) = (seeded(2), 0, 0);
    for round in 0..40 {
        // Edges among few vertices make threats, and leave enough of the board for short attacks to be tried.
        let (vertices, few, shifts) = [(9, 6, [0, 0]), (10, 5, [0, 5])][round % 2];
        let game = building(vertices, "K4", "achieve");
        let start = (0..10).fold(game.start(), |position, step| {
            let shifted = |(u, v)| Edge::new(u + shifts[step % 2], v + shifts[step % 2]);
            let near = Edge::all(few).map(|edge| shifted(edge.ends()));
            let edge = near.filter(|&edge| position.coloring().color_of(edge).is_none()).choose(&mut random).unwrap();
            game.after(&position, Move::Color(edge, position.mover().color()))
        });
        if within(10_000, &game, &start).is_some() {
            *if certified(&game, &start, 1 + round / 2 % 2) == DRAW { &mut draws } else { &mut wins } += 1;
        }
    }
    assert!(wins > 5 && draws > 5, "{wins} {draws}");
}

#[test]
fn a_counterattack_spares_the_proofs_of_breaker() {
    let game = building(10, "K4", "achieve");
    let start = game.read_moves(&game.start(), "AB AC BD AD BC CD BE AE BF CE").unwrap();
    assert_eq!(within(250_000, &game, &start), Some(SECOND));
}

#[test]
fn shared_colors_prefer_mirrored_and_known_positions() {
    for (vertices, colors, nodes, outcome) in [(6, Colors::Three, 2000, DRAW), (7, Colors::Two, 40_000, FIRST)] {
        let game = game(vertices, |rules| rules.colors = colors);
        assert_eq!(within(nodes, &game, &game.start()), Some(outcome), "{game}");
        assert_eq!(certified(&game, &game.start(), 2), outcome, "{game}");
    }
}
