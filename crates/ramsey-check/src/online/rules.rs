//! The proof of one position: that Builder wins within some rounds, or that Painter survives them.

use std::sync::Arc;

use super::game::Game;
use super::position::{CAPACITY, Position, edges, unpacked};
use super::reach::{Reach, Reaches};
use crate::cancel::Cancellation;
use crate::error::{Error, Result, reject, require};
use crate::game::bit;
use crate::{stream::Stream, words};

#[derive(Clone, Copy)]
pub enum Player {
    /// His first edge is given apart from the proofs.
    Builder {
        opening: Option<(usize, usize)>,
    },
    Painter,
}

/// The positions of one number of rounds, each as its edges.
#[derive(Default)]
pub struct Layer {
    pub bytes: Vec<u8>,
    pub ends: Vec<usize>,
}

impl Layer {
    pub fn get(&self, index: usize) -> Option<&[u8]> {
        let end = *self.ends.get(index)?;
        Some(&self.bytes[index.checked_sub(1).map_or(0, |before| self.ends[before])..end])
    }
}

/// Each color's reach in a position where none holds its target.
struct Outlook {
    reaches: Vec<Reach>,
    rounds: usize,
}

impl Outlook {
    /// Whether a copy through the pair leaves Builder the rounds in which Painter uses the other colors.
    fn is_live(&self, pair: (usize, usize), color: usize) -> bool {
        let others = self.reaches.iter().enumerate().filter(|&(other, _)| other != color);
        self.reaches[color].at(pair) + others.map(|(_, reach)| reach.need() - 1).sum::<usize>() <= self.rounds
    }

    /// Whether the pair can come to complete every color in time.
    fn can_be_last(&self, pair: (usize, usize)) -> bool {
        self.reaches.iter().map(|reach| reach.at(pair) - 1).sum::<usize>() < self.rounds
    }
}

/// One thread's means of checking.
pub struct Rules<'a> {
    game: &'a Game,
    reaches: Vec<Reaches<'a>>,
    cancellation: Arc<Cancellation>,
}

impl<'a> Rules<'a> {
    pub fn new(game: &'a Game, memory: usize, cancellation: Arc<Cancellation>) -> Self {
        let reaches = game.targets.iter().map(|family| Reaches::new(family, memory / game.targets.len())).collect();
        Rules { game, reaches, cancellation }
    }

    /// `next` holds what may be cited, which is to be proved for one round fewer.
    pub fn check(
        &mut self,
        (player, position, rounds): (Player, &Position, usize),
        next: &Layer,
        proof: &mut Stream,
    ) -> Result<()> {
        self.cancellation.try_tick()?;
        let (checked, claim) = match player {
            Player::Builder { opening } => (self.builder(position, rounds, opening, next, proof), "Builder wins in"),
            Player::Painter => (self.painter(position, rounds, next, proof), "Painter survives"),
        };
        checked.map_err(|error| match error {
            Error::DoesNotProve(reason) => {
                let rounds = words::counted(rounds, "round");
                Error::DoesNotProve(format!("in the proof that {claim} {rounds} from {position}: {reason}"))
            }
            _ => error,
        })
    }

    fn builder(
        &mut self,
        position: &Position,
        rounds: usize,
        opening: Option<(usize, usize)>,
        next: &Layer,
        proof: &mut Stream,
    ) -> Result<()> {
        require!(rounds > 0, "he has no round left");
        let edge = opening.map_or_else(|| proof.bytes(2).map(|ends| (ends[0].into(), ends[1].into())), Ok)?;
        require!(position.free_pairs(self.game.board.as_ref()).any(|free| free == edge), "his edge is not free");
        for (color, family) in self.game.targets.iter().enumerate() {
            let mut after = position.clone();
            after.add(edge.0, edge.1, color);
            let is_won = match self.cited(next, proof)? {
                None => family.is_held_by(&after.rows[color], &self.cancellation)?,
                Some(lemma) => {
                    lemma.rows.iter().flatten().zip(after.rows.iter().flatten()).all(|(part, all)| part & !all == 0)
                }
            };
            require!(is_won, "{} {} holds neither the target nor a lemma", words::COLORS[color], name(edge));
        }
        Ok(())
    }

    fn painter(&mut self, position: &Position, rounds: usize, next: &Layer, proof: &mut Stream) -> Result<()> {
        let (outlook, colors) = (self.outlook(position, rounds, None)?, self.game.targets.len());
        for edge in position.free_pairs(self.game.board.as_ref()) {
            let Some(color) = (proof.number()? as usize).checked_sub(1) else {
                require!((0..colors).any(|color| !outlook.is_live(edge, color)), "{} has no reply", name(edge));
                continue;
            };
            require!(color < colors && rounds > 0, "the reply to {} has no color or no round", name(edge));
            let mut after = position.clone();
            after.add(edge.0, edge.1, color);
            let (reply, before) = (|| format!("{} {}", words::COLORS[color], name(edge)), Some((&outlook, color)));
            let Some(lemma) = self.cited(next, proof)? else {
                let outlook = self.outlook(&after, rounds - 1, before)?;
                let is_safe = !after.free_pairs(self.game.board.as_ref()).any(|pair| outlook.can_be_last(pair));
                require!(is_safe, "after {} the targets are still within reach", reply());
                continue;
            };
            let forgotten = [0, 1, 2].map(|own| std::array::from_fn(|v| after.rows[own][v] & !lemma.rows[own][v]));
            if forgotten != [[0; CAPACITY]; 3] {
                let outlook = self.outlook(&after, rounds - 1, before)?;
                let is_dead = (0..colors).all(|own| edges(&forgotten[own]).all(|edge| !outlook.is_live(edge, own)));
                require!(is_dead, "after {} the lemma lacks an edge that is live", reply());
            }
        }
        Ok(())
    }

    /// `before` has the outlook without the last edge, and that edge's color.
    fn outlook(&mut self, position: &Position, rounds: usize, before: Option<(&Outlook, usize)>) -> Result<Outlook> {
        let (targets, mut reaches) = (&self.game.targets, Vec::with_capacity(3));
        for (color, family) in targets.iter().enumerate() {
            let alike = targets.iter().take_while(|&other| other != family).count();
            reaches.push(match before {
                Some((outlook, changed)) if changed != color => outlook.reaches[color].clone(),
                _ => self.reaches[alike].of(&position.rows[color], &self.cancellation)?,
            });
            require!(reaches[color].need() > 0, "{} holds its target in {position}", words::COLORS[color]);
        }
        Ok(Outlook { reaches, rounds })
    }

    /// Reads a citation, if one comes, and returns the image of its lemma under a symmetry of the game.
    fn cited(&self, next: &Layer, proof: &mut Stream) -> Result<Option<Position>> {
        let Some(index) = (proof.number()? as usize).checked_sub(1) else { return Ok(None) };
        let Some(lemma) = next.get(index) else { reject!("it cites lemma {index}, and there is none such") };
        let (targets, board) = (&self.game.targets, self.game.board.as_ref());
        let highest = lemma.chunks(2).map(|edge| unpacked(edge).1 + 1).max().unwrap_or(0);
        let maps = proof.bytes(targets.len() + board.map_or(highest, |board| board.0))?;
        let (colors, vertices) = maps.split_at(targets.len());
        let keeps_targets = || colors.iter().zip(targets).all(|(&image, own)| targets[usize::from(image)] == *own);
        require!(is_one_to_one(colors, targets.len()) && keeps_targets(), "a map of colors is no symmetry");
        let image = |vertex: usize| usize::from(vertices[vertex]);
        let keeps_board = |(order, rows): &super::position::Board| {
            (0..*order).all(|v| crate::game::members(rows[v]).all(|u| rows[image(v)] & bit(image(u)) != 0))
        };
        let is_symmetry =
            is_one_to_one(vertices, board.map_or(CAPACITY, |board| board.0)) && board.is_none_or(keeps_board);
        require!(is_symmetry, "a map of vertices is no symmetry");
        let mut placed = Position::empty(board);
        lemma.chunks(2).map(unpacked).for_each(|(u, v, color)| placed.add(image(u), image(v), colors[color].into()));
        Ok(Some(placed))
    }
}

fn name((u, v): (usize, usize)) -> String {
    words::pair(u, v)
}

fn is_one_to_one(images: &[u8], bound: usize) -> bool {
    images.iter().all(|&image| usize::from(image) < bound)
        && images.iter().fold(0, |seen, &image| seen | bit(image.into())).count_ones() as usize == images.len()
}
