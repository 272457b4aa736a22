//! graph6 and sparse6, nauty's formats of one word for a graph. Each character holds six bits.

use crate::error::quoted;
use crate::{Edge, EdgeSet, Graph, InputError, MAX_VERTICES};

pub(crate) const GRAPH6_HEADER: &str = ">>graph6<<";
pub(crate) const SPARSE6_HEADER: &str = ">>sparse6<<";
const GRAPH6_ZERO: u8 = 63;

/// The number of vertices, and the values of the characters after it.
fn unpack(body: &str) -> Result<(usize, Vec<u8>), String> {
    if let Some(stray) = body.chars().find(|c| !('?'..='~').contains(c)) {
        return Err(format!("it has the character {stray:?}"));
    }
    let mut sextets = body.bytes().map(|byte| byte - GRAPH6_ZERO);
    let order = usize::from(sextets.next().ok_or("it is empty")?);
    if !(2..=MAX_VERTICES).contains(&order) {
        let count = if order == 63 { "over 62".into() } else { order.to_string() };
        return Err(format!("its first character says {count} vertices, and 2 to {MAX_VERTICES} fit"));
    }
    Ok((order, sextets.collect()))
}

impl Graph {
    /// Reads one graph in graph6, with or without its `>>graph6<<` header.
    pub fn from_graph6(text: &str) -> Result<Graph, InputError> {
        let body = text.strip_prefix(GRAPH6_HEADER).unwrap_or(text).trim();
        let problem = |cause: String| InputError::new(format!("{} is not graph6: {cause}", quoted(body)));
        if body.starts_with('&') || body.starts_with(">>digraph6") {
            return Err(problem("it is digraph6, and directed graphs are not played on".into()));
        }
        if body.starts_with([':', ';']) || body.starts_with(SPARSE6_HEADER) {
            return Err(problem("it is sparse6; convert it with nauty's `copyg -g`".into()));
        }
        let (order, sextets) = unpack(body).map_err(problem)?;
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

    /// Reads one graph in sparse6, with or without its `>>sparse6<<` header. Fails for a loop or a multiple edge.
    #[cfg_attr(doc, doc(hidden))]
    pub fn from_sparse6(text: &str) -> Result<Graph, InputError> {
        let body = text.strip_prefix(SPARSE6_HEADER).unwrap_or(text).trim();
        let problem =
            |cause: String| InputError::new(format!("{} is no simple graph in sparse6: {cause}", quoted(body)));
        let packed = body.strip_prefix(':').ok_or_else(|| problem("it does not begin with a colon".into()))?;
        let (order, sextets) = unpack(packed).map_err(problem)?;
        let width = (order - 1).ilog2() as usize + 1;
        let bit = |at: usize| usize::from(sextets[at / 6] >> (5 - at % 6) & 1);
        // Each step is a bit that advances the current vertex, then a vertex to jump up to or to join to it.
        let (mut current, mut edges) = (0, EdgeSet::default());
        for start in (0..6 * sextets.len() / (width + 1)).map(|step| step * (width + 1)) {
            current += bit(start);
            let other = (1..=width).fold(0, |other, at| other << 1 | bit(start + at));
            if current.max(other) >= order {
                if start / 6 + 1 < sextets.len() {
                    return Err(problem("it goes on after its last vertex".into()));
                }
                break;
            } else if other > current {
                current = other;
            } else if other == current {
                return Err(problem(format!("it has a loop at vertex {current}")));
            } else if edges.contains(Edge::new(other, current)) {
                return Err(problem(format!("it has the edge {other}-{current} twice")));
            } else {
                edges.insert(Edge::new(other, current));
            }
        }
        Graph::new(order, edges.iter())
    }

    /// The graph in graph6, with no header.
    pub fn to_graph6(&self) -> String {
        let mut sextets = vec![0; 1 + (self.order() * (self.order() - 1) / 2).div_ceil(6)];
        sextets[0] = self.order() as u8;
        for edge in self.edges().iter() {
            sextets[1 + edge.index() / 6] |= 1 << (5 - edge.index() % 6);
        }
        sextets.into_iter().map(|sextet| char::from(sextet + GRAPH6_ZERO)).collect()
    }
}
