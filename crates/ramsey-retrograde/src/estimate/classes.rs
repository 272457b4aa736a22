//! A rough count of the classes in each layer, by a population of random walks over classes.
//!
//! A walk that steps to one of `d` successor classes, which has `p` predecessor classes, stands for `d / p` times as
//! many classes as before. After each step the population is drawn anew by weight.

use crate::successors::{may_use, safe_edges, turns_of};
use ramsey_rules::schedule::Schedule;
use ramsey_rules::symmetry::{Labeler, WideKey};
use ramsey_rules::{Coloring, Game, Position};
use ramsey_run::{Budget, Limit};
use rand::distr::weighted::WeightedIndex;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use rayon::prelude::*;
use std::time::{Duration, Instant};

/// A layer this large is past any table, and nearly free of symmetry, so the walks go on without labeling.
const HUGE_LAYER: f64 = 1e11;

/// How long to go on refining the size of a game that is past any table.
const PATIENCE: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, Default)]
pub(super) struct LayerSample {
    pub classes: f64,
    /// The mean number of moves that complete no target.
    pub successors: f64,
    pub turns: usize,
}

struct Step {
    to: Coloring,
    weight: f64,
    successors: usize,
}

/// The samples by number of colored edges, and whether they stop early.
pub(super) fn sample(game: &Game, start: &Position, budget: &Budget) -> Result<(Vec<LayerSample>, bool), Limit> {
    let (began, labeler, mut random) = (Instant::now(), Labeler::new(game), Pcg64::seed_from_u64(0));
    // Labeling costs about the cube of the number of moves over a whole walk.
    let moves = game.free_edges(start.coloring()).len() * game.colors_of(start.mover()).len();
    let labeled_walks = (3_000_000 / (moves * moves * game.vertices()).max(1)).clamp(4, 96);
    let mut layers = vec![LayerSample::default(); start.layer()];
    let (mut walks, mut classes, mut is_huge) = (vec![*start.coloring(); labeled_walks], 1.0, false);
    for schedule in Schedule::layers(game, start) {
        budget.poll()?;
        is_huge |= classes > HUGE_LAYER;
        if is_huge && began.elapsed() > PATIENCE {
            return Ok((layers, true));
        }
        let seeded: Vec<(&Coloring, u64)> = walks.iter().map(|walk| (walk, random.random())).collect();
        let take_step = |labeler: &mut Labeler, (from, seed)| {
            step(game, start, &schedule, (!is_huge).then_some(labeler), from, &mut Pcg64::seed_from_u64(seed))
        };
        let steps: Vec<Step> = seeded
            .into_par_iter()
            .with_min_len(labeled_walks / 4)
            .map_with(labeler.clone(), take_step)
            .flatten_iter()
            .collect();
        let mean = |figure: fn(&Step) -> f64| steps.iter().map(figure).sum::<f64>() / walks.len() as f64;
        layers.push(LayerSample {
            classes,
            successors: mean(|step| step.successors as f64),
            turns: schedule.all_turns().len(),
        });
        classes *= mean(|step| step.weight);
        let Ok(by_weight) = WeightedIndex::new(steps.iter().map(|step| step.weight)) else { break };
        walks = (0..if is_huge { 128 } else { labeled_walks }).map(|_| steps[random.sample(&by_weight)].to).collect();
    }
    Ok((layers, false))
}

fn step(
    game: &Game,
    start: &Position,
    schedule: &Schedule,
    mut labeler: Option<&mut Labeler>,
    from: &Coloring,
    random: &mut Pcg64,
) -> Option<Step> {
    let mut safe = Vec::new();
    safe_edges(game, from, turns_of(game, schedule, from), &mut safe);
    let successors = safe.len();
    if let Some(labeler) = &mut labeler {
        labeler.hold(from);
        keep_distinct(&mut safe, |&(edge, color)| labeler.label_with(edge, color).0);
    }
    let (&(edge, color), mut to) = (safe.choose(random)?, *from);
    to.set(edge, color);

    let without = |edge| {
        let mut before = to;
        before.clear(edge);
        before
    };
    let mut removable = Vec::new();
    for &color in game.colors() {
        let added = to.edges(color).without(start.coloring().edges(color));
        let was_possible = |edge| may_use(game, turns_of(game, schedule, &without(edge)), color);
        if added.iter().next().is_some_and(was_possible) {
            removable.extend(added.iter());
        }
    }
    if let Some(labeler) = &mut labeler {
        keep_distinct(&mut removable, |&edge| labeler.canonical(&without(edge)).0);
    }
    Some(Step { to, weight: safe.len() as f64 / removable.len() as f64, successors })
}

fn keep_distinct<T>(items: &mut Vec<T>, mut key: impl FnMut(&T) -> WideKey) {
    let mut seen = rustc_hash::FxHashSet::with_capacity_and_hasher(items.len(), Default::default());
    items.retain(|item| seen.insert(key(item)));
}
