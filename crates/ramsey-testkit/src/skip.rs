//! Tests that this processor cannot run say so.

use std::io::Write;

/// Returns the token for some instructions. If there is none, reports that this test skips their path.
pub fn or_skip<Token>(token: Option<Token>) -> Option<Token> {
    if token.is_none() {
        let (test, lacking) = (std::thread::current(), std::any::type_name::<Token>());
        // The harness would swallow `eprintln!` in a test that passes.
        let _ = writeln!(std::io::stderr(), "SKIPPED: the path for {lacking} in {}", test.name().unwrap_or("a test"));
    }
    token
}
