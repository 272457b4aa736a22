//! A simple graph, its standard families, and graph6.

use crate::error::{quoted, refuse};
use crate::{Edge, EdgeSet, InputError, MAX_VERTICES};

pub(crate) const GRAPH6_HEADER: &str = ">>graph6<<";
const GRAPH6_ZERO: u8 = 63;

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

    pub fn complete(order: usize) -> Result<Graph, InputError> {
        Graph::new(order, Edge::all(order))
    }

    #[inline]
    pub fn order(&self) -> usize {
        self.order
    }

    #[inline]
    pub fn edges(&self) -> &EdgeSet {
        &self.edges
    }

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

    /// Reads one graph in graph6, with or without its `>>graph6<<` header.
    pub fn from_graph6(text: &str) -> Result<Graph, InputError> {
        let body = text.strip_prefix(GRAPH6_HEADER).unwrap_or(text).trim();
        let problem = |cause: String| InputError::new(format!("{} is not graph6: {cause}", quoted(body)));
        if body.starts_with([':', ';', '&']) || body.starts_with(">>sparse6") || body.starts_with(">>digraph6") {
            return Err(problem("it is sparse6 or digraph6; convert it with nauty's `copyg -g`".into()));
        }
        if let Some(stray) = body.chars().find(|c| !('?'..='~').contains(c)) {
            return Err(problem(format!("it has the character {stray:?}")));
        }
        let sextets: Vec<u8> = body.bytes().map(|byte| byte - GRAPH6_ZERO).collect();
        let Some((&order, sextets)) = sextets.split_first() else { return Err(problem("it is empty".into())) };
        let order = usize::from(order);
        if !(2..=MAX_VERTICES).contains(&order) {
            let count = if order == 63 { "over 62".into() } else { order.to_string() };
            return Err(problem(format!("its first character says {count} vertices, and 2 to {MAX_VERTICES} fit")));
        }
        let pairs = order * (order - 1) / 2;
        if sextets.len() != pairs.div_ceil(6) {
            let expected = pairs.div_ceil(6) + 1;
            return Err(problem(format!("{order} vertices take {expected} characters, not {}", body.len())));
        }
        let is_set = |bit: usize| sextets[bit / 6] >> (5 - bit % 6) & 1 == 1;
        if (pairs..6 * sextets.len()).any(is_set) {
            return Err(problem("the spare bits of its last character are not zero".into()));
        }
        Graph::new(order, Edge::all(order).filter(|edge| is_set(edge.index())))
    }

    pub fn to_graph6(&self) -> String {
        let mut sextets = vec![0; 1 + (self.order * (self.order - 1) / 2).div_ceil(6)];
        sextets[0] = self.order as u8;
        for edge in self.edges.iter() {
            sextets[1 + edge.index() / 6] |= 1 << (5 - edge.index() % 6);
        }
        sextets.into_iter().map(|sextet| char::from(sextet + GRAPH6_ZERO)).collect()
    }
}
