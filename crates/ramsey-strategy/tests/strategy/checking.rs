use crate::{ample, check_result, random_rules, strategy_game};
use ramsey_rules::{Coloring, Edge, Game, Move, Player, Position};
use ramsey_strategy::{CheckResult, Exception, Playbook, Seat, Strategy};
use ramsey_testkit::{BruteForce, Random, random_position, seeded};
use rand::Rng;
use rand::seq::IndexedRandom;
use std::collections::HashSet;

fn edge_of(step: Move) -> Edge {
    let Move::Color(edge, _) = step else { panic!("a turn is one edge") };
    edge
}

/// Every labeled line, with no use of symmetry but to count classes.
struct Plain<'a> {
    playbook: &'a Playbook<'a>,
    values: BruteForce<'a>,
    visited: HashSet<(Position, Option<Edge>)>,
    classes: HashSet<Coloring>,
    erring: HashSet<Coloring>,
    /// Its length, and whether it is a draw.
    shortest_failure: Option<(usize, bool)>,
}

impl Plain<'_> {
    fn is_won(&mut self, position: &Position) -> bool {
        self.values.value(position).outcome.forces(self.playbook.seat.opponent())
    }

    fn moves(&self, position: &Position, last: Option<Edge>) -> Vec<Move> {
        let Seat { game, player } = self.playbook.seat;
        if position.mover() != player {
            return game.moves(position);
        }
        let edges = self.playbook.choose(position, last, &ample()).unwrap().edges;
        edges.into_iter().map(|edge| Move::Color(edge, player.color())).collect()
    }

    fn visit(&mut self, position: Position, last: Option<Edge>) {
        let Seat { game, player } = self.playbook.seat;
        if !self.visited.insert((position, last)) {
            return;
        }
        if let Some(end) = game.end(&position) {
            let failure = (!self.is_won(&position)).then_some((position.layer(), end.loser.is_none()));
            self.shortest_failure = self.shortest_failure.into_iter().chain(failure).min();
            return;
        }
        let class = (position.mover() == player).then(|| game.canonical(position.coloring()).0);
        self.classes.extend(class);
        for step in self.moves(&position, last) {
            let next = game.after(&position, step);
            if self.is_won(&position) && !self.is_won(&next) {
                self.erring.extend(class);
            }
            self.visit(next, class.is_none().then_some(edge_of(step)));
        }
    }
}

fn random_exceptions(random: &mut Random, game: &Game, player: Player) -> Vec<Exception> {
    let (mut exceptions, mut classes) = (Vec::new(), HashSet::new());
    for steps in 0..6 {
        let position = random_position(random, game, steps);
        let is_new = position.mover() == player && classes.insert(game.canonical(position.coloring()).0);
        if let Some(&step) = game.moves(&position).choose(random).filter(|_| is_new && random.random()) {
            exceptions.push(Exception { coloring: *position.coloring(), edge: edge_of(step), line: 0 });
        }
    }
    exceptions
}

#[test]
fn check_agrees_with_playing_every_labeled_line() {
    let (mut won, mut erring, mut drawn, mut unreached) = (0, 0, 0, 0);
    for seed in 0..200 {
        let random = &mut seeded(seed);
        let game = strategy_game(random, if seed < 20 { 3 } else { 8 });
        let player = *game.players().choose(random).unwrap();
        let exceptions = random_exceptions(random, &game, player);
        let strategy = Strategy { player, rules: random_rules(random, 3), exceptions };
        let playbook = Playbook::new(Seat::new(&game, player).unwrap(), &strategy).unwrap();
        let (visited, classes, erring_classes) = Default::default();
        let values = BruteForce::new(&game);
        let mut plain =
            Plain { playbook: &playbook, values, visited, classes, erring: erring_classes, shortest_failure: None };
        plain.visit(game.start(), None);

        let (coverage, failure) = match check_result(&game, &strategy) {
            CheckResult::Wins(coverage) => (coverage, None),
            CheckResult::Fails(found, coverage) => {
                let mut position = game.start();
                for (index, &step) in found.moves.iter().enumerate() {
                    let last = found.moves[..index].last().copied().map(edge_of);
                    assert!(plain.moves(&position, last).contains(&step), "seed {seed}");
                    position = game.play(&position, step).unwrap();
                }
                assert_eq!(game.end(&position), Some(found.end), "seed {seed}");
                (coverage.unwrap(), Some((found.moves.len(), found.end.loser.is_none())))
            }
        };
        let is_unreached =
            |&place: &usize| !plain.classes.contains(&game.canonical(&strategy.exceptions[place].coloring).0);
        assert_eq!(
            coverage.unreached,
            (0..strategy.exceptions.len()).filter(is_unreached).collect::<Vec<_>>(),
            "seed {seed}"
        );
        assert_eq!(
            (failure, coverage.classes, coverage.errors, coverage.is_winnable),
            (plain.shortest_failure, plain.classes.len(), plain.erring.len(), plain.is_won(&game.start())),
            "seed {seed}: {game}\n{strategy}"
        );
        won += usize::from(failure.is_none());
        erring += usize::from(coverage.errors > 0);
        drawn += usize::from(matches!(failure, Some((_, true))));
        unreached += coverage.unreached.len();
    }
    assert!([won, erring, drawn, unreached].iter().all(|&count| count >= 5), "{won} {erring} {drawn} {unreached}");
}

#[test]
fn features_count_what_their_names_say() {
    let game = Game::sim(6).unwrap();
    // Red is the path A-B-C-D and the edge BE; blue is the path E-A-F, and CF. The edge to count for is AD.
    let position = game.read_moves(&game.start(), "AB AE BC AF CD CF BE").unwrap();
    let expected = "their-safe-edges-lost 1, my-safe-edges-lost 2, their-safe-degree 2, my-safe-degree 3, \
        my-degree 2, their-degree 2, degree 4, my-high-degree 2, their-high-degree 1, my-low-degree 0, \
        their-low-degree 1, untouched-ends 0, my-untouched-ends 1, their-untouched-ends 0, mixed-triangles 0, \
        their-triangles 0, my-open-triangles 2, their-open-triangles 2, empty-triangles 0, my-tails 1, \
        their-tails 3, my-bridges 0, their-bridges 1, my-squares 0, their-squares 1, touches-last-move 0";
    for (name, count) in expected.split(", ").map(|pair| pair.split_once(' ').unwrap()) {
        let strategy: Strategy = format!("ramsey strategy 1\nprefer most {name}").parse().unwrap();
        let playbook = Playbook::new(Seat::new(&game, Player::Second).unwrap(), &strategy).unwrap();
        let choice = playbook.choose(&position, "BE".parse().ok(), &ample()).unwrap();
        assert!(choice.steps[0].counts.contains(&("AD".parse().unwrap(), count.parse().unwrap())), "{name}");
    }
}
