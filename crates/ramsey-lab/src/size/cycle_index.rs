//! How the board's automorphisms permute its edges.

use ramsey_rules::symmetry::{Automorphisms, VertexMap};
use ramsey_rules::{Game, MAX_VERTICES};
use ramsey_run::{Budget, Limit};
use std::collections::BTreeMap;

/// More steps give exact counts on boards with more symmetries that do not come from twins, such as ten disjoint edges,
/// and take longer to give up on the rest.
const MOST_STEPS: u64 = 500_000;

/// For each list of cycle lengths on the edges, in rising order, the number of automorphisms that have it.
pub(super) type CycleIndex = BTreeMap<Vec<u16>, u128>;

/// `None` if it would take too long.
pub(super) fn cycle_index(game: &Game, budget: &Budget) -> Result<Option<CycleIndex>, Limit> {
    let Some(group) = Automorphisms::find(game.board().edges(), game.vertices(), MOST_STEPS) else { return Ok(None) };
    let mut index = CycleIndex::new();
    for (step, (map, count)) in (0..).zip(group.representatives()) {
        match step {
            MOST_STEPS => return Ok(None),
            _ if step % 1024 == 0 => budget.poll()?,
            _ => {}
        }
        *index.entry(cycle_lengths(game, &map)).or_default() += count;
    }
    Ok(Some(index))
}

fn cycle_lengths(game: &Game, map: &VertexMap<MAX_VERTICES>) -> Vec<u16> {
    let (mut unseen, mut lengths) = (*game.board().edges(), Vec::new());
    for &start in game.edges() {
        let (mut edge, mut length) = (start, 0);
        while unseen.contains(edge) {
            unseen.remove(edge);
            (edge, length) = (map.edge(edge), length + 1);
        }
        lengths.extend((length > 0).then_some(length));
    }
    lengths.sort_unstable();
    lengths
}
