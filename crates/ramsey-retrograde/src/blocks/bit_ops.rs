//! Packs and spreads bits under a mask: `pext` and `pdep` where there are those, and else tables.
#![allow(unsafe_code)]

use ramsey_run::cpu::{Avx2, accelerated};
use std::sync::LazyLock;

/// For values and masks of at most 14 bits.
pub(crate) trait BitOps: Copy {
    /// The bits of `value` that lie under `mask`, moved down to be adjacent.
    fn pack(self, value: u32, mask: u32) -> u32;

    /// The lowest bits of `value`, moved up to lie under `mask`.
    fn spread(self, value: u32, mask: u32) -> u32;
}

/// Work that is compiled once for each kind of processor. `run` must be inlined for that to happen.
pub(crate) trait Kernel {
    fn run(self, ops: impl BitOps);
}

pub(crate) fn run_fastest(kernel: impl Kernel) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = Avx2::detect() {
        return accelerated(
            Some(avx2),
            #[inline(always)]
            || kernel.run(avx2),
        );
    }
    kernel.run(Portable::get());
}

/// Each look-up takes half of the low edges, so that the tables fit the first cache.
const HALF_BITS: u32 = 7;
const HALVES: usize = 1 << HALF_BITS;

/// Tables for half a mask, by mask and then by value.
pub(crate) struct Portable {
    packed: [[u8; HALVES]; HALVES],
    spread: [[u8; HALVES]; HALVES],
}

impl Portable {
    pub fn get() -> &'static Portable {
        static TABLES: LazyLock<Portable> = LazyLock::new(|| {
            let mut tables = Portable { packed: [[0; HALVES]; HALVES], spread: [[0; HALVES]; HALVES] };
            for mask in 0..HALVES {
                for (place, bit) in ramsey_rules::bits(mask as u64).enumerate() {
                    for value in 0..HALVES {
                        tables.packed[mask][value] |= (value as u8 >> bit & 1) << place;
                        tables.spread[mask][value] |= (value as u8 >> place & 1) << bit;
                    }
                }
            }
            tables
        });
        &TABLES
    }
}

#[inline(always)]
fn look_up(table: &[[u8; HALVES]; HALVES], value: u32, mask: u32) -> u32 {
    table[mask as usize % HALVES][value as usize % HALVES].into()
}

impl BitOps for &Portable {
    #[inline(always)]
    fn pack(self, value: u32, mask: u32) -> u32 {
        let lower_count = look_up(&self.packed, mask, mask).trailing_ones();
        look_up(&self.packed, value, mask) | look_up(&self.packed, value >> HALF_BITS, mask >> HALF_BITS) << lower_count
    }

    #[inline(always)]
    fn spread(self, value: u32, mask: u32) -> u32 {
        let lower_count = look_up(&self.packed, mask, mask).trailing_ones();
        look_up(&self.spread, value, mask) | look_up(&self.spread, value >> lower_count, mask >> HALF_BITS) << HALF_BITS
    }
}

#[cfg(target_arch = "x86_64")]
impl BitOps for Avx2 {
    #[inline(always)]
    fn pack(self, value: u32, mask: u32) -> u32 {
        // SAFETY: an `Avx2` exists only where there is BMI2.
        unsafe { std::arch::x86_64::_pext_u32(value, mask) }
    }

    #[inline(always)]
    fn spread(self, value: u32, mask: u32) -> u32 {
        // SAFETY: an `Avx2` exists only where there is BMI2.
        unsafe { std::arch::x86_64::_pdep_u32(value, mask) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use ramsey_rules::bits;
    use rand::Rng;

    struct AgreesWithPlainLoops;

    impl Kernel for AgreesWithPlainLoops {
        fn run(self, ops: impl BitOps) {
            let mut random = ramsey_testkit::seeded(1);
            for mask in (0..1u32 << ramsey_table::blocks::MAX_LOW_BITS).cycle().take(100_000) {
                let value: u32 = random.random();
                assert_eq!(
                    ops.pack(value, mask),
                    bits(mask).enumerate().map(|(place, bit)| (value >> bit & 1) << place).sum()
                );
                assert_eq!(
                    ops.spread(value, mask),
                    bits(mask).enumerate().map(|(place, bit)| (value >> place & 1) << bit).sum()
                );
            }
        }
    }

    #[test]
    fn both_paths_agree_with_plain_loops() {
        AgreesWithPlainLoops.run(Portable::get());
        if ramsey_testkit::or_skip(Avx2::detect()).is_some() {
            run_fastest(AgreesWithPlainLoops);
        }
    }
}
