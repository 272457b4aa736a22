//! How far a value had come at a limit, and what it would take.

use crate::{Subject, words};
use bytesize::ByteSize;
use ramsey_retrograde::Engine;
use ramsey_run::Budget;
use serde::Serialize;
use std::fmt;
use std::time::{Duration, Instant};

/// Longer gives an estimate for larger games, and delays the end of a call that is already at its limit.
const TIME_TO_ESTIMATE: Duration = Duration::from_millis(300);

/// How far a value had come when it met a limit.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Unfinished {
    /// For a position: the colorings that were valued, up to symmetry.
    pub colorings: Option<u64>,
    /// For a Domineering shape: the regions that were valued, up to symmetry.
    pub regions: Option<u64>,
    /// The different values that were found.
    pub values: u64,
    /// The memory in its tables. One that grows needs room for a larger copy beside it.
    pub memory_bytes: u64,
    /// How long it had run.
    pub seconds: f64,
    /// `None` if what it needs is unknown.
    pub estimate: Option<Needs>,
}

/// An estimate of the least that the value of a position takes.
///
/// It samples only the colorings that alternating play reaches. A value needs those of any order of play, which are
/// more, so the figures lean low.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Needs {
    /// The colorings, up to symmetry.
    pub colorings: f64,
    /// The memory for their entries alone.
    pub memory_bytes: f64,
    /// Their time at the pace so far, if any was valued.
    pub seconds: Option<f64>,
}

impl Needs {
    /// `None` if sampling is too slow, or tells no more than the colorings that were valued in that time.
    pub(super) fn estimate(subject: &Subject, entry_bytes: usize, valued: u64, time: Duration) -> Option<Needs> {
        let budget = Budget::unlimited().until(Instant::now() + TIME_TO_ESTIMATE);
        let sample = || ramsey_retrograde::estimate(&subject.game, &subject.position, Some(Engine::General), &budget);
        let colorings = budget.watch(|| subject.final_value().is_none().then(sample)).ok()??.ok()?.classes.round();
        let seconds = (valued > 0).then(|| colorings * time.as_secs_f64() / valued as f64);
        (colorings > valued as f64).then_some(Needs {
            colorings,
            memory_bytes: colorings * entry_bytes as f64,
            seconds,
        })
    }
}

impl fmt::Display for Unfinished {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "In {:.1} seconds, ", self.seconds)?;
        for (count, things) in [(self.colorings, "colorings"), (self.regions, "regions")] {
            count.map_or(Ok(()), |count| write!(f, "{} {things} were valued and ", words::count(count)))?;
        }
        write!(f, "the memory in tables reached {}. ", ByteSize(self.memory_bytes))?;
        let Some(Needs { colorings, memory_bytes, seconds }) = self.estimate else {
            return f.write_str("How much more it needs is unknown");
        };
        let (colorings, memory) = (words::rough_count(colorings), words::rough_size(memory_bytes));
        let time = seconds.map(|seconds| format!(" and, at this pace, {}", words::rough_time(seconds)));
        let time = time.unwrap_or_default();
        write!(f, "By an estimate that leans low, it needs {colorings} colorings, which take {memory} of memory{time}")
    }
}
