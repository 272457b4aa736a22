//! Cancelling. The searches here are long and read nothing, so only they can call the test so often.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use ramsey_check::{Error, Options, Verified, check};

use crate::plain::{Game, Graph, pairs};
use crate::seal;

/// Says to stop at one call of the test only, counted from 0. Also returns how many calls there were.
fn cancel_at(call: usize, file: impl Read) -> (Result<Verified, Error>, usize) {
    let calls = Arc::new(AtomicUsize::new(0));
    let counter = calls.clone();
    let result = check(file, &Options::default().cancel_when(move || counter.fetch_add(1, Relaxed) == call));
    (result, Arc::into_inner(calls).expect("the result keeps the test alive").into_inner())
}

#[track_caller]
fn assert_cancels(file: impl Read) {
    let (result, calls) = cancel_at(50, file);
    assert!(matches!(result, Err(Error::Cancelled)) && calls == 51, "{:?} after {calls} calls", result.err());
}

fn graph(size: usize, has: impl Fn(usize, usize) -> bool) -> Graph {
    Graph { size, has: pairs(size).into_iter().map(|(u, v)| has(u, v)).collect() }
}

fn with_rule(game: &Game, rule: &str, body: &[u8]) -> Vec<u8> {
    seal(&game.header("second").replace("rules core", &format!("rules core {rule}")), body)
}

#[test]
fn in_the_search_for_a_long_cycle() {
    // Red has K25, which has many long paths and no cycle through all 26 vertices.
    let mut game = Game::sim(26);
    game.targets = vec![graph(26, |u, v| v == u + 1 || (u, v) == (0, 25)); 2];
    game.start.cells = pairs(26).into_iter().map(|(_, v)| u8::from(v < 25)).collect();
    assert_cancels(&seal(&game.header("second"), &[0, 0])[..]);

    // Nothing is colored, so only the listing of alive copies is long.
    game.start.cells.fill(0);
    (game.board, game.shared, game.stuck) = (graph(26, |_, v| v < 25), true, true);
    assert_cancels(&with_rule(&game, "nimbers", &[0, 6])[..]);
}

#[test]
fn in_the_search_of_the_rule_counting() {
    // Blue's plan is K3x6, so red must be shown unable to take 19 other edges of K11 with no cycle of 4.
    let mut game = Game::sim(11);
    game.targets = vec![graph(4, |u, v| (u + v) % 2 == 1), graph(3, |_, _| true)];
    game.stuck = true;
    let plan = pairs(11).into_iter().enumerate().filter(|&(_, (u, v))| u < 3 && (3..9).contains(&v));
    let body: Vec<u8> = [0, 5, 18].into_iter().chain(plan.map(|(pair, _)| pair as u8)).chain([1]).collect();
    assert_cancels(&with_rule(&game, "counting", &body)[..]);
}

#[test]
fn in_a_file_without_end() {
    assert_cancels(Game::sim(6).header("first").as_bytes().chain(io::repeat(0)));
    assert_cancels([0x50, 0x2a, 0x4d, 0x18, 0xff, 0xff, 0xff, 0xff].chain(io::repeat(0)));
}

#[test]
fn at_any_moment_there_is_no_verdict() {
    for name in ["core", "counting", "nimbers"] {
        let file = std::fs::read(format!("{}/tests/kept/version-1-{name}.cert.zst", env!("CARGO_MANIFEST_DIR")));
        let file = file.unwrap();
        let (result, calls) = cancel_at(usize::MAX, &file[..]);
        assert!(result.is_ok() && calls > 2, "{name}");
        for call in 0..calls {
            assert!(matches!(cancel_at(call, &file[..]).0, Err(Error::Cancelled)), "{name}, call {call}");
        }
    }
}

#[test]
fn options_and_results_cross_threads_and_unwinding() {
    fn accepts<T: Clone + Send + Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe>() {}
    accepts::<Options>();
    accepts::<Verified>();
}
