//! The steps that lead from one position's proof to another's: moves, citations, `forgetting` and `dominance`.

use super::rule::Argument;
use super::{avoiding, blocking, counting, filling, nimbers, outlasting, potential, zones};
use crate::edge_map::EdgeMap;
use crate::model::Model;
use crate::outline::{Entry, Node};
use crate::proof::Place;
use ramsey_certificate::rule::*;
use ramsey_certificate::stage_list;
use ramsey_rules::{Edge, EdgeSet, Move, Position};
use std::rc::Rc;

const EVERY_MOVE: u64 = 0;
const LEMMA: u64 = 1;
const STOP: u64 = 2;
const FIRST_EDGE: u64 = 16;

/// The argument of a proof of the model's position. A citation changes the model.
pub fn enter(model: &mut Model, mut node: Node) -> Rc<dyn Argument> {
    let (strategy, game) = (model.strategy, model.game());
    let mut bytes = strategy.bytes(node.offset);
    loop {
        let (position, turn) = (model.position, model.position.turn());
        if strategy.aim().horizon.is_some_and(|horizon| position.layer() >= horizon) || game.end(&position).is_some() {
            return Rc::new(Decided { is_foregone: false });
        }
        let step = bytes.number() as u64;
        if (FORGETTING..FIRST_EDGE).contains(&step) {
            model.steps_used |= 1 << step;
        }
        let place = || Place::new(strategy, node);
        return match step {
            LEMMA => {
                let list = stage_list(game, position.layer(), turn);
                let (lemma, map) = strategy.cite(list, bytes.number(), &mut bytes);
                model.position = Position::trusted(map.coloring(position.coloring()), turn);
                (model.map, node, bytes) = (model.map.then(&map), lemma.node, strategy.bytes(lemma.node.offset));
                continue;
            }
            FORGETTING => {
                if let Some(distance) = bytes.number().checked_sub(1) {
                    let (remembered, map) = strategy.cite(FORGETTING, distance, &mut bytes);
                    (node, bytes) = (remembered.node, strategy.bytes(remembered.node.offset));
                    forget(model, remembered, map);
                }
                continue;
            }
            EVERY_MOVE => Rc::new(Branching { node, chosen: None, dominated: Vec::new() }),
            DOMINANCE => {
                let dominated = (0..bytes.number()).map(|_| [(); 2].map(|()| strategy.read_edge(&mut bytes)));
                Rc::new(Branching { node, chosen: None, dominated: dominated.collect() })
            }
            COUNTING | LASTING => counting::enter(model, bytes, step),
            NIMBERS => nimbers::enter(model, &place()),
            ZONES => zones::enter(model, bytes, place()),
            BLOCKING => blocking::enter(model, bytes, place()),
            OUTLASTING => outlasting::enter(model, bytes),
            AVOIDING => avoiding::enter(model, bytes, place()),
            FILLING => filling::enter(model, bytes),
            FOREGONE => Rc::new(Decided { is_foregone: true }),
            POTENTIAL => potential::enter(model, bytes),
            STOP => Rc::new(Branching { node, chosen: Some(Move::Stop), dominated: Vec::new() }),
            _ => {
                let chosen = Some(strategy.numbered_move((step - FIRST_EDGE) as usize, turn.player));
                Rc::new(Branching { node, chosen, dominated: Vec::new() })
            }
        };
    }
}

/// Makes a remembered position the model. The maps match the edges of the sketches. Any other uncolored edge is matched with
/// one at the same marked vertex, or else with one at none.
fn forget(model: &mut Model, remembered: Entry, mut map: EdgeMap) {
    let (marked, here) = (remembered.note, model.free().iter().map(|edge| map.edge(edge)).collect::<EdgeSet>());
    model.position = Position::trusted(remembered.coloring(model.strategy.pairs()), model.position.turn());
    let there = model.free();
    let [here, there] = [here.without(&there), there.without(&here)].map(|unmatched| {
        let mut edges = Vec::from_iter(unmatched.iter());
        edges.sort_by_key(|edge| marked & (1 << edge.ends().0 | 1 << edge.ends().1));
        edges
    });
    here.into_iter().zip(there).for_each(|(one, other)| map.swap_images(one, other));
    model.map = model.map.then(&map);
}

/// A proof for the prover's move, or for each of the opponent's.
struct Branching {
    node: Node,
    chosen: Option<Move>,
    /// An edge that has no proof, and the one that serves for it. That may be left out later in the list.
    dominated: Vec<[Edge; 2]>,
}

impl Argument for Branching {
    fn step(&self) -> u64 {
        EVERY_MOVE
    }

    fn reply(&self, _: &Model) -> Option<Move> {
        self.chosen
    }

    fn after(&self, model: &mut Model, mut step: Move) -> Rc<dyn Argument> {
        if let Move::Color(edge, _) = &mut step {
            for &[worse, better] in &self.dominated {
                if *edge == worse {
                    *edge = model.regard(worse, better);
                }
            }
        }
        model.play(step);
        enter(model, model.strategy.branch(self.node, step))
    }
}

/// No move can change the result: it is foregone, or the horizon has come, or the game has ended.
#[derive(Clone, Copy)]
struct Decided {
    is_foregone: bool,
}

impl Argument for Decided {
    fn step(&self) -> u64 {
        if self.is_foregone { FOREGONE } else { EVERY_MOVE }
    }

    /// At the horizon, a stop can still leave the opponent with no move.
    fn reply(&self, model: &Model) -> Option<Move> {
        (model.strategy.aim().loses && !self.is_foregone && model.may_stop()).then_some(Move::Stop)
    }

    fn after(&self, model: &mut Model, step: Move) -> Rc<dyn Argument> {
        model.play(step);
        Rc::new(*self)
    }

    fn summary(&self, _: &Model) -> Option<String> {
        Some("Any moves will do.".into())
    }
}
