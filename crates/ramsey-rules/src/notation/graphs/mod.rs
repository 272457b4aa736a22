//! Graphs as people and their tools write them.
//!
//! A text of one word is a name, graph6 or sparse6. Any other is split into [`rows`] of cells, and loses its
//! [`heading`] and its [`counts`]. What is left is an [`adjacency`] matrix or list, or else an [`edge_list`]. Each of
//! them gives a [`Listing`] of pairs of names, which [`names`] turns into edges.

mod adjacency;
mod cell;
mod counts;
mod edge_list;
mod heading;
mod names;
mod python;
mod reading;
mod rows;

pub use reading::{Form, Note, Reading};

use super::lines;
use crate::error::{quoted, refuse};
use crate::graph6::{GRAPH6_HEADER, SPARSE6_HEADER};
use crate::{Edge, Graph, InputError, Target};

/// A graph whose vertices still have the names that the text gave them.
#[derive(Default)]
struct Listing {
    form: Form,
    /// The number of vertices, if the text states it.
    order: Option<usize>,
    /// The vertices that the text lists apart from their edges.
    vertices: Vec<String>,
    pairs: Vec<Pair>,
    /// Whether edges are written as moves are, so that `A`, `a` and `0` are surely one vertex.
    has_move_notation: bool,
    notes: Vec<Note>,
}

struct Pair {
    ends: [String; 2],
    /// For a message.
    place: String,
}

/// `vertices` is the number that the caller expects. It settles whether a first line counts or is an edge.
fn listing(text: &str, vertices: Option<usize>) -> Result<Listing, InputError> {
    let mut listing = Listing::default();
    let mut rows = rows::split(text)?;
    let header = heading::take(&mut rows, &mut listing)?;
    if header.as_ref().is_none_or(|header| header.separator == ' ') {
        counts::take(&mut rows, vertices, &mut listing)?;
    }
    if !adjacency::read_matrix(header.as_ref(), &rows, &mut listing)? && !adjacency::read_lists(&rows, &mut listing)? {
        edge_list::read(header.as_ref(), &rows, &mut listing)?;
    }
    Ok(listing)
}

/// The text's only word, with no header and no quotes. Fails for a file of several graphs.
fn only_word(text: &str) -> Result<Option<&str>, InputError> {
    // A program of nauty's reports on lines that begin so.
    let lines = || lines(text).filter(|line| !line.starts_with(">A ") && !line.starts_with(">Z "));
    let words = || {
        let words = lines().flat_map(str::split_whitespace).map(|word| word.trim_matches(['"', '\'']));
        words.filter(|word| ![GRAPH6_HEADER, SPARSE6_HEADER].contains(word)).take(rows::MOST_LINES)
    };
    if words().nth(1).is_none() {
        return Ok(words().next());
    }
    let is_graph = |word: &str| packed(word).is_ok() && word.parse::<Edge>().is_err();
    if words().all(|word| packed(word).is_ok()) && words().any(is_graph) {
        let count = words().count();
        let least = if count == rows::MOST_LINES { "at least " } else { "" };
        refuse!("it holds {least}{count} graphs in graph6 or sparse6, and one is needed");
    }
    Ok(None)
}

fn packed(word: &str) -> Result<(Graph, Form), InputError> {
    match word.starts_with(':') || word.starts_with(SPARSE6_HEADER) {
        true => Ok((Graph::from_sparse6(word)?, Form::Sparse6)),
        false => Ok((Graph::from_graph6(word)?, Form::Graph6)),
    }
}

/// Reads one color's edges on `order` vertices. Text that is both an edge and graph6, such as `CB`, is the edge
/// unless it has the `>>graph6<<` header.
pub(super) fn read_edges(text: &str, order: usize) -> Result<(Vec<Edge>, Reading), InputError> {
    let word = only_word(text)?;
    let edge = word.and_then(|word| word.parse::<Edge>().ok()).filter(|_| !text.contains(GRAPH6_HEADER));
    match (word.map(packed), edge) {
        (Some(Ok((graph, _))), Some(edge)) if graph.order() == order && edge.ends().1 >= order => {
            refuse!("{} is no edge of the board; if it is graph6, put {GRAPH6_HEADER} before it", quoted(text.trim()))
        }
        (Some(Ok((graph, form))), None) if graph.order() == order => {
            return Ok((graph.edges().iter().collect(), Reading::of(&graph, form)));
        }
        (Some(Ok((graph, form))), None) => {
            refuse!("as {form} it has {} vertices, and the board has {order}", graph.order())
        }
        (Some(Err(error)), _) if text.contains("6<<") || word.is_some_and(|word| word.starts_with([':', '&'])) => {
            return Err(error);
        }
        _ => {}
    }
    let Listing { form, order: stated, pairs, mut notes, .. } = listing(text, Some(order))?;
    if let Some(stated) = stated.filter(|&stated| stated != order) {
        refuse!("it has {stated} vertices, and the board has {order}");
    }
    let edges = pairs.iter().map(names::own_edge).collect::<Result<Vec<_>, _>>()?;
    notes.extend(edges.is_empty().then_some(Note::Empty));
    let reading = Reading { form, vertices: order, edges: edges.len(), names: Vec::new(), notes };
    Ok((edges, reading))
}

/// What becomes of the letters or numbers that a list of edges passes over.
#[derive(Clone, Copy, PartialEq)]
enum Gaps {
    /// They are bare vertices, so that moves can use the list's names.
    Keep,
    Close,
}

fn read(text: &str, vertices: Option<usize>, gaps: Gaps) -> Result<(Graph, Reading), InputError> {
    let is_list = |word: &str| word.contains(['-', '–', ',', ';']) && !word.starts_with(';');
    let whole = |(graph, form)| (graph, Reading::of(&graph, form));
    let (graph, reading) = match only_word(text)?.map(|word| (word, Graph::from_name(word))) {
        Some((_, Some(named))) => whole((named?, Form::Name)),
        Some((word, _)) if Graph::from_name(&word.replace(',', "x")).is_some() => {
            refuse!("write a complete bipartite graph as {}", word.replace(',', "x"))
        }
        Some((word, _)) if !is_list(word) => whole(packed(word)?),
        _ => names::graph(listing(text, vertices)?, vertices, gaps)?,
    };
    match vertices {
        Some(vertices) if vertices != graph.order() => refuse!("it has {} vertices, not {vertices}", graph.order()),
        _ => Ok((graph, reading)),
    }
}

impl Graph {
    /// Reads a board: a name (`K6`, `K3x4`, `C5`, `P4`, `S3`), graph6, sparse6, a list of edges, or an adjacency
    /// matrix or list.
    ///
    /// With `vertices`, a list may leave the last vertices bare, and the other forms must have that many.
    pub fn read_board(text: &str, vertices: Option<usize>) -> Result<Graph, InputError> {
        Ok(Graph::read(text, vertices)?.0)
    }

    /// As [`Graph::read_board`], and tells how the text was read.
    #[cfg_attr(doc, doc(hidden))]
    pub fn read(text: &str, vertices: Option<usize>) -> Result<(Graph, Reading), InputError> {
        read(text, vertices, Gaps::Keep)
    }
}

impl Target {
    /// Reads a target in any form of a board. A list of edges gives it no bare vertex, wherever its numbers begin.
    #[cfg_attr(doc, doc(hidden))]
    pub fn read(text: &str) -> Result<(Target, Reading), InputError> {
        let (graph, reading) = read(text, None, Gaps::Close)?;
        Ok((Target::new(&graph)?, reading))
    }
}
