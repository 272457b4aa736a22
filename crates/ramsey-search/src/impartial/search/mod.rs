//! Whether a position has a given nimber.
//!
//! The nimber of a position is the exclusive or of its components' nimbers, and the mover loses just when it is 0. A
//! component's nimber is `g` just when no move leads to nimber `g` and its nimber is not below `g`. Asking whether the
//! largest component has one given nimber is far cheaper than finding its nimber, so only the others get theirs.

#[cfg(target_arch = "x86_64")]
mod triangles;

use super::facts::{Choice, EXACT, exactly, excluding, nimber_of};
use super::lookup::{KnownMoves, MoveLookup};
use crate::abdada::{Halt, Search, Spares, Worker};
use crate::position::{Conflicts, Mask, Residual, ResidualSpace};
use crate::transposition::{Facts, Labels, SearchKey};

/// Does the position with this key and this many live edges have this nimber?
type Question<'a> = (&'a SearchKey, usize, usize);

/// What came of seeking a move that leads to some nimber.
pub struct Tried {
    /// Stands for such a move, if there is one.
    pub hint: Option<Facts>,
    /// Excludes each nimber that a move was seen to lead to.
    pub excluded: Facts,
}

/// One thread's room to work in.
#[derive(Default)]
pub struct NimberTools<M: Mask> {
    pub spare_nodes: Spares<Residual<M>>,
    conflicts: [Conflicts<M>; 3],
    lookup: MoveLookup,
    #[cfg(target_arch = "x86_64")]
    spare_triangle_moves: Spares<super::triangles::KnownMoves>,
}

pub struct NimberSearch<'s, 'a, M: Mask> {
    pub space: &'s ResidualSpace<M>,
    pub worker: &'s mut Worker<'a>,
    pub tools: &'s mut NimberTools<M>,
}

impl<'a, M: Mask> Search<'a> for NimberSearch<'_, 'a, M> {
    #[inline(always)]
    fn worker(&mut self) -> &mut Worker<'a> {
        self.worker
    }

    /// A nimber settles many questions, so it is kept longer than other facts that cost as much.
    #[inline(always)]
    fn extra_worth(facts: Facts) -> u8 {
        if facts & EXACT != 0 { 2 } else { 0 }
    }
}

impl<M: Mask> NimberSearch<'_, '_, M> {
    /// Whether the position has this nimber.
    pub fn sum_equals(&mut self, node: &Residual<M>, nimber: usize, may_defer: bool) -> Result<bool, Halt> {
        let (mut components, loose) = self.space.components(node);
        components.sort_unstable_by_key(|&component| (component & node.sketch.live()).len());
        let Some(largest) = components.pop() else { return Ok(loose == nimber) };
        let mut rest = nimber ^ loose;
        for component in components {
            rest ^= self.nimber(node, component)?;
        }
        let labeled = self.space.component_key(node, largest);
        self.equals(node, (largest, &labeled), rest, may_defer)
    }

    pub fn nimber(&mut self, node: &Residual<M>, component: M) -> Result<usize, Halt> {
        let labeled = self.space.component_key(node, component);
        let mut nimber = nimber_of(self.worker.table.facts(&labeled.0)).unwrap_or(0);
        while !self.equals(node, (component, &labeled), nimber, false)? {
            nimber += 1;
        }
        Ok(nimber)
    }

    fn equals(
        &mut self,
        whole: &Residual<M>,
        (component, labeled): (M, &(SearchKey, Labels)),
        nimber: usize,
        may_defer: bool,
    ) -> Result<bool, Halt> {
        let (sketch, (key, labels)) = (whole.sketch.within(component), labeled);
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) =
            self.space.avx2.filter(|_| self.space.has_triangles && self.space.colors == 1 && self.space.keys.relabels())
        {
            return self.triangles_equal((&sketch, labeled), nimber, may_defer, avx2);
        }
        self.ask_by_moves((key, sketch.live().len(), nimber), may_defer, &|this, nimber| {
            let mut node = this.tools.spare_nodes.take();
            node.restrict(whole, component, this.space.colors);
            let moves = this.try_moves(&node, nimber);
            this.tools.spare_nodes.give(node);
            let KnownMoves { found, excluded, .. } = moves?;
            Ok(Tried { hint: found.map(|choice| this.space.hint(choice, labels)), excluded })
        })
    }

    /// The answer from the table, or else from the facts that `search` adds to those that it is given.
    #[inline(always)]
    pub fn ask(
        &mut self,
        (key, size, nimber): Question,
        may_defer: bool,
        search: impl FnMut(&mut Self, Facts) -> Result<Facts, Halt>,
    ) -> Result<bool, Halt> {
        if nimber > size {
            return Ok(false);
        }
        let facts = self.settle((key, EXACT | excluding(nimber)), size, may_defer, search)?;
        Ok(nimber_of(facts) == Some(nimber))
    }

    /// The answer by the definition of a nimber, where `try_moves` seeks a move that leads to a given one.
    pub fn ask_by_moves(
        &mut self,
        question @ (key, size, nimber): Question,
        may_defer: bool,
        try_moves: &impl Fn(&mut Self, usize) -> Result<Tried, Halt>,
    ) -> Result<bool, Halt> {
        self.ask(question, may_defer, |this, known| {
            this.worker.count_node()?;
            let Tried { hint, excluded } = try_moves(this, nimber)?;
            if let Some(hint) = hint {
                return Ok(excluded | excluding(nimber) | hint);
            }
            for lower in (0..nimber).filter(|&lower| (known | excluded) & excluding(lower) == 0) {
                if this.ask_by_moves((key, size, lower), false, try_moves)? {
                    return Ok(exactly(lower));
                }
            }
            Ok(exactly(nimber))
        })
    }

    /// A move that leads to this nimber.
    pub fn find_move(&mut self, node: &Residual<M>, nimber: usize) -> Result<Option<Choice>, Halt> {
        Ok(self.try_moves(node, nimber)?.found)
    }

    /// Searches the moves that the table leaves open.
    fn try_moves(&mut self, node: &Residual<M>, nimber: usize) -> Result<KnownMoves, Halt> {
        let mut moves = self.known_moves(node, nimber);
        let (mut child, mut latest) = (self.tools.spare_nodes.take(), None);
        let is_found = self.any(&mut moves.open, |this, choice, may_defer| {
            latest = Some(choice);
            this.space.follow(node, choice, &mut child);
            this.sum_equals(&child, nimber, may_defer)
        });
        self.tools.spare_nodes.give(child);
        Ok(if is_found? { KnownMoves { found: latest, ..moves } } else { moves })
    }

    pub fn known_moves(&mut self, node: &Residual<M>, nimber: usize) -> KnownMoves {
        self.tools.lookup.known_moves((self.space, self.worker.table), &mut self.tools.conflicts, node, nimber)
    }
}
