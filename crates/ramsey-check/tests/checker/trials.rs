//! Puts a use of a further rule into an honest proof of a random game, and holds the verdict to the truth.

use ramsey_check::{Error, Options, check};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::plain::{Game, Solver, State, Statement, is_prover, statements};
use crate::random::{self, Random, seeded};
use crate::seal;
use crate::writer::number;

pub fn verdict(game: &Game, claim: &str, body: &[u8]) -> Result<(), String> {
    verdict_with("filling", game, claim, body)
}

/// The header names one more rule.
pub fn verdict_with(rule: &str, game: &Game, claim: &str, body: &[u8]) -> Result<(), String> {
    let rules = "rules core forgetting dominance counting nimbers lasting zones blocking outlasting avoiding";
    let header = game.header(claim).replace("rules core", &format!("{rules} {rule}"));
    match check(seal(&header, body).as_slice(), &Options::default()) {
        Ok(_) => Ok(()),
        Err(Error::DoesNotProve(reason)) => Err(reason),
        Err(other) => panic!("{other}"),
    }
}

#[track_caller]
pub fn assert_refused(game: &Game, claim: &str, body: &[u8], reason: &str) {
    let found = verdict(game, claim, body).unwrap_err();
    assert!(found.contains(reason), "{found}");
}

/// A proof in the core rules, with no lemmas.
pub fn honest(solver: &mut Solver, statement: Statement, state: &State) -> Vec<u8> {
    let State::Open(position) = state else { return Vec::new() };
    let moves = solver.moves(position);
    if moves.is_empty() {
        return Vec::new();
    }
    if is_prover(statement, position.mover) {
        let (step, next) = moves.iter().find(|(_, next)| solver.holds(statement, next)).unwrap_or(&moves[0]);
        return [number(*step), honest(solver, statement, next)].concat();
    }
    [0].into_iter().chain(moves.iter().flat_map(|(_, next)| honest(solver, statement, next))).collect()
}

/// For seeded games and claims, replaces one part by what `forge` makes. Returns how many files were accepted, and how
/// many false claims were tried.
pub fn tally(
    rounds: usize,
    pick_game: impl Fn(&mut Random) -> Game,
    forge: impl Fn(&mut Solver, Statement, &mut Random) -> Option<Vec<u8>>,
) -> (usize, usize) {
    tally_with("filling", rounds, pick_game, forge)
}

pub fn tally_with(
    rule: &str,
    rounds: usize,
    pick_game: impl Fn(&mut Random) -> Game,
    forge: impl Fn(&mut Solver, Statement, &mut Random) -> Option<Vec<u8>>,
) -> (usize, usize) {
    let (mut random, mut accepted, mut lies) = (seeded(7), 0, 0);
    for _ in 0..rounds {
        let game = pick_game(&mut random);
        let mut solver = Solver::new(&game);
        let (truth, start) = (solver.true_claim(), solver.state(game.start.clone()));
        if !matches!(&start, State::Open(position) if !solver.moves(position).is_empty()) {
            continue;
        }
        for _ in 0..8 {
            let (claim, forged_part) = if game.turns.len() == 2 {
                (["first", "second", "draw"].choose(&mut random).unwrap().to_string(), random.random_range(0..2))
            } else {
                let (mut words, part): (Vec<_>, _) = (truth.split(' ').collect(), random.random_range(0..3));
                words[part] = ["yes", "no"].choose(&mut random).unwrap();
                (words.join(" "), part)
            };
            let parts = statements(&claim);
            let part = |(index, &statement): (usize, &Statement)| {
                if index == forged_part % parts.len() {
                    return forge(&mut solver, statement, &mut random);
                }
                solver.holds(statement, &start).then(|| [vec![0], honest(&mut solver, statement, &start)].concat())
            };
            let Some(body) = parts.iter().enumerate().map(part).collect::<Option<Vec<_>>>() else { continue };
            lies += usize::from(claim != truth);
            if verdict_with(rule, &game, &claim, &body.concat()).is_ok() {
                assert_eq!(claim, truth, "{}{body:?}", game.header(&claim));
                accepted += 1;
            }
        }
    }
    (accepted, lies)
}

pub fn uncolored(game: &Game) -> Vec<usize> {
    (0..game.start.cells.len()).filter(|&pair| game.board.has[pair] && game.start.cells[pair] == 0).collect()
}

/// Most games are made to fit a rule for one edge a turn, and the rest must be refused or right by luck.
pub fn mostly_of_one_edge(goals: &[&str], random: &mut Random) -> Game {
    let mut game = std::iter::repeat_with(|| random::game(random)).find(|game| goals.contains(&&*game.goal)).unwrap();
    if game.turns.len() == 2 && random.random_bool(0.8) {
        (game.turns, game.start.taken) = (vec![(1, Some(1)); 2], 0);
    }
    game
}
