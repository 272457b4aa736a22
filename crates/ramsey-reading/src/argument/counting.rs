//! The rules `counting` and `lasting`: the prover keeps to a plan.
//!
//! The *duel* of the proof knows only of steals and their replies. Any other move gets a *spare*, an edge of the plan that
//! the duel still counts as uncolored. A reply that is gone as a spare is replaced by another edge of the plan.

use super::rule::{Argument, edge_of};
use crate::bytes::Bytes;
use crate::model::Model;
use ramsey_rules::{Color, Coloring, Edge, EdgeSet, Move};
use std::rc::Rc;

#[derive(Clone)]
struct Duel {
    step: u64,
    plan: EdgeSet,
    /// The prover's and the opponent's.
    colors: [Color; 2],
    /// The rule's position, with the steals and the replies so far.
    coloring: Coloring,
    /// Where the next `duel` begins, until one of them names no replies.
    offset: Option<usize>,
    named_reply: Option<Edge>,
}

pub fn enter(model: &Model, mut bytes: Bytes, step: u64) -> Rc<dyn Argument> {
    let mut players = [model.position.mover(), model.game().next_player(model.position.mover())];
    players.sort_by_key(|&player| !model.strategy.aim().is_prover(player));
    let (plan, colors) = (model.strategy.read_edges(&mut bytes), players.map(|player| player.color()));
    let mut duel = Duel { step, plan, colors, coloring: *model.position.coloring(), offset: None, named_reply: None };
    if model.prover_moves() {
        duel.read_reply(model, &mut bytes);
    }
    Rc::new(Duel { offset: Some(bytes.at), ..duel })
}

impl Duel {
    /// The uncolored edges of the plan that are safe for the opponent.
    fn open<'a>(&'a self, model: &'a Model, coloring: &'a Coloring) -> impl Iterator<Item = Edge> + 'a {
        let is_open = |&edge: &Edge| !model.game().completes(coloring, edge, self.colors[1]);
        self.plan.iter().filter(|&edge| coloring.color_of(edge).is_none()).filter(is_open)
    }

    fn read_reply(&mut self, model: &Model, bytes: &mut Bytes) {
        let open = Vec::from_iter(self.open(model, &self.coloring));
        self.named_reply = (!open.is_empty()).then(|| open[bytes.number()]);
        if let Some(edge) = self.named_reply {
            self.coloring.set(edge, self.colors[0]);
        }
    }

    /// The duel after a steal and its reply, which is read.
    fn stolen(&self, model: &Model, steal: Edge, bytes: &mut Bytes) -> Duel {
        let mut next = self.clone();
        next.coloring.set(steal, self.colors[1]);
        next.read_reply(model, bytes);
        next
    }

    /// Reads a `duel` as far as the reply to this steal, or else to its end. Says whether it has that reply.
    fn skip_to(&self, model: &Model, wanted: Option<Edge>, bytes: &mut Bytes) -> bool {
        bytes.number() == 1
            && self
                .open(model, &self.coloring)
                .any(|steal| Some(steal) == wanted || self.stolen(model, steal, bytes).skip_to(model, None, bytes))
    }

    fn left(&self, model: &Model) -> EdgeSet {
        self.plan.without(&self.plan.without(&model.free()))
    }
}

impl Argument for Duel {
    fn step(&self) -> u64 {
        self.step
    }

    /// The plan runs out only under `lasting`, once the prover has had all the moves that are needed.
    fn reply(&self, model: &Model) -> Option<Move> {
        let left = self.left(model);
        let named = self.named_reply.filter(|&edge| left.contains(edge));
        let edge = named.or_else(|| self.open(model, model.position.coloring()).chain(left.iter()).next());
        edge.map(|edge| model.taking(edge))
    }

    /// A spare is any edge of the plan. Once no more replies are named, one that is open comes first.
    fn also_allows(&self, model: &Model, step: Move) -> bool {
        let (left, edge) = (self.left(model), edge_of(step));
        let open = Vec::from_iter(self.open(model, model.position.coloring()));
        left.contains(edge)
            && self.named_reply.is_none_or(|named| !left.contains(named))
            && (self.offset.is_some() || open.is_empty() || open.contains(&edge))
    }

    fn after(&self, model: &mut Model, step: Move) -> Rc<dyn Argument> {
        let mut next = Duel { named_reply: None, ..self.clone() };
        if let Some(offset) = self.offset.filter(|_| !model.prover_moves() && self.plan.contains(edge_of(step))) {
            let (steal, mut bytes) = (edge_of(step), model.strategy.bytes(offset));
            next.offset = None;
            if self.skip_to(model, Some(steal), &mut bytes) {
                next = self.stolen(model, steal, &mut bytes);
                next.offset = Some(bytes.at);
            }
        }
        model.play(step);
        Rc::new(next)
    }

    fn summary(&self, model: &Model) -> Option<String> {
        let names_replies = self.offset.is_some_and(|offset| model.strategy.bytes(offset).number() == 1);
        let ([prover, opponent], left) = (self.colors, model.real(self.left(model).iter()));
        match self.open(model, model.position.coloring()).next() {
            None if left.is_empty() => Some(format!("No further move of {prover} is needed.")),
            None => Some(format!("Keep to the plan {left}.")),
            Some(_) if names_replies => None,
            Some(_) => {
                Some(format!("Keep to the plan {left}, and take first the edges of it that are safe for {opponent}."))
            }
        }
    }
}
