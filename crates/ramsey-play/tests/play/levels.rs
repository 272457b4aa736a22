//! Seeded matches in each game of matches.txt, which the page's tests play too.

use crate::table_from;
use ramsey_lab::Bot;
use ramsey_play::{Computer, Level};
use ramsey_rules::{Game, Graph, Move, Position, Rules};
use ramsey_testkit::seeded;
use std::time::Duration;

type Contestant = Box<dyn FnMut(&Position) -> Move>;

fn game_of(flags: &str) -> Game {
    let mut rules = Rules::preset("sim").unwrap();
    for pair in Vec::from_iter(flags.split(' ')).chunks(2) {
        match *pair {
            ["--board", text] => rules.board = Graph::read_board(text, None).unwrap(),
            ["--target", text] => rules.targets = Rules::read_targets(text).unwrap(),
            ["--edges", text] => rules.turns = Rules::read_turns(text).unwrap(),
            ["--goal", text] => rules.goal = text.parse().unwrap(),
            ["--colors", text] => rules.colors = text.parse().unwrap(),
            ["--ending", text] => rules.ending = text.parse().unwrap(),
            ["--players", text] => rules.players = text.parse().unwrap(),
            _ => panic!("{pair:?}"),
        }
    }
    Game::new(rules).unwrap()
}

fn bot(game: &Game, name: &str) -> Contestant {
    let (game, bot, mut random) = (game.clone(), name.parse::<Bot>().unwrap(), seeded(name.len() as u64));
    Box::new(move |position| bot.choose(&game, position, &mut random).unwrap())
}

fn level(game: &Game, level: Level) -> Contestant {
    // With an hour for each edge, the clock never cuts a search short.
    let mut computer = Computer::new(game, level, Duration::from_secs(3600), 4 << 20, 10 + level as u64);
    if level == Level::Perfect {
        computer.use_table(table_from(game, &game.start()));
    }
    Box::new(move |position| computer.choose(position).unwrap().0)
}

/// A round is a game with the stronger in each seat, and the weaker in all the others.
/// Gives the games that the weaker lost, for one seat, less those that the stronger did.
fn lead_in_a_round(game: &Game, stronger: &mut Contestant, weaker: &mut Contestant) -> f64 {
    let lead_in_seat = |&seat| {
        let mut position = game.start();
        while game.end(&position).is_none() {
            let step = if position.mover() == seat { stronger(&position) } else { weaker(&position) };
            position = game.play(&position, step).unwrap();
        }
        let loser = game.end(&position).unwrap().loser;
        loser.map_or(0.0, |loser| if loser == seat { -1.0 } else { 1.0 / (game.players().len() - 1) as f64 })
    };
    game.players().iter().map(lead_in_seat).sum()
}

/// A sequential test: whether the stronger is the first to lead by ten games. It is short where the gap is wide.
fn wins_match(game: &Game, stronger: &mut Contestant, weaker: &mut Contestant) -> bool {
    let mut leads = (0..300).scan(0.0, |lead, _| {
        *lead += lead_in_a_round(game, stronger, weaker);
        Some(*lead)
    });
    leads.find(|lead: &f64| lead.abs() >= 10.0).is_some_and(|lead| lead > 0.0)
}

const GAMES: &str = include_str!("matches.txt");

#[test]
fn each_level_beats_the_one_below_it_and_easy_beats_random_play() {
    let mut upsets = Vec::new();
    for flags in GAMES.lines() {
        let game = game_of(flags);
        let mut weaker = bot(&game, "random");
        for this in [Level::Easy, Level::Medium, Level::Hard, Level::Perfect] {
            let mut stronger = level(&game, this);
            upsets.extend((!wins_match(&game, &mut stronger, &mut weaker)).then_some((flags, this)));
            weaker = stronger;
        }
    }
    assert_eq!(upsets, []);
}

#[test]
fn tree_search_never_loses_a_match_to_greedy_play() {
    let loses = |flags: &&str| {
        let game = game_of(flags);
        let (mut tree, mut greedy) = (bot(&game, "tree"), bot(&game, "greedy"));
        (0..20).map(|_| lead_in_a_round(&game, &mut tree, &mut greedy)).sum::<f64>() < 0.0
    };
    assert_eq!(Vec::from_iter(GAMES.lines().filter(loses)), [""; 0]);
}

#[test]
fn tree_search_beats_greedy_play_in_long_games_whose_turns_may_go_on() {
    for flags in ["--board K12 --edges any", "--board K13 --edges any --players 3"] {
        let game = game_of(flags);
        assert!(wins_match(&game, &mut bot(&game, "tree"), &mut bot(&game, "greedy")), "{flags}");
    }
}
