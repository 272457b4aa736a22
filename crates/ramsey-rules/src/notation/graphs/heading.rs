//! Titles and headers: the first rows, where they are unlike those below.

use super::cell::{Kind, integer, kind, stem};
use super::rows::Row;
use super::{Listing, Note};
use crate::InputError;
use crate::error::refuse;
use std::collections::HashSet;

/// More would let more of a damaged list pass for titles.
const MOST_ROWS: usize = 5;

/// How headers name the ends of an edge.
const END_WORDS: [&str; 14] =
    ["source", "target", "src", "dst", "from", "to", "tail", "head", "start", "end", "node", "vertex", "u", "v"];
/// How headers name other columns.
const OTHER_WORDS: [&str; 7] = ["weight", "id", "index", "edge", "no", "unnamed", "label"];

/// Removes the titles and the header, and returns the header.
pub fn take(rows: &mut Vec<Row>, listing: &mut Listing) -> Result<Option<Row>, InputError> {
    let graphs = rows.iter().filter_map(order_in_title).count();
    if graphs > 1 {
        refuse!("it holds {graphs} graphs, and one is needed");
    }
    if let Some(order) = rows.first().and_then(order_in_title) {
        listing.order = Some(order);
        rows.remove(0);
        return Ok(None);
    }
    let is_heading = |&count: &usize| rows[..count].iter().all(|row| is_unlike(row, &rows[count..]));
    // A header may stand alone, but titles leave a row below them, and no title comes after a table's header.
    let names_ends = |row: &Row| {
        row.separator != ' ' && row.cells.iter().filter(|cell| END_WORDS.contains(&&*stem(cell))).count() > 1
    };
    let most = rows.iter().position(names_ends).map_or(rows.len(), |header| header + 1);
    let count = (1..=most.min(MOST_ROWS).min(rows.len().max(2) - 1)).rev().find(is_heading).unwrap_or(0);
    let mut heading: Vec<Row> = rows.drain(..count).collect();
    listing.notes.extend(heading.iter().map(|row| Note::SkippedHeader(row.text.trim().into())));
    let is_header = |header: &Row| {
        let fits = |row: &Row| row.separator != ' ' || header.is_indented() || row.cells.len() >= header.cells.len();
        header.filled().len() > 1 && rows.iter().any(|row| row.separator == header.separator && fits(row))
    };
    let header = heading.pop().filter(is_header);
    // Files that were joined repeat it.
    rows.retain(|row| {
        header.as_ref().is_none_or(|header| header.cells != row.cells || kind(row.filled()[0]) == Kind::Number)
    });
    Ok(header)
}

/// From nauty's `Graph 1, order 5.`
fn order_in_title(row: &Row) -> Option<usize> {
    integer(row.text.trim().strip_prefix("Graph ")?.split_once(", order ")?.1.strip_suffix('.')?)
}

fn is_unlike(row: &Row, body: &[Row]) -> bool {
    let cells = row.filled();
    let others: Vec<&Row> = body.iter().filter(|other| other.cells != row.cells).collect();
    let ends: Vec<&str> = others.iter().flat_map(|other| other.filled().into_iter().take(2)).collect();
    let stems: HashSet<String> = ends.iter().map(|end| stem(end)).collect();
    let names_an_end = |word: &String| END_WORDS.contains(&word.as_str()) && !stems.contains(word);
    if cells.iter().map(|cell| stem(cell)).filter(names_an_end).count() >= 2 {
        return !body.is_empty() || kind(cells[0]) == Kind::Word;
    }
    if body.is_empty() || is_moves(&cells, &ends) {
        return false;
    }
    if kind(cells[0]) == Kind::Number || row.cells[0].is_empty() && !body[0].cells[0].is_empty() {
        return is_from_pandas(row, body, &ends);
    }
    let recurs = |cell: &str| others.iter().any(|other| other.cells.iter().any(|other| other == cell));
    let is_prose = kind(cells[0]) == Kind::Word
        && (cells.len() == 1
            || body.iter().all(|other| other.separator != row.separator)
            || body.iter().all(|other| other.cells.len() < cells.len())
                && (kind(cells[1]) == Kind::Number || !recurs(cells[1])));
    let has_weight = cells.len() > 2 && cells.iter().any(|cell| stem(cell) == "weight");
    !others.is_empty() && !recurs(cells[0]) && (is_prose || has_weight || looks_different(&cells, &ends))
}

/// Whether the cells are edges such as `AB`, perhaps with a slip. A title may have words such as `of`.
fn is_moves(cells: &[&str], ends: &[&str]) -> bool {
    let is_edge = |cell: &&str| kind(cell) == Kind::Edge;
    let is_short = |cell: &&str| stem(cell).len() < 4;
    let may_be_moves = is_edge(&cells[0])
        || cells.iter().any(is_edge) && cells.iter().all(is_short)
        || cells.iter().all(|cell| kind(cell) == Kind::Letter);
    cells.iter().all(is_edge) || may_be_moves && ends.iter().any(is_edge)
}

/// pandas leaves the header of its index empty, and numbers the columns that have no names. `0,1` is surely such a
/// header only above other names, or above the edge 0-1 itself.
fn is_from_pandas(row: &Row, body: &[Row], ends: &[&str]) -> bool {
    let is_indexed = |other: &Row| !other.cells[0].is_empty() && other.filled().len() > 2;
    let is_square = row.cells.len() > 2 && row.cells.len() == body.len() + 1;
    let is_repeated = body.iter().any(|other| matches!(other.filled()[..], ["0", "1", ..] | ["1", "0", ..]));
    let has_gap = row.cells[0].is_empty() || row.is_indented() && !body[0].is_indented() && row.cells == ["0", "1"];
    has_gap && body.iter().all(is_indexed)
        || numbers_its_columns(row) && (is_repeated && !is_square || ends.iter().all(|end| kind(end) != Kind::Number))
}

/// Such as letters above numbers, or `a,b` above capitals.
fn looks_different(cells: &[&str], ends: &[&str]) -> bool {
    let look = |cell: &str| (kind(cell), cells == ["a", "b"] && cell.starts_with(char::is_uppercase));
    cells.len() > 1 && cells[..2].iter().all(|cell| ends.iter().all(|end| look(end) != look(cell)))
}

/// Whether the row is `0,1` or `0,1,2`.
pub fn numbers_its_columns(row: &Row) -> bool {
    let is_in_order = row.cells.iter().enumerate().all(|(column, cell)| integer(cell) == Some(column));
    row.cells.len() > 1 && ![' ', ':'].contains(&row.separator) && is_in_order
}

/// The columns that hold vertices, by their header. More than two are hyperedges.
pub fn vertex_columns(header: &Row) -> Vec<usize> {
    let stems: Vec<String> = header.cells.iter().map(|cell| stem(cell)).collect();
    let columns = |keep: &dyn Fn(usize) -> bool| (0..stems.len()).filter(|&column| keep(column)).collect::<Vec<_>>();
    let filled = columns(&|column| !header.cells[column].is_empty());
    let named = columns(&|column| END_WORDS.contains(&&*stems[column]));
    let plain = columns(&|column| filled.contains(&column) && !OTHER_WORDS.contains(&&*stems[column]));
    let mut chosen = [named, plain].into_iter().find(|columns| columns.len() > 1).unwrap_or(filled);
    let is_series =
        |three: &[usize]| !stems[three[0]].is_empty() && three.iter().all(|&column| stems[column] == stems[three[0]]);
    chosen.truncate(if chosen.get(..3).is_some_and(is_series) { 3 } else { 2 });
    chosen
}
