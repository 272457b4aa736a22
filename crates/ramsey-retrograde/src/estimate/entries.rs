//! A rough measure of the block engine's slices in each layer, from a few blocks of each size.
//!
//! A walk adds random legal high edges. The product of its numbers of choices, over the orders in which it could
//! have made them, estimates the number of sets with that many high edges. A row stands for an orbit of those.

use crate::blocks::{Catalog, Extent, Shape, arrivals};
use ramsey_rules::schedule::{Schedule, Tally};
use ramsey_rules::{Game, Player};
use ramsey_run::{Budget, Limit};
use ramsey_table::blocks::EdgeMasks;
use ramsey_table::blocks::runs::RunName;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;
use rayon::prelude::*;

/// More of either make the estimate steadier, and slower.
const BLOCKS_PER_SIZE: usize = 8;
const WALKS_PER_BLOCK: usize = 4;

#[derive(Clone, Copy, Default)]
pub(super) struct LayerSample {
    pub slices: f64,
    /// About the legal entries, once for each run.
    pub scores: f64,
    pub seconds: f64,
    /// The memory of all slices.
    pub bytes: f64,
    /// The most memory of one slice, and of one while it is valued.
    pub largest: f64,
    pub busiest: f64,
    /// The most slices that one reads, apart from its own block's.
    pub red_moves: f64,
    pub has_red_moves: bool,
}

pub(super) fn sample(game: &Game, catalog: &Catalog, budget: &Budget) -> Result<Vec<LayerSample>, Limit> {
    let (masks, schedules): (_, Vec<Schedule>) =
        (EdgeMasks::new(game), Schedule::layers(game, &game.start()).collect());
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
            let layer = &mut layers[layer];
            layer.slices += weight;
            layer.scores += weight * slice.scores;
            layer.seconds += weight * slice.seconds;
            layer.bytes += weight * slice.bytes;
            layer.largest = layer.largest.max(slice.largest);
            layer.busiest = layer.busiest.max(slice.busiest);
            layer.red_moves = layer.red_moves.max(slice.red_moves);
            layer.has_red_moves |= slice.has_red_moves;
        }
    }
    Ok(layers)
}

/// The block's slices, each with its layer.
fn sample_block(game: &Game, masks: &EdgeMasks, schedules: &[Schedule], red: u64) -> Vec<(usize, LayerSample)> {
    let (shape, red_edges, mut random) = (Shape::new(masks, red), red.count_ones() as usize, Pcg64::seed_from_u64(red));
    let turns =
        |blue_edges: usize| schedules[red_edges + blue_edges].turns(Tally([red_edges as u16, blue_edges as u16, 0]));
    let block = &shape.block;
    let Some(most_blue) = (0..=block.free().len()).rfind(|&blue_edges| !turns(blue_edges).is_empty()) else {
        return Vec::new();
    };

    let (mut rows, mut bytes) = (vec![0.0; most_blue + 1], vec![0.0; most_blue + 1]);
    let (mut entries, mut aliases) = (rows.clone(), rows.clone());
    for _ in 0..WALKS_PER_BLOCK {
        let (mut row, mut sets) =
            (block.allowed_beside(0).map(|allowed| (0u64, allowed)), 1.0 / WALKS_PER_BLOCK as f64);
        while let Some((high, allowed)) = row.filter(|(high, _)| high.count_ones() as usize <= most_blue) {
            let (taken, stabilizer) =
                (high.count_ones() as usize, block.aliases(high).filter(|&its| its == high).count());
            let weight = sets * stabilizer as f64 / block.group_order() as f64;
            for size in 0..=(allowed.count_ones() as usize).min(most_blue - taken) {
                rows[taken + size] += weight;
                bytes[taken + size] += weight * shape.width(size) as f64;
                entries[taken + size] +=
                    weight * shape.columns(size).iter().filter(|&low| low & !allowed == 0).count() as f64;
                aliases[taken + size] += sets;
            }
            let larger = (0..block.high_bits()).map(|bit| high | 1 << bit).filter(|&larger| larger != high);
            let legal: Vec<(u64, u16)> =
                larger.filter_map(|larger| Some((larger, block.allowed_beside(larger)?))).collect();
            (row, sets) = (legal.choose(&mut random).copied(), sets * legal.len() as f64 / (taken + 1) as f64);
        }
    }
    let red_moves = masks.red_safe(red).count_ones();
    // With a sparse target, rows are few, and most of the time goes to the target's copies and to counting classes.
    let (copies, symmetries) =
        (block.blue_copies().count() as f64, shape.automorphisms.representatives().count() as f64);
    let sparse_seconds = |blue_edges: usize| {
        let walks = rows[blue_edges] * copies * 6e-10 + aliases[blue_edges] * 4e-8;
        walks + (symmetries - 1.0) * (2.3e-5 + copies * 3e-8)
    };
    let slice = |blue_edges: usize| {
        let extent = Extent { rows: rows[blue_edges].ceil() as u64, bytes: bytes[blue_edges] as u64 };
        let runs = RunName::all(game, turns(blue_edges));
        let bytes = extent.slice_bytes(&shape, arrivals(game, turns(blue_edges)).len()) as f64;
        let has_red_moves = runs.iter().any(|run| run.mover == Player::First);
        let slice = LayerSample {
            slices: 1.0,
            scores: entries[blue_edges] * runs.len() as f64,
            seconds: runs.iter().map(|run| extent.nanoseconds(run.mover, red_moves.into()) as f64 * 1e-9).sum::<f64>()
                + sparse_seconds(blue_edges),
            bytes,
            largest: bytes,
            busiest: bytes + extent.working_bytes(&shape, runs.len()) as f64,
            red_moves: if has_red_moves { red_moves.into() } else { 0.0 },
            has_red_moves,
        };
        (red_edges + blue_edges, slice)
    };
    (0..=most_blue).filter(|&blue_edges| rows[blue_edges] > 0.0 && !turns(blue_edges).is_empty()).map(slice).collect()
}
