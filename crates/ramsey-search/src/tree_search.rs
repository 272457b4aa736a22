//! A search from one start: the space that suits it, a transposition table, and the threads that share them.

use crate::abdada::Round;
use crate::partisan::AndOrSearch;
use crate::position::{ResidualSpace, Space, WholeSpace};
use crate::transposition::TranspositionTable;
use ramsey_rules::{Game, Player, Position};
use ramsey_run::threads::side_by_side;
use ramsey_run::{Budget, Run};
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

pub enum AnySpace {
    Narrow(Box<ResidualSpace<u64>>),
    Wide(Box<ResidualSpace<u128>>),
    Whole(Box<WholeSpace>),
}

/// Evaluates `$body` with `$space` bound to the space.
macro_rules! with_space {
    ($any:expr, $space:ident => $body:expr) => {
        match $any {
            AnySpace::Narrow($space) => {
                let $space = &**$space;
                $body
            }
            AnySpace::Wide($space) => {
                let $space = &**$space;
                $body
            }
            AnySpace::Whole($space) => {
                let $space = &**$space;
                $body
            }
        }
    };
}

pub(crate) use with_space;

impl AnySpace {
    /// The fastest for the positions that follow from `start`, which holds no target that counts. Keys are wide enough
    /// for a horizon only if it `has_horizons`.
    pub fn new(game: &Game, start: &Position, has_horizons: bool) -> AnySpace {
        let narrow = ResidualSpace::new(game, start, has_horizons).map(|space| AnySpace::Narrow(Box::new(space)));
        narrow
            .or_else(|| ResidualSpace::new(game, start, has_horizons).map(|space| AnySpace::Wide(Box::new(space))))
            .unwrap_or_else(|| AnySpace::Whole(Box::new(WholeSpace::new(game, has_horizons))))
    }

    pub fn key_width(&self) -> usize {
        with_space!(self, space => space.key_width())
    }

    /// Whether keys mean the same under both spaces, which are for one game.
    pub fn shares_keys_with(&self, other: &AnySpace) -> bool {
        match (self, other) {
            (AnySpace::Narrow(one), AnySpace::Narrow(_)) => one.keys.relabels(),
            (AnySpace::Wide(one), AnySpace::Wide(_)) => one.keys.relabels(),
            (AnySpace::Whole(_), AnySpace::Whole(_)) => true,
            _ => false,
        }
    }
}

pub struct TreeSearch {
    pub space: AnySpace,
    pub table: TranspositionTable,
    /// Positions expanded so far.
    pub nodes: u64,
}

impl TreeSearch {
    pub fn new(space: AnySpace, memory: u64) -> TreeSearch {
        TreeSearch { table: TranspositionTable::new(space.key_width(), memory), space, nodes: 0 }
    }

    /// Whether the others can force `victim` to lose, from a position that holds no target that counts. `None` if the
    /// budget runs out, or the time for a `pause` comes.
    pub fn forces(
        &mut self,
        (position, victim, horizon): (&Position, Player, Option<u16>),
        threads: usize,
        pause: Option<Instant>,
        run: Run,
    ) -> Option<bool> {
        let last_node = self.nodes.saturating_add(run.budget.nodes);
        loop {
            let budget = &Budget { nodes: last_node.saturating_sub(self.nodes), ..run.budget.clone() };
            let until_pause = pause.map_or_else(|| budget.clone(), |pause| budget.until(pause));
            let mut round = Round::new(&self.table, threads, &until_pause, run.progress);
            round.yields_to_growth = true;
            let answer = OnceLock::new();
            let work = || {
                let found = budget.watch(|| {
                    with_space!(&self.space, space => {
                        AndOrSearch::new(space, &round).forces(&space.node(position, horizon), victim)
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
            self.table.make_room(0, run.budget).ok()?;
        }
    }
}

/// The players in the order in which to ask whether they can be forced: the likeliest loser first.
pub fn victims(game: &Game, position: &Position) -> Vec<Player> {
    let mover = position.mover();
    let likeliest = if game.goal().rewards_completion() { game.next_player(mover) } else { mover };
    std::iter::successors(Some(likeliest), |&player| Some(game.next_player(player)))
        .take(game.players().len())
        .collect()
}
