//! The search for impartial games, by the Sprague-Grundy theorem.
//!
//! The nimber of a position is the exclusive or of its components' nimbers, and the mover loses just when it is 0. A
//! component's nimber is `g` just when no move leads to nimber `g` and its nimber is not below `g`. Asking whether the
//! largest component has one given nimber is far cheaper than finding its nimber, so only the others get theirs.

use super::frame::Frame;
use super::key::{Key, Labels};
use super::mask::Mask;
use super::residual::{Residual, Sketch};
use super::survey::Survey;
use super::table::{Facts, HINT_SHIFT};
use super::worker::{Halt, Worker};
use ramsey_rules::Edge;
use ramsey_run::cpu::accelerated;

/// Facts hold one bit for each of this many nimbers that a position is known not to have, and above those its nimber
/// plus 1.
const EXCLUDABLE: usize = 10;
const EXACT: Facts = 0xff << EXCLUDABLE;
const _: () = assert!(EXACT >> HINT_SHIFT == 0, "a hint must not pass for a nimber");

pub(super) fn excluding(nimber: usize) -> Facts {
    if nimber < EXCLUDABLE { 1 << nimber } else { 0 }
}

pub(super) fn exactly(nimber: usize) -> Facts {
    (nimber as Facts + 1) << EXCLUDABLE
}

pub(super) fn nimber_of(facts: Facts) -> Option<usize> {
    ((facts & EXACT) as usize >> EXCLUDABLE).checked_sub(1)
}

/// Added to an entry's effort. A nimber settles many questions, so it is kept longer than other facts that cost as much.
#[inline(always)]
pub(super) fn extra_worth(key: &Key, facts: Facts) -> u8 {
    if key.context == Key::COMPONENT && facts & EXACT != 0 { 2 } else { 0 }
}

/// An edge and a color.
pub(super) type Choice = (usize, usize);

/// Does the position with this key and this many live edges have this nimber?
type Question<'a> = (&'a Key, usize, usize);

/// What came of seeking a move that leads to some nimber.
pub(super) struct Tried {
    /// Stands for such a move, if there is one.
    pub hint: Option<Facts>,
    /// Excludes each nimber that a move was seen to lead to.
    pub excluded: Facts,
}

/// A move under its component's labels, which saves the certificate writer a search.
pub(super) fn hint((u, v): (usize, usize), color: usize, labels: &Labels) -> Facts {
    let pair = Edge::new(labels.vertices[u].into(), labels.vertices[v].into());
    (1 + 3 * pair.index() as Facts + Facts::from(labels.colors[color])) << HINT_SHIFT
}

impl<M: Mask> Frame<M> {
    pub fn component_key(&self, node: &Residual<M>, component: M) -> (Key, Labels) {
        accelerated(
            self.avx2,
            #[inline(always)]
            || self.keying.key(&node.sketch.within(component), Key::COMPONENT, self.avx2),
        )
    }

    pub fn follow(&self, node: &Residual<M>, (edge, color): Choice, child: &mut Residual<M>) {
        accelerated(
            self.avx2,
            #[inline(always)]
            || child.follow(node, edge, color, self.colors),
        );
    }

    fn hint(&self, (edge, color): Choice, labels: &Labels) -> Facts {
        hint(self.edges[edge].ends(), color, labels)
    }

    /// The safe move that the hint in these facts stands for.
    pub fn hinted(&self, facts: Facts, labels: &Labels, sketch: &Sketch<M>) -> Option<Choice> {
        let mut choices = (0..self.colors).flat_map(|color| sketch.safe[color].edges().map(move |edge| (edge, color)));
        choices.find(|&choice| self.hint(choice, labels) >> HINT_SHIFT == facts >> HINT_SHIFT)
    }

    /// The components, and the nimber of the edges that are in none.
    pub fn components(&self, node: &Residual<M>) -> (Vec<M>, usize) {
        let mut components = Vec::new();
        let loose = accelerated(
            self.avx2,
            #[inline(always)]
            || node.split(self.colors, &mut components),
        );
        (components, loose % 2)
    }
}

impl<M: Mask> Worker<'_, Frame<M>> {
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
        let mut nimber = nimber_of(self.table.facts(&labeled.0)).unwrap_or(0);
        while !self.equals(node, (component, &labeled), nimber, false)? {
            nimber += 1;
        }
        Ok(nimber)
    }

    fn equals(
        &mut self,
        whole: &Residual<M>,
        (component, labeled): (M, &(Key, Labels)),
        nimber: usize,
        may_defer: bool,
    ) -> Result<bool, Halt> {
        let (sketch, (key, labels)) = (whole.sketch.within(component), labeled);
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.space.avx2.filter(|_| self.space.avoids_triangles_in_one_color) {
            return self.triangles_equal((&sketch, labeled), nimber, may_defer, avx2);
        }
        self.ask_by_moves((key, sketch.live().len(), nimber), may_defer, &|worker, nimber| {
            let mut node = worker.spare_nodes.take();
            node.restrict(whole, component, worker.space.colors);
            let survey = worker.try_moves(&node, nimber);
            worker.spare_nodes.give(node);
            let Survey { found, excluded, .. } = survey?;
            Ok(Tried { hint: found.map(|choice| worker.space.hint(choice, labels)), excluded })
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
        self.ask(question, may_defer, |worker, known| {
            worker.count_node()?;
            let Tried { hint, excluded } = try_moves(worker, nimber)?;
            if let Some(hint) = hint {
                return Ok(excluded | excluding(nimber) | hint);
            }
            for lower in (0..nimber).filter(|&lower| (known | excluded) & excluding(lower) == 0) {
                if worker.ask_by_moves((key, size, lower), false, try_moves)? {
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

    /// Completes a survey, by searching the moves that it leaves open.
    fn try_moves(&mut self, node: &Residual<M>, nimber: usize) -> Result<Survey, Halt> {
        let mut survey = self.survey(node, nimber);
        let (mut child, mut latest) = (self.spare_nodes.take(), None);
        let is_found = self.any(&mut survey.open, |worker, choice, may_defer| {
            latest = Some(choice);
            worker.space.follow(node, choice, &mut child);
            worker.sum_equals(&child, nimber, may_defer)
        });
        self.spare_nodes.give(child);
        Ok(if is_found? { Survey { found: latest, ..survey } } else { survey })
    }

    pub fn survey(&mut self, node: &Residual<M>, nimber: usize) -> Survey {
        self.scratch.surveyor.survey((self.space, self.table), &mut self.scratch.conflicts, node, nimber)
    }
}
