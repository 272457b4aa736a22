//! The header: the targets, any board, the start and the number of rounds.

use super::family::Family;
use super::position::{Board, Position};
use crate::error::{Result, reject, require};
use crate::game::{MAX_VERTICES, pairs};
use crate::header::{Lines, MAX_EDGES, cells, graph, number};

#[derive(Clone, Debug)]
pub struct Game {
    /// One for each color.
    pub targets: Vec<Family>,
    /// Without one, vertices never run out.
    pub board: Option<Board>,
    pub start: Position,
    /// `None` claims that Painter lasts until the board is full.
    pub rounds: Option<usize>,
}

impl Game {
    pub fn read(header: &str) -> Result<Game> {
        let mut lines = Lines::after_version(header)?;
        let colors = number(lines.word("online")?, 2..=3)?;
        let board = match lines.words("board")?[..] {
            ["none"] => None,
            [order, edges] => Some(sized_graph(order, edges)?),
            _ => reject!("the header's `board` line has the wrong number of words"),
        };
        let order = board.map(|(order, _)| order);
        let targets = (0..colors).map(|_| read_family(&lines.words("target")?, order)).collect::<Result<Vec<_>>>()?;
        let [size, coloring] = lines.next("start")?;
        let size = number(size, order.map_or(2..=MAX_VERTICES, |order| order..=order))?;
        let mut start = Position::empty(board.as_ref());
        for ((u, v), cell) in pairs(size).zip(cells(size, coloring, &".rbg"[..=colors])?).filter(|its| its.1 > 0) {
            require!(start.is_free(u, v, board.as_ref()), "the start has an edge that is not on the board");
            start.add(u, v, cell - 1);
        }
        let rounds = match lines.word("rounds")? {
            "none" if board.is_some() => None,
            rounds => Some(number(rounds, 1..=MAX_EDGES)?),
        };
        require!(lines.have_ended(), "the header goes on after its rounds");
        Ok(Game { targets, board, start, rounds })
    }
}

fn sized_graph(order: &str, edges: &str) -> Result<Board> {
    let order = number(order, 2..=MAX_VERTICES)?;
    Ok((order, graph(order, edges)?))
}

fn read_family(words: &[&str], board_order: Option<usize>) -> Result<Family> {
    let mut family = Family::default();
    for &word in words {
        match (word, word.split_once(':')) {
            ("none", _) if words.len() == 1 => {}
            ("cycle", _) => (family.odd_cycles, family.even_cycles) = (true, true),
            ("odd-cycle", _) => family.odd_cycles = true,
            ("spanning-tree", _) if board_order.is_some() => family.trees_of_order = board_order,
            (_, Some((order, edges))) => {
                let (order, rows) = sized_graph(order, edges)?;
                require!(edges.contains('1'), "a target in the header has no edge");
                require!(board_order.is_none_or(|most| order <= most), "a target in the header is too large to fit");
                family.graphs.push((order, rows));
            }
            _ => reject!("the header has `{word:.40}` for a member of a target"),
        }
    }
    Ok(family)
}
