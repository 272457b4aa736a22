//! Confidence intervals for means, shares and medians.

use crate::Figure;
use statrs::distribution::{ContinuousCDF, StudentsT};
use std::f64::consts::LN_2;

/// The chance that an interval holds.
pub const CONFIDENCE: f64 = 0.95;
pub(crate) const RISK: f64 = 1.0 - CONFIDENCE;
/// A normal variable is within this many deviations of its mean with probability [`CONFIDENCE`].
const NORMAL_BOUND: f64 = 1.959_963_984_540_054;

/// A running mean and variance, by Welford's method.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Moments {
    pub count: u64,
    pub mean: f64,
    squared_deviations: f64,
}

impl Moments {
    pub fn add(&mut self, value: f64) {
        self.count += 1;
        let deviation = value - self.mean;
        self.mean += deviation / self.count as f64;
        self.squared_deviations += deviation * (value - self.mean);
    }

    /// Needs two values.
    pub fn standard_error(&self) -> f64 {
        let count = self.count as f64;
        (self.squared_deviations / (count - 1.0) / count).sqrt()
    }

    /// Half the width of Student's interval that misses the mean with probability `risk`.
    pub fn margin(&self, risk: f64) -> f64 {
        student_bound(self.count - 1, risk) * self.standard_error()
    }
}

/// The number that the size of Student's t exceeds with probability `risk`.
fn student_bound(freedom: u64, risk: f64) -> f64 {
    // More degrees of freedom would narrow an interval by under half a percent.
    let student = StudentsT::new(0.0, 1.0, freedom.min(1000) as f64).expect("a sample has two values");
    -student.inverse_cdf(risk / 2.0)
}

/// The share of a population that says yes, by Wilson's interval. An undecided answer may be either, so it counts
/// as no for the low end, as yes for the high end, and as half for the value.
pub(crate) fn share(yes: u64, undecided: u64, total: u64) -> Figure {
    if undecided == total {
        return Figure::Unknown;
    }
    let (count, square) = (total as f64, NORMAL_BOUND * NORMAL_BOUND);
    let low_end = |yes: u64| {
        let spread = NORMAL_BOUND * (yes as f64 * (total - yes) as f64 / count + square / 4.0).sqrt();
        if yes == 0 { 0.0 } else { (yes as f64 + square / 2.0 - spread) / (count + square) }
    };
    let value = (yes as f64 + undecided as f64 / 2.0) / count;
    Figure::Estimated { value, low: low_end(yes), high: 1.0 - low_end(total - yes - undecided) }
}

/// The median of a population, between two ranks of its sample. An infinite value stands for one that was cut off
/// above all the finite ones, so half of those make the median unknown.
pub(crate) fn median(mut sample: Vec<f64>) -> Figure {
    sample.sort_by(f64::total_cmp);
    let count = sample.len();
    let Some(&value) = sample.get(count / 2).filter(|value| value.is_finite()) else { return Figure::Unknown };
    // The number of values below the true median is binomial. Logarithms keep its small terms from vanishing.
    let (mut outside, mut log_chance, mut tail) = (0, -(count as f64) * LN_2, 0.0);
    while tail + log_chance.exp() <= RISK / 2.0 {
        tail += log_chance.exp();
        log_chance += ((count - outside) as f64 / (outside + 1) as f64).ln();
        outside += 1;
    }
    match outside {
        0 => Figure::Estimated { value, low: 0.0, high: f64::INFINITY },
        _ => Figure::Estimated { value, low: sample[outside - 1], high: sample[count - outside] },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn student_bounds_match_the_printed_tables() {
        let table = [(1, 0.05, 12.706), (2, 0.05, 4.303), (9, 0.01, 3.250), (30, 0.001, 3.646), (5000, 0.05, 1.962)];
        for (freedom, risk, bound) in table {
            assert!((student_bound(freedom, risk) - bound).abs() < 1e-3, "{freedom} at {risk}");
        }
    }

    #[test]
    fn shares_have_wilsons_interval_and_allow_for_the_undecided() {
        let ends = |figure| match figure {
            Figure::Estimated { low, high, .. } => [low, high].map(|end: f64| (end * 1e4).round()),
            _ => panic!("{figure:?}"),
        };
        assert_eq!(ends(share(50, 0, 100)), [4038.0, 5962.0]);
        assert_eq!(ends(share(0, 0, 10)), [0.0, 2775.0]);
        assert_eq!(ends(share(50, 50, 100)), [4038.0, 10000.0]);
        assert_eq!([share(0, 0, 0), share(0, 7, 7)], [Figure::Unknown; 2]);
    }

    #[test]
    fn medians_lie_between_ranks_and_are_unknown_when_cut_off() {
        let ranks = |count: u32| (1..=count).map(f64::from).collect::<Vec<_>>();
        assert_eq!(median(ranks(100)), Figure::Estimated { value: 51.0, low: 40.0, high: 61.0 });
        assert_eq!(median(ranks(6)), Figure::Estimated { value: 4.0, low: 1.0, high: 6.0 });
        assert_eq!(median(ranks(5)), Figure::Estimated { value: 3.0, low: 0.0, high: f64::INFINITY });
        assert_eq!(median([ranks(5), vec![f64::INFINITY; 5]].concat()), Figure::Unknown);
        assert_eq!(median(Vec::new()), Figure::Unknown);
    }
}
