//! Whether Maker wins, with relevance zones.
//!
//! The *zone* of Maker's win is the free edges that it uses. It refutes every reply of Breaker outside the zone, so
//! those need no search.
//!
//! A wrong move of Maker costs a whole proof of Breaker's win. So Maker first tries only the few most urgent moves of
//! each position, and then more: *iterative broadening*.

use super::potential::{View, edge_of, narrow};
use crate::abdada::{Halt, Search, Spares, Worker};
use crate::pairing::{PATIENCE, find_pairing};
use crate::position::{Hypergraph, Keys, Mask, Sketch};
use crate::transposition::{Facts, Labels, SearchKey};
use ramsey_rules::Edge;
use ramsey_run::cpu::{Avx2, accelerated};

const MAKER_WINS: Facts = 1;
const BREAKER_WINS: Facts = 2;
/// The other facts are a zone, with a bit for each free edge of the key. Further edges share those bits, which only
/// widens the zone.
const ZONE_SHIFT: usize = 2;
const ZONE_BITS: usize = 26;

/// How many moves Maker tries in each position, at each *breadth*. The breadth after these is [`FULL`].
const WIDTHS: [usize; 3] = [1, 2, 4];
const FULL: usize = WIDTHS.len();
/// In a narrower search, looking for a pairing costs more than it saves.
const LEAST_PAIRING_BREADTH: usize = 2;

/// Breaker compares more replies where more copies are left, since a poor one then costs more.
const COPIES_PER_COMPARED_REPLY: usize = 7;
const MOST_COMPARED_REPLIES: usize = 12;

/// Says that Maker finds no win at this breadth. It shares a bit with the zone of a later win, and only widens that.
fn holds_at(breadth: usize) -> Facts {
    if breadth == FULL { BREAKER_WINS } else { 1 << (ZONE_SHIFT + breadth) }
}

/// The zone if Maker wins.
pub type Win<M> = Option<M>;

#[derive(Default)]
pub struct BreakerTools<M: Mask> {
    pub spare_graphs: Spares<Hypergraph<M>>,
    pub spare_moves: Spares<Vec<u64>>,
    /// Rises whenever Maker's failure rests on a move that was left out.
    omissions: u64,
}

pub struct BreakerSearch<'s, 'a, M: Mask> {
    /// For one color.
    pub keys: &'s Keys,
    /// The pair that has each number.
    pub edges: &'s [Edge],
    /// Tells the two players' targets apart in the table, if they differ.
    pub target: u16,
    pub avx2: Option<Avx2>,
    pub worker: &'s mut Worker<'a>,
    pub tools: &'s mut BreakerTools<M>,
}

impl<'a, M: Mask> Search<'a> for BreakerSearch<'_, 'a, M> {
    #[inline(always)]
    fn worker(&mut self) -> &mut Worker<'a> {
        self.worker
    }
}

impl<M: Mask> BreakerSearch<'_, '_, M> {
    /// Gives `work` the copies that have no `taken` edge, less those that twins stop.
    #[inline(always)]
    pub fn within<T>(
        &mut self,
        (copies, free, taken): (&[M], M, M),
        work: impl FnOnce(&mut Self, &Hypergraph<M>) -> T,
    ) -> T {
        let mut graph = self.tools.spare_graphs.take();
        accelerated(
            self.avx2,
            #[inline(always)]
            || graph.reduce(copies, free, taken),
        );
        let result = work(self, &graph);
        self.tools.spare_graphs.give(graph);
        result
    }

    #[inline(always)]
    pub fn key(&self, used: M, free: M, maker_moves: bool) -> (SearchKey, Labels) {
        let sketch = Sketch { safe: [free, M::EMPTY, M::EMPTY], colored: [used & !free, M::EMPTY, M::EMPTY] };
        let context = SearchKey::COMPONENT | self.target << 1 | u16::from(maker_moves);
        accelerated(
            self.avx2,
            #[inline(always)]
            || self.keys.key(&sketch, context, self.avx2),
        )
    }

    /// No one edge may complete a copy.
    pub fn maker_moves(&mut self, graph: &Hypergraph<M>, may_defer: bool) -> Result<Win<M>, Halt> {
        self.broadened(|this, breadth| this.attack(graph, breadth, may_defer))
    }

    pub fn breaker_moves(&mut self, view: View<M>, may_defer: bool) -> Result<Win<M>, Halt> {
        self.broadened(|this, breadth| this.defend(view, breadth, may_defer))
    }

    fn broadened(&mut self, search: impl Fn(&mut Self, usize) -> Result<Win<M>, Halt>) -> Result<Win<M>, Halt> {
        for breadth in 0..FULL {
            let omissions = self.tools.omissions;
            let win = search(self, breadth)?;
            if win.is_some() || self.tools.omissions == omissions {
                return Ok(win);
            }
        }
        search(self, FULL)
    }

    fn attack(&mut self, graph: &Hypergraph<M>, breadth: usize, may_defer: bool) -> Result<Win<M>, Halt> {
        if graph.is_hopeless() {
            return Ok(None);
        }
        self.remembered((graph, graph.free, true), breadth, may_defer, |this| {
            let (mut attacks, mut win) = (this.tools.spare_moves.take(), None);
            accelerated(
                this.avx2,
                #[inline(always)]
                || if breadth == FULL { graph.attacks(&mut attacks) } else { graph.urgent_attacks(&mut attacks) },
            );
            if let Some(&width) = WIDTHS.get(breadth) {
                let all = attacks.len();
                narrow(&mut attacks, width);
                this.tools.omissions += (all - attacks.len()) as u64;
            }
            let found = this.any(&mut attacks, |this, ranked, may_defer| {
                let edge = edge_of(ranked);
                win = this.defend(graph.view(Some(edge)), breadth, may_defer)?.map(|zone| zone | M::of(edge));
                Ok(win.is_some())
            });
            this.tools.spare_moves.give(attacks);
            found.map(|_| win)
        })
    }

    fn defend(&mut self, view: View<M>, breadth: usize, may_defer: bool) -> Result<Win<M>, Halt> {
        let threats = accelerated(
            self.avx2,
            #[inline(always)]
            || view.threats(),
        );
        match threats.len() {
            0 => {}
            1 => return Ok(self.after(view, threats.first(), breadth, may_defer)?.map(|zone| zone | threats)),
            _ => return Ok(Some(M::of(threats.first()) | M::of(threats.without_first().first()))),
        }
        if view.free.is_empty() {
            return Ok(None);
        }
        // The best reply holds so often that the position before it is not worth a place in the table.
        if breadth == FULL && self.best_reply_holds(view, may_defer)? {
            return Ok(None);
        }
        self.remembered((view.graph, view.free, false), breadth, may_defer, |this| {
            let (mut replies, mut zone, mut in_every_zone) = (this.tools.spare_moves.take(), M::EMPTY, view.free);
            accelerated(
                this.avx2,
                #[inline(always)]
                || match breadth {
                    FULL => view.replies(threats, &mut replies),
                    _ => view.urgent_replies(threats, &mut replies),
                },
            );
            let holds = this.any(&mut replies, |this, ranked, may_defer| {
                if !in_every_zone.has(edge_of(ranked)) {
                    return Ok(false);
                }
                let Some(its) = this.after(view, edge_of(ranked), breadth, may_defer)? else { return Ok(true) };
                (zone, in_every_zone) = (zone | its, in_every_zone & its);
                Ok(false)
            });
            this.tools.spare_moves.give(replies);
            Ok((!holds?).then_some(zone))
        })
    }

    /// Whether one of the weightiest replies is known to hold, or else the one that leaves the least danger does.
    fn best_reply_holds(&mut self, view: View<M>, may_defer: bool) -> Result<bool, Halt> {
        let (mut best, mut graph) = (self.tools.spare_graphs.take(), self.tools.spare_graphs.take());
        let is_known = accelerated(
            self.avx2,
            #[inline(always)]
            || {
                let mut least = f64::INFINITY;
                let count = MOST_COMPARED_REPLIES.min(1 + view.copies().len() / COPIES_PER_COMPARED_REPLY);
                for reply in view.weightiest_replies().take(count) {
                    graph.reduce(view.copies(), view.free, M::of(reply));
                    if graph.is_hopeless()
                        || self.worker.table.facts(&self.key(graph.used, graph.free, true).0) & BREAKER_WINS != 0
                    {
                        return true;
                    }
                    let danger = graph.danger();
                    if danger < least {
                        least = danger;
                        std::mem::swap(&mut best, &mut graph);
                    }
                }
                false
            },
        );
        self.tools.spare_graphs.give(graph);
        let holds = if is_known { Ok(true) } else { self.attack(&best, FULL, may_defer).map(|win| win.is_none()) };
        self.tools.spare_graphs.give(best);
        holds
    }

    #[inline(always)]
    fn after(&mut self, view: View<M>, reply: usize, breadth: usize, may_defer: bool) -> Result<Win<M>, Halt> {
        self.within((view.copies(), view.free, M::of(reply)), |this, graph| this.attack(graph, breadth, may_defer))
    }

    /// The result from the table, or else from `search`.
    #[inline(always)]
    fn remembered(
        &mut self,
        (graph, free, maker_moves): (&Hypergraph<M>, M, bool),
        breadth: usize,
        may_defer: bool,
        mut search: impl FnMut(&mut Self) -> Result<Win<M>, Halt>,
    ) -> Result<Win<M>, Halt> {
        let ((key, labels), omissions, mut exact) =
            (self.key(graph.used, free, maker_moves), self.tools.omissions, None);
        let answers = (breadth..=FULL).fold(MAKER_WINS, |answers, wider| answers | holds_at(wider));
        let facts = self.settle((&key, answers), free.len(), may_defer, |this, so_far| {
            let is_new = (LEAST_PAIRING_BREADTH..breadth).all(|narrower| so_far & holds_at(narrower) == 0);
            let is_due = maker_moves && breadth >= LEAST_PAIRING_BREADTH && is_new && !this.worker.is_peeking();
            if is_due && find_pairing(graph, false, PATIENCE, this.avx2).is_some() {
                return Ok(BREAKER_WINS);
            }
            this.worker.count_node()?;
            exact = search(this)?;
            let Some(zone) = exact else {
                return Ok(if this.tools.omissions == omissions { BREAKER_WINS } else { holds_at(breadth) });
            };
            let bit = this.zone_bits(free, &labels);
            Ok(zone.edges().fold(MAKER_WINS, |facts, edge| facts | bit(edge)))
        })?;
        self.tools.omissions = omissions + u64::from(facts & (MAKER_WINS | BREAKER_WINS) == 0);
        let stored = || {
            let bit = self.zone_bits(free, &labels);
            free.edges().fold(M::EMPTY, |zone, edge| zone | M::of(edge).only_if(facts & bit(edge) != 0))
        };
        Ok((facts & MAKER_WINS != 0).then(|| exact.unwrap_or_else(stored)))
    }

    /// The fact that puts a free edge in the zone.
    #[inline(always)]
    fn zone_bits<'l>(&self, free: M, labels: &'l Labels) -> impl Fn(usize) -> Facts + use<'l, '_, M> {
        let (edges, relabeled) = (self.edges, self.relabeled(free, labels).into());
        move |edge| {
            let earlier: u128 = relabeled & ((1u128 << labels.edge(edges[edge]).index()) - 1);
            1 << (ZONE_SHIFT + earlier.count_ones() as usize % ZONE_BITS)
        }
    }

    #[inline(always)]
    pub fn relabeled(&self, edges: M, labels: &Labels) -> M {
        edges.edges().fold(M::EMPTY, |images, edge| images | M::of(labels.edge(self.edges[edge]).index()))
    }
}
