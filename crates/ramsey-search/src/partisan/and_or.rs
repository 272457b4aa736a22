//! A depth-first AND/OR search: can the others force one player, the victim, to be the loser?
//!
//! Where completing a target wins, a short win may hide among endless long lines. There it uses iterative deepening on
//! the *reach*: the victim may choose freely in fewer turns than that. A threat leaves no free choice, so an attack of
//! reach 1 is a *threat sequence*, of any length.

use super::tactics::{Candidates, Cutoff, Tactics};
use crate::abdada::{Halt, Round, Search, Spares, Worker};
use crate::position::{StaticVerdict, has_a_maker};
use crate::transposition::{Facts, Labels, SearchKey};
use ramsey_rules::{Color, Game, Goal, Move, Player};

/// Deeper attacks find more wins early, and cost more where there is none. Each takes a fact for each player.
const MOST_REACH: u8 = 5;
const UNLIMITED: u8 = u8::MAX;
/// Shorter attacks try only quick cutoffs. Lower finds draws sooner, and short wins later.
const LEAST_THOROUGH_REACH: u8 = 4;
/// Under `achieve`, the mover tries an attack of this reach before each full search. More costs more than it saves.
const OPENING_REACH: u8 = 2;
/// A victim with no more moves than this is answering threats.
const MOST_FORCED_REPLIES: usize = 2;
/// Positions with fewer edges in play are searched to the end at once.
const LEAST_SIZE_FOR_REACHES: usize = 22;

fn forced(victim: Player) -> Facts {
    1 << victim.index()
}

fn escapes(victim: Player) -> Facts {
    8 << victim.index()
}

/// Of two players, the other then escapes.
fn loses(game: &Game, victim: Player) -> Facts {
    forced(victim) | if game.players().len() == 2 { escapes(game.next_player(victim)) } else { 0 }
}

/// Whether both players build the same target, at one edge a turn.
fn is_fair(game: &Game) -> bool {
    has_a_maker(game) && game.goal() == Goal::Achieve && game.target(Color::Red) == game.target(Color::Blue)
}

/// Says that an attack of this reach, or of any less, fails.
fn survives(victim: Player, reach: u8) -> Facts {
    if reach == UNLIMITED { 0 } else { 1 << (6 + usize::from(MOST_REACH) * victim.index() + usize::from(reach) - 1) }
}

pub struct AndOrSearch<'a, S: Tactics> {
    pub space: &'a S,
    pub worker: Worker<'a>,
    pub tools: S::Tools,
    pub spare_nodes: Spares<S::Node>,
    pub spare_candidates: Spares<Candidates>,
    labeler: S::Labeler,
    /// How often a line was cut off by the reach.
    horizon_hits: u64,
}

impl<'a, S: Tactics> Search<'a> for AndOrSearch<'a, S> {
    #[inline(always)]
    fn worker(&mut self) -> &mut Worker<'a> {
        &mut self.worker
    }
}

impl<'a, S: Tactics> AndOrSearch<'a, S> {
    pub fn new(space: &'a S, round: &'a Round<'a>) -> Self {
        let (tools, spare_nodes, spare_candidates, horizon_hits) = Default::default();
        let (worker, labeler) = (Worker::new(round), space.labeler());
        AndOrSearch { space, worker, tools, spare_nodes, spare_candidates, labeler, horizon_hits }
    }

    #[inline(always)]
    pub fn key(&mut self, node: &S::Node) -> (SearchKey, Labels) {
        self.space.key(node, &mut self.labeler)
    }

    /// The moves of an open position that are worth trying. Give them back to the spares.
    #[inline(always)]
    pub fn candidates(&mut self, node: &S::Node, victim: Player) -> Box<Candidates> {
        let mut candidates = self.spare_candidates.take();
        self.space.candidates(node, victim, (&mut self.worker, &mut self.tools), &mut candidates);
        candidates
    }

    pub fn forces(&mut self, node: &S::Node, victim: Player) -> Result<bool, Halt> {
        for reach in self.reaches(node) {
            let aids = (&mut self.worker, &mut self.tools);
            if reach == LEAST_THOROUGH_REACH && self.space.has_long_attack(node, victim, aids)? {
                return Ok(true);
            }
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
        let horizon_hits = self.horizon_hits;
        let is_forced = self.visit(node, victim, reach, false)?;
        if is_forced || self.horizon_hits == horizon_hits {
            return Ok(Some(is_forced));
        }
        let (game, other) = (self.space.game(), self.space.game().next_player(victim));
        // By strategy stealing no attack on the first player succeeds, and to refute one can take longer than all the rest.
        if other == self.space.turn(node).player && self.space.size(node) == game.edges().len() && is_fair(game) {
            return Ok(None);
        }
        Ok(self.visit(node, other, reach, false)?.then_some(false))
    }

    /// Whether the victim can be forced, if the table has that of this very position.
    pub fn recall(&mut self, node: &S::Node, victim: Player) -> Option<bool> {
        let StaticVerdict::Open = self.space.verdict(node) else { return self.peek(node, victim) };
        let facts = self.worker.table.facts(&self.key(node).0);
        (facts & (forced(victim) | escapes(victim)) != 0).then_some(facts & forced(victim) != 0)
    }

    /// Whether the victim can be forced, if that is known without expanding a position.
    pub fn peek(&mut self, node: &S::Node, victim: Player) -> Option<bool> {
        self.without_expanding(|this| this.visit(node, victim, UNLIMITED, false))
    }

    fn visit(&mut self, node: &S::Node, victim: Player, reach: u8, may_defer: bool) -> Result<bool, Halt> {
        let (space, mover) = (self.space, self.space.turn(node).player);
        match space.verdict(node) {
            StaticVerdict::Ended(loser) | StaticVerdict::Foregone(loser) => return Ok(loser == Some(victim)),
            StaticVerdict::Completes(_) => return Ok(mover != victim),
            StaticVerdict::Open => {}
        }
        if let Some(mover_loses) = space.hand_over(node, (&mut self.worker, &mut self.tools), may_defer) {
            return Ok(mover_loses? == (mover == victim));
        }
        if reach == 0 {
            self.horizon_hits += 1;
            return Ok(false);
        }
        let (key, _) = self.key(node);
        let exact = forced(victim) | escapes(victim);
        let facts = self.settle((&key, exact | survives(victim, reach)), space.size(node), may_defer, |this, _| {
            if reach == UNLIMITED
                && let Some(is_forced) = space.forces_as_residual(node, victim, (&mut this.worker, &mut this.tools))
            {
                return Ok(if is_forced? { forced(victim) } else { escapes(victim) });
            }
            if reach == UNLIMITED && this.mover_wins_quickly(node)? {
                return Ok(escapes(mover) | forced(space.game().next_player(mover)));
            }
            match space.cutoff(node, (victim, reach >= LEAST_THOROUGH_REACH), (&mut this.worker, &mut this.tools))? {
                Some(Cutoff::Loses(loser)) => return Ok(loses(space.game(), loser)),
                Some(Cutoff::Escapes(player)) => return Ok(escapes(player)),
                None => this.worker.count_node()?,
            }
            let (mut candidates, mut child) = (this.candidates(node, victim), this.spare_nodes.take());
            let facts = this.expand(node, (victim, reach), &mut candidates.moves, &mut child);
            this.spare_candidates.give(candidates);
            this.spare_nodes.give(child);
            facts
        })?;
        self.horizon_hits += u64::from(facts & exact == 0);
        Ok(facts & forced(victim) != 0)
    }

    /// Whether the mover has a short attack. That spares far longer proofs: of wrong moves, or that Breaker wins.
    fn mover_wins_quickly(&mut self, node: &S::Node) -> Result<bool, Halt> {
        let (game, horizon_hits) = (self.space.game(), self.horizon_hits);
        if game.goal() != Goal::Achieve || self.space.size(node) < LEAST_SIZE_FOR_REACHES {
            return Ok(false);
        }
        let wins = self.visit(node, game.next_player(self.space.turn(node).player), OPENING_REACH, false);
        self.horizon_hits = horizon_hits;
        wins
    }

    /// Whether the table has a move that succeeds for the mover: an *enhanced transposition cutoff*. Drops the moves
    /// that it knows to fail.
    fn knows_success(&mut self, node: &S::Node, victim: Player, moves: &mut Vec<Move>, child: &mut S::Node) -> bool {
        let (attacks, mut kept) = (self.space.turn(node).player != victim, 0);
        for index in 0..moves.len() {
            self.space.play(node, moves[index], child);
            match self.peek(child, victim) {
                Some(is_forced) if is_forced == attacks => return true,
                Some(_) => {}
                None => (moves[kept], kept) = (moves[index], kept + 1),
            }
        }
        moves.truncate(kept);
        false
    }

    #[inline(always)]
    fn expand(
        &mut self,
        node: &S::Node,
        (victim, reach): (Player, u8),
        moves: &mut Vec<Move>,
        child: &mut S::Node,
    ) -> Result<Facts, Halt> {
        let (space, horizon_hits) = (self.space, self.horizon_hits);
        let (game, turn) = (space.game(), space.turn(node));
        let attacks = turn.player != victim;
        // The attacker's last edge of a turn costs reach only if the victim can then choose freely.
        let spends = match attacks {
            true => game.turn_after_edge(turn).player == turn.player,
            false => turn.taken == 0 && moves.len() > MOST_FORCED_REPLIES,
        };
        let left = if reach == UNLIMITED { reach } else { reach - u8::from(spends) };
        if left == 0 && !attacks {
            self.horizon_hits += 1;
            return Ok(survives(victim, reach));
        }
        let succeeds = space.looks_ahead() && self.knows_success(node, victim, moves, child)
            || self.any(moves, |this, step, may_defer| {
                space.play(node, step, child);
                Ok(this.visit(child, victim, left, may_defer)? == attacks)
            })?;
        let (is_forced, other) = (succeeds == attacks, game.next_player(victim));
        Ok(if is_forced {
            self.horizon_hits = horizon_hits;
            loses(game, victim)
        } else if self.horizon_hits != horizon_hits {
            (1..=reach).fold(0, |facts, less| facts | survives(victim, less))
        } else {
            escapes(victim) | if space.is_decisive(node) { forced(other) } else { 0 }
        })
    }
}
