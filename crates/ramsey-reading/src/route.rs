//! Finds the game in which a strategy comes to a given position.
//!
//! A reply may depend on the order of the earlier moves. So moves that are given are followed as they came, and for a bare
//! position the orders of its edges are tried. A prover's move counts as the reply if a symmetry makes it so.

use crate::play::Play;
use crate::proof::Strategy;
use ramsey_rules::symmetry::{Labeler, WideKey};
use ramsey_rules::{Game, Move, Position, Relabeling};
use ramsey_run::{Budget, Limit};
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::hash::BuildHasher;

/// The positions of each pass. A wrong early move can waste a whole pass, so there are many, each in an order of its own.
/// More finds the way to more positions that are late in a large game, and takes longer to give up on the others.
const TRIES: [u32; 16] =
    [5000, 5000, 5000, 5000, 5000, 5000, 5000, 5000, 20_000, 20_000, 20_000, 20_000, 60_000, 60_000, 60_000, 100_000];

/// Why no game was found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Miss {
    /// In this position the strategy has the first of these moves, and the second was played.
    Left(Box<Position>, Move, Move),
    /// No order of the moves leads there.
    Unreachable,
    /// The orders are too many to try.
    Undecided,
    /// The budget ran out.
    Limit(Limit),
}

/// Finds games within a budget.
pub struct Router<'b> {
    labeler: Labeler,
    budget: &'b Budget,
}

/// One pass over the orders of a position's edges.
struct Search {
    target: Position,
    pass: usize,
    /// If there is such a set, each hash of a position is tried only once, whatever the strategy remembers there.
    seen: Option<FxHashSet<u64>>,
    has_skipped: bool,
    tries_left: u32,
}

impl<'b> Router<'b> {
    /// For the strategies of this game.
    pub fn new(game: &Game, budget: &'b Budget) -> Router<'b> {
        Router { labeler: Labeler::new(game), budget }
    }

    /// The game that goes from `setup` by these legal moves. They may begin before the strategy does.
    pub fn follow<'a>(&mut self, strategy: Strategy<'a>, setup: &Position, moves: &[Move]) -> Result<Play<'a>, Miss> {
        let (start, mut positions) = (strategy.start(), vec![*setup]);
        for &step in moves {
            positions.push(strategy.game().after(&positions[positions.len() - 1], step));
        }
        let first = positions.iter().position(|position| *position == start);
        let first = first.or_else(|| positions.iter().position(|position| position.layer() >= start.layer()));
        let first = first.ok_or(Miss::Unreachable)?;
        moves[first..].iter().try_fold(self.find(strategy, &positions[first])?, |play, &step| {
            let reply = play.prover_moves().then(|| play.needed_reply()).flatten().unwrap_or(step);
            self.after(&play, reply, step).ok_or_else(|| Miss::Left(Box::new(*play.position()), reply, step))
        })
    }

    /// Some game that comes to this position.
    pub fn find<'a>(&mut self, strategy: Strategy<'a>, target: &Position) -> Result<Play<'a>, Miss> {
        if strategy.start().coloring().iter().any(|(edge, color)| target.coloring().color_of(edge) != Some(color)) {
            return Err(Miss::Unreachable);
        }
        // Trying each position once is far quicker, but may skip the way. Only the last pass is sure not to.
        for (pass, tries_left) in TRIES.into_iter().enumerate() {
            let seen = (pass + 1 < TRIES.len()).then(FxHashSet::default);
            let mut search = Search { target: *target, pass, seen, has_skipped: false, tries_left };
            match self.search(Play::new(strategy), &mut search) {
                Ok(Some(play)) => return Ok(play),
                Ok(None) if !search.has_skipped => return Err(Miss::Unreachable),
                Ok(None) | Err(Miss::Undecided) => {}
                Err(limit) => return Err(limit),
            }
        }
        Err(Miss::Undecided)
    }

    fn search<'a>(&mut self, play: Play<'a>, search: &mut Search) -> Result<Option<Play<'a>>, Miss> {
        let (game, position, target) = (play.game(), play.position(), search.target);
        // A finished position that is set up does not tell whose turn it was.
        if *position == target
            || position.coloring() == target.coloring() && play.is_over() && game.end(&target).is_some()
        {
            return Ok(Some(play));
        }
        if search.seen.as_mut().is_some_and(|seen| !seen.insert(FxBuildHasher.hash_one(position))) {
            search.has_skipped = true;
            return Ok(None);
        }
        search.tries_left = search.tries_left.checked_sub(1).ok_or(Miss::Undecided)?;
        self.budget.poll().map_err(Miss::Limit)?;
        let reply = play.prover_moves().then(|| play.needed_reply()).flatten();
        let mut moves = game.moves(position);
        moves.retain(
            |step| !matches!(*step, Move::Color(edge, color) if target.coloring().color_of(edge) != Some(color)),
        );
        moves.sort_by_key(|&step| (Some(step) != reply, FxBuildHasher.hash_one((search.pass, position.layer(), step))));
        for step in moves {
            if let Some(next) = self.after(&play, reply.unwrap_or(step), step)
                && let Some(found) = self.search(next, search)?
            {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// The game after `step`, if that is the move `allowed` up to a symmetry, or one that is as good.
    fn after<'a>(&mut self, play: &Play<'a>, allowed: Move, step: Move) -> Option<Play<'a>> {
        if step == allowed || play.also_allows(step) {
            return Some(play.after(step));
        }
        let [ours, theirs] = [step, allowed].map(|step| play.game().after(play.position(), step));
        if ours.turn() != theirs.turn() || degrees(&ours) != degrees(&theirs) {
            return None;
        }
        let [from, to]: [(WideKey, Relabeling); 2] = [ours, theirs].map(|its| self.labeler.canonical(its.coloring()));
        (from.0 == to.0).then(|| play.after(allowed).relabeled(ours, &from.1.then(&to.1.inverse())))
    }
}

/// A number that symmetric positions share, and that is much quicker to find than their labels.
fn degrees(position: &Position) -> u32 {
    let graphs = ramsey_rules::Color::ALL.map(|color| position.coloring().edges(color));
    let at = |vertex| graphs.map(|graph| graph.neighbors(vertex).count_ones());
    (0..ramsey_rules::MAX_VERTICES).map(at).map(|[a, b, c]| a.pow(3) + b.pow(3) + c.pow(3) + (a + b + c).pow(4)).sum()
}
