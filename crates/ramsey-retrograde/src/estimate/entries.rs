//! A rough count of the block engine's rows and entries in each layer, from a few blocks of each size.
//!
//! A walk adds random legal high edges. The product of its numbers of choices, over the orders in which it could
//! have made them, estimates the number of rows with that many high edges.

use crate::blocks::{Catalog, working_bytes};
use ramsey_rules::Game;
use ramsey_rules::schedule::{Schedule, Tally};
use ramsey_run::{Budget, Limit};
use ramsey_table::blocks::{Block, EdgeMasks, Subsets};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;
use rayon::prelude::*;

/// More of either make the estimate steadier, and slower.
const BLOCKS_PER_SIZE: usize = 8;
const WALKS_PER_BLOCK: usize = 4;

#[derive(Clone, Copy, Default)]
pub(super) struct LayerSample {
    pub rows: f64,
    pub scores: f64,
    pub bytes: f64,
}

pub(super) fn sample(game: &Game, budget: &Budget) -> Result<Vec<LayerSample>, Limit> {
    let (masks, schedules): (_, Vec<Schedule>) =
        (EdgeMasks::new(game), Schedule::layers(game, &game.start()).collect());
    let catalog = Catalog::new(&masks, &schedules, budget)?;
    let evenly = |level: &[u64]| -> Vec<(u64, f64)> {
        let count = level.len().min(BLOCKS_PER_SIZE);
        (0..count)
            .map(|pick| (level[(2 * pick + 1) * level.len() / (2 * count)], level.len() as f64 / count as f64))
            .collect()
    };
    let picks: Vec<(u64, f64)> = catalog.levels().flat_map(evenly).collect();
    let sample = |&(red, _): &(u64, f64)| budget.poll().map(|()| sample_block(game, &masks, &schedules, red));
    let samples: Vec<_> = picks.par_iter().map(sample).collect::<Result<_, _>>()?;
    let mut layers = vec![LayerSample::default(); schedules.len()];
    for (sample, (_, weight)) in samples.into_iter().zip(picks) {
        for (layer, slice) in sample {
            layers[layer].rows += weight * slice.rows;
            layers[layer].scores += weight * slice.scores;
            layers[layer].bytes += weight * slice.bytes;
        }
    }
    Ok(layers)
}

/// The block's slices, each with its layer.
fn sample_block(game: &Game, masks: &EdgeMasks, schedules: &[Schedule], red: u64) -> Vec<(usize, LayerSample)> {
    let block = Block::new(masks, red, &masks.automorphisms(red));
    let (red_edges, mut random) = (red.count_ones() as usize, Pcg64::seed_from_u64(red));
    let turns =
        |blue_edges: usize| schedules[red_edges + blue_edges].turns(Tally([red_edges as u16, blue_edges as u16, 0]));
    let Some(most_blue) = (0..=block.free().len()).rfind(|&blue_edges| !turns(blue_edges).is_empty()) else {
        return Vec::new();
    };

    // Rows with a symmetry of their own have fewer aliases than the group has members.
    let merged = (block.group_order() as f64).powf(0.85);
    let (mut rows, mut entries) = (vec![0.0; most_blue + 1], vec![0.0; most_blue + 1]);
    for _ in 0..WALKS_PER_BLOCK {
        let (mut row, mut weight) =
            (block.allowed_beside(0).map(|allowed| (0u64, allowed)), 1.0 / merged / WALKS_PER_BLOCK as f64);
        while let Some((high, allowed)) = row.filter(|(high, _)| high.count_ones() as usize <= most_blue) {
            let taken = high.count_ones() as usize;
            for size in 0..=(allowed.count_ones() as usize).min(most_blue - taken) {
                rows[taken + size] += weight;
                entries[taken + size] += weight * Subsets::get().of(allowed.count_ones(), size).len() as f64;
            }
            let larger = (0..block.high_bits()).map(|bit| high | 1 << bit).filter(|&larger| larger != high);
            let legal: Vec<(u64, u16)> =
                larger.filter_map(|larger| Some((larger, block.allowed_beside(larger)?))).collect();
            (row, weight) = (legal.choose(&mut random).copied(), weight * legal.len() as f64 / (taken + 1) as f64);
        }
    }
    let slice = |blue_edges: usize| {
        let (rows, entries, turns) = (rows[blue_edges], entries[blue_edges], turns(blue_edges));
        let bytes = working_bytes(game, &block, turns, rows as u64, entries as u64) as f64;
        (red_edges + blue_edges, LayerSample { rows, scores: entries * turns.len() as f64, bytes })
    };
    (0..=most_blue).filter(|&blue_edges| !turns(blue_edges).is_empty()).map(slice).collect()
}
