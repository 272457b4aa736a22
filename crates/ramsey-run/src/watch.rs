//! Stops work that cannot poll its budget.
//!
//! Whether an edge completes a target is a plain `bool` everywhere, but for a long path or cycle the answer can take
//! hours. So the rules call a hook as they search, and this hook unwinds to the nearest [`Budget::watch`].

use crate::{Budget, Limit};
use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::{Duration, Instant};

/// How long work may go on past its limit. Longer lets more of it end in good order, and delays the rest.
const GRACE: Duration = Duration::from_millis(200);

thread_local! {
    /// The budget, and when its limit was first noticed.
    static WATCHED: RefCell<Option<(Budget, Option<Instant>)>> = const { RefCell::new(None) };
}

impl Budget {
    /// Runs `work` on this thread, and abandons it if it is still matching a target soon after the budget has run out.
    pub fn watch<T>(&self, work: impl FnOnce() -> T) -> Result<T, Limit> {
        ramsey_rules::matching::set_hook(unwind_if_overdue);
        let outer = WATCHED.replace(Some((self.clone(), None)));
        let result = catch_unwind(AssertUnwindSafe(work));
        WATCHED.set(outer);
        result.map_err(|payload| *payload.downcast::<Limit>().unwrap_or_else(|panic| resume_unwind(panic)))
    }
}

fn unwind_if_overdue() {
    let overdue = WATCHED.with_borrow_mut(|watched| {
        let (budget, noticed) = watched.as_mut()?;
        budget.poll().err().filter(|_| noticed.get_or_insert_with(Instant::now).elapsed() > GRACE)
    });
    if let Some(limit) = overdue.filter(|_| cfg!(panic = "unwind")) {
        resume_unwind(Box::new(limit));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use ramsey_rules::{Color, Coloring, Edge, Game, Rules};

    #[test]
    fn a_match_that_would_take_years_is_abandoned() {
        let mut rules = Rules::preset("sim").unwrap();
        (rules.board, rules.targets) = (Game::sim(26).unwrap().rules().board, vec!["C26".parse().unwrap()]);
        let game = Game::new(rules).unwrap();
        // The last vertex is bare, so every path is tried in vain.
        let coloring: Coloring = Edge::all(25).skip(1).map(|edge| (edge, Color::Red)).collect();
        let budget = Budget::unlimited();
        budget.cancel.cancel();
        let matching = || game.completes(&coloring, Edge::new(0, 1), Color::Red);
        assert_eq!(budget.watch(matching), Err(Limit::Cancelled));
        assert_eq!(crate::threads::in_pool(2, &budget, || rayon::join(matching, matching)), Err(Limit::Cancelled));
    }
}
