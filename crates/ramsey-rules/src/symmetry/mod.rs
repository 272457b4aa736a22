//! Canonical forms of colorings, up to the board's automorphisms and swaps of like shared colors.
//!
//! Tables are indexed by these forms. Any change to the form that a coloring gets, a constant of the hash
//! included, needs a new version of the indexing in `ramsey-table`.

mod automorphisms;
mod key;
mod labeler;
mod matrix;
pub mod refinement;
mod relabeling;
mod search;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod sse2;
mod stabilizer;

pub use automorphisms::{Automorphisms, VertexMap};
pub use key::{Key, MAX_KEY_WORDS, WideKey};
pub use labeler::Labeler;
pub use relabeling::Relabeling;
pub use stabilizer::Stabilizers;

use crate::{Color, Coloring, Game, Graph};

impl Game {
    /// The one representative of a coloring's class, and a symmetry of the game that takes the coloring to it.
    /// Which one that is may differ between releases.
    pub fn canonical(&self, coloring: &Coloring) -> (Coloring, Relabeling) {
        let (_, relabeling): (WideKey, _) = Labeler::new(self).canonical(coloring);
        (relabeling.coloring(coloring), relabeling)
    }

    /// The permutations of the colors that leave the game as it is, the identity first.
    #[cfg_attr(doc, doc(hidden))]
    pub fn color_symmetries(&self) -> Vec<[Color; 3]> {
        let shared_target = |color| self.target(color).filter(|_| self.shares_colors());
        let is_alike =
            |(one, other)| one == other || shared_target(one).is_some_and(|own| Some(own) == shared_target(other));
        let all = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 1, 0], [1, 2, 0], [2, 0, 1]];
        let all = all.into_iter().map(|images| images.map(|image| Color::ALL[image]));
        all.filter(|&images| Color::ALL.into_iter().zip(images).all(is_alike)).collect()
    }
}

pub(crate) fn canonical_graph(graph: &Graph) -> Graph {
    let coloring: Coloring = graph.edges().iter().map(|edge| (edge, Color::Red)).collect();
    let (_, relabeling): (WideKey, _) = Labeler::for_graphs(graph.order()).canonical(&coloring);
    Graph::new(graph.order(), graph.edges().iter().map(|edge| relabeling.edge(edge)))
        .expect("relabeling keeps the order")
}
