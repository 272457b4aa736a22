//! A simple graph and its standard families.

use crate::error::refuse;
use crate::{Edge, EdgeSet, InputError, MAX_VERTICES};

/// A simple graph on the vertices `0..order`: a board or the shape of a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Graph {
    order: usize,
    edges: EdgeSet,
}

impl Graph {
    /// Fails unless `order` is from 2 to 26 and holds every edge.
    pub fn new(order: usize, edges: impl IntoIterator<Item = Edge>) -> Result<Graph, InputError> {
        if !(2..=MAX_VERTICES).contains(&order) {
            refuse!("a graph has 2 to {MAX_VERTICES} vertices, not {order}");
        }
        let edges: EdgeSet = edges.into_iter().collect();
        if let Some(edge) = edges.iter().find(|edge| edge.ends().1 >= order) {
            refuse!("edge {edge} does not fit in {order} vertices");
        }
        Ok(Graph { order, edges })
    }

    /// The graph with every edge.
    pub fn complete(order: usize) -> Result<Graph, InputError> {
        Graph::new(order, Edge::all(order))
    }

    /// The number of vertices.
    #[inline]
    pub fn order(&self) -> usize {
        self.order
    }

    /// The edges.
    #[inline]
    pub fn edges(&self) -> &EdgeSet {
        &self.edges
    }

    /// Whether every pair of vertices is an edge.
    pub fn is_complete(&self) -> bool {
        self.edges.len() == self.order * (self.order - 1) / 2
    }

    /// `K5`, `C5`, `P5`, `S4` or `K2x3`; `None` for text of another form.
    pub(crate) fn from_name(name: &str) -> Option<Result<Graph, InputError>> {
        let name = name.to_ascii_uppercase();
        let (family, size) = name.split_at_checked(1)?;
        let number = |digits: &str| {
            let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
            is_number.then(|| usize::from(digits.parse().unwrap_or(u16::MAX)))
        };
        let path = |order: usize| (1..order).map(|v| Edge::new(v - 1, v));
        let bipartite = |left: usize, right: usize| {
            Graph::new(left + right, Edge::all(left + right).filter(|e| (e.ends().0 < left) != (e.ends().1 < left)))
        };
        if let ("K", Some((left, right))) = (family, size.split_once(['X', '×'])) {
            return Some(bipartite(number(left)?, number(right)?));
        }
        let size = number(size)?;
        Some(match family {
            "K" => Graph::complete(size),
            "P" => Graph::new(size, path(size)),
            "S" => bipartite(1, size),
            "C" if size < 3 => Err(InputError::new("a cycle has at least 3 vertices")),
            "C" => Graph::new(size, path(size).chain(std::iter::once_with(|| Edge::new(0, size - 1)))),
            _ => return None,
        })
    }

    /// Text that reads back as this graph: the first of the family names that `matches`, else graph6.
    pub(crate) fn name_by(&self, matches: impl Fn(&Graph) -> bool) -> String {
        let order = self.order;
        let families = [format!("K{order}"), format!("C{order}"), format!("P{order}"), format!("S{}", order - 1)];
        let mut names = families.into_iter().chain((1..order).map(|left| format!("K{left}x{}", order - left)));
        names
            .find(|name| Graph::from_name(name).is_some_and(|graph| graph.is_ok_and(|graph| matches(&graph))))
            .unwrap_or_else(|| self.to_graph6())
    }
}
