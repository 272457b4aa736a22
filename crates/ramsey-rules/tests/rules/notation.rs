use crate::game;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ramsey_rules::{Color, Coloring, Colors, Ending, Game, Graph, InputErrorKind, Player, Rules, Setup, Turn};
use ramsey_testkit::{random_game, seeded};
use rand::Rng;
use rand::seq::IndexedRandom;

fn with_turns(turns: &str) -> Game {
    game("K6", |rules| rules.turns = Rules::read_turns(turns).unwrap())
}

#[test]
fn spelling_changes_nothing() {
    let sim = Game::sim(6).unwrap();
    let expected = sim.read_moves(&sim.start(), "AB CD AC").unwrap();
    for text in ["ba,dc;ca", "\u{feff}1. A-B 2-3 # AD\r\n2.0-2\r\n", "AB:r\tCD:Blue\rAC", "1. AB 1... CD 2. A–C"] {
        assert_eq!(sim.read_moves(&sim.start(), text), Ok(expected), "{text:?}");
    }
    let plus = with_turns("any");
    let expected = plus.read_moves(&plus.start(), "AB+CD EF+").unwrap();
    assert_eq!(expected.turn(), Turn { player: Player::Second, taken: 1 });
    for text in ["AB + CD\nEF +", "AB+CD+stop EF+", "AB+ CD+ stop EF+", "AB+CD STOP EF+"] {
        assert_eq!(plus.read_moves(&plus.start(), text), Ok(expected), "{text:?}");
    }
}

#[test]
fn a_bad_move_is_named_with_its_place_and_reason() {
    let (sim, pairs) = (Game::sim(6).unwrap(), with_turns("2"));
    let stuck = game("K6", |rules| rules.ending = Ending::Stuck);
    let shared = game("K6", |rules| rules.colors = Colors::Two);
    for (game, text, place, reason) in [
        (&sim, "AB BA", "move 2 (`BA`)", "already red"),
        (&sim, "AB CG", "move 2 (`CG`)", "off the board"),
        (&sim, "0-99", "move 1", "off the board"),
        (&sim, "AA", "move 1", "loop"),
        (&sim, "01", "move 1", "not an edge"),
        (&sim, "AB+CD", "move 1", "over after 1"),
        (&sim, "AB+", "move 1", "leaves the turn open"),
        (&sim, "AB:b", "move 1", "cannot use blue"),
        (&sim, "stop", "move 1", "owes 1"),
        (&sim, "AB DE AC DF BC AD", "move 6", "already over"),
        (&pairs, "AB CD", "move 1", "owes 1"),
        (&stuck, "AB DE AC DF BC", "move 5", "illegal"),
        (&shared, "AB", "move 1", "pick one"),
        (&shared, "AB:g", "move 1", "cannot use green"),
        (&game("K2x2", |_| ()), "AB", "move 1", "not an edge of the board"),
    ] {
        let error = game.read_moves(&game.start(), text).unwrap_err();
        assert!(error.place().unwrap().starts_with(place) && error.cause().contains(reason), "{text}: {error}");
        assert_eq!(error.to_string(), format!("{}: {}", error.place().unwrap(), error.cause()));
    }
}

#[test]
fn what_is_printed_reads_back() {
    let mut random = seeded(4);
    for _ in 0..500 {
        let game = random_game(&mut random, 15);
        let (mut position, mut record) = (game.start(), Vec::new());
        for _ in 0..random.random_range(0..20) {
            let moves = game.moves(&position);
            assert_eq!(moves.is_empty(), game.end(&position).is_some());
            let Some(&step) = moves.choose(&mut random) else { break };
            assert_eq!(game.read_move(&position, &game.move_text(step)), Ok(step));
            position = game.play(&position, step).unwrap();
            record.push(step);
        }
        let text = game.record_text(&game.start(), &record);
        assert_eq!(game.read_record(&game.start(), &text), Ok(record), "{game}: {text}");

        let mut setup =
            Setup { to_move: Some(position.mover()), taken: Some(position.turn().taken), ..Setup::default() };
        for &color in game.colors() {
            game.read_edges(&mut setup.coloring, color, &position.coloring().edges(color).to_string()).unwrap();
        }
        assert_eq!(game.set_up(&setup), Ok(position), "{game}: {text}");
        assert_eq!(Graph::read_board(&game.board_text(), None).as_ref(), Ok(game.board()));
        assert_eq!(Rules::read_targets(&game.target_text()).unwrap()[0], game.rules().targets[0]);
    }
}

#[test]
fn a_setup_finds_the_mover_or_asks() {
    let turn = |game: &Game, red: &str, blue: &str| {
        let mut setup = Setup::default();
        game.read_edges(&mut setup.coloring, Color::Red, red)?;
        game.read_edges(&mut setup.coloring, Color::Blue, blue)?;
        game.set_up(&setup).map(|position| (position.mover(), position.turn().taken))
    };
    let sim = Game::sim(6).unwrap();
    assert_eq!(turn(&sim, "AB AC", "CD"), Ok((Player::Second, 0)));
    assert_eq!(turn(&sim, "Eo??", "2 3"), Ok((Player::Second, 0)));
    assert_eq!(turn(&with_turns("2"), "AB", ""), Ok((Player::First, 1)));
    assert_eq!(turn(&sim, "AB AC", "").unwrap_err().kind(), InputErrorKind::MoverNeeded);
    assert_eq!(turn(&with_turns("any"), "AB AC", "CD").unwrap_err().kind(), InputErrorKind::MoverNeeded);
    for (game, red, blue, reason) in [
        (&sim, "AB", "BA", "already red"),
        (&sim, "AB AC BC", "DE DF EF", "both have"),
        (&sim, "DQc", "", "5 vertices"),
    ] {
        assert!(turn(game, red, blue).unwrap_err().to_string().contains(reason), "{red} | {blue}");
    }
}

#[test]
fn edges_and_graph6_are_not_taken_for_each_other() {
    let red = |vertices: usize, text: &str| {
        let mut coloring = Coloring::default();
        Game::sim(vertices)?
            .read_edges(&mut coloring, Color::Red, text)
            .map(|()| coloring.edges(Color::Red).to_string())
    };
    assert_eq!(red(9, "HA{???}"), Ok(Graph::from_graph6("HA{???}").unwrap().edges().to_string()));
    assert_eq!(red(4, "CB"), Ok("BC".into()));
    assert_eq!(red(4, ">>graph6<<CE"), Ok("AD BD".into()));
    assert!(red(4, "CE").unwrap_err().to_string().contains("no edge of the board"));
}

#[test]
fn taken_means_the_same_with_and_without_the_mover() {
    let game = with_turns("any");
    let mut setup = Setup { taken: Some(3), ..Setup::default() };
    game.read_edges(&mut setup.coloring, Color::Red, "AB CD EF").unwrap();
    assert_eq!(game.set_up(&setup).unwrap(), game.set_up(&Setup { to_move: Some(Player::First), ..setup }).unwrap());
    let too_many = Game::sim(6).unwrap().set_up(&Setup { taken: Some(5), ..Setup::default() });
    assert_eq!(too_many.unwrap_err().kind(), InputErrorKind::TakenDoesNotFit);
}

#[test]
fn boards_read_in_every_form() {
    let path = Graph::read_board("P4", None).unwrap();
    for text in [
        "Ch",
        ">>graph6<<Ch\r\n",
        "# a path\nCh",
        "0 1\n1 2\n2 3",
        "0 1 {}\n1 2 {'weight': 2}\n2 3 {}",
        "a,b\r\n\r\nb;c\nC\tD",
        "AB BC 2-3",
        "AB;BC;CD",
    ] {
        assert_eq!(Graph::read_board(text, None), Ok(path), "{text:?}");
    }
    assert_eq!(Graph::read_board("0 1", Some(5)).unwrap().order(), 5);
    for (text, reason) in [
        ("0 1\n2 2", "loop"),
        ("Chh", "characters"),
        ("Bx", "spare bits"),
        ("Ch\nC~", "2 graphs"),
        ("DQc\nDQc", "2 graphs"),
        ("0 1 5\n", "not an edge"),
        ("", "no edges"),
        ("0,1\n#REF!,2", "spreadsheet"),
        ("K3,3", "K3x3"),
        ("AB {x} CD {y}", "not an edge"),
        ("0 1 {} 2 3 {}", "not an edge"),
        ("0 26", "off the board"),
    ] {
        let message = Graph::read_board(text, None).unwrap_err().to_string();
        assert!(message.contains(reason), "{text:?}: {message}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    /// Most of this text is refused. None of it may panic, and what is accepted must print back.
    #[test]
    fn stray_text_is_refused_or_reads_back(text in "([A-Hkpsx0-9+:.,#?~ é–\n-]|stop|>>graph6<<){0,8}") {
        let game = with_turns("1-2");
        if let Ok(record) = game.read_record(&game.start(), &text) {
            prop_assert_eq!(game.read_record(&game.start(), &game.record_text(&game.start(), &record)), Ok(record));
        }
        if let Ok(board) = Graph::read_board(&text, None) {
            prop_assert_eq!(Graph::from_graph6(&board.to_graph6()), Ok(board));
        }
        let mut coloring = Coloring::default();
        if game.read_edges(&mut coloring, Color::Red, &text).is_ok() {
            prop_assert!(coloring.iter().all(|(edge, _)| edge.ends().1 < 6));
        }
    }
}

/// Records, learning files and default file names hold these texts.
#[test]
fn flags_and_file_stems_never_change() {
    let game = game("D^{", |rules| {
        (rules.targets, rules.turns) = (Rules::read_targets("K3,C4").unwrap(), Rules::read_turns("1:2").unwrap());
    });
    let start = game.read_moves(&game.start(), "AC AD+BC").unwrap();
    assert_eq!(game.flags(), "--board 'D^{' --target K3,C4 --edges 1:2");
    assert_eq!(game.position_flags(&start), "--red AC --blue 'AD BC' --to-move first");
    assert_eq!(game.file_stem(&start), "sim-571991a5b31c-target-k3-c4-edges-1v2-from-51f5a404bc7a");
}
