//! Plans in lots, and the least price that the opponent must pay to use one up.
//!
//! A *lot* is the part of a plan whose edges have one *price*: 0, 1 or 2. Edges outside the plans have the price 1.
//! Each planner keeps to their own lots, the cheapest first. What the opponent must then pay depends only on the sizes
//! of the lots, so it is the value of a game on a few numbers.

use crate::position::{Mask, is_last_move_game};
use ramsey_rules::{Game, Player, Turn};
use rustc_hash::FxHashMap;

/// Two for each price.
pub const LOTS: usize = 6;
/// More than any set of edges costs.
const PRICELESS: u8 = u8::MAX;
/// More remembered costs are computed again less often, and leave the cache. These fill a hash map of 9 MB.
const MOST_REMEMBERED: usize = 450_000;
/// Lots whose game has more states are given the cost 0. It would take longer than it saves, and outgrow the checker's memory
/// of costs.
const MOST_STATES: usize = 1 << 12;
const SIZE_BITS: usize = 7;

/// The checker's bounds on the edges of all lots, and on the turns, which bound the depth of the game.
pub const MOST_PLANNED: usize = 64;
const LONGEST_TURN: usize = 8;

/// Whether players avoid targets in their own colors, and the [duel](super::duel), which is stronger, does not apply.
pub fn has_lots(game: &Game) -> bool {
    let is_avoidance = !game.goal().rewards_completion() && !game.shares_colors();
    is_avoidance && !is_last_move_game(game) && longest_turn(game) <= LONGEST_TURN
}

/// A turn with no most counts as its least.
#[inline(always)]
fn longest_turn(game: &Game) -> usize {
    let [one, other] = game.rules().turns;
    one.most().unwrap_or(one.least()).max(other.most().unwrap_or(other.least())).into()
}

/// Who is who. With two planners, each has one lot of a price. With a bystander, the first lot of a price has the edges
/// that are safe for the bystander.
#[derive(Clone, Copy, PartialEq)]
pub struct Sides {
    pub planners: [Player; 2],
    /// The player who is to run out of safe edges.
    pub opponent: Player,
    /// A third player who is against the planner too.
    pub bystander: Option<Player>,
}

#[derive(Clone, Copy)]
pub struct Lots<M> {
    pub sides: Sides,
    /// The edges that may be in the first lot of a price, and in the second.
    pub halves: [M; 2],
    /// The plans' edges of price 0, and of price 2.
    pub cheap: M,
    pub dear: M,
}

impl<M: Mask> Lots<M> {
    #[inline(always)]
    pub fn planned(&self) -> M {
        self.halves[0] | self.halves[1]
    }

    #[inline(always)]
    pub fn edges(&self, lot: usize) -> M {
        self.halves[lot % 2] & [self.cheap, !(self.cheap | self.dear), self.dear][lot / 2]
    }

    /// Each lot that has an edge, with its planner and its price.
    pub fn all(&self) -> impl Iterator<Item = (Player, usize, M)> {
        (0..LOTS).map(|lot| (self.sides.planners[lot % 2], lot / 2, self.edges(lot))).filter(|lot| !lot.2.is_empty())
    }

    #[inline(always)]
    pub fn price(&self, edges: M) -> i32 {
        ((edges & !self.cheap).len() + (edges & self.dear).len()) as i32
    }
}

/// The size of each lot, and above those a bit for each lot that the opponent can take from.
#[derive(Clone, Copy)]
struct Sizes(u64);

impl Sizes {
    fn of(self, lot: usize) -> u64 {
        self.0 >> (SIZE_BITS * lot) & ((1 << SIZE_BITS) - 1)
    }

    fn open_bit(lot: usize) -> u64 {
        1 << (SIZE_BITS * LOTS + lot)
    }

    fn after_taking(self, lot: usize) -> Sizes {
        Sizes((self.0 - (1 << (SIZE_BITS * lot))) & !if self.of(lot) == 1 { Sizes::open_bit(lot) } else { 0 })
    }
}

#[derive(Default)]
pub struct Costs(FxHashMap<u64, u8>);

impl Costs {
    /// The least that the opponent, who has the edges `open`, must pay before a planner has no edge left to take.
    #[inline(always)]
    pub fn of<M: Mask>(&mut self, game: &Game, lots: &Lots<M>, open: M, turn: Turn) -> i32 {
        let (mut sizes, mut states) = (0, game.players().len() * longest_turn(game));
        for lot in 0..LOTS {
            let edges = lots.edges(lot);
            sizes |= (edges.len() as u64) << (SIZE_BITS * lot) | Sizes::open_bit(lot).only_if(edges.meets(open));
            states *= edges.len() + 1;
        }
        if states > MOST_STATES {
            return 0;
        }
        // Never in the midst of a game, which would then take exponential time.
        if self.0.len() >= MOST_REMEMBERED {
            self.0.clear();
        }
        self.cost(game, lots.sides, Sizes(sizes), turn).into()
    }

    fn cost(&mut self, game: &Game, sides: Sides, sizes: Sizes, turn: Turn) -> u8 {
        let roles = sides.opponent.index() << 2 | sides.bystander.map_or(3, Player::index);
        let key = sizes.0 | ((roles << 2 | turn.player.index()) as u64) << 48 | u64::from(turn.taken) << 54;
        if let Some(&cost) = self.0.get(&key) {
            return cost;
        }
        let (next, mut lots) = (game.turn_after_edge(turn), (0..LOTS).filter(|&lot| sizes.of(lot) > 0));
        let stopped = game.turn_after_stop(turn).map(|turn| self.cost(game, sides, sizes, turn));
        let mut after = |sizes| self.cost(game, sides, sizes, next);
        let cost = if sides.planners.contains(&turn.player) {
            let own = lots.find(|lot| sides.planners[lot % 2] == turn.player);
            own.map(|lot| after(sizes.after_taking(lot))).max(stopped).unwrap_or(0)
        } else {
            let pays = u8::from(turn.player == sides.opponent);
            let can_take = |&lot: &usize| if pays == 1 { sizes.0 & Sizes::open_bit(lot) != 0 } else { lot % 2 == 0 };
            // The opponent loses nothing by stealing a half's cheapest edge, nor by a steal at an outside edge's price.
            let (mut cheapest, mut cost) = ([usize::MAX; 2], stopped.unwrap_or(PRICELESS));
            for lot in lots.filter(can_take) {
                let (price, least) = (usize::from(pays) * (lot / 2), &mut cheapest[lot % 2]);
                if price <= *least {
                    (*least, cost) = (price, cost.min(after(sizes.after_taking(lot)).saturating_add(price as u8)));
                }
            }
            let is_outdone = pays == 1 && cheapest.iter().any(|&price| price <= 1);
            if next == turn || is_outdone { cost } else { cost.min(after(sizes).saturating_add(pays)) }
        };
        self.0.insert(key, cost);
        cost
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use ramsey_rules::Rules;
    use rand::{Rng, seq::SliceRandom};

    /// By the definition, with every move of the others.
    fn plain_cost(
        game: &Game,
        sides: Sides,
        (sizes, open): ([u8; LOTS], [bool; LOTS]),
        turn: Turn,
        memo: &mut Memo,
    ) -> u8 {
        if let Some(&cost) = memo.get(&(sizes, turn.player, turn.taken)) {
            return cost;
        }
        let stopped = game.turn_after_stop(turn).map(|turn| plain_cost(game, sides, (sizes, open), turn, memo));
        let (next, pays) = (game.turn_after_edge(turn), u8::from(turn.player == sides.opponent));
        let mut after = |lot: Option<usize>| {
            let sizes = std::array::from_fn(|other| sizes[other] - u8::from(lot == Some(other)));
            plain_cost(game, sides, (sizes, open), next, memo)
        };
        let mut lots = (0..LOTS).filter(|&lot| sizes[lot] > 0);
        let cost = if sides.planners.contains(&turn.player) {
            lots.find(|lot| sides.planners[lot % 2] == turn.player)
                .map(|lot| after(Some(lot)))
                .max(stopped)
                .unwrap_or(0)
        } else {
            let steals = lots.filter(|&lot| if pays == 1 { open[lot] } else { lot % 2 == 0 }).map(Some);
            let paid = |lot: Option<usize>| after(lot).saturating_add(pays * lot.map_or(1, |lot| lot as u8 / 2));
            steals.chain((next != turn).then_some(None)).map(paid).chain(stopped).min().unwrap_or(PRICELESS)
        };
        memo.insert((sizes, turn.player, turn.taken), cost);
        cost
    }

    type Memo = FxHashMap<([u8; LOTS], Player, u16), u8>;

    #[test]
    fn the_cost_is_that_of_the_game_with_every_move() {
        let (mut random, mut compared) = (ramsey_testkit::seeded(1), 0);
        for _ in 0..6000 {
            let game = ramsey_testkit::random_game(&mut random, 10);
            let mut players = game.players().to_vec();
            players.shuffle(&mut random);
            let sides = match players[..] {
                [opponent, one, other] if random.random() => {
                    Sides { planners: [one, other], opponent, bystander: None }
                }
                _ => Sides { planners: [players[1]; 2], opponent: players[0], bystander: players.get(2).copied() },
            };
            let sizes: [u8; LOTS] = std::array::from_fn(|_| random.random_range(0..4));
            let (open, turn) = (sizes.map(|size| size > 0 && random.random_bool(0.7)), Turn::of(players[compared % 2]));
            let packed =
                |lot: usize| u64::from(sizes[lot]) << (SIZE_BITS * lot) | Sizes::open_bit(lot).only_if(open[lot]);
            if has_lots(&game) {
                let cost = Costs::default().cost(&game, sides, Sizes((0..LOTS).map(packed).sum()), turn);
                let expected = plain_cost(&game, sides, (sizes, open), turn, &mut Memo::default());
                assert_eq!(cost, expected, "{game}: {sizes:?} {open:?}");
                compared += 1;
            }
        }
        assert!(compared > 500, "{compared}");
    }

    #[test]
    fn the_largest_lots_take_no_game_and_smaller_ones_have_a_cost() {
        let (game, mut costs) = (Game::new(Rules::preset("three-player").unwrap()).unwrap(), Costs::default());
        let sides = Sides { planners: [Player::First, Player::Second], opponent: Player::ALL[2], bystander: None };
        let mut cost = |edges: u64| {
            let halves = [edges & 0x5555_5555_5555_5555, edges & 0xaaaa_aaaa_aaaa_aaaa];
            let lots = Lots { sides, halves, cheap: 0x0f00_f00f_00f0_0f00, dear: 0xf00f_00f0_0f00_f00f };
            (costs.of(&game, &lots, u64::MAX, Turn::of(Player::First)), costs.0.len())
        };
        assert_eq!(cost(u64::MAX), (0, 0));
        assert!(cost(0xfff).0 > 0);
    }
}
