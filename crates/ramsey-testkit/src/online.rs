//! Builder and Painter by the plain definition, and random games of theirs.

use crate::Random;
use ramsey_rules::{Color, Coloring, Edge, EdgeSet, Graph, MAX_VERTICES, Members, OnlineGame};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rustc_hash::FxHashMap;

/// Whether the edges hold a member, by trying every placing of its vertices.
pub fn holds_member(members: &Members, edges: &EdgeSet) -> bool {
    let vertices: Vec<usize> = (0..MAX_VERTICES).filter(|&vertex| edges.neighbors(vertex) != 0).collect();
    let has_copy = |member: &Graph| {
        let own: Vec<usize> = (0..member.order()).filter(|&vertex| member.edges().neighbors(vertex) != 0).collect();
        member.edges().len() <= edges.len() && places((member.edges(), &own), (edges, &vertices), &mut Vec::new())
    };
    let cycle = |order: usize| Graph::new(order, (0..order).map(|v| Edge::new(v, (v + 1) % order))).unwrap();
    let mut lengths = (3..=vertices.len()).filter(|order| [members.even_cycles, members.odd_cycles][order % 2]);
    let reached = edges.iter().fold(1, |set, _| ramsey_rules::bits(set).fold(set, |set, v| set | edges.neighbors(v)));
    members.graphs.iter().any(|target| has_copy(target.graph()))
        || lengths.any(|order| has_copy(&cycle(order)))
        || members.trees_of_order == Some(u32::count_ones(reached) as usize)
}

fn places(pattern: (&EdgeSet, &[usize]), host: (&EdgeSet, &[usize]), images: &mut Vec<usize>) -> bool {
    let Some(&next) = pattern.1.get(images.len()) else { return true };
    host.1.iter().any(|&image| {
        let keeps = |(&earlier, &its): (&usize, &usize)| {
            its != image && (!pattern.0.contains(Edge::new(earlier, next)) || host.0.contains(Edge::new(its, image)))
        };
        let fits = pattern.1.iter().zip(images.iter()).all(keeps);
        images.push(image);
        let is_placed = fits && places(pattern, host, images);
        images.pop();
        is_placed
    })
}

/// Minimax over labeled positions, with no bound and no symmetry.
pub struct PlainOnline<'a> {
    game: &'a OnlineGame,
    known: FxHashMap<(Vec<(Edge, Color)>, usize), bool>,
}

impl<'a> PlainOnline<'a> {
    /// With nothing known.
    pub fn new(game: &'a OnlineGame) -> Self {
        PlainOnline { game, known: FxHashMap::default() }
    }

    /// The rounds that Builder needs from the start, if `most` are enough.
    pub fn rounds(&mut self, most: usize) -> Option<usize> {
        (1..=most).find(|&rounds| self.wins(self.game.start(), rounds))
    }

    fn wins(&mut self, coloring: &Coloring, rounds: usize) -> bool {
        let key = (Vec::from_iter(coloring.iter()), rounds);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let order = key.0.iter().map(|(edge, _)| edge.ends().1 + 1).max().unwrap_or(0);
        let endless = || Edge::all(order + 1).chain([Edge::new(order, order + 1)]).collect();
        let edges: Vec<Edge> = self.game.board().map_or_else(endless, |board| board.edges().iter().collect());
        let wins =
            edges.into_iter().any(|edge| coloring.color_of(edge).is_none() && self.wins_by(coloring, edge, rounds));
        self.known.insert(key, wins);
        wins
    }

    /// Whether Builder wins in that many rounds if he begins with this edge.
    pub fn wins_by(&mut self, coloring: &Coloring, edge: Edge, rounds: usize) -> bool {
        self.game.colors().iter().all(|&color| {
            let mut after = *coloring;
            after.set(edge, color);
            holds_member(self.game.members(color), after.edges(color)) || rounds > 1 && self.wins(&after, rounds - 1)
        })
    }
}

/// Any targets, two or three colors, and a start that holds no target. A board leaves few edges free.
pub fn random_online_game(random: &mut Random, has_board: bool) -> OnlineGame {
    // The last three are a paw, a triangle with a bare vertex, and a path with an edge beside it.
    const TARGETS: [&str; 15] =
        ["K2", "P3", "P3", "P4", "P5", "K3", "S3", "C4", "2K2", "K3/P4", "cycle", "odd-cycle", "CN", "Cw", "DgC"];
    const SPANNING: [&str; 4] = ["spanning-tree", "hamiltonian-path", "hamiltonian-cycle", "perfect-matching"];
    let order = random.random_range(4..=6);
    let mut edges: Vec<Edge> = Edge::all(order).collect();
    edges.shuffle(random);
    if has_board && random.random() {
        edges.truncate(random.random_range(5..=12));
    }
    let names = [&TARGETS[..], &SPANNING[..4 * usize::from(has_board)]].concat();
    let targets = (0..*[1, 2, 2, 2, 3].choose(random).unwrap()).map(|_| names.choose(random).unwrap().parse().unwrap());
    let board = has_board.then(|| Graph::new(order, edges.iter().copied()).unwrap());
    let mut game = OnlineGame::new(targets.collect(), board).unwrap();
    let colored = if has_board { edges.len().saturating_sub(7) } else { random.random_range(0..=6) };
    for &edge in &edges[..colored] {
        let (mut start, color) = (*game.start(), *game.colors().choose(random).unwrap());
        start.set(edge, color);
        if !holds_member(game.members(color), start.edges(color)) {
            game = game.starting_at(&start).unwrap();
        }
    }
    game
}
