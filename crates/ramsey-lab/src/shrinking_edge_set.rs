//! A shrinking set of edges that knows its size and can be drawn from.

use ramsey_rules::{Edge, MAX_VERTICES, bits};

/// Rows of an adjacency matrix, with their counts, so that `at` finds an edge without listing them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ShrinkingEdgeSet {
    rows: [u32; MAX_VERTICES],
    degrees: [u8; MAX_VERTICES],
    len: u16,
}

impl ShrinkingEdgeSet {
    pub fn len(&self) -> usize {
        self.len.into()
    }

    pub fn neighbors(&self, vertex: usize) -> u32 {
        self.rows[vertex]
    }

    pub fn contains(&self, edge: Edge) -> bool {
        let (u, v) = edge.ends();
        self.rows[u] >> v & 1 == 1
    }

    #[inline]
    pub fn remove(&mut self, edge: Edge) {
        if self.contains(edge) {
            let (u, v) = edge.ends();
            for (end, other) in [(u, v), (v, u)] {
                self.rows[end] &= !(1 << other);
                self.degrees[end] -= 1;
            }
            self.len -= 1;
        }
    }

    /// Each edge has two of the `2 * len` places, one for each end.
    pub fn at(&self, mut place: usize) -> Edge {
        let mut vertex = 0;
        while place >= usize::from(self.degrees[vertex]) {
            place -= usize::from(self.degrees[vertex]);
            vertex += 1;
        }
        let rest = (0..place).fold(self.rows[vertex], |row, _| row & (row - 1));
        Edge::new(vertex, rest.trailing_zeros() as usize)
    }

    pub fn iter(&self) -> impl Iterator<Item = Edge> + '_ {
        let edges_down = |high: usize| bits(self.rows[high] & ((1 << high) - 1)).map(move |low| Edge::new(low, high));
        (1..MAX_VERTICES).flat_map(edges_down)
    }
}

/// The edges must be distinct.
impl FromIterator<Edge> for ShrinkingEdgeSet {
    fn from_iter<I: IntoIterator<Item = Edge>>(edges: I) -> ShrinkingEdgeSet {
        let mut set = ShrinkingEdgeSet::default();
        for (u, v) in edges.into_iter().map(Edge::ends) {
            for (end, other) in [(u, v), (v, u)] {
                set.rows[end] |= 1 << other;
                set.degrees[end] += 1;
            }
            set.len += 1;
        }
        set
    }
}
