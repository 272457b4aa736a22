//! A position as its mover sees it, and the counts that features are made of.

use super::largest_sets::{Memberships, memberships};
use crate::Seat;
use ramsey_rules::{Color, Coloring, Edge, EdgeSet, bits};
use ramsey_run::{Budget, RunError};
use std::cell::RefCell;

#[derive(Clone, Copy)]
pub(super) enum Owner {
    Me,
    Opponent,
}

pub(crate) struct View<'a> {
    seat: Seat<'a>,
    coloring: &'a Coloring,
    budget: &'a Budget,
    /// The opponent's last move.
    pub(super) last: Option<Edge>,
    pub(super) mine: EdgeSet,
    pub(super) theirs: EdgeSet,
    pub(super) colored: EdgeSet,
    pub(super) free: EdgeSet,
    /// The free edges that would not complete my target.
    pub(super) my_safe: EdgeSet,
    pub(super) their_safe: EdgeSet,
    /// By color and vertices, since one listing of the largest sets serves many edges.
    listed: RefCell<Vec<((Color, u32), Memberships)>>,
    failure: RefCell<Option<RunError>>,
}

impl<'a> View<'a> {
    pub fn new(seat: Seat<'a>, coloring: &'a Coloring, last: Option<Edge>, budget: &'a Budget) -> View<'a> {
        let free = seat.game.free_edges(coloring);
        let safe = |color| free.iter().filter(|&edge| !seat.game.completes(coloring, edge, color)).collect();
        let (my_color, their_color) = (seat.player.color(), seat.opponent().color());
        View {
            seat,
            coloring,
            budget,
            last,
            mine: *coloring.edges(my_color),
            theirs: *coloring.edges(their_color),
            colored: seat.game.board().edges().without(&free),
            free,
            my_safe: safe(my_color),
            their_safe: safe(their_color),
            listed: RefCell::default(),
            failure: RefCell::default(),
        }
    }

    /// A feature's count for each of these edges. Only a costly one can run out of time.
    pub fn counts(&self, feature: super::Feature, edges: &[Edge]) -> Result<Vec<u32>, RunError> {
        let counts = edges.iter().map(|&edge| feature.count(self, edge)).collect();
        self.failure.take().map_or(Ok(counts), Err)
    }

    pub(super) fn my_safe_edges_lost(&self, edge: Edge) -> u32 {
        let (mut after, color) = (*self.coloring, self.seat.player.color());
        after.set(edge, color);
        self.my_safe.iter().filter(|&other| other != edge && self.seat.game.completes(&after, other, color)).count()
            as u32
    }

    /// The ends of this edge and of every colored one.
    pub(super) fn touched_with(&self, edge: Edge) -> u32 {
        self.colored.iter().map(ends).fold(ends(edge), |touched, ends| touched | ends)
    }

    /// How many of a player's largest safe sets, among the edges within `vertices`, hold `edge`.
    pub(super) fn largest_sets(&self, owner: Owner, vertices: u32, edge: Edge) -> u32 {
        let (color, safe) = match owner {
            Owner::Me => (self.seat.player.color(), &self.my_safe),
            Owner::Opponent => (self.seat.opponent().color(), &self.their_safe),
        };
        let mut listed = self.listed.borrow_mut();
        let place = listed.iter().position(|(key, _)| *key == (color, vertices)).unwrap_or_else(|| {
            let edges: Vec<Edge> = safe.iter().filter(|&edge| ends(edge) & !vertices == 0).collect();
            let found = memberships(self.seat.game, self.coloring, color, &edges, self.budget);
            let found = found.map_err(|error| self.failure.replace(Some(error))).unwrap_or_default();
            listed.push(((color, vertices), found));
            listed.len() - 1
        });
        listed[place].1.get(&edge).copied().unwrap_or(0)
    }
}

pub(super) fn ends(edge: Edge) -> u32 {
    let (u, v) = edge.ends();
    1 << u | 1 << v
}

/// The set's edges at each end, but for the edge itself.
pub(super) fn degrees(set: &EdgeSet, edge: Edge) -> [u32; 2] {
    <[usize; 2]>::from(edge.ends()).map(|end| (set.neighbors(end) & !ends(edge)).count_ones())
}

/// Triangles on the edge with one side in each of two disjoint sets.
pub(super) fn triangles(one: &EdgeSet, other: &EdgeSet, edge: Edge) -> u32 {
    let (u, v) = edge.ends();
    (one.neighbors(u) & other.neighbors(v) | one.neighbors(v) & other.neighbors(u)).count_ones()
}

/// The set's paths of `length` edges, at least two, between the ends of the edge.
pub(super) fn paths(set: &EdgeSet, edge: Edge, length: u32) -> u32 {
    fn onward(set: &EdgeSet, from: usize, to: usize, visited: u32, length: u32) -> u32 {
        let next = set.neighbors(from) & !visited;
        match length {
            2 => (next & set.neighbors(to)).count_ones(),
            _ => bits(next).map(|vertex| onward(set, vertex, to, visited | 1 << vertex, length - 1)).sum(),
        }
    }
    let (u, v) = edge.ends();
    onward(set, u, v, ends(edge), length)
}

/// The set's paths of two edges from one end, plus those from the other. The set does not hold the edge.
pub(super) fn tails(set: &EdgeSet, edge: Edge) -> u32 {
    bits(ends(edge)).flat_map(|end| bits(set.neighbors(end))).map(|middle| set.neighbors(middle).count_ones() - 1).sum()
}

/// Paths of three edges with this one in the middle and the others in the set.
pub(super) fn bridges(set: &EdgeSet, edge: Edge) -> u32 {
    let [one, other] = degrees(set, edge);
    one * other - paths(set, edge, 2)
}
