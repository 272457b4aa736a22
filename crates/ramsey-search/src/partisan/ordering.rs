//! Guesses which edges are best. Only speed depends on it.
//!
//! An edge's *worth* to a color estimates how likely it is to be in a large set of edges that are safe together: it
//! falls with each conflict, and falls less if the conflict's other edges are themselves of little worth. To avoid
//! targets, take an edge that is of worth to the opponent and costs little of one's own.

use crate::position::{Conflicts, MOST_EDGES, Mask};

// The weights were set by a random search for the fewest nodes on Sim on K8.

/// A first guess at the worth is 1 / (1 + load), or this share of it if another color could take the edge.
const CONTESTED_WORTH: f32 = 0.74;
/// The load of a conflict of two, and of three. It halves with each further edge.
const RIVAL_LOAD: f32 = 0.71;
const TRIPLE_LOAD: f32 = 0.3;
/// The cost of using up one's own edge, as a share of its worth.
const OWN_WORTH: f32 = 0.9;
/// The gain from taking an opponent's edge: for any, for one of the opponent's plan, and by each guess at its worth.
const CONTESTED_GAIN: f32 = 0.19;
const PLANNED_GAIN: f32 = 0.03;
const FIRST_GUESS_GAIN: f32 = 0.12;
const SECOND_GUESS_GAIN: f32 = 0.6;
/// The second guess loads an edge by this share of the worth of what taking it would rule out.
pub const SECOND_LOAD: f32 = 0.64;

pub type Scores = [f32; MOST_EDGES];

/// For each safe edge, the first guess at its worth, and the worth of what taking it would rule out.
#[inline(always)]
pub fn worth_and_load<M: Mask>(conflicts: &Conflicts<M>, contested: M) -> (Scores, Scores) {
    let safe = conflicts.safe;
    let (mut worth, mut load) = ([0.0f32; MOST_EDGES], [0.0f32; MOST_EDGES]);
    for edge in safe.edges() {
        load[edge] = RIVAL_LOAD * conflicts.rivals[edge].len() as f32;
    }
    for &conflict in conflicts.larger.all() {
        let weight = TRIPLE_LOAD / (1u32 << (conflict.len() - 3).min(30)) as f32;
        for edge in conflict.edges() {
            load[edge] += weight;
        }
    }
    for edge in safe.edges() {
        worth[edge] = if contested.has(edge) { CONTESTED_WORTH } else { 1.0 } / (1.0 + load[edge]);
    }
    for edge in safe.edges() {
        let mut sum = 0.0;
        for rival in conflicts.rivals[edge].edges() {
            sum += worth[rival];
        }
        load[edge] = sum;
    }
    for &conflict in conflicts.larger.all() {
        let mut product = 1.0;
        for edge in conflict.edges() {
            product *= worth[edge];
        }
        for edge in conflict.edges() {
            load[edge] += product / worth[edge];
        }
    }
    (worth, load)
}

/// Adds to the score of each safe edge what the color's owner loses by its being taken: by that owner if `is_own`.
/// `picked` is the plan that was tried for the color, if any.
#[inline(always)]
pub fn add_avoiding<M: Mask>(conflicts: &Conflicts<M>, contested: M, picked: M, is_own: bool, scores: &mut Scores) {
    let (worth, load) = worth_and_load(conflicts, contested);
    for edge in conflicts.safe.edges() {
        if is_own {
            scores[edge] -= load[edge] + OWN_WORTH * worth[edge];
        } else {
            let gain = CONTESTED_GAIN + if picked.has(edge) { PLANNED_GAIN } else { 0.0 };
            scores[edge] +=
                gain + FIRST_GUESS_GAIN * worth[edge] + SECOND_GUESS_GAIN / (1.0 + SECOND_LOAD * load[edge]);
        }
    }
}

/// Adds to the score of each safe edge how near the copies through it are to completion.
#[inline(always)]
pub fn add_achieving<M: Mask>(conflicts: &Conflicts<M>, weight: f32, scores: &mut Scores) {
    for edge in conflicts.safe.edges() {
        scores[edge] += weight * conflicts.rivals[edge].len() as f32;
    }
    for &conflict in conflicts.larger.all() {
        let share = weight / (1u32 << (conflict.len() - 2).min(30)) as f32;
        for edge in conflict.edges() {
            scores[edge] += share;
        }
    }
}
