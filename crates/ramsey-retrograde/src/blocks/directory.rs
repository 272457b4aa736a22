//! From any set of high edges to the row that stands for it.

use ramsey_run::memory::collect_huge;
use ramsey_table::blocks::{Block, Row};
use rustc_hash::FxHashMap;

/// Where a row begins, and its allowed low edges. All zeros if there is no such row.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub(super) struct Slot {
    pub offset: u32,
    pub allowed: u16,
    pub exists: bool,
}

pub(super) trait Lookup: Copy {
    fn slot(self, high: u64) -> Slot;
}

impl Lookup for &[Slot] {
    #[inline(always)]
    fn slot(self, high: u64) -> Slot {
        self[high as usize]
    }
}

impl Lookup for &Directory {
    #[inline(always)]
    fn slot(self, high: u64) -> Slot {
        match self {
            Directory::Direct(slots) => slots.slot(high),
            Directory::Hashed(slots) => slots.get(&high).copied().unwrap_or_default(),
        }
    }
}

pub(super) enum Directory {
    Direct(Vec<Slot>),
    /// For slices with few rows among many sets of high edges.
    Hashed(FxHashMap<u64, Slot>),
}

impl Directory {
    const BYTES_PER_HASHED_SLOT: u64 = 40;

    /// The sizes in bytes of a direct directory and of a hashed one.
    fn sizes(block: &Block, rows: u64) -> (u64, u64) {
        (
            (size_of::<Slot>() as u64) << block.high_bits(),
            rows.saturating_mul(block.group_order() as u64 * Directory::BYTES_PER_HASHED_SLOT),
        )
    }

    /// The direct kind is much quicker, so it may be a few times larger.
    fn is_direct(block: &Block, rows: u64) -> bool {
        let (direct, hashed) = Directory::sizes(block, rows);
        direct / 4 <= hashed
    }

    pub fn bytes(block: &Block, rows: u64) -> u64 {
        let (direct, hashed) = Directory::sizes(block, rows);
        if Directory::is_direct(block, rows) { direct } else { hashed }
    }

    pub fn new(block: &Block, rows: &[Row]) -> Directory {
        let slot = |row: &Row| Slot { offset: row.offset, allowed: row.allowed, exists: true };
        let aliases = rows.iter().flat_map(|row| block.aliases(row.high).map(move |high| (high, slot(row))));
        if !Directory::is_direct(block, rows.len() as u64) {
            return Directory::Hashed(aliases.collect());
        }
        let mut slots = collect_huge(std::iter::repeat_n(Slot::default(), 1 << block.high_bits()));
        aliases.for_each(|(high, slot)| slots[high as usize] = slot);
        Directory::Direct(slots)
    }
}
