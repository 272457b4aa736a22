//! The values of the game's flags: targets, turns, and then a board in any form. A game's own values must read back
//! as that game, and the account of a reading must match its graph.
#![no_main]

use ramsey_rules::{Color, Coloring, Game, Graph, InputError, Rules};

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
    if let Ok((graph, reading)) = Graph::read(board, None) {
        assert_eq!((reading.vertices, reading.edges), (graph.order(), graph.edges().len()));
        assert!(reading.names.len() <= graph.order() && reading.notes.iter().all(|note| !note.to_string().is_empty()));
    }
    let mut coloring = Coloring::default();
    if let Ok(reading) = Game::sim(6).unwrap().read_color(&mut coloring, Color::Red, board) {
        assert_eq!(reading.edges, coloring.len());
    }
    if let Ok(game) = read(targets, turns, board) {
        let again = read(&game.target_text(), &game.edges_text(), &game.board_text()).expect("its own values");
        assert_eq!((again.board(), again.flags()), (game.board(), game.flags()));
    }
});
