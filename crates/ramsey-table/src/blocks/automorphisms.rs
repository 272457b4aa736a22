//! The automorphisms of a block's red graph.

use super::{EdgeMasks, MAX_BLOCK_VERTICES};
use ramsey_rules::symmetry;

/// A permutation of a block's vertices.
pub type VertexMap = symmetry::VertexMap<MAX_BLOCK_VERTICES>;
/// The automorphism group of a red graph.
pub type Automorphisms = symmetry::Automorphisms<MAX_BLOCK_VERTICES>;

impl EdgeMasks {
    /// The automorphisms of the graph with these edges.
    pub fn automorphisms(&self, graph: u64) -> Automorphisms {
        Automorphisms::find(&self.edges_of(graph).collect(), self.order(), u64::MAX).expect("the steps are unlimited")
    }
}
