//! A game against the computer or another person, on a console or on a page.

mod certified;
mod learning;
mod online;
mod record;
mod session;
mod tables;

pub use online::{Side, play_online};
pub use session::{Console, Played};
pub use tables::{GameSoFar, TableSource};

use crate::export::page::{self, Page};
use crate::input::position::flags_of;
use crate::{Context, Error, Game, Player, Proof, Subject};
use certified::Certified;
use learning::Learning;
use ramsey_play::{Computer, Level, MOST_PAGE_POSITIONS, PageError};
use record::Record;
use session::Session;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

/// Longer makes the computer stronger where it has no table, and keeps a person waiting.
const TIME_FOR_AN_EDGE: Duration = Duration::from_secs(2);

/// Estimates are good to about this factor. Nearer the limit than that, the page itself says whether it fits.
const ESTIMATE_SLACK: f64 = 3.0;

/// What [`play`] and [`page`] are asked. The fields but the first three are the command's flags.
pub struct PlayRequest {
    pub so_far: GameSoFar,
    pub tables: TableSource,
    /// Where the computer takes its moves from, if not from a table or a search.
    pub proof: Option<Proof>,
    pub human: Option<String>,
    pub level: Level,
    pub record: Option<PathBuf>,
    pub learning: Option<PathBuf>,
    pub no_learning: bool,
    /// The computer's time for an edge.
    pub time_limit: Option<Duration>,
    pub seed: Option<u64>,
}

/// Plays until the user quits. The context should have no deadline, as a person may think for any time.
pub fn play(request: PlayRequest, console: &dyn Console, context: &Context) -> Result<Played, Error> {
    context.run(|run| {
        let (game, timeline) = (&request.so_far.game, request.so_far.timeline());
        let people = people(game, request.human.as_deref(), timeline.position().mover())?;
        let asked = request.human.is_some().then(|| people.clone());
        let certified =
            request.proof.as_ref().map(|proof| Certified::new(proof, &timeline, asked, run.budget)).transpose()?;
        let people = certified.as_ref().map_or(people, |certified| certified.people.clone());
        let memory =
            run.budget.memory.saturating_sub(request.proof.as_ref().map_or(0, |its| its.strategies.bytes() as u64));
        let time = request.time_limit.unwrap_or(TIME_FOR_AN_EDGE);
        let seed = request.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let mut computer = Computer::new(game, request.level, time, memory, seed);
        if let Some(table) = request.tables.find(&Subject::new(game, &timeline.position()), run)? {
            computer.use_table(table);
        }
        let is_contest = !people.is_empty() && people.len() < game.players().len() && certified.is_none();
        let learning = Learning::new(request.learning, is_contest && !request.no_learning, game, context);
        let open = |path| Record::open(path, flags_of(game, &request.so_far.setup), &timeline.record_text(), context);
        let record = request.record.as_deref().map(open).transpose()?;
        Session::new(game, timeline, people, computer, learning, console, record).following(certified).run()
    })
}

/// The players whose seats people take, in their order.
fn people(game: &Game, seats: Option<&str>, mover: Player) -> Result<Vec<Player>, Error> {
    let Some(text) = seats else { return Ok(vec![mover]) };
    let mut seats = Vec::new();
    for word in text.to_ascii_lowercase().split(',').map(str::trim) {
        match word {
            "all" | "both" => seats.extend(game.players()),
            "none" => {}
            _ => seats.push(word.parse::<Player>().map_err(Error::in_field("human", None))?),
        }
    }
    if let Some(absent) = seats.iter().find(|seat| !game.players().contains(seat)) {
        return Err(Error::in_field("human", None)(Error::refused(format!("this game has no {absent} player"))));
    }
    Ok(game.players().iter().copied().filter(|player| seats.contains(player)).collect())
}

/// Writes the game as a page, in the folder of the tables.
pub fn page(request: PlayRequest, context: &Context) -> Result<Page, Error> {
    context.run(|run| {
        let (GameSoFar { game, setup, .. }, timeline) = (&request.so_far, request.so_far.timeline());
        let you = match people(game, request.human.as_deref(), timeline.position().mover())?[..] {
            _ if game.players().len() != 2 => return Err(PageError::ThreePlayers.into()),
            [] => return Err(Error::in_field("human", None)(Error::refused("on the page a person must play"))),
            [one] => one.name(),
            _ => "both",
        };
        if game.end(setup).is_some() {
            return Err(Error::refused("the game is already over in the position that is set up"));
        }
        let most_classes = ESTIMATE_SLACK * MOST_PAGE_POSITIONS as f64;
        if request.tables.named.is_none()
            && ramsey_retrograde::estimate(game, setup, None, run.budget)?.classes > most_classes
        {
            return Err(PageError::TooLarge.into());
        }
        let opening = format!("moves={}&you={you}&level={}", timeline.record_text(), request.level.name());
        let subject = Subject::new(game, setup);
        let output = context.create(&subject.path(&request.tables.out, "html"))?;
        page::write(&request.tables.find_or_solve(subject, run)?, setup, &opening, output)
    })
}
