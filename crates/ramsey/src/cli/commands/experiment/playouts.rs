//! `ramsey experiment playouts`.

use super::figures::{columns, decimal_text, figure_json, percent_text};
use super::results::{OutArgs, Results};
use super::{bound, no_result, read_count, seed};
use crate::cli::args::{GameArgs, PositionArgs};
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::report;
use ramsey_lab::playouts::{self, Match, Settings};
use ramsey_lab::{Bot, CONFIDENCE, plot};
use ramsey_rules::{Game, Player};
use serde_json::{Value as Json, json};

const MOST_MATCHES: usize = 1000;

/// Play matches between random, greedy and tree-search players: win rates with intervals, and lengths
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ramsey experiment playouts -n 8 --match greedy,random --games 50")]
pub struct Args {
    /// Play every seating of these: random, greedy, tree, or tree:N for N playouts a move in place of 100
    #[arg(long, value_name = "BOTS", value_delimiter = ',', default_value = "random,greedy,tree")]
    bots: Vec<Bot>,
    /// Play only this seating, in the order of play, such as greedy,tree:500. May be repeated
    #[arg(long = "match", value_name = "BOTS", value_parser = read_seating, conflicts_with = "bots")]
    matches: Vec<Seating>,
    /// Games in each match [default: 100, or as many as --time-limit allows]
    #[arg(long, value_name = "N", value_parser = read_count)]
    games: Option<u64>,
    #[command(flatten)]
    out: OutArgs,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    position: PositionArgs,
}

#[derive(Clone)]
struct Seating(Vec<Bot>);

fn read_seating(text: &str) -> Result<Seating, &'static str> {
    text.split(',').map(str::parse).collect::<Result<_, _>>().map(Seating)
}

fn distinct<T: Clone + PartialEq>(items: &[T]) -> Vec<T> {
    items.iter().enumerate().filter(|(at, item)| !items[..*at].contains(item)).map(|(_, item)| item.clone()).collect()
}

fn seatings(args: &Args, players: usize) -> Result<Vec<Vec<Bot>>, Failure> {
    if let Some(Seating(bots)) = args.matches.iter().find(|seating| seating.0.len() != players) {
        return Err(Failure::input(format!("--match names {} bot(s), and the game has {players} players", bots.len())));
    }
    let bots = distinct(&args.bots);
    if bots.len().saturating_pow(players as u32).max(args.matches.len()) > MOST_MATCHES {
        return Err(Failure::input(format!("that makes over {MOST_MATCHES} matches: name fewer bots")));
    }
    if !args.matches.is_empty() {
        return Ok(distinct(&args.matches.iter().map(|seating| seating.0.clone()).collect::<Vec<_>>()));
    }
    let with_one_more = |seated: Vec<Bot>| bots.iter().map(move |&bot| [&seated[..], &[bot]].concat());
    Ok((0..players).fold(vec![Vec::new()], |seatings, _| seatings.into_iter().flat_map(with_one_more).collect()))
}

pub fn run(args: &Args, context: &Context) -> Result<(), Failure> {
    let game = args.game.game(crate::cli::files::library())?;
    let start = args.position.position(&game, crate::cli::files::library())?;
    if let Some(end) = game.end(&start) {
        return Err(Failure::input(format!("there is nothing left to play: {}", report::end_text(&game, end))));
    }
    let seatings = seatings(args, game.players().len())?;
    let settings = Settings { seed: seed(context), seatings, games: bound(args.games, 100, context) };
    let destination = args.out.destination(game.file_stem(&start) + "-playouts")?;
    let found = playouts::play(&game, &start, &settings, context.run()).map_err(no_result)?;

    let subject = report::subject_text(&game, &start);
    let rows = found.matches.iter().flat_map(|played| game.players().iter().map(|&player| row(played, player)));
    let lengths = found.matches.iter().flat_map(|played| {
        played.lengths.iter().map(|(length, games)| json!({"match": played.name(), "length": length, "games": games}))
    });
    let about = json!({"seed": settings.seed, "confidence": CONFIDENCE});
    let title = if start == game.start() { game.to_string() } else { format!("{game}, from a position") };
    let results = Results {
        experiment: "playouts",
        fields: report::merged([report::subject_fields(&game, &start), about]),
        rows: rows.collect(),
        details: Some(("lengths", lengths.collect())),
        plot: plot::playouts(&title, &found),
        text: format!(
            "Playouts of {subject}\n\n{}\n\nRates and lengths are estimated, each with its 95% interval (seed {}).",
            table(&game, &found.matches),
            settings.seed
        ),
        stop: found.stop,
    };
    destination.publish(results, None, context)
}

fn row(played: &Match, player: Player) -> Json {
    json!({
        "match": played.name(),
        "player": player.name(),
        "bot": played.seating[player.index()].to_string(),
        "games": played.games(),
        "wins": played.wins(player),
        "losses": played.losses(player),
        "draws": played.draws,
        "win_rate": figure_json(played.rate(played.wins(player))),
        "loss_rate": figure_json(played.rate(played.losses(player))),
        "draw_rate": figure_json(played.rate(played.draws)),
        "mean_length": figure_json(played.mean_length()),
    })
}

fn table(game: &Game, matches: &[Match]) -> String {
    let is_duel = game.players().len() == 2;
    let rates: &[&str] = if is_duel {
        &["first wins, %", "second wins, %"]
    } else {
        &["red loses, %", "blue loses, %", "green loses, %"]
    };
    let line = |played: &Match| {
        let count = |player| if is_duel { played.wins(player) } else { played.losses(player) };
        let mut cells = vec![played.name(), report::count(played.games())];
        cells.extend(game.players().iter().map(|&player| percent_text(played.rate(count(player)))));
        cells.extend([report::count(played.draws), decimal_text(played.mean_length(), 1)]);
        cells
    };
    columns(&[&["match", "games"], rates, &["drawn", "mean length"]].concat(), matches.iter().map(line), 1)
}
