//! Reading a certificate: `export`, `probe` and `play`.

mod common;

use common::{Folder, assert_contains};
use serde_json::{Value as Json, json};

fn words(command: &str) -> Vec<&str> {
    command.split(' ').collect()
}

/// A folder in which `c` is the certificate of this command.
fn with_certificate(command: &str) -> Folder {
    let folder = Folder::new();
    let path = folder.json(&[&words(command)[..], &["--threads", "1"]].concat())["certificate"].take();
    folder.write("c", folder.read(path.as_str().unwrap()));
    folder
}

fn rows(text: &str) -> Vec<Json> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_three_exports_have_the_same_cases_and_a_table_agrees() {
    let folder = with_certificate("solve --core-rules");
    let exported = folder.json(&words("export c --jsonl rows"));
    assert_contains(&exported, r#"{"strategies": ["blue wins"], "complete": true, "file": "rows"}"#);
    let cases = rows(&String::from_utf8(folder.read("rows")).unwrap());
    assert_eq!(exported["cases"], cases.len());
    assert_eq!(cases[0]["answers"][0]["symmetric_moves"].as_array().unwrap().len(), 14);
    let valued = rows(&folder.run(&words("probe out/sim-k6.table --positions rows")).stdout);
    assert!(valued.len() == cases.len() && valued.iter().all(|row| row["winner"] == "second"));

    let (text, dot) = (folder.run(&words("export c --text -")).stdout, folder.run(&words("export c --dot -")).stdout);
    let answers = cases.iter().flat_map(|case| case["answers"].as_array().unwrap()).count();
    assert_eq!((text.matches("\nCase ").count(), text.matches(", then case ").count()), (cases.len(), answers));
    assert_eq!((dot.matches("label=\"Case ").count(), dot.matches(" -> ").count()), (cases.len(), answers + 1));
    assert!(dot.starts_with("digraph ") && dot.ends_with("}\n"));
}

#[test]
fn an_export_begins_at_a_position_and_ends_at_a_depth() {
    let folder = with_certificate("prove");
    assert_contains(&folder.json(&words("export c --depth 1 --dot d")), r#"{"cases": 2, "complete": false}"#);
    let cases = rows(&folder.run(&words("export c --moves DF --depth 0 --jsonl -")).stdout);
    let reply = folder.json(&words("probe c --moves DF"))["move"].take();
    assert_eq!(cases[0]["answers"][0]["reply_moves"], json!([reply]));
    assert_eq!((cases.len(), &cases[1]["blue"], &cases[1]["cut"]), (2, &reply, &json!(true)));
    assert!(folder.run(&words("export c --text -")).stdout.contains("By counting: Keep to the plan "));
}

#[test]
fn a_probe_follows_moves_or_finds_them() {
    let (folder, mut moves) = (with_certificate("prove -n 7"), String::new());
    let mut answer = folder.json(&words("probe c"));
    while let Some(step) = answer["answers"][0]["move"].as_str() {
        moves += &format!("{step} ");
        let replied = folder.json(&["probe", "c", "--moves", &moves]);
        assert_eq!(json!([replied["move"]]), answer["answers"][0]["reply_moves"]);
        moves += &format!("{} ", replied["move"].as_str().unwrap());
        answer = folder.json(&["probe", "c", "--moves", &moves]);
    }
    assert_contains(&answer, r#"{"strategy": "blue wins", "rule": "counting", "move": null, "finished": false}"#);
    moves += answer["ending_moves"][0].as_str().unwrap();
    assert_eq!(folder.json(&["probe", "c", "--moves", &moves])["finished"], true);

    let lines = format!("{answer}\n--red AB\n--blue AB --to-move red\nAB\n");
    let output = folder.run_with_input(&words("probe c --positions -"), &lines);
    let found = rows(&output.stdout);
    assert_eq!((output.code, &found[0]["position"], &found[1]["move"]), (2, &answer["position"], &found[3]["move"]));
    assert!(
        found[2]["error"]["message"].as_str().unwrap().starts_with("no play of the certificate's strategy reaches")
    );
}

#[test]
fn a_position_off_the_strategy_is_refused_with_the_move_that_left_it() {
    let folder = with_certificate("prove");
    let reply = folder.json(&words("probe c --moves AB"))["move"].as_str().unwrap().to_owned();
    let other = if reply.contains(['A', 'B']) { "CD" } else { "AC" };
    folder.fails(
        2,
        &["probe", "c", "--moves", &format!("AB {other}")],
        &[&format!("plays {reply} and not {other} at red AB")],
    );
    folder.write("kept", "earlier");
    folder.fails(2, &["export", "c", "--red", "AB", "--blue", other, "--text", "kept"], &["no play of"]);
    assert_eq!(folder.read("kept"), b"earlier");
    with_certificate("prove --moves AB").fails(2, &words("probe c --moves CD"), &["begins at red AB"]);
}

#[test]
fn each_statement_is_a_strategy() {
    for (command, strategies) in [
        ("prove -n 5", json!(["red does not lose", "blue does not lose"])),
        (
            "prove --length",
            json!(["blue wins with at most 15 edges colored", "red does not lose with at most 14 edges colored"]),
        ),
        ("prove -n 4 --score degree", json!(["blue makes the score at most 0", "red makes the score at least 0"])),
    ] {
        assert_eq!(with_certificate(command).json(&words("export c --text t"))["strategies"], strategies);
    }
    // The claim of a move is stronger than that of the start, once that move is a mistake.
    let folder = with_certificate("prove -n 4 --target P3 --goal achieve --red AB --blue AC --each-move");
    assert_eq!(folder.json(&words("probe c"))["strategy"], "red wins");
    assert_eq!(folder.json(&words("probe c --red AB --blue AC --moves CD"))["strategy"], "blue wins");
}

#[test]
fn no_flag_is_ignored_and_no_bad_file_is_followed() {
    let folder = with_certificate("solve");
    let mut damaged = zstd::decode_all(folder.read("c").as_slice()).unwrap();
    folder.write("plain", &damaged);
    assert_eq!(folder.json(&words("probe plain --moves AB")), folder.json(&words("probe c --moves AB")));
    *damaged.last_mut().unwrap() ^= 1;
    folder.write("damaged", damaged);
    folder.write("moves", "AB");
    folder.write("online", folder.read(folder.json(&words("online --target P3"))["certificate"].as_str().unwrap()));
    for (code, command, cause) in [
        (1, "probe damaged", "checksum"),
        (1, "export damaged --text t", "checksum"),
        (1, "play --certificate damaged", "checksum"),
        (1, "export out/sim-k6.table --text t", "this is a table"),
        (1, "export c --csv t", "not a table"),
        (2, "export online --dot t", "draw --builder"),
        (2, "export c --jsonl t --layer 2", "--layer"),
        (2, "export c --lean t --depth 2", "--depth"),
        (2, "export out/sim-k6.table --jsonl t --moves AB", "a position to begin at"),
        (2, "export c --text -", "cannot both"),
        (2, "export c --text c", "is an input"),
        (2, "export c --moves @moves --text moves", "is an input"),
        (2, "probe - --positions -", "cannot both"),
        (2, "probe c --moves AZ", "--moves"),
        (3, "probe c --memory 2K", "reading the certificate needs"),
        (2, "play --certificate c --human second", "only against first (blue wins)"),
        (2, "play --certificate c --web", "--web"),
        (2, "play --certificate c --level easy", "--level"),
        (2, "play --certificate c -n 7", "is a certificate of Sim on K6"),
    ] {
        folder.fails(code, &words(command), &[cause]);
    }
    assert!(!folder.path("t").exists());
}

#[test]
fn a_person_loses_to_the_certificate_and_its_moves_are_the_probes() {
    let folder = with_certificate("prove -n 7");
    let edges = (b'A'..=b'G').flat_map(|v| (b'A'..v).map(move |u| format!("{}{}\n", u as char, v as char)));
    let output = folder
        .run_with_input(&words("play --certificate c --json"), &format!("FG\nundo\n{}", String::from_iter(edges)));
    let played: Json = serde_json::from_str(&output.stdout).unwrap();
    assert_contains(&played, r#"{"finished": true, "winner": "second"}"#);
    assert!(output.stderr.contains("By the certificate, blue wins.") && !output.stderr.contains("By the table"));
    let moves = words(played["moves"].as_str().unwrap());
    let lines = String::from_iter((1..moves.len()).step_by(2).map(|count| moves[..count].join(" ") + "\n"));
    let replies = rows(&folder.run_with_input(&words("probe c --positions -"), &lines).stdout);
    assert!(replies.len() > 1 && replies.iter().zip(moves.chunks(2)).all(|(row, turn)| row["move"] == turn[1]));
}
