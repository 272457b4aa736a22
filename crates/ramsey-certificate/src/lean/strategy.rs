//! One part of a checked certificate, as a list of positions that each have a proof.
//!
//! A proof does not say where it ends, so reading one takes playing it through.

use ramsey_rules::MAX_VERTICES;
use std::collections::HashMap;

/// A longer proof becomes an entry of its own: the kernel copies what is left of a proof at every step.
const MOST_NESTED_STEPS: usize = 256;

#[derive(Clone, Copy)]
pub struct Sim {
    pub vertices: usize,
    /// Whether a turn may color more than one edge.
    pub plus: bool,
}

impl Sim {
    fn pairs(self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.vertices).flat_map(|v| (0..v).map(move |u| (u, v)))
    }
}

#[derive(Clone, Copy, Default)]
pub struct Position {
    /// For each vertex and player, the neighbors in that player's color.
    pub neighbors: [[u32; 2]; MAX_VERTICES],
    pub mover: usize,
    pub taken: bool,
}

impl Position {
    fn is_free(&self, (u, v): (usize, usize)) -> bool {
        (self.neighbors[u][0] | self.neighbors[u][1]) >> v & 1 == 0
    }

    fn paint(&mut self, (u, v): (usize, usize), player: usize) {
        self.neighbors[u][player] |= 1 << v;
        self.neighbors[v][player] |= 1 << u;
    }

    fn passed(self) -> Position {
        Position { mover: 1 - self.mover, taken: false, ..self }
    }

    fn stage(&self) -> (u32, usize, bool) {
        (self.neighbors.as_flattened().iter().map(|row| row.count_ones()).sum(), self.mover, self.taken)
    }
}

pub enum Step {
    EveryMove,
    Cite { entry: u32, map: Box<[u8]> },
    Stop,
    Color(u8, u8),
    FullBoard,
}

pub struct Entry {
    pub position: Position,
    pub proof: Vec<Step>,
}

/// Each proof cites only earlier entries, and the last entry is the start.
pub struct Strategy(pub Vec<Entry>);

impl Strategy {
    /// Takes one part off the front of `body`, which the checker must have accepted.
    pub fn read(game: Sim, body: &mut &[u8]) -> Strategy {
        let mut reader = Reader { game, body, entries: Vec::new(), lemmas: HashMap::new() };
        while reader.number() == 1 {
            let position = reader.position();
            let entry = reader.entry(position);
            reader.lemmas.entry(position.stage()).or_default().push(entry);
        }
        reader.entry(Position::default());
        *body = reader.body;
        Strategy(reader.entries)
    }
}

struct Reader<'a> {
    game: Sim,
    body: &'a [u8],
    entries: Vec<Entry>,
    /// For each stage, the entries that are lemmas of the certificate.
    lemmas: HashMap<(u32, usize, bool), Vec<u32>>,
}

impl<'a> Reader<'a> {
    fn bytes(&mut self, count: usize) -> &'a [u8] {
        self.body.split_off(..count).expect("a checked body is whole")
    }

    fn number(&mut self) -> usize {
        let length = 1 + self.body.iter().take_while(|&&byte| byte >= 0x80).count();
        self.bytes(length).iter().rfold(0, |number, &byte| number << 7 | usize::from(byte & 0x7f))
    }

    fn position(&mut self) -> Position {
        let mut position = Position { mover: self.number(), taken: self.number() == 1, ..Position::default() };
        let cells = self.bytes(self.game.pairs().count().div_ceil(4));
        for (i, pair) in self.game.pairs().enumerate() {
            if let Some(player) = (cells[i / 4] >> (2 * (i % 4)) & 3).checked_sub(1) {
                position.paint(pair, player.into());
            }
        }
        position
    }

    fn entry(&mut self, position: Position) -> u32 {
        let mut proof = Vec::new();
        self.proof(position, &mut proof);
        self.add(position, proof)
    }

    fn add(&mut self, position: Position, proof: Vec<Step>) -> u32 {
        self.entries.push(Entry { position, proof });
        self.entries.len() as u32 - 1
    }

    fn proof(&mut self, position: Position, steps: &mut Vec<Step>) {
        let mut free = self.game.pairs().filter(|&pair| position.is_free(pair)).peekable();
        if free.peek().is_none() {
            return steps.push(Step::FullBoard);
        }
        match self.number() {
            0 => {
                steps.push(Step::EveryMove);
                free.for_each(|pair| self.proof_after(position, pair, steps));
                if position.taken {
                    self.nested_proof(position.passed(), steps);
                }
            }
            1 => {
                let back = self.number();
                let entry = *self.lemmas[&position.stage()].iter().nth_back(back).expect("a checked lemma exists");
                steps.push(Step::Cite { entry, map: self.bytes(self.game.vertices).into() });
            }
            2 => {
                steps.push(Step::Stop);
                self.nested_proof(position.passed(), steps);
            }
            step => {
                let (u, v) = self.game.pairs().nth(step - 16).expect("a checked move is on the board");
                steps.push(Step::Color(u as u8, v as u8));
                self.proof_after(position, (u, v), steps);
            }
        }
    }

    fn proof_after(&mut self, mut position: Position, (u, v): (usize, usize), steps: &mut Vec<Step>) {
        let mover = position.mover;
        let completes_triangle = position.neighbors[u][mover] & position.neighbors[v][mover] != 0;
        if !completes_triangle {
            position.paint((u, v), mover);
            let next = if self.game.plus { Position { taken: true, ..position } } else { position.passed() };
            self.nested_proof(next, steps);
        }
    }

    fn nested_proof(&mut self, position: Position, steps: &mut Vec<Step>) {
        let first = steps.len();
        self.proof(position, steps);
        if steps.len() - first > MOST_NESTED_STEPS {
            let entry = self.add(position, steps.split_off(first));
            steps.push(Step::Cite { entry, map: (0..self.game.vertices as u8).collect() });
        }
    }
}
