//! Lists the classes of the first layers, for as long as that is quick.

use super::tallies::Tallies;
use crate::safe_edges::SafeEdges;
use ramsey_rules::Game;
use ramsey_rules::schedule::Tally;
use ramsey_rules::symmetry::{Labeler, WideKey};
use ramsey_run::{Budget, Limit};

/// A layer is expanded if its classes times the moves of the empty board are at most this. More gives more exact
/// layers, and delays the walks.
pub(super) const USUAL_WORK: usize = 100_000;
pub(super) const MOST_BYTES: u64 = (2 * USUAL_WORK * size_of::<WideKey>()) as u64;

pub(super) struct Census {
    /// The classes in each layer from the empty board on.
    pub counts: Vec<u64>,
    /// The classes of the last of those layers.
    pub frontier: Vec<WideKey>,
}

impl Census {
    pub fn take(game: &Game, tallies: &Tallies, most_work: usize, budget: &Budget) -> Result<Census, Limit> {
        let mut labeler = Labeler::new(game);
        let mut census = Census { counts: vec![1], frontier: vec![labeler.label().0] };
        let moves = game.edges().len() * game.colors().len();
        while census.counts.len() <= game.edges().len() && census.frontier.len() * moves <= most_work {
            let mut next = Vec::new();
            for key in &census.frontier {
                budget.poll()?;
                let edges = SafeEdges::new(game, &labeler.coloring(key));
                labeler.hold(&edges.coloring);
                for &color in tallies.next_colors(Tally::of(game, &edges.coloring)) {
                    next.extend(edges.safe(color).iter().map(|edge| labeler.label_with(edge, color).0));
                }
            }
            next.sort_unstable();
            next.dedup();
            next.shrink_to_fit();
            census.counts.push(next.len() as u64);
            census.frontier = next;
        }
        Ok(census)
    }
}
