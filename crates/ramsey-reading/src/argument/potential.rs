//! The rule `potential`: the prover takes an edge of the highest load, and stops as soon as that is allowed.

use super::copies::{Copies, ONE, edges_of};
use super::rule::Argument;
use crate::bytes::Bytes;
use crate::model::Model;
use ramsey_certificate::rule::POTENTIAL;
use ramsey_rules::{Graph, Move, Player};
use std::rc::Rc;

/// The base is a number of these parts.
const PARTS: u64 = 64;

#[derive(Clone, Copy)]
struct Potential {
    opponent: Player,
    /// The opponent never gets a clique of this many vertices.
    ceiling: usize,
    base: u64,
}

pub fn enter(model: &Model, mut bytes: Bytes) -> Rc<dyn Argument> {
    let (game, aim) = (model.game(), model.strategy.aim());
    let opponent = if aim.loses { aim.player } else { game.next_player(aim.player) };
    let most = game.turn_size(opponent).most().expect("the rule needs a most").into();
    let limit = u128::from(1 + game.turn_size(game.next_player(opponent)).least()) * u128::from(PARTS).pow(most);
    let base = (PARTS..).find(|&base| u128::from(base + 1).pow(most) > limit).expect("the limit is finite");
    Rc::new(Potential { opponent, ceiling: bytes.number(), base })
}

impl Potential {
    fn cliques(self, model: &Model) -> Copies {
        Copies::new(model, &[Graph::complete(self.ceiling).expect("a ceiling is small")], self.opponent.color())
    }
}

impl Argument for Potential {
    fn step(&self) -> u64 {
        POTENTIAL
    }

    fn reply(&self, model: &Model) -> Option<Move> {
        if model.may_stop() {
            return Some(Move::Stop);
        }
        let (cliques, mut loads) = (self.cliques(model), [0; 128]);
        for &lack in &cliques.lacks {
            let weight = (0..lack.count_ones()).fold(ONE, |weight, _| (weight * PARTS).div_ceil(self.base));
            edges_of(lack).for_each(|edge| loads[edge.index()] += weight);
        }
        edges_of(cliques.lacked()).max_by_key(|edge| loads[edge.index()]).map(|edge| model.taking(edge))
    }

    fn after(&self, model: &mut Model, step: Move) -> Rc<dyn Argument> {
        model.play(step);
        Rc::new(*self)
    }

    fn summary(&self, model: &Model) -> Option<String> {
        let (cliques, base) = (self.cliques(model).text(model)?, self.base as f64 / PARTS as f64);
        Some(match cliques.is_empty() {
            true => "Every large clique is blocked, so any moves will do.".into(),
            false => format!("Block these sets by taking their heaviest edge, with the base {base}: {cliques}."),
        })
    }
}
