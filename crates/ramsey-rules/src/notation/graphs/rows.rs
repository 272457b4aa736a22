//! A text as rows of cells, without its comments.

use super::cell::{Kind, kind};
use super::python;
use crate::InputError;
use crate::error::{quoted, refuse};
use crate::notation::{is_comment, vertex, whole_lines, words};

/// Far more than any graph that fits needs, and few enough to read at once. Comments do not count.
pub const MOST_LINES: usize = 10_000;
const MOST_CELLS: usize = 2000;
const MOST_BYTES: usize = 1 << 20;

/// Those less likely to be part of a cell come first.
const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];

/// How a line begins in formats that would pass for lists of names.
const OTHER_FORMATS: [(&str, &str); 7] = [
    ("p edge ", "DIMACS"),
    ("*vertices ", "Pajek"),
    ("%%matrixmarket", "Matrix Market"),
    ("<?xml", "XML"),
    ("<graphml", "XML"),
    ("node [", "GML"),
    (">>digraph6<<", "digraph6"),
];

#[derive(Clone)]
pub struct Row {
    /// Such as `line 3`.
    pub place: String,
    pub text: String,
    /// A space for any white space, and a colon after a vertex that its neighbors follow.
    pub separator: char,
    /// The last is not empty.
    pub cells: Vec<String>,
}

impl Row {
    /// The cells that are not empty.
    pub fn filled(&self) -> Vec<&str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty()).collect()
    }

    pub fn is_indented(&self) -> bool {
        self.text.starts_with(' ')
    }

    /// The row's place and text, for a message.
    pub fn shown(&self) -> String {
        format!("{} ({})", self.place, quoted(self.text.trim()))
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> InputError {
        InputError::new(cause).at(self.shown())
    }
}

pub fn split(text: &str) -> Result<Vec<Row>, InputError> {
    let lines = records(text)?;
    for (_, line) in &lines {
        let lower = line.to_lowercase();
        let dot = lower.trim_start_matches("strict ").starts_with("graph ") && line.ends_with('{');
        let other = OTHER_FORMATS.iter().find(|(start, _)| lower.trim().starts_with(start)).map(|&(_, name)| name);
        if let Some(format) = other.or(dot.then_some("DOT")) {
            refuse!("it is {format}, which is not read: save the graph as graph6 or as a list of edges");
        }
        if python::unquoted(line).any(|(at, c, depth)| depth == 0 && (c == '→' || line[at..].starts_with("->"))) {
            refuse!("{} has an arc, and directed graphs are not played on: write an edge as A-B", quoted(line));
        }
    }
    let mut rows = python::rows(&lines.iter().map(|(_, line)| line.as_str()).collect::<Vec<_>>().join("\n"))?
        .unwrap_or_else(|| table(lines));
    // A rule under a header says nothing.
    rows.retain(|row| !row.cells.iter().all(|cell| cell.chars().all(|c| "-=".contains(c))));
    if rows.len() > MOST_LINES || rows.iter().any(|row| row.cells.len() > MOST_CELLS) {
        refuse!("it is too long for a graph: the limit is {MOST_LINES} rows of {MOST_CELLS} cells");
    }
    Ok(rows)
}

/// The lines that hold something, with their numbers. A quoted cell may run over several.
fn records(text: &str) -> Result<Vec<(usize, String)>, InputError> {
    let (mut records, mut bytes, mut is_open) = (Vec::<(usize, String)>::new(), 0, false);
    for (index, line) in whole_lines(text).enumerate() {
        let kept = if is_open { line } else { uncommented(line) };
        bytes += kept.len();
        if bytes > MOST_BYTES || records.len() > MOST_LINES {
            refuse!("it is too long for a graph: the limit is {MOST_LINES} lines and 1 MiB, apart from comments");
        }
        match records.last_mut() {
            Some((_, record)) if is_open => record.extend([" ", kept]),
            _ if kept.trim().is_empty() => continue,
            _ => records.push((index + 1, kept.into())),
        }
        is_open ^= kept.matches('"').count() % 2 == 1 && (is_open || ends_in_quotes(kept));
    }
    match records.last() {
        Some((number, _)) if is_open => refuse!("a quote on line {number} is never closed"),
        _ => Ok(records),
    }
}

fn ends_in_quotes(line: &str) -> bool {
    python::unquoted(&format!("{line}\n")).last().is_some_and(|(_, c, depth)| c == '"' && depth == 0)
}

/// A `#` in quotes, in a dictionary or within a name begins no comment.
fn uncommented(line: &str) -> &str {
    let is_in_name = |at: usize| {
        let is_numbered = line[at + 1..].starts_with(|c: char| c.is_ascii_digit());
        let before = if is_numbered { line[..at].trim_end_matches(' ') } else { &line[..at] };
        let word = before.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        !word.is_empty()
            && (kind(word) == Kind::Word || kind(word) == Kind::Letter && is_numbered && before.len() == at)
    };
    let mut has_brace = false;
    let begins_comment = |&(at, c, depth): &(usize, char, usize)| {
        has_brace |= c == '{';
        c == '#' && (depth == 0 || !has_brace) && !is_in_name(at) && is_comment(line, at)
    };
    python::unquoted(line).take(MOST_BYTES).find(begins_comment).map_or(line, |(at, ..)| &line[..at])
}

fn table(lines: Vec<(usize, String)>) -> Vec<Row> {
    // A cell may hold another separator, as `2,5` does between semicolons, so the commonest goes first.
    let lines_with = |&separator: &char| lines.iter().filter(|(_, line)| has(line, &[separator])).count();
    let mut usual = SEPARATORS.into_iter().rev().max_by_key(lines_with);
    let row = |(number, line): (usize, String)| {
        // Excel's way to name the separator.
        if let Some(&[separator, ..]) = line.trim_start_matches('"').strip_prefix("sep=").map(str::as_bytes) {
            usual = Some(char::from(separator)).filter(char::is_ascii);
            return None;
        }
        let (separator, mut cells) = neighbors(&line).map_or_else(|| cells(&line, usual), |cells| (':', cells));
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        Some(Row { place: format!("line {number}"), text: line.trim_end().into(), separator, cells })
    };
    lines.into_iter().filter_map(row).collect()
}

/// The cells of `0 : 1 2;`.
fn neighbors(line: &str) -> Option<Vec<String>> {
    let (head, list) = line.split_once(':')?;
    let is_list = vertex(head.trim()).is_some() || !list.starts_with(|c: char| !c.is_whitespace());
    let list = python::cells(list.trim().trim_end_matches(';'));
    (is_list && words(head).count() == 1).then(|| [vec![head.trim().into()], list].concat())
}

/// Whether one of these is outside quotes and brackets.
fn has(line: &str, wanted: &[char]) -> bool {
    python::unquoted(line).any(|(_, c, depth)| depth == 0 && wanted.contains(&c))
}

fn cells(line: &str, usual: Option<char>) -> (char, Vec<String>) {
    // NetworkX follows an edge with its attributes in braces, whose commas separate nothing.
    let brace = python::unquoted(line).find(|&(at, c, depth)| at > 0 && c == '{' && depth == 0);
    let attributes = brace.map(|(at, ..)| at).filter(|&at| python::inside(line[at..].trim_end()).is_some());
    let (line, attributes) = line.split_at(attributes.unwrap_or(line.len()));
    let separator = usual.into_iter().chain(SEPARATORS).find(|&c| has(line, &[c])).unwrap_or(' ');
    let mut cells: Vec<String> = if separator == ' ' || has(line, &['(', '{']) {
        let pieces = python::split(line, |c| c == separator || separator == ' ' && c.is_whitespace());
        pieces.into_iter().map(String::from).collect()
    } else {
        let mut reader =
            csv::ReaderBuilder::new().has_headers(false).delimiter(separator as u8).from_reader(line.as_bytes());
        reader.records().flatten().next().iter().flatten().map(String::from).collect()
    };
    let unquote = |cell: &str| {
        let cell = cell.trim().trim_matches('"');
        cell.strip_prefix('\'').and_then(|cell| cell.strip_suffix('\'')).unwrap_or(cell).trim().replace("--", "-")
    };
    cells = cells.iter().map(|cell| unquote(cell)).collect();
    // A typed line may mix its separators, as `AB CD, EF` does.
    let is_several = |cell: &String| words(cell).count() > 1 && words(cell).all(|word| kind(word) != Kind::Word);
    if cells.iter().filter(|cell| !cell.is_empty()).take(2).any(is_several) {
        cells = cells.iter().flat_map(|cell| words(cell)).map(unquote).collect();
    }
    if cells.len() == 3 && ["-", "–"].contains(&cells[1].as_str()) {
        cells.remove(1);
    }
    cells.push(attributes.trim().into());
    (separator, cells)
}
