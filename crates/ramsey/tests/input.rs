//! What the program says of the graphs and lists that it reads.

mod common;

use common::{Folder, assert_contains};
use serde_json::{Value as Json, json};

fn prove(folder: &Folder, flags: &str) -> (Json, String) {
    let args: Vec<&str> = ["prove", "--no-certificate", "--json"].into_iter().chain(flags.split(' ')).collect();
    let output = folder.run(&args);
    assert_eq!(output.code, 0, "{flags}: {}", output.stderr);
    (serde_json::from_str(&output.stdout).unwrap(), output.stderr)
}

#[test]
fn a_board_from_a_file_is_counted_aloud() {
    let folder = Folder::new();
    // From `echo 'D^{' | nauty-listg -eq -l1`.
    folder.write("board", "5 9\n0 2\n0 3\n0 4\n1 2\n1 3\n1 4\n2 3\n2 4\n3 4\n");
    let (typed, silence) = prove(&folder, "--board D^{");
    assert!(typed.get("inputs").is_none() && !silence.contains("vertices"), "{silence}");
    let (listed, said) = prove(&folder, "--board board");
    assert_eq!((&listed["winner"], &listed["game"]), (&json!("second"), &typed["game"]));
    assert!(said.contains("5 vertices and 9 edges"), "{said}");
    let expected = r#"{"field": "board", "file": "board", "form": "edge list", "vertices": 5, "edges": 9}"#;
    assert_contains(&listed["inputs"][0], expected);
}

#[test]
fn a_warning_is_on_standard_error_and_in_the_json_even_when_quiet() {
    let folder = Folder::new();
    for (text, flags, kind, words) in [
        ("", "-n 4 --red @file", "empty", "red file: it is empty"),
        ("# to come\n", "-n 4 --moves @file", "empty", "moves file: it is empty"),
        ("1 2\n2 3\n", "--board file", "bare_vertices", "vertex 0"),
        ("u,v\n0,1\n1,2\n", "--board @file", "skipped_header", "`u,v`"),
        ("0,1\n1,2\n", "--board file", "first_line_is_edge", "`0,1` was read as an edge"),
        ("a 1\na 2\nb 2\nc 1\n", "--board file", "renamed", "B = `1`"),
        ("", "-n 4 --goal maker-breaker --target C5,C3", "unused_target", "blue's target K3 does not count"),
        ("", "-n 4 --goal avoider-enforcer --target C4,P3", "unused_target", "blue's target P3 does not count"),
    ] {
        folder.write("file", text);
        let (answer, said) = prove(&folder, &format!("{flags} --quiet"));
        assert_eq!(answer["inputs"][0]["warnings"][0]["kind"], kind, "{flags}");
        assert!(said.contains(words) && said.lines().count() == 1, "{flags}: {said}");
    }
    assert!(prove(&folder, "-n 4 --red= --moves= --target C4,P3").0.get("inputs").is_none());
}

#[test]
fn other_commands_and_failures_have_the_account_too() {
    let folder = Folder::new();
    folder.write("board", "ann bob\nbob cy\n");
    folder.write("sweep.toml", "board = 'board'\ntarget = ['K3', 'P3']\n");
    for (code, command) in [
        (0, "solve --board board"),
        (0, "draw --board board --svg board.svg"),
        (0, "experiment sweep sweep.toml"),
        (2, "solve --board board --moves AC"),
    ] {
        let answer = folder.json_with_code(code, &command.split(' ').collect::<Vec<_>>());
        assert_eq!(answer["inputs"].as_array().map(Vec::len), Some(1), "{command}");
        assert_eq!(answer["inputs"][0]["names"], json!(["ann", "bob", "cy"]), "{command}");
    }
}

#[test]
fn each_target_may_be_a_file() {
    let folder = Folder::new();
    folder.write("triangle.txt", "1 2\n2 3\n1 3\n");
    folder.write("a,b.csv", "from,to\nx,y\ny,z\n");
    folder.write("K4", "0 1\n");
    for (argument, expected) in [
        ("triangle.txt", "K3"),
        ("a,b.csv", "P3"),
        ("C4,@triangle.txt", "C4,K3"),
        ("triangle.txt,K4", "K3,K4"),
        (":BcN", "K3"),
    ] {
        assert_eq!(prove(&folder, &format!("-n 4 --target {argument}")).0["game"]["target"], expected);
    }
    folder.write("arcs", "&DM^^^?\n");
    folder.fails(2, &["prove", "--target", "arcs"], &["--target arcs", "digraph6"]);
    folder.fails(2, &["prove", "--target", "K3,missing.txt"], &["names no file", "missing.txt"]);
    folder.fails(2, &["draw", "--target", "triangle.txt", "--svg", "triangle.txt"], &["would be replaced"]);
}
