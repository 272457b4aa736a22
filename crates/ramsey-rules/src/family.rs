//! Target families: a color is complete when it holds any member.

use crate::error::{quoted, refuse};
use crate::{Edge, EdgeSet, Graph, InputError, MAX_VERTICES, Target};
use std::fmt;
use std::str::FromStr;

/// A target as a user names it: `K3`, `K3/C4`, `2K2`, `odd-cycle`, `spanning-tree`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Family {
    /// Sorted by name, each once.
    parts: Vec<Part>,
}

/// What stands between the slashes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Part {
    Graph(Target),
    Cycle,
    OddCycle,
    SpanningTree,
    HamiltonianPath,
    HamiltonianCycle,
    PerfectMatching,
}

const WORDS: [(&str, Part); 6] = [
    ("cycle", Part::Cycle),
    ("odd-cycle", Part::OddCycle),
    ("spanning-tree", Part::SpanningTree),
    ("hamiltonian-path", Part::HamiltonianPath),
    ("hamiltonian-cycle", Part::HamiltonianCycle),
    ("perfect-matching", Part::PerfectMatching),
];

/// The members of a family on one board, or on vertices without end.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Members {
    /// Those that are listed one by one. Each fits on the board.
    pub graphs: Vec<Target>,
    /// Whether every cycle of odd length is a member.
    pub odd_cycles: bool,
    /// Whether every cycle of even length is a member too.
    pub even_cycles: bool,
    /// Every tree with this many vertices is a member.
    pub trees_of_order: Option<usize>,
}

impl Family {
    /// The members that fit on a board with this many vertices. Those that cover the board need one.
    pub fn members(&self, board_order: Option<usize>) -> Result<Members, InputError> {
        let mut members = Members::default();
        for part in &self.parts {
            match (part, board_order) {
                (Part::Graph(target), _) => members.graphs.push(target.clone()),
                (Part::Cycle, _) => (members.odd_cycles, members.even_cycles) = (true, true),
                (Part::OddCycle, _) => members.odd_cycles = true,
                (_, None) => refuse!("the target {part} covers all vertices of a board, so it needs one"),
                (Part::SpanningTree, Some(order)) => members.trees_of_order = Some(order),
                (Part::HamiltonianPath, Some(order)) => members.graphs.push(format!("P{order}").parse()?),
                (Part::HamiltonianCycle, Some(order @ 3..)) => members.graphs.push(format!("C{order}").parse()?),
                (Part::PerfectMatching, Some(order)) if order % 2 == 0 => members.graphs.push(copies(order / 2, "K2")?),
                (Part::HamiltonianCycle | Part::PerfectMatching, Some(_)) => {}
            }
        }
        members.graphs.retain(|target| board_order.is_none_or(|order| target.graph().order() <= order));
        Ok(members)
    }
}

impl Members {
    /// Whether `edges` hold a member once `edge` is added. They must hold none without it.
    pub fn is_completed_by(&self, edges: &EdgeSet, edge: Edge) -> bool {
        if self.graphs.iter().any(|target| target.is_completed_by(edges, edge, MAX_VERTICES)) {
            return true;
        }
        if !self.odd_cycles && self.trees_of_order.is_none() {
            return false;
        }
        let (u, v) = edge.ends();
        let [even, odd] = walks(edges, u);
        let joined = walks(edges, v).into_iter().fold(even | odd, |joined, ends| joined | ends);
        self.odd_cycles && even >> v & 1 == 1
            || self.even_cycles && odd >> v & 1 == 1
            || self.trees_of_order == Some(joined.count_ones() as usize)
    }
}

/// The ends of the walks of even length from a vertex, and of those of odd length.
fn walks(edges: &EdgeSet, from: usize) -> [u32; 2] {
    let step = |ends: u32| crate::bits(ends).fold(0, |next, end| next | edges.neighbors(end));
    let mut even = 1 << from;
    while step(step(even)) & !even != 0 {
        even |= step(step(even));
    }
    [even, step(even)]
}

/// That many copies of a named graph, which share no vertex.
fn copies(count: usize, name: &str) -> Result<Target, InputError> {
    let one = *name.parse::<Target>()?.graph();
    let order = count.saturating_mul(one.order());
    if !(1..=MAX_VERTICES).contains(&order) {
        refuse!("{count} copies of {name} have {order} vertices, and a target has 2 to {MAX_VERTICES}");
    }
    let shifted = |by: usize| one.edges().iter().map(move |edge| Edge::new(edge.ends().0 + by, edge.ends().1 + by));
    Target::new(&Graph::new(order, (0..order).step_by(one.order()).flat_map(shifted))?)
}

impl From<Target> for Family {
    fn from(target: Target) -> Family {
        Family { parts: vec![Part::Graph(target)] }
    }
}

impl FromStr for Part {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Part, InputError> {
        let text = text.trim();
        if let Some((_, part)) = WORDS.into_iter().find(|(word, _)| word.eq_ignore_ascii_case(text)) {
            return Ok(part);
        }
        if text.contains('-') {
            refuse!("{} is not a family: use {}", quoted(text), WORDS.map(|(word, _)| word).join(", "));
        }
        // Graph6 has no digits.
        let name = text.trim_start_matches(|c: char| c.is_ascii_digit());
        match &text[..text.len() - name.len()] {
            "" => text.parse().map(Part::Graph),
            count => copies(count.parse().unwrap_or(u16::MAX).into(), name).map(Part::Graph),
        }
    }
}

impl FromStr for Family {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Family, InputError> {
        let mut parts = text.split('/').map(str::parse).collect::<Result<Vec<Part>, _>>()?;
        parts.sort_by_cached_key(Part::to_string);
        parts.dedup();
        Ok(Family { parts })
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Part::Graph(target) = self else {
            return f.write_str(WORDS.iter().find(|(_, part)| part == self).map_or("", |(word, _)| word));
        };
        let order = target.graph().order();
        for count in (2..=order / 2).filter(|count| order % count == 0) {
            let size = order / count;
            let names = [format!("K{size}"), format!("C{size}"), format!("P{size}"), format!("S{}", size - 1)];
            if let Some(name) = names.iter().find(|name| copies(count, name).is_ok_and(|named| named == *target)) {
                return write!(f, "{count}{name}");
            }
        }
        target.fmt(f)
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.parts.iter().map(Part::to_string).collect::<Vec<_>>().join("/"))
    }
}
