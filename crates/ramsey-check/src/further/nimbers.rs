//! The rule `nimbers`: the Sprague-Grundy theorem, for games in which both players have the same moves.
//!
//! Where the board cannot fill, whoever has no safe move loses. Safe edges that share a copy belong to one component,
//! and a move in one component changes no other. So the position's nimber is the exclusive or of theirs, and the mover
//! loses just when it is 0. A component has nimber `g` if some move leads to each lower nimber and none leads to `g`.
//! A position has another nimber than `g` if one of its own moves leads to `g`.

use super::sketch::{self, COLORED, Cell, MOST_COPIES, alive_copies, uncolored, usable};
use super::{is_blocked, require_two_avoiders_of_one_edge, room};
use crate::error::{Result, reject, require};
use crate::game::bit;
use crate::proof::Replay;
use crate::trace::Branch;
use crate::words;
use std::collections::BTreeSet;

/// Its list has the sketches of components, each with its nimber.
pub(super) const STEP: usize = 6;

pub(super) fn apply(replay: &mut Replay) -> Result<()> {
    let game = replay.game;
    require_two_avoiders_of_one_edge(game, "nimbers")?;
    require!(game.shared_colors, "the rule `nimbers` needs shared colors");
    require!(is_blocked(game, &replay.position), "the rule `nimbers` needs a board that cannot fill");
    require!(room(replay).is_none(), "the rule `nimbers` needs a game that ends within the horizon");
    let nimber = match game.pairs.len() {
        ..=128 => Sum::<2>::of(replay)?.nimber(replay)?,
        _ => Sum::<6>::of(replay)?.nimber(replay)?,
    };
    let loser = Some(replay.position.turn.mover ^ usize::from(nimber != 0));
    require!(replay.statement.allows(loser), "the position has nimber {nimber}, so {}", words::ending(loser));
    Ok(())
}

/// A set of pair numbers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Pairs<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Pairs<WORDS> {
    const NONE: Self = Pairs([0; WORDS]);

    fn of(pair: usize) -> Self {
        Pairs(std::array::from_fn(|word| u64::from(word == pair / 64) << (pair % 64)))
    }

    fn or(self, other: Self) -> Self {
        Pairs(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    fn and(self, other: Self) -> Self {
        Pairs(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    fn without(self, other: Self) -> Self {
        Pairs(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    fn meets(self, other: Self) -> bool {
        self.and(other) != Self::NONE
    }

    fn members(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let word = self.0.iter().position(|&word| word != 0)?;
            let pair = 64 * word + self.0[word].trailing_zeros() as usize;
            self.0[word] &= self.0[word] - 1;
            Some(pair)
        })
    }
}

/// A position, or some of its components.
struct Sum<const WORDS: usize> {
    /// For each color.
    safe: [Pairs<WORDS>; 3],
    /// Every copy whose edges all have its color or are safe for it, if some are safe.
    copies: Vec<(Pairs<WORDS>, usize)>,
}

impl<const WORDS: usize> Sum<WORDS> {
    fn of(replay: &Replay) -> Result<Self> {
        let (game, mut sum) = (replay.game, Sum { safe: [Pairs::NONE; 3], copies: Vec::new() });
        let pair = |u: usize, v: usize| Pairs::of(replay.pair_numbers[u][v].into());
        for color in 0..game.targets.len() {
            let usable = usable(game, &replay.position, color);
            let safe = uncolored(game, &replay.position).filter(|&(u, v)| usable[u] & bit(v) != 0);
            sum.safe[color] = safe.fold(Pairs::NONE, |safe, (u, v)| safe.or(pair(u, v)));
            let copies = alive_copies(game, &replay.position, (color, usable), (pair, Pairs::or), MOST_COPIES)?;
            sum.copies.extend(copies.into_iter().map(|copy| (copy, color)));
        }
        Ok(sum)
    }

    fn live(&self) -> Pairs<WORDS> {
        self.safe[0].or(self.safe[1]).or(self.safe[2])
    }

    /// The position after a pair gets a color that it is safe for.
    fn after(&self, pair: usize, color: usize) -> Self {
        let mut lost = [Pairs::of(pair); 3];
        let (safe, mut completing) = (self.safe[color].without(lost[color]), Pairs::NONE);
        for (copy, _) in self.copies.iter().filter(|&&(copy, its)| its == color && copy.meets(lost[color])) {
            if copy.and(safe).members().nth(1).is_none() {
                completing = completing.or(copy.and(safe));
            }
        }
        lost[color] = completing;
        let mut copies = Vec::with_capacity(self.copies.len());
        copies.extend(self.copies.iter().filter(|&&(copy, its)| !copy.meets(lost[its])));
        Sum { safe: std::array::from_fn(|its| self.safe[its].without(lost[its].or(Pairs::of(pair)))), copies }
    }

    /// Reads the proofs of the components, by rising first safe edge.
    fn nimber(&self, replay: &mut Replay) -> Result<u32> {
        let live = self.live();
        let mut unplaced = self.copies.iter().fold(Pairs::NONE, |linked, &(copy, _)| linked.or(copy)).and(live);
        // An edge that is in no copy is one move.
        let mut nimber = live.without(unplaced).members().count() as u32 % 2;
        while let Some(first) = unplaced.members().next() {
            let (mut edges, mut before) = (Pairs::of(first), Pairs::NONE);
            while edges != before && edges != unplaced {
                before = edges;
                for &(copy, _) in &self.copies {
                    edges = if copy.meets(edges) { edges.or(copy.and(live)) } else { edges };
                }
            }
            unplaced = unplaced.without(edges);
            nimber ^= replay.traced(Branch::Whole, |replay| self.component_nimber(edges, replay))?;
        }
        Ok(nimber)
    }

    /// Reads the proof of the component that has these safe edges.
    fn component_nimber(&self, edges: Pairs<WORDS>, replay: &mut Replay) -> Result<u32> {
        let (game, safe) = (replay.game, self.safe.map(|safe| safe.and(edges)));
        let copies = self.copies.iter().copied().filter(|(copy, _)| copy.meets(edges));
        let mut cells = Vec::with_capacity(game.board_edges.min(48));
        let mut add = |pair: usize, state: u8| cells.push(Cell { u: game.pairs[pair].0, v: game.pairs[pair].1, state });
        for pair in edges.members() {
            add(pair, (0..game.targets.len()).map(|color| u8::from(safe[color].meets(Pairs::of(pair))) << color).sum());
        }
        let mut used = [Pairs::NONE; 3];
        copies.clone().for_each(|(copy, color)| used[color] = used[color].or(copy));
        for (color, used) in used.into_iter().enumerate() {
            used.without(edges).members().for_each(|pair| add(pair, COLORED | 1 << color));
        }

        replay.steps += 1;
        if let Some(distance) = replay.stream.number()?.checked_sub(1) {
            return sketch::cite(replay, STEP, distance, &cells);
        }
        let nimber = Sum { safe, copies: copies.collect() }.nimber_by_moves(replay)?;
        sketch::add(replay, STEP, &cells, nimber)?;
        Ok(nimber)
    }

    fn nimber_by_moves(&self, replay: &mut Replay) -> Result<u32> {
        let (claimed, colors, mut reached) = (replay.stream.number()?, replay.game.targets.len(), BTreeSet::new());
        for pair in self.live().members() {
            for color in (0..colors).filter(|&color| self.safe[color].meets(Pairs::of(pair))) {
                replay.game.cancellation.try_tick()?;
                let read = |replay: &mut Replay| self.after(pair, color).nimber_unless_answered(claimed, replay);
                reached.extend(replay.traced(Branch::Edge(pair, color), read)?);
            }
        }
        match (0..).find(|nimber| !reached.contains(nimber)) {
            Some(least) if u64::from(least) == claimed => Ok(least),
            _ => reject!("a component is said to have nimber {claimed}, but its moves are shown to reach {reached:?}"),
        }
    }

    /// Reads the proof of the position after a move: its nimber, or a reply that leads back to the `claimed` one.
    fn nimber_unless_answered(&self, claimed: u64, replay: &mut Replay) -> Result<Option<u32>> {
        let Some(reply) = replay.stream.number()?.checked_sub(1) else { return self.nimber(replay).map(Some) };
        let colors = replay.game.targets.len() as u64;
        let (pair, color) = ((reply / colors).min(1 << 16) as usize, (reply % colors) as usize);
        require!(self.safe[color].meets(Pairs::of(pair)), "a reply in a component is not a safe move");
        let nimber = self.after(pair, color).nimber(replay)?;
        require!(u64::from(nimber) == claimed, "a reply leads to nimber {nimber}, not back to {claimed}");
        Ok(None)
    }
}
