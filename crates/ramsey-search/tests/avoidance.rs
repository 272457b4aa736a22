//! Avoidance, in every kind of turn: results against brute force, and certificates against the checker.

use ramsey_rules::{Colors, Ending, Game, Goal, Graph, Outcome, Position, Rules, Winner};
use ramsey_run::threads::in_pool;
use ramsey_run::{Budget, Run};
use ramsey_search::{Prover, Task, prove};
use ramsey_testkit::{BruteForce, random_position, seeded};
use rand::Rng;
use rand::seq::IndexedRandom;

fn game(vertices: usize, (target, turns): (&str, &str), amend: impl FnOnce(&mut Rules)) -> Game {
    let mut rules = Rules::preset("sim").unwrap();
    rules.board = Graph::complete(vertices).unwrap();
    rules.targets = target.split(',').map(|target| target.parse().unwrap()).collect();
    rules.turns = Rules::read_turns(turns).unwrap();
    amend(&mut rules);
    Game::new(rules).unwrap()
}

/// The outcome that the checker accepts, and the nodes that it took.
fn certify(game: &Game, start: &Position, most_section_bytes: usize) -> (Outcome, u64) {
    let (out, budget) = (tempfile::tempdir().unwrap(), &Budget::with_memory(64 << 20));
    let path = out.path().join("certificate");
    let task = Task { certificate: Some(&path), most_section_bytes, ..Task::new(game, start) };
    let findings = in_pool(1, budget, || prove(task, Run::alone(budget))).unwrap().unwrap();
    assert!(findings.stop.is_none(), "{game}: {start:?}: {:?}", findings.stop);
    let verified = ramsey_check::check(&std::fs::read(&path).unwrap()[..], &Default::default());
    verified.unwrap_or_else(|error| panic!("{game}: {start:?}: {error}"));
    (findings.claim.unwrap().value.outcome, findings.nodes)
}

#[test]
fn random_endings_agree_with_brute_force_and_are_certified() {
    let (mut random, mut draws) = (seeded(3), 0);
    for round in 0..240 {
        let players = if round % 3 == 0 { 3 } else { 2 };
        let targets = ["K3", "K3", "C4", "K4", "P4", "S3", "K3,K4"];
        let turns = ["1", "1", "any", "2", "1-2", "2-3", "2:1", "1:any"];
        let kind = (*targets[..9 - players].choose(&mut random).unwrap(), turns[round / 3 % (12 - 2 * players)]);
        let game = game(random.random_range(5..=7), kind, |rules| {
            rules.players = players as _;
            match random.random_range(0..4) {
                0 => rules.ending = Ending::Stuck,
                1 if players == 2 => rules.goal = Goal::AvoiderEnforcer,
                _ => {}
            }
        });
        let start = random_position(&mut random, &game, game.edges().len() + players - 10);
        if game.end(&start).is_some() || game.edges().len() - start.layer() > 12 - players {
            continue;
        }
        let outcome = BruteForce::new(&game).value(&start).outcome;
        assert_eq!(certify(&game, &start, [usize::MAX, 1][round % 2]).0, outcome, "{game}: {start:?}");
        draws += u32::from(outcome == Outcome::Winner(Winner::Draw));
    }
    assert!(draws > 5, "{draws}");
}

#[test]
fn boards_that_shared_colors_may_fill_agree_with_brute_force_and_are_certified() {
    let (mut random, mut draws, mut wins) = (seeded(4), 0, 0);
    for round in 0..90 {
        let kinds =
            [(5, "K3", Colors::Two), (7, "K3", Colors::Three), (7, "K4", Colors::Two), (6, "P4", Colors::Three)];
        let (vertices, target, colors) = kinds[round % 4];
        let game = game(vertices, (target, "1"), |rules| rules.colors = colors);
        let start = random_position(&mut random, &game, game.edges().len() - 6 - round / 4 % 2);
        if game.end(&start).is_none() && game.edges().len() - start.layer() <= 7 {
            let outcome = BruteForce::new(&game).value(&start).outcome;
            assert_eq!(certify(&game, &start, [usize::MAX, 1][round / 8 % 2]).0, outcome, "{game}: {start:?}");
            *if outcome == Outcome::Winner(Winner::Draw) { &mut draws } else { &mut wins } += 1;
        }
    }
    assert!(draws > 10 && wins > 10, "{draws} {wins}");
}

#[test]
fn whole_boards_take_few_nodes() {
    let boards = [
        (7, ("K3", "any"), Winner::Second, 5000),
        (8, ("K3", "2"), Winner::Second, 6000),
        (8, ("K4", "1"), Winner::Draw, 1000),
    ];
    for (vertices, kind, winner, most_nodes) in boards {
        let game = game(vertices, kind, |_| {});
        let (outcome, nodes) = certify(&game, &game.start(), 500);
        assert!(outcome == Outcome::Winner(winner) && nodes < most_nodes, "{game}: {outcome:?} in {nodes}");
    }
}

#[test]
fn what_a_narrow_search_has_settled_at_a_limit_is_true() {
    for (vertices, turns, players, moves) in
        [(8, "2", 2, "AB+AC DE+BD"), (7, "any", 2, "AB CD"), (7, "1", 3, "AB CD AE")]
    {
        let game = game(vertices, ("K3", turns), |rules| rules.players = players);
        let start = game.read_moves(&game.start(), moves).unwrap();
        let within = |nodes| {
            let budget = &Budget { nodes, ..Budget::with_memory(64 << 20) };
            in_pool(1, budget, || prove(Task::new(&game, &start), Run::alone(budget))).unwrap().unwrap()
        };
        let (nodes, mut prover, mut settled) = (within(u64::MAX).nodes, Prover::new(&game, 64 << 20), 0);
        let mut is_forced = |position: &Position, victim| {
            prover.decide(position, &Budget::unlimited()).outcome().unwrap().forces(victim)
        };
        for findings in [nodes / 8, nodes / 2, nodes - nodes / 8].map(within) {
            assert!(findings.claim.is_none() && findings.stop.is_some(), "{game}");
            for (&player, forced) in game.players().iter().zip(findings.forced) {
                assert!(forced.is_none_or(|forced| forced == is_forced(&start, player)), "{game}: {player:?}");
            }
            for (step, loses) in findings.losing.into_iter().filter_map(|(step, loses)| Some((step, loses?))) {
                let after = game.after(&start, step);
                assert_eq!(loses, is_forced(&after, start.mover()), "{game}: {step:?}");
                settled += u32::from(game.end(&after).is_none());
            }
        }
        assert!(settled > 0, "{game}");
    }
}
