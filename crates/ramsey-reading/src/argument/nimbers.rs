//! The rule `nimbers`: the prover always moves to a sum whose nimber is 0.
//!
//! The proof has the nimber of each component, and a move to each lower one. Each other move in a component has a reply that
//! leads back to the same nimber. Every live edge that is in no component is loose, and counts 1.

use super::rule::{Argument, edge_of};
use crate::model::Model;
use crate::proof::Place;
use ramsey_certificate::rule::NIMBERS;
use ramsey_rules::{EdgeSet, Move};
use std::rc::Rc;

struct Component {
    place: Place,
    nimber: usize,
    live: EdgeSet,
}

#[derive(Clone)]
struct Sum {
    /// As they are after `named_reply`, if there is one.
    components: Vec<Rc<Component>>,
    named_reply: Option<Move>,
}

pub fn enter(model: &Model, place: &Place) -> Rc<dyn Argument> {
    Rc::new(Sum { components: components(model, place).collect(), named_reply: None })
}

/// Those of the `sum` in this proof.
fn components<'a>(model: &'a Model, sum: &'a Place) -> impl Iterator<Item = Rc<Component>> + 'a {
    let strategy = model.strategy;
    strategy.branches(sum.node).map(move |(_, node)| {
        let (place, _) = strategy.resolve(NIMBERS, &mut strategy.bytes(node.offset), &sum.at(node));
        let mut bytes = strategy.bytes(place.node.offset);
        let [_, nimber] = [bytes.number(), bytes.number()];
        let live = strategy.branches(place.node).map(|(step, _)| place.map.source_edge(edge_of(step))).collect();
        Rc::new(Component { place, nimber, live })
    })
}

impl Sum {
    /// The sum after a safe move.
    fn moved(&self, model: &Model, step: Move) -> Sum {
        let (strategy, mut next) = (model.strategy, Sum { named_reply: None, ..self.clone() });
        let touched = self.components.iter().position(|component| component.live.contains(edge_of(step)));
        if let Some(touched) = touched.filter(|_| self.named_reply.is_none()) {
            let place = &next.components.remove(touched).place;
            let node = strategy.branch(place.node, place.map.image(step));
            let reply = strategy.bytes(node.offset).number().checked_sub(1);
            next.named_reply =
                reply.map(|reply| place.map.source(strategy.numbered_move(reply, model.position.mover())));
            next.components.extend(components(model, &place.at(node)));
        }
        next
    }

    fn leads_to_zero(&self, model: &Model, step: Move) -> bool {
        let (game, next) = (model.game(), self.moved(model, step));
        let coloring = *game.after(&model.position, step).coloring();
        let is_live = |&edge: &_| game.colors().iter().any(|&color| !game.completes(&coloring, edge, color));
        let live = game.free_edges(&coloring).iter().filter(is_live).count();
        let loose = live - next.components.iter().map(|component| component.live.len()).sum::<usize>();
        next.named_reply.is_none() && next.components.iter().fold(loose % 2, |all, its| all ^ its.nimber) == 0
    }
}

impl Argument for Sum {
    fn step(&self) -> u64 {
        NIMBERS
    }

    fn reply(&self, model: &Model) -> Option<Move> {
        let (game, position) = (model.game(), &model.position);
        let is_safe =
            |step| matches!(step, Move::Color(edge, color) if !game.completes(position.coloring(), edge, color));
        let to_zero =
            || game.moves(position).into_iter().find(|&step| is_safe(step) && self.leads_to_zero(model, step));
        Some(self.named_reply.or_else(to_zero).expect("a sum whose nimber is not 0 has a move to 0"))
    }

    fn after(&self, model: &mut Model, step: Move) -> Rc<dyn Argument> {
        let next = self.moved(model, step);
        model.play(step);
        Rc::new(next)
    }
}
