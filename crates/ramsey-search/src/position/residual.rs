//! A position as what is left of it: the edges that can still be taken, and the copies that they could complete.
//!
//! An edge is *safe* for a color if it is uncolored and completes no target in that color. A copy of a color's
//! target is *alive* if each of its edges has that color or is safe for it. Play depends on nothing else, except on
//! whether the board can still fill, so all else is forgotten.

use super::horizon::Room;
use super::mask::{Mask, Masks};
use ramsey_rules::{Player, Turn};

/// A residual position but for its copies, which follow from it.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Sketch<M> {
    pub safe: [M; 3],
    /// The colored edges that lie in alive copies.
    pub colored: [M; 3],
}

impl<M: Mask> Sketch<M> {
    /// The edges that are safe for some color.
    #[inline(always)]
    pub fn live(&self) -> M {
        self.safe[0] | self.safe[1] | self.safe[2]
    }

    #[inline(always)]
    pub fn within(&self, edges: M) -> Sketch<M> {
        let [red, blue, green] = self.safe;
        let safe = [red & edges, blue & edges, green & edges];
        let [red, blue, green] = self.colored;
        Sketch { safe, colored: [red & edges, blue & edges, green & edges] }
    }
}

#[derive(Clone)]
pub struct Residual<M> {
    pub sketch: Sketch<M>,
    /// The alive copies of each color. Each has at least two safe edges.
    pub copies: [Masks<M>; 3],
    /// The uncolored edges, but for those that nobody can take without losing.
    pub free: M,
    /// Whether the game cannot end by a full board.
    pub is_blocked: bool,
    pub turn: Turn,
    pub room: Room,
}

impl<M: Mask> Default for Residual<M> {
    fn default() -> Self {
        let (sketch, copies) = Default::default();
        Residual {
            sketch,
            copies,
            free: M::EMPTY,
            is_blocked: false,
            turn: Turn::of(Player::First),
            room: Room::ENDLESS,
        }
    }
}

impl<M: Mask> Residual<M> {
    /// Sets the sketch and the copies to those of `parent` after a safe edge gets a color.
    #[inline(always)]
    pub fn follow(&mut self, parent: &Residual<M>, edge: usize, color: usize, colors: usize) {
        for other in 0..colors {
            let copies = parent.copies[other].all();
            let (mut safe, mut lost) = (parent.sketch.safe[other].without(edge), M::of(edge));
            if other == color {
                lost = M::EMPTY;
                for &copy in copies {
                    let missing = copy & safe;
                    lost |= missing.only_if(missing.without_first().is_empty());
                }
                safe &= !lost;
            }
            let mut used = M::EMPTY;
            self.copies[other].refill(copies, |copy| {
                let is_alive = !copy.meets(lost);
                used |= copy.only_if(is_alive);
                (copy, is_alive)
            });
            (self.sketch.safe[other], self.sketch.colored[other]) = (safe, used & !safe);
        }
    }

    /// Sets the sketch and the copies to those of one of the components of `whole`.
    #[inline(always)]
    pub fn restrict(&mut self, whole: &Residual<M>, component: M, colors: usize) {
        self.sketch = whole.sketch.within(component);
        let live = self.sketch.live();
        for color in 0..colors {
            self.copies[color].refill(whole.copies[color].all(), |copy| (copy, copy.meets(live)));
        }
    }

    /// Appends the components, by rising first live edge, and returns the number of live edges that are in none.
    /// A component holds the edges of copies that are linked by live edges.
    #[inline(always)]
    pub fn split(&self, colors: usize, components: &mut Vec<M>) -> usize {
        let (live, mut linked) = (self.sketch.live(), M::EMPTY);
        for copies in &self.copies[..colors] {
            linked = copies.all().iter().fold(linked, |linked, &copy| linked | copy);
        }
        let mut unplaced = linked & live;
        let loose = (live & !linked).len();
        while !unplaced.is_empty() {
            let mut reached = M::of(unplaced.first());
            let component = loop {
                let (before, mut component) = (reached, M::EMPTY);
                for copies in &self.copies[..colors] {
                    for &copy in copies.all() {
                        let joined = copy.only_if(copy.meets(reached));
                        reached |= joined & live;
                        component |= joined;
                    }
                }
                if reached == before {
                    break component;
                }
                if reached == linked & live {
                    break linked;
                }
            };
            components.push(component);
            unplaced &= !reached;
        }
        loose
    }
}
