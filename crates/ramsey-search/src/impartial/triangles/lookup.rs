//! Looks up the position after each move as a whole. Few have several components, so those are split only if searched.

use super::rows::{Ends, Rows};
use crate::impartial::facts::{excluding, nimber_of};
use crate::impartial::lookup::cost;
use crate::position::{Keys, MOST_EDGES, Mask};
use crate::transposition::{Facts, Labels, SearchKey, TranspositionTable};
use ramsey_run::cpu::{Avx2, accelerated};
use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Keyed {
    pub rows: Rows,
    pub labeled: (SearchKey, Labels),
}

impl Keyed {
    #[inline(always)]
    pub fn new<M: Mask>(rows: Rows, keys: &Keys, avx2: Avx2) -> Keyed {
        Keyed { rows, labeled: keys.key::<M>(&rows.sketch(), SearchKey::COMPONENT, Some(avx2)) }
    }
}

pub struct Child {
    pub edge: Ends,
    pub position: Keyed,
    /// The nimber of the edges that the move leaves in no triangle.
    pub loose: usize,
}

#[derive(Default)]
pub struct KnownMoves {
    pub children: Vec<Child>,
    /// Those that might have the nimber, the cheapest first, each with its index in the low byte.
    pub open: Vec<u64>,
    /// Excludes each nimber that a move was seen to lead to.
    pub excluded: Facts,
}

impl KnownMoves {
    /// Returns a move that is known to lead to the nimber. Only if there is none are all moves looked up.
    pub fn look_up_all<M: Mask>(
        &mut self,
        (keys, table, avx2): (&Keys, &TranspositionTable, Avx2),
        rows: &Rows,
        nimber: usize,
    ) -> Option<Ends> {
        accelerated(
            Some(avx2),
            #[inline(always)]
            || {
                self.children.clear();
                self.open.clear();
                self.excluded = 0;
                let mut order = [0; MOST_EDGES];
                let order = rows.moves(&mut order, avx2);
                while let Some(batch) = next_batch(order, self.children.len()) {
                    for &edge in &order[batch.clone()] {
                        let (after, loose) = rows.after(edge);
                        self.children.push(Child { edge, position: Keyed::new::<M>(after, keys, avx2), loose });
                    }
                    self.children[batch.clone()].iter().for_each(|child| table.prefetch(&child.position.labeled.0));
                    for index in batch {
                        if self.look_up(index, table, nimber) {
                            return Some(order[index]);
                        }
                    }
                }
                for ranked in &mut self.open {
                    let Child { position: Keyed { rows, labeled: (key, _) }, loose, .. } =
                        &self.children[*ranked as usize];
                    let cost = u64::from(cost(rows.live_edges(), rows.triangles()));
                    *ranked |= cost << 48 | ((nimber ^ loose) as u64 % 2) << 47 | key.hash >> 25 << 8;
                }
                self.open.sort_unstable();
                None
            },
        )
    }

    /// Notes what the table knows of one child, and returns whether it has the nimber.
    #[inline(always)]
    fn look_up(&mut self, index: usize, table: &TranspositionTable, nimber: usize) -> bool {
        let Child { position, loose, .. } = &self.children[index];
        let facts = table.facts(&position.labeled.0);
        let Some(its) = nimber_of(facts).or(position.rows.is_empty().then_some(0)) else {
            self.open.extend((facts & excluding(nimber ^ loose) == 0).then_some(index as u64));
            return false;
        };
        self.excluded |= excluding(its ^ loose);
        its ^ loose == nimber
    }
}

/// Slots are loaded several at once, since each waits for its address to be translated even if it is only prefetched.
/// The first batches are small, as they are the likeliest to end the look-ups.
#[inline(always)]
fn next_batch(moves: &[Ends], done: usize) -> Option<Range<usize>> {
    (done < moves.len()).then(|| done..moves.len().min(done + (done + 2).clamp(4, 12)))
}
