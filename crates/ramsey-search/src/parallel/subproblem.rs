//! A question that any rank can work on.

use ramsey_certificate::Part;
use ramsey_rules::{Coloring, Edge, Player, Position, Turn};

/// Can the others force `victim` to lose, with at most `horizon` edges on the board?
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Question {
    pub victim: Player,
    pub horizon: Option<u16>,
}

impl From<Part> for Question {
    fn from(part: Part) -> Question {
        Question { victim: part.player, horizon: part.horizon }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subproblem {
    pub id: usize,
    pub position: Position,
    pub question: Question,
    /// For each thread, before it is given back to be split.
    pub nodes: u64,
}

impl Subproblem {
    /// For another rank of the same job.
    pub fn to_bytes(self) -> Vec<u8> {
        let Turn { player, taken } = self.position.turn();
        let (victim, horizon) = (self.question.victim as u64, self.question.horizon.map_or(u64::MAX, u64::from));
        let head = [self.id as u64, self.nodes, victim, horizon, player as u64, taken.into()];
        let edges =
            self.position.coloring().iter().flat_map(|(edge, color)| [edge.ends().0, edge.ends().1, color.index()]);
        head.into_iter().flat_map(u64::to_le_bytes).chain(edges.map(|number| number as u8)).collect()
    }

    /// Reads what [`Subproblem::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Subproblem {
        let (head, edges) = bytes.split_at(48);
        let [id, nodes, victim, horizon, player, taken] =
            std::array::from_fn(|word| u64::from_le_bytes(head.as_chunks().0[word]));
        let colored =
            |&[u, v, color]: &[u8; 3]| (Edge::new(u.into(), v.into()), ramsey_rules::Color::ALL[color as usize]);
        let coloring: Coloring = edges.as_chunks().0.iter().map(colored).collect();
        let position = Position::trusted(coloring, Turn { player: Player::ALL[player as usize], taken: taken as u16 });
        let question = Question { victim: Player::ALL[victim as usize], horizon: horizon.try_into().ok() };
        Subproblem { id: id as usize, position, question, nodes }
    }
}
