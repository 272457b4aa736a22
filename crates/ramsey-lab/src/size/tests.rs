use super::*;
use ramsey_rules::{Colors, Graph, Rules};
use ramsey_run::Budget;
use ramsey_testkit::{BruteForce, random_game, seeded};
use std::collections::BTreeSet;

const SETTINGS: Settings = Settings { seed: 1, batches: Some(20), walks: 200 };

fn size_with(game: &Game, settings: Settings, census_work: usize) -> Size {
    measure_with_census(game, settings, census_work, Run::alone(&Budget::with_memory(1 << 30))).unwrap()
}

fn amended(game: &Game, amend: impl FnOnce(&mut Rules)) -> Game {
    let mut rules = game.rules().clone();
    amend(&mut rules);
    Game::new(rules).unwrap()
}

fn on_board(board: &str) -> Game {
    amended(&Game::sim(2).unwrap(), |rules| rules.board = Graph::read_board(board, None).unwrap())
}

#[test]
fn regular_boards_have_their_known_groups() {
    let petersen = "IheA@GUAo";
    let hexagon_and_triangles = "AB BC CD DE EF FA GH HI IG JK KL LJ";
    for (board, order) in [(petersen, 120), ("C26", 52), ("K5x5", 28_800), (hexagon_and_triangles, 12 * 72)] {
        let index = cycle_index::cycle_index(&on_board(board), &Budget::unlimited()).unwrap().unwrap();
        assert_eq!(index.values().sum::<u128>(), order, "{board}");
    }
}

#[test]
fn a_board_with_too_many_symmetries_still_has_its_classes_counted() {
    let size = size_with(&on_board("AB CD EF GH IJ KL MN OP QR ST UV WX YZ"), SETTINGS, census::USUAL_WORK);
    assert_eq!(size.total, Counts { colorings: None, in_turn: None, classes: Figure::Computed(14) });
}

#[test]
fn polya_counts_match_the_published_sequences() {
    let three_states = [3u64, 10, 66, 792, 25_506, 2_302_938, 591_901_884];
    let four_states = [4u64, 20, 276, 10_688, 1_601_952];
    for (players, counts) in [(2, &three_states[..]), (3, &four_states[..])] {
        for (vertices, &count) in (2..).zip(counts) {
            let game = amended(&Game::sim(vertices).unwrap(), |rules| {
                (rules.players, rules.targets) = (players, rules.targets[..1].into())
            });
            let size = size_with(&game, Settings { batches: Some(0), ..SETTINGS }, 0);
            assert_eq!(size.total.colorings, Some(count.into()), "{game}");
        }
    }
}

#[test]
fn polya_counts_match_the_census_when_no_target_fits() {
    let random = &mut seeded(2);
    for _ in 0..150 {
        let game = amended(&random_game(random, 8), |rules| {
            let sizes = rules.targets.iter().map(|target| if *target == rules.targets[0] { "K9" } else { "K10" });
            rules.targets = sizes.map(|name| name.parse().unwrap()).collect();
        });
        for layer in size_with(&game, SETTINGS, usize::MAX).layers {
            let Figure::Computed(classes) = layer.classes else { panic!("{game}") };
            assert_eq!(layer.in_turn, Some(classes.into()), "{game}");
        }
    }
}

#[test]
fn the_census_finds_the_colorings_that_play_reaches() {
    let random = &mut seeded(3);
    for _ in 0..100 {
        let game = random_game(random, 6);
        let mut play = BruteForce::new(&game);
        play.value(&game.start());
        let classes: BTreeSet<_> =
            play.positions().map(|(position, _)| game.canonical(position.coloring()).0).collect();
        assert_eq!(
            size_with(&game, SETTINGS, usize::MAX).total.classes,
            Figure::Computed(classes.len() as u64),
            "{game}"
        );
    }
}

#[test]
fn walks_from_the_empty_board_cover_the_census_of_random_games() {
    let random = &mut seeded(4);
    let (mut estimated, mut games_with_a_miss) = (0, 0);
    for seed in 0..60 {
        let game = random_game(random, if seed % 2 == 0 { 10 } else { 7 });
        if game.edges().len() > 7 && (game.rules().colors == Colors::Three || game.players().len() == 3) {
            continue;
        }
        let exact = size_with(&game, SETTINGS, usize::MAX);
        let walked = size_with(&game, Settings { seed, walks: 100, ..SETTINGS }, 0);
        let pairs = walked.layers.iter().zip(&exact.layers).chain([(&walked.total, &exact.total)]);
        let misses = pairs.filter(|(walked, exact)| {
            let Figure::Computed(truth) = exact.classes else { panic!("{game}") };
            estimated += usize::from(matches!(walked.classes, Figure::Estimated { .. }));
            match walked.classes {
                Figure::Computed(value) => value != truth,
                Figure::Estimated { low, high, .. } => !(low..=high).contains(&(truth as f64)),
                Figure::Unknown => false,
            }
        });
        games_with_a_miss += usize::from(misses.count() > 0);
    }
    assert!(estimated > 200 && games_with_a_miss <= 2, "{estimated} figures, {games_with_a_miss} games with a miss");
}

#[test]
fn too_few_batches_give_no_estimate() {
    let size = size_with(&Game::sim(7).unwrap(), Settings { batches: Some(FEWEST_BATCHES - 1), ..SETTINGS }, 0);
    assert_eq!([size.layers[1].classes, size.total.classes], [Figure::Unknown; 2]);
}
