//! Reading and writing boards, moves and positions.

mod graphs;
mod moves;
mod setup;

pub use graphs::{Form, Note, Reading};
pub use setup::Setup;

use crate::error::{quoted, refuse};
use crate::{Edge, InputError, MAX_VERTICES};
use std::str::FromStr;

/// A lone CR ends a line too. Callers may pass a file's text as the standard library reads it, with its byte-order mark.
fn whole_lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'))
}

/// The lines of a text without their comments.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    whole_lines(text).map(|line| line.find('#').filter(|&at| is_comment(line, at)).map_or(line, |at| &line[..at]))
}

/// Whether the `#` at this offset begins a comment. As one, a spreadsheet's error would hide the rest of its row.
fn is_comment(line: &str, at: usize) -> bool {
    let begins_cell = at == 0 || line[..at].ends_with([',', ';', '\t']);
    !(begins_cell && words(&line[at..]).next().is_some_and(is_spreadsheet_error))
}

/// In every language these are `#` and capitals, with a slash or a last `!` or `?`: `#N/A`, `#REF!`, `#BEZUG!`.
fn is_spreadsheet_error(word: &str) -> bool {
    let is_capitals = word.contains(char::is_uppercase) && !word.contains(char::is_lowercase);
    word.starts_with('#') && is_capitals && (word.contains('/') || word.ends_with(['!', '?']))
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || c == ',' || c == ';').filter(|word| !word.is_empty())
}

/// A letter, or a number from 0.
fn vertex(text: &str) -> Option<usize> {
    match text.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(usize::from(letter.to_ascii_uppercase() - b'A')),
        digits if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit) => {
            Some(text.parse().unwrap_or(usize::MAX))
        }
        _ => None,
    }
}

fn edge_between(u: usize, v: usize) -> Result<Edge, InputError> {
    if u.max(v) >= MAX_VERTICES {
        refuse!("it is off the board: vertices are A to Z, or 0 to {}", MAX_VERTICES - 1);
    }
    if u == v {
        refuse!("it is a loop: an edge joins two different vertices");
    }
    Ok(Edge::new(u, v))
}

/// The two vertices of `AB`, `A-B` or `0-1`, as they are written.
fn end_names(text: &str) -> Option<(&str, &str)> {
    let two_letters = || text.split_at_checked(1).filter(|_| text.bytes().all(|byte| byte.is_ascii_alphabetic()));
    let ends = text.split_once(['-', '–', '—', '−']).or_else(two_letters);
    ends.filter(|(u, v)| vertex(u).and(vertex(v)).is_some())
}

fn not_an_edge(text: &str) -> InputError {
    match is_spreadsheet_error(text) {
        true => InputError::new(format!("it has the spreadsheet error {}", quoted(text))),
        false => InputError::new(format!("{} is not an edge: write AB, A-B or 0-1", quoted(text))),
    }
}

/// Reads `AB`, `A-B` or `0-1`.
impl FromStr for Edge {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Edge, InputError> {
        let (u, v) = end_names(text).and_then(|(u, v)| vertex(u).zip(vertex(v))).ok_or_else(|| not_an_edge(text))?;
        edge_between(u, v)
    }
}
