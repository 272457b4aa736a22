//! Canonical forms of colorings, up to the board's automorphisms and swaps of like shared colors.
//!
//! Tables are indexed by these forms. Any change to the form that a coloring gets, a constant of the hash
//! included, needs a new version of the indexing in `ramsey-table`.

mod key;
mod labeler;
mod matrix;
mod relabeling;
mod search;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod sse2;

pub use key::{Key, MAX_KEY_WORDS, WideKey};
pub use labeler::Labeler;
pub use relabeling::Relabeling;

use crate::{Color, Coloring, Game, Graph};

impl Game {
    /// The one representative of a coloring's class, and a symmetry of the game that takes the coloring to it.
    /// Which one that is may differ between releases.
    pub fn canonical(&self, coloring: &Coloring) -> (Coloring, Relabeling) {
        let (_, relabeling): (WideKey, _) = Labeler::new(self).canonical(coloring);
        (relabeling.coloring(coloring), relabeling)
    }
}

pub(crate) fn canonical_graph(graph: &Graph) -> Graph {
    let coloring: Coloring = graph.edges().iter().map(|edge| (edge, Color::Red)).collect();
    let (_, relabeling): (WideKey, _) = Labeler::for_graphs(graph.order()).canonical(&coloring);
    Graph::new(graph.order(), graph.edges().iter().map(|edge| relabeling.edge(edge)))
        .expect("relabeling keeps the order")
}
