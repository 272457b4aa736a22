//! The arithmetic of a duel: which of the opponent's safe sets matter, and how much.

use crate::position::Mask;

/// More moves than any game has.
const ENDLESS: i32 = 1000;

/// A guess at how likely the opponent's sets are to beat a plan.
pub type Risk = u64;
/// A chance of 1.
pub const CERTAIN: Risk = 1 << 16;
/// A set that wins alone has this much or more.
pub const FATAL: Risk = 64 * CERTAIN;

/// The chance that `n` tosses of a coin show `k` heads or more.
static AT_LEAST: [[u32; 64]; 64] = {
    let (mut chances, mut cell) = ([[0u32; 64]; 64], 0);
    while cell < 64 * 64 {
        let (n, k) = (cell / 64, cell % 64);
        chances[n][k] = match (n, k) {
            (_, 0) => CERTAIN as u32,
            (0, _) => 0,
            _ => (chances[n - 1][k] + chances[n - 1][k - 1]).div_ceil(2),
        };
        cell += 1;
    }
    chances
};

/// What the planner must do.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Race {
    /// Have a move for as long as the opponent has.
    #[default]
    Outlast,
    /// That, and leave the opponent at most this many moves.
    OutlastWithin(i32),
    /// Have this many moves, unless the opponent fails first.
    Last(i32),
}

/// How a duel stands when the opponent is next to move. Its methods take a safe set of the opponent as its numbers of
/// uncolored edges `inside` the plan and `outside` it.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    /// The plan's uncolored edges.
    pub left: i32,
    /// At most this many of them are safe for the opponent.
    pub open: i32,
    /// The moves that the planner must still have.
    needed: i32,
    /// The most moves that the opponent may still have.
    allowed: i32,
}

impl Counts {
    /// `open` is the opponent's safe edges.
    #[inline(always)]
    pub fn new<M: Mask>((plan, race): (M, Race), open: M, opponent_moves: bool) -> Counts {
        let (needed, allowed) = match race {
            Race::Outlast => (ENDLESS, ENDLESS),
            Race::OutlastWithin(allowed) => (ENDLESS, allowed),
            Race::Last(needed) => (needed, ENDLESS),
        };
        let counts = Counts { left: plan.len() as i32, open: (open & plan).len() as i32, needed, allowed };
        if opponent_moves { counts } else { counts.after_reply() }
    }

    #[inline(always)]
    fn after_reply(self) -> Counts {
        Counts { left: self.left - 1, open: (self.open - 1).max(0), needed: self.needed - 1, ..self }
    }

    /// After a steal and its reply.
    #[inline(always)]
    pub fn after_round(self) -> Counts {
        Counts { left: self.left - 1, open: self.open - 1, allowed: self.allowed - 1, ..self }.after_reply()
    }

    /// The same, with the exact number of open edges.
    #[inline(always)]
    pub fn with_open(self, open: usize) -> Counts {
        Counts { open: open as i32, ..self }
    }

    #[inline(always)]
    pub fn most_steals(self) -> i32 {
        (self.open + 1) >> 1
    }

    /// Whether the set keeps a certificate from ending the duel here.
    #[inline(always)]
    pub fn is_threat(self, inside: i32, outside: i32) -> bool {
        let may_fall_short = self.needed + self.most_steals().min(self.needed) > self.left;
        may_fall_short & (outside + 2 * inside.min(self.most_steals()) > self.left) | (outside + inside > self.allowed)
    }

    /// How often the opponent must steal from the set.
    #[inline(always)]
    pub fn steals_to_win(self, outside: i32) -> i32 {
        let steals = ((self.left + 2 - outside) >> 1).max(self.left + 1 - self.needed);
        if steals > self.needed { ENDLESS } else { steals.min(self.allowed + 1 - outside) }
    }

    /// The chance of those steals if a coin gave out the edges. It is [`FATAL`] or more if taking turns yields them.
    #[inline(always)]
    pub fn risk(self, inside: i32, outside: i32, opponent_moves: bool) -> Risk {
        let steals = self.steals_to_win(outside);
        let spare = ((inside + i32::from(opponent_moves)) >> 1) - steals;
        Risk::from(AT_LEAST[inside.min(63) as usize % 64][steals.clamp(0, 63) as usize])
            + FATAL * (spare + 1).clamp(0, 3) as Risk
    }

    /// How much that chance depends on who gets one edge of the set.
    #[inline(always)]
    pub fn influence(self, inside: i32, outside: i32) -> u32 {
        let (others, steals) =
            (&AT_LEAST[(inside - 1) as usize % 64], self.steals_to_win(outside).clamp(1, 63) as usize);
        others[steals - 1] - others[steals]
    }
}
