//! A certificate that is checked and outlined, and the strategies in it.

use crate::bytes::Bytes;
use crate::edge_map::EdgeMap;
use crate::outline::{Entry, Node, Outline};
use crate::recorder::Recorder;
use ramsey_certificate::rule::PAIRING;
use ramsey_rules::{Color, Edge, Game, Move, Player, Position};

/// What a strategy brings about: a *statement* of the format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aim {
    /// Whom it is about. In a scored game, the maximizer.
    pub player: Player,
    /// Whether the others make that player lose, or else that player escapes.
    pub loses: bool,
    /// Only a loss with at most this many edges colored counts.
    pub horizon: Option<usize>,
    /// In a scored game, the highest score that is a loss.
    pub threshold: Option<i32>,
}

impl Aim {
    /// Whether the strategy makes this player's moves.
    pub fn is_prover(self, player: Player) -> bool {
        (player == self.player) != self.loses
    }

    /// Of two aims of one player, the better has the lower rank. Among three, one's own escape comes first.
    fn rank(self, game: &Game) -> (bool, i32) {
        let bound = self.threshold.or(self.horizon.map(|edges| edges as i32)).unwrap_or(i32::MAX);
        (self.loses == (game.players().len() == 3), if self.loses { bound } else { -bound })
    }
}

/// A certificate in memory.
pub struct Proof {
    game: Game,
    start: Position,
    /// By their numbers.
    pairs: Vec<Edge>,
    content: Vec<u8>,
    has_pairing: bool,
    parts: Vec<(Aim, Outline)>,
}

impl Proof {
    /// From the game and the start of a certificate, its decompressed bytes, and a recorder that heard it being accepted.
    pub fn new(game: Game, start: Position, content: Vec<u8>, recorder: &Recorder) -> Proof {
        let part = |(statement, outline): (ramsey_check::trace::Statement, _)| {
            let (player, horizon) =
                (Player::ALL[statement.player], Some(statement.horizon).filter(|&h| h != usize::MAX));
            (
                Aim { player, loses: statement.loses, horizon, threshold: game.score().map(|_| statement.threshold) },
                outline,
            )
        };
        let mut parts: Vec<_> = recorder.take_parts().into_iter().map(part).collect();
        parts.sort_by_key(|(aim, _)| aim.rank(&game));
        let rules = content.split(|&byte| byte == b'\n').find(|line| line.starts_with(b"rules ")).unwrap_or_default();
        let has_pairing = rules.split(|&byte| byte == b' ').any(|rule| rule == PAIRING.as_bytes());
        Proof { pairs: Edge::all(game.vertices()).collect(), game, start, content, has_pairing, parts }
    }

    /// The rules.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The position of the claim.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        self.content.len() + self.parts.iter().map(|(_, outline)| outline.bytes()).sum::<usize>()
    }

    /// One for each statement of each claim. Of those that one player could follow, the better comes first.
    pub fn strategies(&self) -> impl Iterator<Item = Strategy<'_>> + Clone {
        self.parts.iter().flat_map(move |(aim, outline)| {
            outline.claims.iter().filter_map(move |&(root, after_a_move)| {
                // A move that ends the game has no proof.
                let first = if after_a_move { Some(outline.branches(root, &self.pairs).next()?) } else { None };
                let (first_move, root) = (first.map(|first| first.0), first.map_or(root, |first| first.1));
                Some(Strategy { proof: self, aim, outline, first_move, root })
            })
        })
    }
}

/// The proof of one statement, from the start or from the position after one move.
#[derive(Clone, Copy)]
pub struct Strategy<'a> {
    proof: &'a Proof,
    aim: &'a Aim,
    outline: &'a Outline,
    first_move: Option<Move>,
    pub(crate) root: Node,
}

impl<'a> Strategy<'a> {
    /// What it brings about.
    pub fn aim(self) -> Aim {
        *self.aim
    }

    /// Where it begins.
    pub fn start(self) -> Position {
        self.first_move.map_or(self.proof.start, |step| self.game().after(&self.proof.start, step))
    }

    pub(crate) fn game(self) -> &'a Game {
        &self.proof.game
    }

    pub(crate) fn pairs(self) -> &'a [Edge] {
        &self.proof.pairs
    }

    pub(crate) fn bytes(self, offset: usize) -> Bytes<'a> {
        Bytes::new(&self.proof.content, offset)
    }

    pub(crate) fn branches(self, node: Node) -> impl Iterator<Item = (Move, Node)> + 'a {
        self.outline.branches(node, self.pairs())
    }

    pub(crate) fn branch(self, node: Node, step: Move) -> Node {
        self.branches(node).find(|branch| branch.0 == step).expect("the checker saw a proof after each move").1
    }

    pub(crate) fn read_edge(self, bytes: &mut Bytes) -> Edge {
        self.pairs()[bytes.number()]
    }

    /// Reads a count, and that many edges.
    pub(crate) fn read_edges<C: FromIterator<Edge>>(self, bytes: &mut Bytes) -> C {
        (0..bytes.number()).map(|_| self.read_edge(bytes)).collect()
    }

    /// Reads the couples with which a proof of `blocking` or `avoiding` begins, as edges of the rule's position.
    pub(crate) fn read_couples(self, bytes: &mut Bytes, place: &Place) -> Vec<[Edge; 2]> {
        let count = if self.proof.has_pairing { bytes.number() } else { 0 };
        (0..count).map(|_| [(); 2].map(|()| place.map.source_edge(self.read_edge(bytes)))).collect()
    }

    /// The move that has the number `C·i + c`.
    pub(crate) fn numbered_move(self, number: usize, mover: Player) -> Move {
        let colors = self.game().colors_of(mover);
        Move::Color(self.pairs()[number / colors.len()], colors[number % colors.len()])
    }

    pub(crate) fn entry(self, list: u64, offset: usize, distance: usize) -> Entry<'a> {
        self.outline.entry(list as usize, offset, distance)
    }

    /// Reads the maps of a citation, and gives them with the entry that it names.
    pub(crate) fn cite(self, list: u64, distance: usize, bytes: &mut Bytes) -> (Entry<'a>, EdgeMap) {
        let (game, entry) = (self.game(), self.entry(list, bytes.at, distance));
        let (vertices, mut colors) = (bytes.take(game.vertices()), Color::ALL);
        if game.shares_colors() {
            for (color, &image) in colors.iter_mut().zip(bytes.take(game.colors().len())) {
                *color = Color::ALL[usize::from(image)];
            }
        }
        (entry, EdgeMap::of_vertices(vertices.len(), |vertex| vertices[vertex].into(), colors))
    }

    /// Reads the number `k` of a further rule. If that cites an entry of the list, it goes on to that entry's proof.
    pub(crate) fn resolve(self, list: u64, bytes: &mut Bytes, place: &Place) -> (Place, Option<u128>) {
        let Some(distance) = bytes.number().checked_sub(1) else { return (place.clone(), None) };
        let (entry, map) = self.cite(list, distance, bytes);
        (Place { node: entry.node, map: place.map.then(&map) }, Some(entry.note))
    }
}

/// A proof within a further rule, and the map from the edges of the rule's position to those that the proof names.
#[derive(Clone)]
pub struct Place {
    pub node: Node,
    pub map: EdgeMap,
}

impl Place {
    pub fn new(strategy: Strategy, node: Node) -> Place {
        Place { node, map: EdgeMap::identity(strategy.game().vertices()) }
    }

    pub fn at(&self, node: Node) -> Place {
        Place { node, map: self.map.clone() }
    }

    /// The proof after an edge of the rule's position, in a rule that gives edges no color.
    pub fn after(&self, strategy: Strategy, edge: Edge) -> Place {
        self.at(strategy.branch(self.node, Move::Color(self.map.edge(edge), Color::Red)))
    }
}
