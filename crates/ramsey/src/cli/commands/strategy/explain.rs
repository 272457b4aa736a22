//! `ramsey strategy explain`.

use super::{FileArgs, game_field};
use crate::cli::args::PositionArgs;
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::report;
use ramsey_rules::{Edge, EdgeSet, Move};
use ramsey_strategy::{Choice, Playbook};
use serde_json::{Value as Json, json};

/// Show what each rule counts and keeps, at each of the player's turns in a game
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  ramsey strategy explain data/strategies/sim-k6-5-rules.strategy --moves 'AB AC CE'"
)]
pub struct Args {
    #[command(flatten)]
    strategy: FileArgs,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: &Args, context: &Context) -> Result<(), Failure> {
    args.strategy.with_playbook(|playbook| {
        let (game, player) = (playbook.seat.game, playbook.seat.player);
        let mut position = args.position.setup(game, crate::cli::files::library())?;
        let record = args.position.record(game, &position, crate::cli::files::library())?;
        let (mut turns, mut lines, mut last) = (Vec::new(), Vec::new(), None);
        for step in record.into_iter().map(Some).chain([None]) {
            let played = if let Some(Move::Color(edge, _)) = step { Some(edge) } else { None };
            let heading = format!("{}. {}", position.layer() + 1, position.mover().color());
            if let Some(end) = game.end(&position) {
                lines.push(format!("The game is over: {}.", report::end_text(game, end)));
            } else if position.mover() == player {
                let choice = playbook.choose(&position, last, &context.budget)?;
                let taken = played.map_or("is to move".into(), |edge| format!("takes {edge}"));
                lines.push(format!("{heading} {taken}; the strategy allows {}", listed(&choice.edges)));
                lines.extend(reasons(playbook, &choice));
                turns.push(turn_json(playbook, &choice, position.layer() + 1, played));
            } else {
                lines.push(played.map_or(format!("{heading} is to move"), |edge| format!("{heading} takes {edge}")));
            }
            (position, last) = (step.map_or(position, |step| game.after(&position, step)), played);
        }
        context.answer(report::merged([game_field(game), json!({"turns": turns})]), lines.join("\n"))
    })
}

fn listed(edges: &[Edge]) -> String {
    edges.iter().copied().collect::<EdgeSet>().to_string()
}

fn exception_line(playbook: &Playbook, choice: &Choice) -> Option<usize> {
    choice.exception.map(|place| playbook.strategy.exceptions[place].line)
}

fn reasons(playbook: &Playbook, choice: &Choice) -> Vec<String> {
    let by_rules = choice.steps.iter().map(|step| {
        let mut counts: Vec<String> = step.counts.iter().map(|(edge, count)| format!("{edge} {count}")).collect();
        counts.sort();
        format!("    {}: {} -> {}", step.rule, counts.join(", "), listed(&step.kept))
    });
    let by_heart = exception_line(playbook, choice).map(|line| format!("    the exception on line {line}"));
    by_rules.chain(by_heart).collect()
}

fn turn_json(playbook: &Playbook, choice: &Choice, number: usize, played: Option<Edge>) -> Json {
    let steps = choice.steps.iter().map(|step| {
        let counts = report::merged(step.counts.iter().map(|(edge, count)| json!({edge.to_string(): count})));
        json!({"rule": step.rule.to_string(), "counts": counts, "kept": listed(&step.kept)})
    });
    json!({
        "number": number,
        "allowed": listed(&choice.edges),
        "played": played.map(|edge| edge.to_string()),
        "exception": exception_line(playbook, choice),
        "steps": steps.collect::<Vec<_>>(),
    })
}
