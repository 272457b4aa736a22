//! A position that the strategy reaches is found again, from its moves or without them.

use crate::{game, is_met, proved, random_game};
use ramsey_reading::{Miss, Play, Router};
use ramsey_rules::{Color, Edge, Move};
use ramsey_run::Budget;
use ramsey_testkit::seeded;
use rand::seq::SliceRandom;

#[test]
fn a_game_is_found_under_any_names_of_the_vertices() {
    let (mut random, budget) = (seeded(5), Budget::unlimited());
    for words in ["sim 7 K3 avoid 1", "sim 5 K3 avoid any", "three-color 5 K3 avoid 1", "sim 6 C5 maker-breaker 1"] {
        let game = game(words);
        let (proof, mut router) = (proved(&game, &game.start(), 0), Router::new(&game, &budget));
        let strategy = proof.strategies().next().unwrap();
        for _ in 0..10 {
            let ((moves, plays), mut names) = (random_game(&game, Play::new(strategy), &mut random), [0, 1, 2, 3, 4]);
            names.shuffle(&mut random);
            let name = |vertex: usize| names.get(vertex).copied().unwrap_or(vertex);
            for (count, play) in plays.iter().enumerate() {
                assert_eq!(router.follow(strategy, &game.start(), &moves[..count]).unwrap().reply(), play.reply());
                let found = router.find(strategy, play.position()).unwrap();
                assert_eq!(found.position(), play.position());
                assert!(is_met(
                    &game,
                    strategy.aim(),
                    random_game(&game, found, &mut random).1.last().unwrap().position()
                ));
            }
            // The first reply to a renamed move is the renamed reply, or another that is as good.
            let renamed = moves.iter().map(|&step| match step {
                Move::Color(edge, color) => Move::Color(Edge::new(name(edge.ends().0), name(edge.ends().1)), color),
                Move::Stop => step,
            });
            let renamed = Vec::from_iter(renamed.take(2));
            let found = router.follow(strategy, &game.start(), &renamed).unwrap();
            assert_eq!(*found.position(), renamed.iter().fold(game.start(), |at, &step| game.after(&at, step)));
            assert!(is_met(&game, strategy.aim(), random_game(&game, found, &mut random).1.last().unwrap().position()));
        }
    }
}

#[test]
fn a_reply_of_another_kind_leaves_the_strategy() {
    let (game, budget) = (game("sim 6 K3 avoid 1"), Budget::unlimited());
    let (proof, mut router) = (proved(&game, &game.start(), 0), Router::new(&game, &budget));
    let (strategy, first) = (proof.strategies().next().unwrap(), Move::Color(Edge::new(0, 1), Color::Red));
    let after = Play::new(strategy).after(first);
    // One of these touches AB, and the other does not.
    let misses = [Edge::new(0, 2), Edge::new(2, 3)].map(|edge| {
        let step = Move::Color(edge, Color::Blue);
        let miss = router.follow(strategy, &game.start(), &[first, step]).err()?;
        assert_eq!(miss, Miss::Left(Box::new(*after.position()), after.reply().unwrap(), step));
        router.find(strategy, &game.after(after.position(), step)).err()
    });
    assert_eq!(Vec::from_iter(misses.into_iter().flatten()), [Miss::Unreachable]);
}
