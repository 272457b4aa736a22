//! A domino on the first line, then a Domineering shape. The text of each must read back as the same.
#![no_main]

use ramsey_cgt::{Domino, Shape};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (domino, shape) = text.split_once('\n').unwrap_or(("", text));
    let domino = domino.parse::<Domino>().inspect(|&domino| assert_eq!(domino.to_string().parse(), Ok(domino)));
    let Ok(shape) = shape.parse::<Shape>() else { return };
    // Large rectangles would take all the time.
    if u64::from(shape.rows()) * u64::from(shape.columns()) <= 4096 {
        assert_eq!(shape.to_string().parse().as_ref(), Ok(&shape));
        if let Ok(after) = domino.and_then(|domino| shape.without(domino)) {
            assert_eq!(after.squares().count() + 2, shape.squares().count());
        }
    }
});
