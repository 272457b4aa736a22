//! Whether a plan holds: a small game, in which the two players race for the plan's edges.
//!
//! The planner takes only edges of the plan. So the opponent's other edges will keep, and the opponent does best to
//! *steal* from the plan first. Each steal uses up two of its edges, with the planner's reply. The opponent wins if at
//! some point more safe edges remain outside the plan than the plan has left. The certificate format has the proof.

use super::conflicts::Conflicts;
use super::mask::{MOST_EDGES, Mask};
use super::narrowing::{Mark, Narrowing};
use ramsey_certificate::Body;
use ramsey_run::cpu::{Avx2, accelerated};

/// Where this many replies fail, the plan is given up: the main search then has more freedom for less work.
const MOST_REPLIES: usize = 4;
const MOST_STEPS: u64 = 30_000;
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

/// A point in the duel.
#[derive(Clone, Copy, Default, PartialEq)]
struct Stand<M> {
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
    stand: Stand<M>,
    defeat: Option<Defeat<M>>,
}

#[derive(Default)]
pub(super) struct Duel<M: Mask> {
    plan: M,
    start: Stand<M>,
    opponent_moves: bool,
    opponent: Narrowing<M>,
    /// Counts the duels, so that the memos need no clearing.
    number: u64,
    memos: Vec<Memo<M>>,
    avx2: Option<Avx2>,
}

impl<M: Mask> Duel<M> {
    /// `false` also if a win is too hard to find.
    #[inline(always)]
    pub fn is_won(&mut self, plan: M, opposing: &Conflicts<M>, opponent_moves: bool) -> bool {
        if self.memos.is_empty() {
            (self.memos, self.avx2) = (vec![Memo::default(); 1 << MEMO_BITS], Avx2::detect());
        }
        self.opponent.reset(opposing, MOST_STEPS);
        self.start = Stand { open: opposing.safe, stolen: M::EMPTY, left: plan.len() as i32 };
        (self.plan, self.opponent_moves, self.number) = (plan, opponent_moves, self.number + 1);
        let is_won = if opponent_moves { self.survive(self.start).is_ok() } else { self.reply(self.start).is_ok() };
        // A search that was cut short could not be repeated when the duel is written.
        is_won && !self.opponent.has_given_up()
    }

    /// Whether a bound shows that the opponent, who moves, falls short even with half of the plan's open edges.
    #[inline(always)]
    fn is_hopeless(&self, Stand { open, left, .. }: Stand<M>) -> bool {
        let steals = (open & self.plan).len().div_ceil(2) as i32;
        self.opponent.bound(open & !self.plan) + 2 * steals <= left || self.opponent.bound(open) + steals <= left
    }

    /// With the opponent to move.
    fn survive(&mut self, stand: Stand<M>) -> Result<(), Defeat<M>> {
        accelerated(
            self.avx2,
            #[inline(always)]
            || {
                if self.is_hopeless(stand) {
                    return Ok(());
                }
                let mixed: u128 = stand.open.into() ^ stand.stolen.into() << 23;
                let hash = (mixed as u64 ^ (mixed >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                let slot = (hash >> (64 - MEMO_BITS)) as usize;
                if (self.memos[slot].duel, self.memos[slot].stand) != (self.number, stand) {
                    self.memos[slot] = Memo { duel: self.number, stand, defeat: self.survive_each(stand).err() };
                }
                self.memos[slot].defeat.map_or(Ok(()), Err)
            },
        )
    }

    #[inline(always)]
    fn survive_each(&mut self, stand: Stand<M>) -> Result<(), Defeat<M>> {
        if self.opponent.may_have(stand.open & !self.plan, stand.left + 1, self.avx2) {
            return Err(Defeat(M::EMPTY));
        }
        let mut steals = stand.open & self.plan;
        while let Some(edge) = least(steals, |edge| (self.opponent.rivals(edge) & stand.open).len()) {
            steals = steals.without(edge);
            let (next, mark) = self.steal(stand, edge);
            let replied = self.reply(next);
            self.opponent.undo(mark);
            replied.map_err(|Defeat(zone)| Defeat(zone | M::of(edge)))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn steal(&mut self, stand: Stand<M>, edge: usize) -> (Stand<M>, Mark) {
        let (open, mark) = self.opponent.take(edge, stand.open);
        (Stand { open, stolen: stand.stolen | M::of(edge), left: stand.left - 1 }, mark)
    }

    /// With the planner to move: the open edge to take, or none if the plan has no open edge.
    #[inline(always)]
    fn reply(&mut self, stand: Stand<M>) -> Result<Option<usize>, Defeat<M>> {
        let (mut replies, mut zones) = (stand.open & self.plan, M::EMPTY);
        if stand.left == 0 {
            return Err(Defeat(M::EMPTY));
        }
        if replies.is_empty() {
            return self.survive(stand.after_reply(None)).map(|()| None);
        }
        for _ in 0..MOST_REPLIES {
            // The opponent would most like the edge whose rivals are worth the least.
            let rivals = |edge| self.opponent.rivals(edge) & stand.open;
            let cost =
                |edge| rivals(edge).edges().map(|rival| usize::from(WORTH[rivals(rival).len() % MOST_EDGES])).sum();
            let Some(edge) = least(replies, cost) else { break };
            let Err(Defeat(zone)) = self.survive(stand.after_reply(Some(edge))) else { return Ok(Some(edge)) };
            (replies, zones) = (replies.without(edge) & zone, zones | zone);
        }
        Err(Defeat(zones))
    }

    /// Writes the latest duel, which must have been won.
    pub fn write(&mut self, body: &mut Body) {
        self.opponent.never_give_up();
        if self.opponent_moves { self.write_steals(self.start, body) } else { self.write_reply(self.start, body) }
    }

    fn write_steals(&mut self, stand: Stand<M>, body: &mut Body) {
        let is_hopeless = self.is_hopeless(stand);
        body.number((!is_hopeless).into());
        for edge in (stand.open & self.plan).only_if(!is_hopeless).edges() {
            let (next, mark) = self.steal(stand, edge);
            self.write_reply(next, body);
            self.opponent.undo(mark);
        }
    }

    fn write_reply(&mut self, stand: Stand<M>, body: &mut Body) {
        let reply = self.reply(stand).ok().expect("the duel was won");
        let place = (stand.open & self.plan).edges().position(|edge| Some(edge) == reply);
        place.into_iter().for_each(|place| body.number(place as u64));
        self.write_steals(stand.after_reply(reply), body);
    }
}

impl<M: Mask> Stand<M> {
    #[inline(always)]
    fn after_reply(self, edge: Option<usize>) -> Stand<M> {
        Stand { open: edge.map_or(self.open, |edge| self.open.without(edge)), left: self.left - 1, ..self }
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
