//! The number of classes in each layer of a game: counted where a layer is small, and estimated elsewhere.

mod census;
mod cycle_index;
mod polya;
mod tallies;
mod walk;

use crate::Figure;
use crate::statistics::{Moments, RISK};
use crate::trials::{random_for, run_trials, workers};
use census::Census;
use num_bigint::BigUint;
use ramsey_rules::Game;
use ramsey_run::{Limit, Run, RunError};
use tallies::Tallies;

/// With fewer batches their spread says too little.
pub const FEWEST_BATCHES: u64 = 10;
/// Where batches disagree by more than this, as standard error over mean, a few lucky ones make up the mean, and
/// intervals fail to cover.
const MOST_RELATIVE_ERROR: f64 = 0.1;
/// The total's part of the risk. The estimated layers share the rest, so that all intervals hold together.
const TOTAL_RISK: f64 = RISK / 5.0;
/// Counts reach 1e169, so they are scaled by this, 2^-250, before they are squared.
const SCALE: f64 = f64::from_bits((1023 - 250) << 52);

/// How much to sample.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// Decides every random choice.
    pub seed: u64,
    /// Independent estimates. `None` goes on until the time is up.
    pub batches: Option<u64>,
    /// Walks in each batch.
    pub walks: usize,
}

/// Counts up to symmetry. An exact count is `None` if it would take too long.
#[derive(Clone, Debug, PartialEq)]
pub struct Counts {
    /// All colorings, with or without a target.
    pub colorings: Option<BigUint>,
    /// Those among them in which each player has a number of edges that the turns allow.
    pub in_turn: Option<BigUint>,
    /// Those among them with no target.
    pub classes: Figure,
}

/// What a run found.
#[derive(Clone, Debug, PartialEq)]
pub struct Size {
    /// For each number of colored edges.
    pub layers: Vec<Counts>,
    /// Over all layers.
    pub total: Counts,
    /// Batches that were finished. None is needed if every layer could be counted.
    pub batches: u64,
    /// What cut the run short.
    pub stop: Option<Limit>,
}

/// Counts what can be counted, and then walks until the batches are done or the budget runs out.
pub fn measure(game: &Game, settings: Settings, run: Run) -> Result<Size, RunError> {
    measure_with_census(game, settings, census::USUAL_WORK, run)
}

fn measure_with_census(game: &Game, settings: Settings, census_work: usize, run: Run) -> Result<Size, RunError> {
    let bytes = walk::bytes(settings.walks).max(polya::bytes(game)).max(census::MOST_BYTES);
    let workers = workers(run.budget, "this count", bytes)?;
    run.progress.begin("Counting colorings", None);
    let tallies = Tallies::new(game, run.budget)?;
    let exact = polya::count(game, &tallies, run.budget)?;
    let census = Census::take(game, &tallies, census_work, run.budget)?;

    let mut sample = Sample::new(game.edges().len() + 1 - census.counts.len(), settings.walks);
    let mut stop = None;
    if !sample.layers.is_empty() {
        run.progress.begin("Walking", settings.batches);
        let walker = walk::Walker::new(game, &tallies, &census.frontier, run.budget);
        let batch = |number| walker.estimate(settings.walks, &mut random_for(settings.seed, [number]));
        stop = run_trials(run, settings.batches, workers, batch, |counts| sample.add(&counts)).err();
    }

    let counted: u64 = census.counts.iter().sum();
    let total = if sample.layers.is_empty() { Figure::Computed(counted) } else { sample.total_figure(counted) };
    let classes = census.counts.iter().copied().map(Figure::Computed).chain(sample.layer_figures());
    let at = |counts: &Option<Vec<BigUint>>, layer: usize| counts.as_ref().map(|counts| counts[layer].clone());
    let sum = |counts: &Option<Vec<BigUint>>| counts.as_ref().map(|counts| counts.iter().sum());
    let layers = classes
        .enumerate()
        .map(|(layer, classes)| Counts::new(at(&exact.colorings, layer), at(&exact.in_turn, layer), classes));
    Ok(Size {
        layers: layers.collect(),
        total: Counts::new(sum(&exact.colorings), sum(&exact.in_turn), total),
        batches: sample.total.count,
        stop,
    })
}

impl Counts {
    /// Keeps an estimate between the bounds that are certain: some class was met, and none is out of turn.
    fn new(colorings: Option<BigUint>, in_turn: Option<BigUint>, mut classes: Figure) -> Counts {
        if let Figure::Estimated { value, low, high } = &mut classes {
            let most = in_turn.as_ref().or(colorings.as_ref()).map_or(f64::INFINITY, approximately);
            *high = high.ceil().min(most);
            *low = low.floor().clamp(1.0, *high);
            *value = value.round().clamp(*low, *high);
        }
        Counts { colorings, in_turn, classes }
    }
}

/// The nearest floating-point number.
pub(crate) fn approximately(count: &BigUint) -> f64 {
    count.to_string().parse().expect("digits are a number")
}

/// The batches' estimates of the layers that were not counted, scaled by [`SCALE`].
struct Sample {
    layers: Vec<Moments>,
    total: Moments,
    walks: usize,
}

impl Sample {
    fn new(layers: usize, walks: usize) -> Sample {
        Sample { layers: vec![Moments::default(); layers], total: Moments::default(), walks }
    }

    fn add(&mut self, counts: &[f64]) {
        for (layer, moments) in self.layers.iter_mut().enumerate() {
            moments.add(SCALE * counts.get(layer).unwrap_or(&0.0));
        }
        self.total.add(SCALE * counts.iter().sum::<f64>());
    }

    fn is_reliable(moments: &Moments) -> bool {
        moments.count >= FEWEST_BATCHES && moments.standard_error() < MOST_RELATIVE_ERROR * moments.mean
    }

    /// Each layer builds on the last, so all from the first unreliable one are unknown.
    fn layer_figures(&self) -> impl Iterator<Item = Figure> {
        let reliable = self.layers.iter().take_while(|moments| Sample::is_reliable(moments)).count();
        let risk = (RISK - TOTAL_RISK) / reliable as f64;
        let figure =
            move |(layer, moments)| if layer < reliable { self.figure(moments, risk, 0) } else { Figure::Unknown };
        self.layers.iter().enumerate().map(figure)
    }

    /// The unknown layers are in the total too, which is fair only while they seem to be a small part of it.
    fn total_figure(&self, counted: u64) -> Figure {
        let doubtful: f64 =
            self.layers.iter().skip_while(|layer| Sample::is_reliable(layer)).map(|layer| layer.mean).sum();
        let is_fair = doubtful <= 0.01 * (self.total.mean + SCALE * counted as f64);
        if is_fair && Sample::is_reliable(&self.total) {
            self.figure(&self.total, TOTAL_RISK, counted)
        } else {
            Figure::Unknown
        }
    }

    /// The interval is even on a logarithmic scale, since a batch errs far more upward than downward.
    fn figure(&self, moments: &Moments, risk: f64, counted: u64) -> Figure {
        // Whatever befalls less than this share of walks may well have befallen none, and so left no spread.
        let unseen = -risk.ln() / (moments.count as f64 * self.walks as f64);
        let factor = (moments.margin(risk) / moments.mean + unseen).exp();
        let (mean, counted) = (moments.mean / SCALE, counted as f64);
        Figure::Estimated { value: counted + mean, low: counted + mean / factor, high: counted + mean * factor }
    }
}

#[cfg(test)]
mod tests;
