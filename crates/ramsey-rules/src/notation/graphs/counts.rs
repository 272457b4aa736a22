//! A first line that counts the vertices, or the vertices and the edges, as nauty's `listg` writes.

use super::cell::{Kind, integer, kind};
use super::rows::Row;
use super::{Listing, Note};
use crate::InputError;
use crate::error::refuse;
use std::collections::HashSet;

/// Removes the line, and leaves one edge to a row. `vertices` is the number that the caller expects.
pub fn take(rows: &mut Vec<Row>, vertices: Option<usize>, listing: &mut Listing) -> Result<(), InputError> {
    let Some((first, rest)) = rows.split_first().filter(|(first, _)| first.separator != ':') else { return Ok(()) };
    // The rows of `listg -a` look like numbers too, but the first begins with 0.
    if let ([count], [_, ..]) = (&first.cells[..], rest)
        && let Some(order) = integer(count).filter(|&order| order > 1 && !count.starts_with('0'))
    {
        listing.order = Some(order);
        rows.remove(0);
        return Ok(());
    }
    let edges = one_to_a_row(rest);
    let Some((order, size)) = counts(first, &edges) else { return Ok(()) };
    if size < edges.len() {
        let (mut graphs, mut left) = (1, &edges[size..]);
        while let Some((_, size)) = left.split_first().and_then(|(next, rest)| counts(next, rest)) {
            (graphs, left) = (graphs + 1, &left[1 + size..]);
        }
        // A short list of edges may fall into such blocks by chance, but it would not repeat an edge.
        let lines: HashSet<_> =
            edges.iter().chain([first]).filter_map(ends).map(|[u, v]| [u.min(v), u.max(v)]).collect();
        if left.is_empty() && (lines.len() <= edges.len() || edges.len() > rest.len() || size > 2) {
            refuse!(
                "it holds {graphs} graphs, each after a line that counts its vertices and edges, and one is needed"
            );
        }
        return Ok(());
    }
    let pairs: Option<Vec<[usize; 2]>> = edges.iter().map(ends).collect();
    let is_new_edge =
        |pairs: &Vec<_>| size < order && !pairs.contains(&[order, size]) && !pairs.contains(&[size, order]);
    let is_certain = listing.order.is_some() || vertices == Some(order) || edges.len() > rest.len();
    if let Some(pairs) = pairs.filter(is_new_edge).filter(|_| !is_certain) {
        if size == 0 || vertices.is_some_and(|vertices| vertices > order) {
            listing
                .notes
                .extend((size > 0 || vertices.is_none()).then(|| Note::FirstLineIsEdge(first.text.trim().into())));
            return Ok(());
        }
        // nauty sorts its edges, and this line would be the only one out of order.
        if !pairs.is_sorted() || pairs.iter().any(|[u, v]| u > v) {
            return Err(first.error(format!(
                "it may count {order} vertices and {size} edges, or be an edge: \
                 put # before it if it counts, or else write it as {order}-{size}"
            )));
        }
    }
    listing.order = Some(order);
    listing.notes.push(Note::CountsLine(first.text.trim().into()));
    *rows = edges;
    Ok(())
}

/// nauty puts several edges on a line.
fn one_to_a_row(rows: &[Row]) -> Vec<Row> {
    let split =
        |row: &Row| match row.cells.len().is_multiple_of(2) && row.cells.iter().all(|cell| integer(cell).is_some()) {
            true => {
                let edge = |ends: &[String]| Row {
                    place: row.place.clone(),
                    text: ends.join(" "),
                    separator: ' ',
                    cells: ends.into(),
                };
                row.cells.chunks(2).map(edge).collect()
            }
            false => vec![row.clone()],
        };
    rows.iter().flat_map(split).collect()
}

fn ends(row: &Row) -> Option<[usize; 2]> {
    let cells = row.filled();
    Some([integer(cells[0])?, integer(cells.get(1)?)?])
}

/// The numbers of vertices and edges, if that many edges follow and fit. `listg -E` adds a third number.
fn counts(row: &Row, edges: &[Row]) -> Option<(usize, usize)> {
    let [order, size] = ends(row).filter(|&[order, _]| order > 1)?;
    let edges = edges.get(..size)?;
    let has_third =
        matches!(row.filled()[..], [_, _, "1"]) && size > 0 && edges.iter().all(|edge| edge.cells.len() == 2);
    let fit = |least: usize| {
        edges
            .iter()
            .all(|edge| ends(edge).is_some_and(|ends| ends.iter().all(|&end| end >= least && end - least < order)))
    };
    let are_named = edges.iter().all(|edge| {
        edge.cells.len() > 1 && edge.cells[..2].iter().all(|end| [Kind::Letter, Kind::Word].contains(&kind(end)))
    });
    ((row.filled().len() == 2 || has_third) && (fit(0) || fit(1) || are_named)).then_some((order, size))
}
