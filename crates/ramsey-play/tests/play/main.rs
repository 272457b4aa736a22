//! Opponents, sessions and pictures.

mod fingerprints;
mod learning;
mod levels;
mod opponent;

use ramsey_retrograde::estimate;
use ramsey_rules::{Game, Position, Rules};
use ramsey_run::{Budget, Run};
use ramsey_table::Table;

fn table_from(game: &Game, start: &Position) -> Table {
    let budget = Budget::with_memory(1 << 30);
    ramsey_play::temporary_table(
        game,
        start,
        &estimate(game, start, None, &Budget::unlimited()).unwrap(),
        Run::alone(&budget),
    )
    .unwrap()
}

fn preset_table(name: &str) -> Table {
    let game = Game::new(Rules::preset(name).unwrap()).unwrap();
    table_from(&game, &game.start())
}
