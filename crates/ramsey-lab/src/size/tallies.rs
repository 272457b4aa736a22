//! Which numbers of edges the players can have. A target-free coloring can be reached just if its tally can.

use ramsey_rules::schedule::{Schedule, Tally};
use ramsey_rules::{Color, Game};
use ramsey_run::{Budget, Limit};

pub(super) struct Tallies<'a> {
    game: &'a Game,
    /// One more than the highest count that is asked about.
    side: usize,
    possible: Vec<u64>,
}

impl<'a> Tallies<'a> {
    pub fn new(game: &'a Game, budget: &Budget) -> Result<Tallies<'a>, Limit> {
        let side = game.edges().len() + 2;
        let mut tallies = Tallies { game, side, possible: vec![0; side.pow(3).div_ceil(64)] };
        for schedule in Schedule::layers(game, &game.start()) {
            budget.poll()?;
            for (tally, _) in schedule.iter() {
                let place = tallies.place(tally);
                tallies.possible[place / 64] |= 1 << (place % 64);
            }
        }
        Ok(tallies)
    }

    fn place(&self, tally: Tally) -> usize {
        tally.0.iter().rev().fold(0, |place, &count| place * self.side + usize::from(count))
    }

    pub fn contains(&self, tally: Tally) -> bool {
        let place = self.place(tally);
        self.possible[place / 64] >> (place % 64) & 1 == 1
    }

    pub fn after(&self, mut tally: Tally, color: Color) -> Tally {
        tally.0[if self.game.shares_colors() { 0 } else { color.index() }] += 1;
        tally
    }

    /// The colors of which one more edge leads to a possible tally.
    pub fn next_colors(&self, tally: Tally) -> &'static [Color] {
        use Color::{Blue, Green, Red};
        const SUBSETS: [&[Color]; 8] =
            [&[], &[Red], &[Blue], &[Red, Blue], &[Green], &[Red, Green], &[Blue, Green], &[Red, Blue, Green]];
        let possible = self.game.colors().iter().filter(|&&color| self.contains(self.after(tally, color)));
        SUBSETS[possible.map(|color| 1 << color.index()).sum::<usize>()]
    }

    /// The number of colored edges without which the tally is possible too.
    pub fn ways_back(&self, tally: Tally) -> u16 {
        let ways = |player: usize| {
            let mut before = tally;
            before.0[player] = tally.0[player].checked_sub(1)?;
            self.contains(before).then_some(tally.0[player])
        };
        (0..3).filter_map(ways).sum()
    }
}
