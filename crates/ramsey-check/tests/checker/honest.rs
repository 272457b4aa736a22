//! True certificates are accepted, and described rightly.

use std::collections::HashSet;

use ramsey_check::{Claim, Error, Options, check};
use rand::Rng;

use crate::plain::{Game, Graph, Position, Solver, pairs};
use crate::random::{self, seeded};
use crate::writer::{certify, lemma_head, number};
use crate::{judge, seal};

fn graph(size: usize, word: &str) -> Graph {
    Graph { size, has: word.chars().map(|cell| cell == '1').collect() }
}

fn describe(game: &Game) -> String {
    let (header, body) = certify(game, &mut seeded(0));
    judge(&seal(&header, &body)).unwrap().describe()
}

#[test]
fn random_games_of_every_kind() {
    let (mut kinds, mut lemmas) = (HashSet::new(), 0);
    for seed in 0..1200 {
        let random = &mut seeded(seed);
        let game = random::game(random);
        let (header, body) = certify(&game, random);
        let verified = judge(&seal(&header, &body)).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        assert_eq!(format!("{}\n", verified.header().text()), header);
        let claim = match verified.header().claim() {
            Claim::CanBeForcedToLose(loses) => loses.map(|loses| if loses { "yes" } else { "no" }).join(" "),
            claim => format!("{claim:?}").to_lowercase(),
        };
        assert!(header.contains(&format!("\nclaim {claim}\n")), "seed {seed}");
        assert!(verified.describe().ends_with('.'));
        lemmas += verified.lemmas();
        kinds.insert((game.goal, game.stuck, game.shared, game.turns.len(), game.targets.len()));
    }
    // Own or 1 to 3 shared colors, for four kinds of `avoid` and for `achieve`; and the two one-sided goals.
    assert_eq!(kinds.len(), 4 * 5 + 2);
    assert!(lemmas > 10_000, "{lemmas}");
}

/// Red has one edge left, and a lemma says that red loses as Maker: right unless that edge completes the target.
#[test]
fn completing_a_target_agrees_with_listing_its_copies() {
    let mut verdicts = [0, 0];
    for seed in 0..300 {
        let random = &mut seeded(seed);
        let size = random.random_range(3..=7);
        let mut game = Game { goal: "maker-breaker".into(), ..Game::sim(size) };
        let target_size = random.random_range(2..=size);
        game.targets[0] = random::target(random, target_size);
        game.start.cells.fill(2);
        let solver = Solver::new(&game);
        for _ in 0..12 {
            let density = random.random_range(0.2..0.9);
            let mut cells: Vec<_> = random::graph(random, size, density).has.iter().map(|&red| 2 - red as u8).collect();
            let last = random.random_range(0..cells.len());
            cells[last] = 1;
            let completes = solver.in_copy(&cells, last);
            cells[last] = 0;
            let body = [lemma_head(&Position { cells, mover: 0, taken: 0 }), vec![0, 0]].concat();
            assert_eq!(judge(&seal(&game.header("second"), &body)).is_err(), completes, "seed {seed}");
            verdicts[completes as usize] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 1000), "{verdicts:?}");
}

#[test]
fn a_proof_down_the_largest_board_fits_a_small_stack() {
    // Blue colors all of K26 in one turn and so completes it, which is no proof that red loses.
    let mut game = Game { turns: vec![(1, None); 2], ..Game::sim(26) };
    game.targets = vec![game.board.clone(); 2];
    game.start.mover = 1;
    let body: Vec<u8> = std::iter::once(0).chain((0..325).flat_map(|pair| number(16 + pair))).collect();
    let file = seal(&game.header("second"), &body);
    let thread = std::thread::Builder::new().stack_size(256 << 10).spawn(move || check(&file[..], &Options::default()));
    let error = thread.unwrap().join().unwrap().unwrap_err().to_string();
    assert!(error.contains("coloring YZ blue completes a target"), "{error}");
}

#[test]
fn the_example_of_the_specification() {
    let header = Game::sim(3).header("second").replace("target 3 111", "target 3 110");
    let body = [1, 1, 0, 1, 0x11, 0, 0, 0, 1, 0, 0, 1, 2, 1, 0, 0, 2, 1, 1, 0, 2, 0, 1];
    assert_eq!(judge(&seal(&header, &body)).unwrap().header().claim(), Claim::Second);
}

#[test]
fn the_counts_and_the_digest() {
    // Sim on K2: a lemma for the start in the first part, and none in the second.
    let file = seal(&Game::sim(2).header("draw"), &[1, 0, 0, 0, 16, 0, 1, 0, 1, 0, 0, 0]);
    let verified = judge(&file).unwrap();
    assert_eq!((verified.lemmas(), verified.steps()), (1, 3));
    let checksum: String = file[file.len() - 32..].iter().map(|byte| format!("{byte:02x}")).collect();
    assert_eq!(verified.digest(), checksum);
}

#[test]
fn a_number_may_have_up_to_five_bytes() {
    let header = Game::sim(2).header("draw");
    judge(&seal(&header, &[0, 0x90, 0x80, 0x80, 0x80, 0, 0, 0])).unwrap();
    crate::assert_forged(&seal(&header, &[0, 0x90, 0x80, 0x80, 0x80, 0x80, 0, 0, 0]), "more than 5 bytes");
}

#[test]
fn many_lemmas_cross_buffers_and_meet_the_memory_limit() {
    // Sim on K2, with 100,000 lemmas of one byte for the start, of which the last proof cites the first.
    let lemmas = [1, 0, 0, 0, 16].repeat(100_000);
    let file = seal(&Game::sim(2).header("draw"), &[lemmas, vec![0, 1], number(99_999), vec![0, 1, 0, 0]].concat());
    let within = |limit| check(&file[..], &Options::default().memory(limit));
    assert_eq!(within(120_000).unwrap().lemmas(), 100_000);
    assert!(matches!(within(90_000), Err(Error::Memory { needed: 90_001.., limit: Some(90_000) })));
}

#[test]
fn games_in_words() {
    let sim = "Perfect play draws the avoidance game on K4 (target K3; 1 edge a turn), from the empty board.";
    assert_eq!(describe(&Game::sim(4)), sim);

    let mut game = Game { stuck: true, turns: vec![(1, None), (2, Some(3))], ..Game::sim(4) };
    game.targets = vec![graph(4, "101101"), graph(4, "101001")];
    game.start = Position { cells: vec![1, 2, 2, 1, 1, 1], mover: 1, taken: 1 };
    assert_eq!(
        describe(&game),
        "The first player wins the avoidance game on K4 (targets C4 in red and P4 in blue; 1 or more edges a turn for \
         the first player and 2 to 3 edges for the second; a player with no safe move loses), from red AB AD BD CD \
         and blue AC BC with the second player to move, 1 edge into the turn."
    );

    let game = Game { shared: true, turns: vec![(1, Some(1)); 3], targets: vec![graph(3, "111")], ..Game::sim(3) };
    assert_eq!(
        describe(&game),
        "The other two can force the third player to lose, but not the first player and the second player, in the \
         three-player avoidance game on K3 (target K3; 1 edge a turn; 1 shared color), from the empty board."
    );

    let bipartite = Graph { size: 5, has: pairs(5).iter().map(|&(u, v)| (u < 2) != (v < 2)).collect() };
    for (board, name) in [
        (bipartite, "K2x3"),
        (graph(4, "000111"), "S3"),
        (graph(4, "100001"), "the graph AB CD of 4 vertices"),
        (graph(4, "111000"), "the graph AB AC BC of 4 vertices"),
        (graph(3, "000"), "3 vertices with no edges"),
    ] {
        let words = describe(&Game { board: board.clone(), ..Game::sim(board.size) });
        assert!(words.contains(&format!(" on {name} (")), "{words}");
    }
}
