//! Sets of edges, as lists or as graph6.

use super::{edge_between, lines, vertex, words};
use crate::error::{quoted, refuse};
use crate::graph::GRAPH6_HEADER;
use crate::{Edge, Graph, InputError};

/// Reads edges as in a move list, or one to a line as two vertices, the way NetworkX and spreadsheets write them.
fn read_list(text: &str) -> Result<Vec<Edge>, InputError> {
    // In a line's first cell, one of these would pass for a comment and lose an edge.
    const SPREADSHEET_ERRORS: [&str; 7] = ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];
    if let Some(error) = SPREADSHEET_ERRORS.iter().find(|error| text.lines().any(|line| line.starts_with(*error))) {
        refuse!("a line begins with the spreadsheet error {error}");
    }
    let mut edges = Vec::new();
    let is_one_line = lines(text).nth(1).is_none();
    for (index, line) in lines(text).enumerate() {
        let place = |shown: &str, count: usize| match is_one_line {
            true => format!("edge {} ({})", count + 1, quoted(shown)),
            false => format!("line {} ({})", index + 1, quoted(shown)),
        };
        // NetworkX follows an edge with its attributes in braces.
        let bare = line.split_once('{').filter(|(_, rest)| closes_at_its_end(rest)).map_or(line, |(bare, _)| bare);
        if let [u, v] = cells(bare)[..]
            && let (Some(u), Some(v)) = (vertex(u), vertex(v))
        {
            edges.push(edge_between(u, v).map_err(|error| error.at(place(line.trim(), edges.len())))?);
            continue;
        }
        for word in cells(line) {
            edges.push(word.parse().map_err(|error: InputError| error.at(place(word, edges.len())))?);
        }
    }
    Ok(edges)
}

fn cells(line: &str) -> Vec<&str> {
    words(line).map(|word| word.trim_matches('"')).filter(|word| !word.is_empty()).collect()
}

/// Whether the brace before this text is closed by its last character.
fn closes_at_its_end(text: &str) -> bool {
    let (text, mut depth) = (text.trim_end(), 1);
    let closing = text.bytes().position(|byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    });
    closing.is_some_and(|place| place + 1 == text.len())
}

/// The text's only word, with no graph6 header. Fails for a file of several graphs.
fn only_word(text: &str) -> Result<Option<&str>, InputError> {
    let words: Vec<&str> = lines(text).flat_map(str::split_whitespace).filter(|&word| word != GRAPH6_HEADER).collect();
    match words[..] {
        [word] => Ok(Some(word)),
        [_, _, ..] if words.iter().all(|word| Graph::from_graph6(word).is_ok()) && read_list(text).is_err() => {
            refuse!("it holds {} graphs in graph6, and one is needed", words.len())
        }
        _ => Ok(None),
    }
}

/// Reads one color's edges on `order` vertices. Text that is both an edge and graph6, such as `CB`, is the edge
/// unless it has the `>>graph6<<` header.
pub(super) fn read_edges(text: &str, order: usize) -> Result<Vec<Edge>, InputError> {
    let list = read_list(text);
    let fits = list.as_ref().is_ok_and(|edges| edges.iter().all(|edge| edge.ends().1 < order));
    let word = only_word(text)?;
    let is_like_an_edge =
        word.is_some_and(|word| word.len() == 2 && word.bytes().all(|byte| byte.is_ascii_alphabetic()));
    match word.map(Graph::from_graph6) {
        Some(Ok(graph)) if !fits && graph.order() == order && is_like_an_edge && !text.contains(GRAPH6_HEADER) => {
            refuse!("{} is no edge of the board; if it is graph6, put {GRAPH6_HEADER} before it", quoted(text.trim()))
        }
        Some(Ok(graph)) if !fits && graph.order() == order => Ok(graph.edges().iter().collect()),
        Some(Ok(graph)) if list.is_err() && (text.trim().len() > 2) => {
            refuse!("as graph6 it has {} vertices, and the board has {order}", graph.order())
        }
        Some(Err(error)) if text.contains(GRAPH6_HEADER) => Err(error),
        _ => list,
    }
}

impl Graph {
    /// Reads a board: a name (`K6`, `K3x4`, `C5`, `P4`, `S3`), graph6, or a list of edges.
    ///
    /// With `vertices`, a list may leave the last vertices bare, and the other forms must have that many.
    pub fn read_board(text: &str, vertices: Option<usize>) -> Result<Graph, InputError> {
        let from_list = || {
            let edges = read_list(text)?;
            let Some(needed) = edges.iter().map(|edge| edge.ends().1 + 1).max() else { refuse!("it lists no edges") };
            Graph::new(vertices.unwrap_or(needed), edges)
        };
        let graph = match only_word(text)? {
            Some(word) => match Graph::from_name(word) {
                Some(named) => named?,
                None if Graph::from_name(&word.replace(',', "x")).is_some() => {
                    refuse!("write a complete bipartite graph as {}", word.replace(',', "x"))
                }
                None if word.contains(['-', ',', ';']) && !word.starts_with(';') => from_list()?,
                None => Graph::from_graph6(word)?,
            },
            None => from_list()?,
        };
        match vertices {
            Some(vertices) if vertices != graph.order() => refuse!("it has {} vertices, not {vertices}", graph.order()),
            _ => Ok(graph),
        }
    }
}
