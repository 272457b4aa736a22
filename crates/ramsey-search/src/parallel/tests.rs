//! Certificates, whole and joined from pieces, against the checker.

use super::frontier::Frontier;
use super::rank_search::RankSearch;
use super::subproblem::Subproblem;
use crate::proof::further_rules;
use ramsey_certificate::{Body, Part, header};
use ramsey_rules::{Colors, Ending, Game, Graph, Outcome, Position, Rules, Winner};
use ramsey_run::{Budget, Checkpoint, Run};
use ramsey_testkit::{BruteForce, random_ending, seeded};
use rand::Rng;
use sha2::{Digest, Sha256};

/// Narrow and wide masks with relabeled keys, and keys as they stand.
const ORDERS: [usize; 4] = [6, 6, 16, 17];

fn game(preset: &str, vertices: usize, amend: impl FnOnce(&mut Rules)) -> Game {
    let mut rules = Rules::preset(preset).unwrap();
    rules.board = Graph::complete(vertices).unwrap();
    amend(&mut rules);
    Game::new(rules).unwrap()
}

/// Shares the search among ranks that take turns, joins their lemmas, and returns what the checker accepts.
fn certify(game: &Game, start: &Position, ranks: usize, nodes: u64) -> Outcome {
    let (outcome, body) = prove(game, start, ranks, nodes);
    check(game, start, outcome, &body).unwrap_or_else(|error| panic!("{game}: {start:?}: {error}"));
    outcome
}

fn check(game: &Game, start: &Position, claim: Outcome, body: &[u8]) -> Result<(), ramsey_check::Error> {
    let mut file = [header(game, start, claim, &further_rules(game)).as_bytes(), body].concat();
    file.extend(Sha256::digest(&file));
    ramsey_check::check(file.as_slice(), &Default::default()).map(drop)
}

fn prove(game: &Game, start: &Position, ranks: usize, nodes: u64) -> (Outcome, Vec<u8>) {
    let (folder, budget) = (tempfile::tempdir().unwrap(), Budget::with_memory(32 << 20));
    let checkpoint = Checkpoint::open(folder.path().join("checkpoint"), "test").unwrap();
    let searcher = |_| RankSearch::new(game, start, true, &checkpoint, Run::alone(&budget)).unwrap();
    let (mut searchers, mut frontier): (Vec<_>, _) =
        ((0..ranks).map(searcher).collect(), Frontier::new(game, start, nodes));
    while frontier.outcome().is_none() {
        let taken: Vec<_> = (0..ranks).map_while(|_| frontier.take()).collect();
        assert!(!taken.is_empty());
        for (rank, subproblem) in taken.into_iter().enumerate().rev() {
            let is_forced = searchers[rank].solve(&Subproblem::from_bytes(&subproblem.to_bytes()), &budget).unwrap();
            frontier.report(subproblem.id, is_forced, rank, &searchers[0]);
        }
    }
    let outcome = frontier.outcome().unwrap();
    let mut file = Vec::new();
    for part in Part::all(game, outcome) {
        for (rank, searcher) in searchers.iter().enumerate() {
            let mut append = |bytes: &[u8]| {
                file.extend(bytes);
                Ok(())
            };
            searcher.write_lemmas(part, &frontier.lemmas_for(part, rank), &mut append).unwrap();
        }
        file.extend(frontier.conclusion(part));
    }
    (outcome, file)
}

fn on_threads(threads: usize, work: impl FnOnce() + Send) {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work);
}

#[test]
fn certifies_random_games_whole_and_in_pieces() {
    on_threads(1, || {
        let mut random = seeded(2);
        for round in 0..500 {
            let (game, start) = random_ending(&mut random, ORDERS[round % 4]);
            let (ranks, nodes) = [(1, u64::MAX), (3, 2), (2, 10)][round % 3];
            assert_eq!(certify(&game, &start, ranks, nodes), BruteForce::new(&game).value(&start).outcome, "{game}");
        }
    });
}

#[test]
fn certifies_on_several_threads() {
    on_threads(3, || {
        let (first, second) = (Outcome::Winner(Winner::First), Outcome::Winner(Winner::Second));
        let two_colors = game("sim", 6, |rules| (rules.colors, rules.ending) = (Colors::Two, Ending::Draw));
        for (game, winner) in
            [(game("sim", 7, |_| {}), second), (game("hajnal", 10, |_| {}), first), (two_colors, first)]
        {
            assert_eq!(certify(&game, &game.start(), 1, u64::MAX), winner);
            assert_eq!(certify(&game, &game.start(), 2, 100), winner);
        }
    });
}

#[test]
fn certifies_games_that_are_too_large_for_lists_of_copies() {
    on_threads(1, || {
        let triangle = game("sim", 18, |rules| rules.goal = "achieve".parse().unwrap());
        assert_eq!(certify(&triangle, &triangle.start(), 1, u64::MAX), Outcome::Winner(Winner::First));
        let biased = game("sim", 17, |rules| {
            (rules.goal, rules.turns) = ("achieve".parse().unwrap(), Rules::read_turns("1:3").unwrap());
        });
        assert_eq!(certify(&biased, &biased.start(), 2, 3), Outcome::Winner(Winner::Second));
    });
}

#[test]
fn the_checker_takes_a_proof_of_one_position_for_another_only_if_the_claim_is_true() {
    on_threads(1, || {
        let (mut random, mut lies) = (seeded(3), 0);
        for _ in 0..150 {
            let (game, start) = random_ending(&mut random, 6);
            let ((outcome, body), mut brute_force) = (prove(&game, &start, 1, u64::MAX), BruteForce::new(&game));
            if Part::all(&game, outcome).len() > 1 {
                continue;
            }
            // The body is one lemma, of the start, and its citation. This leaves the lemma's proof as the conclusion.
            let mut head = Body::new(&game);
            head.lemma(&start);
            let citation = 3 + game.vertices() + if game.shares_colors() { game.colors().len() } else { 0 };
            let proof = [&[0], &body[head.bytes.len()..body.len() - citation]].concat();
            check(&game, &start, outcome, &proof).unwrap();
            for (edge, color) in game.edges().iter().flat_map(|&edge| game.colors().iter().map(move |&c| (edge, c))) {
                let mut coloring = *start.coloring();
                if game.completes(&coloring, edge, color) {
                    continue;
                }
                coloring.set(edge, color);
                let (other, mut changed) = (Position::trusted(coloring, start.turn()), proof.clone());
                changed[random.random_range(0..proof.len())] = random.random_range(0..4);
                if brute_force.value(&other).outcome != outcome {
                    lies += 1;
                    assert!(
                        [&proof, &changed].iter().all(|body| check(&game, &other, outcome, body).is_err()),
                        "{game}"
                    );
                }
            }
        }
        assert!(lies > 100, "{lies}");
    });
}
