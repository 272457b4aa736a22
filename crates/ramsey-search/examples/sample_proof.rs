//! Samples the proof that the second player wins Sim, to estimate its size on a board that is out of reach.
//!
//! It lists the classes that arise if red plays any safe edge and blue the search's first choice, and searches some of
//! them afresh. Their number times their mean nodes counts much work twice, by a factor that smaller boards show.
//!
//! Arguments: the vertices, the samples at a depth, and the even numbers of colored edges at which to sample.

use ramsey_rules::symmetry::{Labeler, WideKey};
use ramsey_rules::{Game, Player, Position};
use ramsey_run::Budget;
use ramsey_search::Prover;
use rand::seq::IndexedRandom;
use std::collections::BTreeMap;

fn main() {
    let numbers: Vec<usize> =
        std::env::args().skip(1).map(|word| word.parse()).collect::<Result<_, _>>().unwrap_or_default();
    let (&[vertices, samples, ref depths @ ..], Some(Ok(game))) =
        (&numbers[..], numbers.first().map(|&its| Game::sim(its)))
    else {
        eprintln!("usage: sample_proof VERTICES SAMPLES DEPTH...");
        std::process::exit(2);
    };
    let (mut chooser, mut labeler, mut random) =
        (Prover::new(&game, 0), Labeler::new(&game), ramsey_testkit::seeded(1));
    chooser.first_choice(&game.start(), Player::First);
    let mut level = vec![game.start()];
    println!("vertices,depth,classes,samples,lost_by_blue,mean_nodes,standard_error,microseconds_a_node");
    for depth in (2..=depths.iter().copied().max().unwrap_or(0)).step_by(2) {
        level = classes(
            &mut labeler,
            level.iter().flat_map(|its| game.moves(its).into_iter().map(|step| game.after(its, step))),
        );
        level.retain(|position| game.end(position).is_none());
        let replied = level.iter().filter_map(|its| Some(game.after(its, chooser.first_choice(its, Player::First)?)));
        level = classes(&mut labeler, replied);
        if depths.contains(&depth) {
            let began = cpu_time::ProcessTime::now();
            let decide = |position| Prover::new(&game, 2 << 30).decide(position, &Budget::unlimited());
            let verdicts: Vec<_> = level.choose_multiple(&mut random, samples).map(decide).collect();
            let lost =
                verdicts.iter().filter(|its| its.outcome().is_some_and(|its| its.forces(Player::Second))).count();
            let (count, nodes) = (verdicts.len() as f64, verdicts.iter().map(|verdict| verdict.nodes() as f64));
            let mean = nodes.clone().sum::<f64>() / count;
            let error = (nodes.map(|nodes| (nodes - mean).powi(2)).sum::<f64>() / (count - 1.0) / count).sqrt();
            let time = began.elapsed().as_secs_f64() * 1e6 / (mean * count);
            println!("{vertices},{depth},{},{count},{lost},{mean:.0},{error:.0},{time:.0}", level.len());
        }
    }
}

/// One position of each class.
fn classes(labeler: &mut Labeler, positions: impl Iterator<Item = Position>) -> Vec<Position> {
    let by_key: BTreeMap<WideKey, _> = positions.map(|its| (labeler.canonical(its.coloring()).0, its)).collect();
    by_key.into_values().collect()
}
