//! A residual position as a sum of components.

use super::facts::{Choice, hint};
use crate::position::{Mask, Residual, ResidualSpace, Sketch};
use crate::transposition::{Facts, HINT_SHIFT, Labels, SearchKey};
use ramsey_run::cpu::accelerated;

impl<M: Mask> ResidualSpace<M> {
    pub fn component_key(&self, node: &Residual<M>, component: M) -> (SearchKey, Labels) {
        accelerated(
            self.avx2,
            #[inline(always)]
            || self.keys.key(&node.sketch.within(component), SearchKey::COMPONENT, self.avx2),
        )
    }

    pub fn follow(&self, node: &Residual<M>, (edge, color): Choice, child: &mut Residual<M>) {
        accelerated(
            self.avx2,
            #[inline(always)]
            || child.follow(node, edge, color, self.colors),
        );
    }

    pub fn hint(&self, (edge, color): Choice, labels: &Labels) -> Facts {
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
