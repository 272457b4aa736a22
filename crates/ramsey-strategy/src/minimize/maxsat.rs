//! Unweighted MaxSAT by the core-guided OLL method, over the SAT solver BatSat.
//!
//! Assume that no cost is paid. An unsatisfiable core of those assumptions shows that one of its costs must be, which
//! raises the bound by one; the core is replaced by the assumption that no more than one is. The first model found
//! pays exactly the bound.

use super::Effort;
use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use ramsey_run::Budget;
use rustc_hash::FxHashMap;

/// Conflicts spent on asking whether a core stays one without a literal. More gives smaller cores, slower.
const CONFLICTS_PER_TRIM: u64 = 1000;

/// A variable, counted from 1, or its negative, as in DIMACS.
pub(super) type Literal = i32;

pub(super) struct Formula {
    pub variables: usize,
    /// They can all be satisfied.
    pub clauses: Vec<Vec<Literal>>,
    /// As few of these as possible should be true.
    pub costs: Vec<Literal>,
}

/// A lower bound on the costs paid, and unless the effort ran out first, a model that meets it, by variable.
pub(super) fn solve(formula: &Formula, effort: Effort, report: impl Fn(usize)) -> (usize, Option<Vec<bool>>) {
    let mut sat = Sat::new(formula, effort);
    let mut costs: Vec<Lit> = formula.costs.iter().map(|&cost| sat.literal(cost)).collect();
    // For "more than k of a core", the literal for "more than k + 1".
    let mut next_cost: FxHashMap<Lit, Lit> = FxHashMap::default();
    let mut bound = 0;
    while bound < effort.enough {
        report(bound);
        let core = match sat.pay_none(&costs, u64::MAX) {
            Answer::Core(core) => sat.trim(core),
            Answer::Model => return (bound, Some(sat.model(formula.variables))),
            Answer::Unknown => break,
        };
        bound += 1;
        costs.retain(|cost| !core.contains(cost));
        costs.extend(core.iter().filter_map(|cost| next_cost.get(cost)));
        let more_than = sat.count(&core, effort.enough - bound + 1);
        costs.extend(more_than.get(1));
        next_cost.extend(more_than.windows(2).map(|pair| (pair[0], pair[1])));
    }
    (bound, None)
}

enum Answer {
    Model,
    /// Costs of which at least one must be paid.
    Core(Vec<Lit>),
    Unknown,
}

struct ConflictCounter<'a> {
    budget: &'a Budget,
    conflicts: u64,
    stop_at: u64,
}

impl Callbacks for ConflictCounter<'_> {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        self.conflicts += u64::from(matches!(kind, ClauseKind::Learnt));
    }

    fn stop(&self) -> bool {
        self.conflicts >= self.stop_at || self.budget.poll().is_err()
    }
}

struct Sat<'a> {
    solver: Solver<ConflictCounter<'a>>,
    most_conflicts: u64,
}

impl<'a> Sat<'a> {
    fn new(formula: &Formula, effort: Effort<'a>) -> Sat<'a> {
        let counter = ConflictCounter { budget: effort.budget, conflicts: 0, stop_at: 0 };
        let mut sat = Sat { solver: Solver::new(SolverOpts::default(), counter), most_conflicts: effort.conflicts };
        sat.literal(formula.variables as Literal);
        // If the budget cuts this short, the solver is never called.
        for clause in formula.clauses.iter().take_while(|_| effort.budget.poll().is_ok()) {
            let mut clause = clause.iter().map(|&literal| sat.literal(literal)).collect();
            sat.solver.add_clause_reuse(&mut clause);
        }
        sat
    }

    fn literal(&mut self, literal: Literal) -> Lit {
        Lit::new(self.solver.var_of_int(literal.unsigned_abs() - 1), literal > 0)
    }

    fn model(&mut self, variables: usize) -> Vec<bool> {
        let mut model = vec![false];
        for variable in 1..=variables {
            let literal = self.literal(variable as Literal);
            model.push(self.solver.value_lit(literal) == lbool::TRUE);
        }
        model
    }

    fn pay_none(&mut self, costs: &[Lit], conflicts: u64) -> Answer {
        let counter = self.solver.cb_mut();
        // A call counts as a conflict, so that many easy calls also use up the effort.
        counter.conflicts += 1;
        counter.stop_at = counter.conflicts.saturating_add(conflicts).min(self.most_conflicts);
        if counter.stop() {
            return Answer::Unknown;
        }
        let assumptions: Vec<Lit> = costs.iter().map(|&cost| !cost).collect();
        match self.solver.solve_limited(&assumptions) {
            answer if answer == lbool::TRUE => Answer::Model,
            answer if answer == lbool::FALSE => Answer::Core(self.solver.unsat_core().to_vec()),
            _ => Answer::Unknown,
        }
    }

    /// Drops the literals of a core that it is easily seen not to need. Small cores keep later calls easy.
    fn trim(&mut self, mut core: Vec<Lit>) -> Vec<Lit> {
        let mut needed = 0;
        while needed < core.len() && core.len() > 1 {
            let rest = [&core[..needed], &core[needed + 1..]].concat();
            match self.pay_none(&rest, CONFLICTS_PER_TRIM) {
                Answer::Core(smaller) => {
                    needed = core[..needed].iter().filter(|cost| smaller.contains(cost)).count();
                    core.retain(|cost| smaller.contains(cost));
                }
                _ => needed += 1,
            }
        }
        core
    }

    /// A totalizer: its literal `k`, of at most `most`, is forced true when more than `k` of `inputs` are.
    fn count(&mut self, inputs: &[Lit], most: usize) -> Vec<Lit> {
        if inputs.len() <= 1 {
            return inputs.to_vec();
        }
        let (left, right) = inputs.split_at(inputs.len() / 2);
        let (left, right) = (self.count(left, most), self.count(right, most));
        let outputs: Vec<Lit> =
            (0..most.min(inputs.len())).map(|_| Lit::new(self.solver.new_var_default(), true)).collect();
        for in_left in 0..=left.len() {
            for in_right in (0..=right.len()).filter(|in_right| (1..=outputs.len()).contains(&(in_left + in_right))) {
                let premises = left[..in_left].last().into_iter().chain(right[..in_right].last());
                let mut clause = premises.map(|&premise| !premise).chain([outputs[in_left + in_right - 1]]).collect();
                self.solver.add_clause_reuse(&mut clause);
            }
        }
        outputs
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::Rng;

    const VARIABLES: Literal = 12;

    #[test]
    fn the_bound_is_the_optimum_of_brute_force() {
        let budget = Budget::with_memory(0);
        for seed in 0..150 {
            let random = &mut ramsey_testkit::seeded(seed);
            // Each clause begins with a variable, so all true is a model.
            let mut literal = |place| {
                random.random_range(1..=VARIABLES) * if place > 0 && random.random_ratio(1, 4) { -1 } else { 1 }
            };
            let clauses = (0..10 + seed / 2).map(|_| (0..3).map(&mut literal).collect()).collect();
            let formula = Formula { variables: VARIABLES as usize, clauses, costs: (2..=VARIABLES).collect() };
            let paid = |model: &[bool]| {
                let holds = |literal: &Literal| model[literal.unsigned_abs() as usize] == (*literal > 0);
                let is_model = formula.clauses.iter().all(|clause| clause.iter().any(holds));
                is_model.then(|| formula.costs.iter().filter(|cost| holds(cost)).count())
            };
            let assignment =
                |bits: u32| (0..=VARIABLES).map(|variable| bits << 1 >> variable & 1 == 1).collect::<Vec<_>>();
            let optimum = (0..1 << VARIABLES).filter_map(|bits| paid(&assignment(bits))).min().unwrap();

            let run = |conflicts, enough| solve(&formula, Effort { conflicts, budget: &budget, enough }, |_| {});
            for enough in [optimum + 1, usize::MAX] {
                let (bound, model) = run(u64::MAX, enough);
                assert_eq!((bound, paid(&model.unwrap())), (optimum, Some(optimum)), "seed {seed}");
            }
            assert_eq!(run(u64::MAX, optimum), (optimum, None), "seed {seed}");
            assert!(run(10, usize::MAX).0 <= optimum, "seed {seed}");
        }
    }
}
