//! Whether a plan holds: a small game, in which the two players race for the plan's edges.
//!
//! The planner takes only edges of the plan. So the opponent's other edges will keep, and the opponent does best to
//! *steal* from the plan first. Each steal uses up two of its edges, with the planner's reply. The opponent wins if at
//! some point more safe edges remain outside the plan than the plan has left. The certificate format has the proof.

use super::safe_sets::{Mark, SafeSets};
use crate::position::{Conflicts, MOST_EDGES, Mask};
use ramsey_run::cpu::{Avx2, accelerated};

/// Where this many replies fail, the plan is given up: the main search then has more freedom for less work.
const MOST_REPLIES: usize = 4;
/// More steps in the search for the opponent's sets settle more positions, and waste more on the others.
const MOST_STEPS: u64 = 30_000;
/// A larger memo repeats less of a duel, and leaves the first cache.
const MEMO_BITS: u32 = 10;

/// For each number of rivals, a guess at how often an edge is in a large safe set.
static WORTH: [u8; MOST_EDGES] = {
    let (mut worth, mut rivals) = ([0; MOST_EDGES], 0);
    while rivals < MOST_EDGES {
        worth[rivals] = (60 / (1 + rivals)) as u8;
        rivals += 1;
    }
    worth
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

/// A point in the duel.
#[derive(Clone, Copy, Default, PartialEq)]
struct DuelPosition<M> {
    /// The uncolored edges that are safe for the opponent.
    open: M,
    stolen: M,
    /// The plan's uncolored edges.
    left: i32,
}

/// How the opponent wins: by stealing among these edges, so that only one of them can be a better reply.
#[derive(Clone, Copy)]
struct Defeat<M>(M);

#[derive(Clone, Copy, Default)]
struct Memo<M> {
    duel: u64,
    at: DuelPosition<M>,
    defeat: Option<Defeat<M>>,
}

#[derive(Default)]
pub struct Duel<M: Mask> {
    plan: M,
    start: DuelPosition<M>,
    opponent_moves: bool,
    pub race: Race,
    opponent: SafeSets<M>,
    /// Counts the duels, so that the memos need no clearing.
    number: u64,
    memos: Vec<Memo<M>>,
    avx2: Option<Avx2>,
}

impl<M: Mask> Duel<M> {
    /// `false` also if a win is too hard to find.
    #[inline(always)]
    pub fn is_won(&mut self, (plan, race): (M, Race), opposing: &Conflicts<M>, opponent_moves: bool) -> bool {
        if self.memos.is_empty() {
            (self.memos, self.avx2) = (vec![Memo::default(); 1 << MEMO_BITS], Avx2::detect());
        }
        self.opponent.reset(opposing, MOST_STEPS);
        self.start = DuelPosition { open: opposing.safe, stolen: M::EMPTY, left: plan.len() as i32 };
        (self.plan, self.race, self.opponent_moves, self.number) = (plan, race, opponent_moves, self.number + 1);
        let is_won = if opponent_moves { self.survive(self.start).is_ok() } else { self.reply(self.start).is_ok() };
        // A search that was cut short could not be repeated when the duel is written.
        is_won && !self.opponent.has_given_up()
    }

    /// Whether a bound shows that the opponent, who moves, falls short even with half of the plan's open edges.
    #[inline(always)]
    fn is_hopeless(&self, at @ DuelPosition { open, left, .. }: DuelPosition<M>) -> bool {
        let steals = (open & self.plan).len().div_ceil(2) as i32;
        match self.race_at(at) {
            Race::Last(needed) if needed + steals.min(needed) <= left => return true,
            Race::OutlastWithin(allowed) if self.opponent.bound(open) > allowed => return false,
            _ => {}
        }
        self.opponent.bound(open & !self.plan) + 2 * steals <= left || self.opponent.bound(open) + steals <= left
    }

    /// What is left of the race when the opponent is to move.
    #[inline(always)]
    fn race_at(&self, at: DuelPosition<M>) -> Race {
        match self.race {
            Race::Outlast => Race::Outlast,
            Race::OutlastWithin(allowed) => Race::OutlastWithin(allowed - at.stolen.len() as i32),
            Race::Last(needed) => Race::Last(needed - at.stolen.len() as i32 - i32::from(!self.opponent_moves)),
        }
    }

    /// With the opponent to move.
    fn survive(&mut self, at: DuelPosition<M>) -> Result<(), Defeat<M>> {
        accelerated(
            self.avx2,
            #[inline(always)]
            || {
                if self.is_hopeless(at) {
                    return Ok(());
                }
                let mixed: u128 = at.open.into() ^ at.stolen.into() << 23;
                let hash = (mixed as u64 ^ (mixed >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                let slot = (hash >> (64 - MEMO_BITS)) as usize;
                if (self.memos[slot].duel, self.memos[slot].at) != (self.number, at) {
                    self.memos[slot] = Memo { duel: self.number, at, defeat: self.survive_each(at).err() };
                }
                self.memos[slot].defeat.map_or(Ok(()), Err)
            },
        )
    }

    #[inline(always)]
    fn survive_each(&mut self, at: DuelPosition<M>) -> Result<(), Defeat<M>> {
        let most_outside = match self.race_at(at) {
            Race::OutlastWithin(allowed) => allowed.min(at.left),
            Race::Last(needed) if needed <= at.left => MOST_EDGES as i32,
            _ => at.left,
        };
        if self.opponent.may_have(at.open & !self.plan, most_outside + 1, self.avx2) {
            return Err(Defeat(M::EMPTY));
        }
        let mut steals = at.open & self.plan;
        while let Some(edge) = least(steals, |edge| (self.opponent.rivals(edge) & at.open).len()) {
            steals = steals.without(edge);
            let (next, mark) = self.steal(at, edge);
            let replied = self.reply(next);
            self.opponent.undo(mark);
            replied.map_err(|Defeat(zone)| Defeat(zone | M::of(edge)))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn steal(&mut self, at: DuelPosition<M>, edge: usize) -> (DuelPosition<M>, Mark) {
        let (open, mark) = self.opponent.take(edge, at.open);
        (DuelPosition { open, stolen: at.stolen | M::of(edge), left: at.left - 1 }, mark)
    }

    /// With the planner to move: the open edge to take, or none if the plan has no open edge.
    #[inline(always)]
    fn reply(&mut self, at: DuelPosition<M>) -> Result<Option<usize>, Defeat<M>> {
        let (mut replies, mut zones) = (at.open & self.plan, M::EMPTY);
        if at.left == 0 {
            return Err(Defeat(M::EMPTY));
        }
        if replies.is_empty() {
            return self.survive(at.after_reply(None)).map(|()| None);
        }
        for _ in 0..MOST_REPLIES {
            // The opponent would most like the edge whose rivals are worth the least.
            let rivals = |edge| self.opponent.rivals(edge) & at.open;
            let cost =
                |edge| rivals(edge).edges().map(|rival| usize::from(WORTH[rivals(rival).len() % MOST_EDGES])).sum();
            let Some(edge) = least(replies, cost) else { break };
            let Err(Defeat(zone)) = self.survive(at.after_reply(Some(edge))) else { return Ok(Some(edge)) };
            (replies, zones) = (replies.without(edge) & zone, zones | zone);
        }
        Err(Defeat(zones))
    }

    /// Gives the numbers by which a certificate tells the latest duel, which must have been won.
    pub fn retrace(&mut self, emit: &mut impl FnMut(u64)) {
        self.opponent.never_give_up();
        if self.opponent_moves { self.retrace_steals(self.start, emit) } else { self.retrace_reply(self.start, emit) }
    }

    fn retrace_steals(&mut self, at: DuelPosition<M>, emit: &mut impl FnMut(u64)) {
        let is_hopeless = self.is_hopeless(at);
        emit((!is_hopeless).into());
        for edge in (at.open & self.plan).only_if(!is_hopeless).edges() {
            let (next, mark) = self.steal(at, edge);
            self.retrace_reply(next, emit);
            self.opponent.undo(mark);
        }
    }

    fn retrace_reply(&mut self, at: DuelPosition<M>, emit: &mut impl FnMut(u64)) {
        let reply = self.reply(at).ok().expect("the duel was won");
        let place = (at.open & self.plan).edges().position(|edge| Some(edge) == reply);
        place.into_iter().for_each(|place| emit(place as u64));
        self.retrace_steals(at.after_reply(reply), emit);
    }
}

impl<M: Mask> DuelPosition<M> {
    #[inline(always)]
    fn after_reply(self, edge: Option<usize>) -> DuelPosition<M> {
        DuelPosition { open: edge.map_or(self.open, |edge| self.open.without(edge)), left: self.left - 1, ..self }
    }
}

#[inline(always)]
fn least<M: Mask>(edges: M, cost: impl Fn(usize) -> usize) -> Option<usize> {
    let mut best = usize::MAX;
    for edge in edges.edges() {
        best = best.min(cost(edge) * MOST_EDGES + edge);
    }
    (best != usize::MAX).then_some(best % MOST_EDGES)
}
