//! The rule `pairing`: each copy holds both edges of a couple, of which Maker or Avoider gets just one.

use super::pair_sets::Pairs;
use crate::error::{Result, reject, require};
use crate::proof::Replay;

pub(crate) const NAME: &str = "pairing";
const MOST_COUPLES: u64 = 64;

/// Reads the beginning of a proof about these copies. Returns whether that is a pairing, and so the whole proof.
pub(super) fn is_paired(
    replay: &mut Replay,
    copies: &[Pairs],
    mut lacked: Pairs,
    mut has_single: bool,
) -> Result<bool> {
    let count = if replay.header.has_pairing { replay.stream.number()? } else { 0 };
    if count == 0 {
        return Ok(false);
    }
    require!(count <= MOST_COUPLES, "a pairing has {count} couples");
    let couples = &mut [0; MOST_COUPLES as usize][..count as usize];
    for couple in couples.iter_mut() {
        for _ in 0..2 {
            match replay.stream.number()? {
                pair @ ..128 if lacked >> pair & 1 == 1 => *couple |= 1 << pair,
                pair => reject!("a couple has pair {pair}, which no copy lacks or another couple has"),
            }
        }
        lacked &= !*couple;
        let is_single = Pairs::is_power_of_two(*couple);
        require!(
            !is_single || std::mem::take(&mut has_single),
            "a couple has one edge, which the opponent need not take"
        );
    }
    let holds_one = |copy: &Pairs| couples.iter().any(|couple| couple & !copy == 0);
    require!(copies.iter().all(holds_one), "a copy holds no couple");
    Ok(true)
}
