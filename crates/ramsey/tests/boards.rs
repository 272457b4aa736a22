//! `--boards`, as a user runs it.

mod common;

use common::{Folder, assert_contains};
use serde_json::Value as Json;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

/// K5, K6, and a path of three edges in sparse6.
const BOARDS: &str = ">>graph6<<D~{\r\n\r\nE~~w\r\n:Cdv\r\n";

fn lines(folder: &Folder, code: i32, args: &[&str], input: &str) -> Vec<Json> {
    let output = folder.run_with_input(&[args, &["--boards", "-", "--json"]].concat(), input);
    assert_eq!(output.code, code, "{}", output.stderr);
    output.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_board_gets_a_line_in_order_and_files_stay_only_when_asked() {
    for command in ["solve", "prove"] {
        let folder = Folder::new();
        let answers = lines(&folder, 0, &[command], BOARDS);
        assert_eq!(answers.len(), 3);
        assert_contains(&answers[0], r#"{"line": 1, "board": "D~{", "winner": "draw", "certified": true}"#);
        assert_contains(&answers[1], r#"{"line": 3, "winner": "second", "certificate": null}"#);
        assert_contains(&answers[2], r#"{"line": 4, "board": "Ch", "winner": "draw"}"#);
        assert_contains(&lines(&folder, 0, &[command, "--no-certificate"], BOARDS)[0], r#"{"certified": false}"#);
        assert!(!folder.path("out").exists());

        let kept = lines(&folder, 0, &[command, "--out", "kept"], &"E~~w\n".repeat(4));
        folder.json(&["verify", kept[3]["certificate"].as_str().unwrap(), "-n", "6"]);
    }
}

#[test]
fn a_value_is_that_of_the_board_alone() {
    let folder = Folder::new();
    let (flags, names) = (["value", "--ending", "stuck"], ["K5", "K6", "P4"]);
    for (answer, board) in lines(&folder, 0, &flags, BOARDS).iter().zip(names) {
        assert_eq!(answer["value"], folder.json(&[&flags[..], &["--board", board]].concat())["value"]);
    }
}

#[test]
fn a_bad_or_hard_board_spoils_only_its_own_line() {
    let (folder, k12) = (Folder::new(), "K~~~~~~~~~~~");
    let flags = ["prove", "--time-limit", "2s", "--threads", "1"];
    let answers = lines(&folder, 3, &flags, &format!("{k12}\nD~{{\n"));
    assert_eq!((&answers[0]["error"]["kind"], &answers[1]["winner"]), (&"time".into(), &"draw".into()));
    let answers = lines(&folder, 2, &flags, "K5\n0 1\nD~{\n");
    assert!(answers[..2].iter().all(|answer| answer["error"]["kind"] == "input") && answers[2]["winner"] == "draw");
    folder.fails(2, &["prove", "--boards", "-", "-n", "5"], &["--boards", "vertices"]);
}

#[test]
fn a_line_is_answered_while_the_pipe_is_open() {
    let folder = Folder::new();
    let mut command = folder.command(&["prove", "--boards", "-"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    writeln!(child.stdin.as_mut().unwrap(), "E~~w").unwrap();
    let line = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(line, "E~~w\tthe second player wins (winner certified)");
    assert!(child.wait().unwrap().success());
}
