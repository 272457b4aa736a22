//! Adjacency matrices and adjacency lists. Each reader says whether the rows had its form.

use super::cell::{name, number};
use super::heading::numbers_its_columns;
use super::rows::Row;
use super::{Form, Listing, Note, Pair};
use crate::InputError;
use crate::error::refuse;
use std::collections::HashSet;

/// A square of numbers, which may have the vertices' names above it, and then on its left too.
pub fn read_matrix(header: Option<&Row>, rows: &[Row], listing: &mut Listing) -> Result<bool, InputError> {
    // `listg -a` puts nothing between the digits.
    let cells = |row: &'_ Row| -> Vec<String> {
        match row.filled()[..] {
            [bits] if bits.bytes().all(|bit| b"01".contains(&bit)) => bits.chars().map(String::from).collect(),
            ref cells => cells.iter().map(|cell| name(cell)).collect(),
        }
    };
    if rows.len() < 2 || rows.iter().any(|row| row.separator == ':') {
        return Ok(false);
    }
    let mut table: Vec<Vec<String>> = rows.iter().map(cells).collect();
    let is_binary = table.iter().all(|row| row.len() > 2 && row.iter().all(|cell| cell == "0" || cell == "1"));
    let labels = |table: &[Vec<String>]| table.iter().map(|row| row[0].clone()).collect::<Vec<_>>();
    let mut names = header.map(cells).unwrap_or_default();
    if table[0] == labels(&table[1..]) || numbers_its_columns(&rows[0]) && table.len() == table[0].len() + 1 {
        names = table.remove(0);
    }
    let order = table.len();
    let has_labels = names.ends_with(&labels(&table)) && table.iter().all(|row| row.len() == order + 1);
    if has_labels {
        names = table.iter_mut().map(|row| row.remove(0)).collect();
    } else if names.len() != order || header.is_some_and(|header| header.separator == ' ') {
        names = (0..order).map(|vertex| vertex.to_string()).collect();
    }
    let entries = |row: &Vec<String>| row.iter().map(|cell| number(cell)).collect::<Option<Vec<f64>>>();
    let matrix: Option<Vec<_>> = table.iter().map(|row| entries(row).filter(|row| row.len() == order)).collect();
    let Some(matrix) = matrix else {
        return if is_binary { refuse!("it looks like an adjacency matrix, but is not square") } else { Ok(false) };
    };
    let places = || (0..order).flat_map(|u| (u..order).map(move |v| (u, v)));
    let fault = places().find(|&(u, v)| matrix[u][v] != matrix[v][u] || u == v && matrix[u][v] != 0.0);
    match fault {
        // Two or three edges, the latter with weights, make a square too.
        Some(_) if order <= 3 && !is_binary && (!has_labels || order == 2) => return Ok(false),
        None if order == 2 && !has_labels && rows[0].cells.len() > 1 => return Ok(false),
        Some(_) if !is_binary && !has_labels && (0..order).any(|u| matrix[u][u] != 0.0) => return Ok(false),
        Some((u, v)) if u == v => refuse!("as an adjacency matrix it has a loop, in row {}", u + 1),
        Some((u, v)) => refuse!(
            "as an adjacency matrix it is not symmetric, in row {} and column {}: directed graphs are not played on",
            u + 1,
            v + 1
        ),
        None => {}
    }
    if names.iter().collect::<HashSet<_>>().len() < order {
        refuse!("two rows of the adjacency matrix have the same name");
    }
    if let Some(stated) = listing.order.filter(|&stated| stated != order) {
        refuse!("it begins with {stated} for the number of vertices, but its adjacency matrix has {order} rows");
    }
    let pair =
        |(u, v): (usize, usize)| Pair { ends: [names[u].clone(), names[v].clone()], place: format!("row {}", u + 1) };
    listing.pairs = places().filter(|&(u, v)| matrix[u][v] != 0.0).map(pair).collect();
    listing
        .notes
        .extend(matrix.iter().flatten().any(|&entry| entry != 0.0 && entry != 1.0).then_some(Note::IgnoredColumns));
    (listing.form, listing.order, listing.vertices) = (Form::AdjacencyMatrix, Some(order), names);
    Ok(true)
}

/// A vertex and then its neighbors on each row. Without colons, as NetworkX writes it, every vertex has a row and the
/// last has no neighbor left to list.
pub fn read_lists(rows: &[Row], listing: &mut Listing) -> Result<bool, InputError> {
    let heads: HashSet<&String> = rows.iter().map(|row| &row.cells[0]).collect();
    let is_plain = heads.len() == rows.len()
        && rows.last().is_some_and(|last| last.cells.len() == 1)
        && rows.iter().any(|row| row.cells.len() > 1)
        && rows.iter().flat_map(|row| &row.cells).all(|cell| heads.contains(cell));
    if !is_plain && rows.iter().all(|row| row.separator != ':') {
        return Ok(false);
    }
    let mut seen = HashSet::new();
    for row in rows {
        if !is_plain && row.separator != ':' {
            return Err(row.error("it has no colon, as the other lines of this adjacency list have"));
        }
        let vertex = name(&row.cells[0]);
        if listing.vertices.contains(&vertex) {
            return Err(row.error("this vertex has had its line, and one graph is needed"));
        }
        for neighbor in row.cells[1..].iter().map(|cell| name(cell)) {
            if !seen.contains(&[neighbor.clone(), vertex.clone()]) && seen.insert([vertex.clone(), neighbor.clone()]) {
                listing.pairs.push(Pair { ends: [vertex.clone(), neighbor], place: row.shown() });
            }
        }
        listing.vertices.push(vertex);
    }
    listing.form = Form::AdjacencyList;
    Ok(true)
}
