//! Strategy files, which must survive being saved again, and then fit a game or be refused.
#![no_main]

use ramsey_rules::Game;
use ramsey_strategy::{Playbook, Seat, Strategy};
use std::sync::LazyLock;

static SIM: LazyLock<Game> = LazyLock::new(|| Game::sim(6).unwrap());

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(strategy) = text.parse::<Strategy>() else { return };
    let saved = strategy.to_string();
    assert_eq!(saved.parse::<Strategy>().expect("its own text").to_string(), saved);
    if let Err(error) = Playbook::new(Seat::new(&SIM, strategy.player).unwrap(), &strategy) {
        assert!((1..=text.lines().count()).contains(&error.line), "{error}");
    }
});
