//! Games on a console: who moves, what is shown, and what each typed line does.

use super::certified::Certified;
use super::learning::Learning;
use super::record::Record;
use crate::input::position::flags_of;
use crate::json::{self, Version};
use crate::{Error, Subject, words};
use ramsey_play::terminal::{Paint, board_text};
use ramsey_play::words::{capitalized, player_name, rules_text, target_noun};
use ramsey_play::{Computer, Knowledge, Level, Timeline, value_mark};
use ramsey_rules::{Edge, End, EndReason, Game, InputError, Move, Player, Position, Value};
use serde::{Serialize, Serializer};
use serde_json::json;

const HELP: &str = "  hint      the best move that the computer can find for you
  values    the value of every move, where a table holds the position
  undo      take back your last move; redo plays it again
  board     show the board again
  new       begin another game
  quit      leave, and print the moves";

/// Where a game is shown, and its moves are typed.
pub trait Console: Sync {
    /// Prints a line.
    fn say(&self, text: &str) -> Result<(), Error>;

    /// The next line, or `None` at the end of the input.
    fn ask(&self, prompt: &str) -> Result<Option<String>, Error>;

    /// Whether it shows colors.
    fn paint(&self) -> Paint;
}

/// Where the last game of a session stood when the user quit.
pub struct Played {
    subject: Subject,
    moves: String,
}

impl Serialize for Played {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Played { subject, moves } = self;
        let end = subject.game.end(&subject.position);
        let value = subject.final_value().filter(|_| subject.game.players().len() == 2);
        let fields = [json!({"version": Version}), json!(subject), json!({"moves": moves, "finished": end.is_some()})];
        let loser = end.map(|end| json!({"loser": end.loser.map(Player::name)}));
        json::merged(fields.into_iter().chain(loser).chain(value.map(json::value_fields))).serialize(serializer)
    }
}

pub struct Session<'a> {
    game: &'a Game,
    timeline: Timeline<'a>,
    /// The steps of `--moves`, with which every game begins.
    opening: Vec<Move>,
    people: Vec<Player>,
    computer: Computer,
    /// It makes the computer's moves, and leaves it the hints.
    certified: Option<Certified<'a>>,
    learning: Learning<'a>,
    console: &'a dyn Console,
    record: Option<Record<'a>>,
    /// A move made with help says nothing of what the person knows.
    helped_in: Option<Position>,
    announced: Option<Value>,
    /// What has happened since the board was last shown, to be told under the next.
    news: Vec<String>,
}

#[derive(PartialEq)]
enum Next {
    Ask,
    Proceed,
    Quit,
}

impl<'a> Session<'a> {
    pub fn new(
        game: &'a Game,
        timeline: Timeline<'a>,
        people: Vec<Player>,
        computer: Computer,
        learning: Learning<'a>,
        console: &'a dyn Console,
        record: Option<Record<'a>>,
    ) -> Session<'a> {
        let opening = timeline.played().to_vec();
        let (certified, helped_in, announced, news) = Default::default();
        Session {
            game,
            timeline,
            opening,
            people,
            computer,
            certified,
            learning,
            console,
            record,
            helped_in,
            announced,
            news,
        }
    }

    pub fn following(self, certified: Option<Certified<'a>>) -> Session<'a> {
        Session { certified, ..self }
    }

    /// Plays until the user quits. The moves are printed whatever goes wrong.
    pub fn run(mut self) -> Result<Played, Error> {
        self.introduce()?;
        let played = self.play();
        let flags = flags_of(self.game, &self.timeline.position_after(0));
        let moves = self.timeline.record_text();
        played.and(self.say(format!("Record: {flags} --moves '{moves}'")))?;
        Ok(Played { subject: Subject::new(self.game, &self.timeline.position()), moves })
    }

    fn say(&self, text: String) -> Result<(), Error> {
        self.console.say(&text)
    }

    fn introduce(&mut self) -> Result<(), Error> {
        self.say(format!("{}. {}", self.game, rules_text(self.game)))?;
        self.computer.learner.memory = self.learning.load();
        if let Some(certified) = &self.certified {
            self.say(certified.introduction())?;
        } else if self.people.len() < self.game.players().len() {
            let has_table = self.computer.table_for(&self.timeline.position())?.is_some();
            self.say(match self.computer.level() {
                Level::Perfect if has_table => "The computer has a table, so it is perfect.".into(),
                Level::Perfect => {
                    let time = humantime::format_duration(self.computer.time());
                    format!("The computer has no table. It thinks for {time} an edge, and says what it has proved.")
                }
                level => format!("The computer plays at the level {}.", level.name()),
            })?;
        }
        if let (Some(path), (seen @ 1.., wrong)) = (self.learning.path(), self.computer.learner.memory.tally()) {
            let path = path.display();
            self.say(format!("It remembers your reply in {seen} position(s), {wrong} of them wrong ({path})."))?;
        }
        if self.people.is_empty() {
            return Ok(());
        }
        self.say(format!("{} Or type hint, undo, help or quit.", self.how_to_move()))
    }

    fn how_to_move(&self) -> String {
        let game = self.game;
        let step = |index: usize| {
            let edge = game.edges().get(index).copied().unwrap_or(Edge::new(0, 1));
            game.move_text(Move::Color(edge, game.colors()[index % game.colors().len()]))
        };
        let (one, other) = (step(0), step(1));
        match game.rules().turns.iter().all(|size| size.most() == Some(1)) {
            true => format!("Type an edge, such as {one}."),
            false => format!("Type a turn, such as {one}+{other}. A last + keeps the turn open, and stop ends it."),
        }
    }

    fn play(&mut self) -> Result<(), Error> {
        loop {
            let position = self.timeline.position();
            if self.game.end(&position).is_none() && !self.people.contains(&position.mover()) {
                self.computer_turn()?;
                self.keep();
                if self.people.is_empty() {
                    self.tell_news()?;
                }
                continue;
            }
            self.show()?;
            if self.people.is_empty() || self.person_acts()? == Next::Quit {
                return Ok(());
            }
            self.keep();
        }
    }

    fn computer_turn(&mut self) -> Result<(), Error> {
        let (mover, begin) = (self.timeline.position().mover(), self.timeline.played().len());
        let (mut knowledge, mut certified_news) = (Knowledge::Unknown, None);
        while self.timeline.position().mover() == mover && self.game.end(&self.timeline.position()).is_none() {
            let step;
            if let Some(certified) = &mut self.certified {
                let news;
                (step, news) = certified.choose(&self.timeline)?;
                certified_news = news.or(certified_news);
            } else {
                (step, knowledge) = self.computer.choose(&self.timeline.position())?;
            }
            self.timeline.play(step);
        }
        let turn = self.timeline.text(begin..self.timeline.played().len());
        let mut line = format!("{} plays {turn}.", capitalized(&self.name(mover)));
        let outcome = match knowledge {
            Knowledge::Exact(value) if value.score().is_none() => Some(Value { length: None, ..value }),
            Knowledge::Exact(value) | Knowledge::Proved(value) => Some(value),
            Knowledge::Unknown => None,
        };
        let is_news = self.certified.is_none() && (outcome.is_none() || outcome != self.announced);
        if is_news && self.computer.level() == Level::Perfect && self.game.end(&self.timeline.position()).is_none() {
            line = format!("{line}\n{}", knowledge_text(knowledge));
        }
        self.announced = outcome;
        self.news.extend([line].into_iter().chain(certified_news));
        Ok(())
    }

    /// `red (you)`, `blue (computer)`, or with no computer just `red`.
    fn name(&self, player: Player) -> String {
        let seat = match (self.people.contains(&player), self.people.len()) {
            (false, _) => " (computer)",
            (true, 1) => " (you)",
            (true, _) => "",
        };
        player_name(self.game, player) + seat
    }

    fn tell_news(&mut self) -> Result<(), Error> {
        self.learning.messages.drain(..).chain(self.news.drain(..)).try_for_each(|line| self.console.say(&line))
    }

    fn show(&mut self) -> Result<(), Error> {
        let position = self.timeline.position();
        let recent = self.timeline.turns().pop().map_or(Vec::new(), |turn| self.timeline.edges(turn));
        self.say(format!("\n{}\n", board_text(self.game, &position, &recent, self.console.paint())))?;
        self.news.extend(self.game.end(&position).map(|end| self.end_text(end)));
        self.tell_news()
    }

    fn end_text(&self, end: End) -> String {
        let (game, coloring) = (self.game, *self.timeline.position().coloring());
        let cause = match end.reason {
            EndReason::Completed(player) => {
                let copies = game.colors().iter().map(|&color| (color, game.completed_edges(&coloring, color)));
                let (color, edges) = copies.max_by_key(|(_, edges)| edges.len()).expect("a game has a color");
                format!("{} completed a {}: {edges}", self.name(player), target_noun(game, color))
            }
            EndReason::FullBoard => "the board is full".into(),
            _ => "no legal edge is left".into(),
        };
        let result = match end.loser {
            None if game.score().is_some() => {
                game.final_value(&self.timeline.position()).map(words::value).unwrap_or_default()
            }
            None => "it is a draw".into(),
            Some(loser) if game.players().len() == 3 => format!("{} loses", self.name(loser)),
            Some(loser) => format!("{} wins", self.name(game.next_player(loser))),
        };
        format!("{}. {}.", capitalized(&cause), capitalized(&result))
    }

    /// Asks until a line changes the game or ends the session.
    fn person_acts(&mut self) -> Result<Next, Error> {
        let position = self.timeline.position();
        let prompt = match (self.game.end(&position), position.turn().taken) {
            (Some(_), _) => "new, undo or quit> ".into(),
            (None, 0) => format!("{}> ", self.name(position.mover())),
            (None, _) => format!("{}, in mid-turn> ", self.name(position.mover())),
        };
        loop {
            let next = self.console.ask(&prompt)?.map_or(Ok(Next::Quit), |line| self.obey(&line, &position))?;
            if next != Next::Ask {
                return Ok(next);
            }
        }
    }

    fn obey(&mut self, line: &str, position: &Position) -> Result<Next, Error> {
        let is_person = |player: Player| self.people.contains(&player);
        let line = line.split('#').next().unwrap_or_default().trim();
        let reply = match line.to_ascii_lowercase().as_str() {
            "" => return Ok(Next::Ask),
            "quit" | "q" | "exit" => return Ok(Next::Quit),
            "board" => return Ok(Next::Proceed),
            "undo" | "u" if self.timeline.undo(is_person) => return Ok(Next::Proceed),
            "redo" if self.timeline.redo(is_person) => return Ok(Next::Proceed),
            "undo" | "u" => "There is no move of yours to take back.".into(),
            "redo" => "There is no move to play again.".into(),
            "new" => {
                self.record.iter_mut().for_each(|record| record.set_aside(&self.timeline.record_text()));
                self.timeline = Timeline::new(self.game, &self.timeline.position_after(0), &self.opening);
                self.announced = None;
                return Ok(Next::Proceed);
            }
            "help" | "?" => format!("{}\n{HELP}", self.how_to_move()),
            _ if self.game.end(position).is_some() => "The game is over.".into(),
            "hint" | "h" => {
                self.helped_in = Some(*position);
                let (step, knowledge) = self.computer.hint(position)?;
                format!("Try {}. {}", self.game.record_text(position, &[step]), knowledge_text(knowledge))
            }
            "values" | "v" => self.values_text(position)?,
            _ => match self.read_turns(line, position) {
                Ok(steps) => return self.play_typed(&steps),
                // The place in a list of turns means nothing at a prompt.
                Err(error) => format!("{}. Try again, or type help.", capitalized(error.cause())),
            },
        };
        self.say(reply).map(|()| Next::Ask)
    }

    /// As `--moves` reads a list, but `A B` is an edge too, and a turn that still owes edges stays open.
    fn read_turns(&self, line: &str, position: &Position) -> Result<Vec<Move>, InputError> {
        let read = |text: &str| self.game.read_record(position, text);
        let joined = line.split_whitespace().collect::<Vec<_>>().join("-");
        read(line).or_else(|error| {
            [format!("{line}+"), joined.clone(), joined + "+"].iter().find_map(|text| read(text).ok()).ok_or(error)
        })
    }

    fn play_typed(&mut self, steps: &[Move]) -> Result<Next, Error> {
        let first = self.timeline.position();
        let trial = Timeline::new(self.game, &first, steps);
        if steps.is_empty() || (0..steps.len()).any(|at| !self.people.contains(&trial.position_after(at).mover())) {
            return self.say(format!("That is not one turn. {}", self.how_to_move())).map(|()| Next::Ask);
        }
        for &step in steps {
            if self.helped_in != Some(first) && self.people.len() < self.game.players().len() {
                self.computer.observe(&self.timeline.position(), step)?;
            }
            self.timeline.play(step);
        }
        Ok(Next::Proceed)
    }

    fn values_text(&mut self, position: &Position) -> Result<String, Error> {
        let Some(table) = self.computer.table_for(position)? else {
            return Ok("No table holds this position, so the values are unknown. Try hint.".into());
        };
        self.helped_in = Some(*position);
        let mark = |valued: &(Move, Value)| value_mark(valued.1, position.mover());
        let row = |alike: &[(Move, Value)]| {
            let mut steps: Vec<String> =
                alike.iter().map(|&(step, _)| self.game.record_text(position, &[step])).collect();
            steps.sort();
            format!("  {:<5}{}\n", mark(&alike[0]), steps.join(" "))
        };
        let rows: String = table.moves(position)?.chunk_by(|one, next| mark(one) == mark(next)).map(row).collect();
        Ok(rows
            + match self.game.players().len() {
                _ if self.game.score().is_some() => "The score with best play after each move, your best first.",
                2 => "Win, draw or loss for you with best play, and the edges colored at the end.",
                _ => "safe: the other two together cannot make you lose. loss: they can.",
            })
    }

    /// Saves the record and what has been learned. Neither is worth ending a game for.
    fn keep(&mut self) {
        self.learning.save(&self.computer.learner.memory);
        if let Some(Err(error)) = self.record.as_ref().map(|record| record.write(&self.timeline.record_text())) {
            self.news.push(format!("The record could not be saved: {error}."));
        }
    }
}

fn knowledge_text(knowledge: Knowledge) -> String {
    match knowledge {
        Knowledge::Exact(value) => format!("By the table, {}.", words::value(value)),
        Knowledge::Proved(value) => format!("Proved by search: {}.", words::value(value)),
        Knowledge::Unknown => "Nothing is proved yet.".into(),
    }
}
