//! A number, and how well it is known.

use serde::{Serialize, Serializer};

/// A number, and how well it is known. It serializes to `status`, `value`, `low` and `high`, where an estimate keeps six
/// digits and its interval is rounded outward.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    /// Counted exactly, with no certificate. Its `status` is `proved`.
    Computed(u64),
    /// From a sample.
    Estimated {
        /// The best guess.
        value: f64,
        /// Where its confidence interval begins.
        low: f64,
        /// Where that ends: infinite, if the sample gives no upper bound.
        high: f64,
    },
    /// The budget was not enough.
    Unknown,
}

#[derive(Serialize)]
struct Fields {
    status: &'static str,
    value: Number,
    low: Number,
    high: Number,
}

#[derive(Clone, Copy, Serialize)]
#[serde(untagged)]
enum Number {
    Whole(u64),
    Real(f64),
    Unknown,
}

impl Serialize for Figure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (status, [value, low, high]) = match *self {
            Figure::Computed(count) => ("proved", [Number::Whole(count); 3]),
            Figure::Estimated { value, low, high } => {
                ("estimated", [rounded(value, f64::round), rounded(low, f64::floor), rounded(high, f64::ceil)])
            }
            Figure::Unknown => ("unknown", [Number::Unknown; 3]),
        };
        Fields { status, value, low, high }.serialize(serializer)
    }
}

/// A whole number that a double holds exactly stays whole. Others keep six digits, since more would be noise.
fn rounded(number: f64, round: fn(f64) -> f64) -> Number {
    match number.fract() == 0.0 && number < 1e15 {
        true => Number::Whole(number as u64),
        false => Number::Real(significant(number, 6, round)),
    }
}

/// The number with only its first digits, of which `round` decides the last.
pub fn significant(number: f64, digits: i32, round: fn(f64) -> f64) -> f64 {
    if !number.is_normal() {
        return number;
    }
    let exponent = number.log10().floor() as i32 + 1 - digits;
    // By way of text, so that the result prints with no more digits than it has.
    format!("{}e{exponent}", round(number / 10f64.powi(exponent))).parse().expect("it is a number")
}
