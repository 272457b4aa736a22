//! `ramsey experiment`. The ignored tests are slow, and `.ci/checks/experiments.sh` runs them.

mod common;
mod experiments {
    pub mod committed;
    pub mod endgames;
    pub mod playouts;
    pub mod size;
    pub mod stops;
    pub mod sweep;
}

use common::Folder;
use serde_json::Value as Json;

/// The arguments of `ramsey experiment` and these words.
fn args(words: &str) -> Vec<&str> {
    ["experiment"].into_iter().chain(words.split_whitespace()).collect()
}

fn rows(answer: &Json) -> &[Json] {
    answer["rows"].as_array().unwrap()
}

fn covers(figure: &Json, truth: f64) -> bool {
    figure["low"].as_f64().is_some_and(|low| low <= truth) && figure["high"].as_f64().is_some_and(|high| truth <= high)
}

const SMALL_RUNS: [&str; 3] = [
    "size -n 8 --players 3 --batches 10 --walks 100",
    "playouts -n 7 --bots random,greedy,tree:10 --games 10 --edges 1-2",
    "endgames -n 8 --open 4-8:2 --samples 8",
];

#[test]
fn files_depend_on_the_seed_and_not_on_the_threads() {
    for run in SMALL_RUNS {
        let files = |flags: &str| {
            let folder = Folder::new();
            let answer = folder.json(&args(&format!("{run} {flags}")));
            let paths = answer["files"].as_object().unwrap().values();
            paths.map(|path| String::from_utf8(folder.read(path.as_str().unwrap())).unwrap()).collect::<Vec<_>>()
        };
        let one = files("--seed 5 --threads 1");
        assert_eq!(one, files("--seed 5 --threads 3"), "{run}");
        assert_ne!(one[1], files("--seed 6")[1], "{run}");

        let kept: Json = serde_json::from_str(&one[0]).unwrap();
        assert_eq!((&kept["format"], &kept["seed"]), (&1.into(), &5.into()));
        assert_eq!(
            csv::Reader::from_reader(one[1].as_bytes()).records().map(Result::unwrap).count(),
            rows(&kept).len()
        );
        assert!(one[1].contains("estimated") && one[2].starts_with("<svg") && one[2].contains("stimated"), "{run}");
    }
}

#[test]
fn what_was_not_checked_is_called_computed_and_not_certified() {
    let folder = Folder::new();
    folder.write("grid.toml", "vertices = 5");
    for (run, exact) in [("size", "/classes"), ("endgames --samples 2", "/positions/0"), ("sweep grid.toml", "/rows/0")]
    {
        let answer = folder.json(&args(run));
        common::assert_contains(answer.pointer(exact).unwrap(), r#"{"status": "proved", "certified": false}"#);
        let plot = String::from_utf8(folder.read(answer["files"]["plot"].as_str().unwrap())).unwrap();
        for text in [folder.run(&args(run)).stdout, plot] {
            assert!(text.to_lowercase().contains("computed") && !text.contains("proved"), "{text}");
        }
    }
}

#[test]
fn a_budget_too_small_to_start_is_refused() {
    let folder = Folder::new();
    folder.write("grid.toml", "vertices = 5");
    for run in SMALL_RUNS.into_iter().chain(["sweep grid.toml"]) {
        folder.fails(3, &args(&format!("{run} --memory 10K")), &["needs about", "of memory"]);
        folder.fails(3, &args(&format!("{run} --time-limit 0")), &["time limit"]);
    }
    folder.fails(3, &args("size -n 9 --walks 1e9 --memory 1G"), &["needs about"]);
    assert_eq!(std::fs::read_dir(folder.path("out")).unwrap().count(), 0);
}

#[test]
fn bad_flags_are_named() {
    let folder = Folder::new();
    folder.write("file", "");
    for (code, run, cause) in [
        (2, "size --batches 3", "from 10"),
        (2, "size --walks 0", "--walks"),
        (2, "size --players 3 --goal achieve", "three players"),
        (2, "size --out -", "names a folder"),
        (1, "size --out file", "file"),
        (2, "playouts --games 0", "from 1 on"),
        (2, "playouts --games 2.5", "whole number"),
        (2, "playouts --bots clever", "random, greedy, tree"),
        (2, "playouts --bots tree:0", "tree:N"),
        (2, "playouts --match random,greedy --players 3", "3 players"),
        (2, "playouts --moves AB,DE,AC,DF,BC", "nothing left to play"),
        (2, "endgames --open 16", "15 edges"),
        (2, "endgames --open 9-3", "10-20"),
        (2, "endgames --open 3 --game sim4 --goal achieve", "no unfinished position"),
        (2, "endgames --nodes 0", "--nodes"),
        (1, "sweep missing.toml", "missing.toml"),
    ] {
        folder.fails(code, &args(run), &[cause]);
    }
}

#[test]
fn the_smallest_boards_have_answers() {
    let folder = Folder::new();
    for game in ["-n 2", "-n 3 --players 3", "-n 2 --target K2 --goal achieve"] {
        for experiment in ["size", "playouts --games 1", "endgames --samples 1"] {
            assert!(!rows(&folder.json(&args(&format!("{experiment} {game}")))).is_empty());
        }
    }
}
