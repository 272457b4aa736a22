//! The order of moves for avoidance with three players. Only speed depends on it.
//!
//! An edge's score is a weighted sum of its features in each color that it is safe for. All weights began as those of
//! [Sim](super::ordering).

use super::ordering::{SECOND_LOAD, Scores, worth_and_load};
use crate::position::{Conflicts, MOST_EDGES, Mask};
use ramsey_rules::Player;

/// For being safe, the two guesses at the edge's worth, its load, being in the plan, its share of the large sets, its
/// rivals in the plan, its larger conflicts, and all its rivals.
type Weights = [f32; 9];

/// For the mover's color, the victim's and the ally's. Spall's simultaneous perturbation set them, along with the costs by
/// which plans are picked, for the fewest nodes on K9 after five rounds of these moves against random ones.
const AGAINST_A_THIRD: [Weights; 3] = [
    [0.0, -0.27, 0.71, -0.77, 0.14, 0.0, -0.28, -0.07, 0.04],
    [0.45, 0.88, 1.77, -1.31, -0.15, 0.45, -0.23, 0.1, -0.2],
    [-0.15, -0.6, 0.08, 0.33, -0.34, 0.0, -0.03, -0.09, 0.1],
];
/// For the victim's own color and for each of the two others: as in Sim.
const AGAINST_TWO: [Weights; 2] =
    [[0.0, -0.9, 0.0, -1.0, 0.0, 0.0, 0.0, 0.0, 0.0], [0.19, 0.12, 0.6, 0.0, 0.03, 0.0, 0.0, 0.0, 0.0]];

/// The weights for the color of `owner`.
#[inline(always)]
pub fn weights((mover, victim): (Player, Player), owner: Player) -> &'static Weights {
    let is_other = usize::from(owner != mover);
    match mover == victim {
        true => &AGAINST_TWO[is_other],
        false => &AGAINST_A_THIRD[is_other + usize::from(owner != mover && owner != victim)],
    }
}

/// `sets` are large safe sets of the color, its plan first.
#[inline(always)]
pub fn add<M: Mask>(conflicts: &Conflicts<M>, contested: M, sets: &[M], weights: &Weights, scores: &mut Scores) {
    let (worth, load) = worth_and_load(conflicts, contested);
    let (mut shares, mut total) = ([0.0; MOST_EDGES], 0.0);
    for &set in sets {
        // One edge less than the plan quarters a set's share.
        let share = 1.0 / (1 << (2 * sets[0].len().saturating_sub(set.len())).min(30)) as f32;
        set.edges().for_each(|edge| shares[edge] += share);
        total += share;
    }
    for edge in conflicts.safe.edges() {
        let features = [
            1.0,
            worth[edge],
            1.0 / (1.0 + SECOND_LOAD * load[edge]),
            load[edge],
            f32::from(sets[0].has(edge)),
            shares[edge] / total,
            (conflicts.rivals[edge] & sets[0]).len() as f32,
            f32::from(conflicts.in_larger[edge]),
            conflicts.rivals[edge].len() as f32,
        ];
        scores[edge] += features.iter().zip(weights).map(|(feature, weight)| feature * weight).sum::<f32>();
    }
}
