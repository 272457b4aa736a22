//! The search on one thread, for callers that ask about many positions.

use super::engine::{Engine, Method, victims};
use ramsey_rules::{Coloring, Game, Outcome, Position};
use ramsey_run::{Budget, Run};

/// What a search found, and how many positions it expanded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Proved { outcome: Outcome, nodes: u64 },
    Unknown { nodes: u64 },
}

impl Verdict {
    pub fn outcome(self) -> Option<Outcome> {
        match self {
            Verdict::Proved { outcome, .. } => Some(outcome),
            Verdict::Unknown { .. } => None,
        }
    }

    pub fn nodes(self) -> u64 {
        let (Verdict::Proved { nodes, .. } | Verdict::Unknown { nodes }) = self;
        nodes
    }
}

/// Decides positions of one game, and remembers what it has proved. Without a deadline, its verdicts and node counts
/// depend only on its memory and on the calls since it was made or cleared.
pub struct Prover {
    game: Game,
    memory: u64,
    /// With the coloring that it was made for.
    engine: Option<(Engine, Coloring)>,
}

impl Prover {
    /// `memory` is the most bytes for remembered positions. They are taken only as the search needs them.
    pub fn new(game: &Game, memory: u64) -> Prover {
        Prover { game: game.clone(), memory, engine: None }
    }

    /// Forgets all that was proved.
    pub fn clear(&mut self) {
        self.engine = None;
    }

    /// The outcome of a position, finished or not, under perfect play.
    pub fn decide(&mut self, position: &Position, budget: &Budget) -> Verdict {
        let players = self.game.players().len();
        if let Some(end) = self.game.end(position) {
            let outcome = Outcome::from_forced(players, |player| end.loser == Some(player));
            return Verdict::Proved { outcome, nodes: 0 };
        }
        let victims = victims(&self.game, position);
        let engine = self.engine_for(position);
        engine.nodes = 0;
        let mut forced = [false; 3];
        for victim in victims {
            let left = Budget { nodes: budget.nodes - engine.nodes, ..budget.clone() };
            match engine.forces(position, victim, 1, Run::alone(&left)) {
                Some(is_forced) => forced[victim.index()] = is_forced,
                None => return Verdict::Unknown { nodes: engine.nodes },
            }
            if players == 2 && forced[victim.index()] {
                break;
            }
        }
        Verdict::Proved { outcome: Outcome::from_forced(players, |player| forced[player.index()]), nodes: engine.nodes }
    }

    /// Keeps the table if its keys still mean the same.
    fn engine_for(&mut self, position: &Position) -> &mut Engine {
        let coloring = position.coloring();
        let follows = |base: &Coloring| base.iter().all(|(edge, color)| coloring.color_of(edge) == Some(color));
        let engine = match self.engine.take() {
            Some((engine, base)) if matches!(engine.method, Method::Narrow(_)) && follows(&base) => (engine, base),
            last => {
                let method = Method::new(&self.game, position);
                match last.filter(|(engine, _)| engine.method.shares_keys_with(&method)) {
                    Some((engine, _)) => (Engine { method, ..engine }, *coloring),
                    None => (Engine::new(method, self.memory), *coloring),
                }
            }
        };
        &mut self.engine.insert(engine).0
    }
}
