//! Lists of turns, such as `1. AB+CD 2. EF:g`.

use super::{lines, words};
use crate::error::{quoted, refuse};
use crate::{Game, InputError, Move, Position};

/// The word without a leading move number such as `12.`.
fn unnumbered(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.len() < word.len() && rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
}

/// Splits a list into turns. Space around a `+` does not end one.
fn turns(text: &str) -> Vec<String> {
    let mut turns: Vec<String> = Vec::new();
    for word in
        lines(text).flat_map(words).map(|word| unnumbered(word.trim_matches('"'))).filter(|word| !word.is_empty())
    {
        match turns.last_mut() {
            Some(turn) if turn.ends_with('+') || word.starts_with('+') => turn.push_str(word),
            Some(turn) if word.eq_ignore_ascii_case("stop") => turn.push_str("+stop"),
            _ => turns.push(word.into()),
        }
    }
    turns
}

impl Game {
    /// Reads one step for the mover: `AB`, `AB:g` or `stop`. [`Game::play`] says whether it is legal.
    pub fn read_move(&self, position: &Position, text: &str) -> Result<Move, InputError> {
        let text = text.trim();
        if text.eq_ignore_ascii_case("stop") {
            return Ok(Move::Stop);
        }
        match (text.split_once(':'), self.colors_of(position.mover())) {
            (Some((edge, color)), _) => Ok(Move::Color(edge.parse()?, color.parse()?)),
            (None, &[color]) => Ok(Move::Color(text.parse()?, color)),
            (None, _) => refuse!("colors are shared, so pick one, as in {}:r", text.parse::<crate::Edge>()?),
        }
    }

    /// One step as [`Game::read_move`] reads it.
    pub fn move_text(&self, step: Move) -> String {
        match step {
            Move::Color(edge, color) if self.shares_colors() && self.colors().len() > 1 => {
                format!("{edge}:{}", color.letter())
            }
            Move::Color(edge, _) => edge.to_string(),
            Move::Stop => "stop".into(),
        }
    }

    /// The position after a list of turns. An error names the turn, its place in the list and the reason.
    pub fn read_moves(&self, from: &Position, text: &str) -> Result<Position, InputError> {
        Ok(self.read_record(from, text)?.into_iter().fold(*from, |position, step| self.after(&position, step)))
    }

    /// The legal steps of a list of turns, with each `stop` that the list implies.
    pub fn read_record(&self, from: &Position, text: &str) -> Result<Vec<Move>, InputError> {
        let (mut position, mut record) = (*from, Vec::new());
        for (index, turn) in turns(text).iter().enumerate() {
            self.read_turn(&mut position, turn, &mut record)
                .map_err(|error| error.at(format!("move {} ({})", index + 1, quoted(turn))))?;
        }
        Ok(record)
    }

    fn read_turn(&self, position: &mut Position, text: &str, record: &mut Vec<Move>) -> Result<(), InputError> {
        let mover = position.mover();
        let too_long = || {
            InputError::new(format!(
                "the {mover} player's turn is over after {} edge(s)",
                self.turn_size(mover).most_taken() + 1
            ))
        };
        let (closed, is_open) = text.strip_suffix('+').map_or((text, false), |closed| (closed, true));
        for word in closed.split('+') {
            let step = self.read_move(position, word)?;
            if position.mover() != mover {
                return Err(if record.last() == Some(&Move::Stop) {
                    InputError::new("`stop` has ended the turn")
                } else {
                    too_long()
                });
            }
            *position = self.play(position, step)?;
            record.push(step);
        }
        let goes_on = position.mover() == mover;
        if self.end(position).is_some() {
            return Ok(());
        }
        if is_open && !goes_on {
            return Err(too_long().within("a last + leaves the turn open"));
        }
        if !is_open && goes_on {
            let hint =
                |error| InputError::new(format!("{error}: join a turn's edges with +, and end an open turn with +"));
            *position = self.play(position, Move::Stop).map_err(hint)?;
            record.push(Move::Stop);
        }
        Ok(())
    }

    /// Legal steps as a list of turns that [`Game::read_moves`] reads back.
    pub fn record_text(&self, from: &Position, record: &[Move]) -> String {
        let (mut position, mut text) = (*from, String::new());
        for &step in record {
            let next = self.after(&position, step);
            match step {
                Move::Stop if text.ends_with('+') => drop(text.pop()),
                _ => text += &self.move_text(step),
            }
            text.push(if next.mover() == position.mover() && self.end(&next).is_none() { '+' } else { ' ' });
            position = next;
        }
        text.trim_end().into()
    }
}
