//! The rule `outlasting`: the provers keep to plans, and an opponent runs out of safe edges before they do.
//!
//! A plan comes in *lots*, each with a price for its edges; other edges have the price 1. A game on the lots' sizes
//! gives the *cost*: the least that the opponent must pay before a prover has no edge left. No safe set of the opponent
//! may be worth that much. The manual has the full argument.

use std::collections::HashMap;

use super::priced_sets::PricedSets;
use super::sketch::{MOST_COPIES, alive_copies, uncolored, usable};
use super::{read_uncolored, room};
use crate::claim::Statement;
use crate::error::{Error, Result, require};
use crate::game::{Edge, Game, Goal, MAX_VERTICES, Rows, Turn, bit};
use crate::proof::Replay;

/// The format's bounds, which bound the depth of the game on sizes.
const MOST_LOTS: usize = 6;
const MOST_PLANNED: usize = 64;
const LONGEST_TURN: usize = 8;
/// Costs are remembered from one step to the next, since few differ. This bounds the memory for them.
const MOST_COSTS: usize = 1 << 17;

#[derive(Clone, Copy, Default)]
struct Lot {
    size: u8,
    owner: u8,
    price: u8,
    /// A bit for each player who is no prover, and for whom one of its edges is safe.
    open_to: u8,
}

#[derive(Clone, Copy)]
struct Race {
    lots: [Lot; MOST_LOTS],
    opponent: usize,
    turn: Turn,
}

pub(super) fn apply(replay: &mut Replay) -> Result<()> {
    let (game, statement) = (replay.game, replay.statement);
    let is_such = matches!(game.goal, Goal::Avoid | Goal::AvoiderEnforcer) && !game.shared_colors;
    require!(is_such, "the rule `outlasting` needs avoidance with own colors");
    let has_short_turns = game.quotas.iter().all(|quota| quota.most.unwrap_or(quota.least) <= LONGEST_TURN);
    require!(has_short_turns, "the rule `outlasting` needs turns of at most {LONGEST_TURN} edges, or with no most");
    require!(room(replay).is_none(), "the rule `outlasting` needs a game that ends within the horizon");
    let players = game.quotas.len();
    let opponent = replay.stream.number()?.min(3) as usize;
    require!(opponent < players && !statement.is_prover(opponent), "the opponent must be a player who is no prover");
    let usable: [Rows; 3] = std::array::from_fn(|player| match player < players && !statement.is_prover(player) {
        true => usable(game, &replay.position, player),
        false => Rows::default(),
    });

    // Each edge that is safe for the opponent gets a bit, by rising number. Any other pair is the empty set.
    let (mut sets, mut open) = ([[0u64; MAX_VERTICES]; MAX_VERTICES], 0);
    let safe = uncolored(game, &replay.position).filter(|&(u, v)| usable[opponent][u] & bit(v) != 0);
    for (index, (u, v)) in safe.enumerate() {
        require!(index < 64, "the opponent has over 64 safe edges to count");
        (sets[u][v], sets[v][u], open) = (1 << index, 1 << index, open | 1 << index);
    }

    let (mut planned, mut lots, mut by_price) = (replay.position.clone(), [Lot::default(); MOST_LOTS], [0u64; 3]);
    let count = replay.stream.number()?;
    require!(count <= MOST_LOTS as u64, "there are over {MOST_LOTS} lots");
    for lot in &mut lots[..count as usize] {
        let kind = replay.stream.number()?.min(9) as u8;
        (lot.owner, lot.price) = (kind / 3, kind % 3);
        let color = usize::from(lot.owner);
        require!(color < players && statement.is_prover(color), "a lot must be a prover's");
        for _ in 0..replay.stream.number()? {
            let (u, v) = read_uncolored(replay)?;
            let edge = Edge { u, v, color };
            require!(game.uncolored_below(&planned, v) & bit(u) != 0, "the lots have {edge} twice");
            require!(!game.completes(&planned, edge), "the plan completes a target with {edge}");
            require!(planned.edges.len() < replay.position.edges.len() + MOST_PLANNED, "the lots have over 64 edges");
            planned.push(edge);
            lot.size += 1;
            lot.open_to |= (0..3).map(|player| u8::from(usable[player][u] & bit(v) != 0) << player).sum::<u8>();
            by_price[usize::from(lot.price)] |= sets[u][v];
        }
    }

    // A target that does not count has no copies.
    let (position, set_of) = (&replay.position, |u: usize, v: usize| sets[u][v]);
    let conflicts = match game.counts(opponent) {
        true => alive_copies(game, position, (opponent, usable[opponent]), (set_of, |a, b| a | b), MOST_COPIES)?,
        false => Vec::new(),
    };
    if !game.stuck && !statement.allows((game.goal == Goal::AvoiderEnforcer).then_some(1)) {
        // The opponent is the only player who is no prover, and would have to take every edge outside the lots.
        let outside = open & !(by_price[0] | by_price[1] | by_price[2]);
        let has_dead_edge = (outside.count_ones() as usize) < game.board_edges - planned.edges.len();
        let has_conflict = conflicts.iter().any(|conflict| conflict & !outside == 0);
        require!(has_dead_edge || has_conflict, "the plans allow a full board");
    }
    let cost = replay.further.costs.of(game, statement, Race { lots, opponent, turn: position.turn })?;
    let sets = PricedSets { dear: by_price[2], cancellation: &game.cancellation };
    require!(!sets.reach(conflicts, open & !by_price[0], cost.into())?, "the opponent can outlast the plans");
    Ok(())
}

/// The costs of the races that proofs have named under one statement.
#[derive(Default)]
pub(super) struct Costs(HashMap<u128, u16>);

impl Costs {
    fn of(&mut self, game: &Game, statement: Statement, race: Race) -> Result<u16> {
        let Race { lots, opponent, turn } = race;
        let with = |key: u128, lot: &Lot| {
            key << 16 | u128::from(lot.size) << 8 | u128::from(lot.owner << 5 | lot.price << 3 | lot.open_to)
        };
        let key = lots.iter().fold((turn.taken << 4 | turn.mover << 2 | opponent) as u128, with);
        if let Some(&cost) = self.0.get(&key) {
            return Ok(cost);
        }
        let mut table = RaceTable::new(game, statement, lots)?;
        let cost = table.cost(race)?;
        if self.0.len() >= MOST_COSTS {
            self.0.clear();
        }
        self.0.insert(key, cost);
        Ok(cost)
    }
}

/// The costs of all that can follow from one race, so that none is worked out twice. The format's bounds keep it within
/// 2.6 million sizes for each of 27 turns.
struct RaceTable<'a> {
    game: &'a Game,
    statement: Statement,
    /// At the outset.
    lots: [Lot; MOST_LOTS],
    /// The values that a turn's taken can have.
    takens: usize,
    /// 0 where it is not known, and else 1 more than the cost.
    costs: Vec<u16>,
}

impl<'a> RaceTable<'a> {
    fn new(game: &'a Game, statement: Statement, lots: [Lot; MOST_LOTS]) -> Result<Self> {
        let takens = game.quotas.iter().map(|quota| quota.most.unwrap_or(quota.least + 1)).fold(1, usize::max);
        let count = lots.iter().fold(game.quotas.len() * takens, |count, lot| count * (usize::from(lot.size) + 1));
        let mut costs = Vec::new();
        costs.try_reserve_exact(count).map_err(|_| Error::Memory { needed: 2 * count as u64, limit: None })?;
        costs.resize(count, 0);
        Ok(RaceTable { game, statement, lots, takens, costs })
    }

    fn cost(&mut self, race: Race) -> Result<u16> {
        let (game, Race { lots, opponent, turn }) = (self.game, race);
        let with = |place, (now, first): (&Lot, &Lot)| place * (usize::from(first.size) + 1) + usize::from(now.size);
        let place = lots.iter().zip(&self.lots).fold(turn.mover * self.takens + turn.taken, with);
        if let Some(cost) = self.costs[place].checked_sub(1) {
            return Ok(cost);
        }
        game.cancellation.try_tick()?;
        let colored = Race { turn: game.after_coloring(turn), ..race };
        let taking = |index: usize| {
            let mut next = colored;
            next.lots[index].size -= 1;
            next
        };
        let (mover, mut left) = (turn.mover, (0..MOST_LOTS).filter(|&index| lots[index].size > 0));
        let stop = game.may_stop(turn).then_some(Race { lots, opponent, turn: game.pass(turn) });
        let mut cost = 0;
        if self.statement.is_prover(mover) {
            for next in left.find(|&index| usize::from(lots[index].owner) == mover).map(taking).into_iter().chain(stop)
            {
                cost = cost.max(self.cost(next)?);
            }
        } else {
            let open = left.filter(|&index| lots[index].open_to >> mover & 1 == 1);
            let steals = open.map(|index| (taking(index), lots[index].price));
            let outside = (colored.turn != turn).then_some((colored, 1));
            cost = u16::MAX;
            for (next, price) in steals.chain(outside).chain(stop.map(|next| (next, 0))) {
                cost = cost.min(self.cost(next)? + if mover == opponent { price.into() } else { 0 });
            }
        }
        self.costs[place] = cost + 1;
        Ok(cost)
    }
}
