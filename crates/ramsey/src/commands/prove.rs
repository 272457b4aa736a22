//! `ramsey prove`: the winner by search, and a checked certificate.

use crate::args::{GameArgs, PositionArgs};
use crate::context::Context;
use crate::failure::{Failure, Kind};
use crate::{certificates, report};
use ramsey_check::Verified;
use ramsey_rules::{Game, Outcome, Position};
use ramsey_search::Findings;
use serde_json::{Value as Json, json};
use std::path::PathBuf;

/// A message names this many moves at most. The JSON has them all.
const MOST_MOVES_NAMED: usize = 12;

/// Find the winner of a game or a position by search, with no table, and write and check a certificate
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ramsey prove -n 9\n  ramsey prove -n 12 --colors 1 --no-certificate\n  \
                        ramsey prove --game sim4 --moves @endgame.txt --time-limit 10m")]
pub struct Args {
    /// The folder for the certificate and the checkpoint
    #[arg(long, value_name = "DIR", default_value = "out")]
    out: PathBuf,
    /// Only search
    #[arg(long)]
    no_certificate: bool,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: &Args, context: &Context) -> Result<(), Failure> {
    let game = args.game.game()?;
    let start = args.position.position(&game)?;
    context.agree_on(&game, &start)?;
    if let Some(end) = game.end(&start) {
        let (json, text) = report::finished(&game, &start, end);
        return context.answer(report::merged([json, json!({"nodes": 0, "certificate": null})]), text);
    }
    let subject = report::subject_fields(&game, &start);
    if let Err(error) = ramsey_search::check_budget(context.run()) {
        let fields = report::merged([subject, report::unknown_fields(&game)]);
        return Err(Failure::from(error).and("Nothing was searched").with(fields));
    }
    context.stop_gently_on_signals();
    prove(args, &game, &start, context).map_err(|failure| failure.with(subject))
}

fn prove(args: &Args, game: &Game, start: &Position, context: &Context) -> Result<(), Failure> {
    let checkpoint = context.checkpoint(&args.out, "prove", game, start)?;
    let resumable = |failure: Failure| match failure.kind {
        Kind::Invalid | Kind::Input => failure,
        Kind::Memory => failure.and(format!("With more memory it goes on from {}", checkpoint.folder().display())),
        _ => failure.and(format!("The same command goes on from the checkpoint in {}", checkpoint.folder().display())),
    };
    let unchecked = (!args.no_certificate).then(|| certificates::unchecked_path(&checkpoint));
    let share = ramsey_search::prove_together(game, start, unchecked.as_deref(), &checkpoint, context.run())?;
    let Some(mut findings) = share.findings else { return Ok(()) };
    let (nodes, stop) = (findings.nodes, findings.stop.take().map(Failure::from));
    let Some(outcome) = findings.outcome else {
        return Err(resumable(unknown(stop.expect("only a stop leaves the outcome open"), game, start, &findings)));
    };
    let results = report::merged([report::outcome_fields(outcome), json!({"nodes": nodes})]);

    let destination = args.out.join(format!("{}.proof.{}", game.file_stem(start), ramsey_certificate::EXTENSION));
    let certify = || certificates::publish(&checkpoint, &destination, (game, start, outcome), context);
    let verified = stop.map_or_else(|| unchecked.is_some().then(certify).transpose(), Err);
    let verified = verified.map_err(|failure| resumable(uncertified(failure, outcome, &results)))?;
    checkpoint.remove()?;

    let lines = [
        format!("{}: {}.", report::subject_text(game, start), report::outcome_text(outcome)),
        format!("Nodes:        {}", report::count(nodes)),
        certificates::lines(verified.as_ref(), &destination),
    ];
    let files = json!({
        "certificate": verified.as_ref().map(|_| destination.to_string_lossy()),
        "certificate_digest": verified.as_ref().map(Verified::digest),
        "claim": verified.as_ref().map(Verified::describe),
        "finished": false,
        "seconds": context.began.elapsed().as_secs_f64(),
    });
    context.answer(report::merged([report::subject_fields(game, start), results, files]), lines.join("\n"))
}

/// A result that the checker has rejected is no result.
fn uncertified(failure: Failure, outcome: Outcome, results: &Json) -> Failure {
    if matches!(failure.kind, Kind::Invalid | Kind::Input) {
        return failure;
    }
    failure
        .and(format!("The search is done, and says without a certificate: {}", report::outcome_text(outcome)))
        .with(report::merged([results.clone(), json!({"certificate": null})]))
}

/// Adds what an unfinished search did settle.
fn unknown(mut failure: Failure, game: &Game, start: &Position, findings: &Findings) -> Failure {
    failure = failure.and(format!("The result is unknown after {} nodes", report::count(findings.nodes)));
    for (player, forced) in game.players().iter().zip(&findings.forced) {
        if let Some(forced) = forced {
            failure = failure
                .and(format!("The {player} player {} be forced to lose", if *forced { "can" } else { "cannot" }));
        }
    }
    let [losing, holding, open] = [Some(true), Some(false), None].map(|answer| {
        let moves = findings.moves.iter().filter(|&&(_, is_forced)| is_forced == answer);
        moves.map(|&(step, _)| game.move_text(step)).collect::<Vec<_>>()
    });
    let (mover, count) = (start.mover(), findings.moves.len());
    failure = failure.and(format!("Of the {mover} player's {count} moves, {} are still open", open.len()));
    for (verdict, moves) in [("lose", &losing), ("do not lose", &holding)] {
        if !moves.is_empty() {
            let named = moves[..moves.len().min(MOST_MOVES_NAMED)].join(" ");
            let more = moves.len().checked_sub(MOST_MOVES_NAMED + 1).map(|more| format!(" and {} more", more + 1));
            failure = failure.and(format!("These {verdict}, unchecked: {named}{}", more.unwrap_or_default()));
        }
    }
    let settled = json!({
        "can_be_forced_to_lose": findings.forced,
        "losing_moves": losing,
        "holding_moves": holding,
        "open_moves": open,
    });
    let fields = json!({"nodes": findings.nodes, "certificate": null, "settled": settled});
    failure.with(report::merged([report::unknown_fields(game), fields]))
}
