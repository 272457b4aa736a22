//! The neighbors of a plan in a local search.

use crate::position::{Conflicts, MOST_EDGES, Mask};

/// Visits the safe sets that trade one edge of `plan` for as many others as then fit. If an edge fits with no trade,
/// it visits only the plan with that edge.
#[inline(always)]
pub fn for_each_swap<M: Mask>(conflicts: &Conflicts<M>, plan: M, mut visit: impl FnMut(M)) {
    // For each other edge, those of the plan that are in every conflict that keeps it out.
    let (mut blockers, mut unblocked) = ([M::EMPTY; MOST_EDGES], conflicts.safe & !plan);
    for edge in unblocked.edges() {
        let rivals = conflicts.rivals[edge] & plan;
        blockers[edge] = if rivals.is_empty() { plan } else { rivals.only_if(rivals.without_first().is_empty()) };
        unblocked &= !M::of(edge).only_if(!rivals.is_empty());
    }
    for &conflict in conflicts.larger.all() {
        let missing = conflict & !plan;
        if missing.without_first().is_empty() {
            blockers[missing.first()] &= conflict;
            unblocked &= !missing;
        }
    }
    if !unblocked.is_empty() {
        return visit(plan | M::of(unblocked.first()));
    }
    let (mut freed, mut leaving) = ([M::EMPTY; MOST_EDGES], M::EMPTY);
    for edge in (conflicts.safe & !plan).edges() {
        leaving |= blockers[edge];
        for blocker in blockers[edge].edges() {
            freed[blocker] |= M::of(edge);
        }
    }
    for blocker in leaving.edges() {
        for mut edge in freed[blocker].edges() {
            let (mut open, mut set) = (freed[blocker], plan.without(blocker));
            while !open.is_empty() {
                open = if open == M::of(edge) { M::EMPTY } else { conflicts.open_after(open, set, edge) };
                (set, edge) = (set | M::of(edge), open.first());
            }
            visit(set);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::counting::duel::tests::random_conflicts;
    use rand::Rng;

    #[test]
    fn the_neighbors_are_safe_and_hold_every_trade() {
        let (mut random, mut trades) = (ramsey_testkit::seeded(1), 0);
        for _ in 0..500 {
            let conflicts = random_conflicts(&mut random);
            let mut plan = 0;
            while let Some(edge) = (conflicts.safe & !plan).edges().find(|&edge| conflicts.are_safe(plan | 1 << edge)) {
                for_each_swap(&conflicts, plan, |set| assert_eq!(set, plan | 1 << edge));
                let other = plan | random.random::<u64>() & random.random::<u64>() & conflicts.safe;
                plan = if conflicts.are_safe(other) { other } else { plan | 1 << edge };
            }
            let mut sets = Vec::new();
            for_each_swap(&conflicts, plan, |set| sets.push(set));
            assert!(sets.iter().all(|&set| conflicts.are_safe(set) && (plan & !set).len() == 1));
            for (out, edge) in plan.edges().flat_map(|out| (!plan).edges().map(move |edge| (out, edge))) {
                let trade = plan.without(out) | 1 << edge;
                assert_eq!(sets.iter().any(|set| trade & !set == 0), conflicts.are_safe(trade));
                trades += usize::from(conflicts.are_safe(trade));
            }
        }
        assert!(trades > 1000, "{trades}");
    }
}
