//! The subsets of a few bits, by size and in rising order.
//!
//! In that order the subsets of the lowest `n` bits come first, so one list and one numbering serve every `n`.

use super::MAX_LOW_BITS;
use std::sync::LazyLock;

const MASKS: usize = 1 << MAX_LOW_BITS;
const SIZES: usize = (MAX_LOW_BITS + 1).next_power_of_two();

struct Tables {
    indexes: [u16; MASKS],
    by_size: [u16; MASKS],
    /// Where each size begins in that list.
    starts: [u16; SIZES],
    /// By number of bits, then by size.
    counts: [[u16; SIZES]; SIZES],
}

/// The subsets of each size, listed and numbered.
#[derive(Clone, Copy)]
pub struct Subsets(&'static Tables);

impl Subsets {
    /// The tables, which are made once.
    #[inline]
    pub fn get() -> Subsets {
        static TABLES: LazyLock<Tables> = LazyLock::new(|| {
            let mut tables =
                Tables { indexes: [0; MASKS], by_size: [0; MASKS], starts: [0; SIZES], counts: [[0; SIZES]; SIZES] };
            let mut seen = [0; SIZES];
            for mask in 0..MASKS {
                let size = mask.count_ones() as usize;
                tables.indexes[mask] = seen[size];
                seen[size] += 1;
                if (mask + 1).is_power_of_two() {
                    tables.counts[size] = seen;
                }
            }
            tables.starts = std::array::from_fn(|size| seen[..size].iter().sum());
            for mask in 0..MASKS {
                tables.by_size[usize::from(tables.starts[mask.count_ones() as usize] + tables.indexes[mask])] =
                    mask as u16;
            }
            tables
        });
        Subsets(&TABLES)
    }

    /// The subsets of that size of the lowest `bits` bits.
    #[inline(always)]
    pub fn of(self, bits: u32, size: usize) -> &'static [u16] {
        &self.0.by_size[self.0.starts[size % SIZES].into()..]
            [..self.0.counts[bits as usize % SIZES][size % SIZES].into()]
    }

    /// A subset's place among those of its size.
    #[inline(always)]
    pub fn index(self, subset: u32) -> usize {
        self.0.indexes[subset as usize % MASKS].into()
    }
}
