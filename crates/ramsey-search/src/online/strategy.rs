//! Builder's strategy in few cases, for a figure.
//!
//! A case keeps only the edges that its play goes on to use. Extra edges never hurt Builder, so a case serves for every
//! position that holds a copy of those, and an edge that a reply does not use need not be drawn at all.

use super::form::{CAPACITY, Link};
use super::position::Sight;
use super::search::Searcher;
use crate::abdada::Halt;
use ramsey_rules::{Color, Graph};

/// Spent on each try to win a position in fewer rounds. More make a smaller figure, later.
const HURRY_NODES: u64 = 1 << 12;
/// No page holds more, and the time to merge them grows with the square.
pub const MOST_CASES: usize = 2000;

/// A position of Builder's strategy, with those that follow from it.
#[derive(Clone, Debug)]
pub struct Case {
    /// The colored edges that Builder goes on to use. Vertices are numbers, as there may be more than 26.
    pub edges: Vec<([usize; 2], Color)>,
    /// His next edge, unless an earlier case covers this one.
    pub drawn: Option<[usize; 2]>,
    /// The same for all cases that are alike. Only the first of them, depth first, has an edge.
    pub class: usize,
    /// For each color that does not complete its target.
    pub replies: Vec<(Color, Case)>,
}

/// A permutation of the vertices and one of the colors.
#[derive(Clone, Copy)]
struct Symmetry {
    vertices: [u8; CAPACITY],
    colors: [u8; 3],
}

impl Symmetry {
    fn identity() -> Symmetry {
        Symmetry { vertices: std::array::from_fn(|vertex| vertex as u8), colors: [0, 1, 2] }
    }

    fn link(&self, link: Link) -> Link {
        let [u, v] = link.ends().map(|end| self.vertices[end]);
        Link { ends: [u.min(v), u.max(v)], color: self.colors[usize::from(link.color)] }
    }

    fn then(&self, next: &Symmetry) -> Symmetry {
        let vertices = self.vertices.map(|image| next.vertices[usize::from(image)]);
        Symmetry { vertices, colors: self.colors.map(|image| next.colors[usize::from(image)]) }
    }
}

/// A class, and the symmetry that takes it into a position.
type Placed = (usize, Symmetry);

struct Class {
    used: Vec<Link>,
    drawn: [u8; 2],
    replies: Vec<(u8, Placed)>,
    rounds: usize,
}

#[derive(Default)]
struct Classes(Vec<Class>);

/// For a start from which Builder wins in that many rounds. `None` if it takes more than [`MOST_CASES`].
pub fn strategy(searcher: &mut Searcher, start: &[Link], rounds: usize) -> Result<Option<Case>, Halt> {
    let mut classes = Classes::default();
    let root = classes.cover(searcher, start, rounds)?;
    Ok(root.map(|root| classes.unfold(root, &mut vec![false; classes.0.len()])))
}

impl Classes {
    fn used(&self, (class, symmetry): Placed) -> impl Iterator<Item = Link> {
        self.0[class].used.iter().map(move |&link| symmetry.link(link))
    }

    fn cover(&mut self, searcher: &mut Searcher, links: &[Link], rounds: usize) -> Result<Option<Placed>, Halt> {
        searcher.budget.poll().map_err(|_| Halt::Stop)?;
        let known = self.copy_in(searcher, links, rounds);
        if known.is_some() || self.0.len() >= MOST_CASES {
            return Ok(known);
        }
        let mut node = searcher.node(links, rounds)?;
        let Some(mut pair) = searcher.winning_edge(&node, CAPACITY)? else { return Ok(None) };
        while node.rounds > 1 {
            let sooner = searcher.node(links, node.rounds - 1)?;
            let Ok(Some(edge)) = searcher.within(HURRY_NODES, |it| it.winning_edge(&sooner, CAPACITY))? else { break };
            (node, pair) = (sooner, edge);
        }
        let mut class = Class { used: Vec::new(), drawn: pair.map(|end| end as u8), replies: Vec::new(), rounds: 1 };
        for color in 0..node.reaches.len() {
            let added = Link { ends: class.drawn, color: color as u8 };
            let after = [links, &[added]].concat();
            if let Sight::Complete = searcher.after(&node, pair, color)? {
                class.used.extend(copy_of_target(searcher, after, color)?);
                continue;
            }
            let Some(reply) = self.cover(searcher, &after, node.rounds - 1)? else { return Ok(None) };
            if !self.used(reply).any(|link| link == added) {
                return Ok(Some(reply));
            }
            class.used.extend(self.used(reply));
            class.rounds = class.rounds.max(1 + self.0[reply.0].rounds);
            class.replies.push((added.color, reply));
        }
        class.used = links.iter().copied().filter(|link| class.used.contains(link)).collect();
        self.0.push(class);
        Ok(Some((self.0.len() - 1, Symmetry::identity())))
    }

    /// The quickest class that has a copy in this position, if that is quick enough.
    fn copy_in(&self, searcher: &Searcher, links: &[Link], rounds: usize) -> Option<Placed> {
        let (board, host) = (searcher.space.game.board(), matrix(links.iter().copied()));
        let mut classes: Vec<usize> = (0..self.0.len()).filter(|&class| self.0[class].rounds <= rounds).collect();
        classes.sort_by_key(|&class| self.0[class].rounds);
        classes.into_iter().find_map(|class| {
            searcher.space.swaps.iter().find_map(|&colors| {
                let mut symmetry = Symmetry { colors, ..Symmetry::identity() };
                let pattern = matrix(self.used((class, symmetry)));
                let embedding = Embedding { pattern: &pattern, host: &host, board };
                embedding.extend(&embedding.order(), 0, &mut symmetry.vertices).then_some((class, symmetry))
            })
        })
    }

    fn unfold(&self, placed @ (class, symmetry): Placed, is_shown: &mut [bool]) -> Case {
        let color = |index: u8| Color::ALL[usize::from(index)];
        let edges = self.used(placed).map(|link| (link.ends(), color(link.color))).collect();
        let mut case = Case { edges, drawn: None, class, replies: Vec::new() };
        if !std::mem::replace(&mut is_shown[class], true) {
            let Class { drawn, replies, .. } = &self.0[class];
            case.drawn = Some(symmetry.link(Link { ends: *drawn, color: 0 }).ends());
            let mut replies = Vec::from_iter(replies.iter().map(|&(own, to)| (symmetry.colors[usize::from(own)], to)));
            replies.sort_by_key(|reply| reply.0);
            let unfold =
                |(own, (next, inner)): (u8, Placed)| (color(own), self.unfold((next, inner.then(&symmetry)), is_shown));
            case.replies = replies.into_iter().map(unfold).collect();
        }
        case
    }
}

fn copy_of_target(searcher: &mut Searcher, mut links: Vec<Link>, color: usize) -> Result<Vec<Link>, Halt> {
    for index in (0..links.len()).rev() {
        let link = links.remove(index);
        if !searcher.space.holds_target(&links, color, searcher.budget)? {
            links.insert(index, link);
        }
    }
    Ok(links)
}

/// For each pair, 0 or its color plus 1.
type Matrix = [[u8; CAPACITY]; CAPACITY];

fn matrix(links: impl Iterator<Item = Link>) -> Matrix {
    let mut matrix = Matrix::default();
    for link in links {
        let [u, v] = link.ends();
        (matrix[u][v], matrix[v][u]) = (link.color + 1, link.color + 1);
    }
    matrix
}

/// The search for a symmetry of the board that takes one colored graph into another.
struct Embedding<'a> {
    pattern: &'a Matrix,
    host: &'a Matrix,
    board: Option<&'a Graph>,
}

impl Embedding<'_> {
    /// All vertices: always next one with the most edges to those before it.
    fn order(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.board.map_or(CAPACITY, Graph::order)).collect();
        let degrees = self.pattern.map(|row| row.iter().filter(|&&cell| cell != 0).count());
        order.sort_by_key(|&vertex| std::cmp::Reverse(degrees[vertex]));
        let touched = degrees.iter().filter(|&&degree| degree > 0).count();
        for place in 1..touched {
            let ties =
                |vertex: usize| order[..place].iter().filter(|&&earlier| self.pattern[vertex][earlier] != 0).count();
            let next = (place..touched).rev().max_by_key(|&at| ties(order[at])).unwrap_or(place);
            order.swap(place, next);
        }
        order
    }

    fn extend(&self, order: &[usize], place: usize, images: &mut [u8; CAPACITY]) -> bool {
        let Some(&vertex) = order.get(place) else { return true };
        let degrees = |row: &[u8; CAPACITY]| [1, 2, 3].map(|color| row.iter().filter(|&&cell| cell == color).count());
        let (least, on_board) =
            (degrees(&self.pattern[vertex]), |u: usize, v| self.board.map(|its| its.edges().neighbors(u) >> v & 1));
        (0..order.len()).any(|image| {
            let fits = order[..place].iter().all(|&earlier| {
                let (other, cell) = (usize::from(images[earlier]), self.pattern[vertex][earlier]);
                other != image
                    && (cell == 0 || cell == self.host[image][other])
                    && on_board(vertex, earlier) == on_board(image, other)
            });
            images[vertex] = image as u8;
            fits && least.iter().zip(degrees(&self.host[image])).all(|(&least, own)| least <= own)
                && self.extend(order, place + 1, images)
        })
    }
}
