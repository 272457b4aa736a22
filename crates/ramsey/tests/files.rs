//! Users' files: none is lost to a slip, and those of every release still open.

mod common;

use common::{Folder, assert_contains};

#[test]
fn no_input_is_replaced_by_an_output() {
    let folder = Folder::new();
    folder.json(&["solve", "-n", "4"]);
    let table = folder.read("out/sim-k4.table");
    for (content, command) in [
        (&table[..], "draw --table mine --svg ./mine"),
        (&table, "play --table mine --record mine"),
        (&table, "export mine --csv mine"),
        (b"AB CD", "draw --moves @mine --tikz mine"),
        (b"AB BC", "draw --board mine --svg mine"),
        (b"AB BC", "play --board mine --record mine"),
        (b"notes", "play --record mine"),
        (b"2x2", "value --domineering @mine --svg mine"),
        (b"{1|0}", "value @mine --svg mine"),
    ] {
        folder.write("mine", content);
        folder.fails(2, &command.split(' ').collect::<Vec<_>>(), &["would be replaced"]);
        assert_eq!(folder.read("mine"), content, "{command}");
    }
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::new();
    folder.write("private.svg", "");
    std::fs::set_permissions(folder.path("private.svg"), PermissionsExt::from_mode(0o600)).unwrap();
    folder.json(&["draw", "--svg", "private.svg"]);
    assert_eq!(folder.path("private.svg").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[cfg(unix)]
#[test]
fn a_pipe_can_bring_a_certificate_but_not_a_table() {
    let folder = Folder::new();
    folder.json(&["solve", "-n", "4"]);
    for (file, args, code, text) in [
        ("out/sim-k4.cert.zst", ["verify", "-"], 0, "is valid"),
        ("out/sim-k4.cert.zst", ["verify", "/dev/stdin"], 0, "is valid"),
        ("out/sim-k4.table", ["verify", "-"], 2, "standard input"),
        ("out/sim-k4.table", ["verify", "/dev/stdin"], 1, "regular file"),
        ("out/sim-k4.table", ["probe", "/dev/stdin"], 1, "regular file"),
    ] {
        let output =
            assert_cmd::Command::from_std(folder.command(&args)).write_stdin(folder.read(file)).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.code() == Some(code) && printed.contains(text), "{args:?}: {printed}");
    }
}

/// The files in `kept` are never regenerated. If this fails, a change has broken users' files.
#[test]
fn kept_files_open_whole() {
    let (folder, kept) = (Folder::new(), |name: &str| format!("{}/tests/kept/{name}", env!("CARGO_MANIFEST_DIR")));
    assert_contains(
        &folder.json(&["strategy", "check", &kept("version-1.strategy")]),
        r#"{"valid": true, "exceptions": 4}"#,
    );

    let record = format!("@{}", kept("version-1.record"));
    let drawn = folder.json(&[
        "draw",
        "--game",
        "sim+",
        "--target",
        "C4",
        "--red",
        "AB",
        "--to-move",
        "blue",
        "--moves",
        &record,
    ]);
    assert_contains(&drawn["position"], r#"{"red": "AB AC", "blue": "CD EF"}"#);

    let sweep = folder.json(&["experiment", "sweep", &kept("version-1.toml")]);
    assert_eq!(sweep["rows"].as_array().unwrap().len(), 6);

    std::fs::copy(kept("version-1-learning.json"), folder.path("learning.json")).unwrap();
    let dialog = folder.run_with_input(&["play", "--moves", "AB", "--learning", "learning.json"], "CD\n").stdout;
    // The position is the one that is remembered, or there would now be two.
    let again = folder.run(&["play", "--learning", "learning.json"]).stdout;
    assert!([dialog, again].iter().all(|dialog| dialog.contains("remembers your reply in 1 position")));
}
