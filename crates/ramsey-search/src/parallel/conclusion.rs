//! The end of a certificate's part: the frontier's own strategy, down to the lemmas of its subproblems.
//!
//! A part is each rank's lemmas, by rising rank, and then its conclusion.

use super::frontier::{Frontier, State};
use super::inquiry::Inquiry;
use crate::position::end_within;
use crate::proof::{every_move_but, further_rules};
use ramsey_certificate::{Body, Claim, Part, header};
use ramsey_rules::{Move, Position, Relabeling, Turn};
use rustc_hash::{FxHashMap, FxHashSet};

/// A move, the branch after it, and the relabeling that takes the position there to its class's key.
type Link<Step> = (Step, usize, Relabeling);

pub struct Conclusion<'a> {
    frontier: &'a Frontier,
    pub part: Part,
    /// The proofs that close the part. Only that of the start can have a move to write: the opening.
    closing: Vec<Link<Option<Move>>>,
    /// The branches that need lemmas: the solved ones by rank, then the split ones, each after those that it cites.
    lemmas: Vec<usize>,
}

fn claim(inquiry: &Inquiry) -> Claim {
    inquiry.claim().expect("with no subproblem out, there is one to take until all is known")
}

impl<'a> Conclusion<'a> {
    /// For an inquiry that is done.
    pub fn header(inquiry: &Inquiry) -> String {
        let game = &inquiry.frontier.game;
        header(game, &inquiry.start, claim(inquiry), &further_rules(game, &claim(inquiry)))
    }

    /// One for each part, in the order of the body.
    pub fn all(inquiry: &'a Inquiry) -> impl Iterator<Item = Conclusion<'a>> {
        let (frontier, claim) = (&inquiry.frontier, claim(inquiry));
        let movers = Part::of_mover(&frontier.game, claim.value, inquiry.start.mover());
        claim.parts(&frontier.game).into_iter().map(move |(part, steps)| {
            let link = |step: Option<Move>| {
                let has_proof = end_within(&frontier.game, &inquiry.start, part.horizon).is_none();
                let opening = inquiry.opening.filter(|_| step.is_none() && movers == Some(part) && has_proof);
                let found = frontier.find(&inquiry.after(step.or(opening)), part.into());
                let (id, relabeling) = found.expect("each statement of the claim was asked");
                (opening, id, relabeling)
            };
            let closing: Vec<_> = steps.into_iter().map(link).collect();
            let (mut conclusion, mut seen) =
                (Conclusion { frontier, part, closing, lemmas: Vec::new() }, Default::default());
            conclusion.closing.clone().into_iter().for_each(|(_, id, _)| conclusion.collect(id, &mut seen));
            let rank =
                |&id: &usize| if let State::Solved(rank) = frontier.branches[id].state { rank } else { usize::MAX };
            conclusion.lemmas.sort_by_key(rank);
            conclusion
        })
    }

    /// The positions that this rank settled, and that the part rests on.
    pub fn lemmas_for(&self, rank: usize) -> Vec<Position> {
        let branches = self.lemmas.iter().map(|&id| &self.frontier.branches[id]);
        let theirs = branches.filter(|branch| matches!(branch.state, State::Solved(solver) if solver == rank));
        theirs.map(|branch| branch.position).collect()
    }

    /// A lemma for each split position that the part needs, and the closing proofs.
    pub fn bytes(&self) -> Vec<u8> {
        let (mut body, mut listing) = (Body::new(&self.frontier.game), Listing::default());
        for &id in &self.lemmas {
            let branch = &self.frontier.branches[id];
            if let State::Split { dominated, .. } = &branch.state {
                body.lemma(&branch.position);
                let mut moves = self.moves_in_proof(id);
                if self.part.is_prover(branch.position.mover()) {
                    body.play(moves[0].0);
                } else {
                    every_move_but(dominated, &mut body);
                }
                moves.sort_by_key(|&(step, ..)| step);
                moves.iter().for_each(|(_, child, relabeling)| self.cite(*child, relabeling, &listing, &mut body));
            }
            listing.add(id, &branch.position);
        }
        body.conclusion();
        for (opening, id, relabeling) in &self.closing {
            opening.iter().for_each(|&step| body.play(step));
            self.cite(*id, relabeling, &listing, &mut body);
        }
        body.bytes
    }

    fn cite(&self, id: usize, relabeling: &Relabeling, listing: &Listing, body: &mut Body) {
        let branch = &self.frontier.branches[id];
        if !matches!(branch.state, State::Ended) {
            body.cite(listing.distance(id, &branch.position), &relabeling.then(&branch.relabeling.inverse()));
        }
    }

    fn moves_in_proof(&self, id: usize) -> Vec<Link<Move>> {
        let (branches, part) = (&self.frontier.branches, self.part);
        let State::Split { moves, .. } = &branches[id].state else { return Vec::new() };
        let keeping = moves.iter().copied().filter(|&(_, child, _)| branches[child].is_forced == Some(part.loses));
        keeping.take(if part.is_prover(branches[id].position.mover()) { 1 } else { moves.len() }).collect()
    }

    fn collect(&mut self, id: usize, seen: &mut FxHashSet<usize>) {
        if !matches!(self.frontier.branches[id].state, State::Ended) && seen.insert(id) {
            self.moves_in_proof(id).into_iter().for_each(|(_, child, _)| self.collect(child, seen));
            self.lemmas.push(id);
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
