//! Builder and Painter on a console: a person takes one side, and the search the other.

use super::{Console, TIME_FOR_AN_EDGE};
use crate::json::{self, Version};
use crate::online::{Online, check_letters, stopped};
use crate::{Context, Error, Limit};
use ramsey_play::terminal::online_text;
use ramsey_rules::{Color, Edge, OnlineGame, quoted};
use ramsey_run::{Run, RunError, Silent};
use ramsey_search::online::{Bounds, Findings, Stop, Task, solve};
use serde::Serialize;
use std::time::{Duration, Instant};

const HELP: &str = "  hint      the best move that the computer can find for you
  undo      take back the last round
  board     show the board again
  quit      leave, and print the position";

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Builder,
    Painter,
}

impl Side {
    /// The side that a value of `--human` names, if it names one.
    pub fn named(text: &str) -> Option<Side> {
        let sides = [("builder", Side::Builder), ("painter", Side::Painter)];
        sides.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim())).map(|(_, side)| side)
    }
}

/// Where the game stood at its end, or when the user quit.
#[derive(Serialize)]
pub struct PlayedOnline {
    version: Version,
    #[serde(flatten, serialize_with = "json::online_game")]
    game: OnlineGame,
    moves: String,
    finished: bool,
}

/// What a person's line comes to.
enum Typed<T> {
    Move(T),
    Undo,
    Quit,
}

struct Match<'a> {
    first: &'a OnlineGame,
    rounds: Vec<(Edge, Color)>,
    time: Duration,
    console: &'a dyn Console,
    run: Run<'a>,
}

/// Plays one game. `time_limit` is the computer's time for a move.
pub fn play_online(
    (game, side): (&OnlineGame, Side),
    time_limit: Option<Duration>,
    console: &dyn Console,
    context: &Context,
) -> Result<PlayedOnline, Error> {
    check_letters(game)?;
    context.run(|run| {
        let time = time_limit.unwrap_or(TIME_FOR_AN_EDGE);
        let mut contest = Match { first: game, rounds: Vec::new(), time, console, run };
        console
            .say(&format!("{game}. Builder draws an edge and Painter colors it, until a color holds its target."))?;
        console.say(match side {
            Side::Builder => "You are Builder: hurry. Type an edge such as AB, or help.",
            Side::Painter => "You are Painter: stall. Type a color such as r or b, or help.",
        })?;
        let played = contest.play(side);
        let game = contest.now()?;
        played.and(console.say(&format!("Position: {}", game.flags())))?;
        let moves: Vec<_> = contest.rounds.iter().map(|(edge, color)| format!("{edge}:{}", color.letter())).collect();
        let finished = game.complete_color().is_some() || game.free_edges().next().is_none();
        Ok(PlayedOnline { version: Version, game, moves: moves.join(" "), finished })
    })
}

impl Match<'_> {
    fn with(&self, more: Option<(Edge, Color)>) -> Result<OnlineGame, Error> {
        let edges = self.first.start().iter().chain(self.rounds.iter().copied()).chain(more);
        Ok(self.first.starting_at(&edges.collect())?)
    }

    fn now(&self) -> Result<OnlineGame, Error> {
        self.with(None)
    }

    fn show(&self, game: &OnlineGame) -> Result<(), Error> {
        self.console.say(&online_text(game, self.rounds.last().map(|last| last.0), self.console.paint()))
    }

    fn play(&mut self, side: Side) -> Result<(), Error> {
        loop {
            let (game, round) = (self.now()?, self.rounds.len() + 1);
            self.show(&game)?;
            if let Some(color) = game.complete_color() {
                return self.console.say(&format!("Builder has a {color} target. Rounds played: {}.", round - 1));
            }
            if game.free_edges().next().is_none() {
                return self.console.say("The board is full, so Painter has lasted.");
            }
            let typed = match side {
                Side::Builder => {
                    let hint = || self.best_edge(&game).map(|(edge, outlook)| format!("Draw {edge}. {outlook}."));
                    match self
                        .ask(&game, &format!("Round {round}, your edge: "), hint, |text| read_edge(&game, text))?
                    {
                        Typed::Move(edge) => {
                            let color = self.best_color(edge)?;
                            self.console.say(&format!("Painter colors {edge} {color}."))?;
                            Typed::Move((edge, color))
                        }
                        Typed::Undo => Typed::Undo,
                        Typed::Quit => Typed::Quit,
                    }
                }
                Side::Painter => {
                    let (edge, outlook) = self.best_edge(&game)?;
                    self.console.say(&format!("{outlook} from here, and draws {edge}."))?;
                    let hint = || self.best_color(edge).map(|color| format!("Color it {color}."));
                    let read = |text: &str| read_color(&game, text).map(|color| (edge, color));
                    self.ask(&game, &format!("Round {round}, the color of {edge}: "), hint, read)?
                }
            };
            match typed {
                Typed::Move(played) => self.rounds.push(played),
                Typed::Undo => _ = self.rounds.pop(),
                Typed::Quit => return Ok(()),
            }
        }
    }

    fn ask<T>(
        &self,
        game: &OnlineGame,
        prompt: &str,
        hint: impl Fn() -> Result<String, Error>,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> Result<Typed<T>, Error> {
        loop {
            let Some(line) = self.console.ask(prompt)? else { return Ok(Typed::Quit) };
            match line.trim().to_ascii_lowercase().as_str() {
                "" => {}
                "quit" | "exit" | "q" => return Ok(Typed::Quit),
                "undo" if self.rounds.is_empty() => self.console.say("There is no round to take back.")?,
                "undo" => return Ok(Typed::Undo),
                "help" | "?" => self.console.say(HELP)?,
                "hint" => self.console.say(&hint()?)?,
                "board" => self.show(game)?,
                _ => match read(line.trim()) {
                    Ok(played) => return Ok(Typed::Move(played)),
                    Err(reason) => self.console.say(&format!("Not played: {reason}."))?,
                },
            }
        }
    }

    /// What this share of the time for a move shows.
    fn search(&self, game: &OnlineGame, shares: usize) -> Result<Findings, Error> {
        check_letters(game)?;
        let deadline = Instant::now().checked_add(self.time / shares as u32);
        let budget = &deadline.map_or(self.run.budget.clone(), |deadline| self.run.budget.until(deadline));
        let task = Task { game, certificate: None, checkpoint: None, strategy: false };
        let mut findings = match solve(task, Run { budget, progress: &Silent, ..self.run }) {
            Err(RunError::Limit(Limit::Time)) => {
                Findings { bounds: Bounds { lower: 1, ..Bounds::default() }, ..Findings::default() }
            }
            found => found?,
        };
        match findings.stop.take() {
            None | Some(Stop::TooLarge | Stop::Run(RunError::Limit(Limit::Time))) => Ok(findings),
            Some(stop) => Err(stopped(stop)),
        }
    }

    /// With what is known of the position, as a clause.
    fn best_edge(&self, game: &OnlineGame) -> Result<(Edge, String), Error> {
        let findings = self.search(game, 1)?;
        let found = findings.bounds.upper.map(|upper| upper.1).or(findings.bounds.guess).or(game.free_edges().next());
        let outlook = match findings.bounds.coloring {
            Some(_) => "Builder cannot force a target".into(),
            None => Online::new(game, &findings, Instant::now()).summary(),
        };
        Ok((found.expect("the board is not full"), outlook))
    }

    /// The color after which Painter is known to last longest.
    fn best_color(&self, edge: Edge) -> Result<Color, Error> {
        let (colors, mut best) = (self.first.colors(), ((0, 0), Color::Red));
        for &color in colors {
            let after = self.with(Some((edge, color)))?;
            let lasts = match after.complete_color() {
                Some(_) => (0, 0),
                None => match self.search(&after, colors.len())?.bounds {
                    Bounds { coloring: Some(_), .. } => return Ok(color),
                    Bounds { lower, upper, .. } => (lower, upper.map_or(usize::MAX, |upper| upper.0)),
                },
            };
            best = if lasts > best.0 { (lasts, color) } else { best };
        }
        Ok(best.1)
    }
}

fn read_edge(game: &OnlineGame, text: &str) -> Result<Edge, String> {
    let (edge, mut coloring) = (text.parse::<Edge>().map_err(|error| error.to_string())?, *game.start());
    game.frame().read_edges(&mut coloring, Color::Red, &edge.to_string()).map_err(|error| error.cause().to_string())?;
    let after = game.starting_at(&coloring).map_err(|error| error.to_string())?;
    check_letters(&after).map(|()| edge).map_err(|error| error.to_string())
}

fn read_color(game: &OnlineGame, text: &str) -> Result<Color, String> {
    let names: Vec<_> = game.colors().iter().map(|color| color.name()).collect();
    let color = text.parse().ok().filter(|color| game.colors().contains(color));
    color.ok_or_else(|| format!("{} is not one of {}", quoted(text), names.join(", ")))
}
