//! The block engine: retrograde analysis on whole rows, which reduces by symmetry once for each red graph.
//!
//! `ramsey-table` defines the blocks, slices and rows. Layers are valued from the full board down. A blue move leads
//! to the same block's slice in the deeper layer, and a red move to another block's. Every slice goes to the disk as
//! it is made, so memory is only a cache of them.

// One slice in memory.
mod directory;
mod layout;
mod leaves;
mod packing;
mod pages;
mod shape;
mod sieve;
mod simd;
mod slice;

// Its values.
mod blue_moves;
mod census;
mod part;
mod red_moves;
mod tiles;
mod valuation;

// All slices, on the disk and among ranks.
mod catalog;
mod journal;
mod plan;
mod room;
mod shelf;
mod step;

pub(crate) use catalog::Catalog;
pub(crate) use layout::Extent;
pub(crate) use room::{THREAD_BYTES, memory_for};
pub(crate) use shape::Shape;
pub(crate) use slice::arrivals;

use journal::{Record, Source, Stored};
use pages::Pool;
use plan::Task;
use ramsey_rules::schedule::{Schedule, Tally};
use ramsey_rules::symmetry::{Key, Labeler};
use ramsey_rules::{Color, Edge, Relabeling, Turn};
use ramsey_run::{Budget, Checkpoint, CheckpointFault, Run, RunError, threads};
use ramsey_table::blocks::EdgeMasks;
use ramsey_table::blocks::runs::RunName;
use ramsey_table::file::{ChunkEntry, Header, TableFile, TableWriter};
use ramsey_table::score::Scoring;
use rustc_hash::FxHashMap;
use shelf::Shelf;
use slice::Slice;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

/// Valued slices of one layer, by red graph.
type Slices<'a> = FxHashMap<u64, Arc<Slice<'a>>>;

struct Solver<'a> {
    header: &'a Header,
    masks: EdgeMasks,
    scoring: Scoring,
    catalog: &'a Catalog,
    schedules: Vec<Schedule>,
    pool: &'a Pool,
    /// About the most that the heap has held since it was trimmed.
    heap_bytes: AtomicU64,
    /// The most sheets that a thread values at a time.
    part_sheets: usize,
    checkpoint: &'a Checkpoint,
    run: Run<'a>,
}

/// What a layer holds of a block.
struct Stage {
    layer: usize,
    blue_edges: usize,
    /// None if the block has no slice there.
    runs: Vec<RunName>,
    /// The turns that have a plane.
    arrivals: Vec<Turn>,
}

/// `work` is each layer's share of the progress.
pub(crate) fn solve(
    header: &Header,
    catalog: &Catalog,
    checkpoint: &Checkpoint,
    path: &Path,
    work: &[u64],
    run: Run,
) -> Result<(), RunError> {
    let (game, masks, pool) = (&header.game, EdgeMasks::new(&header.game), &Pool::default());
    let schedules: Vec<Schedule> = Schedule::layers(game, &header.start).collect();
    let scoring = Scoring::new(game, &header.start);
    let part_sheets = room::part_sheets(run.budget.memory);
    let solver =
        Solver { header, masks, scoring, catalog, schedules, pool, heap_bytes: 0.into(), part_sheets, checkpoint, run };

    let (mut writer, found) = TableWriter::resume(path, header, run)?;
    let unsolved = found.sections().last().map_or(solver.schedules.len(), |section| section.layer());
    let steps: Vec<Range<usize>> = solver.steps().into_iter().filter(|step| step.start < unsolved).collect();
    let (mut shelf, mut deeper) = (Shelf::default(), Slices::default());
    if unsolved < solver.schedules.len() {
        run.progress.note(&format!("Going on from the checkpoint, which ends at layer {unsolved}."));
        shelf = steps.first().map_or(Ok(shelf), |step| solver.recover(&found, path, step.end))?;
    }
    run.progress.begin("Solving", Some(work[..steps.first().map_or(0, |step| step.end)].iter().sum()));
    let mut copies = Copies::default();
    for step in steps {
        run.progress.detail(&format!("layer {}", step.end - 1));
        let compute = || {
            let (tasks, work) = (solver.measure(step.clone(), &deeper)?, work[step.clone()].iter().sum());
            solver.run_step(step.clone(), tasks.clone(), (&shelf, deeper), work).map(|done| (tasks, done))
        };
        let (computed, filled) = match copies.is_long() {
            true => threads::beside(compute, || copies.fill(&writer, run.budget)),
            false => (copies.fill(&writer, run.budget).and_then(|()| compute()), Ok(())),
        };
        let (tasks, (records, results)) = filled.and(computed)?;
        writer.begin_sync()?;
        let own;
        (own, copies) = solver.outline(&mut writer, step.start..step.end.min(unsolved), records)?;
        // The journal of a layer that the table does not keep may go only once this step is safe from a crash.
        if !header.keeps(step.end) {
            std::mem::take(&mut copies).fill(&writer, run.budget)?;
            writer.sync(run.ranks)?;
        }
        journal::discard(checkpoint, step.end, run)?;
        (shelf, deeper) = (solver.shelve(own, &tasks), results);
    }
    copies.fill(&writer, run.budget)?;
    journal::discard(checkpoint, 0, run)?;
    Ok(writer.sync(run.ranks)?)
}

/// Slices that are yet to go from a journal to the table, each with its offset there.
#[derive(Default)]
struct Copies(Vec<(Stored, u64)>);

impl Copies {
    /// Whether they are worth a thread.
    fn is_long(&self) -> bool {
        self.0.iter().map(|(slice, _)| slice.stored_bytes()).sum::<u64>() > 1 << 18
    }

    fn fill(&self, writer: &TableWriter, budget: &Budget) -> Result<(), RunError> {
        self.0.iter().try_for_each(|(slice, offset)| {
            budget.poll()?;
            Ok(writer.fill(*offset, &slice.read()?)?)
        })
    }
}

impl Solver<'_> {
    fn stage(&self, layer: usize, red: u64) -> Stage {
        let (game, blue_edges) = (&self.header.game, layer.saturating_sub(red.count_ones() as usize));
        let turns = self.schedules[layer].turns(Tally([red.count_ones() as u16, blue_edges as u16, 0]));
        Stage { layer, blue_edges, runs: RunName::all(game, turns), arrivals: arrivals(game, turns) }
    }

    /// Each wanted edge that completes no red target, the block that it leads to, and the way there. They are by block, so
    /// that moves into the same one find it in the cache.
    fn red_moves(&self, red: u64, is_wanted: impl Fn(Edge) -> bool) -> Vec<(Edge, u64, Relabeling)> {
        let (masks, mut labeler) = (&self.masks, Labeler::for_graphs(self.masks.order()));
        labeler.hold(&masks.red_coloring(red));
        let step = |edge| {
            let (Key([child]), relabeling) = labeler.label_with(edge, Color::Red);
            (edge, child, relabeling)
        };
        let safe = masks.edges_of(masks.red_safe(red));
        let mut moves: Vec<_> = safe.filter(|&edge| is_wanted(edge)).map(step).collect();
        moves.sort_by_key(|step| step.1);
        moves
    }

    /// Adds these layers to the table: their counts, and room for their chunks if it keeps them. Returns this rank's
    /// slices of the last, and what it has to put in that room.
    fn outline(
        &self,
        writer: &mut TableWriter,
        layers: Range<usize>,
        mut records: Vec<Record>,
    ) -> Result<(Vec<Stored>, Copies), RunError> {
        if !self.header.keeps(layers.start) {
            journal::sync(&records)?;
        }
        records.sort_unstable_by_key(|record| record.red);
        let (mut slices, mut last): (Vec<Stored>, _) =
            (records.into_iter().flat_map(|its| its.slices).collect(), Vec::new());
        let mut copies = Copies::default();
        for layer in layers.rev() {
            last = slices.extract_if(.., |slice| slice.layer == layer).collect();
            let (classes, is_kept) = (last.iter().map(|slice| slice.classes).sum(), self.header.keeps(layer));
            let kept = if is_kept { &last[..] } else { &[] };
            let mut entries: Vec<ChunkEntry> = kept.iter().flat_map(|slice| slice.entries.iter().copied()).collect();
            writer.outline(layer, classes, &mut entries, self.run.ranks)?;
            let mut entries = &entries[..];
            for slice in kept {
                copies.0.push((slice.clone(), entries[0].offset()));
                entries = &entries[slice.entries.len()..];
            }
        }
        Ok((last, copies))
    }

    fn shelve(&self, own: Vec<Stored>, tasks: &[Task]) -> Shelf {
        let bytes =
            |red| tasks.binary_search_by_key(&red, |task| task.red).map_or(0, |place| tasks[place].result_bytes);
        Shelf::new(own, bytes, self.run.ranks)
    }

    /// The shelf of a layer that an earlier run finished.
    fn recover(&self, found: &TableFile, path: &Path, layer: usize) -> Result<Shelf, RunError> {
        let Some(section) = found.sections().iter().find(|section| section.layer() == layer) else {
            return Ok(Shelf::default());
        };
        let (ranks, tasks) = (self.run.ranks, self.measure(layer..layer + 1, &Slices::default())?);
        if self.header.keeps(layer) {
            let table = Source::open(path.into())?;
            let stored =
                |entries: &[ChunkEntry]| Stored { layer, classes: 0, source: table.clone(), entries: entries.into() };
            let directory = found.directory(section)?;
            let slices = directory.chunk_by(|one, next| one.group() == next.group());
            return Ok(self.shelve(slices.skip(ranks.rank()).step_by(ranks.count()).map(stored).collect(), &tasks));
        }
        let records = journal::recover(self.checkpoint, layer, self.run)?;
        let held = shelf::holders(records.iter().map(|record| record.red), ranks);
        if tasks.iter().any(|task| held.binary_search_by_key(&task.red, |held| held.0).is_err()) {
            return Err(RunError::Checkpoint(self.checkpoint.folder().into(), CheckpointFault::Damaged));
        }
        let own = records.into_iter().flat_map(|record| record.slices).filter(|slice| slice.layer == layer);
        Ok(self.shelve(own.collect(), &tasks))
    }
}
