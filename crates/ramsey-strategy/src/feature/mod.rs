//! The things about an edge that a rule can count.
//!
//! A count must not depend on the names of the vertices. Names and counts are part of the file format: add, never
//! change. The order of the catalog breaks ties between equally good lists in a search, so the plainest come first.

mod largest_sets;
mod view;

pub(crate) use view::View;

use ramsey_rules::{Edge, Player};
use std::fmt;
use view::Owner::{Me, Opponent};
use view::{bridges, degrees, paths, tails, triangles};

/// How a feature reads on a card. `{me}` and `{them}` stand for the players' colors.
pub(crate) enum Wording {
    /// Follows "with the most" or "with the fewest".
    Count(&'static str),
    /// For a count of 0 or 1: what is so of the edges with 1, and of those with 0.
    Either(&'static str, &'static str),
}
use Wording::{Count, Either};

type Counter = fn(&View, Edge) -> u32;

enum Kind {
    ByEye(Counter),
    /// By eye too, but it looks at the opponent's last move as well as at the position.
    LastMove,
    /// It takes a search, not a glance.
    Costly(Counter),
}
use Kind::{ByEye, Costly, LastMove};

/// The sum of a number for each end.
fn sum([one, other]: [u32; 2]) -> u32 {
    one + other
}

fn high([one, other]: [u32; 2]) -> u32 {
    one.max(other)
}

fn low([one, other]: [u32; 2]) -> u32 {
    one.min(other)
}

fn zeros(degrees: [u32; 2]) -> u32 {
    sum(degrees.map(|degree| u32::from(degree == 0)))
}

#[rustfmt::skip]
const CATALOG: &[(&str, Wording, Kind)] = &[
    ("their-safe-edges-lost", Either("that {them} could safely take", "that {them} could not safely take"),
        ByEye(|view, edge| view.their_safe.contains(edge).into())),
    ("my-safe-edges-lost", Count("other edges that it would make unsafe for {me}"),
        ByEye(|view, edge| view.my_safe_edges_lost(edge))),
    ("their-safe-degree", Count("other edges at its ends that are safe for {them}"),
        ByEye(|view, edge| sum(degrees(&view.their_safe, edge)))),
    ("my-safe-degree", Count("other edges at its ends that are safe for {me}"),
        ByEye(|view, edge| sum(degrees(&view.my_safe, edge)))),
    ("my-degree", Count("{me} edges at its ends"),
        ByEye(|view, edge| sum(degrees(&view.mine, edge)))),
    ("their-degree", Count("{them} edges at its ends"),
        ByEye(|view, edge| sum(degrees(&view.theirs, edge)))),
    ("degree", Count("colored edges at its ends"),
        ByEye(|view, edge| sum(degrees(&view.colored, edge)))),
    ("my-high-degree", Count("{me} edges at whichever end has more of them"),
        ByEye(|view, edge| high(degrees(&view.mine, edge)))),
    ("their-high-degree", Count("{them} edges at whichever end has more of them"),
        ByEye(|view, edge| high(degrees(&view.theirs, edge)))),
    ("my-low-degree", Count("{me} edges at whichever end has fewer of them"),
        ByEye(|view, edge| low(degrees(&view.mine, edge)))),
    ("their-low-degree", Count("{them} edges at whichever end has fewer of them"),
        ByEye(|view, edge| low(degrees(&view.theirs, edge)))),
    ("untouched-ends", Count("ends that have no colored edge"),
        ByEye(|view, edge| zeros(degrees(&view.colored, edge)))),
    ("my-untouched-ends", Count("ends that have no {me} edge"),
        ByEye(|view, edge| zeros(degrees(&view.mine, edge)))),
    ("their-untouched-ends", Count("ends that have no {them} edge"),
        ByEye(|view, edge| zeros(degrees(&view.theirs, edge)))),
    ("mixed-triangles", Count("triangles on it whose other sides are one red and one blue"),
        ByEye(|view, edge| triangles(&view.mine, &view.theirs, edge))),
    ("their-triangles", Count("triangles on it whose other sides are both {them}"),
        ByEye(|view, edge| paths(&view.theirs, edge, 2))),
    ("my-open-triangles", Count("triangles on it whose other sides are one {me} and one uncolored"),
        ByEye(|view, edge| triangles(&view.mine, &view.free, edge))),
    ("their-open-triangles", Count("triangles on it whose other sides are one {them} and one uncolored"),
        ByEye(|view, edge| triangles(&view.theirs, &view.free, edge))),
    ("empty-triangles", Count("triangles on it whose other sides are both uncolored"),
        ByEye(|view, edge| paths(&view.free, edge, 2))),
    ("my-tails", Count("{me} paths of two edges that start at one of its ends"),
        ByEye(|view, edge| tails(&view.mine, edge))),
    ("their-tails", Count("{them} paths of two edges that start at one of its ends"),
        ByEye(|view, edge| tails(&view.theirs, edge))),
    ("my-bridges", Count("paths of three edges that run {me}, this edge, {me}"),
        ByEye(|view, edge| bridges(&view.mine, edge))),
    ("their-bridges", Count("paths of three edges that run {them}, this edge, {them}"),
        ByEye(|view, edge| bridges(&view.theirs, edge))),
    ("my-squares", Count("{me} paths of three edges from one of its ends to the other"),
        ByEye(|view, edge| paths(&view.mine, edge, 3))),
    ("their-squares", Count("{them} paths of three edges from one of its ends to the other"),
        ByEye(|view, edge| paths(&view.theirs, edge, 3))),
    ("my-pentagons", Count("{me} paths of four edges from one of its ends to the other"),
        ByEye(|view, edge| paths(&view.mine, edge, 4))),
    ("their-pentagons", Count("{them} paths of four edges from one of its ends to the other"),
        ByEye(|view, edge| paths(&view.theirs, edge, 4))),
    ("touches-last-move", Either("that touches {them}'s last edge", "that does not touch {them}'s last edge"),
        LastMove),
    ("my-largest-sets", Count("largest safe sets for {me} that hold it"),
        Costly(|view, edge| view.largest_sets(Me, u32::MAX, edge))),
    ("their-largest-sets", Count("largest safe sets for {them} that hold it"),
        Costly(|view, edge| view.largest_sets(Opponent, u32::MAX, edge))),
    ("my-largest-local-sets", Count("largest safe sets for {me} that hold it, on its ends and the touched vertices"),
        Costly(|view, edge| view.largest_sets(Me, view.touched_with(edge), edge))),
    ("their-largest-local-sets",
        Count("largest safe sets for {them} that hold it, on its ends and the touched vertices"),
        Costly(|view, edge| view.largest_sets(Opponent, view.touched_with(edge), edge))),
];

/// Something about an edge that a rule can count.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Feature(usize);

impl Feature {
    /// The whole catalog, the plainest first.
    pub fn all() -> impl Iterator<Item = Feature> + Clone {
        (0..CATALOG.len()).map(Feature)
    }

    pub(crate) fn index(self) -> usize {
        self.0
    }

    /// Its name in a file.
    pub fn name(self) -> &'static str {
        CATALOG[self.0].0
    }

    /// Whether it takes a search, and cannot be counted by eye.
    pub fn is_costly(self) -> bool {
        matches!(CATALOG[self.0].2, Costly(_))
    }

    pub(crate) fn needs_last_move(self) -> bool {
        matches!(CATALOG[self.0].2, LastMove)
    }

    pub(crate) fn count(self, view: &View, edge: Edge) -> u32 {
        match CATALOG[self.0].2 {
            ByEye(count) | Costly(count) => count(view, edge),
            LastMove => view.last.is_some_and(|last| touches(edge, last)).into(),
        }
    }

    /// What follows "Prefer an edge", for the edges with the most of this feature or else the fewest.
    pub(crate) fn in_words(self, most: bool, player: Player) -> String {
        let words = match CATALOG[self.0].1 {
            Count(things) => format!("with the {} {things}", if most { "most" } else { "fewest" }),
            Either(one, zero) => (if most { one } else { zero }).into(),
        };
        let opponent = Player::ALL[1 - player.index()];
        words.replace("{me}", player.color().name()).replace("{them}", opponent.color().name())
    }
}

pub(crate) fn touches(edge: Edge, other: Edge) -> bool {
    view::ends(edge) & view::ends(other) != 0
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Feature {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}
