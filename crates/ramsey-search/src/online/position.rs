//! Positions with some rounds left: Builder's useful edges, and what Painter's replies lead to.
//!
//! Painter can give each color all but the last edge that it needs, and so Builder takes at least one round more than
//! those. The rounds that he has beyond that are his *slack*. A pair is *live* in a color if the reach there exceeds the
//! need by at most the slack. Builder draws only edges that are live in every color, and a colored edge that is not live
//! in its own is forgotten. `docs/online-format.md` has the argument.

use super::form::{CAPACITY, ISOLATED, Link, links_of, normal_form, order_of};
use super::reach::{Reach, Shapes};
use crate::abdada::Halt;
use crate::transposition::SearchKey;
use ramsey_rules::symmetry::{Key, Labeler, MAX_KEY_WORDS, WideKey};
use ramsey_rules::{Color, Coloring, Edge, OnlineGame, bits};
use ramsey_run::Budget;

/// The most vertices of a position. A round may add two, and its reach looks at two more.
pub const MOST_VERTICES: usize = CAPACITY - 4;
/// A key has room for this many edges beyond the start's, and never for more than the most.
const LEAST_ROOM: usize = 27;
const MOST_EDGES: usize = 80;

/// A position in the labels of its key.
pub type Words = [u64; MAX_KEY_WORDS];

/// Why a search has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unknown {
    Halted(Halt),
    /// A position has more vertices or edges than can be held.
    TooLarge,
}

impl From<Halt> for Unknown {
    fn from(halt: Halt) -> Unknown {
        Unknown::Halted(halt)
    }
}

/// A position without its forgotten edges, relabeled.
#[derive(Clone, Copy)]
pub struct Reduced {
    pub words: Words,
    /// What each vertex becomes, or [`ISOLATED`].
    pub vertices: [u8; CAPACITY],
    pub colors: [u8; 3],
}

/// What is seen of a position without a search.
#[derive(Clone, Copy)]
pub enum Sight {
    /// A color holds its target.
    Complete,
    /// No free pair can be the last edge of every color in time.
    OutOfReach,
    Open(Reduced),
}

/// A position, with the reach of each color.
#[derive(Default)]
pub struct Node {
    pub links: Vec<Link>,
    pub reaches: Vec<Reach>,
    pub rounds: usize,
    /// For each vertex, the lower ones to which Builder may join it. Of the new vertices only the first two count.
    free: [u32; CAPACITY],
    order: usize,
}

impl Node {
    /// The fewest rounds in which Builder might win.
    pub fn least_rounds(&self) -> usize {
        self.reaches.iter().map(Reach::need).sum::<usize>() + 1 - self.reaches.len()
    }

    /// Each free pair, by higher end and then by lower, and whether it is live in every color.
    pub fn free_pairs(&self) -> impl Iterator<Item = ([usize; 2], bool)> {
        let (rounds, least) = (self.rounds, self.least_rounds());
        let is_live = move |pair| self.reaches.iter().all(|reach| reach.at(pair) + least <= reach.need() + rounds);
        pairs(&self.free, self.order).map(move |pair| (pair, is_live(pair)))
    }
}

fn pairs(free: &[u32; CAPACITY], order: usize) -> impl Iterator<Item = [usize; 2]> {
    free.iter().enumerate().take(order + 2).flat_map(|(v, &row)| bits(row).map(move |u| [u, v]))
}

/// The positions of one game, for one thread.
pub struct Space<'a> {
    pub game: &'a OnlineGame,
    pub width: usize,
    most_edges: usize,
    /// Only a board's own symmetries apply on it.
    labeler: Option<Labeler>,
    /// The permutations of the colors that keep their targets.
    pub swaps: Vec<[u8; 3]>,
    shapes: Vec<Shapes>,
    /// For each color, the first with the same target, whose shapes it shares.
    shapes_of: Vec<usize>,
    kept: Vec<Link>,
    scratch: Vec<Link>,
    form: Vec<u8>,
}

/// The most edges of a position without a board: room for long play, at a byte of the key for each.
fn most_edges(game: &OnlineGame) -> usize {
    let size = |&color: &Color| game.members(color).graphs.iter().map(|target| target.graph().edges().len()).max();
    let rounds = 2 * game.colors().iter().filter_map(size).sum::<usize>() * (game.colors().len() - 1);
    (game.start().len() + rounds.max(LEAST_ROOM)).min(MOST_EDGES)
}

/// The words of a key. Its context has the window of rounds, which takes two bits more than the flags.
pub fn key_width(game: &OnlineGame) -> usize {
    SearchKey::width(2 + game.board().map_or_else(|| 8 * most_edges(game), |board| 2 * board.edges().len()))
}

pub fn links_in(coloring: &Coloring) -> impl Iterator<Item = Link> {
    coloring.iter().map(|(edge, color)| Link { ends: [edge.ends().0 as u8, edge.ends().1 as u8], color: color as u8 })
}

impl<'a> Space<'a> {
    /// It spends about `memory` bytes on shapes.
    pub fn new(game: &'a OnlineGame, memory: usize) -> Space<'a> {
        let (colors, (kept, scratch, form)) = (game.colors(), Default::default());
        let first_like =
            |&own: &Color| colors.iter().take_while(|&&one| game.members(one) != game.members(own)).count();
        Space {
            game,
            width: key_width(game),
            most_edges: most_edges(game),
            labeler: game.board().map(|_| Labeler::new(game.frame())),
            swaps: game.frame().color_symmetries().into_iter().map(|swap| swap.map(|color| color as u8)).collect(),
            shapes: colors.iter().map(|&color| Shapes::new(game.members(color), memory / colors.len())).collect(),
            shapes_of: colors.iter().map(first_like).collect(),
            kept,
            scratch,
            form,
        }
    }

    /// Puts the edges of a reduced position in `links`.
    pub fn unpack(&self, words: &Words, links: &mut Vec<Link>) {
        links.clear();
        match &self.labeler {
            Some(labeler) => links.extend(links_in(&labeler.coloring(&Key(*words)))),
            None => links.extend(links_of(words.iter().flat_map(|word| word.to_le_bytes()))),
        }
    }

    /// Completes a node that has its links.
    pub fn prepare(&mut self, node: &mut Node, rounds: usize, budget: &Budget) -> Result<(), Unknown> {
        node.order = self.game.board().map_or_else(|| order_of(&node.links), |board| board.order());
        if node.order > MOST_VERTICES {
            return Err(Unknown::TooLarge);
        }
        (node.rounds, node.free) = (rounds, self.free_pairs(&node.links, node.order));
        node.reaches.clear();
        for color in 0..self.shapes.len() {
            node.reaches.push(self.reach(node.links.iter().copied(), color, budget)?);
        }
        Ok(())
    }

    fn free_pairs(&self, links: &[Link], order: usize) -> [u32; CAPACITY] {
        let mut free = [0; CAPACITY];
        match self.game.board() {
            Some(board) => (0..order).for_each(|v| free[v] = board.edges().neighbors(v) & ((1 << v) - 1)),
            None => {
                (0..=order).for_each(|v| free[v] = (1 << v) - 1);
                free[order + 1] = 1 << order;
            }
        }
        links.iter().map(|link| link.ends()).for_each(|[u, v]| free[u.max(v)] &= !(1 << u.min(v)));
        free
    }

    fn reach(&mut self, links: impl Iterator<Item = Link>, color: usize, budget: &Budget) -> Result<Reach, Halt> {
        self.scratch.clear();
        self.scratch.extend(links.filter(|link| usize::from(link.color) == color).map(|own| Link { color: 0, ..own }));
        self.shapes[self.shapes_of[color]].reach(&self.scratch, budget)
    }

    /// Whether the links of this color hold its target.
    pub fn holds_target(&mut self, links: &[Link], color: usize, budget: &Budget) -> Result<bool, Halt> {
        Ok(self.reach(links.iter().copied(), color, budget)?.need() == 0)
    }

    /// The position after a round.
    pub fn after(&mut self, node: &Node, pair: [usize; 2], color: usize, budget: &Budget) -> Result<Sight, Unknown> {
        if node.reaches[color].at(pair) == 1 {
            return Ok(Sight::Complete);
        }
        let added = Link { ends: pair.map(|end| end as u8), color: color as u8 };
        let links = || node.links.iter().copied().chain([added]);
        let (changed, colors) = (self.reach(links(), color, budget)?, node.reaches.len());
        let reaches = [0, 1, 2].map(|own| if own == color || own >= colors { &changed } else { &node.reaches[own] });
        let (reaches, rounds) = (&reaches[..colors], node.rounds - 1);
        let (mut free, mut order) = (node.free, node.order);
        if pair[1] >= order {
            order = pair[1] + 1;
            free = self.free_pairs(&node.links, order);
        }
        free[pair[1]] &= !(1 << pair[0]);
        let is_last = |pair| reaches.iter().map(|reach| reach.at(pair)).sum::<usize>() < rounds + colors;
        let least = reaches.iter().map(|reach| reach.need()).sum::<usize>() + 1 - colors;
        if least > rounds || !pairs(&free, order).any(is_last) {
            return Ok(Sight::OutOfReach);
        }
        self.kept.clear();
        self.kept.extend(links().filter(|link| {
            let reach = reaches[usize::from(link.color)];
            reach.at(link.ends()) + least <= reach.need() + rounds
        }));
        self.relabel_kept().map(Sight::Open)
    }

    fn relabel_kept(&mut self) -> Result<Reduced, Unknown> {
        if let Some(labeler) = &mut self.labeler {
            let colored =
                |link: &Link| (Edge::new(link.ends()[0], link.ends()[1]), Color::ALL[usize::from(link.color)]);
            let (Key(words), relabeling): (WideKey, _) = labeler.canonical(&self.kept.iter().map(colored).collect());
            let (mut vertices, order) = ([ISOLATED; CAPACITY], self.game.frame().vertices());
            (0..order).for_each(|vertex| vertices[vertex] = relabeling.vertex(vertex) as u8);
            return Ok(Reduced { words, vertices, colors: Color::ALL.map(|color| relabeling.color(color) as u8) });
        }
        if self.kept.len() > self.most_edges {
            return Err(Unknown::TooLarge);
        }
        let mut counts = [0; 3];
        self.kept.iter().for_each(|link| counts[usize::from(link.color)] += 1);
        let counts_after = |swap: &[u8; 3]| (0..3).map(|color| counts[color] << (8 * (2 - swap[color]))).sum::<u32>();
        let (most, mut best) = (self.swaps.iter().map(counts_after).max(), None::<Reduced>);
        for &colors in self.swaps.iter().filter(|swap| Some(counts_after(swap)) == most) {
            self.scratch.clear();
            self.scratch.extend(self.kept.iter().map(|&link| Link { color: colors[usize::from(link.color)], ..link }));
            let (vertices, mut words) = (normal_form(&self.scratch, &mut self.form), [0; MAX_KEY_WORDS]);
            self.form.iter().enumerate().for_each(|(at, &byte)| words[at / 8] |= u64::from(byte) << (at % 8 * 8));
            if best.as_ref().is_none_or(|best| words < best.words) {
                best = Some(Reduced { words, vertices, colors });
            }
        }
        Ok(best.expect("the identity is a swap"))
    }
}
