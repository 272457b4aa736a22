//! The header and the steps of a certificate, as bytes.

use crate::Claim;
use ramsey_rules::{Color, Edge, Game, Graph, Move, Outcome, Position, Relabeling, Score, Target, Turn};

/// Appends a number in LEB128.
pub fn push_number(bytes: &mut Vec<u8>, number: impl Into<u128>) {
    let mut number = number.into();
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

/// The header, with its closing empty line. `further_rules` are those beyond the core.
pub fn header(game: &Game, start: &Position, claim: impl Into<Claim>, further_rules: &[&str]) -> String {
    let pairs = |graph: &Graph| -> String {
        Edge::all(graph.order()).map(|pair| if graph.edges().contains(pair) { '1' } else { '0' }).collect()
    };
    let rules = game.rules();
    let mut lines = vec![
        format!("ramsey certificate {}", 1 + u8::from(game.has_family() || rules.score.is_some())),
        format!("vertices {}", game.vertices()),
        format!("board {}", pairs(game.board())),
        format!("players {}", rules.players),
        format!("colors {}", rules.colors),
        format!("goal {}", rules.goal),
        format!("ending {}", rules.ending),
    ];
    lines.extend(rules.score.map(|score| format!("score {score} {}", rules.maximizer.index())));
    for size in game.players().iter().map(|&player| game.turn_size(player)) {
        lines.push(format!("turn {} {}", size.least(), size.most().map_or("any".into(), |most| most.to_string())));
    }
    let spelled = |target: &Target, mark: char| format!("{}{mark}{}", target.graph().order(), pairs(target.graph()));
    lines.extend(rules.targets.iter().map(|target| match target.family() {
        _ if rules.score.and_then(Score::measure).is_some() => "target none".into(),
        None => format!("target {}", spelled(target, ' ')),
        Some(family) => {
            let words = family.named_graphs().map(|its| spelled(its, ':')).chain(family.words().map(String::from));
            format!("target {}", Vec::from_iter(words).join(" "))
        }
    }));
    let cell = |pair| start.coloring().color_of(pair).map_or('.', |color| color.letter());
    let cells: String = Edge::all(game.vertices()).map(cell).collect();
    lines.push(format!("start {cells} {} {}", start.mover().index(), start.turn().taken));
    let Claim { value, moves } = claim.into();
    for (step, value) in
        std::iter::once((None, value)).chain(moves.into_iter().map(|(step, value)| (Some(step), value)))
    {
        lines.extend(step.map(|step| format!("move {}", step_of(game, step))));
        if let Some(score) = value.score() {
            lines.push(format!("claim score {score}"));
            continue;
        }
        lines.push(match value.outcome {
            Outcome::Winner(winner) => format!("claim {winner}"),
            Outcome::CanBeForcedToLose(forced) => {
                format!("claim {}", forced.map(|forced| if forced { "yes" } else { "no" }).join(" "))
            }
        });
        lines.extend(value.length.map(|length| format!("length {length}")));
    }
    lines.push([&["rules", "core"], further_rules].concat().join(" "));
    lines.join("\n") + "\n\n"
}

/// The number by which a proof names a move.
pub fn step_of(game: &Game, step: Move) -> u64 {
    (match step {
        Move::Stop => 2,
        Move::Color(edge, color) if game.shares_colors() => 16 + game.colors().len() * edge.index() + color.index(),
        Move::Color(edge, _) => 16 + edge.index(),
    }) as u64
}

/// Appends the coloring that has these edges.
pub fn pack(game: &Game, edges: impl Iterator<Item = (Edge, Color)>, bytes: &mut Vec<u8>) {
    let (begin, order) = (bytes.len(), game.vertices());
    bytes.resize(begin + (order * (order - 1) / 2).div_ceil(4), 0);
    edges.for_each(|(edge, color)| bytes[begin + edge.index() / 4] |= (color as u8 + 1) << (2 * (edge.index() % 4)));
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
    pub fn number(&mut self, number: u64) {
        push_number(&mut self.bytes, number);
    }

    /// Opens a lemma. Its proof comes next.
    pub fn lemma(&mut self, position: &Position) {
        self.lemma_of(position.coloring().iter(), position.turn());
    }

    /// The same for the position with these colored edges.
    pub fn lemma_of(&mut self, edges: impl Iterator<Item = (Edge, Color)>, turn: Turn) {
        self.number(1);
        self.number(turn.player.index() as u64);
        self.number(turn.taken.into());
        pack(self.game, edges, &mut self.bytes);
    }

    /// Closes a part's lemmas. The proof of the start comes next.
    pub fn conclusion(&mut self) {
        self.number(0);
    }

    /// A proof for each of the opponent's moves comes next.
    pub fn every_move(&mut self) {
        self.number(0);
    }

    /// Every play from here bears the statement out. It is a whole proof, by the rule `foregone`.
    pub fn foregone(&mut self) {
        self.number(crate::rule::FOREGONE);
    }

    /// A prover's move.
    pub fn play(&mut self, step: Move) {
        self.number(step_of(self.game, step));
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
