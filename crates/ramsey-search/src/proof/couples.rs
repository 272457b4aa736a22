//! Writes the rule `pairing`, with which each proof of `blocking` and of `avoiding` begins.

use super::output::Output;
use crate::abdada::Worker;
use crate::pairing::{PATIENCE, find_pairing};
use crate::position::{Hypergraph, Mask};
use crate::transposition::SearchKey;
use ramsey_run::cpu::Avx2;

/// The search may have found its pairing under other labels, or by luck. Failing to find one here costs a search.
const WRITERS_PATIENCE: u32 = 16 * PATIENCE;

/// Returns whether it found a pairing, which then is the whole proof.
pub fn write<M: Mask>(
    output: &mut Output,
    (graph, has_single): (&Hypergraph<M>, bool),
    (worker, key): (&Worker, &SearchKey),
    avx2: Option<Avx2>,
) -> bool {
    // A gap must be filled by a proof that can be cited.
    let is_due = !output.is_at_gap() && !worker.table.was_costly(key) && output.note_of(key).is_none();
    let couples = is_due.then(|| find_pairing(graph, has_single, WRITERS_PATIENCE, avx2)).flatten().unwrap_or_default();
    output.body.number(couples.len() as u64);
    couples.as_flattened().iter().for_each(|&edge| output.body.number(edge as u64));
    !couples.is_empty()
}
