//! The number of a game's symmetries that leave a coloring as it is.
//!
//! That is the automorphisms of its matrix, times the swaps of colors that give an isomorphic one.

use super::matrix::{COLOR_WEIGHTS, MAX_LANES, Matrix, OFF_BOARD_WEIGHT};
use super::search::count_automorphisms;
use crate::{Color, Coloring, Edge, EdgeSet, Game};

/// Counts the symmetries of the colorings of one game.
pub struct Stabilizers {
    order: usize,
    colors: usize,
    /// `None` for a complete board.
    off_board: Option<EdgeSet>,
    swaps: Vec<[Color; 3]>,
}

impl Stabilizers {
    /// For this game's board and colors.
    pub fn new(game: &Game) -> Stabilizers {
        let (order, colors) = (game.vertices(), game.colors().len());
        let off_board = Edge::all(order).collect::<EdgeSet>().without(game.board().edges());
        let off_board = (!off_board.is_empty()).then_some(off_board);
        Stabilizers { order, colors, off_board, swaps: game.color_symmetries().split_off(1) }
    }

    /// How many of the game's symmetries fix this coloring.
    pub fn order(&self, coloring: &Coloring) -> u128 {
        match self.order {
            ..=8 => self.order_in::<8>(coloring),
            9..=16 => self.order_in::<16>(coloring),
            17..=24 => self.order_in::<24>(coloring),
            _ => self.order_in::<MAX_LANES>(coloring),
        }
    }

    fn order_in<const LANES: usize>(&self, coloring: &Coloring) -> u128 {
        let mut own = Matrix::new(self.order);
        self.fill::<LANES>(&mut own, coloring, &Color::ALL);
        let automorphisms = count_automorphisms(&own, own.first_ranks::<LANES>());
        if self.swaps.is_empty() {
            return automorphisms;
        }
        let used = Color::ALL.map(|color| coloring.edges(color).len());
        let is_kept = |swap: &&[Color; 3]| {
            swap.map(|image| used[image.index()]) == used && {
                let mut swapped = Matrix::new(self.order);
                self.fill::<LANES>(&mut swapped, coloring, swap);
                are_isomorphic(&own, &swapped)
            }
        };
        automorphisms * (1 + self.swaps.iter().filter(is_kept).count() as u128)
    }

    fn fill<const LANES: usize>(&self, matrix: &mut Matrix, coloring: &Coloring, swap: &[Color; 3]) {
        let colored = Color::ALL.into_iter().zip(swap).take(self.colors);
        colored.for_each(|(color, image)| paint::<LANES>(matrix, coloring.edges(color), COLOR_WEIGHTS[image.index()]));
        self.off_board.iter().for_each(|pairs| paint::<LANES>(matrix, pairs, OFF_BOARD_WEIGHT));
    }
}

/// Gives these pairs their weight, by whole rows and with no branch, so that vector registers do it.
#[inline(never)]
fn paint<const LANES: usize>(matrix: &mut Matrix, pairs: &EdgeSet, weight: u16) {
    const BITS: [u16; 8] = [1, 2, 4, 8, 16, 32, 64, 128];
    for (vertex, row) in matrix.rows[..matrix.order].iter_mut().enumerate() {
        for (lanes, byte) in row[..LANES].as_chunks_mut::<8>().0.iter_mut().zip(pairs.neighbors(vertex).to_le_bytes()) {
            let painted = BITS.map(|bit| if u16::from(byte) & bit == 0 { 0 } else { weight });
            *lanes = std::array::from_fn(|lane| lanes[lane] | painted[lane]);
        }
    }
}

fn are_isomorphic(one: &Matrix, other: &Matrix) -> bool {
    let (places, mut vertex_at) = (one.canonical_places(), [0; MAX_LANES]);
    (0..other.order).zip(other.canonical_places()).for_each(|(vertex, place)| vertex_at[usize::from(place)] = vertex);
    let image = |vertex: usize| vertex_at[usize::from(places[vertex])];
    (1..one.order).all(|v| (0..v).all(|u| one.rows[u][v] == other.rows[image(u)][image(v)]))
}
