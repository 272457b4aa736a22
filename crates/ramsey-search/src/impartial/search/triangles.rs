//! Whether a position has a given nimber, where one color must avoid triangles. Keys and facts are those
//! of the search for any target, so each can use what the other has found.

use super::{NimberSearch, Tried};
use crate::abdada::{Halt, Search};
use crate::impartial::facts::{exactly, excluding, hint, nimber_of};
use crate::impartial::triangles::{Keyed, KnownMoves, Rows, ends};
use crate::position::{Mask, Sketch};
use crate::transposition::{Labels, SearchKey};
use ramsey_run::cpu::{Avx2, accelerated};

impl<M: Mask> NimberSearch<'_, '_, M> {
    /// Whether the component with this sketch and key has this nimber.
    pub fn triangles_equal(
        &mut self,
        (sketch, labeled): (&Sketch<M>, &(SearchKey, Labels)),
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
            return self.ask_by_moves(question, may_defer, &|this, nimber| this.try_edges(position, nimber, avx2));
        };
        self.ask(question, may_defer, |this, _| {
            let [small, large] = this.by_size(parts, avx2);
            let mut its = nimber_of(this.worker.table.facts(&small.labeled.0)).unwrap_or(0);
            while !this.rows_equal(&small, its, false, avx2)? {
                its += 1;
            }
            let is_equal = this.rows_equal(&large, nimber ^ its, false, avx2)?;
            Ok(if is_equal { exactly(nimber) } else { excluding(nimber) })
        })
    }

    fn by_size(&self, [one, other]: [Rows; 2], avx2: Avx2) -> [Keyed; 2] {
        accelerated(
            Some(avx2),
            #[inline(always)]
            || {
                let (small, large) = if one.live_edges() < other.live_edges() { (one, other) } else { (other, one) };
                [Keyed::new::<M>(small, &self.space.keys, avx2), Keyed::new::<M>(large, &self.space.keys, avx2)]
            },
        )
    }

    fn try_edges(&mut self, position: &Keyed, nimber: usize, avx2: Avx2) -> Result<Tried, Halt> {
        let mut moves = self.tools.spare_triangle_moves.take();
        let mut found = moves.look_up_all::<M>((&self.space.keys, self.worker.table, avx2), &position.rows, nimber);
        let mut searched = Ok(true);
        if found.is_none() {
            let KnownMoves { children, open, .. } = &mut *moves;
            searched = self.any(open, |this, ranked, may_defer| {
                let child = &children[usize::from(ranked as u8)];
                found = Some(child.edge);
                this.rows_equal(&child.position, nimber ^ child.loose, may_defer, avx2)
            });
        }
        let excluded = moves.excluded;
        self.tools.spare_triangle_moves.give(moves);
        let found = if searched? { found } else { None };
        Ok(Tried { hint: found.map(|edge| hint(ends(edge), 0, &position.labeled.1)), excluded })
    }
}
