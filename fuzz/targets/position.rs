//! A byte that picks a game, then a text in any encoding that holds moves, edges, flags, graph6 or JSON. A position's
//! flags and a record's text must read back as the same.
#![no_main]
// The program has no library, so its readers are compiled in, with more than is called here.
#![allow(dead_code)]

#[path = "../../crates/ramsey/src/args/position.rs"]
mod args;
#[path = "../../crates/ramsey/src/failure.rs"]
mod failure;
#[path = "../../crates/ramsey/src/files.rs"]
mod files;
#[path = "../../crates/ramsey/src/commands/probe/line.rs"]
mod line;
#[path = "../../crates/ramsey/src/report.rs"]
mod report;

use ramsey_rules::{Game, Rules};
use std::sync::LazyLock;

static GAMES: LazyLock<Vec<Game>> = LazyLock::new(|| {
    let amended = |preset: &str, turns: &str, ending: &str| {
        let mut rules = Rules::preset(preset).unwrap();
        (rules.turns, rules.ending) = (Rules::read_turns(turns).unwrap(), ending.parse().unwrap());
        Game::new(rules).unwrap()
    };
    vec![
        amended("sim", "1", "draw"),
        amended("sim", "any", "stuck"),
        amended("sim4", "2-3:1", "draw"),
        amended("three-player", "2", "draw"),
        amended("three-color", "1-2", "stuck"),
        amended("hajnal", "1", "draw"),
    ]
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&pick, bytes)) = bytes.split_first() else { return };
    let Some(text) = files::clean_text(bytes.into()) else { return };
    let game = &GAMES[usize::from(pick) % GAMES.len()];
    if let Ok(record) = game.read_record(&game.start(), &text) {
        assert_eq!(game.read_record(&game.start(), &game.record_text(&game.start(), &record)), Ok(record));
    }
    if let Ok(position) = line::read_line(game, text.trim()) {
        let flags = game.position_flags(&position);
        assert_eq!(line::read_line(game, &flags).map_err(|failure| failure.message), Ok(position), "{flags}");
    }
});
