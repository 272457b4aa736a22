//! Vertex invariants of an edge-colored graph, for all vertices at once.
//!
//! They come from three rounds of color refinement.
//! Colliding hashes only leave a tie for the search to break; they cannot make a form wrong.

use super::refinement::{WEIGHTS, one_row_at_a_time, refined};
use super::search::break_ties;
use crate::Edge;

pub(super) const MAX_LANES: usize = 32;

/// For each vertex, its new label.
pub(super) type Places = [u8; MAX_LANES];

pub(super) const IDENTITY: Places = {
    let mut places = [0; MAX_LANES];
    let mut vertex = 0;
    while vertex < MAX_LANES {
        places[vertex] = vertex as u8;
        vertex += 1;
    }
    places
};

/// The weights of red, blue and green pairs. An uncolored edge weighs 0.
pub(super) const COLOR_WEIGHTS: [u16; 3] = [WEIGHTS[0], WEIGHTS[1], WEIGHTS[2]];
pub(super) const OFF_BOARD_WEIGHT: u16 = WEIGHTS[3];

#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Matrix {
    pub(super) rows: [[u16; MAX_LANES]; MAX_LANES],
    pub(super) order: usize,
}

impl Matrix {
    pub(super) fn new(order: usize) -> Matrix {
        Matrix { rows: [[0; MAX_LANES]; MAX_LANES], order }
    }

    #[inline]
    pub(super) fn set(&mut self, edge: Edge, weight: u16) {
        let (u, v) = edge.ends();
        self.rows[u % MAX_LANES][v % MAX_LANES] = weight;
        self.rows[v % MAX_LANES][u % MAX_LANES] = weight;
    }

    /// Labels that give every isomorphic matrix the same relabeled form.
    #[inline(always)]
    pub(super) fn canonical_places(&self) -> Places {
        match self.order {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            ..=8 => self.places_from(super::sse2::first_ranks(self, 0, 0)),
            #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
            ..=8 => self.places_from(self.first_ranks::<8>()),
            9..=16 => self.places_from(self.first_ranks::<16>()),
            _ => self.places_from(self.first_ranks::<MAX_LANES>()),
        }
    }

    /// [`Matrix::canonical_places`] with one more colored edge, where there is a quick way to them.
    #[inline(always)]
    pub(super) fn quick_places_with(&self, _edge: Edge, _weight: u16) -> Option<Places> {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        if self.order <= 8 {
            let ranks = super::sse2::first_ranks(self, _edge.index(), _weight);
            return self.is_discrete(&ranks).then(|| self.places_from(ranks));
        }
        None
    }

    /// The ranks after three rounds, which leave few ties but those that symmetry makes.
    pub(super) fn first_ranks<const LANES: usize>(&self) -> [u16; LANES] {
        self.ranked(self.refined(&self.refined(&self.refined(&[1; LANES]))))
    }

    #[inline(always)]
    fn places_from<const LANES: usize>(&self, mut ranks: [u16; LANES]) -> Places {
        if !self.is_discrete(&ranks) {
            ranks = break_ties(self, ranks);
        }
        let mut places = IDENTITY;
        for vertex in 0..LANES {
            places[vertex] = ranks[vertex] as u8;
        }
        places
    }

    /// Rows past the order are zero, so small graphs take a fixed, unrolled count.
    #[inline(always)]
    fn rows_used<const LANES: usize>(&self) -> usize {
        if LANES == 8 { LANES } else { self.order.min(LANES) }
    }

    /// Each vertex's hash mixed with those of its neighbors in each color.
    #[inline(always)]
    pub(super) fn refined<const LANES: usize>(&self, hashes: &[u16; LANES]) -> [u16; LANES] {
        refined(&self.rows[..self.rows_used::<LANES>()], hashes)
    }

    /// For each vertex, how many have a lower hash. Spare lanes rank as themselves.
    #[inline(always)]
    pub(super) fn ranked<const LANES: usize>(&self, hashes: [u16; LANES]) -> [u16; LANES] {
        let order = self.order as i16;
        let signed: [i16; LANES] =
            std::array::from_fn(|lane| if (lane as i16) < order { hashes[lane] as i16 } else { i16::MAX });
        let mut ranks = [0; LANES];
        for &other in &signed[..self.rows_used::<LANES>()] {
            let other = one_row_at_a_time::<LANES, _>(other);
            for (rank, &own) in ranks.iter_mut().zip(&signed) {
                *rank += u16::from(other < own);
            }
        }
        std::array::from_fn(|lane| if (lane as i16) < order { ranks[lane] } else { lane as u16 })
    }

    /// A tie lowers a rank, so the ranks are all different just when their sum is the highest possible.
    #[inline(always)]
    pub(super) fn is_discrete<const LANES: usize>(&self, ranks: &[u16; LANES]) -> bool {
        usize::from(ranks.iter().fold(0u16, |sum, &rank| sum.wrapping_add(rank))) == LANES * (LANES - 1) / 2
    }
}
