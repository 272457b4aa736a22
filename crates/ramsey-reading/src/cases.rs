//! A strategy as numbered cases, with symmetric ones merged.
//!
//! A *case* is a position with an opponent to move. A position that a symmetry takes to an earlier case is left to that case:
//! any strategy that wins there wins here, and every answer colors an edge, so no case can rest on itself.

use crate::play::Play;
use ramsey_rules::symmetry::{Labeler, WideKey};
use ramsey_rules::{Move, Position, Relabeling, Turn};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// How far the cases go.
#[derive(Clone, Copy)]
pub struct Extent {
    /// The most moves of the opponents that are answered in a row.
    pub depth: usize,
    /// Whether a case ends its line of play if the rest can be said in words.
    pub summarizes: bool,
}

/// One case. The first may have a prover to move, and then has one answer to no move.
pub struct Case {
    /// From 1.
    pub number: usize,
    /// The moves of the opponents that lead to it from the first case, at the least.
    pub depth: usize,
    /// Where the game stands.
    pub position: Position,
    /// The rule of the format that gives the replies.
    pub rule: &'static str,
    /// The rest of the strategy, in place of answers.
    pub summary: Option<String>,
    /// Whether it lies past the depth, and has no answers for that reason.
    pub is_cut: bool,
    /// To each move that does not end the game.
    pub answers: Vec<Answer>,
    /// The moves that do, which is as the strategy wants it.
    pub ending_moves: Vec<Move>,
}

/// The strategy's answer to some moves that are alike.
pub struct Answer {
    /// The one that is answered, then those that a symmetry takes to it.
    pub moves: Vec<Move>,
    /// The provers' moves until an opponent is to move again.
    pub reply: Vec<Move>,
    /// The case that follows, unless the game ends, and any symmetry that takes the position to that case's.
    pub next: Option<(usize, Option<Relabeling>)>,
}

/// The cases from a position on, the nearest first.
pub struct Cases<'a> {
    extent: Extent,
    labeler: Labeler,
    /// The number of each case so far, and the relabeling from its canonical form to it.
    numbers: FxHashMap<(WideKey, Turn), (usize, Relabeling)>,
    /// Those that have a number and are not yet given out, each with its depth.
    waiting: VecDeque<(Play<'a>, usize)>,
    waiting_bytes: usize,
}

impl<'a> Cases<'a> {
    /// The first case is this game's position.
    pub fn new(play: Play<'a>, extent: Extent) -> Cases<'a> {
        let (numbers, waiting, waiting_bytes) = Default::default();
        let mut cases = Cases { extent, labeler: Labeler::new(play.game()), numbers, waiting, waiting_bytes };
        cases.number(play, 0);
        cases
    }

    /// How many have a number so far.
    pub fn numbered(&self) -> usize {
        self.numbers.len()
    }

    /// About the memory that it holds.
    pub fn bytes(&self) -> usize {
        self.numbers.capacity() * size_of::<((WideKey, Turn), (usize, Relabeling))>() + self.waiting_bytes
    }

    fn class(&mut self, position: &Position) -> ((WideKey, Turn), Relabeling) {
        let (key, to_canonical) = self.labeler.canonical(position.coloring());
        ((key, position.turn()), to_canonical)
    }

    fn number(&mut self, play: Play<'a>, depth: usize) -> (usize, Option<Relabeling>) {
        let ((class, to_canonical), coloring) = (self.class(play.position()), *play.position().coloring());
        if let Some((number, to_case)) = self.numbers.get(&class) {
            let symmetry = to_canonical.then(to_case);
            return (*number, (symmetry.coloring(&coloring) != coloring).then_some(symmetry));
        }
        self.numbers.insert(class, (self.numbers.len() + 1, to_canonical.inverse()));
        self.waiting_bytes += play.bytes();
        self.waiting.push_back((play, depth));
        (self.numbers.len(), None)
    }

    fn answer(&mut self, moves: Vec<Move>, mut play: Play<'a>, depth: usize) -> Answer {
        let mut reply = Vec::new();
        while let Some(step) = play.reply() {
            reply.push(step);
            play = play.after(step);
        }
        Answer { moves, reply, next: (!play.is_over()).then(|| self.number(play, depth)) }
    }

    /// The moves of an opponent: those that go on, in classes, and those that end the game.
    fn sort_moves(&mut self, play: &Play) -> (Vec<Vec<Move>>, Vec<Move>) {
        let (game, mut classes, mut ending) = (play.game(), Vec::<(_, Vec<Move>)>::new(), Vec::new());
        let mut moves = game.moves(play.position());
        // As in a dictionary.
        moves.sort_by_key(|&step| if let Move::Color(edge, _) = step { edge.ends() } else { (usize::MAX, 0) });
        for step in moves {
            let next = game.after(play.position(), step);
            if game.end(&next).is_some() {
                ending.push(step);
                continue;
            }
            let (class, _) = self.class(&next);
            match classes.iter_mut().find(|(other, _)| *other == class) {
                Some((_, alike)) => alike.push(step),
                None => classes.push((class, vec![step])),
            }
        }
        (classes.into_iter().map(|(_, alike)| alike).collect(), ending)
    }
}

impl Iterator for Cases<'_> {
    type Item = Case;

    fn next(&mut self) -> Option<Case> {
        let (play, depth) = self.waiting.pop_front()?;
        self.waiting_bytes -= play.bytes();
        let (number, position, rule) = (self.numbers.len() - self.waiting.len(), *play.position(), play.rule());
        let mut case =
            Case { number, depth, position, rule, summary: None, is_cut: false, answers: vec![], ending_moves: vec![] };
        if play.prover_moves() {
            case.answers.push(self.answer(Vec::new(), play, depth));
            return Some(case);
        }
        let (classes, ending_moves) = self.sort_moves(&play);
        case.summary = (self.extent.summarizes && !classes.is_empty()).then(|| play.summary()).flatten();
        case.is_cut = case.summary.is_none() && !classes.is_empty() && depth >= self.extent.depth;
        if case.summary.is_none() && !case.is_cut {
            let answer = |alike: Vec<Move>| {
                let next = play.after(alike[0]);
                self.answer(alike, next, depth + 1)
            };
            (case.answers, case.ending_moves) = (classes.into_iter().map(answer).collect(), ending_moves);
        }
        Some(case)
    }
}
