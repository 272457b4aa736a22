//! The inference rules beyond `core`, which have steps 3 to 15.
//!
//! To add one, write a module under `further/` with its argument for soundness, list it in [`RULES`], and specify it
//! in `docs/certificate-rules.md`. Nothing else dispatches on rules, but for `pairing`, which has no step.

mod avoiding;
pub(crate) mod blocking;
mod counting;
mod dominance;
mod filling;
mod forgetting;
mod nimbers;
mod opponent;
mod outlasting;
mod pair_sets;
pub(crate) mod pairing;
mod priced_sets;
mod sketch;
mod zones;

use crate::claim::NO_HORIZON;
use crate::error::{Error, Result, reject, require};
use crate::game::{Game, Goal, Position, Quota, bit};
use crate::proof::Replay;

#[derive(Debug)]
pub(crate) struct Rule {
    /// Its word in the header's `rules` line.
    pub name: &'static str,
    pub step: u64,
    /// Reads what follows the step. Succeeds only if the rule holds for this game and shows the statement from the
    /// current position, which it must then leave as it was. The game has not ended there.
    pub apply: fn(&mut Replay) -> Result<()>,
}

const RULES: &[Rule] = &[
    Rule { name: "forgetting", step: forgetting::STEP as u64, apply: forgetting::apply },
    Rule { name: "dominance", step: 4, apply: dominance::apply },
    Rule { name: "counting", step: 5, apply: counting::apply },
    Rule { name: "nimbers", step: nimbers::STEP as u64, apply: nimbers::apply },
    Rule { name: "lasting", step: 7, apply: counting::apply_lasting },
    Rule { name: "zones", step: zones::STEP as u64, apply: zones::apply },
    Rule { name: "blocking", step: blocking::STEP as u64, apply: blocking::apply },
    Rule { name: "outlasting", step: 10, apply: outlasting::apply },
    Rule { name: "avoiding", step: avoiding::STEP as u64, apply: avoiding::apply },
    Rule { name: "filling", step: 12, apply: filling::apply },
];

/// What the rules keep during one part, apart from their lists.
#[derive(Default)]
pub(crate) struct Memory {
    /// The stage of the innermost position that is being proved in order to be remembered.
    remembering: Option<[usize; 3]>,
    costs: outlasting::Costs,
}

pub(crate) fn find(name: &str) -> Result<&'static Rule> {
    RULES.iter().find(|rule| rule.name == name).ok_or_else(|| {
        Error::Unsupported(format!("the certificate uses the rule `{name:.40}`, which this checker does not know"))
    })
}

/// Reads the proof of the current position, which is then to be remembered.
pub(crate) fn prove_to_remember(replay: &mut Replay) -> Result<()> {
    // Otherwise proofs could nest without end.
    let stage = Some([replay.position.edges.len(), replay.position.turn.mover, replay.position.turn.taken]);
    let outer = std::mem::replace(&mut replay.further.remembering, stage);
    require!(outer != stage, "the proof remembers one position twice over");
    replay.proof()?;
    replay.further.remembering = outer;
    Ok(())
}

/// Reads the number of a pair that is an uncolored edge of the board.
fn read_uncolored(replay: &mut Replay) -> Result<(usize, usize)> {
    let pair = replay.stream.number()?;
    match usize::try_from(pair).ok().and_then(|pair| replay.game.pairs.get(pair)) {
        Some(&(u, v)) if replay.game.uncolored_below(&replay.position, v) & bit(u) != 0 => Ok((u, v)),
        _ => reject!("the proof names pair {pair}, which is not an uncolored edge of the board"),
    }
}

fn require_two_avoiders_of_one_edge(game: &Game, rule: &str) -> Result<()> {
    let is_such = game.goal == Goal::Avoid && game.quotas == [Quota { least: 1, most: Some(1) }; 2];
    require!(is_such, "the rule `{rule}` needs two players, the goal `avoid` and one edge a turn");
    Ok(())
}

/// The edges that can be colored within the horizon, unless the game must end before that.
///
/// Each edge that does not end the game is one that is safe for some color now.
fn room(replay: &Replay) -> Option<usize> {
    let (game, position) = (replay.game, &replay.position);
    let safe = || sketch::uncolored(game, position).filter(|&(u, v)| sketch::safe_colors(game, position, u, v) != 0);
    (replay.statement.horizon != NO_HORIZON && replay.room() <= safe().count()).then(|| replay.room())
}

/// Whether the game cannot end by a full board: the ending is `stuck`, or an uncolored edge is safe for no color.
fn is_blocked(game: &Game, position: &Position) -> bool {
    game.stuck || sketch::uncolored(game, position).any(|(u, v)| sketch::safe_colors(game, position, u, v) == 0)
}
