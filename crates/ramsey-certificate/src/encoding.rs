//! The header and the steps of a certificate, as bytes.

use ramsey_rules::{Edge, Game, Graph, Move, Outcome, Player, Position, Relabeling};

/// The header, with its closing empty line. `further_rules` are those beyond the core.
pub fn header(game: &Game, start: &Position, claim: Outcome, further_rules: &[&str]) -> String {
    let pairs = |graph: &Graph| -> String {
        Edge::all(graph.order()).map(|pair| if graph.edges().contains(pair) { '1' } else { '0' }).collect()
    };
    let rules = game.rules();
    let mut lines = vec![
        "ramsey certificate 1".into(),
        format!("vertices {}", game.vertices()),
        format!("board {}", pairs(game.board())),
        format!("players {}", rules.players),
        format!("colors {}", rules.colors),
        format!("goal {}", rules.goal),
        format!("ending {}", rules.ending),
    ];
    for size in game.players().iter().map(|&player| game.turn_size(player)) {
        lines.push(format!("turn {} {}", size.least(), size.most().map_or("any".into(), |most| most.to_string())));
    }
    lines.extend(
        rules.targets.iter().map(|target| format!("target {} {}", target.graph().order(), pairs(target.graph()))),
    );
    let cell = |pair| start.coloring().color_of(pair).map_or('.', |color| color.letter());
    let cells: String = Edge::all(game.vertices()).map(cell).collect();
    lines.push(format!("start {cells} {} {}", start.mover().index(), start.turn().taken));
    lines.push(match claim {
        Outcome::Winner(winner) => format!("claim {winner}"),
        Outcome::CanBeForcedToLose(forced) => {
            format!("claim {}", forced.map(|forced| if forced { "yes" } else { "no" }).join(" "))
        }
    });
    lines.push([&["rules", "core"], further_rules].concat().join(" "));
    lines.join("\n") + "\n\n"
}

/// One statement of a claim: that the others can force `player` to lose, or that `player` can escape that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    /// Whom it is about.
    pub player: Player,
    /// Whether they can be forced to lose.
    pub loses: bool,
}

impl Part {
    /// The parts of a claim, in the order of the body.
    pub fn all(game: &Game, claim: Outcome) -> Vec<Part> {
        let mut parts: Vec<Part> =
            game.players().iter().map(|&player| Part { player, loses: claim.forces(player) }).collect();
        if game.players().len() == 2 && parts.iter().any(|part| part.loses) {
            parts.retain(|part| part.loses);
        }
        parts
    }

    /// Whether the strategy picks this player's moves.
    pub fn is_prover(self, mover: Player) -> bool {
        (mover == self.player) != self.loses
    }

    /// Whether a game that ends with this loser, or none, bears the statement out.
    pub fn holds_at_end(self, loser: Option<Player>) -> bool {
        (loser == Some(self.player)) == self.loses
    }
}

/// A piece of a certificate's body.
pub struct Body<'a> {
    game: &'a Game,
    /// What is written so far.
    pub bytes: Vec<u8>,
}

impl<'a> Body<'a> {
    /// An empty piece.
    pub fn new(game: &'a Game) -> Body<'a> {
        Body { game, bytes: Vec::new() }
    }

    /// A number, in LEB128.
    pub fn number(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }

    /// Opens a lemma. Its proof comes next.
    pub fn lemma(&mut self, position: &Position) {
        self.number(1);
        self.number(position.mover().index() as u64);
        self.number(position.turn().taken.into());
        let (begin, order) = (self.bytes.len(), self.game.vertices());
        self.bytes.resize(begin + (order * (order - 1) / 2).div_ceil(4), 0);
        for (edge, color) in position.coloring().iter() {
            self.bytes[begin + edge.index() / 4] |= (color as u8 + 1) << (2 * (edge.index() % 4));
        }
    }

    /// Closes a part's lemmas. The proof of the start comes next.
    pub fn conclusion(&mut self) {
        self.number(0);
    }

    /// A proof for each of the opponent's moves comes next.
    pub fn every_move(&mut self) {
        self.number(0);
    }

    /// A prover's move.
    pub fn play(&mut self, step: Move) {
        self.number(match step {
            Move::Stop => 2,
            Move::Color(edge, color) if self.game.shares_colors() => {
                16 + self.game.colors().len() * edge.index() + color.index()
            }
            Move::Color(edge, _) => 16 + edge.index(),
        } as u64);
    }

    /// Cites the lemma that is `distance` before the latest of this stage, and that `relabeling` leads to.
    pub fn cite(&mut self, distance: u64, relabeling: &Relabeling) {
        self.number(1);
        self.number(distance);
        self.relabeling(relabeling);
    }

    /// A vertex map, and with shared colors a color map.
    pub fn relabeling(&mut self, relabeling: &Relabeling) {
        self.bytes.extend((0..self.game.vertices()).map(|vertex| relabeling.vertex(vertex) as u8));
        if self.game.shares_colors() {
            self.bytes.extend(self.game.colors().iter().map(|&color| relabeling.color(color) as u8));
        }
    }
}
