//! Regions that fit one 64-bit word, as 8 rows of 8, 4 rows of 16 or 2 rows of 32.
//!
//! A region is stored in the narrowest of these grids that holds it, no taller than wide, pushed into the top left
//! corner, and as the least of its reflections. Bit 0 is the top left cell.

use super::domino::Square;
use super::shape::Shape;
use crate::arena::{Arena, Value};
use crate::budget::Ledger;
use crate::containers::Memo;
use crate::error::Result;

pub(super) struct PackedRegions {
    /// The values of regions, for each of the three grids.
    values: [Memo<u64, Value>; 3],
    /// The regions that each move leaves, for every region that is being valued.
    pending: Vec<Leftover>,
}

/// A region as it is stored.
#[derive(Clone, Copy)]
struct Key {
    bits: u64,
    table: u8,
    /// Whether the stored region is the transpose, whose value is the negative.
    transposed: bool,
}

#[derive(Clone, Copy)]
struct Leftover {
    key: Key,
    /// The number of the move that leaves it.
    option: u8,
    value: Option<Value>,
}

/// A set of squares in a grid with rows of `WIDTH` cells.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Grid<const WIDTH: u32>(u64);

impl<const WIDTH: u32> Grid<WIDTH> {
    const HEIGHT: u32 = u64::BITS / WIDTH;
    const FIRST_ROW: u64 = (1 << WIDTH) - 1;
    const FIRST_COLUMN: u64 = u64::MAX / Self::FIRST_ROW;
    const TABLE: u8 = (WIDTH / 8).ilog2() as u8;

    /// The upper squares of the vertical dominoes.
    fn verticals(self) -> u64 {
        self.0 & (self.0 >> WIDTH)
    }

    /// The left squares of the horizontal dominoes.
    fn horizontals(self) -> u64 {
        self.0 & ((self.0 & !Self::FIRST_COLUMN) >> 1)
    }

    /// Without the squares that no domino covers.
    fn live(self) -> Self {
        let (verticals, horizontals) = (self.verticals(), self.horizontals());
        Grid(verticals | verticals << WIDTH | horizontals | horizontals << 1)
    }

    /// The connected region of the first square.
    fn first_region(self) -> Self {
        let (verticals, horizontals) = (self.verticals(), self.horizontals());
        let mut region = self.0 & self.0.wrapping_neg();
        loop {
            // A carry runs along a row of squares, and so fills it to the right in one step.
            let mut grown = region | (horizontals.wrapping_add(region & horizontals) ^ horizontals);
            grown |= (grown >> 1) & horizontals | (grown & verticals) << WIDTH | (grown >> WIDTH) & verticals;
            grown |= (grown >> 1) & horizontals | (grown & verticals) << WIDTH | (grown >> WIDTH) & verticals;
            if grown == region || grown == self.0 {
                return Grid(grown);
            }
            region = grown;
        }
    }

    /// Pushed into the top left corner, with its rows and columns. It must have a square.
    fn cropped(self) -> (Self, u32, u32) {
        let mut columns = self.0;
        for shift in [32, 16, 8] {
            if shift >= WIDTH {
                columns |= columns >> shift;
            }
        }
        columns &= Self::FIRST_ROW;
        let (top, left) = (self.0.trailing_zeros() / WIDTH, columns.trailing_zeros());
        let bits = self.0 >> (top * WIDTH + left);
        (Grid(bits), bits.ilog2() / WIDTH + 1, columns.ilog2() + 1 - left)
    }

    fn upside_down(bits: u64) -> u64 {
        const EVEN_ROWS_OF_16: u64 = 0x0000_ffff_0000_ffff;
        match WIDTH {
            8 => bits.swap_bytes(),
            16 => ((bits & EVEN_ROWS_OF_16) << 16 | (bits >> 16) & EVEN_ROWS_OF_16).rotate_left(32),
            _ => bits.rotate_left(32),
        }
    }

    fn least_reflection(self, rows: u32, columns: u32) -> u64 {
        let spare_rows = (Self::HEIGHT - rows) * WIDTH;
        let turned = self.0.reverse_bits() >> (spare_rows + WIDTH - columns);
        let flip = |bits: u64| Self::upside_down(bits) >> spare_rows;
        self.0.min(flip(self.0)).min(turned.min(flip(turned)))
    }

    /// The key of a connected region.
    #[inline(always)]
    fn key(self) -> Key {
        let (region, rows, columns) = self.cropped();
        if WIDTH == 8 || columns <= 8 {
            let upright = region.narrowed::<8>();
            let mut key = Key { bits: u64::MAX, table: Grid::<8>::TABLE, transposed: false };
            if rows <= columns {
                key.bits = upright.least_reflection(rows, columns);
            }
            if rows >= columns {
                let bits = Grid::<8>(transposed(upright.0)).least_reflection(columns, rows);
                (key.bits, key.transposed) = (key.bits.min(bits), bits < key.bits);
            }
            key
        } else if WIDTH == 16 || columns <= 16 {
            let bits = region.narrowed::<16>().least_reflection(rows, columns);
            Key { bits, table: Grid::<16>::TABLE, transposed: false }
        } else {
            Key { bits: region.least_reflection(rows, columns), table: Self::TABLE, transposed: false }
        }
    }

    /// Appends the regions that each move leaves, Left's moves first. Returns each player's number of moves.
    fn list_leftovers(self, leftovers: &mut Vec<Leftover>) -> [usize; 2] {
        let mut option = 0;
        [(self.verticals(), WIDTH), (self.horizontals(), 1)].map(|(mut firsts, second)| {
            let count = firsts.count_ones() as usize;
            while firsts != 0 {
                let first = firsts & firsts.wrapping_neg();
                let mut rest = Grid::<WIDTH>(self.0 ^ first ^ first << second).live();
                while rest.0 != 0 {
                    let region = rest.first_region();
                    leftovers.push(Leftover { key: region.key(), option, value: None });
                    rest.0 ^= region.0;
                }
                firsts ^= first;
                option += 1;
            }
            count
        })
    }

    /// The same squares in a grid with shorter rows, which must hold them.
    fn narrowed<const NARROW: u32>(self) -> Grid<NARROW> {
        Grid(
            (0..Self::HEIGHT).fold(0, |bits, row| bits | (self.0 >> (row * WIDTH) & Self::FIRST_ROW) << (row * NARROW)),
        )
    }
}

/// Transposes an 8 by 8 grid, by swapping blocks of 4, 2 and 1 across the diagonal.
fn transposed(mut bits: u64) -> u64 {
    for (distance, mask) in [(28, 0x0f0f_0f0f_0000_0000_u64), (14, 0x3333_0000_3333_0000), (7, 0x5500_5500_5500_5500)] {
        let difference = mask & (bits ^ (bits << distance));
        bits ^= difference ^ (difference >> distance);
    }
    bits
}

impl PackedRegions {
    pub fn new(ledger: &Ledger) -> PackedRegions {
        PackedRegions { values: std::array::from_fn(|_| Memo::new(ledger)), pending: Vec::new() }
    }

    pub fn count(&self) -> usize {
        self.values.iter().map(Memo::len).sum()
    }

    /// The value of a connected region in its smallest box, if one of the grids holds it.
    pub fn value_if_small(&mut self, arena: &mut Arena, region: &Shape) -> Result<Option<Value>> {
        let tall = region.rows() > region.columns();
        let pack = |width: u32| {
            let cell = |Square { row, column }: Square| if tall { column * width + row } else { row * width + column };
            region.squares().fold(0, |bits, square| bits | 1 << cell(square))
        };
        let key = match (region.rows().min(region.columns()), region.rows().max(region.columns())) {
            (..=8, ..=8) => Grid::<8>(pack(8)).key(),
            (..=4, ..=16) => Grid::<16>(pack(16)).key(),
            (..=2, ..=32) => Grid::<32>(pack(32)).key(),
            _ => return Ok(None),
        };
        self.pending.clear();
        let value = self.stored_value(arena, key)?;
        Ok(Some(if tall != key.transposed { arena.negative(value) } else { value }))
    }

    fn stored_value(&mut self, arena: &mut Arena, key: Key) -> Result<Value> {
        if let Some(&value) = self.values[usize::from(key.table)].get(&key.bits) {
            return Ok(value);
        }
        let start = self.pending.len();
        let [left, right] = match key.table {
            Grid::<8>::TABLE => Grid::<8>(key.bits).list_leftovers(&mut self.pending),
            Grid::<16>::TABLE => Grid::<16>(key.bits).list_leftovers(&mut self.pending),
            _ => Grid::<32>(key.bits).list_leftovers(&mut self.pending),
        };
        // In a loop of their own the look-ups overlap, where each would wait for memory in turn.
        for Leftover { key, value, .. } in &mut self.pending[start..] {
            *value = self.values[usize::from(key.table)].get(&key.bits).copied();
        }
        let mut options = [Value::ZERO; 2 * u64::BITS as usize];
        for index in start..self.pending.len() {
            let Leftover { key, option, value } = self.pending[index];
            let value = value.map_or_else(|| self.stored_value(arena, key), Ok)?;
            let sum = &mut options[usize::from(option)];
            *sum = arena.add(*sum, if key.transposed { arena.negative(value) } else { value })?;
        }
        self.pending.truncate(start);
        let value = arena.game(&options[..left], &options[left..left + right])?;
        self.values[usize::from(key.table)].insert(key.bits, value)?;
        Ok(value)
    }
}
