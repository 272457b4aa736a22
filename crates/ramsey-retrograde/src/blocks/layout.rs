//! Where the rows of a slice lie in memory, and which of their entries are legal.
//!
//! A row has an entry for each column of its size, legal or not, and is padded to whole lanes.

use super::directory::Directory;
use super::leaves::walk_leaves;
use super::pages::{FILLED, PAGE, PAGE_LANES};
use super::shape::{Shape, WIDEST};
use super::sieve::Sieve;
use super::simd::{Kernel, LANE, LINE, Simd, run_fastest};
use ramsey_rules::{Player, bits};
use ramsey_run::{Budget, RunError};
use std::ops::{ControlFlow, Range};

/// Slots have 32 bits.
const MOST_PAGES: usize = (1 << 32) / PAGE_LANES - 1;

#[derive(Clone, Copy)]
pub(super) struct Row {
    pub high: u64,
    pub slot: u32,
    /// The low edges in each entry.
    pub size: u32,
}

/// The rows of one page, which are one chunk of the table.
pub(super) struct Sheet {
    pub rows: Range<usize>,
    /// Whole lines.
    pub bytes: usize,
}

pub(super) struct Layout {
    pub rows: Vec<Row>,
    pub sheets: Vec<Sheet>,
    pub directory: Directory,
    /// A bit for each byte of the pages from the first on: whether it is a legal entry.
    legal: Vec<u8>,
    /// Sets of blue edges with no target, counted with no regard to symmetry.
    pub legal_sets: u64,
}

/// How large a slice is.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extent {
    pub rows: u64,
    /// Of one plane.
    pub bytes: u64,
}

impl Extent {
    /// Counts, but stops once the bytes are past `most`.
    pub(super) fn of(shape: &Shape, blue_edges: usize, most: u64, budget: &Budget) -> Extent {
        run_fastest(Count { shape, blue_edges, most, budget })
    }

    /// The memory of a valued slice with that many planes.
    pub fn slice_bytes(self, shape: &Shape, planes: usize) -> u64 {
        let planes = (self.bytes.saturating_add(self.bytes / 128 + 4096)).saturating_mul(planes as u64);
        planes.saturating_add(Directory::kind(&shape.block, self.rows).1).saturating_add(shape.bytes())
    }

    /// The memory of its layout, with room to grow, and of the compressed chunks of that many runs.
    pub fn working_bytes(self, shape: &Shape, runs: usize) -> u64 {
        let per_row = size_of::<Row>() + size_of::<u64>() * (shape.block.group_order() - 1);
        self.rows.saturating_mul(per_row as u64).saturating_add(self.bytes / 6 * (1 + runs as u64))
    }

    /// About the time of one run, by rates from one machine. Red has that many moves.
    pub fn nanoseconds(self, mover: Player, red_moves: u64) -> u64 {
        let moves = if mover == Player::First { red_moves } else { 0 };
        let (per_row, fixed) = (45 + 12 * moves, (10_000 + 2_300 * moves) * self.rows.min(1));
        self.bytes.saturating_mul(2).saturating_add(self.rows.saturating_mul(per_row)).saturating_add(fixed)
    }
}

struct Count<'a> {
    shape: &'a Shape,
    blue_edges: usize,
    most: u64,
    budget: &'a Budget,
}

impl Kernel for Count<'_> {
    type Output = Extent;

    #[inline(always)]
    fn run(self, _: impl Simd) -> Extent {
        let mut extent = Extent::default();
        let (widths, mut leaves) = (self.shape.widths(), 0u32);
        walk_leaves(
            &self.shape.block,
            self.blue_edges,
            #[inline(always)]
            |leaf| {
                extent.rows += u64::from(leaf.rows.count_ones());
                for lower in bits(leaf.rows) {
                    extent.bytes += u64::from(widths[leaf.size(lower)]);
                }
                leaves = leaves.wrapping_add(1);
                let stops = leaves % (1 << 12) == 0 && (extent.bytes > self.most || self.budget.poll().is_err());
                if stops { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        );
        extent
    }
}

impl Layout {
    pub fn new(shape: &Shape, blue_edges: usize, budget: &Budget) -> Result<Layout, RunError> {
        let layout = run_fastest(Lay { shape, blue_edges, budget });
        budget.poll()?;
        if layout.sheets.len() >= MOST_PAGES {
            let cause = "a block of this game has over 2^36 entries in one layer, more than the block engine can index";
            return Err(RunError::Unsupported(cause.into()));
        }
        Ok(layout)
    }

    /// For each line of a sheet, its legal entries.
    #[inline(always)]
    pub fn legal(&self, sheet: usize) -> &[[u8; LINE / 8]] {
        self.legal[sheet * PAGE / 8..][..self.sheets[sheet].bytes / 8].as_chunks().0
    }
}

struct Lay<'a> {
    shape: &'a Shape,
    blue_edges: usize,
    budget: &'a Budget,
}

impl Kernel for Lay<'_> {
    type Output = Layout;

    #[inline(always)]
    fn run(self, _: impl Simd) -> Layout {
        let Lay { shape, blue_edges, budget } = self;
        let (block, widths, sieve) = (&shape.block, shape.widths(), Sieve::new(shape, blue_edges));
        let (mut rows, mut sheets, mut others) = (Vec::<Row>::new(), Vec::<Sheet>::new(), Vec::new());
        let (mut legal, mut legal_sets, mut used, mut forbidden) = (Vec::new(), 0, PAGE, Vec::new());
        let order = block.group_order() as u64;
        walk_leaves(
            block,
            blue_edges,
            #[inline(always)]
            |leaf| {
                leaf.list_forbidden(&mut forbidden);
                for lower in bits(leaf.rows) {
                    let (size, high) = (leaf.size(lower), leaf.upper.high | lower as u64);
                    let width = usize::from(widths[size]);
                    if used + width > FILLED {
                        if sheets.len() == MOST_PAGES || sheets.len() % 16 == 15 && budget.poll().is_err() {
                            return ControlFlow::Break(());
                        }
                        sheets.push(Sheet { rows: rows.len()..rows.len(), bytes: 0 });
                        legal.resize(sheets.len() * PAGE / 8 + WIDEST, 0);
                        used = 0;
                    }
                    let begin = (sheets.len() - 1) * PAGE + used;
                    let mut count = sieve.sift(size, leaf.allowed[lower], (&forbidden, lower), &mut legal[begin / 8..]);
                    if order > 1 {
                        let mut stabilizer = 1;
                        for alias in leaf.other_aliases(lower) {
                            stabilizer += u32::from(alias == high);
                            others.push(alias);
                        }
                        count *= u64::from(order as u32 / stabilizer);
                    }
                    legal_sets += count;
                    rows.push(Row { high, slot: ((PAGE + begin) / LANE) as u32, size: size as u32 });
                    used += width;
                    let sheet = sheets.last_mut().expect("the first row began one");
                    (sheet.rows.end, sheet.bytes) = (rows.len(), used.next_multiple_of(LINE));
                }
                ControlFlow::Continue(())
            },
        );
        let others = others.chunks((block.group_order() - 1).max(1)).zip(&rows);
        let others = others.flat_map(|(aliases, row)| aliases.iter().map(|&alias| (alias, row.slot)));
        let directory = Directory::new(block, rows.len(), rows.iter().map(|row| (row.high, row.slot)).chain(others));
        Layout { rows, sheets, directory, legal, legal_sets }
    }
}
