//! The rule `forgetting` for a score that is taken on the full board.
//!
//! Two positions with the same turn, sketch and number of uncolored edges have the same game ahead: their uncolored edges
//! can be matched so that each way to color them gives a score on the same side of the threshold.

use crate::error::{Result, reject, require};
use crate::further;
use crate::game::{MAX_VERTICES, bit, members};
use crate::header::MAX_EDGES;
use crate::lists::none_such;
use crate::proof::{Replay, read_maps};
use crate::score::Sketch;

/// Its list has the sketches of positions from which the statement holds.
pub(super) const STEP: usize = 3;

/// The mover, taken, the colored edges and the sketch's two. Each takes two bytes, as does a vertex's mark.
const NUMBERS: usize = 5;
const MOST_BYTES: usize = 2 * (NUMBERS + MAX_VERTICES) + MAX_EDGES.div_ceil(4);

pub(super) fn apply(replay: &mut Replay) -> Result<()> {
    let (game, mut map) = (replay.game, std::array::from_fn(|vertex| vertex as u8));
    let width = 2 * (NUMBERS + game.vertices) + game.pairs.len().div_ceil(4);
    let Some(distance) = replay.stream.number()?.checked_sub(1) else {
        further::prove_to_remember(replay)?;
        let own = record(replay, &map)?;
        let marks = own[2 * NUMBERS..].as_chunks::<2>().0[..game.vertices].iter().rev();
        replay.tell_entry(STEP, marks.fold(0, |marked, &mark| marked << 1 | u128::from(mark != [0; 2])));
        return replay.lists.add(STEP, width).map(|record| record.copy_from_slice(&own[..width]));
    };
    map[..game.vertices].copy_from_slice(read_maps(game, replay.stream)?.0);
    let Some(cited) = replay.lists.get(STEP, width, distance) else { return none_such("sketch", distance) };
    let is_same = record(replay, &map)?[..width] == *cited;
    require!(is_same, "the vertex map {:?} does not take this sketch to the cited one", &map[..game.vertices]);
    Ok(())
}

/// The numbers, the marks, and two bits a pair, for the image of the current position.
fn record(
    Replay { game, position, statement, pair_numbers, .. }: &Replay,
    map: &[u8; MAX_VERTICES],
) -> Result<[u8; MOST_BYTES]> {
    let Some(measure) = game.measure() else { reject!("this form of `forgetting` needs a score of the full board") };
    let Sketch { numbers: [one, other], marks, kept } = (measure.sketch)(&game.graphs(position), statement.threshold);
    let (image, mut bytes) = (|vertex: usize| usize::from(map[vertex]), [0; MOST_BYTES]);
    let (numbers, pairs) = bytes.split_at_mut(2 * (NUMBERS + game.vertices));
    let (numbers, turn) = (numbers.as_chunks_mut().0, position.turn);
    let first = [turn.mover as u16, turn.taken as u16, position.edges.len() as u16, one as u16, other as u16];
    numbers[..NUMBERS].copy_from_slice(&first.map(u16::to_le_bytes));
    for v in 0..game.vertices {
        numbers[NUMBERS + image(v)] = marks[v].to_le_bytes();
        for (state, rows) in (1..).zip(&kept) {
            for pair in members(rows[v] & (bit(v) - 1)).map(|u| usize::from(pair_numbers[image(u)][image(v)])) {
                pairs[pair / 4] |= state << (2 * (pair % 4));
            }
        }
    }
    Ok(bytes)
}
