//! `ramsey strategy`, as a user runs it.

mod common;

use common::{Folder, assert_contains};
use serde_json::Value as Json;

const WORKED_GAME: &str = "AB AC CE AE DE BC EF BE BF AD BD CF";

fn committed(name: &str) -> String {
    format!("{}/../../data/strategies/{name}.strategy", env!("CARGO_MANIFEST_DIR"))
}

fn folder_with(lines: &str) -> Folder {
    let folder = Folder::new();
    folder.write("mine", format!("ramsey strategy 1\n{lines}\n"));
    folder
}

fn text(folder: &Folder, name: &Json) -> String {
    String::from_utf8(folder.read(name.as_str().unwrap())).unwrap()
}

#[test]
fn the_committed_strategies_win() {
    for (name, expected) in [
        ("published", r#"{"classes": 304, "costly_rules": 2, "exceptions": 0}"#),
        ("5-rules", r#"{"classes": 225, "costly_rules": 0, "exceptions": 0}"#),
        ("4-rules", r#"{"costly_rules": 0, "exceptions": 1}"#),
        ("3-rules", r#"{"costly_rules": 0, "exceptions": 4}"#),
        ("2-rules", r#"{"costly_rules": 0, "exceptions": 15}"#),
        ("1-rule", r#"{"costly_rules": 0, "exceptions": 39}"#),
        ("minimal", r#"{"rules": [], "exceptions": 89}"#),
        ("complete", r#"{"rules": [], "exceptions": 127, "classes": 127}"#),
    ] {
        let answer = Folder::new().json(&["strategy", "check", &committed(&format!("sim-k6-{name}"))]);
        assert_contains(&answer, expected);
        assert_contains(&answer, r#"{"valid": true, "errors": 0, "counterexample": null, "unreached_exceptions": []}"#);
    }
}

#[test]
fn a_losing_game_is_one_that_the_strategy_allows() {
    let folder = Folder::new();
    for (name, vertices, errors, length) in [
        ("losing/without-my-sets", "6", 93, 10),
        ("losing/without-their-sets", "6", 221, 14),
        ("losing/whole-board", "6", 22, 14),
        ("sim-k6-published", "7", 215, 18),
        ("sim-k6-5-rules", "7", 48, 18),
    ] {
        let file = committed(name);
        let answer = folder.fails(1, &["strategy", "check", &file, "-n", vertices], &["A shortest losing game"]);
        assert_contains(&answer, &format!(r#"{{"valid": false, "errors": {errors}}}"#));
        let game = answer["counterexample"].as_str().unwrap();
        assert_eq!(game.split(' ').count(), length);
        assert_follows(&folder.json(&["strategy", "explain", &file, "-n", vertices, "--moves", game]), length / 2);
    }
}

fn assert_follows(explanation: &Json, turns: usize) {
    let follows = |turn: &&Json| turn["allowed"].as_str().unwrap().contains(turn["played"].as_str().unwrap());
    assert_eq!(explanation["turns"].as_array().unwrap().iter().filter(follows).count(), turns, "{explanation}");
}

#[test]
fn the_worked_game_of_the_docs_follows_the_five_rules() {
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/strategies.md")).unwrap();
    assert!(page.contains(WORKED_GAME));
    let answer = Folder::new().json(&["strategy", "explain", &committed("sim-k6-5-rules"), "--moves", WORKED_GAME]);
    assert_follows(&answer, 6);
    assert_contains(&answer["turns"][2]["steps"][4], r#"{"counts": {"BC": 1, "BE": 0}, "kept": "BC"}"#);
}

#[test]
fn a_draw_is_not_a_win() {
    let causes = ["does not win", "No strategy wins"];
    Folder::new().fails(1, &["strategy", "check", &committed("sim-k6-5-rules"), "-n", "5"], &causes);
    Folder::new().fails(2, &["strategy", "minimize", "-n", "5"], &["is a draw"]);
}

#[test]
fn an_exception_holds_under_any_names_and_one_out_of_reach_is_reported() {
    let folder = folder_with("learn red AB play AC\nlearn red AB CD blue EF play AC");
    let answer = folder.json(&["strategy", "explain", "mine", "--moves", "EF"]);
    assert_eq!(answer["turns"][0]["exception"], 2);
    assert_eq!(answer["turns"][0]["allowed"].as_str().unwrap().matches(['E', 'F']).count(), 1);
    let answer = folder.fails(1, &["strategy", "check", "mine"], &["The exception on line 3 is never reached"]);
    assert_contains(&answer, r#"{"unreached_exceptions": [3]}"#);

    let winning = std::fs::read_to_string(committed("sim-k6-5-rules")).unwrap() + "learn red AB CD blue EF play AC";
    let output = folder.run_with_input(&["strategy", "check", "-"], &winning);
    assert!(output.code == 0 && output.stdout.contains("line 10 is never reached"), "{}", output.stdout);
}

#[test]
fn bad_files_and_games_are_refused_with_the_cause() {
    for (lines, cause) in [
        ("prefer most my-degre", "mine, line 2: `my-degre` is not a feature; did you mean `my-degree`?"),
        ("learn red AB play AG", "line 2: the exception is illegal: AG is off the board"),
        ("learn red AG play AB", "line 2: the exception is illegal: AG is off the board"),
        ("learn red AB blue CD play AC", "line 2: the exception is illegal: it has 1 red and 1 blue"),
        ("learn red AB AC BC blue DE DF play AD", "line 2: the exception is illegal: the game is already over"),
        ("learn red AB play AC\nlearn red EF play AB", "line 3: line 2 has this position already"),
    ] {
        folder_with(lines).fails(2, &["strategy", "check", "mine"], &[cause]);
    }
    let folder = folder_with("player first");
    for (game, cause) in
        [("sim+", "one edge a turn"), ("hajnal", "own color"), ("three-player", "two players"), ("sim4", "64 edges")]
    {
        folder.fails(2, &["strategy", "check", "mine", "--game", game], &[cause]);
    }
    folder.fails(1, &["strategy", "check", "missing"], &["missing"]);
    folder.fails(2, &["strategy", "minimize", "--rules", "mine"], &["the first player has no winning strategy"]);
    folder.fails(2, &["strategy", "search", "-n", "9", "--time-limit", "1m"], &["at most 32 edges"]);
    folder.fails(2, &["strategy", "search", "--features", "degree,my-largest-sets"], &["my-largest-sets is costly"]);
    folder.fails(2, &["strategy", "search", "--features", "dgree"], &["did you mean `degree`?"]);
    folder.fails(2, &["strategy", "card", "mine", "--html", "mine"], &["would be replaced"]);
}

#[test]
fn limits_end_a_run_with_what_is_known() {
    let (folder, file) = (Folder::new(), committed("sim-k6-5-rules"));
    folder.fails(3, &["strategy", "check", &file, "--memory", "10K"], &["memory"]);
    folder.fails(3, &["strategy", "check", &file, "--time-limit", "0s"], &["time limit"]);
    folder.fails(3, &["strategy", "search", "--memory", "100K"], &["memory"]);
    let answer = folder.fails(1, &["strategy", "check", &file, "-n", "7", "--memory", "2M"], &["were not counted"]);
    assert!(answer["errors"].is_null() && answer["counterexample"].is_string());
}

#[cfg(unix)]
#[test]
fn a_signal_keeps_what_was_found_and_says_what_is_not_checked() {
    use std::process::{Command, Stdio};
    let search = ["search", "--features", "my-degree,their-degree,degree", "--max-rules", "12"];
    let minimize = ["minimize", "--complete", "--wcnf", "--conflicts", "1000000000000"];
    for (args, first_file, signal) in [(search, "1-rule.strategy", "-INT"), (minimize, "complete.wcnf", "-USR1")] {
        let (folder, first_file) = (Folder::new(), format!("out/sim-k6-{first_file}"));
        let mut command = folder.command(&[&["strategy", "--json"], &args[..]].concat());
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        while !folder.path(&first_file).exists() {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        Command::new("kill").args([signal, &child.id().to_string()]).status().unwrap();
        let output = child.wait_with_output().unwrap();
        let answer: Json = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!((output.status.code(), &answer["kept"][0]), (Some(3), &first_file.into()), "{answer}");
        let last = answer["kept"].as_array().unwrap().last().unwrap();
        assert!(last.as_str().unwrap().ends_with(".unchecked.strategy") && text(&folder, last).contains("Not checked"));
        assert_eq!(folder.json(&["strategy", "check", last.as_str().unwrap()])["valid"], true);
    }
}

#[test]
fn minimize_writes_a_strategy_and_a_certificate_that_check() {
    let folder = Folder::new();
    let answer = folder.json(&["strategy", "minimize", "--rules", &committed("sim-k6-3-rules"), "--wcnf"]);
    assert_contains(&answer, r#"{"exceptions": 4, "lower_bound": 4, "lower_bound_status": "solver-reported"}"#);
    assert_eq!(folder.json(&["strategy", "check", answer["strategy"].as_str().unwrap()])["exceptions"], 4);
    let certificate = folder.read(answer["certificate"].as_str().unwrap());
    let verified = ramsey_check::check(&certificate[..], &ramsey_check::Options::default()).unwrap();
    assert_eq!(verified.header().claim(), ramsey_check::Claim::Second);
    assert!(text(&folder, &answer["wcnf"]).lines().skip(1).all(|line| line.ends_with(" 0")));
    assert_eq!(std::fs::read_dir(folder.path("out")).unwrap().count(), 3);
    let permissions = |field: &str| folder.path(answer[field].as_str().unwrap()).metadata().unwrap().permissions();
    assert_eq!(permissions("certificate"), permissions("strategy"));
}

#[test]
fn a_search_does_not_depend_on_the_threads() {
    let features = "their-safe-edges-lost,my-safe-edges-lost,their-safe-degree,my-degree,their-tails";
    let search = |threads| {
        let folder = Folder::new();
        let flags = ["--features", features, "--tries", "32", "--max-rules", "2", "--seed", "7", "--threads", threads];
        let answer = folder.json(&[&["strategy", "search"], &flags[..]].concat());
        let last = text(&folder, &answer["strategies"][1]["strategy"]);
        (answer, last)
    };
    assert_eq!(search("1"), search("3"));
}

#[test]
fn a_card_has_the_rules_in_words_and_a_picture_for_each_exception() {
    let folder = Folder::new();
    let card = |name| text(&folder, &folder.json(&["strategy", "card", &committed(name)])["card"]);
    let page = card("sim-k6-3-rules");
    assert_eq!((page.matches("<li>").count(), page.matches("<svg").count()), (3, 4));
    assert!(page.contains("Prefer an edge with the fewest other edges that it would make unsafe for blue."));
    assert!(page.contains("the second player wins Sim on K6") && !page.contains("Costly"));
    let page = card("losing/whole-board");
    assert!(page.contains("does not win") && page.matches("Costly").count() == 2);
}
