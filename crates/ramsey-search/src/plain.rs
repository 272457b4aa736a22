//! Positions as the rules hold them, for games with too many edges or copies for a [`Frame`](super::frame::Frame).

use super::key::{Key, Labels};
use super::space::{Choices, Glance, Space};
use super::worker::{Halt, Worker};
use super::writer::{Fault, Writer};
use ramsey_certificate::Body;
use ramsey_rules::symmetry::{Labeler, WideKey};
use ramsey_rules::{Color, Coloring, Game, Move, Player, Position, Turn};
use std::cmp::Reverse;

pub(super) struct Plain {
    game: Game,
    labeler: Labeler,
}

pub(super) struct Node(Position);

impl Default for Node {
    fn default() -> Node {
        Node(Position::trusted(Coloring::default(), Turn::of(Player::First)))
    }
}

impl Plain {
    pub fn new(game: &Game) -> Plain {
        Plain { game: game.clone(), labeler: Labeler::new(game) }
    }

    fn completes(&self, position: &Position, step: Move) -> bool {
        matches!(step, Move::Color(edge, color) if self.game.completes(position.coloring(), edge, color))
    }
}

impl Space for Plain {
    type Node = Node;
    type Scratch = Labeler;

    fn game(&self) -> &Game {
        &self.game
    }

    fn scratch(&self) -> Labeler {
        self.labeler.clone()
    }

    fn key_width(&self) -> usize {
        self.labeler.key_words()
    }

    fn node(&self, position: &Position) -> Node {
        Node(*position)
    }

    fn turn(&self, node: &Node) -> Turn {
        node.0.turn()
    }

    fn size(&self, node: &Node) -> usize {
        self.game.edges().len() - node.0.layer()
    }

    fn is_decisive(&self, _: &Node) -> bool {
        self.game.players().len() == 2 && !self.game.allows_draw()
    }

    fn safe_moves(&self, node: &Node) -> Vec<Move> {
        self.game.moves(&node.0).into_iter().filter(|&step| !self.completes(&node.0, step)).collect()
    }

    fn play(&self, node: &Node, step: Move, child: &mut Node) {
        child.0 = self.game.after(&node.0, step);
    }

    fn key(&self, node: &Node, labeler: &mut Labeler) -> (Key, Labels) {
        let (key, relabeling): (WideKey, _) = labeler.canonical(node.0.coloring());
        let vertices = std::array::from_fn(|vertex| relabeling.vertex(vertex) as u8);
        let labels = Labels { vertices, colors: Color::ALL.map(|color| relabeling.color(color) as u8) };
        (Key::new(key.0, self.key_width(), Key::context_of(node.0.turn(), false)), labels)
    }

    fn glance(&self, node: &Node) -> Glance {
        if let Some(end) = self.game.end(&node.0) {
            return Glance::Ended(end.loser);
        }
        if !self.game.goal().rewards_completion() {
            return Glance::Open;
        }
        let completing = self.game.moves(&node.0).into_iter().find(|&step| self.completes(&node.0, step));
        completing.map_or(Glance::Open, Glance::Completes)
    }

    fn count(&self, _: &Node, _: &mut Labeler) -> Option<Player> {
        None
    }

    fn write_count(&self, _: &mut Labeler, _: &mut Body) {
        unreachable!("counting settles no plain position")
    }

    fn choose(&self, node: &Node, _: Player, _: &mut Labeler, choices: &mut Choices) {
        let (game, coloring) = (&self.game, node.0.coloring());
        let mut moves = self.safe_moves(node);
        let next = game.next_player(node.0.mover()).color();
        let is_last_edge = game.turn_after_edge(node.0.turn()).player != node.0.mover();
        let blocks = |step: &Move| matches!(*step, Move::Color(edge, _) if game.completes(coloring, edge, next));
        if game.goal().rewards_completion() && !game.shares_colors() && is_last_edge && moves.iter().any(blocks) {
            moves.retain(blocks);
        }
        // Edges near colored ones make and stop threats, and leave the fewest classes of positions.
        let degree = |color: Color, vertex: usize| coloring.edges(color).neighbors(vertex).count_ones();
        let nearness = |step: &Move| match *step {
            Move::Color(edge, own) => {
                let (u, v) = edge.ends();
                let near = |color: Color| degree(color, u) + degree(color, v);
                2 * near(own) + Color::ALL.into_iter().map(near).sum::<u32>()
            }
            Move::Stop if game.goal().rewards_completion() => 0,
            Move::Stop => u32::MAX,
        };
        moves.sort_by_cached_key(|step| Reverse(nearness(step)));
        *choices = Choices { moves, dismissed: Vec::new() };
    }

    fn mover_loses(_: &mut Worker<Self>, _: &Node, _: bool) -> Result<bool, Halt> {
        unreachable!("a glance at a plain position does not find it impartial")
    }

    fn impartial_moves(_: &mut Worker<Self>, _: &Node) -> Vec<Move> {
        unreachable!("a glance at a plain position does not find it impartial")
    }

    fn write_impartial(_: &mut Writer<Self>, _: &Node) -> Result<(), Fault> {
        unreachable!("a glance at a plain position does not find it impartial")
    }
}
