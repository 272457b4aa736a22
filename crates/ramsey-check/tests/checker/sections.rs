//! Certificates in sections: whole, and with sections out of place.

use std::collections::BTreeMap;

use ramsey_check::{Error, Options, Verified, check};
use sha2::{Digest, Sha256};

use crate::plain::{Game, Solver, statements};
use crate::random::seeded;
use crate::writer::Writer;

/// Bytes of the content, after the numbers of their index if they are a section.
#[derive(Clone)]
struct Frame(Option<Vec<u64>>, Vec<u8>);

/// Sim on K5, a draw, with this many lemmas in a section.
fn frames(lemmas: usize) -> Vec<Frame> {
    let (game, mut random, mut number) = (Game::sim(5), seeded(1), 0);
    let (mut solver, mut frames) = (Solver::new(&game), vec![Frame(None, game.header("draw").into())]);
    for statement in statements("draw") {
        let mut writer = Writer::new(&mut solver, &mut random, statement);
        let last = writer.start_proof();
        for section in writer.lemmas.chunks(lemmas) {
            let mut counts = BTreeMap::new();
            for lemma in section {
                let edges = (0..10).filter(|pair| lemma[3 + pair / 4] >> (2 * (pair % 4)) & 3 != 0).count() as u64;
                *counts.entry(16 + 3 * edges + u64::from(lemma[1])).or_default() += 1;
            }
            let (bytes, counts) = (section.concat(), counts.into_iter().flat_map(<[u64; 2]>::from));
            frames.push(Frame(Some([number, bytes.len() as u64].into_iter().chain(counts).collect()), bytes));
            number += 1;
        }
        frames.push(Frame(None, [&[0], &last[..]].concat()));
    }
    frames
}

/// With the right checksum, whatever the frames.
fn file(frames: &[Frame]) -> Vec<u8> {
    let digest = Sha256::digest(frames.iter().flat_map(|frame| frame.1.clone()).collect::<Vec<_>>());
    let mut file = Vec::new();
    for Frame(index, bytes) in frames.iter().chain([&Frame(None, digest.to_vec())]) {
        if let Some(index) = index {
            file.extend([[0x5d, 0x2a, 0x4d, 0x18], (8 + 8 * index.len() as u32).to_le_bytes()].as_flattened());
            file.extend(b"section1".iter().copied().chain(index.iter().flat_map(|number| number.to_le_bytes())));
        }
        file.extend(zstd::bulk::compress(bytes, 1).unwrap());
    }
    file
}

fn on_threads(threads: usize, file: &[u8]) -> Result<Verified, Error> {
    check(file, &Options::default().threads(threads))
}

#[track_caller]
fn assert_refused(frames: &[Frame], reason: &str) {
    let faults = [1, 3].map(|threads| on_threads(threads, &file(frames)).unwrap_err().to_string());
    assert!(faults[0].contains("does not prove") && faults[0].contains(reason), "{}", faults[0]);
    assert_eq!(faults[0], faults[1]);
}

fn renumber(frames: &mut [Frame]) {
    frames.iter_mut().filter_map(|frame| frame.0.as_mut()).zip(0..).for_each(|(index, number)| index[0] = number);
}

#[test]
fn sections_prove_what_their_content_does() {
    let summary = |verified: Verified| (verified.digest(), verified.lemmas(), verified.steps(), verified.opening());
    for lemmas in [1, 4, 1000] {
        let file = file(&frames(lemmas));
        let plain = summary(on_threads(1, &zstd::decode_all(&file[..]).unwrap()).unwrap());
        assert!(plain.1 > 20);
        [1, 2, 7].into_iter().for_each(|threads| assert_eq!(summary(on_threads(threads, &file).unwrap()), plain));
    }
}

#[test]
fn a_section_that_is_dropped_repeated_or_moved_is_refused() {
    let whole = frames(4);
    let sections: Vec<usize> = (0..whole.len()).filter(|&place| whole[place].0.is_some()).collect();
    for pair in sections.windows(2) {
        let mut forged = [whole.clone(), whole.clone(), whole.clone()];
        forged[0].remove(pair[0]);
        forged[1].insert(pair[0], whole[pair[0]].clone());
        forged[2].swap(pair[0], pair[1]);
        forged.iter().for_each(|frames| assert_refused(frames, ""));
    }
    let mut without_last = whole.clone();
    without_last.remove(*sections.last().unwrap());
    assert_refused(&without_last, "after the lemmas");
}

#[test]
fn a_section_cannot_cite_a_later_one() {
    let mut frames = frames(1);
    let end = frames.iter().skip(1).position(|frame| frame.0.is_none()).unwrap();
    frames[1..=end].reverse();
    renumber(&mut frames);
    assert_refused(&frames, "in section 0, ");
    assert_refused(&frames, "there is none such");
}

#[test]
fn a_false_index_is_refused() {
    let whole = frames(4);
    let changed = |change: &dyn Fn(&mut Vec<u64>)| {
        let mut frames = whole.clone();
        change(frames[2].0.as_mut().unwrap());
        frames
    };
    assert_refused(&changed(&|index| index[3] += 1), "what its index says");
    assert_refused(&changed(&|index| index[3] = u64::MAX), "what its index says");
    assert_refused(&changed(&|index| index.truncate(2)), "what its index says");
    assert_refused(&changed(&|index| index[2] = u64::MAX), "a list that there is not");
    assert_refused(&changed(&|index| index.truncate(1)), "cut short");
    assert_refused(&changed(&|index| index[1] -= 1), "the section ends before");
    assert_refused(&changed(&|index| index[1] += 1), "the section ends before");
    assert_refused(&changed(&|index| index[1] = 1 << 40), "is said to have");

    let mut after_a_plain_lemma = whole.clone();
    after_a_plain_lemma[1].0 = None;
    renumber(&mut after_a_plain_lemma);
    assert_refused(&after_a_plain_lemma, "a section begins neither");
}

#[test]
fn the_limits_hold_for_all_threads_together() {
    let file = file(&frames(1));
    assert!(matches!(check(&file[..], &Options::default().threads(3).memory(20)), Err(Error::Memory { .. })));
    let reader = std::thread::current().id();
    let options = Options::default().cancel_when(move || std::thread::current().id() != reader);
    assert!(matches!(check(&file[..], &options), Err(Error::Cancelled)));
}
