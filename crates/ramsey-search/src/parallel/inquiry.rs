//! Turns what a caller wants to know into questions for the frontier, and their answers into values.
//!
//! An outcome takes a question for each player. A length takes one for each number of edges at which the loser could
//! lose, from the least up, since near horizons cost little.

use super::frontier::Frontier;
use super::rank_search::RankSearch;
use super::subproblem::{Question, Subproblem};
use super::task::Task;
use crate::tree_search::victims;
use ramsey_certificate::{Claim, Part};
use ramsey_rules::{Game, Move, Outcome, Player, Position, Turn, Value};

/// A result, or else the branches whose answers it waits for, the most needed first.
type Pending<T> = Result<T, Vec<usize>>;

pub struct Inquiry {
    pub frontier: Frontier,
    pub start: Position,
    wants_length: bool,
    /// Whether to settle every statement that a certificate makes, and not just enough to know the values.
    will_write: bool,
    /// The start and then each wanted move, with its value once that is known.
    values: Vec<(Option<Move>, Option<Value>)>,
    /// The start's moves, the most promising first.
    ranked: Vec<Move>,
    pub opening: Option<Move>,
}

impl Inquiry {
    /// `nodes` is what a subproblem gets for each thread.
    pub fn new(Task { game, start, each_move, length, certificate, .. }: Task, nodes: u64) -> Inquiry {
        let moves = game.moves(start).into_iter().filter(|_| each_move).map(Some);
        let values = std::iter::once(None).chain(moves).map(|step| (step, None)).collect();
        let (frontier, will_write) = (Frontier::new(game, nodes), certificate.is_some());
        let (ranked, opening) = Default::default();
        let mut inquiry =
            Inquiry { frontier, start: *start, wants_length: length, will_write, values, ranked, opening };
        // A move that ends the game is known even if the start never is.
        for index in 1..inquiry.values.len() {
            inquiry.values[index].1 = inquiry.value(&inquiry.after(inquiry.values[index].0)).ok();
        }
        inquiry
    }

    /// A subproblem that is worth working on. There is none if all is known, or waits on those that are out.
    pub fn take(&mut self, searcher: &RankSearch) -> Option<Subproblem> {
        for index in 0..self.values.len() {
            let (step, None) = self.values[index] else { continue };
            let position = self.after(step);
            match self.value(&position).and_then(|value| self.open_with(step, value, searcher)) {
                Ok(value) => self.values[index].1 = Some(value),
                Err(open) => match self.frontier.take(&open) {
                    None => {}
                    subproblem => return subproblem,
                },
            }
        }
        None
    }

    /// All that was wanted, once [`Inquiry::take`] has found it known.
    pub fn claim(&self) -> Option<Claim> {
        let moves = self.values[1..].iter().map(|&(step, value)| step.zip(value)).collect::<Option<_>>()?;
        Some(Claim { value: self.values[0].1?, moves })
    }

    /// The values of the wanted moves, as far as they are known.
    pub fn moves(&self) -> Vec<(Move, Option<Value>)> {
        self.values.iter().filter_map(|&(step, value)| Some((step?, value))).collect()
    }

    pub fn after(&self, step: Option<Move>) -> Position {
        step.map_or(self.start, |step| self.frontier.game.after(&self.start, step))
    }

    fn value(&mut self, position: &Position) -> Pending<Value> {
        let game = &self.frontier.game.clone();
        let outcome = self.outcome(position)?;
        let loser = game.players().iter().find(|&&player| outcome.forces(player));
        let Some(&victim) = loser.filter(|_| self.wants_length && game.players().len() == 2) else {
            return Ok(Value { outcome, length: None });
        };
        let lengths = lengths_of_loss(game, position, victim);
        let mut length = *lengths.last().expect("a game that is lost has a length");
        for &sooner in &lengths[..lengths.len() - 1] {
            if self.answer(position, Question { victim, horizon: Some(sooner) })? {
                length = sooner;
                break;
            }
        }
        let value = Value { outcome, length: Some(length) };
        for part in Part::of_value(game, value).into_iter().filter(|_| self.will_write).collect::<Vec<_>>() {
            self.answer(position, part.into())?;
        }
        Ok(value)
    }

    fn outcome(&mut self, position: &Position) -> Pending<Outcome> {
        let players = self.frontier.game.players().len();
        let (mut forced, mut open) = ([false; 3], Vec::new());
        for victim in victims(&self.frontier.game, position) {
            match self.answer(position, Question { victim, horizon: None }) {
                Ok(is_forced) => forced[victim.index()] = is_forced,
                Err(branches) => open.extend(branches),
            }
            // Of two players, the second question is needed only if the answer to the first is no.
            if players == 2 && (forced[victim.index()] || !open.is_empty()) {
                break;
            }
        }
        if open.is_empty() { Ok(Outcome::from_forced(players, |player| forced[player.index()])) } else { Err(open) }
    }

    fn answer(&mut self, position: &Position, question: Question) -> Pending<bool> {
        let (id, _) = self.frontier.branch_of(position, question);
        self.frontier.branches[id].is_forced.ok_or_else(|| vec![id])
    }

    /// Passes a value on, but that of the start only once a move is found that keeps it.
    fn open_with(&mut self, step: Option<Move>, value: Value, searcher: &RankSearch) -> Pending<Value> {
        let (game, start) = (&self.frontier.game.clone(), &self.start.clone());
        let Some(part) = Part::of_mover(game, value, start.mover()).filter(|_| step.is_none()) else {
            return Ok(value);
        };
        if self.ranked.is_empty() {
            self.ranked = searcher.ranked_moves(start, part.into()).0;
        }
        let keeps =
            |&step: &Move| self.frontier.recall(&game.after(start, step), part.into(), searcher) == Some(part.loses);
        let known = self.ranked.iter().copied().find(keeps);
        for step in known.into_iter().chain(self.ranked.clone()) {
            if self.answer(&game.after(start, step), part.into())? == part.loses {
                self.opening = Some(step);
                return Ok(value);
            }
        }
        unreachable!("a result that the mover can force is kept by some move")
    }
}

/// The numbers of edges with which the game could end in a loss of this player, to go by the turns alone.
fn lengths_of_loss(game: &Game, position: &Position, loser: Player) -> Vec<u16> {
    let (last, mut turns, mut lengths) = (game.edges().len(), vec![position.turn()], Vec::new());
    if game.end(position).is_some() {
        return vec![position.layer() as u16];
    }
    for layer in position.layer()..=last {
        turns.extend(turns.clone().into_iter().filter_map(|turn| game.turn_after_stop(turn)));
        turns.sort();
        turns.dedup();
        let without_target = |&turn: &Turn| game.end_without_target(turn, layer == last, || false)?.loser;
        let by_target = |turn: &Turn| {
            let counts = game.colors_of(turn.player).iter().any(|&color| game.target(color).is_some());
            game.end_by_completion(turn.player).loser.filter(|_| counts && game.allows_completion() && layer < last)
        };
        lengths.extend(turns.iter().any(|turn| without_target(turn) == Some(loser)).then_some(layer as u16));
        lengths.extend(turns.iter().any(|turn| by_target(turn) == Some(loser)).then_some(layer as u16 + 1));
        turns.iter_mut().for_each(|turn| *turn = game.turn_after_edge(*turn));
    }
    lengths.dedup();
    lengths
}
