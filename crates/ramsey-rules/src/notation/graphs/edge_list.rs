//! Edges written as moves are, or one to a row as two vertices and perhaps weights.

use super::cell::{Kind, integer, kind, name, stem};
use super::heading::{numbers_its_columns, vertex_columns};
use super::rows::Row;
use super::{Listing, Note, Pair};
use crate::InputError;
use crate::error::{quoted, refuse};
use crate::notation::{end_names, is_spreadsheet_error, not_an_edge, vertex};
use std::collections::{BTreeSet, HashSet};

pub fn read(header: Option<&Row>, rows: &[Row], listing: &mut Listing) -> Result<(), InputError> {
    let is_moves = |row: &Row| row.filled().iter().all(|cell| end_names(cell).is_some());
    // `NY LA` and `LA SF` are two edges, since a list of four would not repeat one.
    let cells: HashSet<&str> = rows.iter().flat_map(Row::filled).collect();
    let are_names = rows.len() > 1 && cells.len() < 2 * rows.len() && rows.iter().all(|row| row.filled().len() == 2);
    let is_own_pair = |row: &Row| matches!(row.filled()[..], [u, v] if vertex(u).and(vertex(v)).is_some());
    let is_typed = rows.len() == 1 && rows[0].filled().iter().any(|cell| kind(cell) == Kind::Edge);
    if header.is_some_and(|header| header.separator != ' ') && rows.iter().all(|row| row.filled().len() > 1)
        || are_names
        || !is_typed && !rows.iter().any(is_moves)
    {
        return read_table(header, rows, listing);
    }
    listing.has_move_notation = true;
    for row in rows {
        let cells = row.filled();
        if is_own_pair(row) {
            listing.pairs.push(Pair { ends: [cells[0].into(), cells[1].into()], place: row.shown() });
            continue;
        }
        for cell in cells {
            let place = if rows.len() == 1 { &format!("edge {}", listing.pairs.len() + 1) } else { &row.place };
            let place = format!("{place} ({})", quoted(cell));
            let (u, v) = end_names(cell).ok_or_else(|| not_an_edge(cell).at(&place))?;
            listing.pairs.push(Pair { ends: [u.into(), v.into()], place });
        }
    }
    Ok(())
}

fn read_table(header: Option<&Row>, rows: &[Row], listing: &mut Listing) -> Result<(), InputError> {
    let Some(first) = rows.first() else { return Ok(()) };
    let mut columns = match header {
        Some(header) => vertex_columns(header),
        None => (0..first.cells.len()).filter(|&column| !first.cells[column].is_empty()).take(2).collect(),
    };
    if let Some(header) = header {
        if columns.len() > 2 {
            return Err(header.error("it heads hyperedges, which are not played on: an edge has two ends"));
        }
        // pandas prints, and R writes, an index with no cell for it in the header.
        let is_indexed = |from: usize| {
            let has_index = |(index, row): (usize, &Row)| integer(&row.cells[0]) == Some(from + index);
            rows.iter().all(|row| {
                row.cells.len() == header.cells.len() + 1
                    || header.is_indented() && !row.is_indented() && row.cells.len() > 2
            }) && rows.iter().enumerate().all(has_index)
        };
        columns.iter_mut().for_each(|column| *column += usize::from(is_indexed(0) || is_indexed(1)));
    }
    let is_bare = header.is_none() && rows.iter().all(|row| row.filled().len() == 2);
    for row in rows {
        let ends = columns.iter().filter_map(|&column| row.cells.get(column)).map(String::as_str);
        let ends = if is_bare { row.filled() } else { ends.filter(|end| !end.is_empty()).collect() };
        let [u, v] = ends[..] else {
            return Err(row.error("it is not an edge: write two vertices on a line, or AB, A-B or 0-1"));
        };
        listing.pairs.push(Pair { ends: [name(u), name(v)], place: row.shown() });
    }
    if header.is_none() || header.is_some_and(numbers_its_columns) {
        refuse_hyperedges(rows)?;
    }
    refuse_stray_row(&listing.pairs)?;
    let recurs = |end: &String| listing.pairs[1..].iter().any(|pair| pair.ends.contains(end));
    let stands_apart =
        rows.len() > 1 && listing.pairs[0].ends.iter().all(|end| kind(end) != Kind::Number && !recurs(end));
    if header.is_none() && rows.len() > 1 && (stands_apart || numbers_its_columns(first)) {
        listing.notes.push(Note::FirstLineIsEdge(first.text.trim().into()));
    }
    let has_more = |row: &Row| row.filled().iter().filter(|cell| !["{}", "None"].contains(cell)).count() > 2;
    listing.notes.extend(rows.iter().any(has_more).then_some(Note::IgnoredColumns));
    Ok(())
}

/// With no header to name them, cells after the second are weights only if they cannot be vertices.
fn refuse_hyperedges(rows: &[Row]) -> Result<(), InputError> {
    let ends: HashSet<&str> = rows.iter().flat_map(|row| row.filled().into_iter().take(2)).collect();
    let is_like = |end: &str, cell: &str| match kind(end) {
        Kind::Number => integer(cell).is_some(),
        other => kind(cell) == other && !cell.starts_with('{'),
    };
    let alike = |row: &Row| {
        let cells = row.filled();
        cells[2..].iter().filter(|cell| is_like(cells[0], cell)).count()
    };
    let wide: Vec<&Row> = rows.iter().filter(|row| row.filled().len() > 2).collect();
    let numbers: BTreeSet<usize> = rows.iter().flat_map(Row::filled).filter_map(integer).collect();
    let has_no_gap = numbers.first().zip(numbers.last()).is_some_and(|(least, most)| most - least < numbers.len());
    // A triple is written in rising order, or else its last vertex would come earlier in some other.
    let all_rise = wide.iter().all(|row| row.filled()[..3].iter().map(|cell| integer(cell)).is_sorted());
    let all_are_ends = wide.iter().all(|row| ends.contains(row.filled()[2]));
    let is_triple = |row: &&Row| alike(row) > 0 && !row.filled()[..2].contains(&row.filled()[2]);
    let third_is_vertex = |row: &&Row| match (row.filled()[0], row.filled()[2]) {
        (first, _) if kind(first) == Kind::Number => has_no_gap && (all_rise || all_are_ends) || rows.len() == 1,
        (first, third) => kind(third) == Kind::Letter || ends.contains(third) || stem(first) == stem(third),
    };
    let is_too_wide = |row: &&&Row| alike(row) > 1 || row.filled().iter().skip(3).any(|cell| cell.starts_with('{'));
    let triple = wide.first().filter(|_| wide.iter().all(is_triple) && wide.iter().any(third_is_vertex));
    match wide.iter().find(is_too_wide).or(triple) {
        Some(row) => Err(row.error(
            "it is not an edge, or not surely one. Hyperedges are not played on. \
             If it is two vertices and their weights, put a header such as `u v weight` above the list",
        )),
        None => Ok(()),
    }
}

/// One row of words among letters or numbers is a total, a title or a slip, more often than an edge.
fn refuse_stray_row(pairs: &[Pair]) -> Result<(), InputError> {
    let mut worded =
        pairs.iter().filter(|pair| pair.ends.iter().any(|end| kind(end) == Kind::Word && !is_spreadsheet_error(end)));
    if let (Some(pair), None) = (worded.next(), worded.next()) {
        refuse!("{} is not an edge like any other here: if it is a title or a total, put # before it", pair.place);
    }
    Ok(())
}
