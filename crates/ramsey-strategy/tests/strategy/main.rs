//! Each routine against a plain twin, on seeded random games.

mod checking;
mod finding;
mod reading;

use ramsey_rules::{Game, Player};
use ramsey_run::{Budget, Run};
use ramsey_strategy::{CheckResult, Feature, Playbook, Prefer, Rule, Seat, Strategy, check};
use ramsey_testkit::{Random, random_game};
use rand::Rng;
use rand::seq::IteratorRandom;

fn ample() -> Budget {
    Budget::with_memory(1 << 30)
}

/// A game that strategies apply to, on a board of `edges` edges or up to three fewer.
fn strategy_game(random: &mut Random, edges: usize) -> Game {
    let fits = |game: &Game| game.edges().len() + 3 >= edges && Seat::new(game, Player::First).is_ok();
    std::iter::repeat_with(|| random_game(random, edges)).find(fits).unwrap()
}

fn random_rules(random: &mut Random, most: usize) -> Vec<Rule> {
    let rule = |random: &mut Random| {
        let last_move = random.random_ratio(1, 6).then(|| "touches-last-move".parse().unwrap());
        let feature = last_move.or(Feature::all().choose(random)).unwrap();
        Rule { feature, prefer: if random.random() { Prefer::Most } else { Prefer::Fewest } }
    };
    (0..random.random_range(0..=most)).map(|_| rule(random)).collect()
}

fn check_result(game: &Game, strategy: &Strategy) -> CheckResult {
    let playbook = Playbook::new(Seat::new(game, strategy.player).unwrap(), strategy).unwrap();
    check(&playbook, Run::alone(&ample())).unwrap()
}

fn wins(game: &Game, strategy: &Strategy) -> bool {
    matches!(check_result(game, strategy), CheckResult::Wins(_))
}
