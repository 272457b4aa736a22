//! Where a board's vertices and the labels of its edges go, for pictures, the terminal and the page alike.

use ramsey_rules::{Edge, Graph};
use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::f64::consts::TAU;
use std::str::FromStr;

/// Where the vertices go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrangement {
    /// Clockwise from the top.
    Circle,
    /// In two rows, with every edge between them.
    Bipartite,
}

impl FromStr for Arrangement {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Arrangement, Self::Err> {
        match text.to_ascii_lowercase().as_str() {
            "circle" => Ok(Arrangement::Circle),
            "bipartite" => Ok(Arrangement::Bipartite),
            _ => Err("use circle or bipartite"),
        }
    }
}

/// Two rows were asked for, and the board does not split into them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the board is not bipartite: it has a cycle of odd length")]
pub struct NotBipartite;

/// A point, with `y` growing downward.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub fn shifted(self, x: f64, y: f64) -> Point {
        Point { x: self.x + x, y: self.y + y }
    }

    pub fn distance(self, other: Point) -> f64 {
        (self.x - other.x).hypot(self.y - other.y)
    }

    /// The point this share of the way to `other`.
    pub fn toward(self, other: Point, share: f64) -> Point {
        self.shifted((other.x - self.x) * share, (other.y - self.y) * share)
    }

    fn distance_to_segment(self, (from, to): (Point, Point)) -> f64 {
        let along = (self.x - from.x) * (to.x - from.x) + (self.y - from.y) * (to.y - from.y);
        self.distance(from.toward(to, (along / from.distance(to).powi(2)).clamp(0.0, 1.0)))
    }
}

/// The places of a board's vertices, within `radius` of the origin along each axis.
#[derive(Clone, Debug)]
pub struct Layout {
    pub vertices: Vec<Point>,
    edges: Vec<Edge>,
}

impl Layout {
    /// Two rows for a complete bipartite board, and else a circle.
    pub fn new(board: &Graph, radius: f64) -> Layout {
        let order = board.order() as u32;
        let is_complete =
            |lower: &u32| (lower.count_ones() * (order - lower.count_ones())) as usize == board.edges().len();
        Layout::with_rows(
            board,
            lower_side(board).filter(|lower| order > 2 && !board.edges().is_empty() && is_complete(lower)),
            radius,
        )
    }

    /// Two rows are wider than `radius` if their vertices would else be less than `gap` apart.
    pub fn arranged(board: &Graph, arrangement: Arrangement, radius: f64, gap: f64) -> Result<Layout, NotBipartite> {
        if arrangement == Arrangement::Circle {
            return Ok(Layout::with_rows(board, None, radius));
        }
        let lower = lower_side(board).ok_or(NotBipartite)?;
        Ok(Layout::with_rows(board, Some(lower), radius.max(gap * row_gaps(board, lower) / 2.0)))
    }

    fn with_rows(board: &Graph, lower: Option<u32>, radius: f64) -> Layout {
        let order = board.order();
        let place = |vertex: usize| match lower {
            Some(lower) => {
                let is_lower = lower >> vertex & 1 == 1;
                let row = if is_lower { lower } else { !lower & ((1 << order) - 1) };
                let before = (row & ((1 << vertex) - 1)).count_ones();
                let x = (f64::from(2 * before + 1) - f64::from(row.count_ones())) / row_gaps(board, lower);
                Point { x: radius * x, y: radius * if is_lower { 0.7 } else { -0.7 } }
            }
            None => {
                let angle = TAU * vertex as f64 / order as f64;
                Point { x: radius * angle.sin(), y: -radius * angle.cos() }
            }
        };
        Layout { vertices: (0..order).map(place).collect(), edges: board.edges().iter().collect() }
    }

    pub fn ends(&self, edge: Edge) -> (Point, Point) {
        let (u, v) = edge.ends();
        (self.vertices[u], self.vertices[v])
    }

    /// A place on each of these edges for a label about `size` across, clear of the others and of crossings.
    ///
    /// Labels move in groups, each to its best share of the way along its edges. On a complete board a group is all
    /// chords of one length, so that the labels turn with the board.
    pub fn label_places(&self, labeled: &[Edge], size: f64) -> Vec<Point> {
        const STOPS: i32 = 40;
        const PASSES: usize = 4;
        let order = self.vertices.len();
        let is_complete = self.edges.len() == order * (order - 1) / 2;
        let edges = if is_complete { &self.edges } else { labeled };
        let group_and_ends = |&edge: &Edge| {
            let ((u, v), (from, to)) = (edge.ends(), self.ends(edge));
            match (2 * (v - u)).cmp(&order) {
                _ if !is_complete => (edge.index(), from, to),
                Ordering::Less => (v - u, from, to),
                Ordering::Equal if u % 2 == 0 => (v - u, from, to),
                _ => (order - (v - u), to, from),
            }
        };
        let arcs: Vec<(usize, Point, Point)> = edges.iter().map(group_and_ends).collect();
        let mut places: Vec<Point> = arcs.iter().map(|&(_, from, to)| from.toward(to, 0.5)).collect();
        let groups = BTreeSet::from_iter(arcs.iter().map(|arc| arc.0));
        for &group in (0..PASSES).flat_map(|_| groups.iter().rev()) {
            let members = || (0..arcs.len()).filter(|&index| arcs[index].0 == group);
            let mut move_to = |stop: i32| {
                let share = f64::from(stop) / f64::from(STOPS);
                members().for_each(|index| places[index] = arcs[index].1.toward(arcs[index].2, share));
                let cost = |index: usize| self.clutter(&places, index, edges[index], size) + 0.2 * (share - 0.5).abs();
                // Rounding keeps the choice among mirror images the same on every machine.
                (members().map(cost).sum::<f64>() * 1e6).round() as i64
            };
            let best = (1..STOPS).min_by_key(|&stop| move_to(stop)).expect("an edge has stops");
            move_to(best);
        }
        labeled.iter().filter_map(|edge| Some(places[edges.iter().position(|other| other == edge)?])).collect()
    }

    /// How much one label, on its own edge, covers of the other labels, the vertices and the other edges.
    fn clutter(&self, places: &[Point], index: usize, own: Edge, size: f64) -> f64 {
        let overlap = |distance: f64, clearance: f64| (1.0 - distance / clearance).max(0.0).powi(2);
        let (place, labels) = (places[index], places[..index].iter().chain(&places[index + 1..]));
        let blots = labels.chain(&self.vertices).map(|&blot| overlap(place.distance(blot), 1.15 * size));
        let others = self.edges.iter().filter(|&&edge| edge != own);
        // A label that only touches another edge is untidy, but one that sits on it is ambiguous.
        let crossing = |distance: f64| overlap(distance, 0.7 * size) + 20.0 * overlap(distance, 0.3 * size);
        let lines = others.map(|&edge| crossing(place.distance_to_segment(self.ends(edge))));
        20.0 * blots.sum::<f64>() + lines.sum::<f64>()
    }
}

/// The side without vertex 0, if the board is bipartite. Each further component begins on the smaller side so far.
fn lower_side(board: &Graph) -> Option<u32> {
    let order = board.order();
    let neighbors = |side: u32| {
        (0..order)
            .filter(|&vertex| side >> vertex & 1 == 1)
            .fold(0, |all, vertex| all | board.edges().neighbors(vertex))
    };
    let (mut upper, mut lower) = (0u32, 0u32);
    for vertex in 0..order {
        if (upper | lower) >> vertex & 1 == 0 {
            *if upper.count_ones() <= lower.count_ones() { &mut upper } else { &mut lower } |= 1 << vertex;
            for _ in 0..order {
                (upper, lower) = (upper | neighbors(lower), lower | neighbors(upper));
            }
        }
    }
    (upper & lower == 0).then_some(lower)
}

/// The gaps between the vertices of the longer row, or 1 if it has none.
fn row_gaps(board: &Graph, lower: u32) -> f64 {
    f64::from(lower.count_ones().max(board.order() as u32 - lower.count_ones()).max(2) - 1)
}

pub fn vertex_letter(vertex: usize) -> char {
    char::from(b'A' + vertex as u8)
}
