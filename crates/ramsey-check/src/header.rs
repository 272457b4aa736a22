//! The header: the game, the start and the claim. Each has one spelling, and any other is refused.

use std::ops::RangeInclusive;
use std::str::Split;
use std::sync::Arc;

use crate::cancel::Cancellation;
use crate::error::{Error, Result, reject, require};
use crate::further::{self, Rule};
use crate::game::{Game, Goal, MAX_VERTICES, Position, Quota, Rows, bit, pairs};
use crate::{stream::Stream, target::Target};

const MAX_BYTES: usize = 65_536;
const MAX_EDGES: usize = MAX_VERTICES * (MAX_VERTICES - 1) / 2;

/// What a certificate says of its start, under perfect play. Players are named by who began the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// The first player wins.
    First,
    /// The second player wins.
    Second,
    /// Neither of two players can force a win.
    Draw,
    /// For red, blue and green: whether the other two together can force that player to lose.
    CanBeForcedToLose([bool; 3]),
}

/// What a certificate is about.
#[derive(Clone, Debug)]
pub struct Header {
    text: String,
    claim: Claim,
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
        self.claim
    }

    pub(crate) fn read(stream: &mut Stream, cancellation: &Arc<Cancellation>) -> Result<Header> {
        let mut text = String::new();
        while !text.ends_with("\n\n") {
            require!(text.len() < MAX_BYTES, "the header has more than {MAX_BYTES} bytes");
            let byte = stream.bytes(1)?[0];
            require!(matches!(byte, b'\n' | b' '..=b'~'), "the header has the byte {byte}, which is not plain text");
            text.push(char::from(byte));
        }
        text.pop();
        let mut lines = Lines(text.split('\n'));
        require!(lines.next("ramsey")? == ["certificate", "1"], "the format version is not 1");
        let game = read_game(&mut lines, cancellation)?;
        let start = read_start(&game, lines.next("start")?)?;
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
        let rules = lines.words("rules")?;
        require!(rules[0] == "core", "the header's rules do not begin with `core`");
        let further_rules = rules[1..].iter().map(|name| further::find(name)).collect::<Result<_>>()?;
        require!(lines.0.eq([""]), "the header goes on after its rules");
        Ok(Header { text, claim, game, start, further_rules })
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

struct Lines<'t>(Split<'t, char>);

impl<'t> Lines<'t> {
    /// The one or more words that follow `key` on the next line.
    fn words(&mut self, key: &str) -> Result<Vec<&'t str>> {
        match self.0.next().and_then(|line| line.split_once(' ')) {
            Some((first, rest)) if first == key => Ok(rest.split(' ').collect()),
            _ => reject!("the header has no `{key}` line where one belongs"),
        }
    }

    fn next<const N: usize>(&mut self, key: &str) -> Result<[&'t str; N]> {
        let wrong = |_| Error::DoesNotProve(format!("the header's `{key}` line has the wrong number of words"));
        self.words(key)?.try_into().map_err(wrong)
    }

    fn word(&mut self, key: &str) -> Result<&'t str> {
        self.next(key).map(|[word]| word)
    }
}

fn number(word: &str, range: RangeInclusive<usize>) -> Result<usize> {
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
fn cells(vertices: usize, word: &str, alphabet: &str) -> Result<Vec<usize>> {
    match word.chars().map(|cell| alphabet.find(cell)).collect::<Option<Vec<_>>>() {
        Some(cells) if cells.len() == pairs(vertices).count() => Ok(cells),
        _ => reject!("the header has `{word:.40}` for one of `{alphabet}` for each pair of {vertices} vertices"),
    }
}

fn graph(vertices: usize, word: &str) -> Result<Rows> {
    let mut rows = Rows::default();
    for ((u, v), _) in pairs(vertices).zip(cells(vertices, word, "01")?).filter(|&(_, cell)| cell == 1) {
        rows[u] |= bit(v);
        rows[v] |= bit(u);
    }
    Ok(rows)
}
