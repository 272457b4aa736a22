//! The games whose proofs use each further rule of the certificate format.

use crate::counting::{has_an_avoider, has_filling, has_lots};
use crate::position::{has_a_maker, is_last_move_game, uses_foregone};
use ramsey_certificate::rule::*;
use ramsey_certificate::{Body, Claim};
use ramsey_rules::{Edge, Game, Goal, Score, TurnSize};

/// The further rules that a search's certificate of this claim may use.
pub fn further_rules(game: &Game, claim: &Claim) -> Vec<&'static str> {
    let is_shared = game.shares_colors();
    let escapes = claim.parts(game).iter().any(|(part, _)| !part.loses);
    let (has_lists, is_clique) = (game.score().is_none() && game.lists_targets(), game.score() == Some(Score::Clique));
    let (has_plain_turns, has_a_maker) = (game.rules().turns == [TurnSize::ONE; 2], has_lists && has_a_maker(game));
    let is_last_move = has_lists && is_last_move_game(game);
    let blocks = has_a_maker && (escapes || game.goal() == Goal::MakerBreaker) || is_clique && has_plain_turns;
    let avoids = has_lists && has_an_avoider(game) && (escapes || game.goal() == Goal::AvoiderEnforcer);
    let rules = [
        (FORGETTING, true),
        (DOMINANCE, has_lists),
        (COUNTING, is_last_move && !is_shared),
        (NIMBERS, is_last_move && is_shared),
        (LASTING, is_last_move && !is_shared && escapes),
        (ZONES, has_a_maker && game.goal() == Goal::MakerBreaker),
        (BLOCKING, blocks),
        (OUTLASTING, has_lists && has_lots(game)),
        (AVOIDING, avoids),
        (FILLING, has_lists && has_filling(game) && escapes),
        (POTENTIAL, is_clique && !has_plain_turns),
        (FOREGONE, uses_foregone(game)),
    ];
    let names = rules.into_iter().filter_map(|(step, is_used)| is_used.then_some(step)).map(name_of_step);
    names.chain((blocks || avoids).then_some(PAIRING)).collect()
}

/// Begins a proof that answers each of the opponent's moves but those on the dominated edges.
pub fn every_move_but(dominated: &[(Edge, Edge)], body: &mut Body) {
    if dominated.is_empty() {
        return body.every_move();
    }
    body.number(DOMINANCE);
    body.number(dominated.len() as u64);
    dominated.iter().flat_map(|&(worse, better)| [worse, better]).for_each(|edge| body.number(edge.index() as u64));
}
