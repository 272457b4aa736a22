//! The program: its output and its exit codes.

use std::fs::File;
use std::process::{Command, Output};

use serde_json::{Value, json};

use crate::damaged::{compress, plain};
use crate::plain::Game;
use crate::random::seeded;
use crate::seal;
use crate::writer::certify;

/// Runs the program with `file` both as `a.cert` and as standard input.
fn run(file: &[u8], arguments: &[&str]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.cert");
    std::fs::write(&path, file).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_ramsey-check"));
    command.args(arguments).current_dir(&folder).stdin(File::open(path).unwrap()).output().unwrap()
}

fn run_json(file: &[u8], arguments: &[&str]) -> (i32, Value) {
    let output = run(file, &[arguments, &["--json"]].concat());
    let object: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(object["version"], env!("CARGO_PKG_VERSION"));
    (output.status.code().unwrap(), object)
}

#[test]
fn a_valid_file() {
    let output = run(&compress(&plain()), &["a.cert"]);
    assert!(output.status.success());
    assert!(output.stdout.starts_with(b"a.cert: valid\nPerfect play draws the avoidance game on K4"));

    let (code, object) = run_json(&plain(), &["-", "--memory", "1.5gb"]);
    assert_eq!((code, &object["valid"], &object["winner"]), (0, &json!(true), &json!("draw")));
    assert_eq!(object["digest"], crate::judge(&plain()).unwrap().digest());
    assert!(object["claim"].as_str().unwrap().contains(object["game"].as_str().unwrap()));
}

#[test]
fn three_players_have_no_winner() {
    let mut game = Game { shared: true, turns: vec![(1, Some(1)); 3], ..Game::sim(3) };
    game.targets.pop();
    let (header, body) = certify(&game, &mut seeded(0));
    let (code, object) = run_json(&seal(&header, &body), &["a.cert"]);
    assert_eq!((code, &object["can_be_forced_to_lose"]), (0, &json!([false, false, true])));
    assert_eq!(object.get("winner"), None);
}

#[test]
fn failures() {
    let forged = seal(&Game::sim(6).header("first"), &[0]);
    for (file, arguments, code, kind, rejected) in [
        (&plain()[..200], &["a.cert"][..], 1, "damaged", true),
        (b"ramsey table", &["a.cert"], 1, "unsupported", true),
        (&forged, &["a.cert"], 1, "does-not-prove", true),
        (&plain(), &["missing.cert"], 1, "io", false),
        (&plain(), &["."], 1, "io", false),
        (&plain(), &["a.cert", "--memory", "2"], 3, "memory", false),
        (&plain(), &["a.cert", "--memory", "lots"], 2, "usage", false),
        (&plain(), &[], 2, "usage", false),
    ] {
        let (actual, object) = run_json(file, arguments);
        assert_eq!((actual, &object["error"]["kind"]), (code, &json!(kind)));
        assert_eq!(object.get("valid"), rejected.then_some(&json!(false)));

        let output = run(file, arguments);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(code), 0));
        if code != 2 {
            let message = object["error"]["message"].as_str().unwrap();
            assert!(message.starts_with(&format!("{}: ", arguments[0])));
            assert_eq!(String::from_utf8(output.stderr).unwrap(), format!("error: {message}\n"));
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_ulimit_gives_exit_3() {
    // Each lemma is the full board, on which Breaker has won. They take 82 bytes each, 41 MB in all.
    let game = Game { goal: "maker-breaker".into(), ..Game::sim(26) };
    let lemma = [&[1, 0, 0][..], &[0xaa; 81], &[2]].concat();
    let many_lemmas = compress(&seal(&game.header("second"), &lemma.repeat(500_000)));
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.window_log(27).unwrap();
    std::io::Write::write_all(&mut encoder, &plain()).unwrap();
    let wide_window = encoder.finish().unwrap();
    assert_eq!(run_json(&wide_window, &["a.cert"]).0, 0);

    for (file, cause) in [(many_lemmas, "are allowed"), (wide_window, "to decompress")] {
        let saved = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&saved, file).unwrap();
        for limit in ["-v", "-d"] {
            let script = format!(r#"ulimit {limit} 30000 && exec "$0" "$1""#);
            let mut shell = Command::new("sh");
            let output = shell.args(["-c", &script, env!("CARGO_BIN_EXE_ramsey-check")]).arg(saved.path()).output();
            let Output { status, stderr, .. } = output.unwrap();
            let message = String::from_utf8(stderr).unwrap();
            assert!(status.code() == Some(3) && message.contains(cause), "{limit}: {status}: {message}");
        }
    }
}
