//! One round of color refinement, for all vertices at once.
//!
//! A graph is a symmetric matrix with one weight for each state of a pair. Multiplying it by a vector of vertex hashes
//! and scrambling the result mixes each vertex's hash with those of its neighbors. A vertex is a 16-bit lane, so a row
//! costs one multiplication in a vector register.

/// The weights of four states of a pair. A fifth weighs 0.
pub const WEIGHTS: [u16; 4] = [0x3c6f, 0xa54d, 0x510b, 0x9b05];
/// The odd multiplier between the two shifts that scramble a hash.
pub const SCRAMBLER: u16 = 0x9e35;

/// Each vertex's hash mixed with those of its neighbors. Rows that are left out count as zero.
#[inline(always)]
pub fn refined<const LANES: usize, const COLUMNS: usize>(
    rows: &[[u16; COLUMNS]],
    hashes: &[u16; LANES],
) -> [u16; LANES] {
    let mut sums = *hashes;
    for (row, &hash) in rows.iter().zip(hashes) {
        let hash = one_row_at_a_time::<LANES, _>(hash);
        for (sum, weight) in sums.iter_mut().zip(row) {
            *sum = sum.wrapping_add(weight.wrapping_mul(hash));
        }
    }
    scrambled(sums)
}

/// Hides a row's value from the compiler, which else vectorizes across the rows, and transposes the matrix to do it.
#[inline(always)]
pub(super) fn one_row_at_a_time<const LANES: usize, T>(value: T) -> T {
    if LANES == 8 { value } else { std::hint::black_box(value) }
}

#[inline(always)]
pub(super) fn scrambled<const LANES: usize>(mut hashes: [u16; LANES]) -> [u16; LANES] {
    for hash in &mut hashes {
        let mixed = (*hash ^ *hash >> 7).wrapping_mul(SCRAMBLER);
        *hash = mixed ^ mixed >> 9;
    }
    hashes
}
