//! A coloring together with its safe edges, kept up to date edge by edge.
//!
//! A free edge is *safe* in a color if taking it completes no target that counts. Coloring an edge *spoils* the
//! safe edges that it leaves one step from a target. No edge ever becomes safe again.

use crate::shrinking_edge_set::ShrinkingEdgeSet;
use ramsey_rules::{Color, Coloring, Edge, Game, Target, bits};
use rand::Rng;

/// How to find the edges that a move spoils.
#[derive(Clone, Copy)]
enum Shape<'a> {
    Harmless,
    Triangle,
    FourClique,
    Other(&'a Target),
}

/// The free edges of a coloring, and those of them that are safe in each color.
#[derive(Clone, Copy)]
pub(crate) struct SafeEdges<'a> {
    pub game: &'a Game,
    pub coloring: Coloring,
    pub free: ShrinkingEdgeSet,
    safe: [ShrinkingEdgeSet; 3],
    shapes: [Shape<'a>; 3],
}

impl<'a> SafeEdges<'a> {
    pub fn new(game: &'a Game, coloring: &Coloring) -> SafeEdges<'a> {
        let free: ShrinkingEdgeSet = game.free_edges(coloring).iter().collect();
        let mut safe = [ShrinkingEdgeSet::default(); 3];
        for &color in game.colors() {
            safe[color.index()] = free.iter().filter(|&edge| !game.completes(coloring, edge, color)).collect();
        }
        let shapes = Color::ALL.map(|color| match game.target(color) {
            None => Shape::Harmless,
            Some(target) => match (target.graph().is_complete(), target.graph().order()) {
                (true, 3) => Shape::Triangle,
                (true, 4) => Shape::FourClique,
                _ => Shape::Other(target),
            },
        });
        SafeEdges { game, coloring: *coloring, free, safe, shapes }
    }

    pub fn safe(&self, color: Color) -> &ShrinkingEdgeSet {
        &self.safe[color.index()]
    }

    /// The number of ways to color a safe edge with one of these colors.
    pub fn safe_moves(&self, colors: &[Color]) -> usize {
        colors.iter().map(|&color| self.safe(color).len()).sum()
    }

    /// One of those ways, each as likely as any other.
    pub fn random_safe_move(&self, colors: &[Color], random: &mut impl Rng) -> Option<(Edge, Color)> {
        let places = 2 * self.safe_moves(colors) as u32;
        let mut place = (places > 0).then(|| random.random_range(0..places))? as usize;
        colors.iter().find_map(|&color| {
            let set = self.safe(color);
            if place < 2 * set.len() {
                return Some((set.at(place), color));
            }
            place -= 2 * set.len();
            None
        })
    }

    /// The number of edges that taking this one would spoil.
    pub fn spoils(&self, edge: Edge, color: Color) -> usize {
        let mut count = 0;
        self.for_each_spoiled(edge, color, |_| count += 1);
        count
    }

    /// Colors a free edge.
    pub fn paint(&mut self, edge: Edge, color: Color) {
        let mut safe = *self.safe(color);
        self.for_each_spoiled(edge, color, |spoiled| safe.remove(spoiled));
        self.safe[color.index()] = safe;
        self.safe.iter_mut().for_each(|set| set.remove(edge));
        self.free.remove(edge);
        self.coloring.set(edge, color);
    }

    #[inline]
    fn for_each_spoiled(&self, edge: Edge, color: Color, mut visit: impl FnMut(Edge)) {
        let (own, safe, (u, v)) = (self.coloring.edges(color), self.safe(color), edge.ends());
        let mut visit_at = |vertex: usize, others: u32| {
            bits(others & safe.neighbors(vertex)).for_each(|other| visit(Edge::new(vertex, other)));
        };
        match self.shapes[color.index()] {
            Shape::Harmless => {}
            Shape::Triangle => {
                visit_at(u, own.neighbors(v));
                visit_at(v, own.neighbors(u));
            }
            Shape::FourClique => {
                // The clique's missing edge is opposite the new one, or meets it; either way an apex sees both ends.
                let apexes = own.neighbors(u) & own.neighbors(v);
                let mut beside_apex = 0;
                for apex in bits(apexes) {
                    beside_apex |= own.neighbors(apex);
                    visit_at(apex, apexes & ((1 << apex) - 1));
                }
                visit_at(u, own.neighbors(v) & beside_apex);
                visit_at(v, own.neighbors(u) & beside_apex);
            }
            Shape::Other(target) => {
                let mut grown = *own;
                grown.insert(edge);
                let is_spoiled =
                    |&other: &Edge| other != edge && target.is_completed_by(&grown, other, self.game.vertices());
                safe.iter().filter(is_spoiled).for_each(visit);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use ramsey_rules::Rules;
    use ramsey_testkit::{random_game, seeded};

    #[test]
    fn updates_agree_with_starting_afresh() {
        let random = &mut seeded(1);
        let presets = ["sim4", "three-player", "three-color"].map(|name| Game::new(Rules::preset(name).unwrap()));
        let mut games: Vec<Game> = (0..300).map(|_| random_game(random, 21)).collect();
        games.extend(presets.map(Result::unwrap));
        for game in &games {
            let mut edges = SafeEdges::new(game, &Coloring::default());
            while let Some((edge, color)) = edges.random_safe_move(game.colors(), random) {
                let safe_after = edges.safe(color).len() - 1 - edges.spoils(edge, color);
                edges.paint(edge, color);
                let fresh = SafeEdges::new(game, &edges.coloring);
                assert_eq!((edges.free, edges.safe), (fresh.free, fresh.safe), "{game}");
                assert_eq!(edges.safe(color).len(), safe_after, "{game}");
            }
        }
    }
}
