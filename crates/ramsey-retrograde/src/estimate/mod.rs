//! What a table would cost, before the run, and which engine to use.
//!
//! The figures come from seeded sampling and from rates measured on one machine. They are good to a small factor:
//! enough to refuse a run and to draw a progress bar, and never a result.

mod classes;
mod entries;

use crate::{Engine, general};
use ramsey_rules::symmetry::Labeler;
use ramsey_rules::{Game, Position};
use ramsey_run::memory::BASE_BYTES;
use ramsey_run::{Budget, Limit, RunError};
use ramsey_table::blocks::EdgeMasks;

/// What a thread holds beside the layers, for its lists of moves and its compression, unless the layers are smaller.
const THREAD_BYTES: f64 = 4.5e6;

/// Past this many classes, even listing the blocks to sample them takes long, and no machine holds the table.
const MOST_CLASSES_TO_SAMPLE_BLOCKS: f64 = 2e12;

/// A layer's head and a few lines of its directory, which are most of a small table.
const LAYER_BYTES: f64 = 200.0;

/// What a table would cost.
#[derive(Clone, Debug)]
pub struct Estimate {
    /// The engine that it is for.
    pub engine: Engine,
    /// The classes of positions.
    pub classes: f64,
    /// Sampling stopped early, on a game far too large, so every figure is too low.
    pub is_partial: bool,
    /// Bytes, over all ranks.
    pub memory: f64,
    /// Bytes of the table.
    pub disk: f64,
    /// For each number of colored edges.
    layer_cpu_seconds: Vec<f64>,
}

impl Estimate {
    /// On one thread.
    pub fn cpu_seconds(&self) -> f64 {
        self.layer_cpu_seconds.iter().sum()
    }

    /// Bytes for each of that many ranks, on the threads of the current pool.
    pub fn memory_apiece(&self, ranks: usize) -> f64 {
        let layers = self.memory / ranks as f64;
        BASE_BYTES as f64 + layers + rayon::current_num_threads() as f64 * layers.min(THREAD_BYTES)
    }

    /// A layer's share of a progress bar.
    pub(crate) fn work(&self, layer: usize) -> u64 {
        self.layer_cpu_seconds.get(layer).map_or(0, |seconds| (seconds * 1e6) as u64)
    }
}

/// The cost with the engine given, or else with the block engine where it applies and is not much the costlier.
pub fn estimate(game: &Game, start: &Position, engine: Option<Engine>, budget: &Budget) -> Result<Estimate, RunError> {
    let obstacle = EdgeMasks::obstacle(game, start);
    if let (Some(Engine::Blocks), Some(reason)) = (engine, obstacle) {
        return Err(RunError::Unsupported(format!("the block engine cannot solve this game: {reason}")));
    }
    let general = general_estimate(game, start, budget)?;
    if engine == Some(Engine::General) || obstacle.is_some() {
        return Ok(general);
    }
    if general.classes > MOST_CLASSES_TO_SAMPLE_BLOCKS {
        return Ok(Estimate { engine: Engine::Blocks, ..general });
    }
    let blocks = blocks_estimate(game, general.classes, budget)?;
    // With a sparse target, red graphs are so symmetric that blocks hold each class thousands of times.
    let is_much_slower = blocks.cpu_seconds() > 1.0 + 2.0 * general.cpu_seconds();
    let is_much_larger = blocks.memory > 4e9 + 10.0 * general.memory;
    Ok(if engine.is_none() && (is_much_slower || is_much_larger) { general } else { blocks })
}

/// The most that two neighboring layers hold together.
fn peak(layer_bytes: &[f64]) -> f64 {
    layer_bytes.windows(2).map(|pair| pair[0] + pair[1]).fold(0.0, f64::max)
}

fn general_estimate(game: &Game, start: &Position, budget: &Budget) -> Result<Estimate, Limit> {
    let (layers, is_partial) = classes::sample(game, start, budget)?;
    let key_words = Labeler::new(game).key_words();
    let vertex_lanes = game.vertices().next_power_of_two().max(8) as f64;
    let seconds_per_successor = 3.5e-8 * vertex_lanes * if game.board().is_complete() { 1.0 } else { 3.0 };
    let bytes: Vec<f64> =
        layers.iter().map(|layer| layer.classes * general::bytes_per_class(key_words, layer.turns) as f64).collect();
    let disk_per_class = |turns| 6.0 * key_words as f64 + 0.3 * turns as f64;
    let in_flight =
        layers.iter().map(|layer| general::round_bytes(key_words, layer.classes, layer.successors)).fold(0.0, f64::max);
    Ok(Estimate {
        engine: Engine::General,
        classes: layers.iter().map(|layer| layer.classes).sum(),
        is_partial,
        memory: peak(&bytes) + in_flight,
        disk: layers.iter().map(|layer| LAYER_BYTES + layer.classes * disk_per_class(layer.turns)).sum(),
        layer_cpu_seconds: layers
            .iter()
            .map(|layer| layer.classes * (layer.successors + 1.0) * seconds_per_successor)
            .collect(),
    })
}

fn blocks_estimate(game: &Game, classes: f64, budget: &Budget) -> Result<Estimate, Limit> {
    let layers = entries::sample(game, budget)?;
    Ok(Estimate {
        engine: Engine::Blocks,
        classes,
        is_partial: false,
        memory: peak(&layers.iter().map(|layer| layer.bytes).collect::<Vec<_>>()),
        disk: layers.iter().map(|layer| LAYER_BYTES + layer.scores * 0.2).sum(),
        layer_cpu_seconds: layers.iter().map(|layer| layer.scores * 2.5e-8 + layer.rows * 4e-7).collect(),
    })
}
