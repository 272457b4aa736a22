//! Whether Maker wins, with relevance zones.
//!
//! The *zone* of Maker's win is the free edges that it uses. It refutes every reply of Breaker outside the zone, so
//! those need no search.

use super::hypergraph::{Hypergraph, View};
use crate::abdada::{Halt, Search, Spares, Worker};
use crate::position::{Keys, MOST_EDGES, Mask, Sketch};
use crate::transposition::{Facts, Labels, SearchKey};
use ramsey_rules::Edge;
use ramsey_run::cpu::{Avx2, accelerated};

const MAKER_WINS: Facts = 1;
const BREAKER_WINS: Facts = 2;
/// The other facts are a zone, with a bit for each free edge of the key. Further edges share those bits, which only
/// widens the zone.
const ZONE_SHIFT: usize = 2;
const ZONE_BITS: usize = 26;

/// The zone if Maker wins.
pub type Win<M> = Option<M>;

#[derive(Default)]
pub struct BreakerTools<M: Mask> {
    pub spare_graphs: Spares<Hypergraph<M>>,
    pub spare_moves: Spares<Vec<u64>>,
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

    fn extra_worth(_: Facts) -> u8 {
        0
    }
}

pub fn edge_of(ranked: u64) -> usize {
    ranked as usize % MOST_EDGES
}

impl<M: Mask> BreakerSearch<'_, '_, M> {
    /// Gives `work` the copies that have no `taken` edge, after pairing.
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
        if graph.free.edges().all(|edge| graph.is_harmless(edge)) {
            return Ok(None);
        }
        self.remembered((graph.used, graph.free, true), may_defer, |this| {
            let (mut attacks, mut win) = (this.tools.spare_moves.take(), None);
            graph.attacks(&mut attacks);
            let found = this.any(&mut attacks, |this, ranked, may_defer| {
                let edge = edge_of(ranked);
                win = this.breaker_moves(graph.view(Some(edge)), may_defer)?.map(|zone| zone | M::of(edge));
                Ok(win.is_some())
            });
            this.tools.spare_moves.give(attacks);
            found.map(|_| win)
        })
    }

    pub fn breaker_moves(&mut self, view: View<M>, may_defer: bool) -> Result<Win<M>, Halt> {
        let threats = accelerated(
            self.avx2,
            #[inline(always)]
            || view.threats(),
        );
        let after = |this: &mut Self, reply: M, may_defer| {
            this.within((view.copies(), view.free, reply), |this, graph| this.maker_moves(graph, may_defer))
        };
        match threats.len() {
            0 => {}
            1 => return Ok(after(self, threats, may_defer)?.map(|zone| zone | threats)),
            _ => return Ok(Some(M::of(threats.first()) | M::of(threats.without_first().first()))),
        }
        self.remembered((view.graph.used, view.free, false), may_defer, |this| {
            let (mut replies, mut zone, mut in_every_zone) = (this.tools.spare_moves.take(), M::EMPTY, view.free);
            accelerated(
                this.avx2,
                #[inline(always)]
                || view.replies(threats, &mut replies),
            );
            let holds = this.any(&mut replies, |this, ranked, may_defer| {
                if !in_every_zone.has(edge_of(ranked)) {
                    return Ok(false);
                }
                let Some(its) = after(this, M::of(edge_of(ranked)), may_defer)? else { return Ok(true) };
                (zone, in_every_zone) = (zone | its, in_every_zone & its);
                Ok(false)
            });
            this.tools.spare_moves.give(replies);
            Ok((!holds? && !view.free.is_empty()).then_some(zone))
        })
    }

    /// The result from the table, or else from `search`.
    #[inline(always)]
    fn remembered(
        &mut self,
        (used, free, maker_moves): (M, M, bool),
        may_defer: bool,
        mut search: impl FnMut(&mut Self) -> Result<Win<M>, Halt>,
    ) -> Result<Win<M>, Halt> {
        let ((key, labels), mut exact) = (self.key(used, free, maker_moves), None);
        let facts = self.settle((&key, MAKER_WINS | BREAKER_WINS), free.len(), may_defer, |this, _| {
            this.worker.count_node()?;
            exact = search(this)?;
            let Some(zone) = exact else { return Ok(BREAKER_WINS) };
            let bit = this.zone_bits(free, &labels);
            Ok(zone.edges().fold(MAKER_WINS, |facts, edge| facts | bit(edge)))
        })?;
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
