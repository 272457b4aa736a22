//! The colored edges of a board.

use crate::{Color, Edge, EdgeSet};

/// Which edges have which color. No edge has two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Coloring {
    by_color: [EdgeSet; 3],
}

impl Coloring {
    /// The edges that have this color.
    #[inline]
    pub fn edges(&self, color: Color) -> &EdgeSet {
        &self.by_color[color.index()]
    }

    /// `None` for an uncolored edge.
    #[inline]
    pub fn color_of(&self, edge: Edge) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.edges(color).contains(edge))
    }

    /// Colors an edge, in place of any color that it had.
    #[inline]
    pub fn set(&mut self, edge: Edge, color: Color) {
        self.clear(edge);
        self.by_color[color.index()].insert(edge);
    }

    /// Colors an edge that is known to be uncolored.
    #[inline]
    pub(crate) fn add(&mut self, edge: Edge, color: Color) {
        self.by_color[color.index()].insert(edge);
    }

    /// Takes an edge's color away.
    #[inline]
    pub fn clear(&mut self, edge: Edge) {
        self.by_color.iter_mut().for_each(|edges| edges.remove(edge));
    }

    /// The number of colored edges, which is the coloring's layer.
    #[inline]
    pub fn len(&self) -> usize {
        self.by_color.iter().map(EdgeSet::len).sum()
    }

    /// Whether no edge is colored.
    pub fn is_empty(&self) -> bool {
        self.by_color.iter().all(EdgeSet::is_empty)
    }

    /// The red edges, then the blue, then the green.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (Edge, Color)> + '_ {
        Color::ALL.into_iter().flat_map(|color| self.edges(color).iter().map(move |edge| (edge, color)))
    }
}

impl FromIterator<(Edge, Color)> for Coloring {
    #[inline]
    fn from_iter<I: IntoIterator<Item = (Edge, Color)>>(edges: I) -> Coloring {
        let mut coloring = Coloring::default();
        edges.into_iter().for_each(|(edge, color)| coloring.set(edge, color));
        coloring
    }
}
