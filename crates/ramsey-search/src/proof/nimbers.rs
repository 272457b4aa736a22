//! Writes the proof of a nimber, in the certificate's rule `nimbers`.

use super::output::{Begun, Output, Unwritten};
use crate::impartial::{Choice, NimberSearch, excluding, nimber_of};
use crate::position::{Mask, Residual};
use crate::transposition::{Facts, Labels, SearchKey};
use ramsey_certificate::rule::NIMBERS;
use ramsey_rules::{Color, Player, Turn};

/// A component, and what is known of it.
pub struct Component<M> {
    edges: M,
    key: SearchKey,
    labels: Labels,
    is_written: bool,
    nimber: Option<usize>,
    /// From the table. Only looked up if it is not written.
    facts: Facts,
}

/// A position's components in the order of the certificate, and the nimber of the edges that are in none.
type Parts<M> = (Vec<Component<M>>, usize);

pub struct NimberWriter<'s, 'a, 'o, M: Mask> {
    pub search: NimberSearch<'s, 'a, M>,
    pub output: &'s mut Output<'o>,
}

impl<M: Mask> NimberWriter<'_, '_, '_, M> {
    pub fn nimber(&mut self, node: &Residual<M>) -> Result<(), Unwritten> {
        let parts = self.parts(node);
        self.sum(node, &parts)
    }

    fn parts(&self, node: &Residual<M>) -> Parts<M> {
        let (space, table) = (self.search.space, self.search.worker.table);
        let (components, loose) = space.components(node);
        let describe = |edges| {
            let (key, labels) = space.component_key(node, edges);
            table.prefetch(&key);
            let written = self.output.note_of(&key).map(|nimber| nimber as usize);
            let facts = if written.is_some() { 0 } else { table.facts(&key) };
            Component { edges, key, labels, is_written: written.is_some(), nimber: written.or(nimber_of(facts)), facts }
        };
        (components.into_iter().map(describe).collect(), loose)
    }

    fn sum(&mut self, node: &Residual<M>, (components, _): &Parts<M>) -> Result<(), Unwritten> {
        let space = self.search.space;
        for component @ Component { edges, key, labels, .. } in components {
            let Begun::Now(mut proof) = self.output.begin(NIMBERS, Turn::of(Player::First), key, labels) else {
                continue;
            };
            let (nimber, fills) = (self.nimber_of(node, component)?, self.output.fills.len());
            // Any safe color on the other live edges leaves the component as it is, and alone.
            for edge in (node.sketch.live() & !*edges).edges() {
                let color = node.sketch.safe.iter().position(|safe| safe.has(edge)).expect("it is live");
                self.output.fills.push((space.edges[edge], Color::ALL[color]));
            }
            let mut alone = self.search.tools.spare_nodes.take();
            alone.restrict(node, *edges, space.colors);
            self.moves(&alone, nimber)?;
            self.search.tools.spare_nodes.give(alone);
            proof.turn.player = Player::ALL[usize::from(self.output.part.is_prover(Player::Second) == (nimber != 0))];
            self.output.end(proof, (key, labels), nimber as u128)?;
            self.output.fills.truncate(fills);
        }
        Ok(())
    }

    fn nimber_of(&mut self, node: &Residual<M>, component: &Component<M>) -> Result<usize, Unwritten> {
        Ok(component.nimber.map_or_else(|| self.search.nimber(node, component.edges), Ok)?)
    }

    /// Shows that some move leads to each lower nimber, and none to this one.
    fn moves(&mut self, node: &Residual<M>, nimber: usize) -> Result<(), Unwritten> {
        let space = self.search.space;
        self.output.body.number(nimber as u64);
        let witnesses: Vec<_> =
            (0..nimber).map(|lower| self.search.find_move(node, lower)).collect::<Result<_, _>>()?;
        let (mut child, mut grandchild) = (self.search.tools.spare_nodes.take(), self.search.tools.spare_nodes.take());
        for edge in node.sketch.live().edges() {
            for color in (0..space.colors).filter(|&color| node.sketch.safe[color].has(edge)) {
                space.follow(node, (edge, color), &mut child);
                let (parts, length) = (self.parts(&child), self.output.path.len());
                self.output.path.push((space.edges[edge], Color::ALL[color]));
                let is_witness = witnesses.contains(&Some((edge, color)));
                match if is_witness { None } else { self.reply(&child, &parts, nimber, &mut grandchild)? } {
                    Some(((edge, color), parts)) => {
                        self.output.body.number((1 + space.colors * space.edges[edge].index() + color) as u64);
                        self.output.path.push((space.edges[edge], Color::ALL[color]));
                        self.sum(&grandchild, &parts)?;
                    }
                    None => {
                        self.output.body.number(0);
                        self.sum(&child, &parts)?;
                    }
                }
                self.output.path.truncate(length);
            }
        }
        self.search.tools.spare_nodes.give(child);
        self.search.tools.spare_nodes.give(grandchild);
        Ok(())
    }

    /// A move back to `nimber`, with `after` set to its position, unless the position's own nimber is the better proof.
    fn reply(
        &mut self,
        node: &Residual<M>,
        (components, loose): &Parts<M>,
        nimber: usize,
        after: &mut Residual<M>,
    ) -> Result<Option<(Choice, Parts<M>)>, Unwritten> {
        let space = self.search.space;
        let cost =
            |component: &&Component<M>| (component.nimber.is_none(), (component.edges & node.sketch.live()).len());
        let Some(costliest) = components.iter().filter(|component| !component.is_written).max_by_key(cost) else {
            return Ok(None);
        };
        let mut rest = nimber ^ loose;
        for other in components.iter().filter(|other| other.edges != costliest.edges) {
            rest ^= self.nimber_of(node, other)?;
        }
        if costliest.nimber.is_some() && costliest.facts & excluding(rest) == 0 {
            return Ok(None);
        }
        // The hint is the latest move that was found in this component, which may have been for another nimber.
        if let Some(choice) = space.hinted(costliest.facts, &costliest.labels, &node.sketch.within(costliest.edges)) {
            space.follow(node, choice, after);
            let parts = self.parts(after);
            if parts.0.iter().try_fold(parts.1, |sum, component| Some(sum ^ component.nimber?)) == Some(nimber) {
                return Ok(Some((choice, parts)));
            }
        }
        after.restrict(node, costliest.edges, space.colors);
        let choice = self.search.find_move(after, rest)?;
        Ok(choice.map(|choice| {
            space.follow(node, choice, after);
            (choice, self.parts(after))
        }))
    }
}
