//! The top of the search tree, whose leaves are subproblems that any process can take.
//!
//! Its roots are the questions that have been asked. A subproblem comes with a number of nodes, and one that is not settled within those is
//! split into its moves, so the tree is deep only where the work is. A split position's first move is settled before
//! its others are handed out, since it often settles the position.

use super::rank_search::RankSearch;
use super::subproblem::{Question, Subproblem};
use crate::position::end_within;
use ramsey_rules::symmetry::{Labeler, WideKey};
use ramsey_rules::{Edge, Game, Move, Position, Relabeling, Turn};
use rustc_hash::{FxHashMap, FxHashSet};

/// A subproblem gets its nodes once more for this many branches. Fewer keep the tree smaller, and its pieces coarser.
const BRANCHES_PER_STEP: u64 = 4096;

pub struct Branch {
    pub position: Position,
    /// Takes the position to its class's key.
    pub relabeling: Relabeling,
    question: Question,
    pub is_forced: Option<bool>,
    pub state: State,
    parents: Vec<usize>,
}

pub enum State {
    Waiting,
    Out,
    /// The game is over, or at the horizon.
    Ended,
    /// Settled as a whole by this rank.
    Solved(usize),
    /// The moves, the most promising first, each with its branch and the relabeling of the position after it.
    Split {
        moves: Vec<(Move, usize, Relabeling)>,
        dominated: Vec<(Edge, Edge)>,
    },
}

pub struct Frontier {
    pub game: Game,
    pub branches: Vec<Branch>,
    /// The one under which the latest subproblem was taken.
    root: usize,
    ids: FxHashMap<(WideKey, Turn, Question), usize>,
    labeler: Labeler,
    nodes: u64,
}

impl Frontier {
    /// `nodes` is what a subproblem gets for each thread. That grows with the tree, to keep it small.
    pub fn new(game: &Game, nodes: u64) -> Frontier {
        let (branches, root, ids) = Default::default();
        Frontier { game: game.clone(), branches, root, ids, labeler: Labeler::new(game), nodes }
    }

    /// A subproblem that helps to settle one of these branches. There is none if they wait on those that are out.
    pub fn take(&mut self, roots: &[usize]) -> Option<Subproblem> {
        let under = |root, is_eager| Some((root, self.waiting_under(root, is_eager, &mut FxHashSet::default())?));
        let (root, id) =
            [false, true].into_iter().find_map(|is_eager| roots.iter().find_map(|&root| under(root, is_eager)))?;
        let nodes = self.nodes.saturating_mul(1 + self.branches.len() as u64 / BRANCHES_PER_STEP);
        let branch = &mut self.branches[id];
        (self.root, branch.state) = (root, State::Out);
        Some(Subproblem { id, position: branch.position, question: branch.question, nodes })
    }

    /// An eager look also takes the victim's moves side by side before the first is settled, rather than stay idle.
    fn waiting_under(&self, id: usize, is_eager: bool, seen: &mut FxHashSet<usize>) -> Option<usize> {
        let branch = &self.branches[id];
        match &branch.state {
            _ if branch.is_forced.is_some() || !seen.insert(id) => None,
            State::Waiting => Some(id),
            State::Split { moves, .. } => {
                let is_first_settled = self.branches[moves[0].1].is_forced.is_some();
                let is_wide = is_first_settled || is_eager && branch.position.mover() == branch.question.victim;
                let tried = if is_wide { &moves[..] } else { &moves[..1] };
                tried.iter().find_map(|&(_, child, _)| self.waiting_under(child, is_eager, seen))
            }
            _ => None,
        }
    }

    /// Takes back a subproblem with the result of [`RankSearch::solve`] on `rank`. `searcher` is the first rank's.
    pub fn report(&mut self, id: usize, is_forced: Option<bool>, rank: usize, searcher: &RankSearch) {
        match is_forced {
            Some(is_forced) => {
                self.branches[id].state = State::Solved(rank);
                self.settle(id, is_forced);
            }
            None => self.split(id, searcher),
        }
    }

    fn split(&mut self, id: usize, searcher: &RankSearch) {
        let Branch { position, question, .. } = self.branches[id];
        let (steps, dominated) = searcher.ranked_moves(&position, question);
        let mut moves = Vec::new();
        for step in steps {
            let after = self.game.after(&position, step);
            let (child, relabeling) = self.branch_of(&after, question);
            self.branches[child].parents.push(id);
            moves.push((step, child, relabeling));
            let is_waiting = matches!(self.branches[child].state, State::Waiting);
            if let Some(is_forced) = is_waiting.then(|| searcher.peek(&after, question)).flatten() {
                self.report(child, Some(is_forced), 0, searcher);
            }
        }
        self.branches[id].state = State::Split { moves, dominated };
        self.review(id);
    }

    /// The branch of a question, which is new unless it was asked of the same class, and the relabeling to its key.
    pub fn branch_of(&mut self, position: &Position, question: Question) -> (usize, Relabeling) {
        let (key, relabeling) = self.labeler.canonical(position.coloring());
        let id = *self.ids.entry((key, position.turn(), question)).or_insert(self.branches.len());
        if id == self.branches.len() {
            let is_forced =
                end_within(&self.game, position, question.horizon).map(|loser| loser == Some(question.victim));
            let state = if is_forced.is_some() { State::Ended } else { State::Waiting };
            self.branches.push(Branch {
                position: *position,
                relabeling,
                question,
                is_forced,
                state,
                parents: Vec::new(),
            });
        }
        (id, relabeling)
    }

    fn settle(&mut self, id: usize, is_forced: bool) {
        self.branches[id].is_forced = Some(is_forced);
        std::mem::take(&mut self.branches[id].parents).into_iter().for_each(|parent| self.review(parent));
    }

    /// Settles a split position if its moves now do.
    fn review(&mut self, id: usize) {
        let branch = &self.branches[id];
        let (State::Split { moves, .. }, None) = (&branch.state, branch.is_forced) else { return };
        let attacks = branch.position.mover() != branch.question.victim;
        let mut answers = moves.iter().map(|&(_, child, _)| self.branches[child].is_forced);
        if answers.clone().any(|answer| answer == Some(attacks)) {
            self.settle(id, attacks);
        } else if answers.all(|answer| answer.is_some()) {
            self.settle(id, !attacks);
        }
    }

    /// The branch of a question that has been asked, as [`Frontier::branch_of`] gave it.
    pub fn find(&self, position: &Position, question: Question) -> Option<(usize, Relabeling)> {
        let (key, relabeling) = self.labeler.clone().canonical(position.coloring());
        Some((*self.ids.get(&(key, position.turn(), question))?, relabeling))
    }

    /// The answer for a position that follows from the start, if that is settled.
    pub fn recall(&self, position: &Position, question: Question, searcher: &RankSearch) -> Option<bool> {
        if let Some(loser) = end_within(&self.game, position, question.horizon) {
            return Some(loser == Some(question.victim));
        }
        let found = self.find(position, question).and_then(|(id, _)| self.branches[id].is_forced);
        found.or_else(|| searcher.peek(position, question))
    }

    /// Where the search stands: for each split position on the way to the first open subproblem, how many of its
    /// classes of moves are settled, as in `0/1 0/2 3/7`.
    pub fn standing(&self) -> String {
        let is_open = |id: &usize| self.branches[*id].is_forced.is_none();
        let (mut next, mut counts) = (Some(self.root), Vec::new());
        while let Some(State::Split { moves, .. }) = next.map(|id| &self.branches[id].state) {
            let children = moves.iter().map(|&(_, child, _)| child);
            let classes: FxHashSet<usize> = children.clone().collect();
            counts.push(format!("{}/{}", classes.iter().filter(|id| !is_open(id)).count(), classes.len()));
            next = children.into_iter().find(is_open);
        }
        let horizon = self.branches[self.root].question.horizon.map(|edges| format!("Within {edges} edges? "));
        format!("{}Moves settled, by depth: {}", horizon.unwrap_or_default(), counts.join(" "))
    }
}
