//! What a table would cost a run.

use crate::{Engine, json, words};
use ramsey_retrograde::Estimate;
use ramsey_run::Run;
use serde::Serialize;
use std::fmt;

/// What a table would cost. The figures come from sampling, and are good to a small factor.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Forecast {
    /// What would make the table.
    #[serde(serialize_with = "json::text")]
    pub engine: Engine,
    /// The classes of positions.
    pub classes: f64,
    /// For each rank.
    pub memory_bytes: f64,
    /// The size of the table.
    pub disk_bytes: f64,
    /// On the context's threads and ranks.
    pub seconds: f64,
    /// Whether the memory is allowed.
    pub fits: bool,
    /// The memory that is allowed.
    #[serde(skip)]
    pub allowed_bytes: u64,
    /// Sampling stopped early, on a game far too large, so every figure is too low.
    #[serde(skip)]
    pub is_partial: bool,
}

impl Forecast {
    pub(crate) fn new(estimate: &Estimate, run: Run) -> Forecast {
        let (ranks, allowed_bytes) = (run.ranks.count(), run.budget.memory);
        Forecast {
            engine: estimate.engine,
            classes: estimate.classes.round(),
            memory_bytes: estimate.memory_apiece(ranks).round(),
            disk_bytes: estimate.disk.round(),
            seconds: estimate.cpu_seconds() / (ranks * rayon::current_num_threads()) as f64,
            fits: estimate.memory_apiece(ranks) <= allowed_bytes as f64,
            allowed_bytes,
            is_partial: estimate.is_partial,
        }
    }
}

impl fmt::Display for Forecast {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [memory, disk] = [self.memory_bytes, self.disk_bytes].map(words::rough_size);
        let classes = words::rough_count(self.classes);
        let (more, time) = (if self.is_partial { "more than " } else { "" }, words::rough_time(self.seconds));
        write!(f, "its table is estimated at {more}{classes} classes, {memory} of memory, {disk} of disk and {time}")
    }
}
