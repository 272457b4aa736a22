//! Matches between bots.

use crate::bot::BotGame;
use crate::statistics::{Moments, RISK, share};
use crate::trials::{random_for, run_trials, workers};
use crate::{Bot, Figure};
use ramsey_rules::{Game, Player, Position};
use ramsey_run::{Budget, Limit, Run, RunError};
use rand::Rng;
use std::collections::BTreeMap;

/// Who plays, and how often.
#[derive(Clone, Debug)]
pub struct Settings {
    /// Decides every random choice.
    pub seed: u64,
    /// For each match, a bot for each player. There is at least one match.
    pub seatings: Vec<Vec<Bot>>,
    /// Games in each match. `None` goes on until the time is up.
    pub games: Option<u64>,
}

/// What a run found.
#[derive(Clone, Debug)]
pub struct Playouts {
    /// In the order of the seatings.
    pub matches: Vec<Match>,
    /// What cut the run short.
    pub stop: Option<Limit>,
}

/// The games of one seating.
#[derive(Clone, Debug, Default)]
pub struct Match {
    /// A bot for each player.
    pub seating: Vec<Bot>,
    /// The games that nobody lost.
    pub draws: u64,
    losses: [u64; 3],
    /// For each number of edges at the end, the games that had it.
    pub lengths: BTreeMap<usize, u64>,
    length: Moments,
}

impl Match {
    /// Its bots in the order of play, as in `greedy,random`.
    pub fn name(&self) -> String {
        self.seating.iter().map(Bot::to_string).collect::<Vec<_>>().join(",")
    }

    /// The games that were finished.
    pub fn games(&self) -> u64 {
        self.length.count
    }

    /// The games that this player lost.
    pub fn losses(&self, player: Player) -> u64 {
        self.losses[player.index()]
    }

    /// Games that another player lost. Of three players, two win.
    pub fn wins(&self, player: Player) -> u64 {
        self.games() - self.draws - self.losses(player)
    }

    /// The chance of something that came about in this many of the games.
    pub fn rate(&self, count: u64) -> Figure {
        share(count, 0, self.games())
    }

    /// The edges that are colored at the end.
    pub fn mean_length(&self) -> Figure {
        if self.games() < 2 {
            return Figure::Unknown;
        }
        // Equal lengths do not show that no game is an edge longer or shorter.
        let margin = self.length.margin(RISK).max(-RISK.ln() / self.games() as f64);
        let value = self.length.mean;
        Figure::Estimated { value, low: (value - margin).max(0.0), high: value + margin }
    }

    fn add(&mut self, loser: Option<Player>, length: usize) {
        *loser.map_or(&mut self.draws, |loser| &mut self.losses[loser.index()]) += 1;
        *self.lengths.entry(length).or_default() += 1;
        self.length.add(length as f64);
    }
}

/// Plays a game of each match in turn, so that a run that is cut short has treated them alike.
pub fn play(game: &Game, start: &Position, settings: &Settings, run: Run) -> Result<Playouts, RunError> {
    let Settings { seed, seatings, games } = settings;
    let bytes = seatings.iter().flatten().map(|bot| bot.most_bytes(game)).max().unwrap_or(0);
    let workers = workers(run.budget, "a game", bytes)?;
    let (opening, seated) = (BotGame::new(game, start), seatings.len() as u64);
    let count = games.map(|games| games.saturating_mul(seated));
    let mut matches: Vec<Match> =
        seatings.iter().map(|seating| Match { seating: seating.clone(), ..Match::default() }).collect();

    let trial = |number: u64| {
        let index = (number % seated) as usize;
        // By naming the bots and not their place in the list, a match is the same in any company.
        let path = seatings[index].iter().map(|bot| bot.number()).chain([number / seated]);
        let end = finish(opening, &seatings[index], &mut random_for(*seed, path), run.budget)?;
        Ok((index, end))
    };
    run.progress.begin("Playing", count);
    let stop =
        run_trials(run, count, workers, trial, |(index, (loser, length))| matches[index].add(loser, length)).err();
    match stop {
        Some(stop) if matches[0].games() == 0 => Err(stop.into()),
        _ => Ok(Playouts { matches, stop }),
    }
}

/// The loser and the length.
fn finish(
    mut state: BotGame,
    seating: &[Bot],
    random: &mut impl Rng,
    budget: &Budget,
) -> Result<(Option<Player>, usize), Limit> {
    loop {
        if let Some(end) = state.end {
            return Ok((end.loser, state.edges.coloring.len()));
        }
        let bot = seating[state.turn.player.index()];
        state.play(bot.choose_in(&state, random, &|| budget.poll().is_err()));
        // A search that was cut short has not played as its bot would, so the game must not count.
        if bot != Bot::Random {
            budget.poll()?;
        }
    }
}
