//! Breaks the ties that vertex invariants leave, by individualization and refinement.
//!
//! A rank is the number of vertices in earlier cells, so it names a cell. Twins, which have equal rows, may come
//! in any order. In any other cell each vertex is tried first in turn, and the least relabeled matrix wins. Two
//! leaves with the same matrix show an automorphism, and branches that it makes equal are skipped.

use super::matrix::Matrix;
use super::refinement::scrambled;
use crate::edge_set::bits;
use std::cmp::Ordering;

type Ranks<const LANES: usize> = [u16; LANES];

#[inline(never)]
pub(super) fn break_ties<const LANES: usize>(matrix: &Matrix, mut ranks: Ranks<LANES>) -> Ranks<LANES> {
    if split_twins(matrix, &mut ranks).is_none() {
        return ranks;
    }
    Search::run(matrix, ranks).best.expect("the search reaches a leaf").ranks
}

/// The number of automorphisms, given ranks that they all keep.
///
/// It is the product of the orbits of the vertices on the path to the best leaf, each among the automorphisms that fix
/// those before it. The search has tied every other member of such an orbit to that vertex, or it would have tried it.
pub(super) fn count_automorphisms<const LANES: usize>(matrix: &Matrix, mut ranks: Ranks<LANES>) -> u128 {
    if matrix.is_discrete(&ranks) {
        return 1;
    }
    let mut count = 1;
    let split_and_count = |ranks: &mut Ranks<LANES>, count: &mut u128| {
        let (tied, cell) = (*ranks, split_twins(matrix, ranks));
        // The ranks of k twins have risen by 0 to k - 1, and there are k! ways to order them.
        let risen = ranks.iter().zip(tied).filter(|&(&rank, tied)| rank > tied);
        risen.for_each(|(rank, tied)| *count *= u128::from(rank - tied + 1));
        cell
    };
    if split_and_count(&mut ranks, &mut count).is_none() {
        return count;
    }
    let search = Search::run(matrix, ranks);
    for vertex in search.best.as_ref().expect("the search reaches a leaf").path.map(usize::from) {
        ranks = refine(matrix, ranks);
        let Some(cell) = split_and_count(&mut ranks, &mut count) else { break };
        count *= u128::from(search.orbit(vertex, cell, &ranks).count_ones());
        ranks = individualized(ranks, cell, vertex);
    }
    count
}

/// Color refinement, until it splits no more cells.
#[inline]
pub(super) fn refine<const LANES: usize>(matrix: &Matrix, mut ranks: Ranks<LANES>) -> Ranks<LANES> {
    loop {
        let hashes = matrix.refined(&scrambled(ranks.map(|rank| rank + 1)));
        // The old rank leads, so cells only ever split. The sign bit stays clear.
        let finer = matrix.ranked(std::array::from_fn(|lane| ranks[lane] << 10 | hashes[lane] >> 6));
        if finer == ranks || matrix.is_discrete(&finer) {
            return finer;
        }
        ranks = finer;
    }
}

/// Puts a vertex before the rest of its cell.
fn individualized<const LANES: usize>(mut ranks: Ranks<LANES>, cell: u32, vertex: usize) -> Ranks<LANES> {
    bits(cell & !(1 << vertex)).for_each(|other| ranks[other] += 1);
    ranks
}

pub(super) fn are_twins<const LANES: usize>(matrix: &Matrix, u: usize, v: usize) -> bool {
    let differences: u16 = (0..LANES).map(|lane| u16::from(matrix.rows[u][lane] != matrix.rows[v][lane])).sum();
    // The edge between them, if it has a weight, shows in each row at the other's place.
    differences == 2 * u16::from(matrix.rows[u][v] != 0)
}

/// Orders each cell that holds only twins, and returns the members of the first cell that still has several.
fn split_twins<const LANES: usize>(matrix: &Matrix, ranks: &mut Ranks<LANES>) -> Option<u32> {
    let (mut cells, mut tied) = ([0u32; LANES], 0u32);
    for (vertex, &rank) in ranks.iter().enumerate() {
        let cell = &mut cells[usize::from(rank) % LANES];
        tied |= u32::from(*cell != 0) << rank;
        *cell |= 1 << vertex;
    }
    let mut first_mixed = None;
    for rank in bits(tied) {
        let cell = cells[rank];
        let leader = cell.trailing_zeros() as usize;
        if bits(cell & (cell - 1)).all(|vertex| are_twins::<LANES>(matrix, leader, vertex)) {
            bits(cell).enumerate().for_each(|(offset, vertex)| ranks[vertex] += offset as u16);
        } else {
            first_mixed = first_mixed.or(Some(cell));
        }
    }
    first_mixed
}

struct Leaf<const LANES: usize> {
    ranks: Ranks<LANES>,
    by_rank: [u8; LANES],
    path: [u8; LANES],
}

struct Search<'a, const LANES: usize> {
    matrix: &'a Matrix,
    /// The vertex put first at each depth.
    path: [u8; LANES],
    best: Option<Leaf<LANES>>,
    automorphisms: Vec<[u8; LANES]>,
}

impl<'a, const LANES: usize> Search<'a, LANES> {
    #[inline(always)]
    fn run(matrix: &'a Matrix, ranks: Ranks<LANES>) -> Self {
        let mut search = Search { matrix, path: [0; LANES], best: None, automorphisms: Vec::new() };
        search.visit(ranks, 0);
        search
    }

    /// Returns the depth at which the search goes on.
    fn visit(&mut self, ranks: Ranks<LANES>, depth: usize) -> usize {
        let mut ranks = refine(self.matrix, ranks);
        let Some(cell) = split_twins(self.matrix, &mut ranks) else { return self.reach_leaf(ranks, depth) };
        let mut covered = 0u32;
        for vertex in bits(cell) {
            covered = self.closed_under_automorphisms(covered, &ranks);
            if covered >> vertex & 1 == 1 || bits(covered).any(|tried| are_twins::<LANES>(self.matrix, tried, vertex)) {
                continue;
            }
            covered |= 1 << vertex;
            self.path[depth] = vertex as u8;
            let resume = self.visit(individualized(ranks, cell, vertex), depth + 1);
            if resume < depth {
                return resume;
            }
        }
        depth
    }

    fn closed_under_automorphisms(&self, mut vertices: u32, ranks: &Ranks<LANES>) -> u32 {
        let keeps_cells =
            |map: &&[u8; LANES]| map.iter().zip(ranks).all(|(&image, &rank)| ranks[usize::from(image)] == rank);
        loop {
            let before = vertices;
            for map in self.automorphisms.iter().filter(keeps_cells) {
                vertices = bits(vertices).fold(vertices, |all, vertex| all | 1 << map[vertex]);
            }
            if vertices == before {
                return vertices;
            }
        }
    }

    /// Where swaps of twins, and the known automorphisms that keep these ranks, take a vertex of this cell.
    fn orbit(&self, vertex: usize, cell: u32, ranks: &Ranks<LANES>) -> u32 {
        let mut orbit = 1 << vertex;
        loop {
            orbit = self.closed_under_automorphisms(orbit, ranks);
            let is_twin = |&other: &usize| bits(orbit).any(|member| are_twins::<LANES>(self.matrix, member, other));
            let Some(twin) = bits(cell & !orbit).find(is_twin) else { return orbit };
            orbit |= 1 << twin;
        }
    }

    fn reach_leaf(&mut self, ranks: Ranks<LANES>, depth: usize) -> usize {
        let mut by_rank = [0; LANES];
        for (vertex, &rank) in ranks.iter().enumerate() {
            by_rank[usize::from(rank)] = vertex as u8;
        }
        match self.best.as_ref().map(|best| (self.compare(&by_rank, &best.by_rank), best)) {
            None | Some((Ordering::Less, _)) => self.best = Some(Leaf { ranks, by_rank, path: self.path }),
            Some((Ordering::Greater, _)) => {}
            Some((Ordering::Equal, best)) => {
                self.automorphisms.push(ranks.map(|rank| best.by_rank[usize::from(rank)]));
                // From where the two paths part, this whole branch mirrors the one that held the best leaf.
                return (0..depth).find(|&level| self.path[level] != best.path[level]).unwrap_or(depth);
            }
        }
        depth
    }

    fn compare(&self, one: &[u8; LANES], other: &[u8; LANES]) -> Ordering {
        let weight = |by_rank: &[u8; LANES], u: usize, v: usize| {
            self.matrix.rows[usize::from(by_rank[u])][usize::from(by_rank[v])]
        };
        for high in 1..self.matrix.order {
            if let Some(low) = (0..high).find(|&low| weight(one, high, low) != weight(other, high, low)) {
                return weight(one, high, low).cmp(&weight(other, high, low));
            }
        }
        Ordering::Equal
    }
}
