//! Looks for a long win under `achieve`, by Harvey and Ginsberg's limited discrepancy search.
//!
//! The attacker's moves are ranked, and each costs its rank: 0 for the most urgent. Along any line they may cost no more
//! than a *budget*. The defender tries every move, so a win that is found is proved. A failure shows nothing, and is far
//! cheaper than a proof that a move does not win.

use super::sequences::{Sequences, Threat, threats_of};
use crate::abdada::{Halt, Search, Spares, Worker};
use crate::position::{MOST_EDGES, Mask, ONE, Residual, ResidualSpace, Space, weight};
use crate::transposition::{Facts, SearchKey};
use ramsey_rules::{Move, Player};
use ramsey_run::cpu::accelerated;

/// Each budget takes a fact. More find more wins, and delay the proof of a draw.
pub const MOST_BUDGET: usize = 12;
/// Keeps these entries apart from those of the full search, and from those of one player's copies.
const CONTEXT: u16 = SearchKey::COMPONENT | SearchKey::COMPONENT >> 1;
const WINS: Facts = 1;

// These gave the fewest nodes for K4 on K11.

/// With less, by Erdős and Selfridge, an attack is given up.
const LEAST_POTENTIAL: u64 = ONE + ONE / 2;
/// How much the attacker's copies and the defender's count in an edge's urgency, to the attacker and to the defender.
const SHARES: [[u64; 2]; 2] = [[5, 1], [5, 3]];

fn fails(budget: usize) -> Facts {
    2 << budget
}

/// An edge, and the budget that is left after it.
type Try = (usize, usize);

#[derive(Default)]
pub struct AttackTools<M: Mask> {
    sequences: Sequences<M>,
    ranked: Vec<(u64, usize)>,
    spare_nodes: Spares<Residual<M>>,
    spare_tries: Spares<Vec<Try>>,
}

pub struct AttackSearch<'s, 'a, M: Mask> {
    pub space: &'s ResidualSpace<M>,
    pub victim: Player,
    pub worker: &'s mut Worker<'a>,
    pub tools: &'s mut AttackTools<M>,
}

impl<'a, M: Mask> Search<'a> for AttackSearch<'_, 'a, M> {
    #[inline(always)]
    fn worker(&mut self) -> &mut Worker<'a> {
        self.worker
    }
}

impl<M: Mask> AttackSearch<'_, '_, M> {
    /// Whether the attacker is found to win within the budget.
    pub fn wins(&mut self, node: &Residual<M>, budget: usize, may_defer: bool) -> Result<bool, Halt> {
        let (space, mover) = (self.space, node.turn.player);
        let (attacks, pressing) = (mover != self.victim, threats_of(node, space.game.next_player(mover)));
        if !threats_of(node, mover).is_empty() || self.sequence(node).is_some() {
            return Ok(attacks);
        }
        match pressing.len() {
            0 if node.free.is_empty() || attacks && self.is_spent(node) => return Ok(false),
            0 => {}
            1 => return self.wins_after(node, (pressing.first(), budget), may_defer),
            _ => return Ok(!attacks),
        }
        let context = CONTEXT | u16::from(attacks) << 1 | mover.index() as u16;
        let key = accelerated(
            space.avx2,
            #[inline(always)]
            || space.keys.key(&node.sketch, context, space.avx2).0,
        );
        let facts = self.settle((&key, WINS | fails(budget)), node.free.len(), may_defer, |this, so_far| {
            this.worker.count_node()?;
            let mut tries = this.tools.spare_tries.take();
            let least = (0..budget).take_while(|&less| so_far & fails(less) != 0).count();
            this.list_tries(node, least..=budget, &mut tries);
            let succeeds =
                this.any(&mut tries, |this, its, may_defer| Ok(this.wins_after(node, its, may_defer)? == attacks));
            this.tools.spare_tries.give(tries);
            Ok(if succeeds? == attacks { WINS } else { (0..=budget).map(fails).sum() })
        })?;
        Ok(facts & WINS != 0)
    }

    /// Whether the table or a threat sequence shows a win.
    pub fn is_won(&mut self, node: &Residual<M>) -> bool {
        self.without_expanding(|this| this.wins(node, 0, false)) == Some(true)
    }

    /// The attacker's winning edge, preferably by what the table already has.
    pub fn winning_edge(&mut self, node: &Residual<M>) -> Result<Option<usize>, Halt> {
        let (mut tries, pressing) = (Vec::new(), threats_of(node, self.victim));
        self.list_tries(node, 0..=MOST_BUDGET, &mut tries);
        if !pressing.is_empty() {
            tries = Vec::from_iter((0..=MOST_BUDGET).map(|budget| (pressing.first(), budget)));
        }
        for &its in tries.iter().filter(|its| its.1 == 0) {
            if self.without_expanding(|this| this.wins_after(node, its, false)) == Some(true) {
                return Ok(Some(its.0));
            }
        }
        for its in tries {
            if self.wins_after(node, its, false)? {
                return Ok(Some(its.0));
            }
        }
        Ok(None)
    }

    /// A threat sequence of the attacker, if that is the mover, who must have no threat yet.
    pub fn sequence(&mut self, node: &Residual<M>) -> Option<Vec<Threat<M>>> {
        let (sequences, victim) = (&mut self.tools.sequences, self.victim);
        accelerated(
            self.space.avx2,
            #[inline(always)]
            || if node.turn.player == victim { None } else { sequences.find(node, victim) },
        )
    }

    fn wins_after(&mut self, node: &Residual<M>, (edge, budget): Try, may_defer: bool) -> Result<bool, Halt> {
        let mut child = self.tools.spare_nodes.take();
        self.space.play(node, Move::Color(self.space.edges[edge], node.turn.player.color()), &mut child);
        let wins = self.wins(&child, budget, may_defer);
        self.tools.spare_nodes.give(child);
        wins
    }

    fn is_spent(&self, node: &Residual<M>) -> bool {
        accelerated(
            self.space.avx2,
            #[inline(always)]
            || {
                let mut potential = 0;
                for &copy in node.copies[node.turn.player.index()].all() {
                    potential += weight(copy & node.free);
                }
                potential < LEAST_POTENTIAL
            },
        )
    }

    /// The defender's moves with the last of the budgets, or the attacker's with each in turn, which keeps wins small.
    fn list_tries(&mut self, node: &Residual<M>, budgets: std::ops::RangeInclusive<usize>, tries: &mut Vec<Try>) {
        let (ranked, defends) = (&mut self.tools.ranked, node.turn.player == self.victim);
        let (players, mut urgencies) = ([self.space.game.next_player(self.victim), self.victim], [0; MOST_EDGES]);
        accelerated(
            self.space.avx2,
            #[inline(always)]
            || {
                for (player, share) in players.into_iter().zip(SHARES[usize::from(defends)]) {
                    for lack in node.copies[player.index()].all().iter().map(|&copy| copy & node.free) {
                        let urgency = share * (ONE >> (2 * lack.len()).min(ONE.ilog2() as usize));
                        lack.edges().for_each(|edge| urgencies[edge] += urgency);
                    }
                }
            },
        );
        ranked.clear();
        ranked.extend(node.free.edges().map(|edge| (!urgencies[edge], edge)));
        ranked.sort_unstable();
        tries.clear();
        if defends {
            return tries.extend(ranked.iter().map(|&(_, edge)| (edge, *budgets.end())));
        }
        // Edges that are equally urgent are most often symmetric.
        ranked.dedup_by_key(|its| its.0);
        for budget in budgets {
            tries.extend(ranked.iter().zip((0..=budget).rev()).map(|(&(_, edge), left)| (edge, left)));
        }
    }
}
