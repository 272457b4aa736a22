//! The cases are a whole strategy, which the rules alone can confirm.

use crate::{game, is_met, proved};
use ramsey_reading::{Case, Cases, Extent, Play};
use ramsey_rules::Game;

const WHOLE: Extent = Extent { depth: usize::MAX, summarizes: false };

fn assert_whole(game: &Game, play: Play) {
    let (aim, cases) = (play.aim(), Vec::from_iter(Cases::new(play, WHOLE)));
    for (case, number) in cases.iter().zip(1..) {
        let Case { position, answers, ending_moves, .. } = case;
        let mut covered = Vec::from_iter(answers.iter().flat_map(|answer| &answer.moves).chain(ending_moves).copied());
        covered.sort();
        assert_eq!(covered, if aim.is_prover(position.mover()) { Vec::new() } else { game.moves(position) });
        assert!(
            case.number == number && ending_moves.iter().all(|&step| is_met(game, aim, &game.after(position, step)))
        );
        for answer in answers {
            let class = |&step: &_| game.canonical(game.after(position, step).coloring()).0;
            assert!(answer.moves.iter().all(|step| class(step) == class(&answer.moves[0])));
            let mut next = answer.moves.first().map_or(*position, |&step| game.after(position, step));
            for &step in &answer.reply {
                assert!(aim.is_prover(next.mover()));
                next = game.play(&next, step).unwrap();
            }
            let Some((number, symmetry)) = answer.next else {
                assert!(is_met(game, aim, &next), "{game}: {next:?}");
                continue;
            };
            let image = symmetry.map_or(*next.coloring(), |symmetry| symmetry.coloring(next.coloring()));
            assert_eq!(
                (&image, next.turn()),
                (cases[number - 1].position.coloring(), cases[number - 1].position.turn())
            );
        }
    }
}

#[test]
fn the_cases_answer_every_move_and_end_as_claimed() {
    for words in [
        "sim 7 K3 avoid 1",
        "sim 6 C6 avoid 1",
        "sim 6 K3 avoid 1-2",
        "sim 6 K3 avoider-enforcer 1:2",
        "sim 5 K3 avoid any",
        "sim 6 K4 avoid 1",
        "sim 6 C4 avoider-enforcer 1",
        "three-player 5 P4 avoid 1",
        "three-color 4 P3 avoid 1",
        "hajnal 9 K3 avoid 1",
        "sim 7 C7 maker-breaker 1",
        "sim 6 K4 achieve 1",
        "erdos-clique 6 K3 avoid 1",
        "erdos-degree 6 K3 avoid 1",
    ] {
        let game = game(words);
        proved(&game, &game.start(), 0).strategies().for_each(|strategy| assert_whole(&game, Play::new(strategy)));
    }
}

#[test]
fn a_depth_or_a_summary_ends_the_cases_sooner() {
    let game = game("sim 6 K3 avoid 1");
    let proof = proved(&game, &game.start(), 0);
    let cases = |extent| Vec::from_iter(Cases::new(Play::new(proof.strategies().next().unwrap()), extent));
    let shallow = cases(Extent { depth: 2, ..WHOLE });
    assert!(shallow.len() > 2 && shallow.iter().all(|case| case.is_cut == (case.position.layer() == 4)));
    assert_eq!(shallow[0].answers.iter().map(|answer| answer.moves.len()).collect::<Vec<_>>(), [15]);
    let short = cases(Extent { summarizes: true, ..WHOLE });
    assert!(short.len() < cases(WHOLE).len() && short.iter().any(|case| case.summary.is_some()));
}
