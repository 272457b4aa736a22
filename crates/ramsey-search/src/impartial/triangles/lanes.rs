//! One 16-bit number for each vertex, in an AVX2 register. The compiler makes poor code of the same in plain loops.
#![allow(unsafe_code)]

use crate::position::LANES;
use bytemuck::must_cast as cast;
use ramsey_run::cpu::Avx2;
use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

/// Only made where the processor has AVX2.
#[derive(Clone, Copy)]
pub struct Lanes(__m256i);

macro_rules! lanes {
    ($instructions:expr) => {
        // SAFETY: each use has a `Lanes` in hand, so the processor has AVX2.
        Lanes(unsafe { $instructions })
    };
}

impl Lanes {
    #[inline(always)]
    pub fn new(values: [u16; LANES], _: Avx2) -> Lanes {
        Lanes(cast(values))
    }

    /// This value in every lane.
    #[inline(always)]
    pub fn all(self, value: u16) -> Lanes {
        lanes!(_mm256_set1_epi16(value as i16))
    }

    /// In each lane, the bit of its own vertex.
    #[inline(always)]
    pub fn own(self) -> Lanes {
        Lanes(cast::<[u16; LANES], _>([1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768]))
    }

    /// From memory a lane is spread in one instruction, so the compiler is kept from picking them out of the register.
    #[inline(always)]
    pub fn values(self) -> [u16; LANES] {
        std::hint::black_box(cast(self.0))
    }

    /// Four lanes each, the first lowest.
    #[inline(always)]
    pub fn words(self) -> [u64; 4] {
        std::hint::black_box(cast(self.0))
    }

    #[inline(always)]
    pub fn without(self, bits: Lanes) -> Lanes {
        lanes!(_mm256_andnot_si256(bits.0, self.0))
    }

    /// Zero in the lanes where `test` is.
    #[inline(always)]
    pub fn only_where(self, test: Lanes) -> Lanes {
        lanes!(_mm256_andnot_si256(_mm256_cmpeq_epi16(test.0, _mm256_setzero_si256()), self.0))
    }

    /// Zero in the lanes where `test` is not.
    #[inline(always)]
    pub fn unless(self, test: Lanes) -> Lanes {
        lanes!(_mm256_and_si256(_mm256_cmpeq_epi16(test.0, _mm256_setzero_si256()), self.0))
    }

    /// 1 in the lanes that are greater than those of `other`, as signed numbers.
    #[inline(always)]
    pub fn exceeds(self, other: Lanes) -> Lanes {
        lanes!(_mm256_srli_epi16::<15>(_mm256_cmpgt_epi16(self.0, other.0)))
    }

    /// In each lane, the bits of the vertices before its own.
    #[inline(always)]
    pub fn earlier(self) -> Lanes {
        self & (self.own() - self.all(1))
    }

    /// The number of bits in each lane.
    #[inline(always)]
    pub fn sizes(self) -> Lanes {
        let of_nibble = cast([[0u8, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]; 2]);
        let [low, high] = [self, lanes!(_mm256_srli_epi16::<4>(self.0))].map(|lanes| lanes & self.all(0x0f0f));
        let of_bytes = lanes!(_mm256_shuffle_epi8(of_nibble, low.0)) + lanes!(_mm256_shuffle_epi8(of_nibble, high.0));
        lanes!(_mm256_maddubs_epi16(of_bytes.0, _mm256_set1_epi8(1)))
    }

    /// The sum must fit in a lane.
    #[inline(always)]
    pub fn sum(self) -> u16 {
        (self.words().iter().sum::<u64>().wrapping_mul(0x0001_0001_0001_0001) >> 48) as u16
    }

    #[inline(always)]
    pub fn count_ones(self) -> u32 {
        let [a, b, c, d] = self.words();
        a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()
    }

    #[inline(always)]
    pub fn is_zero(self) -> bool {
        // SAFETY: a `Lanes` exists only where the processor has AVX2.
        unsafe { _mm256_testz_si256(self.0, self.0) != 0 }
    }
}

macro_rules! lane_by_lane {
    ($($operator:ident $method:ident $instruction:ident),*) => {$(
        impl $operator for Lanes {
            type Output = Lanes;

            #[inline(always)]
            fn $method(self, other: Lanes) -> Lanes {
                lanes!($instruction(self.0, other.0))
            }
        }
    )*};
}

lane_by_lane!(
    Add add _mm256_add_epi16,
    Sub sub _mm256_sub_epi16,
    BitAnd bitand _mm256_and_si256,
    BitOr bitor _mm256_or_si256,
    BitXor bitxor _mm256_xor_si256
);
