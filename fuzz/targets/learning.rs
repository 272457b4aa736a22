//! Learning files, which must survive being saved again.
#![no_main]

use ramsey_play::LearningFile;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(file) = LearningFile::read(text) {
        assert_eq!(LearningFile::read(&file.to_text()).expect("its own text").games, file.games);
    }
});
