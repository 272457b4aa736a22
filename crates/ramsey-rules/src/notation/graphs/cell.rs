//! What a cell looks like.

use crate::notation::{end_names, vertex};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Number,
    Letter,
    /// `AB`, `ab` or `0-1`, but not a capitalized word such as `My`.
    Edge,
    Word,
}

pub fn kind(cell: &str) -> Kind {
    let is_capitalized = matches!(cell.as_bytes(), [b'A'..=b'Z', b'a'..=b'z']);
    match cell {
        _ if number(cell).is_some() => Kind::Number,
        _ if vertex(cell).is_some() => Kind::Letter,
        _ if end_names(cell).is_some() && !is_capitalized => Kind::Edge,
        _ => Kind::Word,
    }
}

/// Any number but `inf` and `NaN`, which are words.
pub fn number(cell: &str) -> Option<f64> {
    cell.parse().ok().filter(|number: &f64| number.is_finite())
}

/// A number written in digits alone.
pub fn integer(cell: &str) -> Option<usize> {
    cell.parse().ok().filter(|_| !cell.starts_with('+'))
}

/// A vertex's name: `3.0` and `3.00e+00` are `3`, as from a table of floats.
pub fn name(cell: &str) -> String {
    match number(cell) {
        Some(number) if number.fract() == 0.0 && cell.contains(['.', '+']) => number.to_string(),
        _ => cell.into(),
    }
}

/// The letters that a cell begins with, in lower case: `node` for `Node 1` and `node_id`.
pub fn stem(cell: &str) -> String {
    cell.chars().take_while(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect()
}
