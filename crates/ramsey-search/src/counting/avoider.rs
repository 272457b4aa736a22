//! The Avoider-Enforcer game on the alive copies of one player's target, at one edge a turn.
//!
//! A player who wins it as Avoider escapes, whatever the other's target is. Both sides do best to take first the edges
//! that are in no copy. So a position is the copies and who colors the board's last edge; the mover follows by parity.

use crate::abdada::{Halt, Search, Spares, Worker};
use crate::position::{Keys, MOST_EDGES, Mask, Masks, Residual, Sketch};
use crate::transposition::{Facts, Labels, SearchKey};
use ramsey_rules::{Game, Player, TurnSize};
use ramsey_run::cpu::{Avx2, accelerated};

const AVOIDER_WINS: Facts = 1;
const ENFORCER_WINS: Facts = 2;

/// A copy that lacks `k` edges has the weight `2^-k`, in these units, and at least one unit. The checker's are the same.
const ONE: u64 = 1 << 40;
/// An edge whose copies weigh the inverse of this is half as light as one that is in none.
const LIGHTNESS_SCALE: f32 = 32.0;

#[inline(always)]
fn weight<M: Mask>(lack: M) -> u64 {
    ONE >> lack.len().min(ONE.ilog2() as usize)
}

/// Whether one player's target can be taken as an Avoider-Enforcer game of one edge a turn, on up to 16 vertices.
pub fn has_an_avoider(game: &Game) -> bool {
    let has_plain_turns = game.players().len() == 2 && game.rules().turns == [TurnSize::ONE; 2];
    let is_avoidance = !game.goal().rewards_completion() && !game.shares_colors() && game.allows_completion();
    is_avoidance && has_plain_turns && game.vertices() <= 16
}

/// Copies that each lack two edges or more, with no two edges in just the same copies.
pub struct AvoiderPosition<M> {
    copies: Masks<M>,
    /// The uncolored edges of the copies, and all their edges.
    lacked: M,
    used: M,
    avoider_is_last: bool,
    potential: u64,
    /// For each lacked edge, the weight of the copies through it.
    weights: [u64; MOST_EDGES],
    /// The edges that are in every copy through some other edge. That one is the better move for either side.
    dominated: M,
}

impl<M: Mask> Default for AvoiderPosition<M> {
    fn default() -> Self {
        let (copies, lacked, used, avoider_is_last, potential, dominated) = Default::default();
        AvoiderPosition { copies, lacked, used, avoider_is_last, potential, weights: [0; _], dominated }
    }
}

/// Copies before they are reduced to a position.
#[derive(Clone, Copy)]
pub struct Unreduced<'c, M> {
    copies: &'c [M],
    free: M,
    /// The copies that hold one of these do not count.
    dropped: M,
    avoider_is_last: bool,
}

impl<'c, M: Mask> Unreduced<'c, M> {
    /// Avoider's copies in a node with these uncolored edges, unless Avoider has plainly lost.
    #[inline(always)]
    pub fn of(node: &'c Residual<M>, free: M, avoider: Player) -> Option<Self> {
        let (dead, is_odd) = (free & !node.sketch.safe[avoider.index()], free.len() % 2 == 1);
        Self::new(node.copies[avoider.index()].all(), free, dead, (node.turn.player == avoider) == is_odd)
    }

    /// `dead` are the free edges that would complete a copy. Enforcer leaves those to the end, so Avoider has lost
    /// unless there is one at most, and it falls to Enforcer. Of the other edges, Avoider then colors the last.
    #[inline(always)]
    fn new(copies: &'c [M], free: M, dead: M, avoider_is_last: bool) -> Option<Self> {
        let is_bearable = dead.len() <= usize::from(!avoider_is_last);
        is_bearable.then_some(Self {
            copies,
            free,
            dropped: dead,
            avoider_is_last: avoider_is_last || !dead.is_empty(),
        })
    }
}

impl<M: Mask> AvoiderPosition<M> {
    /// Avoider answers either of two edges that lie in the same copies with the other, so those copies are dropped.
    #[inline(always)]
    fn reduce(&mut self, Unreduced { copies, free, mut dropped, avoider_is_last }: Unreduced<M>) {
        loop {
            self.copies.refill(copies, |copy| (copy, !copy.meets(dropped)));
            self.weights[..64 * M::WORDS].fill(0);
            let (mut companions, mut used, mut potential) = ([!M::EMPTY; MOST_EDGES], M::EMPTY, 0);
            for &copy in self.copies.all() {
                let lack = copy & free;
                let weight = weight(lack);
                (used, potential) = (used | copy, potential + weight);
                for edge in lack.edges() {
                    self.weights[edge] += weight;
                    companions[edge] &= lack;
                }
            }
            let (before, mut dominated) = (dropped, M::EMPTY);
            for edge in (used & free).edges() {
                dominated |= companions[edge].without(edge);
                for other in companions[edge].without(edge).edges() {
                    dropped |= M::of(edge).only_if(companions[other].has(edge));
                }
            }
            if dropped == before {
                (self.used, self.lacked, self.potential) = (used, used & free, potential);
                (self.dominated, self.avoider_is_last) = (dominated, avoider_is_last);
                return;
            }
        }
    }

    /// Lu's criterion: Avoider wins by always taking the lightest edge.
    #[inline(always)]
    pub fn is_light(&self) -> bool {
        self.potential < ONE >> u32::from(self.avoider_is_last)
    }

    #[inline(always)]
    pub fn avoider_moves(&self) -> bool {
        (self.lacked.len() % 2 == 1) == self.avoider_is_last
    }

    #[inline(always)]
    pub fn undominated(&self) -> M {
        self.lacked & !self.dominated
    }

    /// The undominated edges, the lightest first. The low bits of each number hold its edge.
    ///
    /// To Avoider a copy weighs less if it lacks other light edges, since Enforcer is apt to take those.
    #[inline(always)]
    pub fn rank(&self, ranked: &mut Vec<u64>) {
        let (mut scores, mut lightness) = ([0.0f32; MOST_EDGES], [0.0f32; MOST_EDGES]);
        for edge in self.lacked.edges().filter(|_| self.avoider_moves()) {
            lightness[edge] = 1.0 / (1.0 + LIGHTNESS_SCALE * self.weights[edge] as f32 / ONE as f32);
        }
        for lack in self.copies.all().iter().map(|&copy| copy & self.lacked) {
            let (weight, all) = (weight(lack) as f32, lack.edges().map(|edge| lightness[edge]).sum::<f32>());
            lack.edges().for_each(|edge| scores[edge] += weight * (1.0 - all + lightness[edge]));
        }
        let rising = |edge: usize| (scores[edge] as i64).wrapping_sub(i64::MIN >> 8) as u64;
        ranked.clear();
        ranked.extend(self.undominated().edges().map(|edge| rising(edge) << MOST_EDGES.ilog2() | edge as u64));
        ranked.sort_unstable();
    }

    #[inline(always)]
    pub fn edge_of(ranked: u64) -> usize {
        ranked as usize % MOST_EDGES
    }

    /// What the mover leaves by taking an edge, unless Avoider has then lost.
    #[inline(always)]
    pub fn after(&self, edge: usize) -> Option<Unreduced<'_, M>> {
        let (copies, free) = (self.copies.all(), self.lacked.without(edge));
        if !self.avoider_moves() {
            return Some(Unreduced { copies, free, dropped: M::of(edge), avoider_is_last: self.avoider_is_last });
        }
        let alone = |lack: M| lack.only_if(lack.without_first().is_empty());
        let dead = copies.iter().fold(M::EMPTY, |dead, &copy| dead | alone(copy & free));
        Unreduced::new(copies, free, dead, self.avoider_is_last)
    }
}

#[derive(Default)]
pub struct AvoiderTools<M: Mask> {
    spare_positions: Spares<AvoiderPosition<M>>,
    spare_moves: Spares<Vec<u64>>,
}

pub struct AvoiderSearch<'s, 'a, M: Mask> {
    /// For one color.
    pub keys: &'s Keys,
    /// Tells the two players' targets apart in the table, if they differ.
    pub target: u16,
    pub avx2: Option<Avx2>,
    pub worker: &'s mut Worker<'a>,
    pub tools: &'s mut AvoiderTools<M>,
}

impl<'a, M: Mask> Search<'a> for AvoiderSearch<'_, 'a, M> {
    #[inline(always)]
    fn worker(&mut self) -> &mut Worker<'a> {
        self.worker
    }

    fn extra_worth(_: Facts) -> u8 {
        0
    }
}

impl<M: Mask> AvoiderSearch<'_, '_, M> {
    /// Gives `work` the position that the copies reduce to.
    #[inline(always)]
    pub fn within<T>(&mut self, copies: Unreduced<M>, work: impl FnOnce(&mut Self, &AvoiderPosition<M>) -> T) -> T {
        let mut position = self.tools.spare_positions.take();
        accelerated(
            self.avx2,
            #[inline(always)]
            || position.reduce(copies),
        );
        let result = work(self, &position);
        self.tools.spare_positions.give(position);
        result
    }

    #[inline(always)]
    pub fn key(&self, position: &AvoiderPosition<M>) -> (SearchKey, Labels) {
        let (lacked, owned) = (position.lacked, position.used & !position.lacked);
        let sketch = Sketch { safe: [lacked, M::EMPTY, M::EMPTY], colored: [owned, M::EMPTY, M::EMPTY] };
        let context = SearchKey::COMPONENT | self.target << 1 | u16::from(position.avoider_is_last);
        accelerated(
            self.avx2,
            #[inline(always)]
            || self.keys.key(&sketch, context, self.avx2),
        )
    }

    pub fn avoider_wins(&mut self, copies: Option<Unreduced<M>>, may_defer: bool) -> Result<bool, Halt> {
        let Some(copies) = copies else { return Ok(false) };
        self.within(copies, |this, position| Ok(position.is_light() || this.expand(position, may_defer)?))
    }

    fn expand(&mut self, position: &AvoiderPosition<M>, may_defer: bool) -> Result<bool, Halt> {
        let ((key, _), avoider_moves) = (self.key(position), position.avoider_moves());
        let facts =
            self.settle((&key, AVOIDER_WINS | ENFORCER_WINS), position.lacked.len(), may_defer, |this, _| {
                this.worker.count_node()?;
                let mut moves = this.tools.spare_moves.take();
                accelerated(
                    this.avx2,
                    #[inline(always)]
                    || position.rank(&mut moves),
                );
                let succeeds = |this: &mut Self, ranked: u64, may_defer| {
                    Ok(this.avoider_wins(position.after(AvoiderPosition::<M>::edge_of(ranked)), may_defer)?
                        == avoider_moves)
                };
                // A move to a position that is already won keeps the proof small.
                let is_known = avoider_moves
                    && moves
                        .iter()
                        .any(|&ranked| this.without_expanding(|this| succeeds(this, ranked, false)) == Some(true));
                let found = if is_known { Ok(true) } else { this.any(&mut moves, succeeds) };
                this.tools.spare_moves.give(moves);
                Ok(if found? == avoider_moves { AVOIDER_WINS } else { ENFORCER_WINS })
            })?;
        Ok(facts & AVOIDER_WINS != 0)
    }
}
