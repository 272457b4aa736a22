//! A position with whatever is known of the way to it, and the strategies that reach it.

use super::{proof::Proof, words};
use crate::{Context, Error, Move, Position, PositionSpec, Subject};
use ramsey_reading::{Aim, Miss, Play, Router};
use ramsey_run::Budget;

/// A position that is set up, and legal moves from there.
pub struct History {
    pub setup: Position,
    pub moves: Vec<Move>,
}

impl History {
    /// A position is given from the empty board. With none, it is the certificate's start.
    pub fn read(certified: &Subject, position: &PositionSpec, context: &Context) -> Result<History, Error> {
        let setup = if position.is_given() { position.setup(&certified.game, context)? } else { certified.position };
        Ok(History { moves: position.record(&certified.game, &setup, context)?, setup })
    }

    pub fn position(&self, proof: &Proof) -> Position {
        self.moves.iter().fold(self.setup, |position, &step| proof.game().after(&position, step))
    }

    /// The games in which the strategies with a wanted aim come here: one for each aim, the better first.
    ///
    /// If the moves as they came are those of no such strategy, and `may_reorder`, other orders of them are tried.
    pub fn plays<'a>(
        &self,
        proof: &'a Proof,
        (is_wanted, may_reorder): (&dyn Fn(Aim) -> bool, bool),
        budget: &Budget,
    ) -> Result<Vec<Play<'a>>, Error> {
        let (mut router, position) = (Router::new(proof.game(), budget), self.position(proof));
        let (mut plays, mut misses) = (Vec::<Play>::new(), Vec::new());
        for reorders in [false, true] {
            for strategy in proof.strategies.strategies().filter(|strategy| is_wanted(strategy.aim())) {
                if plays.iter().any(|play| play.aim() == strategy.aim()) {
                    continue;
                }
                match if reorders {
                    router.find(strategy, &position)
                } else {
                    router.follow(strategy, &self.setup, &self.moves)
                } {
                    Ok(play) => plays.push(play),
                    Err(Miss::Limit(limit)) => return Err(limit.into()),
                    Err(miss) => misses.push(miss),
                }
            }
            if !plays.is_empty() || !may_reorder || self.moves.is_empty() {
                break;
            }
        }
        if plays.is_empty() { Err(refusal(proof, &position, &misses)) } else { Ok(plays) }
    }
}

fn refusal(proof: &Proof, position: &Position, misses: &[Miss]) -> Error {
    let game = proof.game();
    let left = misses
        .iter()
        .filter_map(|miss| if let Miss::Left(at, reply, step) = miss { Some((at, reply, step)) } else { None });
    let place = words::position(game, position);
    Error::refused(match left.rev().max_by_key(|(at, ..)| at.layer()) {
        Some((at, &reply, &step)) => {
            let [reply, step] = [reply, step].map(|step| game.move_text(step));
            format!(
                "the moves leave the certificate's strategy, which plays {reply} and not {step} at {}",
                words::position(game, at)
            )
        }
        None if misses.contains(&Miss::Undecided) => format!(
            "the edges of this position have too many orders to tell whether the certificate's strategy reaches it: \
             give the moves as they were played ({place})"
        ),
        None if *proof.start() == game.start() => format!("no play of the certificate's strategy reaches {place}"),
        None => format!(
            "the certificate begins at {}, and no play of its strategy reaches {place}",
            words::position(game, proof.start())
        ),
    })
}
