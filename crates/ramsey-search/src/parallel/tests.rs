//! Certificates, whole and in sections from several ranks, against the checker.

use super::{Task, prove};
use crate::abdada::Round;
use crate::position::WholeSpace;
use crate::transposition::TranspositionTable;
use crate::tree_search::AnySpace;
use ramsey_certificate::{Claim, header};
use ramsey_check::Verified;
use ramsey_rules::{Colors, Edge, Ending, Game, Goal, Graph, Move, Outcome, Position, Rules, Value, Winner};
use ramsey_run::threads::in_pool;
use ramsey_run::{Budget, Run, Silent};
use ramsey_testkit::{BruteForce, Random, on_ranks, random_ending, random_position, seeded};
use rand::Rng;
use sha2::{Digest, Sha256};
use std::collections::HashSet;

/// Narrow and wide masks with relabeled keys, and keys as they stand.
const ORDERS: [usize; 4] = [6, 6, 16, 17];

fn game(preset: &str, vertices: usize, amend: impl FnOnce(&mut Rules)) -> Game {
    let mut rules = Rules::preset(preset).unwrap();
    rules.board = Graph::complete(vertices).unwrap();
    amend(&mut rules);
    Game::new(rules).unwrap()
}

/// The claim, its opening and the certificate, from that many ranks with sections of that many bytes.
fn written(task: Task, ranks: usize, most_section_bytes: usize) -> (Claim, Option<Move>, Vec<u8>) {
    let (out, budget) = (tempfile::tempdir().unwrap(), &Budget::with_memory(64 << 20));
    let (path, threads) = (out.path().join("certificate"), rayon::current_num_threads());
    let task = Task { certificate: Some(&path), most_section_bytes, ..task };
    let on_rank = |ranks| in_pool(threads, budget, || prove(task, Run { budget, progress: &Silent, ranks: &ranks }));
    let findings = on_ranks(ranks, on_rank).swap_remove(0).unwrap().unwrap().unwrap();
    assert!(findings.stop.is_none() && out.path().read_dir().unwrap().count() == 1, "{:?}", findings.stop);
    (findings.claim.unwrap(), findings.opening, std::fs::read(&path).unwrap())
}

/// What the checker accepts.
fn certify(task: Task, ranks: usize, section_bytes: usize) -> (Claim, Option<Move>) {
    let (Task { game, start, .. }, (claim, opening, file)) = (task, written(task, ranks, section_bytes));
    let verified = ramsey_check::check(&file[..], &Default::default());
    let verified = verified.unwrap_or_else(|error| panic!("{game}: {start:?}: {error}"));
    assert!(verified.header().text().starts_with(header(game, start, claim.clone(), &[]).trim_end()));
    assert_eq!(verified.opening(), opening.map(|step| game.move_text(step)), "{game}: {start:?}");
    (claim, opening)
}

fn winner(game: &Game, ranks: usize, section_bytes: usize) -> Outcome {
    certify(Task::new(game, &game.start()), ranks, section_bytes).0.value.outcome
}

fn check(game: &Game, start: &Position, claim: &Claim, body: &[u8]) -> Result<Verified, ramsey_check::Error> {
    let rules = crate::proof::further_rules(game, claim);
    let mut file = [header(game, start, claim.clone(), &rules).as_bytes(), body].concat();
    file.extend(Sha256::digest(&file));
    ramsey_check::check(file.as_slice(), &Default::default())
}

fn on_threads(threads: usize, work: impl FnOnce() + Send) {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work);
}

#[test]
fn certifies_random_games_whole_and_in_pieces() {
    on_threads(1, || {
        let mut random = seeded(2);
        for round in 0..840 {
            let (game, start) = random_ending(&mut random, ORDERS[round % 4]);
            let (ranks, section_bytes) = [(1, usize::MAX), (3, 1), (1, 20)][round % 3];
            let (each_move, length) = (round % 5 < 2, round % 7 < 4);
            let (claim, opening) =
                certify(Task { each_move, length, ..Task::new(&game, &start) }, ranks, section_bytes);
            let mut brute_force = BruteForce::new(&game);
            let mut value_of = |position: &Position| {
                let value = brute_force.value(position);
                Value { length: value.length.filter(|_| length), ..value }
            };
            let (value, mover) = (value_of(&start), start.mover());
            let moves = game.moves(&start).into_iter().filter(|_| each_move);
            let moves = moves.map(|step| (step, value_of(&game.after(&start, step)))).collect();
            assert_eq!(claim, Claim { value, moves }, "{game}: {start:?}");

            let kept = opening.map(|step| value_of(&game.after(&start, step)));
            let expected = (!value.outcome.forces(mover)).then_some((false, value.length));
            assert_eq!(kept.map(|kept| (kept.outcome.forces(mover), kept.length)), expected, "{game}: {start:?}");
            assert!(game.players().len() == 3 || kept.is_none_or(|kept| kept == value), "{game}: {start:?}");
        }
    });
}

#[test]
fn certifies_on_several_threads() {
    on_threads(3, || {
        let (first, second) = (Outcome::Winner(Winner::First), Outcome::Winner(Winner::Second));
        let two_colors = game("sim", 6, |rules| (rules.colors, rules.ending) = (Colors::Two, Ending::Draw));
        for (game, expected) in
            [(game("sim", 7, |_| {}), second), (game("hajnal", 10, |_| {}), first), (two_colors, first)]
        {
            assert_eq!(winner(&game, 1, usize::MAX), expected);
            assert_eq!(winner(&game, 2, 1000), expected);
        }
    });
}

#[test]
fn certifies_games_that_are_too_large_for_lists_of_copies() {
    on_threads(1, || {
        let triangle = game("sim", 18, |rules| rules.goal = "achieve".parse().unwrap());
        assert_eq!(winner(&triangle, 1, usize::MAX), Outcome::Winner(Winner::First));
        let (claim, _) = certify(Task { length: true, ..Task::new(&triangle, &triangle.start()) }, 1, usize::MAX);
        assert_eq!(claim.value.length, Some(7));
        let biased = game("sim", 17, |rules| {
            (rules.goal, rules.turns) = ("achieve".parse().unwrap(), Rules::read_turns("1:3").unwrap());
        });
        assert_eq!(winner(&biased, 2, 3), Outcome::Winner(Winner::Second));
    });
}

#[test]
fn whole_positions_go_on_as_residuals_with_the_results_of_brute_force() {
    let (mut random, budget) = (seeded(5), Budget::unlimited());
    for round in 0..120 {
        let (game, start) = random_ending(&mut random, [6, 17][round % 2]);
        let (space, mut brute_force) =
            (AnySpace::Whole(Box::new(WholeSpace::new(&game, false))), BruteForce::new(&game));
        let table = TranspositionTable::new(space.key_width(), 1 << 20);
        brute_force.value(&start);
        // They are narrowed at different starts, and share a table.
        for (position, value) in brute_force.positions().filter(|its| game.end(&its.0).is_none()).step_by(7).take(20) {
            let forces = space.forces((&position, position.mover(), None), &Round::new(&table, &budget, &Silent));
            assert_eq!(forces, Ok(value.outcome.forces(position.mover())), "{game}: {position:?}");
        }
    }
}

#[test]
fn certifies_games_that_become_small_enough_for_lists_of_copies() {
    on_threads(1, || {
        // Each color is a matching. With one color, that ends at 8 edges whatever is played.
        for (colors, length) in [(Colors::One, Some(9)), (Colors::Own, None)] {
            let matchings =
                game("sim", 17, |rules| (rules.colors, rules.targets) = (colors, Rules::read_targets("P3").unwrap()));
            let start = matchings.start();
            let task = Task { length: length.is_some(), ..Task::new(&matchings, &start) };
            let [whole, cut] = [usize::MAX, 1].map(|section_bytes| certify(task, 1, section_bytes).0);
            assert_eq!((whole.value.length, &whole), (length, &cut));
        }
    });
}

#[test]
fn certifies_lengths_where_counting_matters() {
    on_threads(1, || {
        let stuck = |rules: &mut Rules| rules.ending = Ending::Stuck;
        for (game, length) in [(game("sim", 6, stuck), 14), (game("sim", 7, |_| {}), 19), (game("sim+", 6, |_| {}), 14)]
        {
            let (claim, _) = certify(Task { length: true, ..Task::new(&game, &game.start()) }, 1, usize::MAX);
            assert_eq!(claim.value.length, Some(length));
        }
    });
}

/// Rewards for a target, on a random dense board that is played until brute force can finish it.
fn random_maker_game(random: &mut Random) -> (Game, Position) {
    loop {
        let game = game("sim", [6, 7, 12][random.random_range(0..3)], |rules| {
            rules.goal = [Goal::Achieve, Goal::MakerBreaker][random.random_range(0..2)];
            rules.targets =
                Rules::read_targets(["K3", "C4", "P5", "S3", "C4,K3", "K4"][random.random_range(0..6)]).unwrap();
            let (order, last) = (rules.board.order(), rules.board.order() - 1);
            let edges = Edge::all(6).map(|edge| Edge::new(last - edge.ends().0, last - edge.ends().1));
            rules.board = Graph::new(order, edges.filter(|_| random.random_bool(0.9))).unwrap();
        });
        let start = random_position(random, &game, game.edges().len().saturating_sub(10));
        if game.edges().len() - start.layer() <= 10 && game.end(&start).is_none() {
            return (game, start);
        }
    }
}

#[test]
fn certifies_makers_wins_breakers_wins_and_draws() {
    on_threads(1, || {
        let (mut random, mut seen) = (seeded(4), HashSet::new());
        for round in 0..200 {
            let (game, start) = random_maker_game(&mut random);
            let outcome = certify(Task::new(&game, &start), 1, [usize::MAX, 1][round % 2]).0.value.outcome;
            assert_eq!(outcome, BruteForce::new(&game).value(&start).outcome, "{game}: {start:?}");
            seen.insert((game.goal(), outcome));
        }
        assert_eq!(seen.len(), 5);
    });
    on_threads(2, || {
        for (vertices, target, goal, expected) in [
            (8, "K4", Goal::MakerBreaker, Winner::Second),
            (8, "P8", Goal::MakerBreaker, Winner::First),
            (7, "K4", Goal::Achieve, Winner::Draw),
        ] {
            let amend = |rules: &mut Rules| (rules.goal, rules.targets) = (goal, Rules::read_targets(target).unwrap());
            assert_eq!(winner(&game("sim", vertices, amend), 2, 500), Outcome::Winner(expected));
        }
    });
}

/// A body with no lemma, so that it can be read from another start.
fn bare_proof(task: Task) -> Vec<u8> {
    let file = zstd::decode_all(&written(task, 1, usize::MAX).2[..]).unwrap();
    file[file.windows(2).position(|end| end == b"\n\n").unwrap() + 2..file.len() - 32].into()
}

#[test]
fn the_checker_takes_a_proof_for_another_position_or_length_only_if_the_claim_is_true() {
    on_threads(1, || {
        let (mut random, mut lies) = (seeded(3), 0);
        for round in 0..300 {
            let (game, start) =
                if round % 4 == 1 { random_maker_game(&mut random) } else { random_ending(&mut random, 6) };
            let (mut brute_force, has_length) = (BruteForce::new(&game), round % 2 == 0);
            let mut claim_of = |position: &Position| {
                let value = brute_force.value(position);
                Claim { value: Value { length: value.length.filter(|_| has_length), ..value }, moves: Vec::new() }
            };
            let claim = claim_of(&start);
            if claim.value.length == Some(start.layer() as u16) {
                continue;
            }
            let proof = bare_proof(Task { length: has_length, ..Task::new(&game, &start) });
            check(&game, &start, &claim, &proof).unwrap_or_else(|error| panic!("{game}: {start:?}: {error}"));

            let mut forgeries = Vec::new();
            for (edge, color) in game.edges().iter().flat_map(|&edge| game.colors().iter().map(move |&c| (edge, c))) {
                let mut coloring = *start.coloring();
                if !game.completes(&coloring, edge, color) {
                    coloring.set(edge, color);
                    forgeries.push((Position::trusted(coloring, start.turn()), claim.clone()));
                }
            }
            for length in claim.value.length.iter().flat_map(|&length| length.saturating_sub(2)..=length + 2) {
                forgeries
                    .push((start, Claim { value: Value { length: Some(length), ..claim.value }, ..claim.clone() }));
            }
            for (other, claim) in forgeries.into_iter().filter(|(other, claim)| claim_of(other) != *claim) {
                let mut changed = proof.clone();
                changed[random.random_range(0..proof.len())] = random.random_range(0..8);
                assert!([&proof, &changed].iter().all(|body| check(&game, &other, &claim, body).is_err()), "{game}");
                lies += 1;
            }
        }
        assert!(lies > 500, "{lies}");
    });
}
