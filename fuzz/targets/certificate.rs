//! The checker, on a header and a body to which the right digest is added.
#![no_main]

use ramsey_check::{Options, check};
use sha2::{Digest, Sha256};

libfuzzer_sys::fuzz_target!(|content: &[u8]| {
    let (options, digest) = (Options::default().memory(64 << 20), Sha256::digest(content));
    if let Ok(verified) = check([content, &digest].concat().as_slice(), &options) {
        assert_eq!(verified.digest(), format!("{digest:x}"));
        assert!(verified.describe().ends_with('.'));
    }
});
