//! The rule `avoiding`: Avoider plays the proof's game on the lacked edges, and waits with the others.
//!
//! Each uncolored edge is lacked, paired, dead, or else *spare*. The proof's mover follows from the number of lacked edges
//! alone, so it is the real mover just if the spare edges are even in number. Out of turn, Avoider takes a spare edge, and
//! Enforcer is regarded as having taken one. When Enforcer takes an edge of a pair, the other becomes spare.

use super::copies::{Copies, ONE, Pairs, bit, edges_of};
use super::rule::{Argument, edge_of};
use crate::bytes::Bytes;
use crate::model::Model;
use crate::proof::Place;
use ramsey_certificate::rule::AVOIDING;
use ramsey_rules::{Edge, Move};
use std::rc::Rc;

/// What the proof has next.
#[derive(Clone)]
enum Next {
    /// This edge, and then the `avoid` at this offset.
    Avoider(Edge, usize, Place),
    /// A branch for each edge that is no edge's companion.
    Enforcer(Place),
    /// Nothing: Lu's potential decides.
    Potential,
}

#[derive(Clone)]
struct Avoid {
    copies: Copies,
    /// The edge that Avoider leaves to Enforcer.
    dead: Option<Edge>,
    /// Whether Avoider would take the last of the others.
    is_last: bool,
    next: Next,
}

pub fn enter(model: &Model, bytes: Bytes, place: Place) -> Rc<dyn Argument> {
    let mover = model.position.mover();
    let avoider = if model.prover_moves() { mover } else { model.game().next_player(mover) };
    let is_last = model.prover_moves() == (model.free().len() % 2 == 1);
    let mut avoid =
        Avoid { copies: Copies::of_target(model, avoider.color()), dead: None, is_last, next: Next::Potential };
    avoid.read(model, bytes, &place);
    Rc::new(avoid)
}

impl Avoid {
    fn read(&mut self, model: &Model, mut bytes: Bytes, place: &Place) {
        if let Some(dead) =
            self.copies.lacks.iter().find(|lack| lack.is_power_of_two()).and_then(|&its| edges_of(its).next())
        {
            self.copies.deny(dead);
            (self.dead, self.is_last) = (Some(dead), true);
        }
        self.copies.pair_off();
        if !self.is_light()
            && let Some(single) = self.copies.couple(model.strategy.read_couples(&mut bytes, place))
        {
            (self.dead, self.is_last) = (Some(single), true);
        }
        self.next = if self.is_light() {
            Next::Potential
        } else if (self.copies.lacked().count_ones() % 2 == 1) == self.is_last {
            Next::Avoider(place.map.source_edge(model.strategy.read_edge(&mut bytes)), bytes.at, place.clone())
        } else {
            Next::Enforcer(model.strategy.resolve(AVOIDING, &mut bytes, place).0)
        };
    }

    fn is_light(&self) -> bool {
        self.copies.weight() < ONE >> u32::from(self.is_last)
    }

    fn spare(&self, model: &Model) -> Option<Edge> {
        let reserved: Pairs = self.copies.pairs.iter().flatten().chain(&self.dead).copied().map(bit).sum();
        let used = reserved | self.copies.lacked();
        model.free().iter().find(|&edge| used & bit(edge) == 0)
    }

    fn avoider_takes(&mut self, model: &Model, edge: Edge) {
        self.copies.give(edge);
        self.dead = self.copies.unpair(edge).or(self.dead);
        if let Next::Avoider(_, offset, place) = self.next.clone() {
            self.read(model, model.strategy.bytes(offset), &place);
        }
    }

    /// Returns the edge that Enforcer is regarded as having taken.
    fn enforcer_takes(&mut self, model: &mut Model, mut edge: Edge) -> Edge {
        if self.dead == Some(edge) {
            let other = model.free().iter().find(|&other| other != edge).expect("the game goes on");
            edge = model.regard(edge, other);
        }
        self.copies.unpair(edge);
        let lacked = self.copies.lacked();
        match self.next.clone() {
            _ if lacked & bit(edge) == 0 => {}
            Next::Potential => self.copies.deny(edge),
            Next::Avoider(..) => {
                edge = model.regard(edge, self.spare(model).expect("the spare edges are odd in number"))
            }
            Next::Enforcer(place) => {
                while let Some(other) = edges_of(lacked).find(|&other| self.copies.companions(other) & bit(edge) != 0) {
                    edge = model.regard(edge, other);
                }
                self.copies.deny(edge);
                let next = place.after(model.strategy, edge);
                self.read(model, model.strategy.bytes(next.node.offset), &next);
            }
        }
        edge
    }
}

impl Argument for Avoid {
    fn step(&self) -> u64 {
        AVOIDING
    }

    fn reply(&self, model: &Model) -> Option<Move> {
        let lightest = || edges_of(self.copies.lacked()).min_by_key(|&edge| self.copies.load(edge));
        let edge = match self.next {
            Next::Avoider(edge, ..) => edge,
            _ => self.spare(model).or_else(lightest).unwrap_or_else(|| self.copies.pairs[0][0]),
        };
        Some(model.taking(edge))
    }

    fn after(&self, model: &mut Model, step: Move) -> Rc<dyn Argument> {
        let (mut next, mut edge) = (self.clone(), edge_of(step));
        if model.prover_moves() {
            next.avoider_takes(model, edge);
        } else {
            edge = next.enforcer_takes(model, edge);
        }
        model.play(model.taking(edge));
        Rc::new(next)
    }

    /// A dead edge moves when Enforcer takes it, which is left to the cases.
    fn summary(&self, model: &Model) -> Option<String> {
        let is_plain = matches!(self.next, Next::Potential) && self.dead.is_none();
        let (pairs, copies) = (self.copies.pairs_text(model), self.copies.text(model).filter(|_| is_plain)?);
        let unpaired = if pairs.is_empty() { "" } else { " unpaired" };
        Some(match copies.is_empty() {
            true => format!("{pairs}Any{unpaired} edge is safe."),
            false => format!("{pairs}Avoid these sets by taking the lightest{unpaired} edge: {copies}."),
        })
    }

    fn bytes(&self) -> usize {
        self.copies.bytes()
    }
}
