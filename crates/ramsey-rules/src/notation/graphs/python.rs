//! Quotes and brackets, and the lists, matrices and dictionaries that Python and Sage print.

use super::rows::Row;
use crate::InputError;
use crate::error::{quoted, refuse};
use std::collections::HashSet;

const OPENING: [char; 3] = ['(', '[', '{'];
const CLOSING: [char; 3] = [')', ']', '}'];

/// Each character outside quotes, with its offset and the number of brackets around it. An opening quote is given too.
pub fn unquoted(text: &str) -> impl Iterator<Item = (usize, char, usize)> {
    let (mut depth, mut quote, mut previous) = (0_usize, None, ' ');
    text.char_indices().filter_map(move |(offset, c)| {
        let before = std::mem::replace(&mut previous, c);
        if quote.is_some() {
            quote = quote.filter(|&quote| c != quote || before == '\\' && (depth > 0 || c == '\''));
            return None;
        }
        // An apostrophe, or the mark for inches, opens nothing.
        let is_quote = c == '"' || c == '\'' && before != c && text[offset + 1..].contains(c);
        quote = (is_quote && !before.is_alphanumeric()).then_some(c);
        depth = depth.saturating_sub(CLOSING.contains(&c).into());
        let around = depth;
        depth += usize::from(OPENING.contains(&c));
        Some((offset, c, around))
    })
}

/// The pieces between the separators that are outside quotes and brackets, but for empty ones.
pub fn split(text: &str, is_separator: impl Fn(char) -> bool) -> Vec<&str> {
    let cuts = unquoted(text).filter(|&(_, c, depth)| depth == 0 && is_separator(c));
    let mut start = 0;
    let pieces = cuts.map(|(offset, c, _)| (offset, offset + c.len_utf8())).chain([(text.len(), 0)]);
    pieces.map(|(end, next)| text[std::mem::replace(&mut start, next)..end].trim()).filter(|p| !p.is_empty()).collect()
}

/// What is in the brackets of `[…]` or `EdgeView(…)`, if that is the whole text.
pub fn inside(text: &str) -> Option<&str> {
    let text = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '.');
    let (closing, ..) = unquoted(text).filter(|&(.., depth)| depth == 0).nth(1)?;
    let is_whole = text.starts_with(OPENING) && text.ends_with(CLOSING) && closing + 1 == text.len();
    is_whole.then(|| text[1..closing].trim())
}

fn items(text: &str) -> Vec<&str> {
    split(text, |c| c == ',' || c.is_whitespace())
}

/// The cells of `[1, 'a']` or of `1 a`. NumPy prints a number as `np.int64(1)`.
pub fn cells(text: &str) -> Vec<String> {
    let plain = |item: &str| inside(item).filter(|_| item.starts_with("np.")).unwrap_or(item).to_owned();
    items(inside(text).unwrap_or(text)).into_iter().map(|item| plain(item).trim_matches(['"', '\'']).into()).collect()
}

/// A row for each inner list, or for each key of a dictionary. `None` if the text is no such thing.
pub fn rows(whole: &str) -> Result<Option<Vec<Row>>, InputError> {
    // As in `edges = [(0, 1)]`.
    let assigned =
        whole.split_once('=').filter(|(name, _)| name.trim().chars().all(|c| c.is_alphanumeric() || c == '_'));
    let mut text = assigned.map_or(whole, |(_, value)| value).trim();
    // NetworkX writes an edge of a grid as `(0, 0) (0, 1)`. Those pairs repeat, as edges would not.
    let pairs: Vec<&str> = items(text).into_iter().filter(|item| item.starts_with('(')).collect();
    let has_tuples_for_names = text.contains('\n') && pairs.iter().collect::<HashSet<_>>().len() < pairs.len();
    if has_tuples_for_names || !text.starts_with(['[', '{']) && items(text).iter().any(|item| inside(item).is_none()) {
        return Ok(None);
    }
    // Two at most, as in `EdgeView([…])`, so that a list of one edge keeps that edge's brackets.
    for _ in 0..2 {
        let is_call = !text.starts_with(OPENING);
        match inside(text) {
            Some(inner) if inner.is_empty() || inner.starts_with(OPENING) || inner.contains(':') => text = inner,
            Some(inner) if inner.starts_with(['"', '\'']) && text.starts_with('[') => text = inner,
            _ => {}
        }
        if !is_call {
            break;
        }
    }
    let is_dictionary = split(text, |c| c == ':').len() > 1;
    let row = |(index, item): (usize, &str)| {
        let (separator, cells) = match split(item, |c| c == ':')[..] {
            [key, list] if inside(list).is_some() => {
                (':', [vec![key.trim_matches(['"', '\'']).into()], cells(list)].concat())
            }
            [_] if !is_dictionary && (inside(item).is_some() || item.starts_with(['"', '\''])) => (' ', cells(item)),
            _ => refuse!("{} is not an edge, a row of a matrix, or a vertex with its neighbors", quoted(item)),
        };
        Ok(Row { place: format!("item {}", index + 1), text: item.into(), separator, cells })
    };
    let items = if is_dictionary { split(text, |c| c == ',') } else { items(text) };
    items.into_iter().enumerate().map(row).collect::<Result<_, _>>().map(Some)
}
