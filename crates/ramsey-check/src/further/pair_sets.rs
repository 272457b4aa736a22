//! For the rules `zones` and `blocking`: sets of pairs in one number, and a list of such sets that proofs can cite.

use crate::error::{Result, require};
use crate::game::{Game, Goal, Quota, Rows, bit};
use crate::lists::none_such;
use crate::proof::{Replay, read_maps};

/// A bit for each pair, by its number.
pub(crate) type Pairs = u128;
/// Those of 16 vertices. No map moves the bits above them.
pub(super) const MOST_PAIRS: usize = 120;

pub(super) fn pairs_of(game: &Game, rows: &Rows) -> Pairs {
    game.pairs.iter().enumerate().map(|(number, &(u, v))| Pairs::from(rows[u] & bit(v) != 0) << number).sum()
}

/// The pairs of a set, by rising number.
pub(super) fn numbers(mut set: Pairs) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let number = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        number
    })
}

pub(super) fn require_a_maker(replay: &Replay, rule: &str) -> Result<()> {
    let game = replay.game;
    let is_such = matches!(game.goal, Goal::Achieve | Goal::MakerBreaker)
        && !game.shared_colors
        && game.quotas == [Quota { least: 1, most: Some(1) }; 2];
    require!(is_such, "the rule `{rule}` needs a goal that rewards a target, own colors and one edge a turn");
    require!(game.vertices <= 16, "the rule `{rule}` needs at most 16 vertices");
    require!(super::room(replay).is_none(), "the rule `{rule}` needs a game that ends within the horizon");
    Ok(())
}

/// Each record is two sets: Maker's edges, and uncolored ones.
const WIDTH: usize = 32;

pub(super) fn add(replay: &mut Replay, list: usize, sets: [Pairs; 2]) -> Result<()> {
    replay.tell_entry(list, sets[1]);
    replay.lists.add(list, WIDTH).map(|record| record.copy_from_slice(sets.map(Pairs::to_le_bytes).as_flattened()))
}

/// Reads a vertex map, and returns the pairs that it takes into each set of the record `distance` before the latest.
pub(super) fn cite(replay: &mut Replay, list: usize, distance: u64) -> Result<[Pairs; 2]> {
    let Some(record) = replay.lists.get(list, WIDTH, distance) else { return none_such("record", distance) };
    let record = [0, 1].map(|which| Pairs::from_le_bytes(record.as_chunks().0[which]));
    let mut sets = record.map(|set| set >> MOST_PAIRS << MOST_PAIRS);
    let (map, _) = read_maps(replay.game, replay.stream)?;
    for (number, &(u, v)) in replay.game.pairs.iter().enumerate() {
        let image = replay.pair_numbers[usize::from(map[u])][usize::from(map[v])];
        sets = [0, 1].map(|which| sets[which] | (record[which] >> image & 1) << number);
    }
    Ok(sets)
}
