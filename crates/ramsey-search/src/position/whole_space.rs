//! Positions as the rules hold them, for games with too many edges or copies for a [`ResidualSpace`](super::ResidualSpace).

use super::horizon::{Room, end_within};
use super::space::{Space, StaticVerdict};
use crate::transposition::{Labels, SearchKey};
use ramsey_rules::symmetry::{Labeler, WideKey};
use ramsey_rules::{Color, Coloring, Game, Move, Player, Position, Turn};

pub struct WholeSpace {
    game: Game,
    labeler: Labeler,
    key_width: usize,
}

/// A position and the horizon.
pub struct Whole(pub Position, Option<u16>);

impl Default for Whole {
    fn default() -> Whole {
        Whole(Position::trusted(Coloring::default(), Turn::of(Player::First)), None)
    }
}

impl WholeSpace {
    pub fn new(game: &Game, has_horizons: bool) -> WholeSpace {
        let labeler = Labeler::new(game);
        let key_width = SearchKey::width_in(game, game.edges().len() * game.colors().len().min(2), has_horizons);
        WholeSpace { game: game.clone(), labeler, key_width }
    }

    fn completes(&self, position: &Position, step: Move) -> bool {
        matches!(step, Move::Color(edge, color) if self.game.completes(position.coloring(), edge, color))
    }
}

impl Space for WholeSpace {
    type Node = Whole;
    type Labeler = Labeler;

    fn game(&self) -> &Game {
        &self.game
    }

    fn labeler(&self) -> Labeler {
        self.labeler.clone()
    }

    fn key_width(&self) -> usize {
        self.key_width
    }

    fn node(&self, position: &Position, horizon: Option<u16>) -> Whole {
        Whole(*position, horizon)
    }

    fn turn(&self, node: &Whole) -> Turn {
        node.0.turn()
    }

    fn size(&self, node: &Whole) -> usize {
        self.game.edges().len() - node.0.layer()
    }

    fn is_decisive(&self, node: &Whole) -> bool {
        self.game.players().len() == 2 && !self.game.allows_draw() && node.1.is_none()
    }

    fn safe_moves(&self, node: &Whole) -> Vec<Move> {
        self.game.moves(&node.0).into_iter().filter(|&step| !self.completes(&node.0, step)).collect()
    }

    fn play(&self, node: &Whole, step: Move, child: &mut Whole) {
        *child = Whole(self.game.after(&node.0, step), node.1);
    }

    fn key(&self, node: &Whole, labeler: &mut Labeler) -> (SearchKey, Labels) {
        let (key, relabeling): (WideKey, _) = labeler.canonical(node.0.coloring());
        let vertices = std::array::from_fn(|vertex| relabeling.vertex(vertex) as u8);
        let labels = Labels { vertices, colors: Color::ALL.map(|color| relabeling.color(color) as u8) };
        let key = SearchKey::new(key.0, self.key_width, SearchKey::context_of(node.0.turn(), false));
        (key.with_room(Room::of(&node.0, node.1, self.size(node)).edges().unwrap_or(0), self.key_width), labels)
    }

    fn verdict(&self, node: &Whole) -> StaticVerdict {
        if let Some(loser) = end_within(&self.game, &node.0, node.1) {
            return StaticVerdict::Ended(loser);
        }
        if !self.game.goal().rewards_completion() {
            return StaticVerdict::Open;
        }
        let completing = self.game.moves(&node.0).into_iter().find(|&step| self.completes(&node.0, step));
        completing.map_or(StaticVerdict::Open, StaticVerdict::Completes)
    }
}
