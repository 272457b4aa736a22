//! Every list of one length that wins with no exception.
//!
//! Later rules only narrow what earlier ones leave. So a list is extended only if the player could still win by
//! choosing perfectly among its ties, which rules out nearly all lists after two or three rules.

use crate::Rule;
use crate::won_graph::{Mask, WonGraph};
use ramsey_run::Budget;
use rayon::prelude::*;

pub(super) struct Swept {
    /// The first winner in the order of the rules.
    pub first: Option<Vec<Rule>>,
    pub winners: u64,
    pub is_complete: bool,
}

/// Tries at most `tries` lists after each first rule. Leaves out lists in which a rule before the last does nothing.
pub(super) fn sweep(graph: &WonGraph, rules: &[Rule], length: usize, tries: u64, budget: &Budget) -> Swept {
    let candidates: Vec<Mask> = graph.turns.iter().map(|turn| turn.candidates).collect();
    let sweep_from = |&first: &Rule| {
        let swept = Swept { first: None, winners: 0, is_complete: true };
        let (list, answers) = (Vec::new(), vec![(0, false); graph.replies.len()]);
        let mut sweep = Sweep { graph, rules, length, budget, tries_left: tries, list, answers, question: 0, swept };
        sweep.try_next(first, &candidates);
        sweep.swept
    };
    let parts: Vec<Swept> = rules.par_iter().map(sweep_from).collect();
    Swept {
        winners: parts.iter().map(|part| part.winners).sum(),
        is_complete: parts.iter().all(|part| part.is_complete),
        first: parts.into_iter().find_map(|part| part.first),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Ties {
    All,
    Best,
}

struct Sweep<'a> {
    graph: &'a WonGraph<'a>,
    rules: &'a [Rule],
    length: usize,
    budget: &'a Budget,
    tries_left: u64,
    list: Vec<Rule>,
    /// By reply: the number of the question that was last asked of it, and the answer.
    answers: Vec<(u64, bool)>,
    question: u64,
    swept: Swept,
}

impl Sweep<'_> {
    /// Tries the list so far, which leaves `allowed` in each turn, with `rule` and then with all that can follow.
    fn try_next(&mut self, rule: Rule, allowed: &[Mask]) {
        if self.tries_left == 0 || self.budget.poll().is_err() {
            self.swept.is_complete = false;
            return;
        }
        self.tries_left -= 1;
        self.question += 1;
        self.list.push(rule);
        let is_full = self.list.len() == self.length;
        let wins = self.wins(self.graph.start, rule, allowed, if is_full { Ties::All } else { Ties::Best });
        if wins && is_full {
            self.swept.winners += 1;
            self.swept.first.get_or_insert_with(|| self.list.clone());
        } else if wins {
            let kept: Vec<Mask> = (0..allowed.len()).map(|turn| self.graph.keep(rule, turn, allowed[turn])).collect();
            if kept != allowed {
                self.rules.iter().for_each(|&next| self.try_next(next, &kept));
            }
        }
        self.list.pop();
    }

    fn wins(&mut self, reply: usize, rule: Rule, allowed: &[Mask], ties: Ties) -> bool {
        if self.answers[reply].0 != self.question {
            let graph = self.graph;
            let wins = graph.replies[reply].iter().all(|&place| {
                let (turn, kept) = (&graph.turns[place], graph.keep(rule, place, allowed[place]));
                let (mut later, wins) =
                    (turn.replies_to(kept & turn.winning), |next| self.wins(next, rule, allowed, ties));
                if ties == Ties::All { turn.is_safe(kept) && later.all(wins) } else { later.any(wins) }
            });
            self.answers[reply] = (self.question, wins);
        }
        self.answers[reply].1
    }
}
