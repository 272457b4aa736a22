//! Expressions of Conway games. A value's text must read back as that value.
#![no_main]

use ramsey_cgt::{Arena, Expression, Limits, Notation, Statement};
use std::time::{Duration, Instant};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(Statement::Game(expression) | Statement::Comparison(_, _, expression)) = text.parse() else { return };
    let limits = Limits::default().memory(16 << 20).deadline(Instant::now() + Duration::from_millis(20));
    let mut arena = Arena::with_limits(limits);
    let Ok(value) = expression.evaluate(&mut arena) else { return };
    for notation in [Notation::Braces, Notation::Named] {
        let Ok(printed) = arena.text(value, notation) else { continue };
        if let Ok(again) = printed.parse::<Expression>().expect("printed text parses").evaluate(&mut arena) {
            assert_eq!(again, value, "{printed}");
        }
    }
});
