//! Canonical keys for the colorings of one game.

use super::matrix::{COLOR_WEIGHTS, MAX_LANES, Matrix, OFF_BOARD_WEIGHT, Places};
use super::{Key, Relabeling};
use crate::edge_set::bits;
use crate::{Color, Coloring, Edge, EdgeSet, Game};
use std::collections::HashMap;

/// Finds canonical forms. It holds one coloring, so that each of its successors costs only a changed pair.
#[derive(Clone)]
pub struct Labeler {
    edges: Vec<Edge>,
    bits_per_edge: usize,
    /// For each pair of vertices, its lowest bit in a key.
    key_bit: Box<[[u16; MAX_LANES]; MAX_LANES]>,
    /// The held coloring under each swap of colors that is a symmetry of the game, the identity first.
    views: Vec<([Color; 3], Matrix)>,
    held: Vec<(Edge, Color)>,
    partial_board: Option<PartialBoard>,
}

impl Labeler {
    /// For this game's board and colors. It holds the empty coloring.
    pub fn new(game: &Game) -> Labeler {
        Labeler::build(game.vertices(), game.edges().to_vec(), game.colors().len(), game.color_symmetries())
    }

    /// For plain graphs on `order` vertices, given as red edges. A key's bits are then the edges by index.
    pub fn for_graphs(order: usize) -> Labeler {
        Labeler::build(order, Edge::all(order).collect(), 1, [Color::ALL])
    }

    fn build(order: usize, edges: Vec<Edge>, colors: usize, swaps: impl IntoIterator<Item = [Color; 3]>) -> Labeler {
        let bits_per_edge = colors.min(2);
        let mut key_bit = Box::new([[0; MAX_LANES]; MAX_LANES]);
        for (index, edge) in edges.iter().enumerate() {
            let (u, v) = edge.ends();
            key_bit[u][v] = (index * bits_per_edge) as u16;
            key_bit[v][u] = key_bit[u][v];
        }
        let off_board = Edge::all(order).collect::<EdgeSet>().without(&edges.iter().copied().collect());
        let empty = bare_board(order, &off_board);
        let partial_board = (!off_board.is_empty()).then(|| PartialBoard::new(order, off_board));
        let views = swaps.into_iter().map(|swap| (swap, empty.clone())).collect();
        Labeler { edges, bits_per_edge, key_bit, views, held: Vec::new(), partial_board }
    }

    /// The fewest words that a key of this game needs.
    pub fn key_words(&self) -> usize {
        (self.edges.len() * self.bits_per_edge).div_ceil(64).max(1)
    }

    /// The coloring that a key holds. Bits past the board's edges are ignored.
    #[inline]
    pub fn coloring<const WORDS: usize>(&self, key: &Key<WORDS>) -> Coloring {
        let mut coloring = Coloring::default();
        unpack(key, &self.edges, self.bits_per_edge, |edge, color| coloring.add(edge, color));
        coloring
    }

    /// Holds this coloring in place of the last one.
    #[inline]
    pub fn hold(&mut self, coloring: &Coloring) {
        self.release();
        coloring.iter().for_each(|(edge, color)| self.push(edge, color));
    }

    /// Holds the coloring of a key in place of the last one, and returns it.
    #[inline(always)]
    pub fn hold_key<const WORDS: usize>(&mut self, key: &Key<WORDS>) -> Coloring {
        self.release();
        let mut held = std::mem::take(&mut self.held);
        unpack(key, &self.edges, self.bits_per_edge, |edge, color| held.push((edge, color)));
        let mut coloring = Coloring::default();
        held.iter().for_each(|&(edge, color)| coloring.add(edge, color));
        for (swap, matrix) in &mut self.views {
            let weights = swap.map(|image| COLOR_WEIGHTS[image.index()]);
            held.iter().for_each(|&(edge, color)| matrix.set(edge, weights[color.index()]));
        }
        self.held = held;
        coloring
    }

    #[inline]
    fn release(&mut self) {
        for (_, matrix) in &mut self.views {
            match (matrix.order, &self.partial_board) {
                (..=8, None) => matrix.rows[..8].iter_mut().for_each(|row| row[..8].fill(0)),
                _ => self.held.iter().for_each(|&(edge, _)| matrix.set(edge, 0)),
            }
        }
        self.held.clear();
    }

    /// The number of edges in the held coloring.
    #[inline]
    pub fn held_edges(&self) -> usize {
        self.held.len()
    }

    /// Colors an uncolored edge of the held coloring.
    #[inline(always)]
    pub fn push(&mut self, edge: Edge, color: Color) {
        self.held.push((edge, color));
        for (swap, matrix) in &mut self.views {
            matrix.set(edge, COLOR_WEIGHTS[swap[color.index()].index()]);
        }
    }

    /// Takes back the last [`Labeler::push`].
    #[inline(always)]
    pub fn pop(&mut self) {
        if let Some((edge, _)) = self.held.pop() {
            self.views.iter_mut().for_each(|(_, matrix)| matrix.set(edge, 0));
        }
    }

    /// Holds the coloring and returns [`Labeler::label`].
    #[inline]
    pub fn canonical<const WORDS: usize>(&mut self, coloring: &Coloring) -> (Key<WORDS>, Relabeling) {
        self.hold(coloring);
        self.label()
    }

    /// [`Labeler::label`] for the held coloring with one more edge.
    #[inline(always)]
    pub fn label_with<const WORDS: usize>(&mut self, edge: Edge, color: Color) -> (Key<WORDS>, Relabeling) {
        if let ([(_, matrix)], None) = (&self.views[..], &self.partial_board)
            && let Some(places) = matrix.quick_places_with(edge, COLOR_WEIGHTS[color.index()])
        {
            let [Key(held), Key(added)] = [
                self.packed::<WORDS>(&self.held, &places, |color| color),
                self.packed(&[(edge, color)], &places, |color| color),
            ];
            return (Key(std::array::from_fn(|word| held[word] | added[word])), of_vertices(places));
        }
        self.label_pushed(edge, color)
    }

    #[inline(never)]
    fn label_pushed<const WORDS: usize>(&mut self, edge: Edge, color: Color) -> (Key<WORDS>, Relabeling) {
        self.push(edge, color);
        let labeled = self.label();
        self.pop();
        labeled
    }

    /// The key of the held coloring's class, and a symmetry of the game that takes the coloring to that key.
    #[inline]
    pub fn label<const WORDS: usize>(&mut self) -> (Key<WORDS>, Relabeling) {
        debug_assert!(WORDS >= self.key_words());
        if let ([(_, matrix)], None) = (&self.views[..], &self.partial_board) {
            let relabeling = of_vertices(matrix.canonical_places());
            return (self.packed(&self.held, &relabeling.vertices, |color| color), relabeling);
        }
        self.label_among_views()
    }

    #[inline(never)]
    fn label_among_views<const WORDS: usize>(&mut self) -> (Key<WORDS>, Relabeling) {
        let used = Color::ALL.map(|color| self.held.iter().filter(|held| held.1 == color).count());
        // Only the swaps that put the most used colors first compete.
        let mut swapped = [[0; 3]; 6];
        for (counts, (swap, _)) in swapped.iter_mut().zip(&self.views) {
            swap.iter().zip(used).for_each(|(image, count)| counts[image.index()] = count);
        }
        let highest = swapped.iter().max();
        let rivals = (0..self.views.len()).filter(|&view| swapped.get(view) == highest);
        rivals.map(|view| self.label_view(view)).min_by_key(|(key, _)| *key).expect("some view has the highest counts")
    }

    #[inline]
    fn label_view<const WORDS: usize>(&mut self, view: usize) -> (Key<WORDS>, Relabeling) {
        let (colors, matrix) = &self.views[view];
        let mut relabeling = Relabeling { vertices: matrix.canonical_places(), colors: *colors };
        if let Some(board) = &mut self.partial_board {
            relabeling = board.restored(&relabeling);
        }
        (self.packed(&self.held, &relabeling.vertices, |color| relabeling.color(color)), relabeling)
    }

    #[inline(always)]
    fn packed<const WORDS: usize>(
        &self,
        edges: &[(Edge, Color)],
        places: &Places,
        recolored: impl Fn(Color) -> Color,
    ) -> Key<WORDS> {
        let mut key = [0; WORDS];
        for &(edge, color) in edges {
            let (u, v) = edge.ends();
            let place = |vertex: usize| usize::from(places[vertex % MAX_LANES]) % MAX_LANES;
            let bit = usize::from(self.key_bit[place(u)][place(v)]);
            key[bit / 64 % WORDS] |= (recolored(color) as u64 + 1) << (bit % 64);
        }
        Key(key)
    }
}

#[inline(always)]
fn unpack<const WORDS: usize>(
    key: &Key<WORDS>,
    edges: &[Edge],
    bits_per_edge: usize,
    mut visit: impl FnMut(Edge, Color),
) {
    let is_wide = bits_per_edge == 2;
    for (place, &word) in key.0.iter().enumerate() {
        for bit in bits(if is_wide { (word | word >> 1) & 0x5555_5555_5555_5555 } else { word }) {
            if let Some(&edge) = edges.get((64 * place + bit) >> usize::from(is_wide)) {
                visit(edge, Color::ALL[if is_wide { (word >> bit & 3) as usize - 1 } else { 0 }]);
            }
        }
    }
}

fn bare_board(order: usize, off_board: &EdgeSet) -> Matrix {
    let mut matrix = Matrix::new(order);
    off_board.iter().for_each(|pair| matrix.set(pair, OFF_BOARD_WEIGHT));
    matrix
}

/// A board that is not complete. Labeling a coloring moves the board with it; this moves it back, in a way that
/// depends only on where it went, so the form stays canonical.
#[derive(Clone)]
struct PartialBoard {
    order: usize,
    off_board: EdgeSet,
    from_canonical: Relabeling,
    ways_back: HashMap<EdgeSet, Relabeling>,
}

impl PartialBoard {
    const MOST_REMEMBERED: usize = 1 << 14;

    fn new(order: usize, off_board: EdgeSet) -> PartialBoard {
        let from_canonical = of_vertices(bare_board(order, &off_board).canonical_places()).inverse();
        PartialBoard { order, off_board, from_canonical, ways_back: HashMap::new() }
    }

    fn restored(&mut self, relabeling: &Relabeling) -> Relabeling {
        if self.ways_back.len() > Self::MOST_REMEMBERED {
            self.ways_back.clear();
        }
        let moved = self.off_board.iter().map(|pair| relabeling.edge(pair)).collect();
        let way_back = self.ways_back.entry(moved).or_insert_with_key(|moved| {
            of_vertices(bare_board(self.order, moved).canonical_places()).then(&self.from_canonical)
        });
        relabeling.then(way_back)
    }
}

#[inline]
fn of_vertices(vertices: Places) -> Relabeling {
    Relabeling { vertices, ..Relabeling::IDENTITY }
}
