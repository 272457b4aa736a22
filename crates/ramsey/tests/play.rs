//! `ramsey play` in the terminal.

mod common;

use common::{Folder, Output};
use serde_json::Value as Json;

/// Types these lines. The dialog is on standard error, and no test touches the user's own learning file.
fn play(folder: &Folder, flags: &str, input: impl AsRef<[u8]>) -> (Json, String) {
    let flags = flags.split_whitespace().map(|word| word.replace('_', " ")).collect::<Vec<_>>();
    let mut command = folder.command(&["play", "--json", "--seed", "1"]);
    command.args(flags).env("XDG_DATA_HOME", folder.path("data"));
    let output = assert_cmd::Command::from_std(command).write_stdin(input.as_ref()).output().unwrap();
    let dialog = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{dialog}");
    (serde_json::from_slice(&output.stdout).unwrap(), dialog)
}

/// Every edge in turn. Those that are taken are refused, and the next is tried.
fn every_edge(vertices: u8, suffix: &str) -> String {
    (1..vertices).flat_map(|v| (0..v).map(move |u| format!("{u}-{v}{suffix}\n"))).collect()
}

const LEARNING: &str = "data/ramsey/learning.json";

#[test]
fn the_computer_wins_as_second_and_the_record_reads_back() {
    let folder = Folder::new();
    let (answer, dialog) = play(&folder, "--record game.txt", every_edge(6, ""));
    common::assert_contains(&answer, r#"{"finished": true, "winner": "second", "loser": "first"}"#);
    assert!(dialog.contains("so it is perfect") && dialog.contains("Red (you) completed a triangle"), "{dialog}");
    for moves in ["@game.txt", answer["moves"].as_str().unwrap()] {
        assert_eq!(folder.json(&["draw", "--moves", moves])["position"], answer["position"]);
    }
}

#[test]
fn a_mistyped_move_asks_again_and_loses_nothing() {
    let lines = b"AB\nAB\nAZ\nAA\nhello\n\xff\xfe\n\x1b[2J\nstop\nCD+EF\n,\n\n c d # a comment\r\n";
    let input = [&lines[..], "AC ".repeat(3000).as_bytes(), b"\n4-5"].concat();
    let (answer, dialog) = play(&Folder::new(), "--human all", input);
    common::assert_contains(&answer, r#"{"moves": "AB CD EF", "finished": false}"#);
    for cause in ["already red", "off the board", "loop", "not an edge", "owes", "turn is over", "too long", "not text"]
    {
        assert!(dialog.contains(cause), "{cause}: {dialog}");
    }
    assert!(!dialog.contains('\x1b'));
    let (answer, dialog) = play(&Folder::new(), "", "AB CD\n");
    assert!(answer["moves"] == "" && dialog.contains("not one turn"), "{dialog}");
}

#[test]
fn the_end_of_input_quits_cleanly_and_prints_the_record() {
    let Output { code, stdout, stderr } = Folder::new().run_with_input(&["play", "--human", "all"], "AB\n");
    assert_eq!((code, stderr.as_str(), stdout.lines().last()), (0, "", Some("Record: -n 6 --moves 'AB'")));
    assert!(stdout.contains("A    [R] .  .  .  .") && !stdout.contains('\x1b'), "{stdout}");
}

#[cfg(unix)]
#[test]
fn the_time_limit_is_no_deadline_and_ctrl_c_at_the_prompt_ends_the_program() {
    use std::io::{BufRead, BufReader, Write};
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Stdio};
    let folder = Folder::new();
    folder.write("opening", "AB CD");
    let flags = ["play", "--human", "all", "--time-limit", "0s", "--moves", "@opening", "--record", "game"];
    let mut child = folder.command(&flags).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    input.write_all("\u{feff}EF\nvalues\n".as_bytes()).unwrap();
    assert!(output.any(|line| line.unwrap().contains("with best play")));
    Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(2));
    assert_eq!(folder.read("game"), b"# ramsey play -n 6\nAB CD EF\n");
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_usable_data_folder_the_learning_file_is_in_the_home() {
    let folder = Folder::new();
    let mut command = folder.command(&["play", "--moves", "AB"]);
    command.env("HOME", folder.path("home")).env("XDG_DATA_HOME", "relative");
    assert_cmd::Command::from_std(command).write_stdin("CD\n").assert().success();
    assert!(folder.path("home/.local/share/ramsey/learning.json").is_file());
}

#[test]
fn undo_takes_back_the_reply_too_and_redo_restores_it() {
    let folder = Folder::new();
    let moves = |input: &str| play(&folder, "--no-learning", input).0["moves"].as_str().unwrap().to_string();
    assert_eq!(moves("AB\n").len(), "AB CD".len());
    assert_eq!(moves("AB\nundo\nundo\n"), "");
    assert_eq!(moves("AB\nundo\nredo\nredo\nquit\nEF\n"), moves("AB\n"));
    let (answer, _) = play(&folder, "--human all --moves AB --record game.txt", "CD\nnew\nEF\n");
    assert_eq!(answer["moves"], "AB EF");
    assert_eq!(folder.read("game.txt"), b"# ramsey play -n 6\n# earlier: -n 6 --moves 'AB CD'\nAB EF\n");
}

#[test]
fn a_record_keeps_its_earlier_games_and_is_read_only_as_its_own_game() {
    let folder = Folder::new();
    play(&folder, "--human all --record game.txt", "AB\nCD\n");
    play(&folder, "--human all --record game.txt -n 7", "AC\n");
    play(&folder, "--human all --record game.txt -n 7 --moves @game.txt", "FG\n");
    assert_eq!(folder.read("game.txt"), b"# ramsey play -n 7\n# earlier: -n 6 --moves 'AB CD'\nAC FG\n");
    folder.fails(2, &["draw", "-n", "8", "--moves", "@game.txt"], &["another game", "Give -n 7"]);
}

#[test]
fn hints_and_values_are_those_of_probe() {
    let folder = Folder::new();
    let table = folder.json(&["solve", "--no-certificate"])["table"].as_str().unwrap().to_string();
    let probed = folder.json(&["probe", &table, "--moves", "AB CD AC"]);
    let (_, dialog) = play(&folder, "--moves AB_CD_AC", "hint\nvalues\n");
    assert!(
        dialog.contains(&format!("Try {}. By the table", probed["moves"][0]["move"].as_str().unwrap())),
        "{dialog}"
    );
    for step in probed["moves"].as_array().unwrap() {
        let mark = format!("  {}{} ", if step["winner"] == "second" { 'W' } else { 'L' }, step["length"]);
        let edge = step["move"].as_str().unwrap();
        assert!(dialog.lines().any(|line| line.starts_with(&mark) && line.contains(edge)), "{step}: {dialog}");
    }
}

#[test]
fn turns_of_several_edges_follow_the_notation() {
    let moves =
        |flags: &str, input: &str| play(&Folder::new(), &format!("--human all {flags}"), input).0["moves"].clone();
    assert_eq!(moves("--game sim+", "AB+CD\nEF+\nAC+\nstop\nAD\nBC+\n"), "AB+CD EF+AC AD BC+");
    assert_eq!(moves("--edges 2", "AB\nstop\nCD\nEF+AC\n"), "AB+CD EF+AC");
    assert_eq!(moves("-n 4 --colors 2", "AB\nAB:b\n"), "AB:b");
}

#[test]
fn every_kind_of_game_can_be_played_to_its_end() {
    let games = [
        ("--game sim4 --time-limit 0.002 --human blue", every_edge(18, "")),
        ("--game three-player --level medium --human red,green", every_edge(17, "")),
        ("--game three-color --level easy", every_edge(17, ":g")),
        ("-n 5 --players 3 --human none", String::new()),
        ("-n 26 --goal maker-breaker --edges 1:2 --level hard --human none --time-limit 0.001", String::new()),
        ("--board K3x3 --target C4 --ending stuck --human none", String::new()),
        ("-n 2", "AB".into()),
    ];
    for (flags, input) in games {
        let (answer, dialog) = play(&Folder::new(), flags, input);
        assert_eq!(answer["finished"], true, "{flags}: {dialog}");
        let board_lines = dialog.lines().filter(|line| line.contains("  "));
        assert!(board_lines.map(|line| line.chars().count()).max().unwrap() <= 80, "{flags}: {dialog}");
    }
}

#[test]
fn without_a_table_it_says_what_is_proved() {
    let (_, dialog) = play(&Folder::new(), "--game sim4 --human blue --time-limit 0.01", "values\n");
    assert!(dialog.contains("has no table") && dialog.contains("Nothing is proved yet"), "{dialog}");
    assert!(dialog.contains("values are unknown"), "{dialog}");
    // No table fits in that memory.
    let (_, dialog) = play(&Folder::new(), "--moves AB --human red --memory 4M --time-limit 1h", "");
    assert!(dialog.contains("Proved by search: the second player wins"), "{dialog}");
}

#[test]
fn it_remembers_unaided_moves_from_one_session_to_the_next() {
    let folder = Folder::new();
    play(&folder, "--moves AB", "hint\nCD\n");
    play(&folder, "--moves AB --no-learning", "CD\n");
    assert!(!folder.path(LEARNING).exists());
    play(&folder, "--moves AB", "CD\n");
    play(&folder, "--game sim+ --moves AB", "CD\n");
    assert!(play(&folder, "", "").1.contains("remembers your reply in 1 position"));
}

#[test]
fn a_damaged_learning_file_is_kept_and_a_later_one_untouched() {
    let folder = Folder::new();
    for (copy, damaged) in [(1, &b"{\"format\": \"ramsey-lea"[..]), (2, b"\xff\x00\x00")] {
        std::fs::create_dir_all(folder.path(LEARNING).parent().unwrap()).unwrap();
        folder.write(LEARNING, damaged);
        let (_, dialog) = play(&folder, "--moves AB", "CD\n");
        assert!(dialog.contains("learning.json is damaged") && dialog.contains("starts afresh"), "{dialog}");
        assert_eq!(folder.read(&format!("{LEARNING}.damaged-{copy}")), damaged);
        assert!(play(&folder, "", "").1.contains("remembers your reply in 1 position"));
    }
    folder.write("notes.txt", "mine");
    assert!(play(&folder, "--moves AB --learning notes.txt", "CD\n").1.contains("left as it is"));
    assert_eq!(folder.read("notes.txt"), b"mine");
    let later = br#"{"format": "ramsey-learning", "version": 2}"#;
    folder.write("later.json", later);
    assert!(play(&folder, "--moves AB --learning later.json", "CD\n").1.contains("from a later release"));
    assert_eq!(folder.read("later.json"), later);
    assert!(play(&folder, "--moves AB --learning later.json/below", "CD\n").1.contains("learns only until you quit"));
}

#[test]
fn bad_flags_are_refused_with_the_cause() {
    let folder = Folder::new();
    let table = folder.json(&["solve", "--no-certificate", "--moves", "AB CD"])["table"].as_str().unwrap().to_string();
    folder.fails(2, &["play", "--human", "green"], &["no third player"]);
    folder.fails(2, &["play", "--human", "me"], &["--human", "not a player"]);
    folder.fails(2, &["play", "--level", "godlike"], &["easy, medium"]);
    folder.fails(2, &["play", "--table", &table, "-n", "7"], &["Sim on K6", "Sim on K7"]);
    folder.fails(2, &["play", "--table", &table, "--red", "AB"], &["no play from its start reaches"]);
    folder.fails(1, &["play", "--table", "missing.table"], &["missing.table"]);
    folder.fails(1, &["play", "--record", "out"], &["out"]);
    folder.fails(2, &["play", "--web", "--game", "three-player"], &["two players"]);
    folder.fails(2, &["play", "--web", "-n", "9"], &["too large"]);
}

#[cfg(target_os = "linux")]
#[test]
fn web_writes_the_page_and_opens_it() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::new();
    let run = || folder.command(&["play", "--web", "--moves", "AB CD"]).env("PATH", folder.path("")).output().unwrap();
    let output = run();
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("open the page yourself"));
    assert!(String::from_utf8(folder.read("out/sim-k6.html")).unwrap().contains("moves=AB CD&you=first"));

    // The browser is not waited for, so it reports through a pipe, whose reading waits for it.
    assert!(std::process::Command::new("mkfifo").arg(folder.path("opened")).status().unwrap().success());
    folder.write("xdg-open", "#!/bin/sh\nprintf %s \"$1\" > opened\n");
    std::fs::set_permissions(folder.path("xdg-open"), std::fs::Permissions::from_mode(0o755)).unwrap();
    assert_eq!(run().stderr, b"");
    assert!(folder.read("opened").ends_with(b"/out/sim-k6.html"));
}
