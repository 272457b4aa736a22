//! `ramsey draw`.

mod common;

use common::Folder;

fn drawn(args: &[&str]) -> String {
    let output = Folder::new().run(&[&["draw"], args].concat());
    assert_eq!(output.code, 0, "{args:?}: {}", output.stderr);
    output.stdout
}

/// Each text of an SVG picture, with its place.
fn texts(svg: &str) -> Vec<(String, [f64; 2])> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let elements = document.descendants().filter(|node| node.has_tag_name("text"));
    let place = |node: roxmltree::Node| ["x", "y"].map(|axis| node.attribute(axis).unwrap().parse().unwrap());
    elements.map(|node| (node.text().unwrap().into(), place(node))).collect()
}

#[test]
fn every_edge_is_drawn_and_colors_differ_by_pattern() {
    let svg = drawn(&["-n", "5", "--players", "3", "--moves", "AB CD AC DE"]);
    let document = roxmltree::Document::parse(&svg).unwrap();
    let lines = document.descendants().filter(|node| node.has_tag_name("line"));
    let pens: Vec<_> = lines.map(|line| (line.attribute("stroke"), line.attribute("stroke-dasharray"))).collect();
    let runs: Vec<_> = pens.chunk_by(|one, next| one == next).collect();
    assert_eq!(runs.iter().map(|run| run.len()).collect::<Vec<_>>(), [6, 2, 1, 1]);
    assert!(runs[1][0].1 != runs[2][0].1 && runs[2][0].1 != runs[3][0].1 && runs[1][0].1 != runs[3][0].1);
    assert!(svg.contains("red AB DE, blue CD, green AC"));
}

#[test]
fn each_move_carries_the_value_that_probe_gives_on_its_own_edge() {
    let folder = Folder::new();
    let table = folder.json(&["solve", "--no-certificate"])["table"].as_str().unwrap().to_string();
    let probed = folder.json(&["probe", &table, "--moves", "AB CD AC BC AE"]);
    let texts = texts(&drawn(&["--values", "--moves", "AB CD AC BC AE"]));
    let place = |letter: &str| texts.iter().find(|(text, _)| text == letter).unwrap().1;
    let distance = |a: [f64; 2], b: [f64; 2]| (a[0] - b[0]).hypot(a[1] - b[1]);
    let moves = probed["moves"].as_array().unwrap();
    assert_eq!(texts.len(), 6 + moves.len() + 1);
    for step in moves {
        let mark = format!("{}{}", if step["winner"] == "second" { 'W' } else { 'L' }, step["length"]);
        let (from, to) = step["move"].as_str().map(|edge| (place(&edge[..1]), place(&edge[1..]))).unwrap();
        let is_on_edge = |at: [f64; 2]| distance(from, at) + distance(at, to) < distance(from, to) + 0.2;
        assert!(texts.iter().any(|(text, at)| *text == mark && is_on_edge(*at)), "{step}");
    }
}

#[test]
fn a_line_is_best_play_to_the_end_with_a_board_for_each_turn() {
    let folder = Folder::new();
    for (game, length) in [("sim", 15), ("sim+", 14)] {
        let answer = folder.json(&["draw", "--line", "--game", game, "--svg", "line.svg", "--tikz", "line.tex"]);
        let line = answer["line"].as_str().unwrap();
        let end = folder.json(&["solve", "--game", game, "--moves", line]);
        assert_eq!((end["finished"].as_bool(), end["winner"].as_str()), (Some(true), Some("second")));
        assert_eq!(end["length"], length);
        let texts = texts(&String::from_utf8(folder.read("line.svg")).unwrap());
        let captions: Vec<&str> = texts.iter().filter_map(|(text, _)| Some(text.split_once(". ")?.1)).collect();
        assert_eq!(captions.join(" "), line);
        assert_eq!(String::from_utf8(folder.read("line.tex")).unwrap().matches(r"\node").count(), texts.len());
    }
    let boards = |args: &[&str]| texts(&drawn(args)).iter().filter(|(text, _)| text == "A").count();
    assert_eq!(boards(&["--history", "--values", "--moves", "AB CD AC"]), 3);
    assert_eq!(boards(&["--line", "--moves", "AB"]), 15);
    assert_eq!(boards(&["--line", "--values", "--moves", "AB DE AC DF BC"]), 1);
}

#[test]
fn no_mark_looks_like_a_vertex() {
    for (game, words) in [("-n 4", &["draw"][..]), ("-n 4 --players 3 --target P3 --moves AB,CD,AC", &["loss", "safe"])]
    {
        let texts = texts(&drawn(&Vec::from_iter(game.split(' ').chain(["--values"]))));
        let marks = &texts[4..texts.len() - 1];
        assert!(!marks.is_empty() && marks.iter().all(|(mark, _)| words.contains(&mark.as_str())), "{marks:?}");
    }
}

#[test]
fn a_size_scales_the_whole_picture() {
    let root =
        |svg: &str, name| roxmltree::Document::parse(svg).unwrap().root_element().attribute(name).unwrap().to_owned();
    let usual = drawn(&["--line"]);
    let [width, height] = ["width", "height"].map(|name| root(&usual, name).parse::<f64>().unwrap());
    for (size, unit, amount, points) in
        [("600", "", 600.0, 451.7), ("8.5 CM", "cm", 8.5, 241.8), ("400pt", "pt", 400.0, 400.0)]
    {
        let svg = drawn(&["--line", "--size", size]);
        assert_eq!((root(&svg, "width"), root(&svg, "viewBox")), (format!("{amount}{unit}"), root(&usual, "viewBox")));
        let shown_height: f64 = root(&svg, "height").strip_suffix(unit).unwrap().parse().unwrap();
        assert!((shown_height - amount * height / width).abs() < 0.01);
        let tikz = drawn(&["--line", "--size", size, "--tikz", "-"]);
        let scale: f64 = tikz.split_once("[x=").unwrap().1.split_once("pt").unwrap().0.parse().unwrap();
        assert!((scale * width - points).abs() < 2.0, "{size}: {scale}");
    }
    for (size, cause) in [("0", "24 to"), ("nan", "24 to"), ("1e9", "24 to"), ("800x600", "width alone"), ("8em", "cm")]
    {
        Folder::new().fails(2, &["draw", "--size", size], &["--size", cause]);
    }
}

#[test]
fn a_layout_is_a_circle_or_two_rows_with_every_edge_between_them() {
    let places =
        Vec::from_iter(texts(&drawn(&["--board", "K3x3", "--layout", "circle"])).into_iter().map(|text| text.1));
    let reach = |at: &[f64; 2]| (at[0] - places[0][0]).hypot(at[1] - (places[0][1] + places[3][1]) / 2.0);
    assert!(places.iter().all(|at| (reach(at) - reach(&places[0])).abs() < 0.1), "{places:?}");
    for board in ["K2", "A?", "C8", "P5", "S25", "C`", "K3x4"] {
        let svg = drawn(&["--board", board, "--layout", "bipartite"]);
        let places = Vec::from_iter(texts(&svg).into_iter().map(|text| text.1));
        assert_eq!(std::collections::BTreeSet::from_iter(places.iter().map(|at| at[1] as i64)).len(), 2, "{board}");
        for (index, at) in places.iter().enumerate() {
            assert!(places[..index].iter().all(|other| (at[0] - other[0]).hypot(at[1] - other[1]) > 22.0), "{board}");
        }
        let document = roxmltree::Document::parse(&svg).unwrap();
        let mut lines = document.descendants().filter(|node| node.has_tag_name("line"));
        assert!(lines.all(|line| line.attribute("y1") != line.attribute("y2")), "{board}");
    }
    Folder::new().fails(2, &["draw", "-n", "12", "--values", "--layout", "bipartite"], &["--layout", "odd length"]);
}

#[test]
fn a_print_has_only_grays_and_a_key_to_its_patterns() {
    let args = ["-n", "4", "--colors", "3", "--moves", "AB:r CD:b", "--values", "--line", "--style", "print"];
    let (svg, tikz) = (drawn(&args), drawn(&[&args[..], &["--tikz", "-"]].concat()));
    for (text, before) in [(&svg, "\"#"), (&tikz, "{HTML}{")] {
        let inks = Vec::from_iter(text.split(before).skip(1).map(|rest| &rest[..6]));
        assert!(inks.len() > 4 && inks.iter().all(|ink| ink[..4] == ink[2..]), "{inks:?}");
    }
    assert!(Vec::from_iter(texts(&svg).iter().map(|text| text.0.as_str())).ends_with(&["red", "blue", "green"]));
}

#[test]
fn a_title_stays_text() {
    let title = "</text><script>&amp;\"\u{1}\n\\input{x} 5% $#_^~";
    assert_eq!(texts(&drawn(&["--title", title]))[0].0, title.replace(['\u{1}', '\n'], " "));
    let tikz = drawn(&["--title", title, "--tikz", "-"]);
    assert!(tikz.contains(r"\textbackslash{}input\{x\} 5\% \$\#\_\textasciicircum{}\textasciitilde{}}"), "{tikz}");
    assert!(!tikz.contains(r"\input") && tikz.lines().nth(1).unwrap().starts_with(r"\begin{tikzpicture}"));
}

#[test]
fn any_board_can_be_drawn() {
    for board in ["K2", "K26", "K3x4", "S5", "C7", "A?", "E?~o"] {
        let svg = drawn(&["--board", board]);
        assert!(!texts(&svg).is_empty() && !svg.contains("NaN") && !svg.contains("inf"), "{board}");
    }
}

#[test]
fn search_gives_the_values_that_a_table_gives() {
    let args = ["-n", "8", "--moves", "AB CD AC EF BD GH", "--values", "--line"];
    let folder = Folder::new();
    folder.json(&["solve", "-n", "8", "--no-certificate"]);
    let from_table = folder.json(&[&["draw"], &args[..]].concat());
    // No table of this position fits in so little.
    let searched = Folder::new().json(&[&["draw", "--memory", "19M", "--threads", "1"], &args[..]].concat());
    assert_eq!(searched, from_table);
}

#[test]
fn bad_input_leaves_an_earlier_picture_as_it_was() {
    let folder = Folder::new();
    folder.write("old.svg", "old");
    folder.fails(2, &["draw", "--svg", "old.svg", "--moves", "AB AB"], &["already red"]);
    folder.fails(2, &["draw", "--svg", "old.svg", "--highlight", "AZ"], &["--highlight", "off the board"]);
    folder.fails(2, &["draw", "--svg", "old.svg", "--tikz", "old.svg"], &["same file"]);
    folder.fails(3, &["draw", "--svg", "old.svg", "--values", "-n", "12"], &["memory", "unknown"]);
    assert_eq!(folder.read("old.svg"), b"old");
}

#[test]
fn the_pictures_in_the_docs_are_what_their_commands_make() {
    let docs = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    let manual = std::fs::read_to_string(docs.join("playing.md")).unwrap();
    let commands = manual.lines().filter_map(|line| line.strip_prefix("ramsey draw ")?.split_once(" --svg docs/"));
    let rows: Vec<String> = commands.map(|(flags, path)| format!("{flags}\t{path}")).collect();
    assert!(!rows.is_empty());
    for (flags, path) in ramsey_testkit::cases(&rows.join("\n")) {
        assert!(drawn(&flags) == std::fs::read_to_string(docs.join(path)).unwrap(), "{path} is out of date");
    }
}
