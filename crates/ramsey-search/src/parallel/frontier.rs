//! The top of the search tree, whose leaves are subproblems that any process can take.
//!
//! It begins as the start alone. A subproblem comes with a number of nodes, and one that is not settled within those is
//! split into its moves, so the tree is deep only where the work is. A split position's first move is settled before
//! its others are handed out, since it often settles the position.

use super::rank_search::RankSearch;
use super::subproblem::Subproblem;
use crate::tree_search::victims;
use ramsey_rules::symmetry::{Labeler, WideKey};
use ramsey_rules::{Edge, Game, Move, Outcome, Player, Position, Relabeling, Turn};
use rustc_hash::{FxHashMap, FxHashSet};

/// A subproblem gets its nodes once more for this many branches. Fewer keep the tree smaller, and its pieces coarser.
const BRANCHES_PER_STEP: u64 = 4096;

pub struct Branch {
    pub position: Position,
    /// Takes the position to its class's key.
    pub relabeling: Relabeling,
    victim: Player,
    pub is_forced: Option<bool>,
    pub state: State,
    parents: Vec<usize>,
}

pub enum State {
    Waiting,
    Out,
    /// The game is over.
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
    /// The branch of the start for each victim, the likeliest loser first.
    roots: Vec<usize>,
    ids: FxHashMap<(WideKey, Turn, Player), usize>,
    labeler: Labeler,
    nodes: u64,
}

impl Frontier {
    /// `nodes` is what a subproblem gets for each thread. That grows with the tree, to keep it small.
    pub fn new(game: &Game, start: &Position, nodes: u64) -> Frontier {
        let (branches, roots, ids) = Default::default();
        let mut frontier = Frontier { game: game.clone(), branches, roots, ids, labeler: Labeler::new(game), nodes };
        frontier.roots = victims(game, start).into_iter().map(|victim| frontier.branch_of(start, victim).0).collect();
        frontier
    }

    pub fn root(&self, victim: Player) -> usize {
        *self.roots.iter().find(|&&root| self.branches[root].victim == victim).expect("each player has a root")
    }

    /// Whether the others can force this player to lose from the start, if that is settled.
    pub fn forces(&self, victim: Player) -> Option<bool> {
        let answer = |player: Player| self.branches[self.root(player)].is_forced;
        let other_loses = self.game.players().len() == 2 && answer(self.game.next_player(victim)) == Some(true);
        if other_loses { Some(false) } else { answer(victim) }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let players = self.game.players();
        let is_settled = players.iter().all(|&player| self.forces(player).is_some());
        is_settled.then(|| Outcome::from_forced(players.len(), |player| self.forces(player) == Some(true)))
    }

    /// A subproblem that is worth working on. There is none if the outcome is known, or waits on those that are out.
    pub fn take(&mut self) -> Option<Subproblem> {
        let open = self.roots.iter().copied().filter(|&root| self.forces(self.branches[root].victim).is_none());
        // Of two players, the second question is needed only if the answer to the first is no.
        let open = open.take(if self.game.players().len() == 2 { 1 } else { 3 });
        let id = [false, true].into_iter().find_map(|is_eager| {
            open.clone().find_map(|root| self.waiting_under(root, is_eager, &mut FxHashSet::default()))
        })?;
        let nodes = self.nodes.saturating_mul(1 + self.branches.len() as u64 / BRANCHES_PER_STEP);
        let branch = &mut self.branches[id];
        branch.state = State::Out;
        Some(Subproblem { id, position: branch.position, victim: branch.victim, nodes })
    }

    /// An eager look also takes the victim's moves side by side before the first is settled, rather than stay idle.
    fn waiting_under(&self, id: usize, is_eager: bool, seen: &mut FxHashSet<usize>) -> Option<usize> {
        let branch = &self.branches[id];
        match &branch.state {
            _ if branch.is_forced.is_some() || !seen.insert(id) => None,
            State::Waiting => Some(id),
            State::Split { moves, .. } => {
                let is_first_settled = self.branches[moves[0].1].is_forced.is_some();
                let is_wide = is_first_settled || is_eager && branch.position.mover() == branch.victim;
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
        let Branch { position, victim, .. } = self.branches[id];
        let choices = searcher.candidates(&position, victim);
        let mut steps = self.game.moves(&position);
        steps.retain(|&step| !choices.dominates(step));
        steps.sort_by_cached_key(|step| choices.moves.iter().position(|chosen| chosen == step).unwrap_or(usize::MAX));
        let mut moves = Vec::new();
        for step in steps {
            let after = self.game.after(&position, step);
            let (child, relabeling) = self.branch_of(&after, victim);
            self.branches[child].parents.push(id);
            moves.push((step, child, relabeling));
            let is_waiting = matches!(self.branches[child].state, State::Waiting);
            if let Some(is_forced) = is_waiting.then(|| searcher.peek(&after, victim)).flatten() {
                self.report(child, Some(is_forced), 0, searcher);
            }
        }
        self.branches[id].state = State::Split { moves, dominated: choices.dominated };
        self.review(id);
    }

    fn branch_of(&mut self, position: &Position, victim: Player) -> (usize, Relabeling) {
        let (key, relabeling) = self.labeler.canonical(position.coloring());
        let id = *self.ids.entry((key, position.turn(), victim)).or_insert(self.branches.len());
        if id == self.branches.len() {
            let is_forced = self.game.end(position).map(|end| end.loser == Some(victim));
            let state = if is_forced.is_some() { State::Ended } else { State::Waiting };
            self.branches.push(Branch {
                position: *position,
                relabeling,
                victim,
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
        let attacks = branch.position.mover() != branch.victim;
        let mut answers = moves.iter().map(|&(_, child, _)| self.branches[child].is_forced);
        if answers.clone().any(|answer| answer == Some(attacks)) {
            self.settle(id, attacks);
        } else if answers.all(|answer| answer.is_some()) {
            self.settle(id, !attacks);
        }
    }

    /// Whether the victim can be forced to lose from a position that follows from the start, if that is settled.
    pub fn recall(&self, position: &Position, victim: Player, searcher: &RankSearch) -> Option<bool> {
        if let Some(end) = self.game.end(position) {
            return Some(end.loser == Some(victim));
        }
        let key = (self.labeler.clone().canonical(position.coloring()).0, position.turn(), victim);
        self.ids.get(&key).and_then(|&id| self.branches[id].is_forced).or_else(|| searcher.peek(position, victim))
    }

    /// Where the search stands: for each split position on the way to the first open subproblem, how many of its
    /// classes of moves are settled, as in `0/1 0/2 3/7`.
    pub fn standing(&self) -> String {
        let is_open = |id: &usize| self.branches[*id].is_forced.is_none();
        let (mut next, mut counts) = (self.roots.iter().copied().find(is_open), Vec::new());
        while let Some(State::Split { moves, .. }) = next.map(|id| &self.branches[id].state) {
            let children = moves.iter().map(|&(_, child, _)| child);
            let classes: FxHashSet<usize> = children.clone().collect();
            counts.push(format!("{}/{}", classes.iter().filter(|id| !is_open(id)).count(), classes.len()));
            next = children.into_iter().find(is_open);
        }
        counts.join(" ")
    }
}
