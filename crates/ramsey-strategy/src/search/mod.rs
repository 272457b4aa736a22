//! Searching for short lists of by-eye rules that need few exceptions.
//!
//! For each length, a sweep looks through all lists for those that need none. Failing that, annealing finds lists
//! with a low estimate, and the MaxSAT search settles the best of them. The work is split into a fixed number of
//! seeded parts, so the result does not depend on the number of threads.

mod anneal;
mod estimate;
mod sweep;

use crate::arena::{Arena, Mask};
use crate::minimize::{Effort, improve, size};
use crate::{Feature, Prefer, Rule, Seat, Strategy};
use estimate::Estimator;
use ramsey_run::{Budget, Run, RunError};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

const CONFLICTS_PER_FINALIST: u64 = 5000;

pub struct SearchOptions {
    pub features: Vec<Feature>,
    pub most_rules: usize,
    /// Lists tried for each length by annealing, and by the sweep after each first rule.
    pub tries: u64,
    pub seed: u64,
}

pub struct Findings {
    /// By rising number of rules, up to the first that needs no exception.
    pub best: Vec<Best>,
    pub ran_out_of_time: bool,
}

pub struct Best {
    pub strategy: Strategy,
    /// How many lists of this length win with no exception; `None` if the sweep could not try them all.
    pub exception_free_lists: Option<u64>,
}

pub fn search(seat: Seat, options: &SearchOptions, run: Run) -> Result<Findings, RunError> {
    let mut features = options.features.clone();
    features.sort();
    features.dedup();
    if let Some(feature) = features.iter().find(|feature| feature.is_costly()) {
        return Err(RunError::Unsupported(format!("{feature} is costly, and the search is for by-eye rules")));
    }
    let both_ways = |&feature| [Prefer::Most, Prefer::Fewest].map(|prefer| Rule { feature, prefer });
    let rules: Vec<Rule> = features.iter().flat_map(both_ways).collect();
    let arena = Arena::new(seat, &features, false, run)?;
    let mut seeds = Pcg64Mcg::seed_from_u64(options.seed);
    let mut findings = Findings { best: Vec::new(), ran_out_of_time: false };
    for length in (1..=options.most_rules).take_while(|_| !rules.is_empty()) {
        run.progress.begin(&format!("Trying lists of {length}"), None);
        // Under a time limit each length and each stage gets its share, or the first would use it all.
        let budget = run.budget.share_of_time(1.0 / (options.most_rules - length + 1) as f64);
        let (sweeping, annealing) = (budget.share_of_time(0.3), budget.share_of_time(0.8));
        let swept = sweep::sweep(&arena, &rules, length, options.tries, &sweeping);
        findings.ran_out_of_time |= sweeping.poll().is_err();
        let strategy = match swept.first {
            Some(list) => arena.strategy(&list, &[]),
            None => {
                let shorter = findings.best.last().map(|best| &best.strategy);
                let start = shorter.map_or(&[][..], |strategy| &strategy.rules);
                let finalists = anneal::finalists(&arena, &rules, start, options.tries, &mut seeds, &annealing);
                findings.ran_out_of_time |= annealing.poll().is_err();
                let settled = settle(&arena, &finalists, &budget);
                findings.ran_out_of_time |= budget.poll().is_err();
                settled
            }
        };
        let is_last = strategy.exceptions.is_empty() || run.budget.poll().is_err();
        findings.best.push(Best { strategy, exception_free_lists: swept.is_complete.then_some(swept.winners) });
        if is_last {
            break;
        }
    }
    Ok(findings)
}

/// The list that needs the fewest exceptions, with them. The earliest wins a tie.
fn settle(arena: &Arena, finalists: &[Vec<Rule>], budget: &Budget) -> Strategy {
    let mut estimator = Estimator::new(arena);
    let mut best: Option<Strategy> = None;
    for list in finalists {
        let enough = best.as_ref().map_or(usize::MAX, |best| best.exceptions.len());
        let allowed: Vec<Mask> = (0..arena.turns.len()).map(|turn| arena.allowed(list, turn)).collect();
        let effort = Effort { conflicts: CONFLICTS_PER_FINALIST, budget, enough };
        let (learned, _) = improve(arena, &allowed, estimator.learned(list), effort, |_, _| {});
        if size(&learned) < enough {
            best = Some(arena.strategy(list, &learned));
        }
        if budget.poll().is_err() {
            break;
        }
    }
    best.expect("there is a finalist")
}
