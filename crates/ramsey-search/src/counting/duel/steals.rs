//! The duel as a game on its threats alone: the opponent wins by stealing enough edges of any one.
//!
//! A steal leaves only the threats that hold it, since what remains of any other is covered by one that does. So the
//! opponent's conflicts play no further part.

use super::counts::Counts;
use ramsey_run::cpu::{Avx2, accelerated};

/// Where this many replies fail, a later one seldom holds.
const MOST_REPLIES: usize = 4;
/// More steps settle more positions, and waste more on the others.
const MOST_STEPS: u64 = 30_000;
/// A certificate spells out a duel with no memo. Past this size the main search does better, which cites what it repeats.
const MOST_SIZE: Size = 30_000;
/// A larger memo repeats less of a duel, and leaves the first cache.
const MEMO_BITS: u32 = 10;
const LANES: usize = Edges::BITS as usize;

/// A bit for each edge of the plan that is open at the outset, by rising number.
pub type Edges = u32;
/// About how many steps the certificate of a won duel has.
type Size = u32;

#[derive(Clone, Copy, Default)]
pub struct Threat {
    /// Those that are still uncolored.
    pub inside: Edges,
    pub outside: i32,
}

/// A point in the duel. Its threats are `first..end` of the stack, and the room after them is for those of later points.
#[derive(Clone, Copy, Default)]
pub struct Point {
    first: usize,
    end: usize,
    stolen: Edges,
    pub counts: Counts,
}

/// How the opponent wins: by stealing among these edges, so that only one of them can be a better reply.
#[derive(Clone, Copy)]
pub struct Defeat(Edges);

#[derive(Clone, Copy)]
struct Memo {
    /// The duel's number, the stolen edges and those of the threats.
    key: (u64, Edges, Edges),
    result: Result<Size, Defeat>,
}

#[derive(Default)]
pub struct Steals {
    /// A list for each move so far.
    stack: Vec<Threat>,
    steps_left: u64,
    /// Counts the duels, so that the memos need no clearing.
    number: u64,
    memos: Vec<Memo>,
    pub avx2: Option<Avx2>,
}

impl Steals {
    /// The outset of a new duel.
    #[inline(always)]
    pub fn begin(&mut self, threats: impl ExactSizeIterator<Item = Threat>, counts: Counts) -> Point {
        if self.memos.is_empty() {
            self.memos = vec![Memo { key: Default::default(), result: Ok(0) }; 1 << MEMO_BITS];
        }
        let end = threats.len();
        // Each move takes an open edge, and pushes a list that is no longer than the first.
        self.stack.resize(self.stack.len().max(end * (counts.open as usize + 4)), Threat::default());
        for (place, threat) in self.stack.iter_mut().zip(threats) {
            *place = threat;
        }
        (self.number, self.steps_left) = (self.number + 1, MOST_STEPS);
        Point { first: 0, end, stolen: 0, counts }
    }

    /// `false` also if a win is too hard to find or to write. After a win the search has no limit on its steps.
    #[inline(always)]
    pub fn is_won(&mut self, start: Point, opponent_moves: bool) -> bool {
        let is_won = if opponent_moves { self.survive(start).is_ok() } else { self.reply(start).is_ok() };
        // A search that was cut short could not be repeated when the duel is written.
        is_won && std::mem::replace(&mut self.steps_left, u64::MAX) > 0
    }

    #[inline(always)]
    pub fn threats(&self, at: Point) -> &[Threat] {
        &self.stack[at.first..at.end]
    }

    /// Its counts are those after the reply.
    #[inline(always)]
    pub fn after_steal(&mut self, at: Point, steal: Edges) -> Point {
        self.push(Point { stolen: at.stolen | steal, counts: at.counts.after_round(), ..at }, steal, steal)
    }

    #[inline(always)]
    pub fn after_reply(&mut self, at: Point, reply: Edges) -> Point {
        self.push(at, 0, reply)
    }

    /// Goes on with the threats that have the `held` edge, and do without the `colored` one.
    #[inline(always)]
    fn push(&mut self, at: Point, held: Edges, colored: Edges) -> Point {
        let ((earlier, later), mut kept) = (self.stack.split_at_mut(at.end), 0);
        for threat in &earlier[at.first..] {
            let (inside, outside) = (threat.inside & !colored, threat.outside);
            later[kept] = Threat { inside, outside };
            kept +=
                usize::from((held & !threat.inside == 0) & at.counts.is_threat(inside.count_ones() as i32, outside));
        }
        Point { first: at.end, end: at.end + kept, ..at }
    }

    #[inline(always)]
    fn weigh(&self, at: Point) -> Weights {
        let mut weights = Weights::new();
        for &Threat { inside, outside } in self.threats(at) {
            weights.add(inside, at.counts.influence(inside.count_ones().max(1) as i32, outside) + 1);
        }
        weights
    }

    /// With the opponent to move.
    #[inline(always)]
    fn survive(&mut self, at: Point) -> Result<Size, Defeat> {
        let mut threatened = 0;
        for &Threat { inside, outside } in self.threats(at) {
            if 2 * at.counts.steals_to_win(outside) <= inside.count_ones() as i32 + 1 {
                return Err(Defeat(inside));
            }
            threatened |= inside;
        }
        match *self.threats(at) {
            [] => Ok(1),
            [threat] => limited(size_against(threat, at.counts)),
            _ => {
                let key = (self.number, at.stolen, threatened);
                let hash = (u64::from(at.stolen) << 32 | u64::from(threatened)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                let slot = (hash >> (64 - MEMO_BITS)) as usize;
                if self.memos[slot].key != key {
                    self.memos[slot] = Memo { key, result: self.survive_each(at, threatened) };
                }
                self.memos[slot].result
            }
        }
    }

    fn survive_each(&mut self, at: Point, mut steals: Edges) -> Result<Size, Defeat> {
        accelerated(
            self.avx2,
            #[inline(always)]
            || {
                self.steps_left = self.steps_left.checked_sub(1).ok_or(Defeat(0))?;
                let (weights, mut size) = (self.weigh(at), 1 + at.counts.open as Size - steals.count_ones());
                while steals != 0 {
                    let steal = weights.heaviest(steals);
                    let next = self.after_steal(at, steal);
                    size = limited(size + self.reply(next).map_err(|Defeat(zone)| Defeat(zone | steal))?.1)?;
                    steals &= !steal;
                }
                Ok(size)
            },
        )
    }

    /// With the planner to move: the edge to take, or none if any will do.
    #[inline(always)]
    pub fn reply(&mut self, at: Point) -> Result<(Edges, Size), Defeat> {
        // A finishing reply leaves no threat. A threat with no edge to spare must lose one.
        let (mut threatened, mut finishing, mut replies, mut zones) = (0, !0, !0, 0);
        for &Threat { inside, outside } in self.threats(at) {
            let count = inside.count_ones() as i32;
            let spare = count + 1 - 2 * at.counts.steals_to_win(outside);
            if spare > 0 {
                return Err(Defeat(inside));
            }
            threatened |= inside;
            finishing &= if at.counts.is_threat(count - 1, outside) { 0 } else { inside };
            (replies, zones) = if spare == 0 { (replies & inside, zones | inside) } else { (replies, zones) };
        }
        if threatened == 0 || finishing != 0 {
            return Ok((lowest(finishing & threatened), 1));
        }
        replies &= threatened;
        for _ in 0..MOST_REPLIES {
            if replies == 0 {
                break;
            }
            let is_plain = replies.is_power_of_two() || self.threats(at).len() == 1;
            let reply = if is_plain { lowest(replies) } else { self.weigh(at).heaviest(replies) };
            let next = self.after_reply(at, reply);
            match self.survive(next) {
                Ok(size) => return Ok((reply, size)),
                Err(Defeat(zone)) => (replies, zones) = (replies & !reply & zone, zones | zone),
            }
        }
        Err(Defeat(zones))
    }
}

#[inline(always)]
fn limited(size: Size) -> Result<Size, Defeat> {
    if size > MOST_SIZE { Err(Defeat(0)) } else { Ok(size) }
}

#[inline(always)]
fn lowest(edges: Edges) -> Edges {
    edges & edges.wrapping_neg()
}

/// The planner answers each steal from a lone threat with another of its edges.
#[inline(always)]
fn size_against(threat: Threat, mut counts: Counts) -> Size {
    let (mut inside, mut size, mut lines): (_, Size, Size) = (threat.inside.count_ones() as i32, 1, 1);
    while inside > 0 && counts.is_threat(inside, threat.outside) {
        size = size.saturating_add(lines.saturating_mul(counts.open as Size));
        (lines, counts, inside) = (lines.saturating_mul(inside as Size), counts.after_round(), inside - 2);
    }
    size
}

/// For each edge, how much it matters who gets it, and in the low bits the edge. Each takes a vector lane.
struct Weights([u32; LANES]);

impl Weights {
    #[inline(always)]
    fn new() -> Weights {
        Weights(std::array::from_fn(|lane| lane as u32))
    }

    #[inline(always)]
    fn add(&mut self, edges: Edges, amount: u32) {
        for (edge, weight) in (0..Edges::BITS).zip(&mut self.0) {
            *weight = weight.wrapping_add(if edges >> edge & 1 == 0 { 0 } else { amount * Edges::BITS });
        }
    }

    /// One of the `edges`, which are not none.
    #[inline(always)]
    fn heaviest(&self, mut edges: Edges) -> Edges {
        let mut most = 0;
        while edges != 0 {
            most = most.max(self.0[edges.trailing_zeros() as usize % LANES]);
            edges &= edges - 1;
        }
        1 << (most as usize % LANES)
    }
}
