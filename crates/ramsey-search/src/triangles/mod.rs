//! The impartial search where one color must avoid triangles, on up to 16 vertices and with AVX2.
//!
//! A position is two vectors, so there are no lists of copies. Keys and facts are those of the search for any target,
//! so each can use what the other has found.

mod lanes;
mod rows;
mod survey;
#[cfg(test)]
mod tests;

pub(super) use survey::Survey;

use super::frame::Frame;
use super::key::{Key, Labels};
use super::mask::Mask;
use super::nimbers::{Tried, exactly, excluding, hint, nimber_of};
use super::residual::Sketch;
use super::worker::{Halt, Worker};
use ramsey_run::cpu::{Avx2, accelerated};
use rows::{Rows, ends};
use survey::Keyed;

impl<M: Mask> Worker<'_, Frame<M>> {
    /// Whether the component with this sketch and key has this nimber.
    pub fn triangles_equal(
        &mut self,
        (sketch, labeled): (&Sketch<M>, &(Key, Labels)),
        nimber: usize,
        may_defer: bool,
        avx2: Avx2,
    ) -> Result<bool, Halt> {
        self.rows_equal(&Keyed { rows: Rows::of(sketch, avx2), labeled: *labeled }, nimber, may_defer, avx2)
    }

    fn rows_equal(&mut self, position: &Keyed, nimber: usize, may_defer: bool, avx2: Avx2) -> Result<bool, Halt> {
        let (size, parts) = accelerated(
            Some(avx2),
            #[inline(always)]
            || (position.rows.live_edges() as usize, position.rows.split()),
        );
        let question = (&position.labeled.0, size, nimber);
        let Some(parts) = parts else {
            return self.ask_by_moves(question, may_defer, &|worker, nimber| worker.try_edges(position, nimber, avx2));
        };
        self.ask(question, may_defer, |worker, _| {
            let [small, large] = worker.by_size(parts, avx2);
            let mut its = nimber_of(worker.table.facts(&small.labeled.0)).unwrap_or(0);
            while !worker.rows_equal(&small, its, false, avx2)? {
                its += 1;
            }
            let is_equal = worker.rows_equal(&large, nimber ^ its, false, avx2)?;
            Ok(if is_equal { exactly(nimber) } else { excluding(nimber) })
        })
    }

    fn by_size(&self, [one, other]: [Rows; 2], avx2: Avx2) -> [Keyed; 2] {
        accelerated(
            Some(avx2),
            #[inline(always)]
            || {
                let (small, large) = if one.live_edges() < other.live_edges() { (one, other) } else { (other, one) };
                [Keyed::new::<M>(small, &self.space.keying, avx2), Keyed::new::<M>(large, &self.space.keying, avx2)]
            },
        )
    }

    fn try_edges(&mut self, position: &Keyed, nimber: usize, avx2: Avx2) -> Result<Tried, Halt> {
        let mut survey = self.scratch.triangle_surveys.take();
        let mut found = survey.take::<M>((&self.space.keying, self.table, avx2), &position.rows, nimber);
        let mut searched = Ok(true);
        if found.is_none() {
            let Survey { children, open, .. } = &mut *survey;
            searched = self.any(open, |worker, ranked, may_defer| {
                let child = &children[usize::from(ranked as u8)];
                found = Some(child.edge);
                worker.rows_equal(&child.position, nimber ^ child.loose, may_defer, avx2)
            });
        }
        let excluded = survey.excluded;
        self.scratch.triangle_surveys.give(survey);
        let found = if searched? { found } else { None };
        Ok(Tried { hint: found.map(|edge| hint(ends(edge), 0, &position.labeled.1)), excluded })
    }
}
