//! The labeling with one vector for each row of the matrix. It gives the same results as the portable one.
#![allow(unsafe_code)]

use super::{Hashes, LANES, Matrix, Places, Planes, Ranking, WEIGHTS};
use bytemuck::must_cast as cast;
use ramsey_rules::symmetry::refinement::SCRAMBLER;
use ramsey_run::cpu::Avx2;
use std::arch::x86_64::*;

/// Where the pairs at one vertex lie in a plane: for each other vertex the byte, and the bit in that byte.
struct Row {
    bytes: [u8; LANES],
    bits: [u8; LANES],
    wide_bytes: [u16; LANES],
    wide_bits: [u16; LANES],
    /// All ones for the later vertices.
    later: [u16; LANES],
}

static ROWS: [Row; LANES] = {
    // A shuffle makes the byte 0x80 zero.
    const NO_PAIRS: Row = Row {
        bytes: [0x80; LANES],
        bits: [1; LANES],
        wide_bytes: [0x8080; LANES],
        wide_bits: [1; LANES],
        later: [0; LANES],
    };
    let (mut rows, mut cell) = ([NO_PAIRS; LANES], 0);
    while cell < LANES * LANES {
        let (u, v) = (cell / LANES, cell % LANES);
        if u != v {
            let pair = if u < v { v * (v - 1) / 2 + u } else { u * (u - 1) / 2 + v };
            (rows[u].bytes[v], rows[u].bits[v]) = (pair as u8 / 8, 1 << (pair % 8));
            (rows[u].wide_bytes[v], rows[u].wide_bits[v]) = (0x8000 | (pair as u16 / 8), 1 << (pair % 8));
            rows[u].later[v] = if u < v { u16::MAX } else { 0 };
        }
        cell += 1;
    }
    rows
};

/// Only made where the processor has AVX2.
struct Weights<'a> {
    rows: &'a [__m256i],
    /// The vertices that are in some pair.
    touched: u16,
}

#[inline(always)]
pub fn label<const COUNT: usize>(planes: &Planes, order: usize, _: Avx2) -> (Planes, Places) {
    // SAFETY: the `Avx2` shows that the processor has the features.
    unsafe { label_with_features::<COUNT>(planes, order.min(LANES)) }
}

#[target_feature(enable = "avx2,bmi1,bmi2")]
fn label_with_features<const COUNT: usize>(planes: &Planes, order: usize) -> (Planes, Places) {
    let (mut rows, mut any) = ([_mm256_setzero_si256(); LANES], _mm256_setzero_si256());
    let doubled = |plane: usize| _mm256_broadcastsi128_si256(halves(planes[plane]));
    let vectors = [doubled(0), doubled(1), doubled(2), doubled(3)];
    for (weights, row) in rows[..order].iter_mut().zip(&ROWS) {
        for (&vector, weight) in vectors[..COUNT].iter().zip(WEIGHTS) {
            let has = picked(vector, cast(row.wide_bytes), cast(row.wide_bits));
            let has = _mm256_cmpeq_epi16(has, cast(row.wide_bits));
            *weights = _mm256_add_epi16(*weights, _mm256_and_si256(has, _mm256_set1_epi16(weight as i16)));
        }
        any = _mm256_or_si256(any, *weights);
    }
    let touched = !lane_bits(_mm256_cmpeq_epi16(any, _mm256_setzero_si256()));
    let (places, by_place) = Weights { rows: &rows[..order], touched }.places(order);

    // Two planes share a vector.
    let (mut relabeled, new_order) = ([0u128; 4], _mm256_broadcastsi128_si256(cast(by_place)));
    let pairs = [0, 2].map(|first| _mm256_blend_epi32::<0xf0>(vectors[first], vectors[first + 1]));
    // Spelled out, so that every shift is a constant.
    macro_rules! add_rows {
        ($($place:literal)*) => {$(
            if $place < order {
                let row = &ROWS[usize::from(by_place[$place]) % LANES];
                let bytes = _mm256_broadcastsi128_si256(cast(row.bytes));
                let bits = _mm256_broadcastsi128_si256(cast(row.bits));
                for (pair, &vector) in pairs[..COUNT.div_ceil(2)].iter().enumerate() {
                    let has = _mm256_cmpeq_epi8(picked(vector, bytes, bits), bits);
                    let both = _mm256_movemask_epi8(_mm256_shuffle_epi8(has, new_order)) as u32;
                    let (earlier, first_pair) = ((1 << $place) - 1, (0..$place).sum::<u32>());
                    relabeled[2 * pair] |= u128::from(both & earlier) << first_pair;
                    relabeled[2 * pair + 1] |= u128::from(both >> 16 & earlier) << first_pair;
                }
            }
        )*};
    }
    add_rows!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    (relabeled, places)
}

#[inline]
#[target_feature(enable = "avx2")]
fn halves(plane: u128) -> __m128i {
    _mm_set_epi64x((plane >> 64) as i64, plane as i64)
}

#[inline]
#[target_feature(enable = "avx2")]
fn picked(plane: __m256i, bytes: __m256i, bits: __m256i) -> __m256i {
    _mm256_and_si256(_mm256_shuffle_epi8(plane, bytes), bits)
}

#[inline]
#[target_feature(enable = "avx2")]
fn narrowed(lanes: __m256i) -> __m128i {
    _mm_packs_epi16(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256::<1>(lanes))
}

#[inline]
#[target_feature(enable = "avx2")]
fn lane_bits(lanes: __m256i) -> u16 {
    _mm_movemask_epi8(narrowed(lanes)) as u16
}

impl Matrix for Weights<'_> {
    #[inline(always)]
    fn refined(&self, hashes: &Hashes) -> Hashes {
        // SAFETY: a `Weights` exists only where the processor has AVX2.
        unsafe {
            let mut sums: __m256i = cast(*hashes);
            for (&row, &hash) in self.rows.iter().zip(hashes) {
                sums = _mm256_add_epi16(sums, _mm256_mullo_epi16(row, _mm256_set1_epi16(hash as i16)));
            }
            let folded = _mm256_xor_si256(sums, _mm256_srli_epi16::<7>(sums));
            let mixed = _mm256_mullo_epi16(folded, _mm256_set1_epi16(SCRAMBLER as i16));
            cast(_mm256_xor_si256(mixed, _mm256_srli_epi16::<9>(mixed)))
        }
    }

    #[inline(always)]
    fn ranked(&self, hashes: &Hashes) -> Ranking {
        // SAFETY: a `Weights` exists only where the processor has AVX2.
        unsafe {
            let (own, zero): (__m256i, _) = (cast(*hashes), _mm256_setzero_si256());
            let (mut lower, mut equal) = (zero, zero);
            for (&other, row) in hashes.iter().zip(&ROWS).take(self.rows.len()) {
                let other = _mm256_set1_epi16(other as i16);
                lower = _mm256_sub_epi16(lower, _mm256_cmpgt_epi16(own, other));
                equal = _mm256_sub_epi16(equal, _mm256_and_si256(_mm256_cmpeq_epi16(own, other), cast(row.later)));
            }
            Ranking {
                lower: cast(narrowed(lower)),
                places: cast(narrowed(_mm256_add_epi16(lower, equal))),
                tied: lane_bits(_mm256_cmpgt_epi16(equal, zero)) & self.touched,
            }
        }
    }

    #[inline(always)]
    fn differences(&self, u: usize, v: usize) -> u16 {
        // SAFETY: a `Weights` exists only where the processor has AVX2.
        unsafe { !lane_bits(_mm256_cmpeq_epi16(self.rows[u], self.rows[v])) }
    }
}
