//! Sketches: all of a coloring that play can still depend on.
//!
//! An edge is *safe* for a color if it is uncolored and that color on it completes no target. One that is not stays
//! so. A later move can therefore complete a target only by an edge that is not safe now, or by a copy whose every edge
//! has the color or is safe for it now. A sketch keeps the safe edges, and the colored edges of those copies.

use crate::error::{Result, require};
use crate::game::{Edge, Game, Position, Rows, bit, members};
use crate::lists::none_such;
use crate::proof::{Replay, read_maps};

/// The format's bound on the alive copies of one color in `counting` and `nimbers`, which bounds the memory for them.
pub(super) const MOST_COPIES: usize = 8192;

/// Marks a state as that of a colored edge.
pub(super) const COLORED: u8 = 8;

/// A pair that a sketch keeps. Its state has a bit for each color that it is safe for, or its color's and [`COLORED`].
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub u: usize,
    pub v: usize,
    pub state: u8,
}

/// The uncolored edges of the board, by rising number.
pub(super) fn uncolored<'a>(game: &'a Game, position: &'a Position) -> impl Iterator<Item = (usize, usize)> + 'a {
    (1..game.vertices).flat_map(move |v| members(game.uncolored_below(position, v)).map(move |u| (u, v)))
}

/// A bit for each color that the uncolored edge `uv` is safe for.
pub(super) fn safe_colors(game: &Game, position: &Position, u: usize, v: usize) -> u8 {
    (0..game.targets.len()).map(|color| u8::from(!game.completes(position, Edge { u, v, color })) << color).sum()
}

/// The edges that have the color or are safe for it.
pub(super) fn usable(game: &Game, position: &Position, color: usize) -> Rows {
    let mut rows = position.rows[color];
    for (u, v) in uncolored(game, position).filter(|&(u, v)| !game.completes(position, Edge { u, v, color })) {
        rows[u] |= bit(v);
        rows[v] |= bit(u);
    }
    rows
}

/// The *alive* copies of a color's target that have a safe edge: those whose every edge is in `usable`. Each is the union
/// of `set_of` its edges, and equal ones are listed once.
pub(super) fn alive_copies<Set: Copy + Ord>(
    game: &Game,
    position: &Position,
    (color, mut usable): (usize, Rows),
    (set_of, union): (impl Fn(usize, usize) -> Set, impl Fn(Set, Set) -> Set),
    most: usize,
) -> Result<Vec<Set>> {
    let are_few = |copies: &mut Vec<Set>| {
        copies.sort_unstable();
        copies.dedup();
        copies.len() <= most
    };
    let mut copies = Vec::with_capacity(game.board_edges);
    let is_whole = uncolored(game, position).all(|(u, v)| {
        let is_safe = usable[u] & bit(v) != 0;
        // Later edges need not find the copies through this one again.
        (usable[u], usable[v]) = (usable[u] & !bit(v), usable[v] & !bit(u));
        !is_safe
            || game.targets[color].all_copies_through(&usable, u, v, &mut |others| {
                copies.push(others.iter().fold(set_of(u, v), |copy, &(a, b)| union(copy, set_of(a, b))));
                copies.len() < 2 * most || are_few(&mut copies)
            })
    });
    require!(is_whole && are_few(&mut copies), "over {most} copies of a target can still be completed");
    Ok(copies)
}

pub(super) fn sketch(game: &Game, position: &Position) -> Vec<Cell> {
    let (mut cells, mut usable) = (Vec::with_capacity(game.board_edges), position.rows);
    for (u, v) in uncolored(game, position) {
        let state = safe_colors(game, position, u, v);
        cells.extend((state != 0).then_some(Cell { u, v, state }));
        for color in members(state) {
            usable[color][u] |= bit(v);
            usable[color][v] |= bit(u);
        }
    }
    for &Edge { u, v, color } in &position.edges {
        if game.counts(color) && game.targets[color].has_copy_through(&usable[color], u, v) {
            cells.push(Cell { u, v, state: COLORED | 1 << color });
        }
    }
    cells
}

/// There are fewer than 2^9 cells, which leaves 23 bits for a note.
const COUNT_BITS: u32 = 9;

/// A sketch's record is 4 bytes for a note and its number of cells, and 4 bits for each pair.
fn width(game: &Game) -> usize {
    4 + game.pairs.len().div_ceil(2)
}

pub(super) fn add(replay: &mut Replay, list: usize, cells: &[Cell], note: u32) -> Result<()> {
    replay.tell_entry(list, 0);
    let (head, states) = replay.lists.add(list, width(replay.game))?.split_at_mut(4);
    head.copy_from_slice(&(note << COUNT_BITS | cells.len() as u32).to_le_bytes());
    for cell in cells {
        let pair = usize::from(replay.pair_numbers[cell.u][cell.v]);
        states[pair / 2] |= cell.state << (4 * (pair % 2));
    }
    Ok(())
}

/// Reads maps, checks that they take `cells` to the sketch `distance` before the latest, and returns its note.
pub(super) fn cite(replay: &mut Replay, list: usize, distance: u64, cells: &[Cell]) -> Result<u32> {
    let (game, numbers) = (replay.game, &replay.pair_numbers);
    let Some(record) = replay.lists.get(list, width(game), distance) else { return none_such("sketch", distance) };
    let (head, states) = record.split_at(4);
    let (vertex_map, [red, blue, green]) = read_maps(game, replay.stream)?;
    let is_there = |&Cell { u, v, state }: &Cell| {
        let pair = usize::from(numbers[usize::from(vertex_map[u])][usize::from(vertex_map[v])]);
        let image = state & COLORED | (state & 1) << red | (state >> 1 & 1) << blue | (state >> 2 & 1) << green;
        states[pair / 2] >> (4 * (pair % 2)) & 15 == image
    };
    let head = u32::from_le_bytes([head[0], head[1], head[2], head[3]]);
    let is_same = head % (1 << COUNT_BITS) == cells.len() as u32 && cells.iter().all(is_there);
    require!(is_same, "the vertex map {vertex_map:?} does not take this sketch to the cited one");
    Ok(head >> COUNT_BITS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Goal, MAX_VERTICES, pairs};
    use crate::pattern::Pattern;
    use crate::target::Target;
    use rand::{Rng, SeedableRng};
    use std::collections::BTreeSet;

    #[test]
    fn the_alive_copies_are_those_found_by_trying_every_map() {
        let (mut random, mut found) = (rand_pcg::Pcg64::seed_from_u64(1), 0);
        let set_of = |u: usize, v: usize| 1u64 << (6 * u.min(v) + u.max(v));
        for _ in 0..300 {
            let size = random.random_range(3..=5);
            let edges: Vec<_> = pairs(size).filter(|&pair| pair == (0, 1) || random.random_bool(0.6)).collect();
            let mut target = Position::default();
            edges.iter().for_each(|&(u, v)| target.push(Edge { u, v, color: 0 }));
            let game = Game {
                vertices: 6,
                pairs: pairs(6).collect(),
                board: [63; MAX_VERTICES],
                board_edges: 15,
                shared_colors: false,
                goal: Goal::Avoid,
                stuck: false,
                quotas: Vec::new(),
                targets: vec![Target {
                    line: String::new(),
                    graphs: vec![Pattern::new(size, target.rows[0], 6, Default::default())],
                    families: Vec::new(),
                    board_size: 6,
                    cancellation: Default::default(),
                }],
                scoring: None,
                cancellation: Default::default(),
            };
            let mut position = Position::default();
            for (u, v) in pairs(6) {
                let color = random.random_range(0..6);
                if color < 2 {
                    position.push(Edge { u, v, color });
                }
            }
            let usable = usable(&game, &position, 0);

            let mut expected = BTreeSet::new();
            for code in 0..6usize.pow(size as u32) {
                let image = |vertex: usize| code / 6usize.pow(vertex as u32) % 6;
                let is_in = |rows: &Rows| edges.iter().all(|&(u, v)| rows[image(u)] & bit(image(v)) != 0);
                if pairs(size).all(|(u, v)| image(u) != image(v)) && is_in(&usable) && !is_in(&position.rows[0]) {
                    expected.insert(edges.iter().map(|&(u, v)| set_of(image(u), image(v))).sum::<u64>());
                }
            }
            let copies = alive_copies(&game, &position, (0, usable), (set_of, |a, b| a | b), MOST_COPIES).unwrap();
            assert_eq!(copies, Vec::from_iter(expected), "{edges:?} in {position:?}");
            found += copies.len();
        }
        assert!(found > 1000, "{found}");
    }
}
