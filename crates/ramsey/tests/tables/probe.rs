use crate::common::{Folder, assert_contains};
use crate::{CERTIFICATE, TABLE, with_k6};
use serde_json::Value as Json;

#[test]
fn best_moves_play_out_the_stated_length() {
    let folder = Folder::new();
    for (edges, length) in [("1", 15), ("any", 14)] {
        let solved = folder.json(&["solve", "--edges", edges, "--no-certificate"]);
        let (mut moves, mut colored) = (String::new(), 0);
        loop {
            let answer = folder.json(&["probe", solved["table"].as_str().unwrap(), "--moves", &moves]);
            assert_contains(&answer, &format!(r#"{{"winner": "second", "length": {length}}}"#));
            let Some(best) = answer["moves"][0]["move"].as_str() else { break };
            moves += best;
            moves += if edges == "any" && best != "stop" { "+" } else { " " };
            colored += usize::from(best != "stop");
        }
        assert_eq!(colored, length);
    }
}

#[test]
fn bad_positions_and_wrong_files_get_the_cause() {
    let folder = with_k6();
    folder.fails(2, &["probe", TABLE, "--moves", "AB CD BA"], &["move 3", "BA", "already red"]);
    folder.fails(2, &["probe", TABLE, "--moves", "AB CZ"], &["move 2", "off the board"]);
    folder.fails(2, &["probe", TABLE, "--red", "AB AC", "--to-move", "red"], &["no play"]);
    folder.fails(2, &["probe", TABLE, "--green", "AB"], &["no green"]);
    folder.fails(1, &["export", CERTIFICATE, "--csv", "rows"], &[CERTIFICATE, "not a table"]);
    assert!(folder.fails(1, &["probe", "missing"], &["missing"]).get("valid").is_none());
    assert!(folder.run(&["probe", TABLE, "--positions", "-"]).stderr.contains("holds no position"));
    assert!(folder.run(&["probe", TABLE, "--moves", "AB DE AC DF BC"]).stdout.contains("finished"));
}

#[test]
fn a_batch_reads_every_form_and_answers_past_a_bad_line() {
    let folder = with_k6();
    let expected = folder.json(&["probe", TABLE, "--moves", "AB CD AC"]);
    let typed = folder.run_with_input(&["probe", TABLE, "--json", "--moves", "@-"], "1. ab\r\n2. 2-3\r\n3. CA").stdout;
    assert_contains(&serde_json::from_str(&typed).unwrap(), &expected.to_string());
    let own_answer = expected.to_string();
    let forms = [
        "AB CD AC",
        "--red 'AB AC' --blue CD",
        "Eo?? E@??",
        "Eo??\tE@?? blue",
        r#"{"red": "AB AC", "blue": "CD"}"#,
        &own_answer,
    ];
    let output = folder.run_with_input(
        &["probe", TABLE, "--positions", "-", "--json"],
        &format!("# games\nAB AB\n\n--red @x\n{}", forms.join("\r\n")),
    );
    assert!(
        output.code == 2 && output.stderr.contains("2 line(s)") && output.stderr.contains("line 2"),
        "{}",
        output.stderr
    );
    let lines: Vec<Json> = output.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines.iter().map(|line| line["line"].as_u64().unwrap()).collect::<Vec<_>>(), [2, 4, 5, 6, 7, 8, 9, 10]);
    assert!(lines[..2].iter().all(|line| line["error"]["kind"] == "input"));
    lines[2..].iter().for_each(|line| assert_contains(line, &own_answer));
}

#[test]
fn a_row_may_give_its_edges_in_graph6_and_must_give_some() {
    let folder = with_k6();
    let answer = |line: &str| -> Json {
        serde_json::from_str(&folder.run_with_input(&["probe", TABLE, "--positions", "-"], line).stdout).unwrap()
    };
    for line in [
        r#"{"red_graph6":"E?G_","blue_graph6":"E_?G","to_move":"first"}"#,
        r#"{"red_graph6":"E?G_","red":"CF CE","blue":"AB EF","blue_graph6":null}"#,
        "--red=CE,CF --blue 'AB EF' --to-move=red --taken 0",
    ] {
        assert_contains(&answer(line), r#"{"winner": "first", "length": 14}"#);
    }
    for (line, cause) in [
        (r#"{"to_move":"first"}"#, "no edges or moves"),
        (r#"{"rouge":"AB","red":null,"taken":0}"#, "no edges or moves"),
        (r#"{"red":"","red_graph6":"E?G_"}"#, "but red_graph6 is"),
        (r#"{"red_graph6":"AB CD"}"#, "red_graph6"),
        (r#"{"red_graph6":"E_??","green_graph6":"EO??"}"#, "no green"),
        ("--red AB --red CD", "twice"),
        ("--red --blue CD", "no value"),
        ("--red AB CD", "quotation marks"),
        ("--red AB --taken some", "number"),
    ] {
        let answer = answer(line);
        assert!(answer["error"]["message"].as_str().is_some_and(|message| message.contains(cause)), "{line}: {answer}");
    }
}

#[test]
fn each_line_is_answered_while_the_pipe_stays_open() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;
    let folder = with_k6();
    // The limit turns a hang into a failure.
    let mut command = folder.command(&["probe", TABLE, "--positions", "-", "--time-limit", "60"]);
    let mut probe = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut questions, mut answers) =
        (probe.stdin.take().unwrap(), BufReader::new(probe.stdout.take().unwrap()).lines());
    for (text, line, blue) in [("AB\n", 1, ""), ("\nAB CD\r", 3, "CD"), ("\nAB EF\nAB", 4, "EF"), (" AC\n", 5, "AC")] {
        questions.write_all(text.as_bytes()).unwrap();
        let answer: Json = serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap();
        assert_eq!((answer["line"].as_u64(), answer["position"]["blue"].as_str()), (Some(line), Some(blue)));
    }
    drop(questions);
    assert!(probe.wait().unwrap().success());
}
