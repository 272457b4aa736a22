//! Searching for short lists of by-eye rules that need few exceptions.
//!
//! For each length, a sweep looks through all lists for those that need none. Failing that, annealing finds lists
//! with a low estimate, and the MaxSAT search settles the best of them. The work is split into a fixed number of
//! seeded parts, so the result does not depend on the number of threads.

mod anneal;
mod estimate;
mod sweep;

use crate::minimize::{Effort, improve, size};
use crate::won_graph::{Mask, WonGraph};
use crate::{Feature, Prefer, Rule, Seat, Strategy};
use estimate::Estimator;
use ramsey_run::{Budget, Run, RunError};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

/// More brings a finalist nearer to its fewest exceptions, and takes longer.
const CONFLICTS_PER_FINALIST: u64 = 5000;

/// What [`search`] tries.
pub struct SearchOptions {
    /// Those that rules may count. None may be costly.
    pub features: Vec<Feature>,
    /// The longest list.
    pub most_rules: usize,
    /// Lists tried for each length by annealing, and by the sweep after each first rule.
    pub tries: u64,
    /// For the annealing.
    pub seed: u64,
}

/// The best that was found with one number of rules.
pub struct Best {
    /// It wins, with its exceptions.
    pub strategy: Strategy,
    /// How many lists of this length win with no exception; `None` if the sweep could not try them all.
    pub exception_free_lists: Option<u64>,
}

/// Gives `found` the best strategy for each number of rules in turn, up to the first that needs no exception.
/// Returns whether the budget let it try all that the options ask.
pub fn search<E: From<RunError>>(
    seat: Seat,
    options: &SearchOptions,
    run: Run,
    mut found: impl FnMut(Best) -> Result<(), E>,
) -> Result<bool, E> {
    let mut features = options.features.clone();
    features.sort();
    features.dedup();
    if let Some(feature) = features.iter().find(|feature| feature.is_costly()) {
        return Err(RunError::Unsupported(format!("{feature} is costly, and the search is for by-eye rules")).into());
    }
    let both_ways = |&feature| [Prefer::Most, Prefer::Fewest].map(|prefer| Rule { feature, prefer });
    let rules: Vec<Rule> = features.iter().flat_map(both_ways).collect();
    let graph = WonGraph::new(seat, &features, false, run)?;
    let mut seeds = Pcg64Mcg::seed_from_u64(options.seed);
    let (mut shorter, mut is_cut_short) = (Vec::new(), false);
    for length in (1..=options.most_rules).take_while(|_| !rules.is_empty()) {
        run.progress.begin(&format!("Trying lists of {length}"), None);
        // Under a time limit each length and each stage gets its share, or the first would use it all.
        let budget = run.budget.share_of_time(1.0 / (options.most_rules - length + 1) as f64);
        let (sweeping, annealing) = (budget.share_of_time(0.3), budget.share_of_time(0.8));
        let swept = sweep::sweep(&graph, &rules, length, options.tries, &sweeping);
        is_cut_short |= sweeping.poll().is_err();
        let strategy = match swept.first {
            Some(list) => graph.strategy(&list, &[]),
            None => {
                let finalists = anneal::finalists(&graph, &rules, &shorter, options.tries, &mut seeds, &annealing);
                is_cut_short |= annealing.poll().is_err();
                let settled = settle(&graph, &finalists, &budget);
                is_cut_short |= budget.poll().is_err();
                settled
            }
        };
        let is_last = strategy.exceptions.is_empty() || run.budget.poll().is_err();
        shorter.clone_from(&strategy.rules);
        found(Best { strategy, exception_free_lists: swept.is_complete.then_some(swept.winners) })?;
        if is_last {
            break;
        }
    }
    Ok(!is_cut_short)
}

/// The list that needs the fewest exceptions, with them. The earliest wins a tie.
fn settle(graph: &WonGraph, finalists: &[Vec<Rule>], budget: &Budget) -> Strategy {
    let mut estimator = Estimator::new(graph);
    let mut best: Option<Strategy> = None;
    for list in finalists {
        let enough = best.as_ref().map_or(usize::MAX, |best| best.exceptions.len());
        let allowed: Vec<Mask> = (0..graph.turns.len()).map(|turn| graph.allowed(list, turn)).collect();
        let effort = Effort { conflicts: CONFLICTS_PER_FINALIST, budget, enough };
        let (learned, _) = improve(graph, &allowed, estimator.learned(list), effort, |_, _| {});
        if size(&learned) < enough {
            best = Some(graph.strategy(list, &learned));
        }
        if budget.poll().is_err() {
            break;
        }
    }
    best.expect("there is a finalist")
}
