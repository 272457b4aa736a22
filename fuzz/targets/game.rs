//! The values of the game's flags: targets, turns, and then a board as a name, graph6 or an edge list. A game's own
//! values must read back as that game.
#![no_main]

use ramsey_rules::{Game, Graph, InputError, Rules};

fn read(targets: &str, turns: &str, board: &str) -> Result<Game, InputError> {
    let parts = (Rules::read_targets(targets), Rules::read_turns(turns), Graph::read_board(board, None));
    let mut rules = Rules::preset("sim")?;
    (rules.targets, rules.turns, rules.board) = (parts.0?, parts.1?, parts.2?);
    Game::new(rules)
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let [targets, turns, board] = text.splitn(3, '\n').collect::<Vec<_>>()[..] else { return };
    if let Ok(padded) = Graph::read_board(board, Some(9)) {
        assert_eq!(Graph::from_graph6(&padded.to_graph6()), Ok(padded));
    }
    if let Ok(game) = read(targets, turns, board) {
        let again = read(&game.target_text(), &game.edges_text(), &game.board_text()).expect("its own values");
        assert_eq!((again.board(), again.flags()), (game.board(), game.flags()));
    }
});
