//! `ramsey prove`, as a user runs it.

mod common;

use common::{Folder, assert_contains};
use ramsey_testkit::{ENDGAME_CASES, GAME_CASES, QUESTION_CASES, cases};
use serde_json::{Value as Json, json};
use std::collections::BTreeSet;
use std::path::PathBuf;

fn checkpoint(folder: &Folder) -> Option<PathBuf> {
    let entries = std::fs::read_dir(folder.path("out")).ok()?.map(|entry| entry.unwrap().path());
    entries.into_iter().find(|path| path.to_string_lossy().ends_with(".prove.checkpoint"))
}

#[test]
fn proves_every_case_with_a_certificate() {
    let folder = Folder::new();
    for (flags, expected) in cases(GAME_CASES).chain(cases(ENDGAME_CASES)) {
        let expected: Json = serde_json::from_str(expected).unwrap();
        let answer = folder.json(&[&["prove"], &flags[..]].concat());
        for field in ["winner", "can_be_forced_to_lose"] {
            assert_eq!(answer[field], expected[field], "{flags:?}");
        }
        assert!(answer["nodes"].is_u64() && folder.path(answer["certificate"].as_str().unwrap()).is_file());
    }
    assert_eq!(checkpoint(&folder), None);
}

#[test]
fn answers_every_question_and_the_certificate_covers_the_answer() {
    let folder = Folder::new();
    let unordered = |moves: &Json| moves.as_array().into_iter().flatten().map(Json::to_string).collect::<BTreeSet<_>>();
    let values = |moves: &Json| Vec::from_iter(moves.as_array().into_iter().flatten().map(|its| its["length"].clone()));
    for (flags, expected) in cases(QUESTION_CASES) {
        let expected: Json = serde_json::from_str(expected).unwrap();
        let answer = folder.json(&[&["prove", "--no-checkpoint"], &flags[..]].concat());
        let verified = folder.json(&["verify", answer["certificate"].as_str().unwrap()]);
        for found in [&answer, &verified] {
            assert_eq!((&found["winner"], &found["length"]), (&expected["winner"], &expected["length"]), "{flags:?}");
            assert_eq!(unordered(&found["moves"]), unordered(&expected["moves"]), "{flags:?}");
            assert_eq!(values(&found["moves"]), values(&expected["moves"]), "{flags:?}");
        }
        assert_eq!(answer["move"], verified["move"]);
    }
    let mut files = std::fs::read_dir(folder.path("out")).unwrap();
    assert!(files.all(|file| file.unwrap().file_name().to_string_lossy().ends_with(".proof.cert.zst")));
    folder.fails(2, &["prove", "--players", "3", "--length"], &["--length", "two players"]);
}

#[test]
fn at_a_limit_the_open_moves_are_unknown() {
    let folder = Folder::new();
    let flags = ["prove", "-n", "12", "--moves", "AB CD AC EF", "--each-move", "--no-checkpoint", "--time-limit", "2s"];
    let moves = folder.fails(3, &flags, &["time limit"])["moves"].take();
    assert_eq!(moves.as_array().unwrap().len(), 62);
    assert_contains(&moves[0], r#"{"move": "BC", "winner": "second"}"#);
    assert_contains(&moves[1], r#"{"winner": "unknown"}"#);
    assert_eq!(std::fs::read_dir(folder.path("out")).unwrap().count(), 0);
}

#[test]
fn verify_accepts_the_certificate_for_its_game_alone() {
    let folder = Folder::new();
    let answer = folder.json(&["prove", "-n", "7", "--out", "proofs"]);
    let path = answer["certificate"].as_str().unwrap();
    assert!(path.starts_with("proofs") && path.ends_with(".proof.cert.zst"));
    assert_contains(&folder.json(&["verify", path, "-n", "7"]), r#"{"valid": true, "winner": "second"}"#);
    assert_eq!(folder.run(&["verify", path, "-n", "6"]).code, 1);
}

#[test]
fn says_when_a_result_is_not_checked() {
    let folder = Folder::new();
    let output = folder.run(&["prove", "--no-certificate"]);
    assert!(output.stdout.contains("the second player wins") && output.stdout.contains("not checked"));
    assert_eq!(folder.json(&["prove", "--no-certificate"])["certificate"], Json::Null);
    assert_eq!(std::fs::read_dir(folder.path("out")).unwrap().count(), 0);
}

#[test]
fn reports_a_finished_position() {
    let answer = Folder::new().json(&["prove", "--moves", "AB DE AC DF BC"]);
    assert_contains(&answer, r#"{"winner": "second", "finished": true, "nodes": 0, "certificate": null}"#);
}

#[test]
fn refuses_bad_input_and_small_budgets_before_any_work() {
    let folder = Folder::new();
    folder.fails(2, &["prove", "--moves", "AB AB"], &["already red"]);
    folder.fails(2, &["prove", "-n", "27"], &["27"]);
    assert_eq!(folder.fails(3, &["prove", "--memory", "100K"], &["needs about", "Nothing was"])["winner"], "unknown");
    folder.fails(3, &["prove", "--time-limit", "0"], &["time limit", "Nothing was"]);
    assert!(!folder.path("out").exists());
    folder.write("file", "");
    folder.fails(1, &["prove", "--out", "file"], &["file"]);
}

#[test]
fn proves_within_little_memory() {
    let answer = Folder::new().json(&["prove", "-n", "8", "--threads", "2", "--memory", "7700K", "--no-certificate"]);
    assert_eq!(answer["winner"], "second");
}

#[test]
fn says_what_it_settled_at_the_time_limit_and_goes_on() {
    let folder = Folder::new();
    // No machine settles this, and BC loses at once.
    let prove = |limit: &str| {
        let flags = ["prove", "--game", "sim4", "--target", "K3", "--moves", "AB DE AC DF", "--threads", "1"];
        folder.fails(3, &[&flags[..], &["--time-limit", limit]].concat(), &["time limit"])
    };
    // A busy machine may use up a short limit before the search begins.
    let prove_some = |nodes: u64| {
        let mut answers = ["100ms", "1s", "10s"].into_iter().map(prove);
        answers.find(|answer| answer["nodes"].as_u64() > Some(nodes)).unwrap()
    };
    let first = prove_some(0);
    assert_contains(&first, r#"{"winner": "unknown", "certificate": null}"#);
    assert_eq!(first["settled"]["losing_moves"], json!(["BC"]));
    assert_eq!(first["settled"]["open_moves"].as_array().unwrap().len(), 148);
    prove_some(first["nodes"].as_u64().unwrap());
}

#[test]
fn leaves_a_damaged_checkpoint_alone() {
    let folder = Folder::new();
    let prove =
        |code, limit| folder.json_with_code(code, &["prove", "-n", "11", "--threads", "1", "--time-limit", limit]);
    ["100ms", "1s", "10s"].into_iter().find(|limit| prove(3, limit)["nodes"].as_u64() > Some(0)).unwrap();
    let facts = checkpoint(&folder).unwrap().join("0.0.facts");
    let mut bytes = std::fs::read(&facts).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    std::fs::write(&facts, &bytes).unwrap();
    assert!(prove(1, "1m")["error"]["message"].as_str().unwrap().contains("left as it is"));
    assert_eq!(std::fs::read(&facts).unwrap(), bytes);
}
