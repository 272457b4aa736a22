//! A permutation of vertices and colors.

use super::matrix::{IDENTITY, Places};
use crate::{Color, Coloring, Edge};

/// A permutation of the vertices together with one of the colors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Relabeling {
    pub(super) vertices: Places,
    pub(super) colors: [Color; 3],
}

impl Relabeling {
    /// Changes nothing.
    pub const IDENTITY: Relabeling = Relabeling { vertices: IDENTITY, colors: Color::ALL };

    /// Where a vertex goes.
    #[inline]
    pub fn vertex(&self, vertex: usize) -> usize {
        self.vertices[vertex].into()
    }

    /// What a color becomes.
    #[inline]
    pub fn color(&self, color: Color) -> Color {
        self.colors[color.index()]
    }

    /// Where an edge goes.
    #[inline]
    pub fn edge(&self, edge: Edge) -> Edge {
        let (u, v) = edge.ends();
        Edge::new(self.vertex(u), self.vertex(v))
    }

    /// What a coloring becomes.
    pub fn coloring(&self, coloring: &Coloring) -> Coloring {
        coloring.iter().map(|(edge, color)| (self.edge(edge), self.color(color))).collect()
    }

    /// The relabeling that undoes this one.
    pub fn inverse(&self) -> Relabeling {
        let mut inverse = Relabeling::IDENTITY;
        for (vertex, &image) in self.vertices.iter().enumerate() {
            inverse.vertices[usize::from(image)] = vertex as u8;
        }
        for color in Color::ALL {
            inverse.colors[self.color(color).index()] = color;
        }
        inverse
    }

    /// This relabeling, followed by `next`.
    pub fn then(&self, next: &Relabeling) -> Relabeling {
        Relabeling {
            vertices: self.vertices.map(|image| next.vertices[usize::from(image)]),
            colors: self.colors.map(|image| next.color(image)),
        }
    }
}
