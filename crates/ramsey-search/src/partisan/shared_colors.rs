//! The order of moves where both players have the same colors. Only speed depends on it.

use super::ordering::{Scores, add_achieving};
use crate::position::{Conflicts, MOST_EDGES, Mask, Residual, ResidualSpace};
use ramsey_rules::{Move, Player};

/// Of two edges that dominate each other, the one with the higher score stays.
#[inline(always)]
pub fn scores<M: Mask>(conflicts: &[Conflicts<M>]) -> Scores {
    let mut scores = [0.0; MOST_EDGES];
    conflicts.iter().for_each(|own| add_achieving(own, 1.0, &mut scores));
    scores
}

/// Reorders the undominated moves, which come by the scores of their edges.
#[inline(always)]
pub fn refine<M: Mask>(_: &ResidualSpace<M>, _: (&Residual<M>, Player), _: &[Conflicts<M>], _: &mut [Move]) {}
