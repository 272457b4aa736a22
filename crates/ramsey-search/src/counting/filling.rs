//! With shared colors, a player escapes who colors each edge before it can *die*, that is, become unsafe in every color.
//!
//! A *trap* of an edge is an alive copy through it in each color that it is safe for, no two with another free edge in
//! common. The edge dies only once all those other edges are colored. So the player takes the edges that have a trap,
//! the one with the smallest first.

use crate::position::{Mask, Residual, is_last_move_game};
use ramsey_rules::{Game, Player};

/// With more copies of one color through an edge, its traps take too long to try.
const MOST_THROUGH: usize = 32;

pub fn has_filling(game: &Game) -> bool {
    is_last_move_game(game) && game.shares_colors() && game.allows_completion()
}

#[derive(Default)]
pub struct Filler<M> {
    /// The edges that have a trap, each after the size of its smallest, by rising size.
    trapped: Vec<(usize, usize)>,
    /// For each color that the edge in hand is safe for, the other free edges of its copies.
    through: [Vec<M>; 3],
}

impl<M: Mask> Filler<M> {
    /// The order in which the victim colors edges, if that keeps them alive. One may die if it falls to the opponent.
    #[inline(always)]
    pub fn queue(&mut self, node: &Residual<M>, victim: Player) -> Option<impl ExactSizeIterator<Item = usize>> {
        let waits = usize::from(node.turn.player != victim);
        let spared = usize::from(node.free.len() % 2 == waits);
        self.trapped.clear();
        for edge in node.free.edges() {
            let Some(size) = self.smallest_trap(node, edge)? else { continue };
            self.trapped.insert(self.trapped.partition_point(|its| its.0 <= size), (size, edge));
            if self.trapped.iter().skip(spared).enumerate().any(|(place, its)| its.0 <= 2 * place + waits) {
                return None;
            }
        }
        Some(self.trapped.iter().skip(spared).map(|its| its.1))
    }

    /// Fails if the copies are too many.
    #[inline(always)]
    fn smallest_trap(&mut self, node: &Residual<M>, edge: usize) -> Option<Option<usize>> {
        for ((through, copies), safe) in self.through.iter_mut().zip(&node.copies).zip(node.sketch.safe) {
            through.clear();
            if !safe.has(edge) {
                through.push(M::EMPTY);
                continue;
            }
            through.extend(copies.all().iter().filter(|copy| copy.has(edge)).map(|&copy| copy.without(edge) & safe));
            match through.len() {
                0 => return Some(None),
                count if count > MOST_THROUGH => return None,
                _ => {}
            }
        }
        let ([firsts, seconds, thirds], mut smallest) = (&self.through, usize::MAX);
        for &first in firsts {
            for &second in seconds.iter().filter(|second| !second.meets(first)) {
                for &third in thirds {
                    let size = (first | second | third).len();
                    smallest = smallest.min(if third.meets(first | second) { usize::MAX } else { size });
                }
            }
        }
        Some(Some(smallest).filter(|&size| size != usize::MAX))
    }
}
