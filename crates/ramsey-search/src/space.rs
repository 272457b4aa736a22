//! What the search and the certificate writer ask of a way to hold positions.

use super::key::{Key, Labels};
use super::worker::{Halt, Worker};
use super::writer::{Fault, Writer};
use ramsey_certificate::Body;
use ramsey_rules::{Edge, Game, Move, Player, Position, Turn};

/// What can be said of a position without trying its moves.
pub(super) enum Glance {
    /// The game is over, with this loser or none.
    Ended(Option<Player>),
    /// The mover wins by completing a target with this move.
    Completes(Move),
    /// Both players have the same moves, and whoever has none loses.
    Impartial,
    Open,
}

/// The moves of a position that are worth trying.
#[derive(Default)]
pub(super) struct Choices {
    /// The most promising first. None ends the game against the mover at once.
    pub moves: Vec<Move>,
    /// Edges that were left out, each with one that is at least as good and was still in at that point.
    pub dismissed: Vec<(Edge, Edge)>,
}

pub(super) trait Space: Sync + Sized {
    /// A position that holds no target that counts.
    type Node: Default;
    /// One thread's room to work in.
    type Scratch;

    fn game(&self) -> &Game;
    fn scratch(&self) -> Self::Scratch;
    fn key_width(&self) -> usize;

    /// The position must follow from the one that the space was made for.
    fn node(&self, position: &Position) -> Self::Node;
    fn turn(&self, node: &Self::Node) -> Turn;
    /// The number of edges that are still in play.
    fn size(&self, node: &Self::Node) -> usize;
    /// Whether one of two players is sure to lose.
    fn is_decisive(&self, node: &Self::Node) -> bool;

    /// The legal moves that complete no target, in the order of certificates.
    fn safe_moves(&self, node: &Self::Node) -> Vec<Move>;
    /// Sets `child` to the position after one of those.
    fn play(&self, node: &Self::Node, step: Move, child: &mut Self::Node);

    fn key(&self, node: &Self::Node, scratch: &mut Self::Scratch) -> (Key, Labels);
    fn glance(&self, node: &Self::Node) -> Glance;
    /// The player, if any, whom counting shows to win a position that a glance found open.
    fn count(&self, node: &Self::Node, scratch: &mut Self::Scratch) -> Option<Player>;
    /// Writes the plan and the duel that the latest count found.
    fn write_count(&self, scratch: &mut Self::Scratch, body: &mut Body);
    /// For the node of the latest count, when the others try to make `victim` lose.
    fn choose(&self, node: &Self::Node, victim: Player, scratch: &mut Self::Scratch, choices: &mut Choices);

    /// Whether the mover loses a position that a glance found impartial.
    fn mover_loses(worker: &mut Worker<Self>, node: &Self::Node, may_defer: bool) -> Result<bool, Halt>;
    /// The moves of such a position that might win, the most promising first.
    fn impartial_moves(worker: &mut Worker<Self>, node: &Self::Node) -> Vec<Move>;
    /// Writes the proof of such a position's nimber.
    fn write_impartial(writer: &mut Writer<Self>, node: &Self::Node) -> Result<(), Fault>;
}
