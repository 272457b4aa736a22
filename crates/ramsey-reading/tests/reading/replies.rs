//! Whatever the opponents do, the strategy has a legal reply and gets what the certificate claims.

use crate::{game, is_met, proved, tabulated};
use ramsey_reading::{Play, Proof};
use ramsey_rules::{Game, Position, TurnSize};
use ramsey_testkit::{
    Random, random_ending, random_family_game, random_game, random_position, random_scored_game, random_start, seeded,
};
use std::collections::BTreeMap;

/// For each further rule, the games that ended after it was used.
#[derive(Default)]
struct Met(BTreeMap<&'static str, usize>);

impl Met {
    fn play_every_game(&mut self, proof: &Proof) {
        proof.strategies().for_each(|strategy| self.play_on(proof.game(), &Play::new(strategy)));
    }

    fn play_on(&mut self, game: &Game, play: &Play) {
        let (position, moves) = (play.position(), game.moves(play.position()));
        if moves.is_empty() {
            return self.judge(game, play);
        }
        assert_eq!(play.reply().is_some(), play.aim().is_prover(position.mover()));
        // Each move that is allowed in place of the reply is tried too, where few edges are left.
        let is_tried =
            |&step: &_| play.reply().is_none_or(|reply| step == reply || moves.len() <= 6 && play.allows(step));
        assert!(play.reply().is_none_or(|reply| moves.contains(&reply)), "{game}: {position:?}");
        for step in moves.iter().copied().filter(is_tried) {
            self.play_on(game, &play.after(step));
        }
    }

    fn play_at_random(&mut self, proof: &Proof, games: usize, random: &mut Random) {
        for strategy in proof.strategies().flat_map(|strategy| std::iter::repeat_n(strategy, games)) {
            self.judge(proof.game(), crate::random_game(proof.game(), Play::new(strategy), random).1.last().unwrap());
        }
    }

    fn judge(&mut self, game: &Game, play: &Play) {
        assert!(is_met(game, play.aim(), play.position()), "{game}: {:?} at {:?}", play.aim(), play.position());
        play.rules_used().for_each(|rule| *self.0.entry(rule).or_default() += 1);
    }

    #[track_caller]
    fn assert_has(&self, rules: &str) {
        assert!(rules.split(' ').all(|rule| self.0.get(rule).is_some_and(|&games| games >= 100)), "{:?}", self.0);
    }
}

fn small_game(round: usize, random: &mut Random) -> (Game, Position) {
    let game = [random_game, random_family_game, random_scored_game][round % 3](random, 7);
    let start = random_start(random, &game);
    (game, start)
}

#[test]
fn a_search_certificate_of_any_small_game_beats_every_opponent() {
    let (mut random, mut met) = (seeded(1), Met::default());
    for round in 0..400 {
        let (game, start) = if round % 5 == 0 { random_ending(&mut random, 8) } else { small_game(round, &mut random) };
        // Where the opponents make most of the moves, their orders are far more.
        let is_even = game.players().len() == 2 && game.rules().turns == [TurnSize::ONE; 2];
        match game.moves(&start).len() {
            0 => {}
            moves if moves <= 6 || is_even && moves <= 10 => met.play_every_game(&proved(&game, &start, round % 8)),
            _ => met.play_at_random(&proved(&game, &start, round % 8), 20, &mut random),
        }
    }
    met.assert_has("forgetting dominance counting lasting nimbers blocking outlasting avoiding foregone");
}

#[test]
fn a_table_certificate_of_any_small_game_beats_every_opponent() {
    let (mut random, mut met) = (seeded(2), Met::default());
    for round in 0..30 {
        let (game, start) = small_game(round, &mut random);
        if game.end(&start).is_none() {
            met.play_every_game(&tabulated(&game, &start));
        }
    }
    met.assert_has("foregone");
}

/// Games whose endings need the whole of a rule's argument, each with the uncolored edges that can be played out.
const ENDINGS: [(&str, usize); 16] = [
    ("sim 7 K3 avoid 1", 13),
    ("sim 6 C4 avoid 1", 10),
    ("sim 6 K4 avoid 1", 10),
    ("sim 6 K3 avoider-enforcer 1", 10),
    ("sim 6 C5 avoider-enforcer 1", 11),
    ("sim 6 K3 avoid any", 9),
    ("sim 7 K4 avoider-enforcer 1", 11),
    ("three-color 6 K3 avoid 1", 6),
    ("hajnal 7 K3 avoid 1", 18),
    ("hajnal 7 C4 avoid 1", 16),
    ("sim 6 C5 maker-breaker 1", 11),
    ("sim 6 hamiltonian-cycle maker-breaker 1", 11),
    ("sim 6 K4 achieve 1", 10),
    ("erdos-clique 6 K3 avoid 1", 10),
    ("erdos-clique 6 K3 avoid 1:2", 9),
    ("erdos-degree 6 K3 avoid 1", 10),
];

#[test]
fn the_strategy_of_a_longer_ending_beats_every_opponent() {
    let (mut random, mut met) = (seeded(3), Met::default());
    for (round, &(words, free)) in ENDINGS.iter().cycle().take(12 * ENDINGS.len()).enumerate() {
        let game = game(words);
        let start = random_position(&mut random, &game, game.edges().len() - free + round / ENDINGS.len() % 2);
        met.play_every_game(&proved(&game, &start, 4));
    }
    met.assert_has("forgetting dominance counting nimbers zones blocking outlasting avoiding filling potential");
}

#[test]
fn the_strategy_of_a_large_game_beats_random_play() {
    let (mut random, mut met) = (seeded(4), Met::default());
    for (words, variant) in [
        ("sim 8 K3 avoid 1", 4),
        ("sim 7 K3 avoid 1", 2),
        ("sim 6 K3 avoid any", 0),
        ("three-player 6 K3 avoid 1", 0),
        ("three-color 6 K3 avoid 1", 0),
        ("hajnal 10 K3 avoid 1", 4),
        ("sim 8 C8 maker-breaker 1", 4),
        ("sim 9 K4 maker-breaker 1", 0),
        ("sim 7 C5 avoider-enforcer 1", 0),
        ("sim 8 K4 avoid 1", 0),
        ("erdos-clique 7 K3 avoid 1", 4),
        ("saturation 7 K3 avoid 1", 0),
        ("toucher-isolator 7 K3 avoid 1:2", 0),
    ] {
        let game = game(words);
        met.play_at_random(&proved(&game, &game.start(), variant), 150, &mut random);
    }
    met.assert_has("forgetting dominance counting nimbers zones blocking outlasting filling");
}
