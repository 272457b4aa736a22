//! Sweep files. Every line that is reported must be one of the file's.
#![no_main]

use ramsey_lab::sweep::read_grids;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let lines = 1..=text.split('\n').count();
    match read_grids(text) {
        Ok(entries) => {
            assert!((1..=10_000).contains(&entries.len()));
            assert!(entries.iter().flat_map(|entry| &entry.settings).all(|setting| lines.contains(&setting.line)));
        }
        Err(error) => assert!(lines.contains(&error.line), "{error}"),
    }
});
