//! The end of a certificate's part: the frontier's own strategy, down to the lemmas of its subproblems.
//!
//! A part is each rank's [`RankSearch::write_lemmas`](super::rank_search::RankSearch::write_lemmas) of its [`Frontier::lemmas_for`], by
//! rising rank, and then [`Frontier::conclusion`].

use super::frontier::{Frontier, State};
use crate::proof::every_move_but;
use ramsey_certificate::{Body, Part};
use ramsey_rules::{Move, Position, Relabeling, Turn};
use rustc_hash::{FxHashMap, FxHashSet};

impl Frontier {
    /// The positions that this rank settled, and that the proof of the part rests on. The outcome must be known.
    pub fn lemmas_for(&self, part: Part, rank: usize) -> Vec<Position> {
        let is_theirs = |&id: &usize| matches!(self.branches[id].state, State::Solved(solver) if solver == rank);
        self.lemma_order(part).into_iter().filter(is_theirs).map(|id| self.branches[id].position).collect()
    }

    /// A lemma for each split position that the part needs, and the proof of the start.
    pub fn conclusion(&self, part: Part) -> Vec<u8> {
        let (mut body, mut listing) = (Body::new(&self.game), Listing::default());
        for id in self.lemma_order(part) {
            let branch = &self.branches[id];
            if let State::Split { dominated, .. } = &branch.state {
                body.lemma(&branch.position);
                let (is_prover, mut moves) = (part.is_prover(branch.position.mover()), self.moves_in_proof(id, part));
                if is_prover {
                    body.play(moves[0].0);
                } else {
                    every_move_but(dominated, &mut body);
                }
                moves.sort_by_key(|&(step, ..)| step);
                moves.iter().for_each(|(_, child, relabeling)| self.cite(*child, relabeling, &listing, &mut body));
            }
            listing.add(id, &branch.position);
        }
        let root = self.root(part.player);
        body.conclusion();
        self.cite(root, &self.branches[root].relabeling, &listing, &mut body);
        body.bytes
    }

    /// Cites a branch from a position of its class, given the relabeling that takes that position to the class's key.
    fn cite(&self, id: usize, relabeling: &Relabeling, listing: &Listing, body: &mut Body) {
        let branch = &self.branches[id];
        if !matches!(branch.state, State::Ended) {
            body.cite(listing.distance(id, &branch.position), &relabeling.then(&branch.relabeling.inverse()));
        }
    }

    fn moves_in_proof(&self, id: usize, part: Part) -> Vec<(Move, usize, Relabeling)> {
        let branch = &self.branches[id];
        let State::Split { moves, .. } = &branch.state else { return Vec::new() };
        let keeping = moves.iter().copied().filter(|&(_, child, _)| self.branches[child].is_forced == Some(part.loses));
        keeping.take(if part.is_prover(branch.position.mover()) { 1 } else { moves.len() }).collect()
    }

    /// The branches that need lemmas: the solved ones by rank, then the split ones, each after those that it cites.
    fn lemma_order(&self, part: Part) -> Vec<usize> {
        let mut order = Vec::new();
        self.collect(self.root(part.player), part, &mut FxHashSet::default(), &mut order);
        order.sort_by_key(|&id| if let State::Solved(rank) = self.branches[id].state { rank } else { usize::MAX });
        order
    }

    fn collect(&self, id: usize, part: Part, seen: &mut FxHashSet<usize>, order: &mut Vec<usize>) {
        if !matches!(self.branches[id].state, State::Ended) && seen.insert(id) {
            self.moves_in_proof(id, part).into_iter().for_each(|(_, child, _)| self.collect(child, part, seen, order));
            order.push(id);
        }
    }
}

/// The lemmas so far.
#[derive(Default)]
struct Listing {
    stage_sizes: FxHashMap<(usize, Turn), u64>,
    /// How many of its stage there were, with it.
    places: FxHashMap<usize, u64>,
}

impl Listing {
    fn add(&mut self, id: usize, position: &Position) {
        let size = self.stage_sizes.entry((position.layer(), position.turn())).or_default();
        *size += 1;
        self.places.insert(id, *size);
    }

    fn distance(&self, id: usize, position: &Position) -> u64 {
        self.stage_sizes[&(position.layer(), position.turn())] - self.places[&id]
    }
}
