//! Whose turn it can be, given only how many edges are colored.
//!
//! Every part of a target-free coloring is target-free, so its edges can be played in any order. Whether a turn
//! can go with a coloring therefore depends on nothing but the number of edges that each player has colored.

use crate::{Color, Coloring, Game, Player, Position, Turn};
use std::collections::{BTreeMap, BTreeSet};

/// The number of edges that each player has colored. With shared colors, all are put down to the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tally(pub [u16; 3]);

impl Tally {
    /// The tally of a coloring.
    #[inline(always)]
    pub fn of(game: &Game, coloring: &Coloring) -> Tally {
        if game.shares_colors() {
            Tally([coloring.len() as u16, 0, 0])
        } else {
            Tally(Color::ALL.map(|color| coloring.edges(color).len() as u16))
        }
    }

    /// The tally once this player has colored one more edge.
    #[inline]
    pub fn after_edge(mut self, game: &Game, player: Player) -> Tally {
        self.0[if game.shares_colors() { 0 } else { player.index() }] += 1;
        self
    }
}

/// The turns that can arise in one layer, from some start.
#[derive(Clone, Debug)]
pub struct Schedule {
    by_tally: BTreeMap<Tally, Vec<Turn>>,
}

impl Schedule {
    /// The schedules of the start's layer and of each later one, up to the full board.
    pub fn layers<'a>(game: &'a Game, start: &Position) -> impl Iterator<Item = Schedule> + use<'a> {
        let first = Schedule::arriving(game, [(Tally::of(game, start.coloring()), start.turn())]);
        let next = move |schedule: &Schedule| {
            let after_edge =
                |tally: Tally, turn: Turn| (tally.after_edge(game, turn.player), game.turn_after_edge(turn));
            let arrivals =
                schedule.iter().flat_map(|(tally, turns)| turns.iter().map(move |&turn| after_edge(tally, turn)));
            Some(Schedule::arriving(game, arrivals))
        };
        std::iter::successors(Some(first), next).take(game.edges().len() - start.layer() + 1)
    }

    fn arriving(game: &Game, arrivals: impl IntoIterator<Item = (Tally, Turn)>) -> Schedule {
        let mut by_tally: BTreeMap<Tally, Vec<Turn>> = BTreeMap::new();
        for (tally, turn) in arrivals {
            by_tally.entry(tally).or_default().extend(std::iter::once(turn).chain(game.turn_after_stop(turn)));
        }
        for turns in by_tally.values_mut() {
            turns.sort_by_key(Schedule::order);
            turns.dedup();
        }
        Schedule { by_tally }
    }

    /// Beginnings of turns come first, so that a `stop` always leads to an earlier one in the list.
    fn order(turn: &Turn) -> (u16, Player) {
        (turn.taken, turn.player)
    }

    /// The turns that can go with this tally; none if it cannot arise.
    #[inline]
    pub fn turns(&self, tally: Tally) -> &[Turn] {
        self.by_tally.get(&tally).map_or(&[], Vec::as_slice)
    }

    /// The turns that go with any tally, in the same order.
    pub fn all_turns(&self) -> Vec<Turn> {
        let distinct: BTreeSet<_> = self.by_tally.values().flatten().map(Schedule::order).collect();
        distinct.into_iter().map(|(taken, player)| Turn { player, taken }).collect()
    }

    /// Each tally that can arise, with its turns.
    pub fn iter(&self) -> impl Iterator<Item = (Tally, &[Turn])> {
        self.by_tally.iter().map(|(&tally, turns)| (tally, turns.as_slice()))
    }
}
