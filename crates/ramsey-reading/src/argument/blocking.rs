//! The rule `blocking`: Breaker answers within a pair, or as the proof says, or by the potential of Erdős and Selfridge.

use super::copies::{Copies, ONE, bit, edges_of};
use super::rule::{Argument, edge_of};
use crate::bytes::Bytes;
use crate::model::Model;
use crate::proof::Place;
use ramsey_certificate::rule::BLOCKING;
use ramsey_rules::{Edge, Graph, Move};
use std::rc::Rc;

#[derive(Clone)]
struct Block {
    /// As they are after `owed`, if there is such an edge.
    copies: Copies,
    /// Its branches are Maker's moves. `None` once the potential decides.
    place: Option<Place>,
    /// Breaker's next edge, unless a spare move has taken it already.
    owed: Option<Edge>,
}

pub fn enter(model: &Model, mut bytes: Bytes, place: Place) -> Rc<dyn Argument> {
    let (game, mover) = (model.game(), model.position.mover());
    let maker = if model.prover_moves() { game.next_player(mover) } else { mover }.color();
    let copies = match game.score() {
        Some(_) => Copies::new(model, &[Graph::complete(bytes.number()).expect("a ceiling is small")], maker),
        None => Copies::of_target(model, maker),
    };
    let mut block = Block { copies, place: None, owed: None };
    if model.prover_moves() {
        block.read_break(model, bytes, &place);
    } else {
        block.read_block(model, bytes, &place);
    }
    Rc::new(block)
}

impl Block {
    fn read_break(&mut self, model: &Model, mut bytes: Bytes, place: &Place) {
        self.owed = model.strategy.pairs().get(bytes.number()).map(|&edge| place.map.source_edge(edge));
        self.owed.into_iter().for_each(|edge| self.copies.deny(edge));
        self.read_block(model, bytes, place);
    }

    fn read_block(&mut self, model: &Model, mut bytes: Bytes, place: &Place) {
        self.copies.pair_off();
        if !self.is_light() {
            self.copies.couple(model.strategy.read_couples(&mut bytes, place));
        }
        self.place = (!self.is_light()).then(|| model.strategy.resolve(BLOCKING, &mut bytes, place).0);
    }

    fn is_light(&self) -> bool {
        self.copies.weight() + self.heaviest().map_or(0, |edge| self.copies.load(edge)) < ONE
    }

    fn heaviest(&self) -> Option<Edge> {
        edges_of(self.copies.lacked()).max_by_key(|&edge| self.copies.load(edge))
    }

    /// Finds the answer to Maker's edge, and returns the edge that Maker is regarded as having taken.
    fn answer(&mut self, model: &mut Model, mut edge: Edge) -> Edge {
        self.owed = self.copies.unpair(edge);
        // A spare move of Breaker's on a companion has blocked all the edge's copies.
        let matters = self.copies.lacked() & bit(edge) != 0
            && edges_of(self.copies.companions(edge)).all(|companion| model.free().contains(companion));
        match self.place.clone() {
            _ if self.owed.is_some() => {}
            None => {
                self.copies.give(edge);
                self.owed = self.heaviest().inspect(|&heaviest| self.copies.deny(heaviest));
            }
            Some(place) if matters => {
                while let Some(companion) = edges_of(self.copies.companions(edge)).next() {
                    edge = model.regard(edge, companion);
                }
                self.copies.give(edge);
                let next = place.after(model.strategy, edge);
                self.read_break(model, model.strategy.bytes(next.node.offset), &next);
            }
            Some(_) => {}
        }
        edge
    }
}

impl Argument for Block {
    fn step(&self) -> u64 {
        BLOCKING
    }

    fn reply(&self, model: &Model) -> Option<Move> {
        self.owed.filter(|&edge| model.free().contains(edge)).map(|edge| model.taking(edge))
    }

    fn after(&self, model: &mut Model, step: Move) -> Rc<dyn Argument> {
        let mut next = Block { owed: None, ..self.clone() };
        let edge = if model.prover_moves() { edge_of(step) } else { next.answer(model, edge_of(step)) };
        model.play(model.taking(edge));
        Rc::new(next)
    }

    fn summary(&self, model: &Model) -> Option<String> {
        let (pairs, copies) =
            (self.copies.pairs_text(model), self.copies.text(model).filter(|_| self.place.is_none())?);
        Some(match (pairs.is_empty(), copies.is_empty()) {
            (true, true) => "Every copy is blocked, so any moves will do.".into(),
            (false, true) => pairs + "That blocks every copy.",
            _ => format!("{pairs}Block these sets by taking their heaviest edge: {copies}."),
        })
    }

    fn bytes(&self) -> usize {
        self.copies.bytes()
    }
}
