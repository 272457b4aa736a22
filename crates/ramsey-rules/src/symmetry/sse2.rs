//! [`Matrix::first_ranks`] for up to 8 vertices, held in registers throughout. Every x86-64 processor has SSE2.
#![allow(unsafe_code)]

use super::matrix::Matrix;
use super::refinement::SCRAMBLER;
use std::arch::x86_64::*;

/// For each edge by index, the matrix with all ones at that pair.
static PAIRS: [[[u16; 8]; 8]; 32] = {
    let (mut pairs, mut cell) = ([[[0; 8]; 8]; 32], 0);
    while cell < 64 {
        let (high, low) = (cell / 8, cell % 8);
        if low < high {
            pairs[high * (high - 1) / 2 + low][high][low] = u16::MAX;
            pairs[high * (high - 1) / 2 + low][low][high] = u16::MAX;
        }
        cell += 1;
    }
    pairs
};

/// The ranks of the matrix with `weight` added at the edge of that index. Nothing is stored, so a processor can
/// work on several successors of one coloring at once.
#[inline(always)]
pub(super) fn first_ranks(matrix: &Matrix, edge_index: usize, weight: u16) -> [u16; 8] {
    // SAFETY: this module is compiled only for targets with SSE2, and any 16 bytes are valid as either type.
    unsafe {
        let vector = |lanes: &[u16; 8]| std::mem::transmute::<[u16; 8], __m128i>(*lanes);
        let (pair, weight) = (&PAIRS[edge_index % PAIRS.len()], _mm_set1_epi16(weight as i16));
        let rows = std::array::from_fn(|vertex| {
            let row = vector(matrix.rows[vertex].first_chunk().expect("a row has 8 lanes"));
            _mm_add_epi16(row, _mm_and_si128(vector(&pair[vertex]), weight))
        });
        std::mem::transmute::<__m128i, [u16; 8]>(ranks(&rows, matrix.order as i16))
    }
}

#[inline]
#[target_feature(enable = "sse2")]
fn ranks(rows: &[__m128i; 8], order: i16) -> __m128i {
    let mut hashes = scrambled(_mm_add_epi16(_mm_set1_epi16(1), sum(*rows)));
    for _ in 0..2 {
        let mut terms = each_lane(hashes);
        for (term, row) in terms.iter_mut().zip(rows) {
            *term = _mm_mullo_epi16(*term, *row);
        }
        hashes = scrambled(_mm_add_epi16(hashes, sum(terms)));
    }
    let lanes = _mm_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7);
    let is_vertex = _mm_cmplt_epi16(lanes, _mm_set1_epi16(order));
    let or_spare = |own, spare| _mm_or_si128(_mm_and_si128(is_vertex, own), _mm_andnot_si128(is_vertex, spare));
    let hashes = or_spare(hashes, _mm_set1_epi16(i16::MAX));
    let mut is_lower = each_lane(hashes);
    for other in &mut is_lower {
        *other = _mm_cmplt_epi16(*other, hashes);
    }
    // A comparison that holds is -1.
    or_spare(_mm_sub_epi16(_mm_setzero_si128(), sum(is_lower)), lanes)
}

/// Each lane, copied across a whole vector.
#[inline]
#[target_feature(enable = "sse2")]
fn each_lane(lanes: __m128i) -> [__m128i; 8] {
    let (low, high) = (_mm_unpacklo_epi16(lanes, lanes), _mm_unpackhi_epi16(lanes, lanes));
    [
        _mm_shuffle_epi32::<0x00>(low),
        _mm_shuffle_epi32::<0x55>(low),
        _mm_shuffle_epi32::<0xaa>(low),
        _mm_shuffle_epi32::<0xff>(low),
        _mm_shuffle_epi32::<0x00>(high),
        _mm_shuffle_epi32::<0x55>(high),
        _mm_shuffle_epi32::<0xaa>(high),
        _mm_shuffle_epi32::<0xff>(high),
    ]
}

#[inline]
#[target_feature(enable = "sse2")]
fn sum([a, b, c, d, e, f, g, h]: [__m128i; 8]) -> __m128i {
    let add = |one, other| _mm_add_epi16(one, other);
    add(add(add(a, b), add(c, d)), add(add(e, f), add(g, h)))
}

#[inline]
#[target_feature(enable = "sse2")]
fn scrambled(hashes: __m128i) -> __m128i {
    let mixed = _mm_mullo_epi16(_mm_xor_si128(hashes, _mm_srli_epi16::<7>(hashes)), _mm_set1_epi16(SCRAMBLER as i16));
    _mm_xor_si128(mixed, _mm_srli_epi16::<9>(mixed))
}

#[cfg(test)]
mod tests {
    use super::super::matrix::{COLOR_WEIGHTS, Matrix};
    use crate::Edge;
    use rand::Rng;

    #[test]
    fn agrees_with_the_portable_ranks() {
        let mut random = ramsey_testkit::seeded(1);
        for _ in 0..20_000 {
            let (mut matrix, states) = (Matrix::new(random.random_range(2..=8)), random.random_range(2..20));
            for edge in Edge::all(matrix.order) {
                matrix.set(edge, COLOR_WEIGHTS.get(random.random_range(0..states)).copied().unwrap_or(0));
            }
            let expected = matrix.first_ranks();
            let edge =
                Edge::all(matrix.order).nth(random.random_range(0..matrix.order * (matrix.order - 1) / 2)).unwrap();
            let weight = matrix.rows[edge.ends().0][edge.ends().1];
            matrix.set(edge, 0);
            assert_eq!(super::first_ranks(&matrix, edge.index(), weight), expected);
        }
    }
}
