//! Whether Builder wins within some rounds: a depth-first search of his edges and Painter's colors.

use super::form::Link;
use super::ordering::Ordering;
use super::position::{Node, Reduced, Sight, Space, Unknown, Words};
use crate::abdada::{Halt, Round, Search, Spares, Worker};
use crate::transposition::{Facts, SearchKey};
use ramsey_run::Budget;

/// An entry holds the facts of this many successive numbers of rounds: a bit for each that Builder wins in, and above
/// them a bit for each that Painter survives.
const WINDOW: usize = 9;
/// Threads share positions by their edges in play. One round counts as this many.
const SIZE_OF_A_ROUND: usize = 4;
/// What a node takes, roughly.
const NODE_MICROSECONDS: u64 = 5;

fn bit(rounds: usize, wins: bool) -> Facts {
    1 << (rounds % WINDOW + if wins { 0 } else { WINDOW })
}

/// With what follows for more rounds, or for fewer.
fn facts(rounds: usize, wins: bool) -> Facts {
    if wins { (1 << WINDOW) - bit(rounds, true) } else { 2 * bit(rounds, false) - (1 << WINDOW) }
}

/// Why a search gave up of its own accord.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    OutOfNodes,
    TooLarge,
}

/// A color with which Painter survives, and the position that it leads to, unless the targets are out of reach there.
pub type Reply = (usize, Option<Reduced>);

#[derive(Default)]
struct Frame {
    node: Node,
    edges: Vec<(u32, [u8; 2])>,
}

pub struct Searcher<'a, 'g> {
    worker: Worker<'a>,
    pub space: &'a mut Space<'g>,
    pub budget: &'a Budget,
    pub ordering: Ordering,
    frames: Spares<Frame>,
    nodes_left: u64,
    /// Set with a [`Halt::Stop`] that the round did not ask for.
    pause: Option<Pause>,
}

impl<'a> Search<'a> for Searcher<'a, '_> {
    fn worker(&mut self) -> &mut Worker<'a> {
        &mut self.worker
    }
}

impl<'a, 'g> Searcher<'a, 'g> {
    pub fn new(round: &'a Round<'a>, space: &'a mut Space<'g>) -> Self {
        let (worker, ordering, frames) = (Worker::new(round), Ordering::new(space.game), Spares::default());
        Searcher { worker, space, budget: round.budget, ordering, frames, nodes_left: u64::MAX, pause: None }
    }

    /// Lets `search` expand at most this many nodes, and tells its own giving up from the round's end.
    pub fn within<T>(
        &mut self,
        nodes: u64,
        search: impl FnOnce(&mut Self) -> Result<T, Halt>,
    ) -> Result<Result<T, Pause>, Halt> {
        let before = std::mem::replace(&mut self.nodes_left, nodes);
        let found = search(self);
        self.nodes_left = before;
        self.pause.take().map_or(found.map(Ok), |pause| Ok(Err(pause)))
    }

    fn give_up(&mut self, pause: Pause) -> Halt {
        self.pause = Some(pause);
        Halt::Stop
    }

    fn halt(&mut self, unknown: Unknown) -> Halt {
        match unknown {
            Unknown::Halted(halt) => halt,
            Unknown::TooLarge => self.give_up(Pause::TooLarge),
        }
    }

    /// A position in its own labels, in which no color holds its target.
    pub fn node(&mut self, links: &[Link], rounds: usize) -> Result<Node, Halt> {
        let mut node = Node::default();
        node.links.extend(links);
        self.space.prepare(&mut node, rounds, self.budget).map_err(|unknown| self.halt(unknown))?;
        Ok(node)
    }

    pub fn after(&mut self, node: &Node, pair: [usize; 2], color: usize) -> Result<Sight, Halt> {
        self.space.after(node, pair, color, self.budget).map_err(|unknown| self.halt(unknown))
    }

    fn key(&self, words: &Words, rounds: usize) -> SearchKey {
        SearchKey::new(*words, self.space.width, (rounds / WINDOW) as u16)
    }

    fn wins(&mut self, words: &Words, rounds: usize, may_defer: bool) -> Result<bool, Halt> {
        let (key, answers) = (self.key(words, rounds), bit(rounds, true) | bit(rounds, false));
        let found = self.settle((&key, answers), SIZE_OF_A_ROUND * rounds, may_defer, |this, _| {
            this.nodes_left = this.nodes_left.checked_sub(1).ok_or_else(|| this.give_up(Pause::OutOfNodes))?;
            this.worker.count_node()?;
            this.worker.add_work(NODE_MICROSECONDS);
            let mut frame = this.frames.take();
            let wins = this.expand(&mut frame, words, rounds);
            this.frames.give(frame);
            Ok(facts(rounds, wins?))
        })?;
        Ok(found & bit(rounds, true) != 0)
    }

    fn expand(&mut self, Frame { node, edges }: &mut Frame, words: &Words, rounds: usize) -> Result<bool, Halt> {
        self.space.unpack(words, &mut node.links);
        self.space.prepare(node, rounds, self.budget).map_err(|unknown| self.halt(unknown))?;
        self.ordering.list_edges(node, edges);
        Ok(self.first_winning(node, edges)?.is_some())
    }

    /// An edge with which Builder wins, among the vertices below `bound`.
    pub fn winning_edge(&mut self, node: &Node, bound: usize) -> Result<Option<[usize; 2]>, Halt> {
        let mut edges = Vec::new();
        self.ordering.list_edges(node, &mut edges);
        edges.retain(|&(_, [_, high])| usize::from(high) < bound);
        // The search that settled this position may have had another order.
        for pair in edges.iter().map(|(_, ends)| ends.map(usize::from)) {
            if self.without_expanding(|this| this.reply(node, pair, false)).is_some_and(|reply| reply.is_none()) {
                return Ok(Some(pair));
            }
        }
        self.first_winning(node, &mut edges)
    }

    fn first_winning(&mut self, node: &Node, edges: &mut Vec<(u32, [u8; 2])>) -> Result<Option<[usize; 2]>, Halt> {
        let mut last = [0; 2];
        let wins = self.any(edges, |this, (_, ends), may_defer| {
            last = ends.map(usize::from);
            Ok(this.reply(node, last, may_defer)?.is_none())
        })?;
        Ok(wins.then_some(last))
    }

    /// How Painter survives this edge, if she does. A color that is known to do is taken before any is searched.
    #[inline]
    pub fn reply(&mut self, node: &Node, pair: [usize; 2], may_defer: bool) -> Result<Option<Reply>, Halt> {
        let (rounds, mut open) = (node.rounds - 1, [None; 3]);
        for (color, open) in self.ordering.colors(node, pair).zip(&mut open) {
            match self.after(node, pair, color)? {
                Sight::Complete => {}
                Sight::OutOfReach => return Ok(Some((color, None))),
                Sight::Open(next) => match self.worker.table.facts(&self.key(&next.words, rounds)) {
                    known if known & bit(rounds, false) != 0 => return Ok(Some((color, Some(next)))),
                    known if known & bit(rounds, true) != 0 => {}
                    _ => *open = Some((color, next)),
                },
            }
        }
        for (color, next) in open.iter().flatten() {
            if !self.wins(&next.words, rounds, may_defer)? {
                return Ok(Some((*color, Some(*next))));
            }
        }
        Ok(None)
    }
}
