use crate::{ample, check_result, random_rules, strategy_game, wins};
use ramsey_rules::{Coloring, Game, Goal, Graph, Move, Position, Rules};
use ramsey_run::Run;
use ramsey_strategy::{
    CheckResult, Exception, Feature, Otherwise, Playbook, Prefer, Problem, Rule, SearchOptions, Seat, Strategy, search,
    winning_seat, write_certificate,
};
use ramsey_testkit::seeded;
use rand::seq::IteratorRandom;
use std::collections::BTreeSet;

/// Whether this many more exceptions can make the strategy win. One must lie on any game that it does not win.
fn can_be_mended(game: &Game, strategy: &Strategy, spare: usize) -> bool {
    let CheckResult::Fails(found, _) = check_result(game, strategy) else { return true };
    let mut position = game.start();
    found.moves.iter().filter(|_| spare > 0).any(|&played| {
        let here = position;
        position = game.after(&here, played);
        let class = |coloring| game.canonical(coloring).0;
        let is_learned = strategy.exceptions.iter().any(|known| class(&known.coloring) == class(here.coloring()));
        let mends = |step| {
            let Move::Color(edge, _) = step else { unreachable!() };
            let mut mended = strategy.clone();
            mended.exceptions.push(Exception { coloring: *here.coloring(), edge, line: 0 });
            can_be_mended(game, &mended, spare - 1)
        };
        here.mover() == strategy.player && !is_learned && game.moves(&here).into_iter().any(mends)
    })
}

fn assert_wins_with_certificate(seat: Seat, strategy: &Strategy) {
    assert!(matches!(check_result(seat.game, strategy), CheckResult::Wins(coverage) if coverage.unreached.is_empty()));
    let file = tempfile::NamedTempFile::new().unwrap();
    let claim = write_certificate(&Playbook::new(seat, strategy).unwrap(), file.path(), &ample()).unwrap();
    assert!(claim.forces(seat.opponent()) && !claim.forces(seat.player));
    ramsey_check::check(file.reopen().unwrap(), &ramsey_check::Options::default()).unwrap();
}

#[test]
fn no_strategy_has_fewer_exceptions_than_the_minimized_one() {
    let (budget, mut confirmed) = (ample(), 0);
    for seed in 0..80 {
        let random = &mut seeded(seed);
        let (game, rules) = (strategy_game(random, 8), random_rules(random, 2));
        let Ok(seat) = winning_seat(&game, &budget) else { continue };
        let run = Run::alone(&budget);
        let found = Problem::new(seat, Otherwise::Follow(&rules), run).unwrap().minimize(100_000, seed, run);
        assert_wins_with_certificate(seat, &found.strategy);
        let size = found.strategy.exceptions.len();
        assert_eq!(found.reported_bound, size, "seed {seed}");
        if (1..=3).contains(&size) {
            assert!(
                !can_be_mended(&game, &Strategy { exceptions: Vec::new(), ..found.strategy }, size - 1),
                "seed {seed}"
            );
            confirmed += usize::from(size > 1);
        }
    }
    assert!(confirmed >= 5, "{confirmed}");
}

/// The fewest classes of any strategy that names a move wherever it must, if that is below `best`.
fn smallest_table(seat: Seat, mut open: Vec<Position>, mut known: BTreeSet<Coloring>, best: &mut usize) {
    let game = seat.game;
    while let Some(position) = open.pop() {
        let successors = game.moves(&position).into_iter().map(|step| game.after(&position, step));
        match game.end(&position) {
            Some(end) if end.loser == Some(seat.opponent()) => {}
            Some(_) => return,
            None if position.mover() != seat.player => open.extend(successors),
            None if !known.insert(game.canonical(position.coloring()).0) => {}
            None if known.len() >= *best => return,
            None => {
                return successors
                    .for_each(|next| smallest_table(seat, [&open[..], &[next]].concat(), known.clone(), best));
            }
        }
    }
    *best = known.len().min(*best);
}

#[test]
fn a_complete_strategy_is_the_smallest_table() {
    let (budget, mut largest) = (ample(), 0);
    for seed in 0..40 {
        let game = strategy_game(&mut seeded(seed), 6);
        let Ok(seat) = winning_seat(&game, &budget) else { continue };
        let run = Run::alone(&budget);
        let found = Problem::new(seat, Otherwise::Never, run).unwrap().minimize(100_000, seed, run);
        let size = found.strategy.exceptions.len();
        assert!(
            matches!(check_result(&game, &found.strategy), CheckResult::Wins(coverage) if coverage.classes == size)
        );
        if size <= 6 {
            let mut best = size + 1;
            smallest_table(seat, vec![game.start()], BTreeSet::new(), &mut best);
            assert_eq!((best, found.reported_bound), (size, size), "seed {seed}");
            largest = largest.max(size);
        }
    }
    assert!(largest >= 4);
}

/// Holds a search to `check` on every list, and returns the length at which it ended.
fn search_and_compare(seat: Seat, features: Vec<Feature>, most_rules: usize) -> usize {
    let both_ways = |&feature| [Prefer::Most, Prefer::Fewest].map(|prefer| Rule { feature, prefer });
    let rules: BTreeSet<Rule> = features.iter().flat_map(both_ways).collect();
    let options = SearchOptions { features, most_rules, tries: 50, seed: 0 };
    let (mut lists, mut most_exceptions) = (vec![Vec::new()], usize::MAX);
    let mut found = Vec::new();
    let keep = |best| {
        found.push(best);
        Ok::<(), ramsey_run::RunError>(())
    };
    assert!(search(seat, &options, Run::alone(&ample()), keep).unwrap() && !found.is_empty());
    for best in found {
        lists = lists.iter().flat_map(|list| rules.iter().map(|&rule| [&list[..], &[rule]].concat())).collect();
        let bare = |list: &Vec<Rule>| Strategy { player: seat.player, rules: list.clone(), exceptions: Vec::new() };
        let winners = lists.iter().filter(|list| wins(seat.game, &bare(list))).count() as u64;
        assert_eq!(best.exception_free_lists, Some(winners), "{}", seat.game);
        assert_eq!(best.strategy.exceptions.is_empty(), winners > 0, "{}", seat.game);
        assert!(best.strategy.exceptions.len() <= most_exceptions, "{}", seat.game);
        assert_wins_with_certificate(seat, &best.strategy);
        most_exceptions = best.strategy.exceptions.len();
    }
    lists[0].len()
}

#[test]
fn the_search_finds_the_lists_that_checking_them_all_does() {
    let named = |name: &str| name.parse::<Feature>().unwrap();
    for seed in 0..40 {
        let random = &mut seeded(seed);
        let game = strategy_game(random, 8);
        let Ok(seat) = winning_seat(&game, &ample()) else { continue };
        let features = Feature::all().filter(|feature| !feature.is_costly()).choose_multiple(random, 2);
        search_and_compare(seat, [features, vec![named("touches-last-move")]].concat(), 2);
    }
    // Few random games need more than one rule and then no exception. These do.
    for (board, target, length) in [("K5", "K3", 3), ("K2x4", "S3", 2), ("K2x4", "P5", 2)] {
        let mut rules = Rules::preset("sim").unwrap();
        rules.board = Graph::read_board(board, None).unwrap();
        (rules.targets, rules.goal) = (vec![target.parse().unwrap()], Goal::AvoiderEnforcer);
        let game = Game::new(rules).unwrap();
        let features = ["my-degree", "their-degree", "touches-last-move"].map(named).to_vec();
        assert_eq!(search_and_compare(winning_seat(&game, &ample()).unwrap(), features, 4), length);
    }
}
