//! Rows against lists of copies, on every vertex and pair that they can hold.

use super::rows::{Ends, Rows, ends};
use crate::abdada::{Round, Worker};
use crate::impartial::search::NimberSearch;
use crate::position::Mask;
use crate::position::{MOST_EDGES, Residual, ResidualSpace, Sketch, Space};
use crate::transposition::TranspositionTable;
use ramsey_rules::{Color, Edge, Game, Graph, Rules};
use ramsey_run::cpu::Avx2;
use ramsey_testkit::{Random, or_skip, seeded};
use rand::Rng;
use rand::seq::IteratorRandom;
use std::collections::BTreeSet;

fn space_on(order: usize) -> ResidualSpace<u128> {
    let mut rules = Rules::preset("hajnal").unwrap();
    rules.board = Graph::complete(order).unwrap();
    let game = Game::new(rules).unwrap();
    ResidualSpace::new(&game, &game.start(), false).unwrap()
}

/// The positions of one random game.
fn game_of(space: &ResidualSpace<u128>, random: &mut Random) -> Vec<Residual<u128>> {
    let next = |node: &Residual<u128>| {
        let mut child = Residual::default();
        space.follow(node, (node.sketch.live().edges().choose(random)?, 0), &mut child);
        Some(child)
    };
    std::iter::successors(Some(space.node(&space.game.start(), None)), next).collect()
}

/// The safe and the colored edges of some components.
fn planes(sketch: Sketch<u128>) -> [u128; 2] {
    [sketch.safe[0], sketch.colored[0]]
}

fn linked(space: &ResidualSpace<u128>, node: &Residual<u128>) -> Sketch<u128> {
    node.sketch.within(space.components(node).0.iter().fold(0, |all, component| all | component))
}

#[test]
fn moves_and_components_are_those_of_the_lists_of_copies() {
    let Some(avx2) = or_skip(Avx2::detect()) else { return };
    let (mut random, mut splits, mut twins) = (seeded(1), 0, 0);
    for order in (3..=16).cycle().take(140) {
        let (space, sim) = (space_on(order), Game::sim(order).unwrap());
        for node in game_of(&space, &mut random).iter().filter(|node| !node.copies[0].all().is_empty()) {
            let (sketch, (components, loose)) = (linked(&space, node), space.components(node));
            let rows = Rows::of(&sketch, avx2);
            assert_eq!(planes(rows.sketch()), planes(sketch));
            assert_eq!(rows.triangles() as usize, node.copies[0].all().len());
            assert_eq!(rows.split().is_some(), components.len() > 1);
            if let Some([one, rest]) = rows.split() {
                let (own, others): (Vec<u128>, _) =
                    components.iter().partition(|c| c.meets(one.sketch::<u128>().live()));
                assert_eq!(
                    own.iter().map(|&own| planes(sketch.within(own))).collect::<Vec<_>>(),
                    [planes(one.sketch())]
                );
                assert_eq!(planes(rest.sketch()), planes(sketch.within(others.iter().fold(0, |all, c| all | c))));
                splits += 1;
            }
            let class_after = |edge: Ends| {
                let (mut child, (after, after_loose), (u, v)) = (Residual::default(), rows.after(edge), ends(edge));
                space.follow(node, (Edge::new(u, v).index(), 0), &mut child);
                assert_eq!(planes(after.sketch()), planes(linked(&space, &child)));
                assert_eq!(after_loose ^ loose, space.components(&child).1);
                let [live, colored] = planes(after.sketch()).map(|plane| plane.edges().map(|edge| space.edges[edge]));
                let drawn = live.map(|edge| (edge, Color::Red)).chain(colored.map(|edge| (edge, Color::Blue)));
                (sim.canonical(&drawn.collect()).0, after_loose)
            };
            let all = sketch.live().edges().map(|edge| space.edges[edge].ends()).map(|(u, v)| (16 * v + u) as Ends);
            let kept = rows.moves(&mut [0; MOST_EDGES], avx2).to_vec();
            twins += sketch.live().len() - kept.len();
            assert_eq!(all.map(class_after).collect::<BTreeSet<_>>(), kept.into_iter().map(class_after).collect());
        }
    }
    assert!(splits > 30 && twins > 500, "{splits} {twins}");
}

#[test]
fn nimbers_are_those_of_the_search_for_any_target() {
    or_skip(Avx2::detect());
    let (mut random, mut seen) = (seeded(2), BTreeSet::new());
    for order in (6..=16).cycle().take(110) {
        let (mut space, most_live) = (space_on(order), random.random_range(8..=22));
        let game = game_of(&space, &mut random);
        let node = game.iter().find(|node| node.sketch.live().len() <= most_live).unwrap();
        let [by_rows, by_copies] = [true, false].map(|uses_rows| {
            space.has_triangles = uses_rows;
            let table = TranspositionTable::new(space.key_width(), 4 << 20);
            let budget = ramsey_run::Budget::unlimited();
            let round = Round::new(&table, &budget, &ramsey_run::Silent);
            let mut search =
                NimberSearch { space: &space, worker: &mut Worker::new(&round), tools: &mut Default::default() };
            (0..).find(|&nimber| search.sum_equals(node, nimber, false).unwrap())
        });
        assert_eq!(by_rows, by_copies, "{:x?}", planes(node.sketch));
        seen.extend(by_rows);
    }
    assert!(seen.len() > 4, "{seen:?}");
}
