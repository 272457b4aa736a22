//! A byte that picks a game, then a text that holds moves, edges, flags, graph6 or JSON. A position's
//! flags and a record's text must read back as the same.
#![no_main]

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
    let Ok(text) = str::from_utf8(bytes) else { return };
    let game = &GAMES[usize::from(pick) % GAMES.len()];
    if let Ok(record) = game.read_record(&game.start(), text) {
        assert_eq!(game.read_record(&game.start(), &game.record_text(&game.start(), &record)), Ok(record));
    }
    let read =
        |line: &str| ramsey::read_line(game, line, &ramsey::Context::default()).map_err(|error| error.to_string());
    if let Ok(position) = read(text.trim()) {
        let flags = game.position_flags(&position);
        assert_eq!(read(&flags), Ok(position), "{flags}");
    }
});
