//! Finds a plan that is likely to hold.

use super::cuts::Cuts;
use super::duel::{Duel, Race};
use crate::position::{Conflicts, MOST_EDGES, Mask, Residual, ResidualSpace};
use ramsey_rules::Player;

/// The checker holds the opponent's safe edges in 64 bits.
const MOST_OPPOSING_EDGES: usize = 64;

// One set is picked greedily, the cheapest edge first. The first three costs make it large. The last two keep it out of
// the opponent's reach, at the price of its size.
const RIVAL_COST: u32 = 32;
const UNCONTESTED_RIVAL_COST: u32 = 12;
const LARGER_CONFLICT_COST: u32 = 10;
const CONTESTED_COST: u32 = 16;
const OPPOSING_RIVAL_COST: u32 = 2;

#[derive(Default)]
pub struct Planner<M: Mask> {
    /// For each player, the set that was picked greedily.
    pub picked: [M; 3],
    /// For each player, some large safe sets.
    sets: [Vec<M>; 2],
    /// The latest plan that held. Its player is the likeliest to have the next.
    pub plan: M,
    player: usize,
    /// The latest that was played.
    pub duel: Duel<M>,
}

impl<M: Mask> Planner<M> {
    /// Picks a large safe set for each player. They also help to order the moves.
    #[inline(always)]
    pub fn pick(&mut self, conflicts: &[Conflicts<M>]) {
        for player in 0..2 {
            self.picked[player] = pick(&conflicts[player], &conflicts[1 - player]);
        }
    }

    /// A player who is found to have a plan that settles the victim's fate in the node of the latest pick, and how.
    #[inline(always)]
    pub fn find(
        &mut self,
        space: &ResidualSpace<M>,
        node: &Residual<M>,
        victim: Player,
        conflicts: &[Conflicts<M>],
    ) -> Option<(Player, Race)> {
        let cuts = space.has_triangles.then(|| Cuts::of(space.game.vertices())).flatten();
        for (player, sets) in self.sets.iter_mut().enumerate() {
            sets.clear();
            if let Some(cuts) = cuts {
                cuts.add_large_sets(&conflicts[player], sets);
            }
            if !sets.contains(&self.picked[player]) {
                sets.push(self.picked[player]);
            }
        }
        let (mover, victim) = (node.turn.player.index(), victim.index());
        // The victim's turns in which having no safe edge would lose, if at most this many more edges are colored.
        let turns =
            |edges| ((edges + usize::from(!space.game.allows_completion()) + usize::from(mover == victim)) / 2) as i32;
        for player in [self.player, 1 - self.player] {
            let (opposing, opponent_moves) = (&conflicts[1 - player], mover != player);
            let (race, allowed) = match node.room.edges().map(turns) {
                Some(turns) if player != victim => (Race::OutlastWithin(turns - 1), turns - 1),
                _ => (Race::Outlast, i32::MAX),
            };
            let risky = |&plan: &M| Some((risk(plan, &self.sets[1 - player], (opponent_moves, allowed))?, plan));
            if let Some((_, plan)) = self.sets[player].iter().filter_map(risky).min()
                && opposing.safe.len() <= MOST_OPPOSING_EDGES
                && (node.is_blocked || !opposing.are_safe(node.free & !plan))
                && self.duel.is_won((plan, race), opposing, opponent_moves)
            {
                (self.player, self.plan) = (player, plan);
                return Some((Player::ALL[player], race));
            }
        }
        let needed = turns(node.room.edges().or((!node.is_blocked).then(|| node.free.len()))?);
        let (opposing, opponent_moves) = (&conflicts[1 - victim], mover != victim);
        let spare = |&plan: &M| (spare_moves(plan, needed, opposing, &self.sets[1 - victim], opponent_moves), plan);
        let (spare, plan) = self.sets[victim].iter().map(spare).max()?;
        self.plan = plan;
        let holds = spare >= 0
            && opposing.safe.len() <= MOST_OPPOSING_EDGES
            && self.duel.is_won((plan, Race::Last(needed)), opposing, opponent_moves);
        holds.then_some((Player::ALL[victim], Race::Last(needed)))
    }
}

/// A guess at how many moves a plan has beyond those needed. It is negative only if the opponent's sets deny them.
#[inline(always)]
fn spare_moves<M: Mask>(plan: M, needed: i32, opposing: &Conflicts<M>, sets: &[M], opponent_moves: bool) -> i32 {
    let most_steals = needed - i32::from(!opponent_moves);
    let steals = |set: M| (((set & plan).len() + usize::from(opponent_moves)) as i32 / 2).min(most_steals);
    let spare = plan.len() as i32 - needed - sets.iter().map(|&set| steals(set)).max().unwrap_or(0);
    if spare < 0 { spare } else { (spare << 8) + 255 - steals(opposing.safe) }
}

/// How near the opponent's sets come to outlasting the plan, or `None` if one does by taking half of what they share,
/// or has more moves than are allowed.
#[inline(always)]
fn risk<M: Mask>(plan: M, opposing_sets: &[M], (opponent_moves, allowed): (bool, i32)) -> Option<u32> {
    let (head_start, mut risk) = (usize::from(opponent_moves), 0);
    for &set in opposing_sets {
        let shared = (set & plan).len();
        let (outside, steals) = (set.len() - shared, (shared + head_start) / 2);
        if outside + 2 * steals >= plan.len() + head_start || (outside + steals) as i32 > allowed {
            return None;
        }
        risk += 1 << (2 * (set.len() + shared / 2 + 6).saturating_sub(plan.len()).min(12));
    }
    Some(risk)
}

/// Picks a large set of edges that are safe all together, preferring those that the opponent cannot take.
#[inline(always)]
fn pick<M: Mask>(own: &Conflicts<M>, opposing: &Conflicts<M>) -> M {
    let (mut open, mut chosen) = (own.safe, M::EMPTY);
    let mut costs = [0u32; MOST_EDGES];
    for edge in open.edges() {
        let cost = CONTESTED_COST * u32::from(opposing.safe.has(edge))
            + OPPOSING_RIVAL_COST * opposing.rivals[edge].len() as u32
            + LARGER_CONFLICT_COST * u32::from(own.in_larger[edge]);
        costs[edge] = cost * MOST_EDGES as u32 + edge as u32;
    }
    while !open.is_empty() {
        let mut best = u32::MAX;
        for edge in open.edges() {
            let rivals = own.rivals[edge] & open;
            let cost =
                RIVAL_COST * rivals.len() as u32 + UNCONTESTED_RIVAL_COST * (rivals & !opposing.safe).len() as u32;
            best = best.min(cost * MOST_EDGES as u32 + costs[edge]);
        }
        let edge = best as usize % MOST_EDGES;
        open = own.open_after(open, chosen, edge);
        chosen |= M::of(edge);
    }
    chosen
}
