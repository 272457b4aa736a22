//! A number, and how well it is known.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    /// Counted exactly.
    Proved(u64),
    /// From a sample, with a confidence interval. `high` is infinite if the sample gives no upper bound.
    Estimated {
        value: f64,
        low: f64,
        high: f64,
    },
    Unknown,
}

impl Figure {
    pub fn status(self) -> &'static str {
        match self {
            Figure::Proved(_) => "proved",
            Figure::Estimated { .. } => "estimated",
            Figure::Unknown => "unknown",
        }
    }
}
