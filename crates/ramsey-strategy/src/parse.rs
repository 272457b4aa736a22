//! Reading a strategy file. The format is in `docs/strategies.md`.

use crate::strategy::FORMAT_VERSION;
use crate::{Exception, Feature, Prefer, Rule, Strategy};
use ramsey_rules::{Color, Coloring, Edge, Player, quoted};
use std::str::FromStr;

/// What is wrong with a line of a strategy file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct LineError {
    /// Its number, from 1.
    pub line: usize,
    /// What is wrong.
    pub cause: String,
}

impl FromStr for Strategy {
    type Err = LineError;

    fn from_str(text: &str) -> Result<Strategy, LineError> {
        let mut lines = (1..).zip(text.lines().map(words)).filter(|(_, words)| !words.is_empty());
        let (line, version) = lines.next().unwrap_or((1, Vec::new()));
        check_version(&version).map_err(|cause| LineError { line, cause })?;
        let (mut player, mut rules, mut exceptions) = (None, Vec::new(), Vec::new());
        for (line, words) in lines {
            let mut read = || {
                match (one_of(words[0], "a way to begin a line", &["player", "prefer", "learn"])?, &words[1..]) {
                    ("player", _) if player.is_some() => return Err("the player is named twice".into()),
                    ("player", rest) => player = Some(read_player(rest)?),
                    ("prefer", rest) => rules.push(read_rule(rest)?),
                    (_, rest) => exceptions.push(read_exception(rest, line)?),
                }
                Ok(())
            };
            read().map_err(|cause| LineError { line, cause })?;
        }
        Ok(Strategy { player: player.unwrap_or(Player::Second), rules, exceptions })
    }
}

impl FromStr for Feature {
    type Err = String;

    fn from_str(word: &str) -> Result<Feature, String> {
        let name = one_of(word, "a feature", &Feature::all().map(Feature::name).collect::<Vec<_>>())?;
        Ok(Feature::all().find(|feature| feature.name() == name).expect("the name is from the catalog"))
    }
}

/// The words of a line, without its comment or a list number such as `1.`
fn words(line: &str) -> Vec<&str> {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '\u{feff}');
    let is_list_number =
        |word: &&str| word.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u32>().is_ok());
    let code = line.split('#').next().unwrap_or_default();
    code.split(is_gap).filter(|word| !word.is_empty()).skip_while(is_list_number).collect()
}

/// The choice that a word spells, in any case and with any kind of dash. An error suggests the nearest.
fn one_of(word: &str, noun: &str, choices: &[&'static str]) -> Result<&'static str, String> {
    // Longer than any choice, and short enough to be compared with each at once.
    const COMPARED: usize = 40;
    let (shown, start) = (quoted(word), word.chars().take(COMPARED).collect::<String>());
    let plain = start.to_lowercase().replace(['_', '‐', '‑', '–', '—', '−'], "-");
    let likeness =
        |choice: &str| strsim::normalized_damerau_levenshtein(&plain, choice) + strsim::sorensen_dice(&plain, choice);
    let nearest = choices.iter().rev().max_by(|one, other| likeness(one).total_cmp(&likeness(other)));
    match *nearest.expect("there are choices") {
        nearest if nearest == plain => Ok(nearest),
        nearest if choices.len() > 4 => Err(format!("{shown} is not {noun}; did you mean `{nearest}`?")),
        nearest => Err(format!("{shown} is not {noun} ({}); did you mean `{nearest}`?", choices.join(", "))),
    }
}

fn check_version(words: &[&str]) -> Result<(), String> {
    match words {
        [ramsey, strategy, version]
            if ramsey.eq_ignore_ascii_case("ramsey") && strategy.eq_ignore_ascii_case("strategy") =>
        {
            match version.parse::<u32>() {
                Ok(FORMAT_VERSION) => Ok(()),
                Ok(other) => {
                    Err(format!("the file has format {other}, and this release reads format {FORMAT_VERSION}"))
                }
                Err(_) => Err(format!("the format is not a number; did you mean `ramsey strategy {FORMAT_VERSION}`?")),
            }
        }
        _ => Err(format!("a strategy file begins with the line `ramsey strategy {FORMAT_VERSION}`")),
    }
}

fn read_player(words: &[&str]) -> Result<Player, String> {
    let [word] = words else { return Err("write `player first` or `player second`".into()) };
    let name = one_of(word, "a player", &["first", "second", "red", "blue"])?;
    Ok(if matches!(name, "first" | "red") { Player::First } else { Player::Second })
}

fn read_rule(words: &[&str]) -> Result<Rule, String> {
    let (direction, name) = match words {
        [direction, name @ ..] if !name.is_empty() => (direction, name.join("-")),
        _ => return Err("write `prefer most FEATURE` or `prefer fewest FEATURE`".into()),
    };
    let is_most = one_of(direction, "a preference", &["fewest", "most"])? == "most";
    Ok(Rule { prefer: if is_most { Prefer::Most } else { Prefer::Fewest }, feature: name.parse()? })
}

fn read_exception(words: &[&str], line: usize) -> Result<Exception, String> {
    const FORM: &str = "write an exception as `learn red AB AC blue DE play BC`";
    let (mut coloring, mut played, mut list) = (Coloring::default(), Vec::new(), None);
    for word in words.iter().map(|word| word.trim_end_matches(':')) {
        if word.len() > 2 && word.chars().all(char::is_alphabetic) {
            list = Some(one_of(word, "an edge or a word of an exception", &["red", "blue", "play"])?);
            continue;
        }
        let edge = word.parse::<Edge>().map_err(|error| error.to_string())?;
        if let Some(color) = coloring.color_of(edge) {
            return Err(format!("{edge} is already {color}"));
        }
        match list {
            Some("play") => played.push(edge),
            Some(_) if !played.is_empty() => return Err(format!("the edge to play comes last: {FORM}")),
            Some(name) => coloring.set(edge, if name == "red" { Color::Red } else { Color::Blue }),
            None => return Err(format!("{edge} has no color: {FORM}")),
        }
    }
    let [edge] = played[..] else { return Err(format!("there must be one edge to play: {FORM}")) };
    Ok(Exception { coloring, edge, line })
}
