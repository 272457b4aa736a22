//! Proof search against a table: the committed one of Sim on K7, or the one that `RAMSEY_TABLE` names.

use ramsey_run::Budget;
use ramsey_search::Prover;
use ramsey_table::Table;
use ramsey_testkit::{random_position, seeded};
use rand::Rng;
use std::collections::HashSet;

#[test]
fn agrees_with_the_table_on_random_positions() {
    let committed = concat!(env!("CARGO_MANIFEST_DIR"), "/../../data/sim-k7.table");
    let table = Table::open(std::env::var_os("RAMSEY_TABLE").unwrap_or(committed.into())).unwrap();
    let (game, mut random, mut outcomes) = (table.game(), seeded(4), HashSet::new());
    let mut prover = Prover::new(game, 64 << 20);
    for round in 0..2000 {
        // Some positions are searched afresh, and most with what earlier ones left.
        if round % 100 == 0 {
            prover.clear();
        }
        let steps = random.random_range(0..game.edges().len());
        let position = random_position(&mut random, game, steps);
        let expected = table.value(&position).unwrap().outcome;
        assert_eq!(prover.decide(&position, &Budget::unlimited()).outcome(), Some(expected), "{game}: {position:?}");
        outcomes.insert(expected);
    }
    assert!(outcomes.len() > 1);
}
