//! Certificates of Builder and Painter, written by hand: true ones, and a forged use of each rule.

use crate::{add_to_corpus, seal};
use ramsey_check::{Checked, Error, Options, check, check_any};

const PATHS: &str = "board none\ntarget 3:110\ntarget 3:110\nstart 2 .";
const RED_AB: &[u8] = &[1, 0, 1];
const RED_AB_BLUE_AC: &[u8] = &[2, 0, 1, 0, 2 + 32];
/// Cites the first lemma as it is, and with its colors swapped.
const AB_EITHER_WAY: &[u8] = &[1, 0, 1, 0, 1, 1, 1, 0, 0, 1];

fn file(game: &str, rounds: &str, body: &[u8]) -> Vec<u8> {
    seal(&format!("ramsey certificate 1\nonline 2\n{game}\nrounds {rounds}\n\n"), body)
}

fn batch(lemmas: &[&[u8]], proof: &[u8]) -> Vec<u8> {
    [&[lemmas.len() as u8][..], &lemmas.concat(), &[1, proof.len() as u8], proof].concat()
}

/// Builder draws AB, AC and AD.
fn star(first_proof: &[u8]) -> Vec<u8> {
    let second = batch(&[RED_AB_BLUE_AC], &[0, 2, 0, 1, 0, 1, 0, 1, 2]);
    [vec![0, 1], batch(&[RED_AB], first_proof), second, batch(&[], &[0, 3, 0, 0])].concat()
}

/// Checks a file and adds it to the corpus.
fn judge(file: &[u8]) -> Result<Checked, Error> {
    let result = check_any(file, &Options::default());
    add_to_corpus(file, result.is_ok());
    result
}

#[track_caller]
fn assert_refused(file: &[u8], reason: &str) {
    match judge(file) {
        Err(Error::DoesNotProve(message)) if message.contains(reason) => {}
        other => panic!("expected `{reason}`, got {other:?}"),
    }
}

#[test]
fn a_star_forces_a_path_in_three_rounds() {
    let file = file(PATHS, "3", &[star(AB_EITHER_WAY), batch(&[], &[0])].concat());
    let Ok(Checked::Online(verified)) = judge(&file) else { panic!("refused") };
    assert_eq!((verified.rounds(), verified.opening(), verified.lemmas()), (Some(3), Some("AB".into()), 4));
    assert_eq!(verified.describe(), "Builder forces red P3 or blue P3 in 3 rounds and no fewer, from no edges.");
    assert!(matches!(check(&file[..], &Options::default()), Err(Error::Unsupported(_))));
    for length in 0..file.len() {
        assert!(matches!(judge(&file[..length]), Err(Error::Damaged(_))), "{length}");
    }
}

#[test]
fn forged_strategies_of_builder_are_refused() {
    let refused = |game, rounds, first_proof, reason| {
        assert_refused(&file(game, rounds, &[star(first_proof), batch(&[], &[0])].concat()), reason)
    };
    refused(PATHS, "2", AB_EITHER_WAY, "no round left");
    refused(PATHS, "3", &[0, 0], "red AB holds neither");
    refused(PATHS, "3", &[1, 0, 1, 0, 1, 1, 0, 1, 0, 1], "blue AB holds neither");
    refused(PATHS, "3", &[1, 0, 1, 0, 0], "map of vertices");
    refused(PATHS, "3", &[1, 0, 0, 0, 1], "map of colors");
    refused(PATHS, "3", &[2, 0, 1, 0, 1], "there is none such");
    refused("board none\ntarget 3:110\ntarget 3:111\nstart 2 .", "3", AB_EITHER_WAY, "map of colors");
    refused("board none\ntarget 3:111\ntarget 3:111\nstart 2 .", "3", AB_EITHER_WAY, "red AC holds neither");
    refused("board none\ntarget 3:110\ntarget 3:110\nstart 2 r", "3", AB_EITHER_WAY, "not free");
    refused("board 3 101\ntarget 3:110\ntarget 3:110\nstart 3 ...", "3", &[1, 0, 1, 1, 0, 2], "map of vertices");
}

#[test]
fn forged_strategies_of_painter_are_refused() {
    let refused = |painter: &[Vec<u8>], reason| {
        assert_refused(&file(PATHS, "4", &[star(AB_EITHER_WAY), painter.concat()].concat()), reason)
    };
    refused(&[batch(&[], &[0])], "AB has no reply");
    refused(&[batch(&[], &[1, 0])], "still within reach");
    refused(&[batch(&[], &[3, 0])], "no color");
    refused(&[batch(&[&[0]], &[1, 1, 0, 1]), batch(&[], &[0])], "lacks an edge that is live");
    let red = batch(&[RED_AB], &[1, 1, 0, 1, 0, 1]);
    // From red AB the free pairs are AC, BC and CD, all with new vertices.
    refused(&[red.clone(), batch(&[], &[0, 0, 0])], "AC has no reply");
    refused(&[red.clone(), batch(&[], &[])], "ends before the proof does");
    refused(&[red.clone(), batch(&[], &[1, 0, 1, 0, 0])], "red holds its target");
    refused(&[red.clone(), vec![0, 0]], "0 proofs");
    refused(&[batch(&[&[2, 0, 1, 0, 1]], &[0])], "has it twice");
}

#[test]
fn painter_lasts_only_by_a_coloring_without_a_target() {
    let game = |red: &str| format!("board 4 111111\ntarget {red}\ntarget 3:111\nstart 4 r.....");
    // Red is the cycle ABDC.
    let coloring = [0, 1, 1, 0, 0];
    for red in ["3:111", "odd-cycle", "none"] {
        let checked = judge(&file(&game(red), "none", &coloring));
        assert!(matches!(checked, Ok(Checked::Online(verified)) if verified.rounds().is_none()), "{red}");
    }
    for red in ["cycle", "spanning-tree", "4:100001", "3:111 4:110011"] {
        assert_refused(&file(&game(red), "none", &coloring), "holds the red target");
    }
    assert_refused(&file(&game("odd-cycle"), "none", &[0, 0, 1, 1, 0]), "holds the red target");
    assert_refused(&file(&game("3:111"), "none", &[0, 2, 2, 0, 0]), "the color 2");
    assert_refused(&file(PATHS, "none", &[]), "for a number");
}
