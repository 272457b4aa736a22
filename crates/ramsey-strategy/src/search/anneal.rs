//! Simulated annealing over lists of one length.

use super::estimate::Estimator;
use crate::Rule;
use crate::won_graph::WonGraph;
use ramsey_run::Budget;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;
use std::collections::BTreeSet;

/// They share the tries. More explore more widely and use more threads, and each is shorter.
const CHAINS: u64 = 16;
/// The lists that are settled exactly. More make up for a poor estimate, and each costs a MaxSAT search.
const FINALISTS: usize = 64;
/// A list this much worse in proportion is accepted with probability 1/e, at first and at last.
const TEMPERATURES: [f64; 2] = [0.25, 0.05];

/// The lists with the lowest estimates, lowest first. They are one rule longer than `shorter`, where one chain starts.
pub(super) fn finalists(
    graph: &WonGraph,
    rules: &[Rule],
    shorter: &[Rule],
    tries: u64,
    seeds: &mut Pcg64Mcg,
    budget: &Budget,
) -> Vec<Vec<Rule>> {
    let length = shorter.len() + 1;
    let lists = (rules.len() as u64).saturating_pow(length as u32);
    let steps = tries.div_ceil(CHAINS).min(lists);
    let chains: Vec<(u64, Pcg64Mcg)> = (0..CHAINS).map(|chain| (chain, Pcg64Mcg::from_rng(seeds))).collect();
    let run_chain = |(chain, mut random): (u64, Pcg64Mcg)| {
        let mut list = if chain == 0 { shorter.to_vec() } else { Vec::new() };
        list.resize_with(length, || rules[random.random_range(0..rules.len())]);
        anneal(graph, rules, list, steps, random, budget)
    };
    let found: BTreeSet<_> = chains.into_par_iter().flat_map_iter(run_chain).collect();
    // One more rule only breaks ties, so this list needs no more exceptions than the shorter, whatever its estimate.
    let extended = [shorter, &rules[..1]].concat();
    found.into_iter().take(FINALISTS).map(|(_, list)| list).chain([extended]).collect()
}

fn anneal(
    graph: &WonGraph,
    rules: &[Rule],
    mut list: Vec<Rule>,
    steps: u64,
    mut random: Pcg64Mcg,
    budget: &Budget,
) -> BTreeSet<(usize, Vec<Rule>)> {
    let mut estimator = Estimator::new(graph);
    let mut estimate = estimator.estimate(&list);
    let mut best = BTreeSet::from([(estimate, list.clone())]);
    for step in (0..steps).take_while(|_| budget.poll().is_ok()) {
        let next = neighbor(&list, rules, &mut random);
        let next_estimate = estimator.estimate(&next);
        best.insert((next_estimate, next.clone()));
        if best.len() > FINALISTS {
            best.pop_last();
        }
        let [first, last] = TEMPERATURES;
        let temperature = first + (last - first) * step as f64 / steps as f64;
        let gain = (estimate as f64 - next_estimate as f64) / (estimate + 2) as f64;
        if random.random::<f64>() < (gain / temperature).exp() {
            (list, estimate) = (next, next_estimate);
        }
    }
    best
}

/// The list with one rule replaced, moved, or both.
fn neighbor(list: &[Rule], rules: &[Rule], random: &mut Pcg64Mcg) -> Vec<Rule> {
    let mut next = list.to_vec();
    let from = random.random_range(0..list.len());
    let old = next.remove(from);
    let (new, to) = (rules[random.random_range(0..rules.len())], random.random_range(0..list.len()));
    match random.random_range(0..10) {
        0 => next.insert(to, old),
        1..5 => next.insert(from, new),
        _ => next.insert(to, new),
    }
    next
}
