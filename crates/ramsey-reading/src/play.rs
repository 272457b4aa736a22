//! One game in which the provers follow a strategy.

use crate::argument::{self, Argument};
use crate::edge_map::EdgeMap;
use crate::model::Model;
use crate::proof::{Aim, Strategy};
use ramsey_certificate::rule::name_of_step;
use ramsey_rules::{Color, EndReason, Game, Move, Position, Relabeling};
use std::rc::Rc;

/// A position that a strategy reaches, and all that the strategy remembers of the way there.
#[derive(Clone)]
pub struct Play<'a> {
    position: Position,
    model: Model<'a>,
    argument: Rc<dyn Argument>,
}

impl<'a> Play<'a> {
    /// At the strategy's start.
    pub fn new(strategy: Strategy<'a>) -> Play<'a> {
        let (position, map) = (strategy.start(), EdgeMap::identity(strategy.game().vertices()));
        let mut model = Model { strategy, position, map, steps_used: 0 };
        Play { position, argument: argument::enter(&mut model, strategy.root), model }
    }

    /// Where the game stands.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// What the strategy brings about.
    pub fn aim(&self) -> Aim {
        self.model.strategy.aim()
    }

    pub(crate) fn game(&self) -> &'a Game {
        self.model.game()
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.game().end(&self.position).is_some()
    }

    /// Whether the game goes on with a move of the strategy's.
    pub fn prover_moves(&self) -> bool {
        self.aim().is_prover(self.position.mover()) && !self.is_over()
    }

    /// The rule of the format that now gives the replies.
    pub fn rule(&self) -> &'static str {
        name_of_step(self.argument.step())
    }

    /// The further rules that the proof has used on the way here.
    pub fn rules_used(&self) -> impl Iterator<Item = &'static str> + use<> {
        ramsey_rules::bits(self.model.steps_used).map(|step| name_of_step(step as u64))
    }

    /// The rest of the strategy in words, if an opponent is to move and it needs no more cases.
    pub fn summary(&self) -> Option<String> {
        (!self.prover_moves() && !self.is_over()).then(|| self.argument.summary(&self.model))?
    }

    /// The strategy's move, unless an opponent is to move or the game is over.
    pub fn reply(&self) -> Option<Move> {
        let (game, position) = (self.game(), &self.position);
        let loses_at_once =
            |&step: &Move| game.end(&game.after(position, step)).is_some_and(|end| end.loser == Some(position.mover()));
        let any = || game.moves(position).into_iter().min_by_key(loses_at_once);
        self.prover_moves().then(|| self.needed_reply().or_else(any))?
    }

    /// For a prover. `None` if any move will do.
    pub(crate) fn needed_reply(&self) -> Option<Move> {
        let (game, position) = (self.game(), &self.position);
        let step = self.model.map.source(self.argument.reply(&self.model)?);
        if !matches!(step, Move::Color(edge, _) if !game.free_edges(position.coloring()).contains(edge)) {
            return Some(step);
        }
        // An edge that completes a target in every color is in no sketch. Any such edge stands for it.
        let completes = |&step: &Move| {
            game.end(&game.after(position, step)).is_some_and(|end| matches!(end.reason, EndReason::Completed(_)))
        };
        Some(game.moves(position).into_iter().find(completes).expect("both positions have such an edge"))
    }

    /// Whether a legal move keeps to the strategy. Any of an opponent does, and a prover may have a choice.
    pub fn allows(&self, step: Move) -> bool {
        !self.prover_moves() || self.needed_reply().is_none_or(|reply| reply == step) || self.also_allows(step)
    }

    pub(crate) fn also_allows(&self, step: Move) -> bool {
        self.argument.also_allows(&self.model, self.model.map.image(step))
    }

    /// The game after a move that it allows.
    pub fn after(&self, step: Move) -> Play<'a> {
        let mut next = Play { position: self.game().after(&self.position, step), ..self.clone() };
        if !next.is_over() {
            next.argument = self.argument.after(&mut next.model, self.model.map.image(step));
        }
        next
    }

    /// The same game in another position, which a symmetry takes to this one.
    pub(crate) fn relabeled(mut self, position: Position, symmetry: &Relabeling) -> Play<'a> {
        let colors = Color::ALL.map(|color| symmetry.color(color));
        let map = EdgeMap::of_vertices(self.game().vertices(), |vertex| symmetry.vertex(vertex), colors);
        (self.position, self.model.map) = (position, map.then(&self.model.map));
        self
    }

    /// About the memory that it holds.
    pub(crate) fn bytes(&self) -> usize {
        2 * size_of::<Play>() + self.argument.bytes()
    }
}
