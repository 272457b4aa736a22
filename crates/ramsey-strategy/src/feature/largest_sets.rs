//! The largest sets of edges that a player could take all together without completing a target.

use ramsey_rules::{Color, Coloring, Edge, Game};
use ramsey_run::{Budget, RunError};
use rustc_hash::FxHashMap;

/// More makes the clock cheaper, and a limit later noticed.
const NODES_BETWEEN_CHECKS: u64 = 1 << 14;

/// For each edge, the number of largest sets that hold it.
pub(super) type Memberships = FxHashMap<Edge, u32>;

/// Lists the largest safe subsets of `edges`, each of which is safe alone.
pub(super) fn memberships(
    game: &Game,
    coloring: &Coloring,
    color: Color,
    edges: &[Edge],
    budget: &Budget,
) -> Result<Memberships, RunError> {
    let (taken, memberships) = Default::default();
    let mut listing = Listing { game, budget, color, coloring: *coloring, taken, largest: 0, memberships, nodes: 0 };
    listing.extend(edges)?;
    Ok(listing.memberships)
}

struct Listing<'a> {
    game: &'a Game,
    budget: &'a Budget,
    color: Color,
    coloring: Coloring,
    taken: Vec<Edge>,
    largest: usize,
    memberships: Memberships,
    nodes: u64,
}

impl Listing<'_> {
    /// Visits the taken set, and each extension by some of `open` that could be as large as the largest so far.
    fn extend(&mut self, open: &[Edge]) -> Result<(), RunError> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS) {
            self.budget.poll()?;
        }
        if self.taken.len() > self.largest {
            self.largest = self.taken.len();
            self.memberships.clear();
        }
        if self.taken.len() == self.largest {
            self.taken.iter().for_each(|&edge| *self.memberships.entry(edge).or_default() += 1);
        }
        for (place, &edge) in open.iter().enumerate() {
            if self.taken.len() + open.len() - place < self.largest {
                break;
            }
            self.coloring.set(edge, self.color);
            self.taken.push(edge);
            let is_safe = |later: &Edge| !self.game.completes(&self.coloring, *later, self.color);
            let still_open: Vec<Edge> = open[place + 1..].iter().copied().filter(is_safe).collect();
            self.extend(&still_open)?;
            self.taken.pop();
            self.coloring.clear(edge);
        }
        Ok(())
    }
}
