//! The search for a coloring of the whole board that holds no target. Painter lasts just when there is one.

use ramsey_rules::{Coloring, Edge, OnlineGame};
use ramsey_run::{Budget, Limit};

/// More read the clock less often, and stop later.
const STEPS_BETWEEN_POLLS: u64 = 1 << 10;

/// Backtracking that can be taken up again.
pub struct Backtracking<'g> {
    game: &'g OnlineGame,
    free: Vec<Edge>,
    pub coloring: Coloring,
    /// How many of the free edges are colored, and the color to try for the next.
    depth: usize,
    next_color: usize,
}

impl<'g> Backtracking<'g> {
    pub fn new(game: &'g OnlineGame) -> Self {
        Backtracking { game, free: game.free_edges().collect(), coloring: *game.start(), depth: 0, next_color: 0 }
    }

    /// Whether there is such a coloring, if that many more steps tell.
    pub fn advance(&mut self, steps: u64, budget: &Budget) -> Result<Option<bool>, Limit> {
        for step in 0..steps {
            if step % STEPS_BETWEEN_POLLS == 0 {
                budget.poll()?;
            }
            let Some(&edge) = self.free.get(self.depth) else { return Ok(Some(true)) };
            match self.game.colors().get(self.next_color) {
                Some(&color) if self.game.members(color).is_completed_by(self.coloring.edges(color), edge) => {
                    self.next_color += 1;
                }
                Some(&color) => {
                    self.coloring.set(edge, color);
                    (self.depth, self.next_color) = (self.depth + 1, 0);
                }
                None if self.depth == 0 => return Ok(Some(false)),
                None => {
                    self.depth -= 1;
                    let last = self.free[self.depth];
                    self.next_color = self.coloring.color_of(last).map_or(0, |color| color.index() + 1);
                    self.coloring.clear(last);
                }
            }
        }
        Ok(None)
    }
}
