//! The standard strategies, as the order in which the search tries edges and colors.
//!
//! Painter is greedy: she keeps to one color for as long as it is safe. Her colorings then hardly depend on the order of
//! Builder's edges, so that few positions arise, and the other colors stay far from their targets. Builder either grows
//! a star, as in the proof of Ramsey's theorem, or draws what brings every color nearest to its target.

use super::form::CAPACITY;
use super::position::Node;
use ramsey_rules::{Members, OnlineGame};

/// With this few rounds left Builder makes threats, whatever his style.
const MOST_TACTICAL_ROUNDS: usize = 3;
/// What an edge at the center of a star is worth, if one of reach is worth 10.
const STAR_WEIGHT: usize = 21;

#[derive(Clone, Copy)]
pub struct Ordering {
    grows_stars: bool,
    /// For each color, how many have a denser target. Painter can keep longest to the densest.
    ranks: [usize; 3],
}

/// The least ratio of a member's edges to those of a spanning tree.
fn density(members: &Members) -> f64 {
    let ratio = |graph: &ramsey_rules::Graph| graph.edges().len() as f64 / (graph.order() - 1) as f64;
    let cycles = members.odd_cycles.then_some(if members.even_cycles { 1.01 } else { 1.5 });
    let unlisted = cycles.into_iter().chain(members.trees_of_order.map(|_| 1.0));
    members.graphs.iter().map(|target| ratio(target.graph())).chain(unlisted).fold(f64::INFINITY, f64::min)
}

impl Ordering {
    /// The one that suits most games with such targets.
    pub fn new(game: &OnlineGame) -> Ordering {
        let all = || game.colors().iter().map(|&color| game.members(color));
        let is_thin = |members: &Members| {
            let mut graphs = members.graphs.iter().map(|target| target.graph());
            density(members) <= 1.0
                && graphs.all(|graph| (0..graph.order()).all(|v| graph.edges().neighbors(v).count_ones() <= 2))
        };
        let mut ranks = [0; 3];
        for (rank, own) in ranks.iter_mut().zip(all()) {
            *rank = all().filter(|other| density(other) > density(own)).count();
        }
        Ordering { grows_stars: !all().all(is_thin), ranks }
    }

    /// With Builder's other style.
    pub fn other(self) -> Ordering {
        Ordering { grows_stars: !self.grows_stars, ..self }
    }

    /// Lists the pairs that are live in every color, the most promising first.
    pub fn list_edges(&self, node: &Node, edges: &mut Vec<(u32, [u8; 2])>) {
        let mut degrees = [0; CAPACITY];
        if self.grows_stars && node.rounds > MOST_TACTICAL_ROUNDS {
            node.links.iter().flat_map(|link| link.ends()).for_each(|end| degrees[end] += 1);
        }
        edges.clear();
        for (pair @ [u, v], _) in node.free_pairs().filter(|&(_, is_live)| is_live) {
            let reach: usize = node.reaches.iter().map(|reach| reach.at(pair)).sum();
            let penalty = 10 * reach + STAR_WEIGHT * (CAPACITY - degrees[u].max(degrees[v]));
            edges.push(((penalty << 10 | v << 5 | u) as u32, [u as u8, v as u8]));
        }
        edges.sort_unstable_by_key(|edge| edge.0);
    }

    /// Painter's colors for a pair, the most promising first: best is one whose need stays as it is.
    pub fn colors(&self, node: &Node, pair: [usize; 2]) -> impl Iterator<Item = usize> + use<> {
        let mut keys = [usize::MAX; 3];
        for (color, reach) in node.reaches.iter().enumerate() {
            let comes_nearer = usize::from(reach.at(pair) == reach.need());
            keys[color] = comes_nearer << 12 | self.ranks[color] << 10 | reach.need() << 2 | color;
        }
        keys.sort_unstable();
        keys.into_iter().take(node.reaches.len()).map(|key| key & 3)
    }
}
