//! A certificate as the computer's side of a game. Every move comes from one of its strategies.

use crate::reading::{History, Proof, words};
use crate::{Error, Game, Move, Player};
use ramsey_play::Timeline;
use ramsey_reading::{Aim, Play};
use ramsey_run::Budget;

pub struct Certified<'a> {
    proof: &'a Proof,
    budget: &'a Budget,
    /// The seats that are not the strategy's.
    pub people: Vec<Player>,
    /// What it has said that it brings about.
    announced: Option<Aim>,
}

impl<'a> Certified<'a> {
    /// Unless seats are asked for, people take the loser's, or else that of whoever is to move.
    pub fn new(
        proof: &'a Proof,
        timeline: &Timeline,
        people: Option<Vec<Player>>,
        budget: &'a Budget,
    ) -> Result<Self, Error> {
        let (game, plays) = (proof.game(), history(timeline).plays(proof, (&|_| true, false), budget)?);
        let is_win = |aim: Aim| aim.loses && aim.threshold.is_none() && game.players().len() == 2;
        let mut aims = Vec::from_iter(plays.iter().map(Play::aim));
        aims.sort_by_key(|&aim| (!is_win(aim), aim.is_prover(timeline.position().mover())));
        let people = people.unwrap_or_else(|| opponents(game, aims[0]));
        if aims.iter().all(|&aim| opponents(game, aim) != people) {
            let seats = |aim| Vec::from_iter(opponents(game, aim).into_iter().map(Player::name)).join(",");
            let offers = Vec::from_iter(aims.iter().map(|&aim| format!("{} ({})", seats(aim), words::aim(game, aim))));
            let reason = format!("here the certificate has a strategy only against {}", offers.join(" or "));
            return Err(Error::in_field("human", None)(Error::refused(reason)));
        }
        Ok(Certified { proof, budget, people, announced: None })
    }

    pub fn introduction(&self) -> String {
        format!("The computer takes its moves from a checked certificate: {}", self.proof.claim())
    }

    /// Its move, and what it will bring about if that is news. It follows the game anew, since moves can be taken back.
    pub fn choose(&mut self, timeline: &Timeline) -> Result<(Move, Option<String>), Error> {
        let game = self.proof.game();
        let is_own = |aim| opponents(game, aim) == self.people;
        let play = history(timeline).plays(self.proof, (&is_own, false), self.budget)?.swap_remove(0);
        let is_news = self.announced.replace(play.aim()) != Some(play.aim());
        let news = is_news.then(|| format!("By the certificate, {}.", words::aim(game, play.aim())));
        Ok((play.reply().expect("a prover is to move"), news))
    }
}

fn history(timeline: &Timeline) -> History {
    History { setup: timeline.position_after(0), moves: timeline.played().to_vec() }
}

fn opponents(game: &Game, aim: Aim) -> Vec<Player> {
    game.players().iter().copied().filter(|&player| !aim.is_prover(player)).collect()
}
