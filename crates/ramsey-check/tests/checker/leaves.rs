//! The rules `pairing` and `filling`, tried as the other further rules are.

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::further::{lacks_of, without_twins};
use crate::plain::{Game, is_prover};
use crate::random::Random;
use crate::trials::{assert_refused, mostly_of_one_edge, tally, tally_with, uncolored, verdict, verdict_with};

/// A couple for each copy that has none yet. Now and then two share an edge, one is single, or the last is left out.
fn random_pairing(lacks: &[u32], random: &mut Random) -> Vec<u8> {
    let mut couples: Vec<[u8; 2]> = Vec::new();
    for lack in lacks {
        if couples.iter().any(|couple| couple.iter().all(|edge| lack >> edge & 1 == 1)) {
            continue;
        }
        let mut edges = Vec::from_iter((0..32).filter(|edge| lack >> edge & 1 == 1));
        edges.shuffle(random);
        edges.sort_by_key(|edge| couples.as_flattened().contains(edge));
        couples.push([edges[0], edges[usize::from(edges.len() > 1 && random.random_bool(0.6))]]);
    }
    couples.truncate(couples.len().saturating_sub(random.random_bool(0.2).into()));
    [&[couples.len() as u8], couples.as_flattened()].concat()
}

#[test]
fn pairing_shows_only_what_is_true() {
    for (step, goals) in [(9, ["achieve", "maker-breaker"]), (11, ["avoid", "avoider-enforcer"])] {
        let pick_game = |random: &mut Random| mostly_of_one_edge(&goals, random);
        let (accepted, lies) = tally_with("pairing", 6000, pick_game, |solver, statement, random| {
            let (game, prover, mut part) = (&solver.game, usize::from(is_prover(statement, 1)), vec![0, step]);
            let mut lacks = lacks_of(game, if step == 9 { 1 - prover } else { prover })?;
            let dropped = match step {
                9 if game.start.mover == prover => {
                    uncolored(game).choose(random).inspect(|&&e| part.push(e as u8)).map(|e| 1 << e)
                }
                9 => None,
                _ => lacks.iter().copied().find(|lack| lack.is_power_of_two()),
            };
            lacks.retain(|lack| lack & dropped.unwrap_or(0) == 0);
            Some([part, random_pairing(&without_twins(lacks), random)].concat())
        });
        assert!(accepted > usize::from(step == 11) * 10 && lies > 2000, "{step} {accepted} {lies}");
    }
}

#[test]
fn a_pairing_needs_a_couple_of_its_own_for_each_copy() {
    // A wheel of six triangles around the vertex 6, whose spokes are the pairs 15 to 20. Each takes a spoke and its rim.
    let mut game = Game { goal: "maker-breaker".into(), ..Game::sim(7) };
    let rim = [0, 2, 5, 9, 14, 10];
    game.board.has = (0..21).map(|pair| pair >= 15 || rim.contains(&pair)).collect();
    let couples = Vec::from_iter(rim.into_iter().zip(15..).flat_map(|(rim, spoke)| [rim, spoke]));
    let verdict = |game: &Game, claim, head: &[u8], changes: &[(usize, u8)]| {
        let mut couples = couples[..2 * usize::from(head[2])].to_vec();
        changes.iter().for_each(|&(place, pair)| couples[place] = pair);
        verdict_with("pairing", game, claim, &[head, &couples].concat()).err().unwrap_or_default()
    };
    assert_eq!(verdict(&game, "second", &[0, 9, 6], &[]), "");
    assert!(verdict(&game, "second", &[0, 9, 5], &[]).contains("holds no couple"));
    assert!(verdict(&game, "second", &[0, 9, 6], &[(1, 16)]).contains("another couple has"));
    assert!(verdict(&game, "second", &[0, 9, 6], &[(0, 1)]).contains("no copy lacks"));
    assert!(verdict(&game, "second", &[0, 9, 6], &[(0, 15)]).contains("has one edge"));
    assert!(verdict_with("pairing", &game, "second", &[0, 9, 65]).unwrap_err().contains("65 couples"));
    assert_refused(&game, "second", &[&[0, 9, 6], &couples[..]].concat(), "none such");

    // With one rim red, the copies weigh 7/8. Red is to move and is last, so no edge can be left to blue.
    (game.goal, game.start.cells[10]) = ("avoider-enforcer".into(), 1);
    assert!(verdict(&game, "first", &[0, 11, 6], &[(10, 20)]).contains("has one edge"));
    // With two they weigh 1, and blue is last. The spoke between those rims is single, and only one edge may be.
    game.start.cells[14] = 1;
    assert_eq!(verdict(&game, "first", &[0, 11, 5], &[(8, 20), (9, 20)]), "");
    assert!(verdict(&game, "first", &[0, 11, 5], &[(0, 15), (8, 20), (9, 20)]).contains("has one edge"));
}

#[test]
fn filling_shows_only_what_is_true() {
    let pick_game = |random: &mut Random| loop {
        let game = mostly_of_one_edge(&["avoid"], random);
        if game.shared && !game.stuck || random.random_bool(0.02) {
            break game;
        }
    };
    let (accepted, lies) = tally(1000, pick_game, |solver, _, random| {
        let mut queue = uncolored(&solver.game);
        queue.shuffle(random);
        queue.truncate(random.random_range(0..=queue.len()));
        Some([0, 12, queue.len()].into_iter().chain(queue).map(|number| number as u8).collect())
    });
    assert!(accepted > 200 && lies > 1000, "{accepted} {lies}");
}

#[test]
fn filling_needs_a_queue_that_comes_in_time() {
    // AB and AC are red and BD is blue, so BC dies if CD gets blue. DE is the third uncolored edge.
    let mut game = Game { shared: true, ..Game::sim(5) };
    game.board.has = (0..10).map(|pair| [0, 1, 2, 4, 5, 9].contains(&pair)).collect();
    game.start.cells = vec![1, 1, 0, 0, 2, 0, 0, 0, 0, 0];
    assert_eq!(verdict(&game, "draw", &[0, 12, 1, 2, 0, 12, 0]), Ok(()));
    assert_refused(&game, "draw", &[0, 12, 0, 0, 12, 0], "too soon");
    assert_refused(&game, "draw", &[0, 12, 2, 9, 2, 0, 12, 0], "too soon");
    assert_refused(&game, "draw", &[0, 12, 2, 2, 2, 0, 12, 0], "twice");
    assert_refused(&game, "draw", &[0, 12, 1, 0], "not an uncolored edge");
    assert_refused(&game, "second", &[0, 12, 0], "a full board suits");
    assert_refused(&Game { stuck: true, ..game.clone() }, "second", &[0, 12, 0], "the ending `draw`");
    assert_refused(&Game { shared: false, ..game }, "draw", &[0, 12, 0], "shared colors");
}
