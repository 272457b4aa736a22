//! Playing a strategy against every line, with every tie followed.
//!
//! The walk is breadth first, so the first game that is not won is a shortest. Counts do not depend on the names of
//! the vertices, so one position of each class stands for all; where a rule looks at the last move, one for each
//! last move.

use crate::Playbook;
use crate::oracle::Oracle;
use crate::seat::{Class, classify};
use ramsey_rules::symmetry::Labeler;
use ramsey_rules::{Edge, End, Move, Position};
use ramsey_run::{Run, RunError};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

/// A node and its entries in the sets of a layer, with their spare room.
const BYTES_PER_NODE: u64 = 160;
/// More keeps the threads busier, and makes a limit later noticed.
const NODES_PER_BATCH: usize = 512;

/// Whether a strategy wins against every line, with every tie.
pub enum CheckResult {
    /// It does.
    Wins(Coverage),
    /// It does not. The coverage is an error if the budget ran out after the game was found.
    Fails(Counterexample, Result<Coverage, RunError>),
}

/// A shortest game that the strategy allows and does not win.
pub struct Counterexample {
    /// From the empty board.
    pub moves: Vec<Move>,
    /// How it ends.
    pub end: End,
}

/// What all the lines of a strategy meet.
pub struct Coverage {
    /// Classes met with the player to move.
    pub classes: usize,
    /// Those of them that are won, and in which the strategy allows a move that is not.
    pub errors: usize,
    /// Whether any strategy wins from the start.
    pub is_winnable: bool,
    /// The places of the exceptions that no line meets.
    pub unreached: Vec<usize>,
}

/// Plays the strategy against every line, following every tie.
pub fn check(playbook: &Playbook, run: Run) -> Result<CheckResult, RunError> {
    let mut walk = Walk {
        playbook,
        run,
        nodes: vec![Node { parent: 0, last: None }],
        classes: 0,
        is_reached: vec![false; playbook.strategy.exceptions.len()],
        counterexample: None,
    };
    let walked = walk.follow_every_line();
    let unreached = (0..walk.is_reached.len()).filter(|&place| !walk.is_reached[place]).collect();
    let coverage = Coverage { classes: walk.classes, errors: 0, is_winnable: true, unreached };
    match walk.counterexample.take() {
        None => walked.map(|()| CheckResult::Wins(coverage)),
        Some(counterexample) => {
            Ok(CheckResult::Fails(counterexample, walked.and_then(|()| walk.count_errors(coverage))))
        }
    }
}

/// An unfinished position, as the move that first led to it.
struct Node {
    parent: usize,
    last: Option<Edge>,
}

enum Successor {
    Ended(End),
    /// Its class, and if that matters, the last move in the class's labeling.
    Open(Class, Option<Edge>),
}

struct Expansion {
    exception: Option<usize>,
    successors: Vec<(Edge, Successor)>,
}

struct Walk<'a> {
    playbook: &'a Playbook<'a>,
    run: Run<'a>,
    nodes: Vec<Node>,
    classes: usize,
    is_reached: Vec<bool>,
    counterexample: Option<Counterexample>,
}

impl Walk<'_> {
    fn follow_every_line(&mut self) -> Result<(), RunError> {
        let seat = self.playbook.seat;
        self.run.progress.begin("Playing every line", Some(seat.game.edges().len() as u64));
        if let Some(end) = seat.game.end(&seat.game.start()) {
            self.note_end(0, None, end);
            return Ok(());
        }
        let (mut layer, mut classes) = (0..1, 1);
        while !layer.is_empty() {
            if self.position(layer.start).mover() == seat.player {
                self.classes += classes;
            }
            let mut seen = FxHashSet::default();
            for first in layer.clone().step_by(NODES_PER_BATCH) {
                self.expand_batch(first..layer.end.min(first + NODES_PER_BATCH), &mut seen)?;
            }
            classes = seen.into_iter().map(|(class, _)| class).collect::<FxHashSet<Class>>().len();
            layer = layer.end..self.nodes.len();
            self.run.progress.advance(1);
        }
        Ok(())
    }

    fn expand_batch(
        &mut self,
        batch: std::ops::Range<usize>,
        seen: &mut FxHashSet<(Class, Option<Edge>)>,
    ) -> Result<(), RunError> {
        self.run.budget.poll()?;
        self.run.budget.check_memory("playing only some of the lines", self.nodes.len() as u64 * BYTES_PER_NODE)?;
        let new_labeler = || Labeler::new(self.playbook.seat.game);
        let expansions =
            batch.clone().into_par_iter().map_init(new_labeler, |labeler, node| self.expand(node, labeler));
        for (parent, expansion) in batch.zip(expansions.collect::<Result<Vec<_>, _>>()?) {
            if let Some(place) = expansion.exception {
                self.is_reached[place] = true;
            }
            for (edge, successor) in expansion.successors {
                match successor {
                    Successor::Ended(end) => self.note_end(parent, Some(edge), end),
                    Successor::Open(class, last) if seen.insert((class, last)) => {
                        self.nodes.push(Node { parent, last: Some(edge) });
                    }
                    Successor::Open(..) => {}
                }
            }
        }
        Ok(())
    }

    fn expand(&self, node: usize, labeler: &mut Labeler) -> Result<Expansion, RunError> {
        let (seat, position) = (self.playbook.seat, self.position(node));
        let is_players_turn = position.mover() == seat.player;
        let (edges, exception) = if is_players_turn {
            let choice = self.playbook.choose_with(labeler, &position, self.nodes[node].last, self.run.budget)?;
            (choice.edges, choice.exception)
        } else {
            (seat.edges(&position), None)
        };
        let keeps_last = !is_players_turn && self.playbook.strategy.needs_last_move();
        let mut successor = |edge| {
            let next = seat.after(&position, edge);
            seat.game.end(&next).map(Successor::Ended).unwrap_or_else(|| {
                let (class, relabeling) = classify(labeler, &next);
                Successor::Open(class, keeps_last.then(|| relabeling.edge(edge)))
            })
        };
        Ok(Expansion { exception, successors: edges.into_iter().map(|edge| (edge, successor(edge))).collect() })
    }

    /// Keeps the first loss, or failing that the first draw. A draw fills the board, so no loss is longer.
    fn note_end(&mut self, node: usize, last: Option<Edge>, end: End) {
        let is_news = self.counterexample.as_ref().is_none_or(|known| known.end.loser.is_none() && end.loser.is_some());
        if is_news && !self.playbook.seat.has_won(end) {
            let colors = self.playbook.seat.game.colors().iter().cycle();
            let edges = self.record(node).into_iter().chain(last);
            let moves = edges.zip(colors).map(|(edge, &color)| Move::Color(edge, color)).collect();
            self.counterexample = Some(Counterexample { moves, end });
        }
    }

    fn record(&self, node: usize) -> Vec<Edge> {
        let ancestors = std::iter::successors(Some(&self.nodes[node]), |node| Some(&self.nodes[node.parent]));
        let mut edges: Vec<Edge> = ancestors.map_while(|node| node.last).collect();
        edges.reverse();
        edges
    }

    fn position(&self, node: usize) -> Position {
        let seat = self.playbook.seat;
        seat.position(self.record(node).into_iter().zip(seat.game.colors().iter().copied().cycle()).collect())
    }

    fn count_errors(&self, coverage: Coverage) -> Result<Coverage, RunError> {
        let (seat, budget) = (self.playbook.seat, self.run.budget);
        self.run.progress.begin("Counting the errors", Some(self.nodes.len() as u64));
        let mut rest = budget.clone();
        rest.memory = budget.memory.saturating_sub(self.nodes.len() as u64 * BYTES_PER_NODE);
        let (mut oracle, mut labeler) = (Oracle::new(seat, &rest), Labeler::new(seat.game));
        let mut erring = FxHashSet::default();
        for node in 0..self.nodes.len() {
            if node % NODES_PER_BATCH == NODES_PER_BATCH - 1 {
                budget.poll()?;
                self.run.progress.advance(NODES_PER_BATCH as u64);
            }
            let position = self.position(node);
            if position.mover() != seat.player || !oracle.wins(&position)? {
                continue;
            }
            for edge in self.playbook.choose_with(&mut labeler, &position, self.nodes[node].last, budget)?.edges {
                if !oracle.wins(&seat.after(&position, edge))? {
                    erring.insert(classify(&mut labeler, &position).0);
                    break;
                }
            }
        }
        Ok(Coverage { errors: erring.len(), is_winnable: oracle.wins(&seat.game.start())?, ..coverage })
    }
}
