//! Every class of red graphs with no red target.

use ramsey_rules::schedule::Schedule;
use ramsey_rules::symmetry::Labeler;
use ramsey_rules::{Color, Game};
use ramsey_run::{Budget, Limit};
use ramsey_table::blocks::EdgeMasks;
use rayon::prelude::*;

#[derive(Debug)]
pub(crate) struct Catalog {
    /// Canonical graphs by number of edges. The least symmetric, whose blocks are the largest, come first.
    by_edges: Vec<Vec<u64>>,
}

impl Catalog {
    pub fn new(game: &Game, budget: &Budget) -> Result<Catalog, Limit> {
        let (masks, schedules): (_, Vec<_>) = (EdgeMasks::new(game), Schedule::layers(game, &game.start()).collect());
        let most_edges =
            schedules.iter().flat_map(Schedule::iter).map(|(tally, _)| usize::from(tally.0[0])).max().unwrap_or(0);
        let mut by_edges = vec![vec![0]];
        while by_edges.len() <= most_edges {
            let children = |labeler: &mut Labeler, &red: &u64| -> Vec<u64> {
                labeler.hold(&masks.red_coloring(red));
                let safe = masks.red_safe(red);
                masks.edges_of(safe).map(|edge| labeler.label_with::<1>(edge, Color::Red).0.0[0]).collect()
            };
            let parents = by_edges[by_edges.len() - 1].par_iter().filter(|_| budget.poll().is_ok());
            let mut level: Vec<u64> =
                parents.map_init(|| Labeler::for_graphs(masks.order()), children).flatten_iter().collect();
            level.par_sort_unstable();
            level.dedup();
            level.par_sort_by_cached_key(|&red| budget.poll().ok().map(|()| masks.automorphisms(red).order()));
            budget.poll()?;
            by_edges.push(level);
        }
        Ok(Catalog { by_edges })
    }

    pub fn with_edges(&self, count: usize) -> &[u64] {
        &self.by_edges[count]
    }

    pub fn levels(&self) -> impl Iterator<Item = &[u64]> {
        self.by_edges.iter().map(Vec::as_slice)
    }
}
