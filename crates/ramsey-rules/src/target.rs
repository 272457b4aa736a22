//! The subgraph that ends a game, and the test for whether an edge completes a copy of it.
//!
//! The test lays one edge of the target on the new edge and places the other vertices one at a time, each among
//! the common neighbors of the placed vertices that it must touch.

use crate::edge_set::bits;
use crate::error::{quoted, refuse};
use crate::symmetry::canonical_graph;
use crate::{Edge, EdgeSet, Graph, InputError, MAX_VERTICES};
use std::fmt;
use std::str::FromStr;

/// A graph that counts, as a subgraph that need not be induced, when it is all one color.
/// Isomorphic targets are equal: `C3` is `K3`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    graph: Graph,
    test: Test,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Test {
    Triangle,
    Clique {
        others: u32,
    },
    Star {
        leaves: u32,
    },
    /// A plan gives, for each vertex from the third on, the earlier places that it must touch.
    Plans(Vec<Vec<u32>>),
}

impl Target {
    /// Fails if the graph has no edge.
    pub fn new(graph: &Graph) -> Result<Target, InputError> {
        if graph.edges().is_empty() {
            refuse!("a target needs at least one edge");
        }
        let graph = canonical_graph(graph);
        let (order, edges) = (graph.order() as u32, graph.edges());
        let has_hub = (0..graph.order()).any(|vertex| edges.neighbors(vertex).count_ones() == order - 1);
        let test = match order {
            3 if graph.is_complete() => Test::Triangle,
            _ if graph.is_complete() => Test::Clique { others: order - 2 },
            _ if has_hub && edges.len() == graph.order() - 1 => Test::Star { leaves: order - 1 },
            _ => Test::Plans(plans(&graph)),
        };
        Ok(Target { graph, test })
    }

    /// In a labeling that may differ between releases.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    #[doc(hidden)]
    pub fn is_triangle(&self) -> bool {
        self.test == Test::Triangle
    }

    /// Whether `edges` and `edge`, on `order` vertices, hold a copy of the target that uses `edge`.
    #[doc(hidden)]
    #[inline]
    pub fn is_completed_by(&self, edges: &EdgeSet, edge: Edge, order: usize) -> bool {
        let (u, v) = edge.ends();
        let common = edges.neighbors(u) & edges.neighbors(v);
        let degree_with_edge = |end: usize, other: usize| (edges.neighbors(end) | 1 << other).count_ones();
        match &self.test {
            Test::Triangle => common != 0,
            Test::Clique { others } => has_clique(edges, common, *others),
            Test::Star { leaves } => degree_with_edge(u, v).max(degree_with_edge(v, u)) >= *leaves,
            Test::Plans(plans) => {
                let mut placed = [0; MAX_VERTICES];
                (placed[0], placed[1]) = (edges.neighbors(u), edges.neighbors(v));
                let unused = ((1 << order) - 1) & !(1 << u | 1 << v);
                self.graph.order() <= order && plans.iter().any(|plan| place(edges, plan, &mut placed, 2, unused))
            }
        }
    }
}

fn has_clique(edges: &EdgeSet, among: u32, size: u32) -> bool {
    match size {
        0 => true,
        1 => among != 0,
        _ => {
            among.count_ones() >= size
                && bits(among).any(|top| has_clique(edges, among & edges.neighbors(top) & ((1 << top) - 1), size - 1))
        }
    }
}

/// `placed` holds the neighbors of the `count` vertices placed so far.
fn place(edges: &EdgeSet, plan: &[u32], placed: &mut [u32; MAX_VERTICES], count: usize, unused: u32) -> bool {
    let Some((&touches, rest)) = plan.split_first() else { return true };
    let candidates = bits(touches).fold(unused, |candidates, earlier| candidates & placed[earlier]);
    bits(candidates).any(|vertex| {
        placed[count] = edges.neighbors(vertex);
        place(edges, rest, placed, count + 1, unused & !(1 << vertex))
    })
}

/// One plan for each way to lay a target's edge on the new one. Isolated vertices need no place.
fn plans(graph: &Graph) -> Vec<Vec<u32>> {
    let edges = graph.edges();
    let plan_from = |(u, v): (usize, usize)| {
        let mut placed = vec![u, v];
        let mut plan = Vec::new();
        loop {
            let touches = |vertex: usize| -> u32 {
                placed
                    .iter()
                    .enumerate()
                    .map(|(place, &earlier)| (edges.neighbors(vertex) >> earlier & 1) << place)
                    .sum()
            };
            let waiting = (0..graph.order()).filter(|vertex| edges.neighbors(*vertex) != 0 && !placed.contains(vertex));
            let Some(next) = waiting.max_by_key(|&vertex| (touches(vertex).count_ones(), touches(vertex))) else {
                return plan;
            };
            plan.push(touches(next));
            placed.push(next);
        }
    };
    let mut plans: Vec<_> = edges.iter().map(Edge::ends).flat_map(|(u, v)| [(u, v), (v, u)]).map(plan_from).collect();
    plans.sort();
    plans.dedup();
    plans
}

impl FromStr for Target {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Target, InputError> {
        let text = text.trim();
        let graph = match Graph::from_name(text) {
            Some(named) => named.map_err(|error| error.within(format!("target {}", quoted(text))))?,
            None => {
                Graph::from_graph6(text).map_err(|error| error.within("a target is Kk, Ck, Pk, Sk, K2x3 or graph6"))?
            }
        };
        Target::new(&graph)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.graph.name_by(|named| canonical_graph(named) == self.graph))
    }
}
