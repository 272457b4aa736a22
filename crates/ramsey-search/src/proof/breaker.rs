//! Writes who wins the Maker-Breaker game, in the certificate's rules `zones` and `blocking`.

use super::couples;
use super::output::{Begun, Output, Unwritten};
use crate::abdada::{Halt, Search};
use crate::breaker::{BreakerSearch, View, edge_of};
use crate::position::{Hypergraph, Mask};
use ramsey_certificate::rule::{BLOCKING, ZONES};
use ramsey_rules::{Edge, Goal, Player, Turn};
use ramsey_run::RunError;

/// The search is passed beside it, since that lends out the hypergraphs.
pub struct BreakerWriter<'s, 'a> {
    pub output: &'s mut Output<'a>,
}

impl BreakerWriter<'_, '_> {
    fn maker(&self) -> Player {
        let Output { game, part, .. } = *self.output;
        match game.goal() {
            Goal::MakerBreaker => Player::First,
            _ if part.loses => part.player,
            _ => game.next_player(part.player),
        }
    }

    /// Has `write` go on from the position after Maker, or else Breaker, takes an edge.
    fn after<T>(&mut self, (edge, is_makers): (Edge, bool), write: impl FnOnce(&mut Self) -> T) -> T {
        let player = if is_makers { self.maker() } else { self.output.game.next_player(self.maker()) };
        self.output.path.push((edge, player.color()));
        let written = write(self);
        self.output.path.pop();
        written
    }

    /// Maker's win with Maker to move. Returns its zone, as the checker will find it.
    pub fn attack<M: Mask>(&mut self, search: &mut BreakerSearch<M>, graph: &Hypergraph<M>) -> Result<M, Unwritten> {
        let (key, labels) = search.key(graph.used, graph.free, true);
        let proof = match self.output.begin(ZONES, Turn::of(self.maker()), &key, &labels) {
            Begun::Now(proof) => proof,
            Begun::Later => return Ok(search.maker_moves(graph, false)?.unwrap_or(M::EMPTY)),
            Begun::Cited(zone) => {
                let is_in = |&edge: &usize| zone.has(labels.edge(search.edges[edge]).index());
                return Ok(graph.free.edges().filter(is_in).fold(M::EMPTY, |zone, edge| zone | M::of(edge)));
            }
        };
        let mut attacks = Vec::new();
        graph.urgent_attacks(&mut attacks);
        // If the table has lost the win, broadening finds it again without refuting the wrong moves.
        search.maker_moves(graph, false)?;
        let edge = first_that(search, &attacks, |search, edge| {
            Ok(search.breaker_moves(graph.view(Some(edge)), false)?.is_some())
        })?;
        self.output.body.number(edge as u64);
        let zone = M::of(edge)
            | self.after((search.edges[edge], true), |this| this.attacks(search, graph.view(Some(edge))))?;
        self.output.end(proof, (&key, &labels), search.relabeled(zone, &labels).into())?;
        Ok(zone)
    }

    /// Maker's win with Breaker to move.
    pub fn attacks<M: Mask>(&mut self, search: &mut BreakerSearch<M>, view: View<M>) -> Result<M, Unwritten> {
        let (threats, mut replies) = (view.threats(), Vec::new());
        let (mut zone, mut in_every_zone) = (M::EMPTY, view.free);
        self.output.body.number(threats.len().min(2) as u64);
        for threat in threats.edges().take(2) {
            self.output.body.number(threat as u64);
            (zone, in_every_zone) = (zone | M::of(threat), in_every_zone & M::of(threat));
        }
        view.urgent_replies(threats, &mut replies);
        for reply in replies.into_iter().map(edge_of) {
            if in_every_zone.has(reply) {
                let its = self.after((search.edges[reply], false), |this| {
                    search.within((view.copies(), view.free, M::of(reply)), |search, graph| this.attack(search, graph))
                })?;
                (zone, in_every_zone) = (zone | its, in_every_zone & its);
            }
        }
        Ok(zone)
    }

    /// Breaker's win with Maker to move.
    pub fn block<M: Mask>(&mut self, search: &mut BreakerSearch<M>, graph: &Hypergraph<M>) -> Result<(), Unwritten> {
        if graph.is_hopeless() {
            return Ok(());
        }
        let (key, labels) = search.key(graph.used, graph.free, true);
        if couples::write(self.output, (graph, false), (search.worker, &key), search.avx2) {
            return Ok(());
        }
        if let Begun::Now(proof) = self.output.begin(BLOCKING, Turn::of(self.maker()), &key, &labels) {
            for edge in graph.undominated() {
                self.after((search.edges[edge], true), |this| this.reply(search, graph.view(Some(edge))))?;
            }
            self.output.end(proof, (&key, &labels), 0)?;
        }
        Ok(())
    }

    /// Breaker's win with Breaker to move.
    pub fn reply<M: Mask>(&mut self, search: &mut BreakerSearch<M>, view: View<M>) -> Result<(), Unwritten> {
        let (mut replies, after) = (Vec::new(), |edge| (view.copies(), view.free, M::of(edge)));
        view.replies(view.threats(), &mut replies);
        // Twins may have left no copy. The checker then takes a pair that no board has for a pass.
        if replies.is_empty() {
            self.output.body.number(PASS);
            return Ok(());
        }
        let holds = |search: &mut BreakerSearch<M>, edge| {
            Ok(search.within(after(edge), |search, graph| search.maker_moves(graph, false))?.is_none())
        };
        let edge = if let [only] = replies[..] { edge_of(only) } else { first_that(search, &replies, holds)? };
        self.output.body.number(edge as u64);
        self.after((search.edges[edge], false), |this| {
            search.within(after(edge), |search, graph| this.block(search, graph))
        })
    }
}

const PASS: u64 = 127;

/// A move that is good, preferably by what the table already has.
fn first_that<'s, 'a, M: Mask>(
    search: &mut BreakerSearch<'s, 'a, M>,
    ranked: &[u64],
    is_good: impl Fn(&mut BreakerSearch<'s, 'a, M>, usize) -> Result<bool, Halt>,
) -> Result<usize, Unwritten> {
    let edges = ranked.iter().copied().map(edge_of);
    if let Some(edge) =
        edges.clone().find(|&edge| search.without_expanding(|search| is_good(search, edge)) == Some(true))
    {
        return Ok(edge);
    }
    for edge in edges {
        if is_good(search, edge)? {
            return Ok(edge);
        }
    }
    Err(RunError::Fault("no certificate can be written: the search contradicts its claim".into()).into())
}
