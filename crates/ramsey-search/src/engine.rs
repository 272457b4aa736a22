//! A way to hold positions, chosen for one start, with its table.

use super::frame::Frame;
use super::plain::Plain;
use super::space::Space;
use super::table::Table;
use super::worker::{Round, Worker};
use ramsey_rules::{Game, Player, Position};
use ramsey_run::threads::side_by_side;
use ramsey_run::{Budget, Run};
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;

pub(super) enum Method {
    Narrow(Box<Frame<u64>>),
    Wide(Box<Frame<u128>>),
    Plain(Box<Plain>),
}

/// Evaluates `$body` with `$space` bound to the method's space.
macro_rules! with_space {
    ($method:expr, $space:ident => $body:expr) => {
        match $method {
            Method::Narrow($space) => {
                let $space = &**$space;
                $body
            }
            Method::Wide($space) => {
                let $space = &**$space;
                $body
            }
            Method::Plain($space) => {
                let $space = &**$space;
                $body
            }
        }
    };
}

pub(super) use with_space;

impl Method {
    /// The fastest for the positions that follow from `start`, which holds no target that counts.
    pub fn new(game: &Game, start: &Position) -> Method {
        let narrow = Frame::new(game, start).map(|frame| Method::Narrow(Box::new(frame)));
        narrow
            .or_else(|| Frame::new(game, start).map(|frame| Method::Wide(Box::new(frame))))
            .unwrap_or_else(|| Method::Plain(Box::new(Plain::new(game))))
    }

    pub fn key_width(&self) -> usize {
        with_space!(self, space => space.key_width())
    }

    /// Whether keys mean the same under both methods, which are for one game.
    pub fn shares_keys_with(&self, other: &Method) -> bool {
        match (self, other) {
            (Method::Narrow(one), Method::Narrow(_)) => one.keying.relabels(),
            (Method::Wide(one), Method::Wide(_)) => one.keying.relabels(),
            (Method::Plain(_), Method::Plain(_)) => true,
            _ => false,
        }
    }
}

pub(super) struct Engine {
    pub method: Method,
    pub table: Table,
    /// Positions expanded so far.
    pub nodes: u64,
}

impl Engine {
    pub fn new(method: Method, memory: u64) -> Engine {
        Engine { table: Table::new(method.key_width(), memory), method, nodes: 0 }
    }

    /// Whether the others can force `victim` to lose, from a position that holds no target that counts.
    pub fn forces(&mut self, position: &Position, victim: Player, threads: usize, run: Run) -> Option<bool> {
        let last_node = self.nodes.saturating_add(run.budget.nodes);
        loop {
            let budget = Budget { nodes: last_node.saturating_sub(self.nodes), ..run.budget.clone() };
            let mut round = Round::new(&self.table, threads, &budget, run.progress);
            round.yields_to_growth = true;
            let answer = OnceLock::new();
            let work = || {
                let found = budget.watch(|| {
                    with_space!(&self.method, space => {
                        Worker::new(space, &round).forces(&space.node(position), victim)
                    })
                });
                if let Ok(Ok(is_forced)) = found {
                    answer.get_or_init(|| is_forced);
                    round.is_over.store(true, Relaxed);
                }
            };
            side_by_side(threads, work);
            self.nodes += round.nodes.into_inner();
            let wants_to_grow = self.table.wants_to_grow();
            if answer.get().is_some() || !wants_to_grow {
                return answer.into_inner();
            }
            self.table.make_room(0);
        }
    }
}

/// The players in the order in which to ask whether they can be forced: the likeliest loser first.
pub(super) fn victims(game: &Game, position: &Position) -> Vec<Player> {
    let mover = position.mover();
    let likeliest = if game.goal().rewards_completion() { game.next_player(mover) } else { mover };
    std::iter::successors(Some(likeliest), |&player| Some(game.next_player(player)))
        .take(game.players().len())
        .collect()
}
