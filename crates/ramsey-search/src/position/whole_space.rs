//! Positions as the rules hold them, for games with too many edges or copies for a [`ResidualSpace`](super::ResidualSpace).

use super::space::{Space, StaticVerdict};
use crate::transposition::{Labels, SearchKey};
use ramsey_rules::symmetry::{Labeler, WideKey};
use ramsey_rules::{Color, Coloring, Game, Move, Player, Position, Turn};

pub struct WholeSpace {
    game: Game,
    labeler: Labeler,
}

pub struct Whole(pub Position);

impl Default for Whole {
    fn default() -> Whole {
        Whole(Position::trusted(Coloring::default(), Turn::of(Player::First)))
    }
}

impl WholeSpace {
    pub fn new(game: &Game) -> WholeSpace {
        WholeSpace { game: game.clone(), labeler: Labeler::new(game) }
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
        self.labeler.key_words()
    }

    fn node(&self, position: &Position) -> Whole {
        Whole(*position)
    }

    fn turn(&self, node: &Whole) -> Turn {
        node.0.turn()
    }

    fn size(&self, node: &Whole) -> usize {
        self.game.edges().len() - node.0.layer()
    }

    fn is_decisive(&self, _: &Whole) -> bool {
        self.game.players().len() == 2 && !self.game.allows_draw()
    }

    fn safe_moves(&self, node: &Whole) -> Vec<Move> {
        self.game.moves(&node.0).into_iter().filter(|&step| !self.completes(&node.0, step)).collect()
    }

    fn play(&self, node: &Whole, step: Move, child: &mut Whole) {
        child.0 = self.game.after(&node.0, step);
    }

    fn key(&self, node: &Whole, labeler: &mut Labeler) -> (SearchKey, Labels) {
        let (key, relabeling): (WideKey, _) = labeler.canonical(node.0.coloring());
        let vertices = std::array::from_fn(|vertex| relabeling.vertex(vertex) as u8);
        let labels = Labels { vertices, colors: Color::ALL.map(|color| relabeling.color(color) as u8) };
        (SearchKey::new(key.0, self.key_width(), SearchKey::context_of(node.0.turn(), false)), labels)
    }

    fn verdict(&self, node: &Whole) -> StaticVerdict {
        if let Some(end) = self.game.end(&node.0) {
            return StaticVerdict::Ended(end.loser);
        }
        if !self.game.goal().rewards_completion() {
            return StaticVerdict::Open;
        }
        let completing = self.game.moves(&node.0).into_iter().find(|&step| self.completes(&node.0, step));
        completing.map_or(StaticVerdict::Open, StaticVerdict::Completes)
    }
}
