//! The header: the game, the start and the claim. Each has one spelling, and any other is refused.

use std::ops::RangeInclusive;
use std::str::Split;
use std::sync::Arc;

use crate::cancel::Cancellation;
use crate::claim::{Assertion, Claim};
use crate::error::{Error, Result, reject, require};
use crate::further::{self, Rule};
use crate::game::{Game, Goal, MAX_VERTICES, Position, Quota, Rows, bit, pairs};
use crate::{stream::Stream, target::Target, words};

const MAX_BYTES: usize = 65_536;
pub(crate) const MAX_EDGES: usize = MAX_VERTICES * (MAX_VERTICES - 1) / 2;

/// What a certificate is about.
#[derive(Clone, Debug)]
pub struct Header {
    text: String,
    /// The first is of the start.
    pub(crate) assertions: Vec<Assertion>,
    pub(crate) game: Game,
    pub(crate) start: Position,
    pub(crate) further_rules: Vec<&'static Rule>,
}

impl Header {
    /// The header's lines as read, each closed by LF, without the empty line that follows them.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The claim.
    pub fn claim(&self) -> Claim {
        self.assertions[0].claim
    }

    /// The length of perfect play from the start, if that is claimed too.
    pub fn length(&self) -> Option<usize> {
        self.assertions[0].length
    }

    /// The moves from the start that have a claim of their own, each with its name, its claim and any length.
    pub fn moves(&self) -> impl Iterator<Item = (String, Claim, Option<usize>)> {
        let name = |step| words::step(&self.game, step);
        self.assertions.iter().filter_map(move |its| Some((name(its.step?), its.claim, its.length)))
    }

    pub(crate) fn read(stream: &mut Stream, cancellation: &Arc<Cancellation>) -> Result<Header> {
        Header::parse(Header::read_text(stream)?, cancellation)
    }

    /// The lines of a header of any kind.
    pub(crate) fn read_text(stream: &mut Stream) -> Result<String> {
        let mut text = String::new();
        while !text.ends_with("\n\n") {
            require!(text.len() < MAX_BYTES, "the header has more than {MAX_BYTES} bytes");
            let byte = stream.bytes(1)?[0];
            require!(matches!(byte, b'\n' | b' '..=b'~'), "the header has the byte {byte}, which is not plain text");
            text.push(char::from(byte));
        }
        text.pop();
        Ok(text)
    }

    pub(crate) fn parse(text: String, cancellation: &Arc<Cancellation>) -> Result<Header> {
        let mut lines = Lines::after_version(&text)?;
        let game = read_game(&mut lines, cancellation)?;
        let start = read_start(&game, lines.next("start")?)?;
        let assertions = read_assertions(&game, &start, &mut lines)?;
        let rules = lines.words("rules")?;
        require!(rules[0] == "core", "the header's rules do not begin with `core`");
        let further_rules = rules[1..].iter().map(|name| further::find(name)).collect::<Result<_>>()?;
        require!(lines.have_ended(), "the header goes on after its rules");
        Ok(Header { text, assertions, game, start, further_rules })
    }
}

fn read_game(lines: &mut Lines, cancellation: &Arc<Cancellation>) -> Result<Game> {
    use Goal::*;
    let vertices = number(lines.word("vertices")?, 2..=MAX_VERTICES)?;
    let board = graph(vertices, lines.word("board")?)?;
    let players = number(lines.word("players")?, 2..=3)?;
    let shared = choose(lines.word("colors")?, &[("own", None), ("1", Some(1)), ("2", Some(2)), ("3", Some(3))])?;
    let goals = [
        ("avoid", Avoid),
        ("achieve", Achieve),
        ("maker-breaker", MakerBreaker),
        ("avoider-enforcer", AvoiderEnforcer),
    ];
    let goal = choose(lines.word("goal")?, &goals)?;
    let stuck = choose(lines.word("ending")?, &[("draw", false), ("stuck", true)])?;
    let mut quotas = Vec::new();
    for _ in 0..players {
        let [least, most] = lines.next("turn")?;
        let least = number(least, 1..=MAX_EDGES)?;
        quotas.push(Quota { least, most: if most == "any" { None } else { Some(number(most, least..=MAX_EDGES)?) } });
    }
    let mut targets = Vec::new();
    for _ in 0..shared.unwrap_or(players) {
        let [size, cells] = lines.next("target")?;
        let size = number(size, 2..=MAX_VERTICES)?;
        require!(cells.contains('1'), "a target in the header has no edge");
        targets.push(Target::new(size, graph(size, cells)?, vertices, cancellation.clone()));
    }
    require!(players == 2 || goal == Avoid, "three players need the goal `avoid`");
    require!(players == 2 || quotas.iter().all(|&quota| quota == quotas[0]), "three players need equal turns");
    require!(!stuck || goal == Avoid, "the ending `stuck` needs the goal `avoid`");
    require!(shared.is_none() || matches!(goal, Avoid | Achieve), "shared colors need the goal `avoid` or `achieve`");
    let board_edges = board.iter().map(|row| row.count_ones() as usize).sum::<usize>() / 2;
    let (pairs, cancellation) = (pairs(vertices).collect(), cancellation.clone());
    Ok(Game {
        vertices,
        pairs,
        board,
        board_edges,
        shared_colors: shared.is_some(),
        goal,
        stuck,
        quotas,
        targets,
        cancellation,
    })
}

fn read_start(game: &Game, [coloring, mover, taken]: [&str; 3]) -> Result<Position> {
    let cells = cells(game.vertices, coloring, ".rbg")?;
    let (mover, taken) = (number(mover, 0..=2)? as u64, number(taken, 0..=MAX_EDGES)? as u64);
    let mut start = Position::default();
    game.set_up(&mut start, |pair| cells[pair], mover, taken)?;
    require!(!start.edges.iter().any(|&edge| game.completes(&start, edge)), "the start already holds a target");
    Ok(start)
}

fn read_assertions(game: &Game, start: &Position, lines: &mut Lines) -> Result<Vec<Assertion>> {
    let mut assertions = vec![read_assertion(game, None, lines)?];
    let place = |step: u64| if step == 2 { u64::MAX } else { step };
    while lines.has_next("move") {
        let step = number(lines.word("move")?, 2..=16 + 3 * MAX_EDGES)? as u64;
        let is_in_order = assertions.last().is_some_and(|last| last.step.map(place) < Some(place(step)));
        require!(is_in_order && !(3..16).contains(&step), "the header's move {step} is no move, or out of order");
        require!(game.ending(start).is_none(), "the header has a move, but the game is over at the start");
        assertions.push(read_assertion(game, Some(step), lines)?);
    }
    Ok(assertions)
}

fn read_assertion(game: &Game, step: Option<u64>, lines: &mut Lines) -> Result<Assertion> {
    let claim = match (game.quotas.len(), lines.words("claim")?.as_slice()) {
        (2, ["first"]) => Claim::First,
        (2, ["second"]) => Claim::Second,
        (2, ["draw"]) => Claim::Draw,
        (3, &[red, blue, green]) => {
            let yes = |word| choose(word, &[("yes", true), ("no", false)]);
            Claim::CanBeForcedToLose([yes(red)?, yes(blue)?, yes(green)?])
        }
        (players, _) => reject!("the header's claim is not one about {players} players"),
    };
    if !lines.has_next("length") {
        return Ok(Assertion { step, claim, length: None });
    }
    let Some(loser) = claim.loser_of_two() else { reject!("the header has a length for a game with no winner") };
    let least = if game.loses_only_when_full(loser) { game.board_edges.max(1) } else { 1 };
    Ok(Assertion { step, claim, length: Some(number(lines.word("length")?, least..=game.board_edges)?) })
}

pub(crate) struct Lines<'t>(Split<'t, char>);

impl<'t> Lines<'t> {
    pub fn after_version(text: &'t str) -> Result<Self> {
        let mut lines = Lines(text.split('\n'));
        require!(lines.next("ramsey")? == ["certificate", "1"], "the format version is not 1");
        Ok(lines)
    }

    pub fn have_ended(self) -> bool {
        self.0.eq([""])
    }

    pub fn has_next(&self, key: &str) -> bool {
        self.0.clone().next().and_then(|line| line.split(' ').next()) == Some(key)
    }

    /// The one or more words that follow `key` on the next line.
    pub fn words(&mut self, key: &str) -> Result<Vec<&'t str>> {
        match self.0.next().and_then(|line| line.split_once(' ')) {
            Some((first, rest)) if first == key => Ok(rest.split(' ').collect()),
            _ => reject!("the header has no `{key}` line where one belongs"),
        }
    }

    pub fn next<const N: usize>(&mut self, key: &str) -> Result<[&'t str; N]> {
        let wrong = |_| Error::DoesNotProve(format!("the header's `{key}` line has the wrong number of words"));
        self.words(key)?.try_into().map_err(wrong)
    }

    pub fn word(&mut self, key: &str) -> Result<&'t str> {
        self.next(key).map(|[word]| word)
    }
}

pub(crate) fn number(word: &str, range: RangeInclusive<usize>) -> Result<usize> {
    match word.parse::<usize>() {
        Ok(number) if range.contains(&number) && number.to_string() == word => Ok(number),
        _ => reject!("the header has `{word:.40}` for a number from {} to {}", range.start(), range.end()),
    }
}

fn choose<T: Copy>(word: &str, choices: &[(&str, T)]) -> Result<T> {
    match choices.iter().find(|choice| choice.0 == word) {
        Some(choice) => Ok(choice.1),
        None => reject!("the header has `{word:.40}` for a word such as `{}`", choices[0].0),
    }
}

/// For each pair, the place of its character in `alphabet`.
pub(crate) fn cells(vertices: usize, word: &str, alphabet: &str) -> Result<Vec<usize>> {
    match word.chars().map(|cell| alphabet.find(cell)).collect::<Option<Vec<_>>>() {
        Some(cells) if cells.len() == pairs(vertices).count() => Ok(cells),
        _ => reject!("the header has `{word:.40}` for one of `{alphabet}` for each pair of {vertices} vertices"),
    }
}

pub(crate) fn graph(vertices: usize, word: &str) -> Result<Rows> {
    let mut rows = Rows::default();
    for ((u, v), _) in pairs(vertices).zip(cells(vertices, word, "01")?).filter(|&(_, cell)| cell == 1) {
        rows[u] |= bit(v);
        rows[v] |= bit(u);
    }
    Ok(rows)
}
