//! The further rules, each invoked at random amid an honest proof: what is accepted must be true.
//!
//! These files stay out of the corpus, which is for checkers of the core rules.

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::plain::{Game, Solver, State, Statement, is_prover};
use crate::random::{self, Random, permutation, seeded};
use crate::trials::{assert_refused, honest, mostly_of_one_edge, tally, uncolored, verdict};
use crate::writer::{lemma_head, number};

#[test]
fn forgetting_equates_only_positions_that_play_alike() {
    let (accepted, lies) = tally(1200, random::game, |solver, statement, random| {
        let (game, mut other) = (solver.game.clone(), solver.game.start.clone());
        for _ in 0..random.random_range(1..=2) {
            let pair = random.random_range(0..other.cells.len());
            let colors = if game.board.has[pair] { game.targets.len() as u8 } else { 0 };
            other.cells[pair] = random.random_range(0..=colors);
        }
        if random.random_bool(0.2) {
            (other.mover, other.taken) = (random.random_range(0..game.turns.len()), 0);
        }
        let state = solver.state(other.clone());
        let mut maps = Vec::new();
        for size in [game.board.size, if game.shared { game.targets.len() } else { 0 }] {
            maps.extend(if random.random_bool(0.2) { permutation(random, size) } else { (0..size).collect() });
        }
        let maps = maps.into_iter().map(|image| image as u8).collect();
        let is_provable = solver.holds(statement, &state);
        is_provable
            .then(|| [lemma_head(&other), vec![3, 0], honest(solver, statement, &state), vec![0, 3, 1], maps].concat())
    });
    assert!(accepted > 200 && lies > 200, "{accepted} {lies}");
}

#[test]
fn dominance_never_hides_the_only_good_move() {
    let (accepted, lies) = tally(4000, random::game, |solver, statement, random| {
        let game = solver.game.clone();
        let (moves, edges) = (solver.moves(&game.start), uncolored(&game));
        let pair_of = |step: usize| Some(step.checked_sub(16)? / if game.shared { game.targets.len() } else { 1 });
        // Leave out every move that refutes the statement, and one more.
        let refutations = moves.iter().filter(|(_, next)| !solver.holds(statement, next));
        let mut left_out: Vec<usize> = refutations.map(|&(step, _)| pair_of(step)).collect::<Option<_>>()?;
        left_out.extend(edges.choose(random).filter(|_| left_out.is_empty()));
        left_out.dedup();
        let mut part = vec![0, 4, left_out.len() as u8];
        for &pair in &left_out {
            part.extend([pair as u8, *edges.choose(random)? as u8]);
        }
        let kept = moves.iter().filter(|&&(step, _)| pair_of(step).is_none_or(|pair| !left_out.contains(&pair)));
        part.extend(kept.flat_map(|(_, next)| honest(solver, statement, next)));
        Some(part)
    });
    assert!(accepted > 200 && lies > 200, "{accepted} {lies}");
}

/// A part that is one step of `counting` or `lasting`, with any plan.
fn random_duel(step: usize, solver: &Solver, statement: Statement, random: &mut Random) -> Vec<u8> {
    let mut plan = uncolored(&solver.game);
    plan.shuffle(random);
    plan.truncate(random.random_range(0..=plan.len()));
    let head = [0, step, plan.len()].into_iter().chain(plan.clone()).map(|number| number as u8).collect();
    plan.sort_unstable();
    let (prover, start) = (usize::from(is_prover(statement, 1)), solver.game.start.clone());
    let duel = RandomDuel { solver, plan, opponent: (2 - prover as u8).min(solver.game.targets.len() as u8) };
    let rest = if start.mover == prover { duel.reply(start.cells, random) } else { duel.steals(start.cells, random) };
    [head, rest].concat()
}

#[test]
fn counting_and_lasting_accept_only_plans_that_hold() {
    for step in [5, 7] {
        let forge =
            |solver: &mut Solver, statement, random: &mut Random| Some(random_duel(step, solver, statement, random));
        let (accepted, lies) = tally(3000, |random| mostly_of_one_edge(&["avoid"], random), forge);
        assert!(accepted > 100 && lies > 200, "{accepted} {lies}");
    }
}

/// A proof in the core rules of a statement with this much room, if it is true.
fn honest_within(solver: &Solver, statement: Statement, state: &State, room: i32) -> Option<Vec<u8>> {
    let ends_with = |loser: Option<usize>| ((loser == Some(statement.0)) == statement.1).then(Vec::new);
    let position = match state {
        _ if room < 0 => return ends_with(None),
        State::Over(loser) => return ends_with(*loser),
        State::Open(position) => position,
    };
    let moves = solver.moves(position);
    if moves.is_empty() {
        return ends_with(Some(position.mover));
    }
    let mut proofs = moves
        .iter()
        .map(|(step, next)| Some((*step, honest_within(solver, statement, next, room - i32::from(*step != 2))?)));
    let proof = match is_prover(statement, position.mover) {
        true => proofs.find_map(|found| found.map(|(step, proof)| [number(step), proof].concat()))?,
        false => [vec![0], proofs.map(|found| Some(found?.1)).collect::<Option<Vec<_>>>()?.concat()].concat(),
    };
    Some(if room == 0 { Vec::new() } else { proof })
}

#[test]
fn a_length_is_accepted_just_if_it_is_true_whatever_duel_stands_for_half_of_it() {
    let (mut random, mut honest, mut forged, mut lies) = (seeded(8), 0, 0, 0);
    for round in 0..3000 {
        let game = if round % 4 == 0 { random::game(&mut random) } else { mostly_of_one_edge(&["avoid"], &mut random) };
        let mut solver = Solver::new(&game);
        let (claim, start) = (solver.true_claim(), solver.state(game.start.clone()));
        let Some(loser) = ["second", "first"].iter().position(|&winner| winner == claim) else { continue };
        if [("maker-breaker", 0), ("avoider-enforcer", 1)].contains(&(&*game.goal, loser)) {
            continue;
        }
        let colored = game.start.cells.iter().filter(|&&cell| cell != 0).count();
        for length in colored.max(1)..=colored + uncolored(&game).len() {
            let (room, statements) = ((length - colored) as i32, [(loser, true), (loser, false)]);
            let part = |half: usize| honest_within(&solver, statements[half], &start, room - half as i32);
            let parts = [0, 1].map(|half| part(half).map(|proof| [vec![0], proof].concat()));
            let verdict = |parts: [&[u8]; 2]| verdict(&game, &format!("{claim}\nlength {length}"), &parts.concat());
            if let [Some(loses), Some(escapes)] = &parts {
                assert_eq!(verdict([loses, escapes]), Ok(()), "{}", game.header(&claim));
                honest += 1;
            }
            for (half, step) in [(0, 5), (1, 5), (1, 7)].repeat(3) {
                let Some(other) = &parts[1 - half] else { continue };
                let duel = random_duel(step, &solver, statements[half], &mut random);
                let is_accepted = verdict(if half == 0 { [&duel, other] } else { [other, &duel] }).is_ok();
                assert!(!is_accepted || parts[half].is_some(), "{}{length} {duel:?}", game.header(&claim));
                (forged, lies) = (forged + usize::from(is_accepted), lies + usize::from(parts[half].is_none()));
            }
        }
    }
    assert!(honest > 200 && forged > 200 && lies > 200, "{honest} {forged} {lies}");
}

#[test]
fn zones_and_blocking_accept_only_what_is_true() {
    for step in [8, 9] {
        let pick_game = |random: &mut Random| mostly_of_one_edge(&["achieve", "maker-breaker"], random);
        let (accepted, lies) = tally(6000, pick_game, |solver, _, random| {
            let numbers = [vec![0, 0, 0, 1, 2, 2], uncolored(&solver.game)].concat();
            let rest = (0..random.random_range(0..6)).map(|_| *numbers.choose(random).unwrap() as u8);
            Some([0, step].into_iter().chain(rest).collect())
        });
        assert!(accepted > 20 && lies > 200, "{accepted} {lies}");
    }
}

#[test]
fn a_cited_attack_or_block_must_fit_the_position() {
    // Maker needs three edges that meet, and has AB on K5. Breaker is to move, and cannot spoil both A and B.
    let mut game = Game { goal: "maker-breaker".into(), ..Game::sim(5) };
    game.targets
        .iter_mut()
        .for_each(|target| (target.size, target.has) = (4, vec![true, true, false, true, false, false]));
    (game.start.cells[0], game.start.mover) = (1, 1);
    let attacks = |map: [u8; 5]| [&[0, 8, 0, /* AC, then AD or AE */ 0, 1, 2, 3, 6, /* cited */ 1][..], &map].concat();
    assert_eq!(verdict(&game, "first", &attacks([1, 0, 2, 3, 4])), Ok(()));
    assert_refused(&game, "first", &attacks([2, 1, 0, 3, 4]), "edges that Maker lacks");
    assert_refused(&game, "second", &attacks([1, 0, 2, 3, 4]), "the second player losing");
    assert_refused(&game, "first", &[0, 8, 2, 1, 3], "no threat");
    // Breaker cannot take Maker's edge, and after any other the copies at A or B still weigh too much.
    assert_refused(&game, "second", &[0, 9, 0], "cannot take pair 0");
    assert_refused(&game, "second", &[0, 9, 1, 1, 0, 1, 2, 3, 4], "none such");
}

/// Writes duels that have the right form, whether or not they are won.
struct RandomDuel<'a> {
    solver: &'a Solver,
    plan: Vec<usize>,
    /// The cell of the opponent's color.
    opponent: u8,
}

impl RandomDuel<'_> {
    /// The cells after each steal.
    fn open(&self, cells: &[u8]) -> Vec<(usize, Vec<u8>)> {
        let stolen = |&pair: &usize| (pair, [&cells[..pair], &[self.opponent], &cells[pair + 1..]].concat());
        let steals = self.plan.iter().filter(|&&pair| cells[pair] == 0).map(stolen);
        steals.filter(|(pair, cells)| !self.solver.in_copy(cells, *pair)).collect()
    }

    fn steals(&self, cells: Vec<u8>, random: &mut Random) -> Vec<u8> {
        if random.random_bool(0.3) {
            return vec![0];
        }
        [1].into_iter().chain(self.open(&cells).into_iter().flat_map(|(_, cells)| self.reply(cells, random))).collect()
    }

    fn reply(&self, mut cells: Vec<u8>, random: &mut Random) -> Vec<u8> {
        let open = self.open(&cells);
        let place = (!open.is_empty()).then(|| random.random_range(0..open.len()));
        place.inspect(|&place| cells[open[place].0] = 3 - self.opponent);
        place.map(|place| place as u8).into_iter().chain(self.steals(cells, random)).collect()
    }
}

#[test]
fn counting_knows_that_the_board_may_fill() {
    // Red has BC CD DE EA and blue has AC EB BD DA. Each has one safe edge, and then the board is full.
    let mut game = Game::sim(5);
    game.start.cells = vec![0, 2, 1, 2, 2, 1, 1, 2, 0, 1];
    assert_eq!(Solver::new(&game).true_claim(), "draw");
    assert_refused(&game, "second", &[0, 5, 1, 8, 0], "full board");
    game.stuck = true;
    assert_eq!(verdict(&game, "second", &[0, 5, 1, 8, 0]), Ok(()));
}

#[test]
fn counting_needs_a_plan_of_distinct_safe_edges_and_every_steal() {
    // Whoever has two edges that meet loses. Red has AB on K4.
    let mut game = Game::sim(4);
    game.start.cells = vec![1, 0, 0, 0, 0, 0];
    (game.start.mover, game.stuck) = (1, true);
    game.targets.iter_mut().for_each(|target| target.has = vec![true, true, false]);
    // Blue's plan is CD, which is red's only safe edge.
    assert_eq!(verdict(&game, "second", &[0, 5, 1, 5, 0, 1]), Ok(()));
    assert_refused(&game, "second", &[0, 5, 1, 5, 1, 1], "not one of the plan's open edges");
    assert_refused(&game, "second", &[0, 5, 1, 5, 0, 2], "not with 0 or 1");
    assert_refused(&game, "second", &[0, 5, 1, 1, 1], "can outlast");
    assert_refused(&game, "second", &[0, 5, 2, 1, 1, 1], "twice");
    assert_refused(&game, "second", &[0, 5, 2, 1, 2, 1], "completes a target");
    assert_refused(&game, "first", &[0, 5, 1, 5, 1], "can outlast");
}

#[test]
fn forged_files_cannot_make_the_checker_run_on() {
    assert_refused(&Game::sim(12), "second", &[0, 5, 0], "over 64 safe edges");
    assert_refused(&Game::sim(4), "second", &[0, 3, 0, 3, 0], "twice over");
    let mut game = Game::sim(22);
    (game.shared, game.stuck, game.targets) = (true, true, vec![Game::sim(5).board]);
    assert_refused(&game, "second", &[0, 6], "over 8192 copies");
}

#[test]
fn nimbers_need_every_move_and_their_own_kind_of_game() {
    // One color on a triangle: any two edges can be taken, so the start has nimber 0 and what a move leaves has 1.
    let mut game = Game::sim(3);
    (game.shared, game.stuck) = (true, true);
    game.targets.truncate(1);
    let proof = |changes: &[(usize, u8)]| {
        let mut body =
            vec![0, 6, 0, 0, /* AB */ 0, 0, 1, 0, 0, /* AC */ 0, 1, 0, 2, 1, 0, /* BC, then AB */ 1];
        changes.iter().for_each(|&(place, byte)| body[place] = byte);
        body
    };
    assert_eq!(verdict(&game, "second", &proof(&[])), Ok(()));
    assert_refused(&game, "first", &proof(&[]), "has nimber 0");
    assert_refused(&game, "first", &proof(&[(3, 1)]), "leads to nimber 0, not back to 1");
    assert_refused(&game, "second", &proof(&[(6, 0)]), "said to have nimber 0");
    assert_refused(&game, "second", &proof(&[(6, 2)]), "said to have nimber 2");
    assert_refused(&game, "second", &proof(&[(10, 2)]), "none such");
    assert_refused(&game, "second", &proof(&[(12, 1), (13, 2)]), "does not take this sketch");
    assert_refused(&game, "second", &proof(&[(15, 3)]), "not a safe move");

    let amended = |amend: fn(&mut Game)| {
        let mut game = game.clone();
        amend(&mut game);
        game
    };
    assert_refused(&amended(|game| game.stuck = false), "second", &proof(&[]), "cannot fill");
    assert_refused(&amended(|game| game.turns[1] = (1, Some(2))), "second", &proof(&[]), "one edge a turn");
    assert_refused(&Game { stuck: true, ..Game::sim(3) }, "second", &proof(&[]), "shared colors");
}

/// Mostly a game of avoidance with own colors.
fn avoidance(random: &mut Random) -> Game {
    loop {
        let game = random::game(random);
        if !game.shared && game.goal.starts_with("avoid") || random.random_bool(0.05) {
            return game;
        }
    }
}

#[test]
fn outlasting_shows_only_what_is_true() {
    let (accepted, lies) = tally(1500, avoidance, |solver, statement, random| {
        // The players are nearly always of the side that the rule asks for.
        let players = solver.game.turns.len();
        let player = |random: &mut Random, proves: bool| loop {
            let player = random.random_range(0..players);
            if is_prover(statement, player) == proves || random.random_bool(0.02) {
                break player as u8;
            }
        };
        let mut lots: Vec<_> = (0..random.random_range(0..5))
            .map(|_| vec![3 * player(random, true) + random.random_range(0..3), 0])
            .collect();
        let mut cells = solver.game.start.cells.clone();
        for pair in uncolored(&solver.game) {
            let place = random.random_range(0..=2 * lots.len()) / 2;
            let Some(lot) = lots.get_mut(place) else { continue };
            cells[pair] = (lot[0] / 3 + 1).min(solver.game.targets.len() as u8);
            if solver.in_copy(&cells, pair) && random.random_bool(0.9) {
                cells[pair] = 0;
            } else {
                lot[1] += 1;
                lot.push(pair as u8);
            }
        }
        Some([vec![0, 10, player(random, false), lots.len() as u8], lots.concat()].concat())
    });
    assert!(accepted > 500 && lies > 2000, "{accepted} {lies}");
}

#[test]
fn outlasting_needs_safe_lots_a_high_cost_and_a_board_that_cannot_fill() {
    // Whoever has two edges that meet loses. Red has AB on K4, and blue's lot is CD, which is red's only safe edge.
    let mut game = Game::sim(4);
    (game.start.cells, game.start.mover) = (vec![1, 0, 0, 0, 0, 0], 1);
    game.targets.iter_mut().for_each(|target| target.has = vec![true, true, false]);
    assert_eq!(verdict(&game, "second", &[0, 10, 0, 1, 3, 1, 5]), Ok(()));
    assert_refused(&game, "second", &[0, 10, 0, 1, 4, 1, 5], "can outlast");
    assert_refused(&game, "second", &[0, 10, 0, 1, 3, 1, 1], "can outlast");
    assert_refused(&game, "second", &[0, 10, 0, 2, 3, 1, 5, 4, 1, 5], "twice");
    assert_refused(&game, "second", &[0, 10, 0, 2, 3, 1, 5, 4, 1, 1], "completes a target");
    assert_refused(&game, "second", &[0, 10, 0, 1, 0, 1, 5], "a prover's");
    assert_refused(&game, "second", &[0, 10, 1, 0], "no prover");
    assert_refused(&game, "second", &[0, 10, 0, 7], "over 6 lots");
    game.turns[0] = (1, Some(9));
    assert_refused(&game, "second", &[0, 10, 0, 0], "at most 8 edges");

    // Each has one safe edge, and then the board is full.
    let mut game = Game::sim(5);
    game.start.cells = vec![0, 2, 1, 2, 2, 1, 1, 2, 0, 1];
    assert_refused(&game, "second", &[0, 10, 0, 1, 3, 1, 8], "full board");
    assert_refused(&Game::sim(12), "second", &[0, 10, 0, 0], "over 64 safe edges");
}

#[test]
fn outlasting_works_out_a_race_of_six_large_lots() {
    // No target fits, so every edge is open to blue, and the race has a million states. Each must be valued only once.
    let mut game = Game::sim(11);
    (game.stuck, game.turns) = (true, vec![(1, Some(8)); 2]);
    game.targets.fill(Game::sim(12).board);
    let lots = (0..6).flat_map(|lot| [1, 6].into_iter().chain(6 * lot..6 * lot + 6));
    assert_refused(&game, "first", &Vec::from_iter([0, 10, 1, 6].into_iter().chain(lots)), "can outlast");
}

/// What each copy of the player's target lacks, if none is complete.
pub fn lacks_of(game: &Game, player: usize) -> Option<Vec<u32>> {
    let cells = &game.start.cells;
    let is_usable = |&pair: &usize| game.board.has[pair] && [0, player as u8 + 1].contains(&cells[pair]);
    let copies = game.targets.get(player)?.copies(game.board.size).into_iter();
    let lack = |copy: Vec<usize>| copy.into_iter().filter(|&pair| cells[pair] == 0).map(|pair| 1 << pair).sum();
    let lacks: Vec<u32> = copies.filter(|copy| copy.iter().all(is_usable)).map(lack).collect();
    (!lacks.contains(&0)).then_some(lacks)
}

fn edges(lacks: &[u32]) -> Vec<u32> {
    (0..32).filter(|edge| lacks.iter().any(|lack| lack >> edge & 1 == 1)).collect()
}

fn without(lacks: &[u32], edge: u32) -> Vec<u32> {
    lacks.iter().copied().filter(|lack| lack >> edge & 1 == 0).collect()
}

/// Whether `f` is a companion of `e`.
fn follows(lacks: &[u32], e: u32, f: u32) -> bool {
    e != f && lacks.iter().all(|lack| lack >> e & 1 <= lack >> f & 1)
}

pub fn without_twins(mut lacks: Vec<u32>) -> Vec<u32> {
    let has_twin = |lacks: &[u32], e: u32| edges(lacks).iter().any(|&f| follows(lacks, e, f) && follows(lacks, f, e));
    while let Some(edge) = edges(&lacks).into_iter().find(|&edge| has_twin(&lacks, edge)) {
        lacks = without(&lacks, edge);
    }
    lacks
}

/// An `avoid` as the format has it, with random moves of Avoider. It takes no notice of dead edges that lose.
fn random_avoid(mut lacks: Vec<u32>, mut is_last: bool, random: &mut Random) -> Vec<u8> {
    while let Some(dead) = lacks.iter().find(|lack| lack.is_power_of_two()) {
        (lacks, is_last) = (without(&lacks, dead.ilog2()), true);
    }
    let lacks = without_twins(lacks);
    if lacks.iter().map(|lack| 0.5f64.powi(lack.count_ones() as i32)).sum::<f64>() < if is_last { 0.5 } else { 1.0 } {
        return Vec::new();
    }
    let lacked = edges(&lacks);
    if (lacked.len() % 2 == 1) == is_last {
        let edge = *lacked.choose(random).unwrap();
        let rest = random_avoid(lacks.iter().map(|lack| lack & !(1 << edge)).collect(), is_last, random);
        return [vec![edge as u8], rest].concat();
    }
    let best = lacked.iter().filter(|&&f| !lacked.iter().any(|&e| follows(&lacks, e, f)));
    [0].into_iter().chain(best.flat_map(|&edge| random_avoid(without(&lacks, edge), is_last, random))).collect()
}

#[test]
fn avoiding_shows_only_what_is_true() {
    let pick_game = |random: &mut Random| loop {
        let game = avoidance(random);
        if game.turns == [(1, Some(1)); 2] && !game.stuck || random.random_bool(0.02) {
            break game;
        }
    };
    let played = std::cell::Cell::new(0);
    let (accepted, lies) = tally(1500, pick_game, |solver, statement, random| {
        let (game, avoider) = (&solver.game, usize::from(is_prover(statement, 1)));
        let is_last = (game.start.mover == avoider) == (uncolored(game).len() % 2 == 1);
        let avoid = random_avoid(lacks_of(game, avoider)?, is_last, random);
        played.set(played.get() + usize::from(!avoid.is_empty()));
        Some([vec![0, 11], avoid].concat())
    });
    assert!(accepted > 500 && lies > 2000 && played.get() > 200, "{accepted} {lies} {played:?}");
}

#[test]
fn avoiding_needs_the_right_prover_lacked_edges_and_no_dead_edge_too_many() {
    // Red avoids a triangle on K4, has AB, and is not last.
    let mut game = Game { goal: "avoider-enforcer".into(), ..Game::sim(4) };
    (game.start.cells, game.start.mover) = (vec![1, 0, 0, 0, 0, 0], 1);
    assert_eq!(verdict(&game, "first", &[0, 11]), Ok(()));
    assert_refused(&game, "second", &[0, 11], "a full board suits");
    // If red is to move, and so is last, a dead edge loses. One comes of AC, and of CD, blue's AC and AD.
    game.start.mover = 0;
    assert_refused(&game, "first", &[0, 11, 5, 0, 3], "is left an edge");
    assert_refused(&game, "first", &[0, 11, 1], "is left an edge");
    assert_refused(&game, "first", &[0, 11, 0], "no copy lacks");
    assert_refused(&game, "first", &[0, 11, 5, 1, 0, 1, 2, 3], "none such");
    assert_refused(&Game { stuck: true, ..Game::sim(4) }, "second", &[0, 11], "the ending `draw`");
}
