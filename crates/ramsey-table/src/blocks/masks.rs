//! What all the blocks of a game share: graphs as masks of edges by index, and the copies of each target.

use super::MAX_BLOCK_VERTICES;
use ramsey_rules::matching::for_each_copy;
use ramsey_rules::{Color, Coloring, Edge, EdgeSet, Game, Position, Score, bits};
use std::ops::ControlFlow;

/// Enough for any target on K9. With no limit, a header of a few bytes could cost minutes and a gigabyte.
const MOST_COPIES: usize = 500_000;

/// A complete board, with the copies of each color's target as masks.
pub struct EdgeMasks {
    order: usize,
    edges: Vec<Edge>,
    copies: [Vec<u64>; 2],
}

impl EdgeMasks {
    /// Why blocks cannot index this game, if they cannot.
    pub fn obstacle(game: &Game, start: &Position) -> Option<&'static str> {
        let may_stop =
            game.players().iter().any(|&its| game.turn_size(its).most() != Some(game.turn_size(its).least()));
        let obstacles = [
            (game.players().len() != 2, "it needs two players"),
            (game.has_family(), "it needs one graph as a target"),
            (game.score() == Some(Score::Length) && may_stop, "it finds a length only where turns have a fixed size"),
            (game.shares_colors(), "it needs each player to have their own color"),
            (!game.board().is_complete(), "it needs a complete board"),
            (*start != game.start(), "it solves from the empty board; its table then holds every later position"),
            (game.vertices() > MAX_BLOCK_VERTICES, "it holds at most 11 vertices"),
        ];
        let has_many_copies = || EdgeMasks::bare(game).copies_of_targets(game).is_none();
        (obstacles.into_iter().find_map(|(applies, reason)| applies.then_some(reason)))
            .or_else(|| has_many_copies().then_some("a target has over 500,000 copies on the board"))
    }

    /// For a game that has no obstacle.
    pub fn new(game: &Game) -> EdgeMasks {
        let bare = EdgeMasks::bare(game);
        EdgeMasks { copies: bare.copies_of_targets(game).expect("many copies are an obstacle"), ..bare }
    }

    fn bare(game: &Game) -> EdgeMasks {
        EdgeMasks { order: game.vertices(), edges: game.edges().to_vec(), copies: Default::default() }
    }

    fn copies_of_targets(&self, game: &Game) -> Option<[Vec<u64>; 2]> {
        let copies = |color| {
            let mut copies = Vec::new();
            let listed = game.target(color).map(|target| {
                for_each_copy(target.graph(), (game.board().edges(), self.order), u64::MAX, &mut |copy| {
                    copies.push(copy.iter().fold(0, |mask, edge| mask | 1 << edge.index()));
                    if copies.len() > MOST_COPIES { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                })
            });
            listed.is_none_or(|listed| listed.is_continue()).then_some(copies)
        };
        let red = copies(Color::Red)?;
        let blue = if game.target(Color::Blue) == game.target(Color::Red) { red.clone() } else { copies(Color::Blue)? };
        Some([red, blue])
    }

    /// The number of vertices.
    pub fn order(&self) -> usize {
        self.order
    }

    /// The copies of a color's target that count.
    pub fn copies(&self, color: Color) -> &[u64] {
        &self.copies[color.index()]
    }

    /// The mask of the whole board.
    pub fn all_edges(&self) -> u64 {
        (1 << self.edges.len()) - 1
    }

    /// The mask of a set of edges.
    #[inline]
    pub fn mask(edges: &EdgeSet) -> u64 {
        edges.iter().fold(0, |mask, edge| mask | 1 << edge.index())
    }

    /// The edges of a mask.
    pub fn edges_of(&self, graph: u64) -> impl Iterator<Item = Edge> + Clone + '_ {
        bits(graph).map(|index| self.edges[index])
    }

    /// The coloring in which just these edges are red.
    pub fn red_coloring(&self, red: u64) -> Coloring {
        self.edges_of(red).map(|edge| (edge, Color::Red)).collect()
    }

    /// The edges that would complete a red target.
    pub fn red_threats(&self, red: u64) -> u64 {
        let missing = self.copies(Color::Red).iter().map(|copy| copy & !red);
        missing.filter(|missing| missing.is_power_of_two()).fold(0, |threats, edge| threats | edge)
    }

    /// The edges that are not red and would complete no red target.
    pub fn red_safe(&self, red: u64) -> u64 {
        self.all_edges() & !red & !self.red_threats(red)
    }
}
