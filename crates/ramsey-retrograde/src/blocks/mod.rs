//! The block engine: retrograde analysis that reduces by symmetry once for each red graph.
//!
//! `ramsey-table` defines the blocks, slices and rows. Layers are valued from the full board down, with two in
//! memory. A blue move leads to the same block's slice in the layer before. A red move leads to another block's,
//! through one permutation for the whole slice. A block belongs to one rank in every layer.

mod bit_ops;
mod catalog;
mod census;
mod directory;
mod moves;
mod permutation;
mod red_moves;
mod slice;
mod transfer;
mod valuation;

pub(crate) use catalog::Catalog;
pub(crate) use slice::working_bytes;

use ramsey_rules::schedule::{Schedule, Tally};
use ramsey_run::memory::BASE_BYTES;
use ramsey_run::{Limit, Run, RunError};
use ramsey_table::blocks::{Block, EdgeMasks};
use ramsey_table::file::{Chunk, Header, Section, TableFile, TableWriter};
use ramsey_table::score::Scoring;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use slice::{Layout, Slice, SliceName};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use valuation::Valuation;

/// Valued slices of one layer, by red graph.
type Slices = FxHashMap<u64, Slice>;

struct Solver<'a> {
    header: &'a Header,
    masks: EdgeMasks,
    scoring: Scoring,
    catalog: Catalog,
    schedules: Vec<Schedule>,
    run: Run<'a>,
}

/// `work` is each layer's share of the progress.
pub(crate) fn solve(header: &Header, path: &Path, work: &[u64], run: Run) -> Result<(), RunError> {
    let (game, masks) = (&header.game, EdgeMasks::new(&header.game));
    let schedules: Vec<Schedule> = Schedule::layers(game, &header.start).collect();
    let catalog = Catalog::new(&masks, &schedules, run.budget)?;
    let solver = Solver { header, masks, scoring: Scoring::new(game, &header.start), catalog, schedules, run };

    let (mut writer, checkpoint) = TableWriter::resume(path, header, run)?;
    let (mut deeper, mut unsolved) = (Slices::default(), solver.schedules.len());
    if let Some(section) = checkpoint.sections().last() {
        run.progress.note(&format!("Going on from the checkpoint, which ends at layer {}.", section.layer()));
        (deeper, unsolved) = (solver.load(&checkpoint, section)?, section.layer());
    }
    run.progress.begin("Solving", Some(work[..unsolved].iter().sum()));
    for layer in (0..unsolved).rev() {
        run.progress.detail(&format!("layer {layer}"));
        let (slices, classes, chunks) = solver.value_layer(layer, deeper, work[layer])?;
        writer.append(layer, classes, chunks, run.ranks)?;
        deeper = slices;
    }
    Ok(writer.finish(run.ranks)?)
}

impl Solver<'_> {
    fn owner(&self, red: u64) -> usize {
        self.catalog.place(red) % self.run.ranks.count()
    }

    fn block(&self, red: u64) -> Block {
        Block::new(&self.masks, red, &self.masks.automorphisms(red))
    }

    fn name(&self, layer: usize, red: u64) -> SliceName<'_> {
        let tally = Tally([red.count_ones() as u16, layer as u16 - red.count_ones() as u16, 0]);
        SliceName { red, blue_edges: tally.0[1].into(), turns: self.schedules[layer].turns(tally) }
    }

    /// This rank's slices of a layer.
    fn own_slices(&self, layer: usize) -> Vec<SliceName<'_>> {
        let reds = self.schedules[layer].iter().flat_map(|(tally, _)| self.catalog.with_edges(tally.0[0].into()));
        reds.filter(|&&red| self.owner(red) == self.run.ranks.rank()).map(|&red| self.name(layer, red)).collect()
    }

    fn value_layer(&self, layer: usize, deeper: Slices, work: u64) -> Result<(Slices, u64, Vec<Chunk>), RunError> {
        let names = self.own_slices(layer);
        let work_apiece = work / names.len().max(1) as u64;
        let held = AtomicU64::new(BASE_BYTES + deeper.values().map(Slice::bytes).sum::<u64>());
        let reserve =
            |bytes: u64| self.run.budget.check_memory("a layer", held.fetch_add(bytes, Ordering::Relaxed) + bytes);
        // A bridge hands out one slice at a time, in order. The catalog has the large ones first, so threads end together.
        let opened = names.into_iter().par_bridge().map(|name| {
            self.run.budget.poll()?;
            let mut valuation = Valuation::new(self, name, reserve)?;
            if let Some(valuation) = &mut valuation {
                valuation.try_own_edges(self, &deeper);
                valuation.try_red_moves(&deeper, self.run.budget)?;
            }
            self.run.progress.advance(work_apiece);
            Ok(valuation)
        });
        let mut valuations: Vec<Valuation> = opened.filter_map(Result::transpose).collect::<Result<_, RunError>>()?;
        valuations.sort_by_key(|valuation| std::cmp::Reverse(valuation.entries()));
        self.circulate(layer + 1, deeper, |arrived| {
            valuations
                .iter_mut()
                .par_bridge()
                .try_for_each(|valuation| valuation.try_red_moves(arrived, self.run.budget))
        })?;

        let finished = valuations.into_iter().par_bridge().map(|valuation| {
            self.run.budget.poll()?;
            let (slice, classes) = valuation.finish(self);
            Ok((slice.chunks(), classes, slice.only_arrivals(&self.header.game)))
        });
        let (mut slices, mut classes, mut chunks) = (Slices::default(), 0, Vec::new());
        for (its_chunks, its_classes, slice) in finished.collect::<Result<Vec<_>, Limit>>()? {
            chunks.extend(its_chunks);
            classes += its_classes;
            slices.insert(slice.layout.block.red(), slice);
        }
        Ok((slices, classes, chunks))
    }

    /// This rank's slices of a layer of the checkpoint.
    fn load(&self, file: &TableFile, section: &Section) -> Result<Slices, RunError> {
        let (layer, directory) = (section.layer(), file.directory(section)?);
        let load_slice = |name: SliceName| {
            self.run.budget.poll()?;
            let first = directory.partition_point(|entry| entry.group() < name.red);
            let entries = directory[first..].iter().take_while(|entry| entry.group() == name.red);
            let chunks: Vec<Vec<u8>> = entries.map(|entry| file.chunk(layer, entry)).collect::<Result<_, _>>()?;
            if chunks.is_empty() {
                return Ok(None);
            }
            let layout = Layout::new(self.block(name.red), name, |_| ControlFlow::Continue(()));
            let slice = Slice::from_chunks(layout, &chunks).ok_or_else(|| file.malformed(layer))?;
            Ok(Some((name.red, slice.only_arrivals(&self.header.game))))
        };
        self.own_slices(layer).into_par_iter().filter_map(|name| load_slice(name).transpose()).collect()
    }
}
