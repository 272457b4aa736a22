//! A pair of vertices.

use std::fmt;

/// The most vertices of a board or a target: one for each letter.
pub const MAX_VERTICES: usize = 26;

/// Two distinct vertices. Edges sort as in graph6: AB, AC, BC, AD…
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge {
    high: u8,
    low: u8,
}

impl Edge {
    /// # Panics
    /// If the ends are equal, or not below [`MAX_VERTICES`].
    #[inline]
    pub fn new(u: usize, v: usize) -> Edge {
        assert!(u != v && u.max(v) < MAX_VERTICES, "no edge joins {u} and {v}");
        Edge { high: u.max(v) as u8, low: u.min(v) as u8 }
    }

    /// The lower end, then the higher.
    #[inline]
    pub fn ends(self) -> (usize, usize) {
        (self.low.into(), self.high.into())
    }

    /// The edge's place in the sort order, which does not depend on the board.
    #[inline]
    pub fn index(self) -> usize {
        let (low, high) = self.ends();
        high * (high - 1) / 2 + low
    }

    /// Every pair of the first `order` vertices, by rising index.
    ///
    /// # Panics
    /// On reaching a vertex that is not below [`MAX_VERTICES`].
    pub fn all(order: usize) -> impl Iterator<Item = Edge> + Clone {
        (1..order).flat_map(|high| (0..high).map(move |low| Edge::new(low, high)))
    }
}

pub(crate) fn vertex_letter(vertex: usize) -> char {
    char::from(b'A' + vertex as u8)
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (low, high) = self.ends();
        f.pad(&String::from_iter([vertex_letter(low), vertex_letter(high)]))
    }
}
