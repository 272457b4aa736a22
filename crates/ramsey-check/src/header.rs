//! The header: the game, the start and the claim. Each has one spelling, and any other is refused.

use std::ops::RangeInclusive;
use std::str::Split;
use std::sync::Arc;

use crate::cancel::Cancellation;
use crate::claim::{Assertion, Claim};
use crate::error::{Error, Result, reject, require};
use crate::family::FAMILIES;
use crate::further::{self, Rule, pairing};
use crate::game::{Game, Goal, MAX_VERTICES, Position, Quota, Rows, bit, pairs};
use crate::score::{SCORES, Scoring};
use crate::{graphs, pattern::Pattern, scored, stream::Stream, target::Target, words};

const MAX_BYTES: usize = 65_536;
const MAX_MEMBERS: usize = 50;
pub(crate) const MAX_EDGES: usize = MAX_VERTICES * (MAX_VERTICES - 1) / 2;

/// What a certificate is about.
#[derive(Clone, Debug)]
pub struct Header {
    text: String,
    /// The first is of the start.
    pub(crate) assertions: Vec<Assertion>,
    pub(crate) game: Game,
    pub(crate) start: Position,
    /// Those that have a step.
    pub(crate) further_rules: Vec<&'static Rule>,
    pub(crate) has_pairing: bool,
}

impl Header {
    /// The header's lines as read, each closed by LF, without the empty line that follows them.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The claim. A scored game has a [score](Header::score) in its place, and gives a draw here, since nobody wins.
    pub fn claim(&self) -> Claim {
        self.assertions[0].claim
    }

    /// The length of perfect play from the start, if that is claimed too.
    pub fn length(&self) -> Option<usize> {
        self.assertions[0].length
    }

    /// The score of perfect play from the start, if the game is scored.
    pub fn score(&self) -> Option<i16> {
        self.assertions[0].score
    }

    /// The moves from the start of a scored game that have a claim of their own, each with its name and its score.
    pub fn move_scores(&self) -> impl Iterator<Item = (String, i16)> {
        self.assertions.iter().filter_map(|its| Some((words::step(&self.game, its.step?), its.score?)))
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
        let mut lines = Lines(text.split('\n'));
        let [kind, version] = lines.next("ramsey")?;
        let game = read_game(&mut lines, cancellation)?;
        let is_new = game.scoring.is_some() || game.targets.iter().any(|target| !is_one_graph(&target.line));
        let needed = if is_new { "2" } else { "1" };
        require!([kind, version] == ["certificate", needed], "the format version of this game is {needed}");
        let start = read_start(&game, lines.next("start")?)?;
        let assertions = read_assertions(&game, &start, &mut lines)?;
        let rules = lines.words("rules")?;
        require!(rules[0] == "core", "the header's rules do not begin with `core`");
        let find = |name: &&str| if is_new { scored::find(name, &game) } else { further::find(name) };
        let further_rules =
            rules[1..].iter().filter(|&&name| name != pairing::NAME).map(find).collect::<Result<_>>()?;
        let has_pairing = rules.contains(&pairing::NAME);
        if has_pairing {
            // A header may name it just where it may name the rule that it is part of.
            find(&"blocking")?;
        }
        require!(lines.have_ended(), "the header goes on after its rules");
        Ok(Header { text, assertions, game, start, further_rules, has_pairing })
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
    let scoring = lines.has_next("score").then(|| read_scoring(lines.next("score")?)).transpose()?;
    let mut quotas = Vec::new();
    for _ in 0..players {
        let [least, most] = lines.next("turn")?;
        let least = number(least, 1..=MAX_EDGES)?;
        quotas.push(Quota { least, most: if most == "any" { None } else { Some(number(most, least..=MAX_EDGES)?) } });
    }
    let mut targets = Vec::new();
    for _ in 0..shared.unwrap_or(players) {
        targets.push(read_target(lines.words("target")?, vertices, cancellation)?);
    }
    let is_on_full_board = scoring.is_some_and(|scoring| scoring.score.measure.is_some());
    let suit_it = targets.iter().all(|target| (target.line == "none") == is_on_full_board);
    require!(suit_it, "the target `none` goes with just the scores that are taken on a full board");
    require!(!is_on_full_board || shared.is_none() && !stuck, "this score needs own colors and the ending `draw`");
    require!(scoring.is_none() || is_on_full_board || stuck, "the score `length` needs the ending `stuck`");
    require!(scoring.is_none() || players == 2 && goal == Avoid, "a score needs two players and the goal `avoid`");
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
        scoring,
        cancellation,
    })
}

fn read_scoring([name, maximizer]: [&str; 2]) -> Result<Scoring> {
    let Some(score) = SCORES.iter().find(|score| score.name == name) else { return Err(unknown("score", name)) };
    Ok(Scoring { score, maximizer: number(maximizer, 0..=1)? })
}

fn unknown(what: &str, name: &str) -> Error {
    Error::Unsupported(format!("the certificate has the {what} `{name:.40}`, which this checker does not know"))
}

/// Whether a target's line has the form of version 1, which begins with a number.
fn is_one_graph(line: &str) -> bool {
    line.starts_with(|first: char| first.is_ascii_digit()) && !line.contains(':')
}

fn read_target(words: Vec<&str>, board_size: usize, cancellation: &Arc<Cancellation>) -> Result<Target> {
    let (line, cancellation) = (words.join(" "), cancellation.clone());
    let pattern = |size, rows| Pattern::new(size, rows, board_size, cancellation.clone());
    let (mut graphs, mut families) = (Vec::new(), Vec::new());
    require!(words.len() <= MAX_MEMBERS, "a target in the header has more than {MAX_MEMBERS} words");
    let members = if is_one_graph(&line) {
        vec![line.replacen(' ', ":", 1)]
    } else {
        line.split(' ').map(String::from).collect()
    };
    for member in members.iter().filter(|_| line != "none") {
        if let Some((size, cells)) = member.split_once(':') {
            let size = number(size, 2..=MAX_VERTICES)?;
            require!(cells.contains('1'), "a target in the header has no edge");
            graphs.push(pattern(size, graph(size, cells)?));
        } else if let Some(family) = FAMILIES.iter().find(|family| family.name == member) {
            let patterns =
                |all: Vec<Rows>| all.into_iter().map(|its| pattern(graphs::count(graphs::touched(&its)), its));
            families.push((family, (family.members)(board_size).map(|all| patterns(all).collect())));
        } else {
            require!(!is_one_graph(&line), "the header's `target` line has the wrong number of words");
            return Err(unknown("family", member));
        }
    }
    Ok(Target { line, graphs, families, board_size, cancellation })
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
    if game.scoring.is_some() {
        let ["score", word] = lines.next("claim")? else { reject!("the header's claim is not a score") };
        let size = number(word.strip_prefix('-').filter(|&size| size != "0").unwrap_or(word), 0..=MAX_EDGES)? as i16;
        let score = Some(if word.starts_with('-') { -size } else { size });
        return Ok(Assertion { step, claim: Claim::Draw, length: None, score });
    }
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
        return Ok(Assertion { step, claim, length: None, score: None });
    }
    let Some(loser) = claim.loser_of_two() else { reject!("the header has a length for a game with no winner") };
    let least = if game.loses_only_when_full(loser) { game.board_edges.max(1) } else { 1 };
    Ok(Assertion { step, claim, length: Some(number(lines.word("length")?, least..=game.board_edges)?), score: None })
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
