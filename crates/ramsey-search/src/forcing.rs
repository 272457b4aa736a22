//! The search for any game: can the others force one player, the victim, to be the loser?
//!
//! Where completing a target wins, a short win may hide among endless long lines. There the search first tries with
//! a limited *reach*: the number of times that the attacker may choose among moves.

use super::space::{Choices, Glance, Space};
use super::table::Facts;
use super::worker::{Halt, Worker};
use ramsey_rules::{Move, Player};

const MOST_REACH: u8 = 6;
const UNLIMITED: u8 = u8::MAX;
/// Positions with fewer edges in play are searched to the end at once.
const LEAST_SIZE_FOR_REACHES: usize = 22;

pub(super) fn forced(victim: Player) -> Facts {
    1 << victim.index()
}

pub(super) fn escapes(victim: Player) -> Facts {
    8 << victim.index()
}

/// Says that an attack of this reach, or of any less, fails.
fn survives(victim: Player, reach: u8) -> Facts {
    if reach == UNLIMITED { 0 } else { 1 << (6 + usize::from(MOST_REACH) * victim.index() + usize::from(reach) - 1) }
}

impl<S: Space> Worker<'_, S> {
    pub fn forces(&mut self, node: &S::Node, victim: Player) -> Result<bool, Halt> {
        for reach in self.reaches(node) {
            if let Some(is_forced) = self.attempt(node, victim, reach)? {
                return Ok(is_forced);
            }
        }
        unreachable!("the last reach is unlimited")
    }

    /// The reaches to try in turn.
    pub fn reaches(&self, node: &S::Node) -> impl Iterator<Item = u8> + use<S> {
        let is_tactical =
            self.space.game().goal().rewards_completion() && self.space.size(node) >= LEAST_SIZE_FOR_REACHES;
        (1..=if is_tactical { MOST_REACH } else { 0 }).chain([UNLIMITED])
    }

    /// Whether the victim can be forced, if attacks of this reach tell.
    pub fn attempt(&mut self, node: &S::Node, victim: Player, reach: u8) -> Result<Option<bool>, Halt> {
        let shortfalls = self.shortfalls;
        let is_forced = self.visit(node, victim, reach, false)?;
        if is_forced || self.shortfalls == shortfalls {
            return Ok(Some(is_forced));
        }
        let other = self.space.game().next_player(victim);
        Ok(self.visit(node, other, reach, false)?.then_some(false))
    }

    /// Whether the victim can be forced, if that is known without expanding a position.
    pub fn peek(&mut self, node: &S::Node, victim: Player) -> Option<bool> {
        self.without_expanding(|worker| worker.visit(node, victim, UNLIMITED, false))
    }

    fn visit(&mut self, node: &S::Node, victim: Player, reach: u8, may_defer: bool) -> Result<bool, Halt> {
        let (space, mover) = (self.space, self.space.turn(node).player);
        match space.glance(node) {
            Glance::Ended(loser) => return Ok(loser == Some(victim)),
            Glance::Completes(_) => return Ok(mover != victim),
            Glance::Impartial => return Ok(S::mover_loses(self, node, may_defer)? == (mover == victim)),
            Glance::Open if reach == 0 => {
                self.shortfalls += 1;
                return Ok(false);
            }
            Glance::Open => {}
        }
        let (key, _) = space.key(node, &mut self.scratch);
        let exact = forced(victim) | escapes(victim);
        let facts =
            self.settle((&key, exact | survives(victim, reach)), space.size(node), may_defer, |worker, _| {
                if let Some(winner) = space.count(node, &mut worker.scratch) {
                    return Ok(escapes(winner) | forced(space.game().next_player(winner)));
                }
                worker.count_node()?;
                let (mut choices, mut child) = (worker.spare_choices.take(), worker.spare_nodes.take());
                let facts = worker.expand(node, (victim, reach), &mut choices, &mut child);
                worker.spare_choices.give(choices);
                worker.spare_nodes.give(child);
                facts
            })?;
        self.shortfalls += u64::from(facts & exact == 0);
        Ok(facts & forced(victim) != 0)
    }

    #[inline(always)]
    fn expand(
        &mut self,
        node: &S::Node,
        (victim, reach): (Player, u8),
        choices: &mut Choices,
        child: &mut S::Node,
    ) -> Result<Facts, Halt> {
        let (space, shortfalls) = (self.space, self.shortfalls);
        let attacks = space.turn(node).player != victim;
        space.choose(node, victim, &mut self.scratch, choices);
        let has_choice = choices.moves.len() > 1;
        let succeeds = self.any(&mut choices.moves, |worker, step: Move, may_defer| {
            space.play(node, step, child);
            let spent = u8::from(reach != UNLIMITED && attacks && has_choice);
            Ok(worker.visit(child, victim, reach - spent, may_defer)? == attacks)
        })?;
        let (is_forced, other) = (succeeds == attacks, space.game().next_player(victim));
        Ok(if is_forced {
            self.shortfalls = shortfalls;
            forced(victim) | if space.game().players().len() == 2 { escapes(other) } else { 0 }
        } else if self.shortfalls != shortfalls {
            (1..=reach).fold(0, |facts, less| facts | survives(victim, less))
        } else {
            escapes(victim) | if space.is_decisive(node) { forced(other) } else { 0 }
        })
    }
}
