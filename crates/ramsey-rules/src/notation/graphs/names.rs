//! From a text's names to vertices. Letters, and numbers from 0, stand for themselves. Any other names are given the
//! letters in turn: numbers by size, and words as they first appear.

use super::cell::{Kind, integer, kind};
use super::{Gaps, Listing, Note, Pair, Reading};
use crate::error::{quoted, refuse};
use crate::notation::{edge_between, is_spreadsheet_error, vertex};
use crate::{Edge, EdgeSet, Graph, InputError, MAX_VERTICES};

/// The edge between two of the board's own letters or numbers.
pub fn own_edge(pair: &Pair) -> Result<Edge, InputError> {
    edge(pair, vertex)
}

fn edge(pair: &Pair, vertex: impl Fn(&str) -> Option<usize>) -> Result<Edge, InputError> {
    let end = |name: &str| match vertex(name) {
        _ if is_spreadsheet_error(name) => refuse!("it has the spreadsheet error {}", quoted(name)),
        Some(vertex) => Ok(vertex),
        None => refuse!("it is not an edge: {} is not a vertex's letter, or its number from 0", quoted(name)),
    };
    end(&pair.ends[0]).and_then(|u| edge_between(u, end(&pair.ends[1])?)).map_err(|error| error.at(&pair.place))
}

pub fn graph(mut listing: Listing, vertices: Option<usize>, gaps: Gaps) -> Result<(Graph, Reading), InputError> {
    let spellings = spellings(&listing)?;
    let own: Vec<usize> = spellings.iter().filter_map(|name| vertex(name)).collect();
    let fits = own.len() == spellings.len() && own.iter().all(|&own| own < listing.order.unwrap_or(MAX_VERTICES));
    let is_lone_edge = listing.pairs.len() == 1 && listing.vertices.is_empty() && listing.order.is_none();
    let is_own = listing.has_move_notation || is_lone_edge || fits && !has_clash(&spellings, &mut listing);
    let names = if is_own { Vec::new() } else { ordered(spellings, listing.order) };
    let place = |name: &str| if is_own { vertex(name) } else { names.iter().position(|other| other == name) };
    if let Some(order) = listing.order.filter(|&order| order < names.len()) {
        refuse!("it says that it has {order} vertices, and names {}", names.len());
    }
    if names.len() > MAX_VERTICES {
        refuse!("it names over {MAX_VERTICES} vertices, and no more fit");
    }
    let mut edges: EdgeSet = listing.pairs.iter().map(|pair| edge(pair, place)).collect::<Result<_, _>>()?;
    let Some(mut needed) =
        (if is_own { own.iter().max().map(|last| last.saturating_add(1)) } else { Some(names.len()) })
            .or(listing.order)
    else {
        refuse!("it lists no edges")
    };
    let (used, bare): (Vec<_>, Vec<_>) =
        (0..needed.min(MAX_VERTICES)).partition(|vertex| !is_own || own.contains(vertex));
    if gaps == Gaps::Close && listing.order.is_none() {
        let closed = |vertex: usize| used.partition_point(|&other| other < vertex);
        edges = edges.iter().map(Edge::ends).map(|(u, v)| Edge::new(closed(u), closed(v))).collect();
        needed = used.len();
    } else if !bare.is_empty() && listing.order.is_none() {
        listing.notes.push(Note::BareVertices(bare));
    }
    let graph = Graph::new(
        listing.order.or(vertices.filter(|_| is_own || vertices > Some(needed))).unwrap_or(needed),
        edges.iter(),
    )?;
    let repeats = listing.pairs.len() - edges.len();
    listing.notes.extend((repeats > 0).then_some(Note::RepeatedEdges(repeats)));
    listing.notes.extend((!is_own).then(|| Note::Renamed(names.clone())));
    Ok((graph, Reading { names, notes: listing.notes, ..Reading::of(&graph, listing.form) }))
}

/// The different names, as they first appear. It stops once there are surely too many.
fn spellings(listing: &Listing) -> Result<Vec<String>, InputError> {
    let mut names: Vec<String> = Vec::new();
    for name in listing.vertices.iter().chain(listing.pairs.iter().flat_map(|pair| &pair.ends)) {
        if name.contains(['{', '}', '[', ']', '<', '>', '=']) || name.chars().all(|c| c.is_ascii_punctuation()) {
            refuse!("it is not an edge list, nor another form of a graph: {} is no name of a vertex", quoted(name));
        }
        if !names.contains(name) && names.len() <= 4 * MAX_VERTICES {
            names.push(name.clone());
        }
    }
    Ok(names)
}

/// Whether two spellings of one vertex, such as `b`, `B` and `1`, must be kept apart. Letter case alone changes nothing,
/// unless that makes a loop or repeats an edge, or every edge joins the two cases.
fn has_clash(spellings: &[String], listing: &mut Listing) -> bool {
    let pairs =
        spellings.iter().enumerate().flat_map(|(at, one)| spellings[at + 1..].iter().map(move |other| (one, other)));
    let same: Vec<_> = pairs.filter(|(one, other)| vertex(one) == vertex(other)).collect();
    let Some(&(one, other)) = same.first() else { return false };
    let merged: Result<EdgeSet, _> = listing.pairs.iter().map(own_edge).collect();
    let is_capital = |name: &String| name.starts_with(|c: char| c.is_ascii_uppercase());
    let clashes = same.iter().any(|(one, other)| kind(one) != Kind::Letter || kind(other) != Kind::Letter)
        || !merged.is_ok_and(|edges| edges.len() == listing.pairs.len())
        || listing.pairs.iter().all(|pair| is_capital(&pair.ends[0]) != is_capital(&pair.ends[1]));
    listing.notes.extend((!clashes).then(|| Note::MergedNames(one.clone(), other.clone())));
    clashes
}

fn ordered(mut names: Vec<String>, order: Option<usize>) -> Vec<String> {
    let Some(numbers) = names.iter().map(|name| integer(name)).collect::<Option<Vec<_>>>() else { return names };
    let from_one =
        order.filter(|&order| order <= MAX_VERTICES && numbers.iter().all(|number| (1..=order).contains(number)));
    // A list from 1 that states its order may leave some vertices bare.
    let missing = (1..=from_one.unwrap_or(0)).filter(|number| !numbers.contains(number));
    names.extend(missing.map(|number| number.to_string()));
    names.sort_by_key(|name| integer(name));
    names
}
