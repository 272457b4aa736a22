//! The number of a game's symmetries that leave a coloring as it is.
//!
//! Color refinement gives each vertex a hash that every symmetry keeps. Most colorings end there, with all hashes
//! different. Otherwise the count is the size of one vertex's orbit times the count with that vertex pinned, and a
//! search for an isomorphism decides who is in the orbit. Twins, which have equal rows, need no search.

use ramsey_rules::{Color, Coloring, EdgeSet, Game, MAX_VERTICES, bits};

pub(super) type Hashes = [u64; MAX_VERTICES];

/// The permutations of colors that are symmetries of the game, the identity first.
pub(super) fn color_swaps(game: &Game) -> Vec<[usize; 3]> {
    let target = |index: usize| game.target(Color::ALL[index]).filter(|_| game.shares_colors());
    let may_become = |from: usize, to: usize| from == to || target(from).is_some() && target(from) == target(to);
    let all = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 1, 0], [1, 2, 0], [2, 0, 1]];
    all.into_iter().filter(|swap| (0..3).all(|from| may_become(from, swap[from]))).collect()
}

pub(super) struct Symmetries {
    order: usize,
    /// The board's edges, unless it is complete.
    board: Option<EdgeSet>,
    colors: usize,
    swaps: Vec<[usize; 3]>,
}

impl Symmetries {
    pub fn new(game: &Game) -> Symmetries {
        let board = (!game.board().is_complete()).then(|| *game.board().edges());
        Symmetries { order: game.vertices(), board, colors: game.colors().len(), swaps: color_swaps(game) }
    }

    pub fn count(&self, coloring: &Coloring) -> f64 {
        let with = |swap: &[usize; 3]| {
            let mut relations = [coloring.edges(Color::Red); 4];
            (0..self.colors).for_each(|index| relations[index] = coloring.edges(Color::ALL[swap[index]]));
            relations[self.colors] = self.board.as_ref().unwrap_or(relations[0]);
            Structure { order: self.order, relations, used: self.colors + usize::from(self.board.is_some()) }
        };
        let own = with(&self.swaps[0]);
        let degrees = own.degree_hashes();
        let is_kept = |swap: &&[usize; 3]| {
            let swapped = with(swap);
            let swapped_degrees = swapped.degree_hashes();
            let sum = |hashes: &Hashes| hashes.iter().fold(0u64, |sum, &hash| sum.wrapping_add(hash));
            sum(&degrees) == sum(&swapped_degrees) && own.is_isomorphic(degrees, &swapped, swapped_degrees)
        };
        own.automorphisms(degrees) * (1 + self.swaps[1..].iter().filter(is_kept).count()) as f64
    }
}

/// Up to four graphs on the same vertices.
pub(super) struct Structure<'a> {
    order: usize,
    relations: [&'a EdgeSet; 4],
    used: usize,
}

fn mixed(hash: u64) -> u64 {
    let hash = (hash ^ hash >> 31).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (hash ^ hash >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

fn pinned(mut hashes: Hashes, vertex: usize) -> Hashes {
    hashes[vertex] = mixed(!hashes[vertex]);
    hashes
}

impl<'a> Structure<'a> {
    pub fn of_board(game: &'a Game) -> Structure<'a> {
        Structure { order: game.vertices(), relations: [game.board().edges(); 4], used: 1 }
    }

    fn relations(&self) -> &[&'a EdgeSet] {
        &self.relations[..self.used]
    }

    pub fn are_twins(&self, u: usize, v: usize) -> bool {
        self.relations().iter().all(|edges| (edges.neighbors(u) ^ edges.neighbors(v)) & !(1 << u | 1 << v) == 0)
    }

    pub fn degree_hashes(&self) -> Hashes {
        let mut degrees = [0u32; MAX_VERTICES];
        for edges in self.relations() {
            for (vertex, degrees) in degrees.iter_mut().enumerate() {
                *degrees = *degrees << 8 | edges.neighbors(vertex).count_ones();
            }
        }
        degrees.map(|degrees| mixed(degrees.into()))
    }

    fn sorted(&self, mut hashes: Hashes) -> Hashes {
        hashes[..self.order].sort_unstable();
        hashes[self.order..].fill(0);
        hashes
    }

    fn cell(&self, hashes: &Hashes, hash: u64) -> u32 {
        (0..self.order).fold(0, |cell, vertex| cell | u32::from(hashes[vertex] == hash) << vertex)
    }

    /// Mixes in the neighbors' hashes until that tells no more vertices apart. Returns whether all then differ.
    pub fn refine(&self, hashes: &mut Hashes) -> bool {
        let mut cells = 0;
        loop {
            let before = *hashes;
            for (vertex, hash) in hashes[..self.order].iter_mut().enumerate() {
                for edges in self.relations() {
                    let around = bits(edges.neighbors(vertex)).fold(0u64, |sum, other| sum.wrapping_add(before[other]));
                    *hash = mixed(hash.rotate_left(17) ^ around);
                }
            }
            let finer = (0..self.order).filter(|&vertex| !hashes[..vertex].contains(&hashes[vertex])).count();
            if finer == self.order || finer <= cells {
                return finer == self.order;
            }
            cells = finer;
        }
    }

    /// Pins all of each cell that holds only twins. Returns the ways to order those, and the least hash still shared.
    fn pin_twins(&self, hashes: &mut Hashes) -> (f64, Option<u64>) {
        let (mut orders, mut shared, mut seen) = (1.0, None, 0u32);
        for leader in 0..self.order {
            if seen >> leader & 1 == 1 {
                continue;
            }
            let (hash, cell) = (hashes[leader], self.cell(hashes, hashes[leader]));
            seen |= cell;
            if bits(cell).all(|vertex| self.are_twins(leader, vertex)) {
                for (place, vertex) in (1..).zip(bits(cell)) {
                    hashes[vertex] = mixed(hash.wrapping_add(place));
                    orders *= place as f64;
                }
            } else if shared.is_none_or(|least| hash < least) {
                shared = Some(hash);
            }
        }
        (orders, shared)
    }

    /// The number of automorphisms that keep these hashes.
    fn automorphisms(&self, mut hashes: Hashes) -> f64 {
        if self.refine(&mut hashes) {
            return 1.0;
        }
        let (twin_orders, shared) = self.pin_twins(&mut hashes);
        let Some(shared) = shared else { return twin_orders };
        let cell = self.cell(&hashes, shared);
        let leader = cell.trailing_zeros() as usize;
        let is_in_orbit = |&vertex: &usize| {
            self.are_twins(leader, vertex) || self.is_isomorphic(pinned(hashes, leader), self, pinned(hashes, vertex))
        };
        twin_orders * bits(cell).filter(is_in_orbit).count() as f64 * self.automorphisms(pinned(hashes, leader))
    }

    /// Whether an isomorphism takes each vertex to one of the other structure with the same hash.
    fn is_isomorphic(&self, mut hashes: Hashes, other: &Structure, mut other_hashes: Hashes) -> bool {
        self.refine(&mut hashes);
        other.refine(&mut other_hashes);
        let (_, shared) = self.pin_twins(&mut hashes);
        other.pin_twins(&mut other_hashes);
        if self.sorted(hashes) != other.sorted(other_hashes) {
            return false;
        }
        let Some(shared) = shared else {
            let images = hashes.map(|hash| other.cell(&other_hashes, hash));
            return self.relations().iter().zip(other.relations()).all(|(edges, other_edges)| {
                (0..self.order).all(|vertex| {
                    let moved = bits(edges.neighbors(vertex)).fold(0, |moved, neighbor| moved | images[neighbor]);
                    moved == other_edges.neighbors(images[vertex].trailing_zeros() as usize)
                })
            });
        };
        let leader = self.cell(&hashes, shared).trailing_zeros() as usize;
        let cell = other.cell(&other_hashes, shared);
        let is_new = |&vertex: &usize| !bits(cell & ((1 << vertex) - 1)).any(|tried| other.are_twins(tried, vertex));
        bits(cell)
            .filter(is_new)
            .any(|vertex| self.is_isomorphic(pinned(hashes, leader), other, pinned(other_hashes, vertex)))
    }
}
