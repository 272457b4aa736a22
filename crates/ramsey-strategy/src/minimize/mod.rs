//! The fewest classes to learn by heart, beside some rules or with none.
//!
//! Local search gives a good strategy at once. A MaxSAT search then raises a lower bound until it meets that
//! strategy, finds a better one, which is then minimal, or runs out of effort.

mod descent;
mod encoding;
mod maxsat;

use crate::won_graph::{Mask, WonGraph};
use crate::{Rule, Seat, Strategy};
use encoding::Encoding;
use ramsey_run::{Budget, Run, RunError};

/// What the player does in a position that they have not learned.
#[derive(Clone, Copy)]
pub enum Otherwise<'a> {
    /// Takes any edge that these rules leave. With none, that is any candidate.
    Follow(&'a [Rule]),
    /// There is no such position: every class that is met must be learned.
    Never,
}

/// A game, prepared for minimizing.
pub struct Problem<'a> {
    graph: WonGraph<'a>,
    rules: &'a [Rule],
    allowed: Vec<Mask>,
}

/// What [`Problem::minimize`] found.
pub struct Minimized {
    /// A winning strategy with the fewest exceptions that were found.
    pub strategy: Strategy,
    /// No strategy has fewer exceptions, on the SAT solver's word: it gives no proof that could be checked.
    pub reported_bound: usize,
}

impl<'a> Problem<'a> {
    /// Lists the won positions. Fails if the player has no winning strategy.
    pub fn new(seat: Seat<'a>, otherwise: Otherwise<'a>, run: Run) -> Result<Problem<'a>, RunError> {
        let (rules, learns_all) = match otherwise {
            Otherwise::Follow(rules) => (rules, false),
            Otherwise::Never => (&[][..], true),
        };
        let features: Vec<_> = rules.iter().map(|rule| rule.feature).collect();
        let graph = WonGraph::new(seat, &features, learns_all, run)?;
        let allowed = (0..graph.turns.len()).map(|turn| if learns_all { 0 } else { graph.allowed(rules, turn) });
        Ok(Problem { allowed: allowed.collect(), graph, rules })
    }

    /// The problem in the WCNF format of the MaxSAT Evaluations since 2022. Its optimum is the fewest classes.
    pub fn to_wcnf(&self) -> String {
        Encoding::new(&self.graph, &self.allowed).to_wcnf()
    }

    /// The best strategy that `conflicts` of the SAT solver, and the time in the budget, are enough to find.
    pub fn minimize(&self, conflicts: u64, seed: u64, run: Run) -> Minimized {
        run.progress.begin("Minimizing", None);
        let learned = descent::descend(&self.graph, &self.allowed, seed, &run.budget.share_of_time(0.5));
        let effort = Effort { conflicts, budget: run.budget, enough: usize::MAX };
        let report = |bound, best| run.progress.detail(&format!("from {bound} to {best} classes"));
        let (learned, reported_bound) = improve(&self.graph, &self.allowed, learned, effort, report);
        Minimized { strategy: self.graph.strategy(self.rules, &learned), reported_bound }
    }
}

/// When the MaxSAT search gives up.
#[derive(Clone, Copy)]
pub(crate) struct Effort<'a> {
    pub conflicts: u64,
    pub budget: &'a Budget,
    /// A lower bound this high ends the search.
    pub enough: usize,
}

pub(crate) fn size(learned: &[Option<u8>]) -> usize {
    learned.iter().flatten().count()
}

/// The better of `learned` and what the solver finds, and a lower bound.
pub(crate) fn improve(
    graph: &WonGraph,
    allowed: &[Mask],
    learned: Vec<Option<u8>>,
    effort: Effort,
    report: impl Fn(usize, usize),
) -> (Vec<Option<u8>>, usize) {
    if effort.budget.poll().is_err() {
        return (learned, 0);
    }
    let (encoding, best) = (Encoding::new(graph, allowed), size(&learned));
    let effort = Effort { enough: effort.enough.min(best), ..effort };
    match maxsat::solve(&encoding.formula, effort, |bound| report(bound, best)) {
        (bound, Some(model)) => (graph.learned(&encoding.plan(&model), |turn| allowed[turn]), bound),
        (bound, None) => (learned, bound),
    }
}
