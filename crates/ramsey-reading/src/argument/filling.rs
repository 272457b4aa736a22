//! The rule `filling`: the prover colors the edges of the queue in order, and then any but the one that is at risk.

use super::rule::Argument;
use crate::bytes::Bytes;
use crate::model::Model;
use ramsey_certificate::rule::FILLING;
use ramsey_rules::matching::for_each_copy;
use ramsey_rules::{Color, Edge, EdgeSet, Move};
use std::ops::ControlFlow;
use std::rc::Rc;

#[derive(Clone)]
struct Fill {
    /// Without the edge that is left to the opponent.
    queue: Vec<Edge>,
    left: Option<Edge>,
}

pub fn enter(model: &Model, mut bytes: Bytes) -> Rc<dyn Argument> {
    let (mut queue, waits): (Vec<Edge>, _) =
        (model.strategy.read_edges(&mut bytes), usize::from(!model.prover_moves()));
    let copies = Vec::from_iter(model.game().colors().iter().map(|&color| alive_copies(model, color)));
    let is_at_risk = |&edge: &Edge| {
        let delay = queue.iter().position(|&its| its == edge).map_or(usize::MAX, |place| 2 * place + waits);
        let through = |color: Color| {
            let copies = copies[color.index()].iter().filter(|copy| copy.contains(edge));
            Vec::from_iter(copies.map(|copy| copy.iter().filter(|&other| other != edge).collect()))
        };
        has_trap(&Vec::from_iter(safe_colors(model, edge).map(through)), EdgeSet::default(), delay)
    };
    let left = model.free().iter().find(is_at_risk);
    queue.retain(|&edge| Some(edge) != left);
    Rc::new(Fill { queue, left })
}

fn safe_colors(model: &Model, edge: Edge) -> impl Iterator<Item = Color> {
    let game = model.game();
    game.colors().iter().copied().filter(move |&color| !game.completes(model.position.coloring(), edge, color))
}

/// Each by its uncolored edges.
fn alive_copies(model: &Model, color: Color) -> Vec<EdgeSet> {
    let (game, coloring, free, mut copies) = (model.game(), model.position.coloring(), model.free(), Vec::new());
    let safe = free.iter().filter(|&edge| !game.completes(coloring, edge, color));
    let usable = coloring.edges(color).iter().chain(safe).collect();
    for graph in game.target_graphs(color).expect("the rule needs a target that is listed") {
        _ = for_each_copy(graph, (&usable, game.vertices()), u64::MAX, &mut |copy| {
            copies.push(copy.iter().copied().filter(|&edge| free.contains(edge)).collect());
            ControlFlow::Continue(())
        });
    }
    copies
}

/// Whether one set of each list can join `taken`, all disjoint, with at most `most` edges in all.
fn has_trap(choices: &[Vec<EdgeSet>], taken: EdgeSet, most: usize) -> bool {
    let Some((sets, later)) = choices.split_first() else { return true };
    sets.iter().any(|set| {
        let both: EdgeSet = taken.iter().chain(set.iter()).collect();
        both.len() == taken.len() + set.len() && both.len() <= most && has_trap(later, both, most)
    })
}

impl Argument for Fill {
    fn step(&self) -> u64 {
        FILLING
    }

    fn reply(&self, model: &Model) -> Option<Move> {
        let free = model.free();
        let edge = self
            .queue
            .iter()
            .copied()
            .chain(free.iter())
            .find(|&edge| free.contains(edge) && Some(edge) != self.left)?;
        Some(Move::Color(edge, safe_colors(model, edge).next().expect("no trap of it is complete")))
    }

    fn after(&self, model: &mut Model, step: Move) -> Rc<dyn Argument> {
        model.play(step);
        Rc::new(self.clone())
    }

    fn summary(&self, model: &Model) -> Option<String> {
        let named = |&edge: &Edge| model.free().contains(edge).then(|| model.real([edge]).to_string());
        let queue = Vec::from_iter(self.queue.iter().filter_map(named));
        let first =
            if queue.is_empty() { String::new() } else { format!("{} in that order, and then ", queue.join(" ")) };
        let but = self.left.as_ref().and_then(named).map(|edge| format!(" but {edge}")).unwrap_or_default();
        Some(format!("Color {first}any edge{but}. Each has a safe color when its turn comes."))
    }
}
