//! The rule `outlasting`: each prover takes their lots in order, and ends a turn where the game on sizes does.

use super::rule::Argument;
use crate::bytes::Bytes;
use crate::model::Model;
use ramsey_certificate::rule::OUTLASTING;
use ramsey_rules::{Edge, EdgeSet, Move, Player, Turn};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// The uncolored edges of each lot. The format allows six.
type Sizes = [u8; 6];

struct Lot {
    owner: Player,
    price: u16,
    edges: EdgeSet,
    /// Those for whom one of its edges was safe at the outset.
    open_to: Vec<Player>,
}

#[derive(Clone)]
struct Lots {
    opponent: Player,
    lots: Rc<[Lot]>,
}

pub fn enter(model: &Model, mut bytes: Bytes) -> Rc<dyn Argument> {
    let (game, opponent) = (model.game(), Player::ALL[bytes.number()]);
    let lots = (0..bytes.number()).map(|_| {
        let (kind, edges): (_, EdgeSet) = (bytes.number(), model.strategy.read_edges(&mut bytes));
        let is_open =
            |player: &Player| edges.iter().any(|edge| !game.completes(model.position.coloring(), edge, player.color()));
        let open_to = game.players().iter().copied().filter(is_open).collect();
        Lot { owner: Player::ALL[kind / 3], price: (kind % 3) as u16, edges, open_to }
    });
    Rc::new(Lots { opponent, lots: lots.collect() })
}

impl Lots {
    /// Each lot's uncolored edges.
    fn left(&self, model: &Model) -> Vec<Vec<Edge>> {
        let free = model.free();
        self.lots.iter().map(|lot| lot.edges.iter().filter(|&edge| free.contains(edge)).collect()).collect()
    }

    /// The lots from which the mover may take an edge.
    fn choices(&self, model: &Model, sizes: Sizes, mover: Player) -> impl Iterator<Item = usize> {
        let is_prover = model.strategy.aim().is_prover(mover);
        let may_take = move |lot: &Lot| if is_prover { lot.owner == mover } else { lot.open_to.contains(&mover) };
        let all = (0..self.lots.len()).filter(move |&lot| sizes[lot] > 0 && may_take(&self.lots[lot]));
        all.take(if is_prover { 1 } else { usize::MAX })
    }

    /// The value of the game on sizes.
    fn cost(&self, model: &Model, (sizes, turn): (Sizes, Turn), known: &mut FxHashMap<(Sizes, Turn), u16>) -> u16 {
        if let Some(&cost) = known.get(&(sizes, turn)) {
            return cost;
        }
        let (game, is_prover) = (model.game(), model.strategy.aim().is_prover(turn.player));
        let next = game.turn_after_edge(turn);
        let in_lots =
            self.choices(model, sizes, turn.player).map(|lot| ((less(sizes, lot), next), self.lots[lot].price));
        let outside = (!is_prover && next != turn).then_some(((sizes, next), 1));
        let options = in_lots.chain(outside).chain(game.turn_after_stop(turn).map(|passed| ((sizes, passed), 0)));
        let pays = u16::from(turn.player == self.opponent);
        let costs = options.map(|(state, price)| self.cost(model, state, known) + pays * price);
        let cost = if is_prover { costs.max() } else { costs.min() }.unwrap_or(0);
        known.insert((sizes, turn), cost);
        cost
    }
}

fn less(mut sizes: Sizes, lot: usize) -> Sizes {
    sizes[lot] -= 1;
    sizes
}

impl Argument for Lots {
    fn step(&self) -> u64 {
        OUTLASTING
    }

    fn reply(&self, model: &Model) -> Option<Move> {
        let (game, turn, left) = (model.game(), model.position.turn(), self.left(model));
        let sizes = std::array::from_fn(|lot| left.get(lot).map_or(0, |edges| edges.len() as u8));
        let (lot, known) = (self.choices(model, sizes, turn.player).next(), &mut FxHashMap::default());
        let is_worth_taking = |&lot: &usize| {
            game.turn_after_stop(turn).is_none_or(|passed| {
                self.cost(model, (less(sizes, lot), game.turn_after_edge(turn)), known)
                    > self.cost(model, (sizes, passed), known)
            })
        };
        Some(lot.filter(is_worth_taking).map_or(Move::Stop, |lot| model.taking(left[lot][0])))
    }

    fn also_allows(&self, model: &Model, step: Move) -> bool {
        let (Some(Move::Color(reply, _)), Move::Color(edge, _)) = (self.reply(model), step) else { return false };
        self.left(model).iter().any(|lot| lot.contains(&reply) && lot.contains(&edge))
    }

    fn after(&self, model: &mut Model, step: Move) -> Rc<dyn Argument> {
        model.play(step);
        Rc::new(self.clone())
    }

    /// Where a prover may choose how long a turn is, the lots alone do not tell the strategy.
    fn summary(&self, model: &Model) -> Option<String> {
        let sizes = self.lots.iter().map(|lot| model.game().turn_size(lot.owner));
        if sizes.into_iter().any(|size| size.most() != Some(size.least())) {
            return None;
        }
        let lots = self.lots.iter().zip(self.left(model)).filter(|(_, left)| !left.is_empty());
        let lots = Vec::from_iter(lots.map(|(lot, left)| format!("{} {}", lot.owner.color(), model.real(left))));
        Some(match lots.is_empty() {
            true => "No further move is needed.".into(),
            false => format!("Keep to these lots, and use up each before the next: {}.", lots.join("; ")),
        })
    }
}
