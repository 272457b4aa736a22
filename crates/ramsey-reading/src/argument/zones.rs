//! The rule `zones`: Maker goes on with an attack whose zone Breaker has not touched.

use super::copies::edges_of;
use super::rule::Argument;
use crate::bytes::Bytes;
use crate::model::Model;
use crate::proof::Place;
use ramsey_certificate::rule::ZONES;
use ramsey_rules::{Edge, Move};
use std::rc::Rc;

#[derive(Clone)]
struct Attacks {
    /// The edges that complete a target.
    threats: Vec<Edge>,
    /// Its branches are the attacks.
    place: Place,
}

pub fn enter(model: &Model, mut bytes: Bytes, place: Place) -> Rc<dyn Argument> {
    let threats = if model.prover_moves() { Vec::new() } else { model.strategy.read_edges(&mut bytes) };
    Rc::new(Attacks { threats, place })
}

impl Attacks {
    /// The first edge of an attack that is not spoiled, and what follows it.
    fn unspoiled(&self, model: &Model) -> (Edge, Attacks) {
        let (strategy, free) = (model.strategy, model.free());
        let mut attacks = strategy.branches(self.place.node).map(|(_, node)| node).peekable();
        let place = loop {
            let node = attacks.next().expect("one edge does not spoil them all");
            let (place, cited_zone) = strategy.resolve(ZONES, &mut strategy.bytes(node.offset), &self.place.at(node));
            let Some(next) = attacks.peek() else { break place };
            // An attack that is spelled out is the latest of the list where the next begins.
            let zone = cited_zone.unwrap_or_else(|| strategy.entry(ZONES, next.offset, 0).note);
            if edges_of(zone).all(|edge| free.contains(place.map.source_edge(edge))) {
                break place;
            }
        };
        let mut bytes = strategy.bytes(place.node.offset);
        let (_, edge) = (bytes.number(), place.map.source_edge(strategy.read_edge(&mut bytes)));
        let threats = strategy.read_edges::<Vec<_>>(&mut bytes).into_iter().map(|threat| place.map.source_edge(threat));
        (edge, Attacks { threats: threats.collect(), place })
    }
}

impl Argument for Attacks {
    fn step(&self) -> u64 {
        ZONES
    }

    fn reply(&self, model: &Model) -> Option<Move> {
        let threat = self.threats.iter().copied().find(|&edge| model.free().contains(edge));
        Some(model.taking(threat.unwrap_or_else(|| self.unspoiled(model).0)))
    }

    fn after(&self, model: &mut Model, step: Move) -> Rc<dyn Argument> {
        let next = if model.prover_moves() { self.unspoiled(model).1 } else { self.clone() };
        model.play(step);
        Rc::new(next)
    }

    fn summary(&self, model: &Model) -> Option<String> {
        let threats = model.real(self.threats.iter().copied());
        (threats.len() > 1).then(|| format!("Each of {threats} completes a target, and one of them is left."))
    }
}
