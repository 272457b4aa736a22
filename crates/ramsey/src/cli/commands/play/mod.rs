//! `ramsey play`: a game in the terminal, or on a page.

mod console;
mod learning;
mod record;
mod session;
pub(super) mod tables;

use crate::cli::args::position::flags_of;
use crate::cli::args::{GameArgs, PositionArgs};
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::files;
use console::Console;
use learning::Learning;
use ramsey_play::{Computer, Level, MOST_PAGE_POSITIONS, PageError, Timeline};
use ramsey_rules::{Game, Player};
use ramsey_run::Progress;
use ramsey_table::Table;
use record::Record;
use session::Session;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;
use tables::TableArgs;

const TIME_FOR_AN_EDGE: Duration = Duration::from_secs(2);

/// Play in the terminal or in a browser, against the computer or another person
///
/// Here --time-limit is the computer's time for each edge where it has no table [default: 2s].
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ramsey play --human second\n  ramsey play --web -n 7")]
pub struct Args {
    /// The seats that people take, such as second or red,blue; or all, or none [default: whoever is to move]
    #[arg(long, value_name = "PLAYERS")]
    human: Option<String>,
    /// easy, medium, hard or perfect
    #[arg(long, default_value = "perfect")]
    level: Level,
    /// Keep the game in this file after every move, for --moves @FILE
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// The file in which the computer remembers your replies [default: ramsey/learning.json in your data folder]
    #[arg(long, value_name = "FILE")]
    learning: Option<PathBuf>,
    /// Neither read nor write a learning file
    #[arg(long, conflicts_with = "learning")]
    no_learning: bool,
    /// Write the game as a page in the folder --out, and open it in a browser
    #[arg(long, conflicts_with_all = ["record", "learning", "no_learning"])]
    web: bool,
    #[command(flatten)]
    tables: TableArgs,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: &Args, context: &Context) -> Result<(), Failure> {
    if [&args.record, &args.learning].into_iter().flatten().any(|path| files::is_standard(path)) {
        return Err(Failure::input("--record and --learning need a file, as the game uses standard input and output"));
    }
    let (game, setup, given) = args.tables.subject(&args.game, &args.position)?;
    let timeline = Timeline::new(&game, &setup, &args.position.record(&game, &setup, crate::cli::files::library())?);
    let position = timeline.position();
    let people = args.human.as_deref().map_or(Ok(vec![position.mover()]), |seats| read_seats(&game, seats))?;
    if args.web {
        return play_on_page(args, &game, &timeline, &people, given, context);
    }

    let time = context.args.time_limit.unwrap_or(TIME_FOR_AN_EDGE);
    let seed = context.args.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let mut computer = Computer::new(&game, args.level, time, context.budget.memory, seed);
    if let Some(table) = args.tables.find(given, &game, &position, context)? {
        computer.use_table(table);
    }
    let is_contest = !people.is_empty() && people.len() < game.players().len();
    let learning = Learning::new(args.learning.clone(), is_contest && !args.no_learning, &game);
    let console = Console::new(context.args.json);
    let open_record = |path| Record::open(path, flags_of(&game, &setup), &timeline.record_text());
    let record = args.record.as_deref().map(open_record).transpose()?;
    let mut session = Session::new(&game, timeline, people, computer, learning, console, record);
    session.run()?;
    if context.args.json { context.answer(session.answer(), "") } else { Ok(()) }
}

fn read_seats(game: &Game, text: &str) -> Result<Vec<Player>, Failure> {
    let mut seats = Vec::new();
    for word in text.to_ascii_lowercase().split(',').map(str::trim) {
        match word {
            "all" | "both" => seats.extend(game.players()),
            "none" => {}
            _ => seats.push(word.parse::<Player>().map_err(Failure::in_flag("--human"))?),
        }
    }
    if let Some(absent) = seats.iter().find(|seat| !game.players().contains(seat)) {
        return Err(Failure::input(format!("--human: this game has no {absent} player")));
    }
    Ok(game.players().iter().copied().filter(|player| seats.contains(player)).collect())
}

fn play_on_page(
    args: &Args,
    game: &Game,
    timeline: &Timeline,
    people: &[Player],
    given: Option<Table>,
    context: &Context,
) -> Result<(), Failure> {
    let start = timeline.position_after(0);
    let you = match people {
        _ if game.players().len() != 2 => return Err(PageError::ThreePlayers.into()),
        [] => return Err(Failure::input("--human none is for the terminal: on the page a person plays")),
        [one] => one.name(),
        _ => "both",
    };
    if game.end(&start).is_some() {
        return Err(Failure::input("the game is already over in the position that is set up"));
    }
    // Estimates are good to a small factor. Nearer the limit, the page itself says whether it fits.
    if given.is_none()
        && ramsey_retrograde::estimate(game, &start, None, &ramsey_run::Budget::unlimited())?.classes
            > 3.0 * MOST_PAGE_POSITIONS as f64
    {
        return Err(PageError::TooLarge.into());
    }
    let table = args.tables.find_or_solve(given, game, &start, context)?;
    let opening = format!("moves={}&you={you}&level={}", timeline.record_text(), args.level.name());
    let path = args.tables.out.join(game.file_stem(&start) + ".html");
    context.show(&crate::export::page::write(&table, &start, &opening, context.library.create(&path)?)?)?;
    if let Err(error) = std::path::absolute(&path).and_then(open::that_detached) {
        context.progress.note(&format!("No browser could be started ({error}), so open the page yourself."));
    }
    Ok(())
}
