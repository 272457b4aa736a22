//! `ramsey value`.

mod common;

use common::{Folder, assert_contains};
use ramsey::{Cancel, Context, ErrorKind, Partial, ValueOf, ValueRequest};
use ramsey_cgt::{Arena, Notation, Value};
use ramsey_rules::{Colors, Ending, Game, Graph, Move, Player, Position, Rules, Turn};
use serde_json::{Value as Json, json};
use std::collections::HashMap;
use std::time::Duration;

fn value(args: &[&str]) -> Json {
    Folder::new().json(&[&["value"], args].concat())
}

fn text(args: &[&str]) -> String {
    let output = Folder::new().run(&[&["value"], args].concat());
    assert_eq!(output.code, 0, "{}", output.stderr);
    output.stdout
}

fn fails(code: i32, args: &[&str], causes: &[&str]) -> Json {
    Folder::new().fails(code, &[&["value"], args].concat(), causes)
}

fn json_lines(text: &str) -> Vec<Json> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_known_case_comes_out() {
    for row in include_str!("data/conway.tsv").lines() {
        let (flags, expected) = row.split_once('\t').unwrap();
        let pieces = flags.split('\'').enumerate();
        let words =
            pieces.flat_map(|(i, piece)| if i % 2 == 1 { vec![piece] } else { piece.split_whitespace().collect() });
        assert_contains(&value(&words.collect::<Vec<_>>()), expected);
    }
}

#[test]
fn an_answer_has_every_field() {
    let expected = r#"{"value": "{2|-1/2}", "outcome": "N", "temperature": "5/4", "mean": "3/4", "birthday": 3,
        "left_stop": "2", "right_stop": "-1/2"}"#;
    assert_contains(&value(&["{2|-1/2}"]), expected);
    assert!(text(&["+-1"]).starts_with("value        +-1 = {1|-1}\noutcome      N"));
}

#[test]
fn a_mean_that_is_out_of_range_is_unknown_and_the_value_stands() {
    let game = "{1/4611686018427387904|0}";
    assert_contains(&value(&[game]), &json!({"value": game, "mean": null, "temperature": null}).to_string());
}

#[test]
fn an_expression_may_start_with_a_minus_and_flags_stay_flags() {
    assert_eq!(value(&["-1/2"])["value"], "-1/2");
    assert_eq!(value(&["-{1|0}", "-q"])["value"], "{0|-1}");
    assert_eq!(value(&["-v"])["value"], "^");
    assert_eq!(value(&["-n4", "--ending", "stuck"])["game"]["vertices"], 4);
    fails(2, &["--explian"], &["not a flag"]);
}

#[test]
fn a_comparison_gives_its_truth_the_relation_and_the_difference() {
    assert_contains(&value(&["^ > *"]), r#"{"holds": false, "relation": "||", "left": "^", "value": "^*"}"#);
    assert!(text(&["^^ > *"]).starts_with("true: ^2 > *\n"));
}

#[test]
fn explain_names_each_dropped_option() {
    let shown = text(&["{-1,0|1}", "--explain"]);
    assert!(shown.contains("Left's option -1 is dominated by 0, since -1 < 0."), "{shown}");
    assert!(shown.contains("{0|1} = 1/2"), "{shown}");
    let steps = json!([
        {"player": "right", "option": "^", "reason": "dominated", "by": "0"},
        {"player": "left", "option": "^", "reason": "reversible", "through": "*", "replacements": ["0"]},
    ]);
    let expected = json!([{"form": "{*,^|0,^}", "steps": steps, "value": "^*"}]);
    assert_eq!(value(&["^ + *", "--explain"])["explanation"], expected);
    assert_eq!(value(&["--domineering", ".#|.#|..", "--explain"])["explanation"][0]["form"], "{-1,0|1}");
}

#[test]
fn a_file_gives_a_line_for_each_expression_even_after_a_bad_one() {
    let folder = Folder::new();
    folder.write("games.txt", "\u{feff}# Sums\r\n1 + 1\r\n\r\n{1|\r\n↑ > 0  # a comparison\r\n");
    let output = folder.run(&["value", "@games.txt", "--json"]);
    let lines = json_lines(&output.stdout);
    assert_eq!((output.code, lines.len()), (2, 3));
    assert_contains(&lines[0], r#"{"line": 2, "expression": "1 + 1", "value": "2"}"#);
    assert_contains(&lines[1], r#"{"line": 4, "column": 4}"#);
    assert_eq!(lines[1]["error"]["kind"], "input");
    assert_contains(&lines[2], r#"{"line": 5, "holds": true}"#);
    folder.fails(2, &["value", "games.txt"], &["@games.txt"]);
    folder.fails(1, &["value", "@missing.txt"], &["missing.txt"]);
}

#[test]
fn the_output_of_a_file_reads_back_as_true_statements() {
    let folder = Folder::new();
    let printed = folder.run_with_input(&["value", "@-"], "{1|-1}\n{2|2||2|0} - ^\n{-1||-1|-3}\n* || 0\n").stdout;
    let lines = json_lines(&folder.run_with_input(&["value", "@-", "--json"], &printed).stdout);
    assert_eq!(lines.iter().map(|line| &line["holds"]).collect::<Vec<_>>(), [true; 4], "{printed}");
}

#[test]
fn bad_input_gets_its_cause() {
    fails(2, &["1 + 1/3"], &["column 5", "power of two", "\n  1 + 1/3\n      ^"]);
    fails(2, &["{3|2|1}"], &["ambiguous", "{3||2|1}"]);
    fails(2, &["9223372036854775807 + 1"], &["out of range"]);
    fails(2, &[&"{".repeat(20_000)], &["256 levels"]);
    fails(2, &["1 # one\n+ 1"], &["'#'"]);
    fails(2, &["--domineering", "...|.."], &["ragged", "row 2"]);
    fails(2, &["--domineering", "2x2", "--moves", "A1-A2 A1-B1"], &["move 2", "no square at A1"]);
    fails(2, &["1", "--domineering", "2x2"], &["only one"]);
    fails(2, &["--domineering", "2x2", "-n", "5"], &["only one"]);
    fails(2, &["1", "--svg", "-"], &["standard output"]);
    fails(2, &["--edges", "any"], &["one edge a turn"]);
    fails(2, &["--goal", "achieve"], &["the goal avoid"]);
    fails(2, &["--players", "3"], &["two players"]);
    fails(2, &["--red", "AB BC AC"], &["the game is over"]);
}

#[test]
fn a_board_too_large_ends_at_its_limit() {
    for board in [&["--domineering", "8x8"][..], &["--domineering", "300x300"], &["-n", "12"]] {
        fails(3, &[board, &["--time-limit", "20ms"]].concat(), &["--time-limit"]);
        fails(3, &[board, &["--memory", "200K"]].concat(), &["were valued", "--memory"]);
    }
    fails(3, &["1", "--time-limit", "0s"], &["--time-limit"]);
    fails(3, &["--domineering", "100000x100000"], &["too large"]);
    let switches: String = (1..=30).map(|n| format!("+-{n}")).collect();
    fails(3, &[&switches, "--memory", "1G"], &["text is too long"]);
}

#[test]
fn at_a_limit_it_says_how_far_it_got_and_what_it_needs() {
    let answer = fails(3, &["-n", "7", "--memory", "500K"], &["colorings were valued", "leans low", "Raise --memory"]);
    let figure = |pointer: &str| answer["unfinished"].pointer(pointer).unwrap().as_f64().unwrap();
    assert!(figure("/colorings") > 0.0 && figure("/memory_bytes") <= 512_000.0, "{answer}");
    // The census of K7 has 243,895 colorings.
    assert!((figure("/colorings")..243_895.0).contains(&figure("/estimate/colorings")), "{answer}");
    let answer = fails(3, &["--domineering", "8x8", "--memory", "1M"], &["regions were valued", "is unknown"]);
    assert!(answer["unfinished"]["estimate"].is_null() && answer["unfinished"]["regions"].as_u64() > Some(0));
}

/// None of these would ever end if it did not stop.
#[test]
fn a_deadline_or_a_cancel_ends_any_search() {
    let mut rules = Rules::preset("sim").unwrap();
    (rules.board, rules.targets) = (Graph::complete(26).unwrap(), Rules::read_targets("C20").unwrap());
    rules.ending = Ending::Stuck;
    let shape: ramsey_cgt::Shape = "8x8".parse().unwrap();
    let switches: String = (1..200).map(|n| format!("+{{{n}|{{0|-{}}}}}", n * n)).collect();
    let pause = Duration::from_millis(50);
    for of in [Game::new(rules).unwrap().into(), shape.into(), ValueOf::Expression(format!("0{switches}"))] {
        let (request, cancel) = (ValueRequest::new(of), Cancel::default());
        let error = ramsey::value(&request, &Context::default().time_limit(pause)).unwrap_err();
        assert!(error.kind() == ErrorKind::Time && matches!(error.partial(), Some(Partial::Valued(_))), "{error}");
        let context = Context::default().cancel_by(cancel.clone());
        std::thread::spawn(move || (std::thread::sleep(pause), cancel.cancel()));
        assert_eq!(ramsey::value(&request, &context).unwrap_err().kind(), ErrorKind::Interrupted);
    }
}

#[cfg(unix)]
#[test]
fn lines_are_answered_as_they_come_until_a_signal() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};
    for signal in ["-INT", "-TERM", "-USR1"] {
        let folder = Folder::new();
        let mut child = folder.command(&["value", "@-"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut input, mut output) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
        input.write_all(b"1+1\n").unwrap();
        assert_eq!(output.next().unwrap().unwrap(), "1+1 = 2");
        Command::new("kill").args([signal, &child.id().to_string()]).status().unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(3));
    }
}

#[test]
fn a_bad_path_for_the_picture_fails_before_the_work() {
    let folder = Folder::new();
    folder.write("file", "");
    folder.fails(1, &["value", "--domineering", "8x8", "--svg", "file/picture.svg"], &["file"]);
}

#[test]
fn best_moves_are_the_undominated_ones_and_read_back() {
    let best = &value(&["--domineering", "3x3"])["best_moves"];
    let to_one = |name: &str| json!({"move": name, "value": "1", "wins": true});
    assert_eq!(best["left"], json!([to_one("B1-B2"), to_one("B2-B3")]));
    for (subject, player) in [(["--domineering", "#...|....|..#."], "right"), (["--red", "AB"], "right")] {
        let answer = value(&subject);
        let moves = answer["best_moves"][player].as_array().unwrap();
        assert!(!moves.is_empty());
        for best in moves {
            let after = value(&[&subject[..], &["--moves", best["move"].as_str().unwrap()]].concat());
            assert_eq!(after["value"], best["value"]);
            assert_eq!(best["wins"], after["outcome"] == "R" || after["outcome"] == "P");
        }
    }
}

#[test]
fn pictures_show_the_walls_and_the_best_moves() {
    let folder = Folder::new();
    let picture = |args: &[&str]| {
        folder.json(&[&["value", "--svg", "picture.svg"], args].concat());
        String::from_utf8(folder.read("picture.svg")).unwrap()
    };
    let thermograph = picture(&["{2|-2}"]);
    assert!(thermograph.contains("temperature 2, mean 0"));
    for wall in ["125.0,376.0 305.0,196.0", "485.0,376.0 305.0,196.0"] {
        assert!(thermograph.contains(wall), "{thermograph}");
    }
    assert!(!picture(&["3"]).contains("NaN"));
    let board = picture(&["--domineering", "3x3"]);
    let drawn: Vec<_> = board.split("aria-label=\"").skip(1).map(|rest| &rest[..5]).collect();
    assert_eq!(drawn, ["B1-B2", "B2-B3", "A2-B2", "B2-C2"]);
    folder.fails(2, &["value", "{1|", "--svg", "picture.svg"], &[]);
    assert_eq!(folder.read("picture.svg"), board.as_bytes());
}

#[test]
fn a_possible_draw_asks_for_the_ending_stuck() {
    fails(2, &["-n", "5"], &["--ending stuck"]);
    fails(2, &["-n", "5", "--red", "AB BC CD DE EA", "--blue", "AC CE EB BD DA"], &["--ending stuck"]);
    fails(2, &["--target", "K3,K4", "--census"], &["--ending stuck"]);
    // On K5 only two five-cycles fill the board, and three red edges at one vertex rule that out.
    let star = ["-n", "5", "--red", "AB AC AD"];
    assert_eq!(value(&star)["value"], value(&[&star[..], &["--ending", "stuck"]].concat())["value"]);
}

/// The game's own moves on labeled colorings, with no symmetry.
fn plain_value(game: &Game, position: Position, arena: &mut Arena, known: &mut HashMap<Position, Value>) -> Value {
    let [red, blue] = [Player::First, Player::Second].map(|to| Position::trusted(*position.coloring(), Turn::of(to)));
    if !known.contains_key(&red) {
        let [left, right] = [red, blue].map(|from| {
            let after = |step: Move| plain_value(game, game.after(&from, step), arena, known);
            game.moves(&from).into_iter().map(after).collect::<Vec<_>>()
        });
        known.insert(red, arena.game(&left, &right).unwrap());
    }
    known[&red]
}

#[test]
fn values_of_other_games_agree_with_plain_search() {
    for (board, target, colors, moves) in [
        ("K5", "K3", Colors::Own, "AB BC CD"),
        ("K5", "P4,K3", Colors::Own, "AB"),
        ("K3x3", "C4,S3", Colors::Own, "AD"),
        ("K5", "C4", Colors::One, "AB"),
        ("K4", "P3,K3", Colors::Two, "AB:b"),
        ("K4", "P3", Colors::Three, "AB:g AC:r"),
    ] {
        let mut rules = Rules::preset("sim").unwrap();
        (rules.board, rules.targets) = (Graph::read_board(board, None).unwrap(), Rules::read_targets(target).unwrap());
        (rules.colors, rules.ending) = (colors, Ending::Stuck);
        let (game, mut arena) = (Game::new(rules).unwrap(), Arena::new());
        let plain = plain_value(&game, game.read_moves(&game.start(), moves).unwrap(), &mut arena, &mut HashMap::new());
        assert!(colors == Colors::Own || arena.as_nimber(plain).is_some());
        let colors = colors.to_string();
        let answer =
            value(&["--board", board, "--target", target, "--colors", &colors, "--ending=stuck", "--moves", moves]);
        assert_eq!(answer["value"], arena.text(plain, Notation::Braces).unwrap(), "{game}");
    }
}

#[test]
fn the_census_of_k6_has_the_known_figures() {
    let answer = value(&["--ending", "stuck", "--census"]);
    let rows = answer["census"].as_array().unwrap();
    assert_eq!((&answer["colorings"], rows.len()), (&json!(6617), 70));
    assert_eq!([&rows[0]["value"], &rows[69]["value"]], ["-7", "7"]);
    for row in rows {
        let without_star = row["value"].as_str().unwrap().trim_end_matches('*');
        assert!(without_star.chars().all(|c| c.is_ascii_digit() || "-/".contains(c)), "{row}");
    }
    assert_eq!(value(&["--red", "AB"])["value"], "-1");
    let example = &rows[2]["example"];
    let again = value(&["--red", example["red"].as_str().unwrap(), "--blue", example["blue"].as_str().unwrap()]);
    assert_eq!(again["value"], rows[2]["value"]);
}
