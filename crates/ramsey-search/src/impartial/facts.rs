//! What the table holds of a component: its nimber or some that it does not have, and a move.

use crate::transposition::{Facts, HINT_SHIFT, Labels};
use ramsey_rules::Edge;

/// Facts hold one bit for each of this many nimbers that a position is known not to have, and above those its nimber
/// plus 1.
const EXCLUDABLE: usize = 10;
pub const EXACT: Facts = 0xff << EXCLUDABLE;
const _: () = assert!(EXACT >> HINT_SHIFT == 0, "a hint must not pass for a nimber");

pub fn excluding(nimber: usize) -> Facts {
    if nimber < EXCLUDABLE { 1 << nimber } else { 0 }
}

pub fn exactly(nimber: usize) -> Facts {
    (nimber as Facts + 1) << EXCLUDABLE
}

pub fn nimber_of(facts: Facts) -> Option<usize> {
    ((facts & EXACT) as usize >> EXCLUDABLE).checked_sub(1)
}

/// An edge and a color.
pub type Choice = (usize, usize);

/// A move under its component's labels, which saves the certificate writer a search.
pub fn hint((u, v): (usize, usize), color: usize, labels: &Labels) -> Facts {
    let pair = Edge::new(labels.vertices[u].into(), labels.vertices[v].into());
    (1 + 3 * pair.index() as Facts + Facts::from(labels.colors[color])) << HINT_SHIFT
}
