//! Runs that are cut short. Each would take far longer than its test.

use crate::common::{Folder, assert_contains};
use crate::{args, rows};
use ramsey::experiment::{self, EndgamesRequest, PlayoutsRequest, SizeRequest, Stop};
use ramsey::{Cancel, Context, Game, Progress};
use std::sync::Arc;

/// Cancels a call once it reports some finished work.
struct CancelOnProgress(Cancel);

impl Progress for CancelOnProgress {
    fn begin(&self, _: &str, _: Option<u64>) {}
    fn detail(&self, _: &str) {}
    fn note(&self, _: &str) {}
    fn advance(&self, work: u64) {
        if work > 0 {
            self.0.cancel();
        }
    }
}

#[test]
fn a_cancelled_experiment_answers_with_what_it_has() {
    let (folder, game) = (Folder::new(), Game::sim(9).unwrap());
    let context = || {
        let cancel = Cancel::default();
        Context::default().threads(2).cancel_by(cancel.clone()).progress(Arc::new(CancelOnProgress(cancel)))
    };
    let mut request = SizeRequest::new(game.clone(), folder.path("out"));
    request.batches = Some(1_000_000_000);
    let size = experiment::size(&request, &context()).unwrap();
    assert!(size.stopped_by == Some(Stop::Interrupt) && size.batches > 0 && size.files.csv.is_file());

    let mut request = PlayoutsRequest::new(game.clone(), folder.path("out"));
    request.games = Some(u64::MAX);
    let playouts = experiment::playouts(&request, &context()).unwrap();
    assert!(playouts.stopped_by == Some(Stop::Interrupt) && playouts.rows[0].games > 0);

    let mut request = EndgamesRequest::new(game, folder.path("out"));
    (request.open, request.samples) = (Some(vec![16]), 20_000);
    let endgames = experiment::endgames(&request, &context()).unwrap();
    assert!(endgames.stopped_by == Some(Stop::Interrupt) && (1..20_000).contains(&endgames.positions.len()));
}

#[test]
fn the_time_limit_holds_while_a_large_target_is_matched() {
    for run in ["playouts --target P20", "endgames --target C26 --open 4", "size --target C26 --walks 1e5"] {
        Folder::new().fails(3, &args(&format!("{run} -n 26 --time-limit 300ms")), &["time limit"]);
    }
}

#[cfg(unix)]
#[test]
fn a_signal_in_a_long_game_leaves_a_sweep_its_rows() {
    use std::process::{Command, Stdio};
    use std::time::Duration;

    // The estimate of one such table is soon done, so there are many.
    let estimates = format!("n = 26\ntarget = 'C26'\nmethod = 'solve'\ntime-limit = {:?}", Vec::from_iter(900..999));
    for (signal, long_game) in [
        ("-INT", "game = 'sim4'"),
        ("-TERM", "n = 26\ntarget = 'C26'"),
        ("-USR1", "n = 9\nmethod = 'solve'"),
        ("-TERM", estimates.as_str()),
    ] {
        let (folder, quick) = (Folder::new(), "nodes = 1e15\nmemory = '2G'\n[[grid]]\nn = 5\n");
        folder.write("grid.toml", format!("{quick}[[grid]]\n{long_game}"));
        let mut command = folder.command(&args("sweep grid.toml --threads 1 --json"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        while !folder.path("out/grid-sweep.checkpoint/rows").exists() && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(5));
        }
        assert!(Command::new("kill").args([signal, &child.id().to_string()]).status().unwrap().success());
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(3), "{long_game}");
        let kept = serde_json::from_slice(&folder.read("out/grid-sweep.json")).unwrap();
        for answer in [kept, serde_json::from_slice(&output.stdout).unwrap()] {
            assert_contains(&answer, r#"{"stopped_by": "interrupt", "proved": 1}"#);
            assert_contains(rows(&answer).last().unwrap(), r#"{"limit": "not-run"}"#);
        }
        folder.write("grid.toml", quick);
        assert!(folder.run(&args("sweep grid.toml")).stdout.contains("1 came from the checkpoint"));
    }
}
