use crate::common::{Folder, assert_contains};
use crate::{args, rows};
use ramsey_testkit::{GAME_CASES, cases};

const GRIDS: &str = r#"
nodes = 1e6

[[grid]]
vertices = "4-6"
target = ["K3", "C4"]

[[grid]]
n = [5, 6]
colours = 1
method = "solve"

[[grid]]
vertices = 5
players = 3
"#;
const CHECKPOINT: &str = "out/grids-sweep.checkpoint";

fn folder_with(grids: &str) -> Folder {
    let folder = Folder::new();
    folder.write("grids.toml", grids);
    folder
}

/// Runs the sweep, and returns its CSV and the summary of where the rows came from.
fn run(folder: &Folder, flags: &str) -> (Vec<u8>, String) {
    let output = folder.run(&args(&format!("sweep grids.toml {flags}")));
    assert_eq!(output.code, 0, "{}", output.stderr);
    (folder.read("out/grids-sweep.csv"), output.stdout.lines().rev().nth(1).unwrap().into())
}

#[test]
fn rows_agree_with_the_known_results() {
    let answer = folder_with(GRIDS).json(&args("sweep grids.toml"));
    assert_contains(&answer, r#"{"games": 9, "proved": 9, "unknown": 0}"#);
    let mut checked = 0;
    for (flags, expected) in cases(GAME_CASES) {
        let Some(row) = rows(&answer).iter().find(|row| row["game"] == flags.join(" ")) else { continue };
        let known: serde_json::Value = serde_json::from_str(expected).unwrap();
        for field in ["winner", "can_be_forced_to_lose"] {
            assert_eq!(row[field], known[field], "{row}");
        }
        if row["method"] == "solve" {
            assert_contains(row, expected);
        }
        checked += 1;
    }
    assert_eq!(checked, 8);
}

#[test]
fn a_sweep_goes_on_from_its_checkpoint_to_the_same_rows() {
    let folder = folder_with(GRIDS);
    let (whole, _) = run(&folder, "--threads 1");
    folder.write("grids.toml", "nodes = 1e6\nvertices = '4-6'");
    run(&folder, "--restart");
    folder.write("grids.toml", GRIDS);
    assert_eq!(
        run(&folder, "--threads 3"),
        (whole.clone(), "9 computed and 0 unknown; 3 came from the checkpoint.".into())
    );
    assert!(run(&folder, "").1.contains("9 came from"));
    assert_eq!(run(&folder, "--restart"), (whole, "9 computed and 0 unknown; 0 came from the checkpoint.".into()));
}

#[test]
fn an_unknown_row_names_its_limit_and_is_tried_again_with_another_budget() {
    let folder =
        folder_with("vertices = 7\nnodes = 2\n[[grid]]\n[[grid]]\nvertices = 12\nmethod = 'solve'\nmemory = '1G'");
    let answer = folder.json(&args("sweep grids.toml"));
    assert_contains(&rows(&answer)[0], r#"{"status": "unknown", "winner": "unknown", "limit": "nodes"}"#);
    assert_contains(&rows(&answer)[1], r#"{"status": "unknown", "limit": "memory"}"#);
    folder.write("grids.toml", "vertices = 7\nnodes = 2");
    assert_eq!(run(&folder, "").1, "0 computed and 1 unknown; 1 came from the checkpoint.");
    folder.write("grids.toml", "vertices = 7");
    assert_eq!(run(&folder, "").1, "1 computed and 0 unknown; 0 came from the checkpoint.");
    folder.write("grids.toml", "game = 'sim4'\ntime-limit = '10ms'");
    assert_contains(&rows(&folder.json(&args("sweep grids.toml")))[0], r#"{"status": "unknown", "limit": "time"}"#);
}

#[test]
fn a_checkpoint_that_cannot_be_used_is_left_as_it_is() {
    let folder = folder_with("vertices = 6");
    run(&folder, "");
    let damage = |name: &str, change: fn(&mut Vec<u8>), cause: &str| {
        let (path, mut bytes) = (format!("{CHECKPOINT}/{name}"), folder.read(&format!("{CHECKPOINT}/{name}")));
        change(&mut bytes);
        folder.write(&path, &bytes);
        folder.fails(1, &args("sweep grids.toml"), &[cause, "--restart"]);
        assert_eq!(folder.read(&path), bytes);
        assert!(run(&folder, "--restart").1.contains("0 came from"));
    };
    damage("rows", |bytes| bytes[20] ^= 1, "damaged");
    damage("manifest", |bytes| bytes.insert(7, b'9'), "another version");

    let held = std::fs::File::open(folder.path(CHECKPOINT).join("lock")).unwrap();
    held.lock().unwrap();
    folder.fails(1, &args("sweep grids.toml --restart"), &["another run"]);
    drop(held);

    std::fs::remove_file(folder.path(CHECKPOINT).join("manifest")).unwrap();
    folder.fails(1, &args("sweep grids.toml --restart"), &["not a checkpoint"]);

    // Version 0.1.0 kept a file of this name.
    let released = r#"{"checkpoint":"ramsey experiment sweep","version":"0.1.0"}"#;
    std::fs::remove_dir_all(folder.path(CHECKPOINT)).unwrap();
    folder.write(CHECKPOINT, released);
    folder.fails(1, &args("sweep grids.toml"), &["another version", "--restart"]);
    assert_eq!(folder.read(CHECKPOINT), released.as_bytes());
    run(&folder, "--restart");
    assert!(run(&folder, "").1.contains("1 came from"));
}

#[test]
fn a_games_own_time_limit_holds_while_a_large_target_is_matched() {
    let folder = folder_with("n = 26\ntarget = 'C26'\nmethod = ['prove', 'solve']\ntime-limit = '50ms'");
    let answer = folder.json(&args("sweep grids.toml"));
    assert_contains(&answer, r#"{"unknown": 2, "not_run": 0, "stopped_by": null}"#);
    assert_contains(&rows(&answer)[0], r#"{"limit": "time"}"#);
}

#[test]
fn many_boards_or_rules_are_named_in_the_rows_and_fit_one_page() {
    let edges = ["AB", "AC", "AD", "AE", "BC", "BD", "BE", "CD", "CE", "DE"];
    let board =
        |set: usize| (0..10).filter(|bit| set >> bit & 1 == 1).map(|bit| edges[bit]).collect::<Vec<_>>().join(" ");
    let boards = format!(
        "n = 5\nnodes = 1e3\nboard = {:?}",
        (1..1024usize).filter(|set| set.count_ones() > 1).take(853).map(board).collect::<Vec<_>>()
    );
    let rules = format!("n = 4\nnodes = 1e3\ntarget = ['K3', 'P3', 'P4', 'C4', 'S3']\nedges = {:?}", edge_counts());
    for (grids, least_games) in [(boards, 853), (rules, 100)] {
        let folder = folder_with(&grids);
        let answer = folder.json(&args("sweep grids.toml"));
        assert!(rows(&answer).len() >= least_games, "{}", answer["games"]);
        let mut csv = csv::Reader::from_path(folder.path("out/grids-sweep.csv")).unwrap();
        assert!(csv.headers().unwrap().iter().rev().take(2).eq(["certified", "board"]));
        for (row, record) in rows(&answer).iter().zip(csv.records()) {
            let (board, flags) = (row["board"].as_str().unwrap(), row["game"].as_str().unwrap());
            assert!(flags.contains(board) || board == format!("K{}", row["vertices"]), "{row}");
            assert_eq!(record.unwrap().iter().rev().nth(1), Some(board));
        }
        let svg = String::from_utf8(folder.read("out/grids-sweep.svg")).unwrap();
        let page = roxmltree::Document::parse(&svg).unwrap();
        let size = ["width", "height"].map(|side| page.root_element().attribute(side).unwrap().parse::<u32>().unwrap());
        assert!(size[0] <= 1400 && size[1] <= 1400, "{size:?}");
    }
}

fn edge_counts() -> Vec<String> {
    (1..=5).flat_map(|first| (1..=5).map(move |second| format!("{first}:{second}"))).collect()
}

#[test]
fn one_bad_entry_is_named_before_any_work() {
    let hundred = format!("{:?}", (1..=100).collect::<Vec<_>>());
    let huge = format!("edges = {hundred}\nnodes = {hundred}");
    for (last_grid, causes) in [
        ("vertices = [5,\n 27]", &["line 18", "vertices = `27`", "2 to 26"][..]),
        ("target = 'K3x'", &["line 17", "K3x"]),
        ("players = 3\ngoal = ['avoid', 'achieve']", &["grid at line 16", "goal = `achieve`", "three players"]),
        ("vertice = 5", &["line 17", "`vertice` is not a key"]),
        ("n = 5\nvertices = 6", &["given twice"]),
        ("target = []", &["empty"]),
        ("target = K4", &["line 17", "not TOML"]),
        ("target = “K4”", &["straight quotes"]),
        ("edges =\u{a0}2", &["no-break space"]),
        ("edges = true", &["edges takes"]),
        ("moves = 'AB AB'", &["already red"]),
        ("board = 'missing.g6'", &["missing.g6"]),
        ("method = 'guess'", &["prove or solve"]),
        ("nodes = 0", &["from 1 on"]),
        ("time-limit = 0", &["too little time"]),
        ("memory = 8", &["too little memory"]),
        ("[[game]]\nn = 5", &["[[grid]]"]),
        (&huge, &["over 10000"]),
    ] {
        let folder = folder_with(&format!("{GRIDS}[[grid]]\n{last_grid}"));
        folder.fails(2, &args("sweep grids.toml"), causes);
        assert!(!folder.path("out").exists());
    }
    folder_with("# nothing").fails(2, &args("sweep grids.toml"), &["no game"]);
    folder_with("format = 2").fails(2, &args("sweep grids.toml"), &["format 1"]);
}

#[test]
fn a_board_is_found_beside_the_file_and_names_stay_text() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("study")).unwrap();
    folder.write("study/square.txt", "AB BC CD DA");
    folder.write("study/a&b.toml", "\u{feff}board = 'square.txt'\r\nmoves = ['', 'AB']\r\n");
    let answer = folder.json(&args("sweep study/a&b.toml"));
    assert_contains(&rows(&answer)[0], r#"{"game": "--board C4", "position": null, "winner": "draw"}"#);
    assert!(rows(&answer)[1]["position"].is_string());
    assert!(String::from_utf8(folder.read("out/a&b-sweep.svg")).unwrap().contains("a&amp;b"));
    let csv = folder.read("out/a&b-sweep.csv");
    assert!(
        csv::Reader::from_reader(&csv[..]).records().flatten().all(|row| !row.iter().any(|cell| cell.starts_with('-')))
    );
}
