//! Certificates of the game of Builder and Painter, as in `docs/online-format.md` of the repository.
//!
//! | Module | Job |
//! | --- | --- |
//! | `game` | Reads the game, the start and the claim |
//! | `position` | Colored graphs, and the edges that Builder may draw |
//! | `family` | Whether a graph holds a member of a target, or is part of one |
//! | `reach` | The fewest edges that a color lacks of a copy through each pair |
//! | `rules` | Checks the proof of one position |
//! | `layers` | Sees that every position that is cited has a proof, with one round fewer |

mod family;
mod game;
mod layers;
mod position;
mod reach;
mod rules;

use crate::cancel::Cancellation;
use crate::error::{Result, require};
use crate::{Options, stream::Stream, words};
use game::Game;
use rules::Player;

/// A certificate of Builder and Painter whose claim is proved. Only [`check_any`](crate::check_any) makes one.
#[derive(Clone, Debug)]
pub struct VerifiedOnline {
    header: String,
    game: Game,
    pub(crate) digest: [u8; 32],
    lemmas: u64,
    opening: Option<(usize, usize)>,
}

impl VerifiedOnline {
    /// The header's lines as read, each closed by LF, without the empty line that follows them.
    pub fn header(&self) -> &str {
        &self.header
    }

    /// The further rounds under best play, or `None` if Painter can last until the board is full.
    pub fn rounds(&self) -> Option<usize> {
        self.game.rounds
    }

    /// An edge with which Builder wins in that many rounds, such as `AB`.
    pub fn opening(&self) -> Option<String> {
        self.opening.map(|(u, v)| words::pair(u, v))
    }

    /// The SHA-256 of the uncompressed header and body, in hex.
    pub fn digest(&self) -> String {
        words::hex(&self.digest)
    }

    /// The number of positions that are proved, for both players.
    pub fn lemmas(&self) -> u64 {
        self.lemmas
    }

    /// One sentence that says how long what game lasts.
    pub fn describe(&self) -> String {
        let game = &self.game;
        let targets =
            game.targets.iter().zip(words::COLORS).map(|(family, color)| format!("{color} {}", family.name()));
        let targets = Vec::from_iter(targets).join(" or ");
        let board = game.board.map(|(order, rows)| format!(" on {}", words::graph(order, &rows))).unwrap_or_default();
        match game.rounds {
            Some(rounds) => {
                let rounds = words::counted(rounds, "round");
                format!("Builder forces {targets}{board} in {rounds} and no fewer, from {}.", game.start)
            }
            None => format!("Painter avoids {targets}{board} until the board is full, from {}.", game.start),
        }
    }
}

/// All but the digest.
pub(crate) fn replay(header: String, stream: &mut Stream, options: &Options) -> Result<VerifiedOnline> {
    let (game, cancellation) = (Game::read(&header)?, options.cancellation());
    let (mut lemmas, mut opening) = (0, None);
    match game.rounds {
        None => check_coloring(&game, stream, &cancellation)?,
        Some(rounds) => {
            let bytes = stream.bytes(2)?;
            let edge = (usize::from(bytes[0]), usize::from(bytes[1]));
            lemmas += layers::check(&game, Player::Builder { opening: Some(edge) }, rounds, stream, options)?;
            lemmas += layers::check(&game, Player::Painter, rounds - 1, stream, options)?;
            opening = Some(edge);
        }
    }
    Ok(VerifiedOnline { header, game, digest: [0; 32], lemmas, opening })
}

/// Painter lasts by following one coloring of the whole board.
fn check_coloring(game: &Game, stream: &mut Stream, cancellation: &Cancellation) -> Result<()> {
    let mut full = game.start.clone();
    for (u, v) in game.start.free_pairs(game.board.as_ref()) {
        let color = usize::from(stream.bytes(1)?[0]);
        require!(color < game.targets.len(), "Painter's coloring has the color {color}, which the game has not");
        full.add(u, v, color);
    }
    for (color, family) in game.targets.iter().enumerate() {
        let is_held = family.is_held_by(&full.rows[color], cancellation)?;
        require!(!is_held, "Painter's coloring of the board holds the {} target", words::COLORS[color]);
    }
    Ok(())
}
