//! A *step*: one layer, with those before it in which only blue moves.
//!
//! Such a layer reads nothing but the same block, so a thread values it while that is still in its cache, and only the
//! step's last layer is read again.

use super::journal::{self, Journal, Record};
use super::layout::Extent;
use super::plan::{self, Round, Task};
use super::room::memory_for;
use super::shape::Shape;
use super::shelf::{self, Parcel, Parcels, Shelf};
use super::{Slice, Slices, Solver};
use ramsey_rules::Player;
use ramsey_run::wire::{Reader, Wire};
use ramsey_run::{CheckpointFault, Limit, RunError, threads};
use rayon::prelude::*;
use std::ops::Range;
use std::sync::Arc;

impl<'a> Solver<'a> {
    /// The steps, from the full board down.
    pub(super) fn steps(&self) -> Vec<Range<usize>> {
        let has_red_moves =
            |layer: usize| self.schedules[layer].all_turns().iter().any(|turn| turn.player == Player::First);
        let mut steps = Vec::<Range<usize>>::new();
        for layer in (0..self.schedules.len()).rev() {
            match steps.last_mut() {
                Some(step) if !has_red_moves(layer) => step.start = layer,
                _ => steps.push(layer..layer + 1),
            }
        }
        steps
    }

    /// Where a block has a slice in layer after layer, they share one.
    fn shape(&self, red: u64, deeper: &Slices) -> Arc<Shape> {
        deeper.get(&red).map_or_else(|| Shape::new(&self.masks, red).into(), |slice| slice.shape.clone())
    }

    /// A task for each block that has a row in these layers, by red graph, with no children yet. Ranks share the counting.
    pub(super) fn measure(&self, layers: Range<usize>, deeper: &Slices) -> Result<Vec<Task>, RunError> {
        let tallies = layers.clone().flat_map(|layer| self.schedules[layer].iter());
        let mut sizes: Vec<usize> = tallies.map(|(tally, _)| tally.0[0].into()).collect();
        sizes.sort_unstable();
        sizes.dedup();
        let (ranks, budget) = (self.run.ranks, self.run.budget);
        let reds = sizes.iter().flat_map(|&size| self.catalog.with_edges(size));
        let reds: Vec<u64> = reds.copied().skip(ranks.rank()).step_by(ranks.count()).collect();
        let measure = |&red: &u64| {
            let (shape, mut task) = (self.shape(red, deeper), Task { red, ..Task::default() });
            let red_moves = self.masks.red_safe(red).count_ones();
            for stage in layers.clone().rev().map(|layer| self.stage(layer, red)) {
                let is_open = !stage.runs.is_empty();
                let extent = if is_open {
                    Extent::of(&shape, stage.blue_edges, budget.memory, budget)
                } else {
                    Extent::default()
                };
                let result = if extent.rows > 0 { extent.slice_bytes(&shape, stage.arrivals.len()) } else { 0 };
                let working = extent.working_bytes(&shape, stage.runs.len());
                task.working_bytes = task.working_bytes.max(working.saturating_add(task.result_bytes));
                task.result_bytes = result;
                task.cost +=
                    (stage.runs.iter()).map(|run| extent.nanoseconds(run.mover, red_moves.into())).sum::<u64>();
            }
            budget.poll().map(|()| [red, task.cost, task.result_bytes, task.working_bytes])
        };
        let mut message = Wire::default();
        message.rows(reds.par_iter().map(measure).collect::<Result<Vec<_>, Limit>>()?);
        let task = |[red, cost, result_bytes, working_bytes]: [u64; 4]| Task {
            red,
            children: Vec::new(),
            cost,
            result_bytes,
            working_bytes,
        };
        let mut tasks: Vec<Task> = ranks.share(message.0).iter().flat_map(|its| Reader(its).rows()).map(task).collect();
        tasks.retain(|task| task.cost > 0);
        tasks.sort_unstable_by_key(|task| task.red);
        Ok(tasks)
    }

    /// Values the tasks that the checkpoint lacks, from the layer on the shelf, of which `deeper` is in memory. Returns
    /// this rank's records, old and new, and the slices that stay in memory. `work` is its share of the progress.
    pub(super) fn run_step(
        &self,
        layers: Range<usize>,
        mut tasks: Vec<Task>,
        (shelf, mut deeper): (&Shelf, Slices<'a>),
        work: u64,
    ) -> Result<(Vec<Record>, Slices<'a>), RunError> {
        let (ranks, mut records) = (self.run.ranks, journal::recover(self.checkpoint, layers.start, self.run)?);
        let done = shelf::holders(records.iter().map(|record| record.red), ranks);
        let holder = |red| done.binary_search_by_key(&red, |held| held.0).ok().map(|place| done[place].1);
        records.sort_by_key(|record| record.red);
        records.dedup_by_key(|record| record.red);
        records.retain(|record| holder(record.red) == Some(ranks.rank()));
        tasks.retain(|task| holder(task.red).is_none());
        if !done.is_empty() {
            let (layer, count) = (layers.end - 1, done.len());
            self.run.progress.note(&format!("The checkpoint also has {count} of the blocks of layer {layer}."));
        }

        let rounds = self.plan(layers.end - 1, tasks, shelf, &deeper)?;
        let cost = rounds.iter().flat_map(|round| &round.tasks).map(|task| task.cost).sum::<u64>();
        let (journal, mut results) = (Journal::create(self.checkpoint, layers.start, self.run)?, Slices::default());
        let mut run_span = |span: &[Round], parcels: &mut Parcels, is_last: bool| {
            let evict = |deeper: &mut Slices, round: &Round| {
                round.evictions.iter().for_each(|&child| drop(deeper.remove(&shelf.reds[child])));
            };
            evict(&mut deeper, &span[0]);
            span[0].discards.iter().for_each(|red| drop(results.remove(red)));
            self.make_room(&span[0], &shelf.bytes);
            let arrived =
                span[0].loads.iter().map(|&child| parcels.remove(&shelf.reds[child]).expect("it was fetched"));
            deeper.extend(self.unpack(layers.end, arrived.collect())?);
            // Each task holds its own children, so a child's memory is free as soon as its last reader ends.
            let child = |&child: &usize| (shelf.reds[child], deeper[&shelf.reds[child]].clone());
            let tasks = span.iter().flat_map(|round| &round.tasks);
            let tasks: Vec<(&Task, Vec<_>)> =
                tasks.map(|task| (task, task.children.iter().map(child).collect())).collect();
            span[1..].iter().for_each(|round| evict(&mut deeper, round));
            deeper.retain(|_, _| !is_last);
            // A bridge hands out one task at a time, in order, and no thread begins a second within its first.
            let made = tasks.into_iter().par_bridge().map(|(task, children)| {
                let made = self.run_task(layers.clone(), task.red, children.into_iter().collect(), &journal);
                self.run.progress.advance((work as f64 * task.cost as f64 / cost as f64) as u64);
                made
            });
            results.extend(made.collect::<Result<Vec<_>, _>>()?.into_iter().flatten());
            journal.flush()
        };
        let mut trips = plan::trips(&rounds, &shelf.bytes).into_iter().peekable();
        let loads = |trip: &&[Round]| trip.iter().flat_map(|round| &round.loads).copied().collect::<Vec<_>>();
        let (mut parcels, mut goes_on) = shelf.fetch(trips.peek().map(loads).as_deref(), ranks)?;
        while let Some(trip) = trips.next() {
            let (next, mut spans) = (trips.peek().map(loads), plan::spans(trip).peekable());
            let mut compute = || {
                while let Some(span) = spans.next() {
                    run_span(span, &mut parcels, next.is_none() && spans.peek().is_none())?;
                }
                Ok::<_, RunError>(())
            };
            let (computed, fetched) = match ranks.count() == 1 && next.as_ref().is_none_or(Vec::is_empty) {
                true => (compute(), Ok((Parcels::default(), false))),
                false => threads::beside(compute, || shelf.fetch(next.as_deref(), ranks)),
            };
            (parcels, goes_on) = computed.and(fetched)?;
        }
        while goes_on {
            goes_on = shelf.fetch(None, ranks)?.1;
        }
        records.extend(journal.finish()?);
        Ok((records, results))
    }

    /// This rank's rounds, in a step that begins with this layer.
    fn plan(&self, layer: usize, mut tasks: Vec<Task>, shelf: &Shelf, deeper: &Slices) -> Result<Vec<Round>, Limit> {
        let (ranks, budget) = (self.run.ranks, self.run.budget);
        tasks.par_iter_mut().try_for_each(|task| {
            let moves = |player| self.stage(layer, task.red).runs.iter().any(|run| run.mover == player);
            let by_red = if moves(Player::First) { self.red_moves(task.red, |_| true) } else { Vec::new() };
            let children = by_red.iter().map(|step| step.1).chain(moves(Player::Second).then_some(task.red));
            task.children = children.filter_map(|child| shelf.place(child)).collect();
            task.children.dedup();
            budget.poll()
        })?;
        let least = tasks.iter().map(|task| plan::least_bytes(task, &shelf.bytes)).max().unwrap_or(0);
        budget.check_memory("one block with its successors", memory_for(least))?;
        let room = least.max(self.room());
        // Ranks may differ in memory, and must agree on the order in which they share the tasks out.
        if ranks.count() > 1 {
            let ordered = plan::order(tasks, &shelf.bytes, u64::MAX);
            tasks = plan::place(ordered, &shelf.bytes, &shelf.holders, (ranks.rank(), ranks.count()));
        }
        let is_held = shelf.reds.iter().map(|red| deeper.contains_key(red)).collect();
        let tasks = plan::order(tasks, &shelf.bytes, room);
        Ok(plan::rounds(tasks, &shelf.bytes, is_held, room, rayon::current_num_threads()))
    }

    fn unpack(&self, layer: usize, parcels: Vec<Parcel>) -> Result<Slices<'a>, RunError> {
        let damaged = || RunError::Checkpoint(self.checkpoint.folder().into(), CheckpointFault::Damaged);
        let load = |Parcel { entries, stored }| {
            Ok((entries[0].group(), self.load(layer, &entries, &stored)?.ok_or_else(damaged)?.into()))
        };
        parcels.into_iter().par_bridge().map(load).collect()
    }

    /// Values a block in each layer, and returns its slice in the last.
    fn run_task(
        &self,
        layers: Range<usize>,
        red: u64,
        mut deeper: Slices<'a>,
        journal: &Journal,
    ) -> Result<Option<(u64, Arc<Slice<'a>>)>, RunError> {
        let (shape, mut slices, mut latest) = (self.shape(red, &deeper), Vec::new(), None);
        for stage in layers.clone().rev().map(|layer| self.stage(layer, red)) {
            let own = if stage.layer + 1 == layers.end { deeper.get(&red).map(Arc::as_ref) } else { latest.as_ref() };
            let wants_chunks = stage.layer == layers.start || self.header.keeps(stage.layer);
            let valued =
                if stage.runs.is_empty() { None } else { self.value(&shape, &stage, (own, &deeper), wants_chunks)? };
            deeper.clear();
            latest = valued.map(|valued| {
                slices.push((stage.layer, valued.classes, valued.chunks));
                valued.slice
            });
        }
        journal.append(red, &slices)?;
        Ok(latest.map(|slice| (red, Arc::new(slice))))
    }
}
