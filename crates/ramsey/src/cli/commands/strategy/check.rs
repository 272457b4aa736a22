//! `ramsey strategy check`.

use super::{FileArgs, counted, game_field, size_text, strategy_fields};
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::report;
use ramsey_strategy::{Census, Counterexample, Playbook, Seat, Verdict};
use serde_json::{Value as Json, json};

/// Play a strategy against every line, following every tie
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ramsey strategy check data/strategies/sim-k6-5-rules.strategy")]
pub struct Args {
    #[command(flatten)]
    strategy: FileArgs,
}

pub fn run(args: &Args, context: &Context) -> Result<(), Failure> {
    args.strategy.with_playbook(|playbook| {
        let verdict = ramsey_strategy::check(playbook, context.run())?;
        let (json, text) = describe(playbook, &verdict);
        match verdict {
            Verdict::Wins(_) => context.answer(json, text),
            Verdict::Fails(..) => Err(Failure::invalid_file(&args.strategy.file, text).with(json)),
        }
    })
}

/// The verdict as JSON and as lines of text.
pub(super) fn describe(playbook: &Playbook, verdict: &Verdict) -> (Json, String) {
    let Playbook { seat, strategy, .. } = *playbook;
    let Seat { game, player } = seat;
    let (counterexample, census) = match verdict {
        Verdict::Wins(census) => (None, Ok(census)),
        Verdict::Fails(counterexample, census) => (Some(counterexample), census.as_ref()),
    };
    let record = counterexample.map(|found| game.record_text(&game.start(), &found.moves));
    let unreached = |census: &Census| census.unreached.iter().map(|&place| strategy.exceptions[place].line).collect();
    let unreached: Option<Vec<usize>> = census.ok().map(unreached);

    let result = if counterexample.is_none() { "wins" } else { "does not win" };
    let mut lines = vec![format!("With {}, the {player} player {result} {game}.", size_text(strategy))];
    if let Some((Counterexample { end, .. }, record)) = counterexample.zip(record.as_ref()) {
        let kind = if end.loser.is_some() { "A shortest losing game" } else { "It never loses, but a drawn game" };
        lines.push(format!("{kind} is '{record}': {}.", report::end_text(game, *end)));
    }
    lines.push(match census {
        Ok(census) => census_text(seat, census),
        Err(error) => format!("The positions where it errs were not counted: {error}."),
    });
    lines.extend(unreached.iter().flatten().map(|line| format!("The exception on line {line} is never reached.")));

    let fields = json!({
        "valid": counterexample.is_none(),
        "classes": census.ok().map(|census| census.classes),
        "errors": census.ok().map(|census| census.errors),
        "counterexample": record,
        "unreached_exceptions": unreached,
    });
    (report::merged([game_field(game), strategy_fields(strategy), fields]), lines.join("\n"))
}

fn census_text(Seat { player, .. }: Seat, census: &Census) -> String {
    let met =
        format!("Every line and every tie meet {} with the {player} player to move", counted(census.classes, "class"));
    let errors = match census.errors {
        0 => String::new(),
        errors => format!(", and it errs in {} of them", report::count(errors as u64)),
    };
    let hopeless = if census.is_winnable { "" } else { " No strategy wins this game for that player." };
    format!("{met}{errors}.{hopeless}")
}
