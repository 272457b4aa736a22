//! A strategy that fits a game, and the edges that it picks.

use crate::feature::View;
use crate::seat::{Class, classify};
use crate::{Exception, LineError, Prefer, Rule, Seat, Strategy};
use ramsey_rules::symmetry::Labeler;
use ramsey_rules::{Color, Edge, Move, Player, Position, Setup};
use ramsey_run::{Budget, RunError};
use rustc_hash::FxHashMap;

/// A strategy whose exceptions are known to be legal in a game.
pub struct Playbook<'a> {
    /// The game and the player.
    pub seat: Seat<'a>,
    /// The strategy.
    pub strategy: &'a Strategy,
    /// For each class that is learned: the exception's place, and its edge in the canonical labeling.
    learned: FxHashMap<Class, (usize, Edge)>,
}

/// What a strategy does in one position.
pub struct Choice {
    /// The player may take any of these.
    pub edges: Vec<Edge>,
    /// The place of the exception that decided, if one did.
    pub exception: Option<usize>,
    /// The rules that were needed.
    pub steps: Vec<Step>,
}

/// A rule, and its count for each edge that was left to it.
pub struct Step {
    /// The rule.
    pub rule: Rule,
    /// The edges that were left to it, with their counts.
    pub counts: Vec<(Edge, u32)>,
    /// Those with the best count.
    pub kept: Vec<Edge>,
}

impl<'a> Playbook<'a> {
    /// Fails at the first exception that is illegal in this game, or that repeats another.
    pub fn new(seat: Seat<'a>, strategy: &'a Strategy) -> Result<Playbook<'a>, LineError> {
        assert_eq!(seat.player, strategy.player);
        let (mut labeler, mut learned) = (Labeler::new(seat.game), FxHashMap::default());
        for (place, exception) in strategy.exceptions.iter().enumerate() {
            let refuse = |cause| LineError { line: exception.line, cause };
            let position = legal_position(seat, exception)
                .map_err(|cause| refuse(format!("the exception is illegal: {cause}")))?;
            let (class, relabeling) = classify(&mut labeler, &position);
            if let Some((earlier, _)) = learned.insert(class, (place, relabeling.edge(exception.edge))) {
                let line = strategy.exceptions[earlier].line;
                return Err(refuse(format!("line {line} has this position already, up to the names of the vertices")));
            }
        }
        Ok(Playbook { seat, strategy, learned })
    }

    /// The choice in an unfinished position with the player to move, after the opponent's move `last`.
    pub fn choose(&self, position: &Position, last: Option<Edge>, budget: &Budget) -> Result<Choice, RunError> {
        self.choose_with(&mut Labeler::new(self.seat.game), position, last, budget)
    }

    pub(crate) fn choose_with(
        &self,
        labeler: &mut Labeler,
        position: &Position,
        last: Option<Edge>,
        budget: &Budget,
    ) -> Result<Choice, RunError> {
        let (class, relabeling) = classify(labeler, position);
        if let Some(&(place, edge)) = self.learned.get(&class) {
            let edges = vec![relabeling.inverse().edge(edge)];
            return Ok(Choice { edges, exception: Some(place), steps: Vec::new() });
        }
        let view = View::new(self.seat, position.coloring(), last, budget);
        let (mut edges, mut steps) = (self.seat.candidates(position), Vec::new());
        for &rule in &self.strategy.rules {
            if edges.len() == 1 {
                break;
            }
            let counts = view.counts(rule.feature, &edges)?;
            let best = if rule.prefer == Prefer::Most { counts.iter().max() } else { counts.iter().min() }.copied();
            let counts: Vec<(Edge, u32)> = edges.into_iter().zip(counts).collect();
            edges = counts.iter().filter(|(_, count)| Some(*count) == best).map(|&(edge, _)| edge).collect();
            steps.push(Step { rule, counts, kept: edges.clone() });
        }
        Ok(Choice { edges, exception: None, steps })
    }
}

fn legal_position(seat: Seat, exception: &Exception) -> Result<Position, String> {
    let Exception { coloring, edge, .. } = *exception;
    let [red, blue] = [Color::Red, Color::Blue].map(|color| coloring.edges(color).len());
    if red != blue + seat.player.index() {
        let due =
            if seat.player == Player::First { "as many red edges as blue" } else { "one more red edge than blue" };
        return Err(format!("it has {red} red and {blue} blue, and the {} player moves with {due}", seat.player));
    }
    let setup = Setup { coloring, to_move: Some(seat.player), taken: None };
    let position = seat.game.set_up(&setup).map_err(|error| error.to_string())?;
    seat.game.play(&position, Move::Color(edge, seat.player.color())).map_err(|error| error.to_string())?;
    Ok(position)
}
