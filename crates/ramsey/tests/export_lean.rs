//! `export --lean`, without Lean. `scripts/check-proofs` has the kernel check what it writes.

mod common;

use common::{Folder, assert_contains};

const DIGEST: &str = "4465efc6c071aa5a1089fe8977d558a4a74c917765509843f12f1804d66fc3ec";

/// Sim+ on K3 is a draw: a certificate with every kind of step.
fn small_draw() -> Vec<u8> {
    let header = "ramsey certificate 1\nvertices 3\nboard 111\nplayers 2\ncolors own\ngoal avoid\nending draw\n\
                  turn 1 any\nturn 1 any\ntarget 3 111\ntarget 3 111\nstart ... 0 0\nclaim draw\nrules core\n\n";
    // A lemma for blue to move after red 01. Red opens with 02, stops, and cites it.
    let red_escapes = [1, 1, 0, 1, 0, 0, 18, 0, 17, 0, 17, 2, 1, 0, 0, 2, 1];
    let blue_escapes = [0, 0, 0, 0, 18, 0, 17, 17, 18, 0, 0, 18, 0, 16, 16, 18, 0, 0, 17, 0, 16, 16, 17];
    let digest: Vec<_> = (0..32).map(|i| u8::from_str_radix(&DIGEST[2 * i..][..2], 16).unwrap()).collect();
    [header.as_bytes(), &red_escapes, &blue_escapes, &digest].concat()
}

fn compressed(bytes: &[u8]) -> Vec<u8> {
    zstd::encode_all(bytes, 0).unwrap()
}

fn solve(folder: &Folder, flags: &str) -> String {
    let args: Vec<_> = ["solve"].into_iter().chain(flags.split(' ')).collect();
    folder.json(&args)["certificate"].as_str().unwrap().into()
}

#[test]
fn writes_positions_steps_and_the_claim() {
    let folder = Folder::new();
    folder.write("draw.cert", small_draw());
    let answer = folder.json(&["export", "draw.cert", "--lean", "new/Draw.lean"]);
    assert_contains(&answer, r#"{"winner": "draw", "theorem": "Sim.Exported.SimPlusK3.claim"}"#);
    let source = String::from_utf8(folder.read("new/Draw.lean")).unwrap();
    for expected in [
        DIGEST,
        "def part : Part := ⟨.simPlus, .first, false⟩",
        "(.page 0x0000000109)",
        "[\n  0x05_020004_05_01_05_020104_05_01_01,\n  0x0102000000000002_03_020004,\n  ]",
        "def part : Part := ⟨.simPlus, .second, false⟩",
        "theorem claim : Draw .simPlus 3 :=",
    ] {
        assert!(source.contains(expected), "no {expected:?} in {source}");
    }
}

#[test]
fn compression_and_standard_output_change_nothing() {
    let folder = Folder::new();
    let plain = small_draw();
    let (front, back) = plain.split_at(100);
    folder.write("plain.cert", &plain);
    let skippable = vec![0x50, 0x2a, 0x4d, 0x18, 1, 0, 0, 0, 9];
    folder.write("frames.cert.zst", [skippable, compressed(front), compressed(back)].concat());
    folder.json(&["export", "plain.cert", "--lean", "Plain.lean"]);
    let printed = folder.run(&["export", "frames.cert.zst", "--lean", "-"]);
    assert_eq!(printed.stdout.into_bytes(), folder.read("Plain.lean"));
}

#[test]
fn a_rejected_file_leaves_the_earlier_export() {
    let folder = Folder::new();
    let good = small_draw();
    let mut flipped = good.clone();
    *flipped.last_mut().unwrap() ^= 1;
    folder.write("Old.lean", "earlier");
    for (bytes, cause) in [
        (flipped, "damaged"),
        (good[..good.len() - 40].to_vec(), "bad.cert"),
        (compressed(&good)[..50].to_vec(), "damaged"),
        (compressed(&compressed(&good)), "not a certificate"),
        (Vec::new(), "empty"),
    ] {
        folder.write("bad.cert", bytes);
        let answer = folder.fails(1, &["export", "bad.cert", "--lean", "Old.lean"], &[cause]);
        assert_contains(&answer, r#"{"valid": false}"#);
        assert_eq!(folder.read("Old.lean"), b"earlier");
    }
    folder.fails(1, &["export", "missing.cert", "--lean", "Old.lean"], &["missing.cert"]);
}

#[test]
fn stays_within_the_memory_allowed() {
    let folder = Folder::new();
    folder.write("large.cert.zst", compressed(&[small_draw(), vec![0; 1 << 20]].concat()));
    folder.fails(
        3,
        &["export", "large.cert.zst", "--lean", "Large.lean", "--memory", "64M"],
        &["memory", "64.0 MiB is allowed"],
    );
}

#[test]
fn states_the_winner_that_solve_found() {
    let folder = Folder::new();
    for (flags, claim) in [("-n 6", "Wins .sim 6 .second"), ("-n 5 --edges any", "Wins .simPlus 5 .second")] {
        let source = folder.run(&["export", &solve(&folder, flags), "--lean", "-"]).stdout;
        assert!(source.contains(&format!("theorem claim : {claim} :=")), "{flags}");
    }
}

#[test]
fn names_what_makes_a_game_other_than_sim() {
    let folder = Folder::new();
    for (flags, line) in [
        ("-n 4 --goal achieve", "goal achieve"),
        ("-n 4 --ending stuck", "ending stuck"),
        ("-n 4 --edges 2", "turn 2 2"),
        ("-n 4 --edges 1:any", "turn 1 1"),
        ("-n 4 --colors 2", "colors 2"),
        ("-n 4 --players 3", "players 3"),
        ("-n 4 --target K4", "target 4"),
        ("--board K2x2", "board "),
        ("-n 4 --moves AB", "start r"),
    ] {
        folder.fails(2, &["export", &solve(&folder, flags), "--lean", "Other.lean"], &[line, "Sim and Sim+"]);
        assert!(!folder.path("Other.lean").exists());
    }
}
