//! Games, positions and faults in words. No verdict depends on this module.

use std::fmt;

use crate::claim::{Claim, NO_HORIZON};
use crate::error::Error;
use crate::game::{Edge, Game, Goal, MAX_VERTICES, Position, Quota, Rows, bit, members, pairs};
use crate::graphs::{components, count, touched};
use crate::header::Header;
use crate::proof::Replay;
use crate::score::Scoring;
use crate::target::Target;

pub(crate) const COLORS: [&str; 3] = ["red", "blue", "green"];
const PLAYERS: [&str; 3] = ["the first player", "the second player", "the third player"];

/// What a replay is reading, to say where it failed.
#[derive(Clone, Copy)]
pub(crate) enum Task {
    NextLemma,
    Lemma,
    /// The proof of the start, or of the position after this step from it.
    Start(Option<u64>),
}

/// Adds to a fault of logic the part, the lemma and the position at which `replay` met it.
pub(crate) fn locate(error: Error, replay: &Replay) -> Error {
    let Error::DoesNotProve(reason) = error else { return error };
    let verb = match (replay.statement.loses, replay.statement.horizon) {
        (true, NO_HORIZON) => "loses".into(),
        (false, NO_HORIZON) => "escapes".into(),
        (true, horizon) => format!("loses within {horizon} edges"),
        (false, horizon) => format!("does not lose within {horizon} edges"),
    };
    let (lemma, position) = (replay.lemmas + 1, position(&replay.position));
    let place = match replay.task {
        Task::NextLemma => format!("at the head of lemma {lemma}"),
        Task::Lemma => format!("in lemma {lemma}, at {position}"),
        Task::Start(None) => format!("after the lemmas, at {position}"),
        Task::Start(Some(first)) => format!("after the move {}, at {position}", step(replay.game, first)),
    };
    let statement = match (replay.game.scoring, replay.statement.loses) {
        (None, _) => format!("{} {verb}", PLAYERS[replay.statement.player]),
        (_, true) => format!("the score is at most {}", replay.statement.threshold),
        (_, false) => format!("the score is at least {}", replay.statement.threshold + 1),
    };
    Error::DoesNotProve(format!("in the proof that {statement}, {place}: {reason}"))
}

pub(crate) fn in_section(error: Error, section: u64) -> Error {
    let Error::DoesNotProve(reason) = error else { return error };
    Error::DoesNotProve(format!("in section {section}, {reason}"))
}

pub(crate) fn ending(loser: Option<usize>) -> String {
    loser.map_or("the game ends in a draw".into(), |loser| format!("the game ends with {} losing", PLAYERS[loser]))
}

pub(crate) fn theorem(header: &Header) -> String {
    let result = match header.claim() {
        Claim::First => "The first player wins".into(),
        Claim::Second => "The second player wins".into(),
        Claim::Draw => {
            header.score().map_or("Perfect play draws".into(), |its| format!("Perfect play scores {its} in"))
        }
        Claim::CanBeForcedToLose(loses) => {
            let those = |answer| list((0..3).filter(|&p| loses[p] == answer).map(|p| PLAYERS[p].into()).collect());
            match loses {
                [false, false, false] => "No player can be forced to lose by the other two in".into(),
                [true, true, true] => "Each player can be forced to lose by the other two in".into(),
                _ => format!("The other two can force {} to lose, but not {}, in", those(true), those(false)),
            }
        }
    };
    let length = header.length().map(|edges| format!(" Perfect play ends with {}.", counted(edges, "colored edge")));
    let what =
        if header.assertions[1..].iter().any(|its| its.length.is_some()) { "result and length" } else { "result" };
    let moves = Some(header.assertions.len() - 1).filter(|&moves| moves > 0);
    let moves = moves.map(|moves| format!(" It also proves the {what} of {} from there.", counted(moves, "move")));
    let more: String = length.into_iter().chain(moves).collect();
    format!("{result} {}, from {}.{more}", header.describe_game(), position(&header.start))
}

/// A move, as `ramsey` writes it.
pub(crate) fn step(game: &Game, step: u64) -> String {
    let Some(choice) = (step as usize).checked_sub(16) else { return "stop".into() };
    let colors = game.colors_of(0).len();
    let name = game.pairs.get(choice / colors).map_or(format!("pair {}", choice / colors), |&(u, v)| pair(u, v));
    if colors > 1 { format!("{name}:{}", &COLORS[choice % colors][..1]) } else { name }
}

impl Header {
    /// The game in words, without the start or the claim.
    pub fn describe_game(&self) -> String {
        let game = &self.game;
        let goal = match game.goal {
            Goal::Avoid => "avoidance",
            Goal::Achieve => "achievement",
            Goal::MakerBreaker => "Maker-Breaker",
            Goal::AvoiderEnforcer => "Avoider-Enforcer",
        };
        let players = if game.quotas.len() == 3 { "three-player " } else { "" };
        let mut terms = vec![targets(game), turns(&game.quotas)];
        if game.shared_colors {
            terms.push(counted(game.targets.len(), "shared color"));
        }
        let board = graph(game.vertices, &game.board);
        if let Some(Scoring { score, maximizer }) = game.scoring {
            terms.retain(|term| term != "target none");
            terms.extend(game.stuck.then(|| "play ends when the mover has no safe move".into()));
            terms.push(format!("{} wants the score high", PLAYERS[maximizer]));
            return format!("the game on {board} for {} ({})", score.words, terms.join("; "));
        }
        if game.stuck {
            terms.push("a player with no safe move loses".into());
        }
        format!("the {players}{goal} game on {board} ({})", terms.join("; "))
    }
}

fn targets(game: &Game) -> String {
    let counting = game.targets.iter().enumerate().filter(|&(color, _)| game.counts(color));
    let names: Vec<_> = counting.map(|(_, its)| target(its)).collect();
    if names.iter().all(|name| *name == names[0]) {
        return format!("target {}", names[0]);
    }
    format!("targets {}", list(names.iter().zip(COLORS).map(|(name, color)| format!("{name} in {color}")).collect()))
}

fn target(target: &Target) -> String {
    match (&target.graphs[..], &target.families[..]) {
        ([], []) => "none".into(),
        ([one], []) => graph(one.vertices, &one.rows),
        (graphs, families) => {
            let names = graphs.iter().map(|its| member(its.vertices, &its.rows));
            Vec::from_iter(names.chain(families.iter().map(|(family, _)| family.name.into()))).join("/")
        }
    }
}

fn turns(quotas: &[Quota]) -> String {
    let edges = |Quota { least, most }| match most {
        None => format!("{least} or more edges"),
        Some(most) if most == least => counted(least, "edge"),
        Some(most) => format!("{least} to {most} edges"),
    };
    if quotas[0] == quotas[1] {
        return format!("{} a turn", edges(quotas[0]));
    }
    format!("{} a turn for the first player and {} for the second", edges(quotas[0]), edges(quotas[1]))
}

fn position(position: &Position) -> String {
    let turn = position.turn;
    let mut terms = Vec::new();
    for (rows, color) in position.rows.iter().zip(COLORS).filter(|(rows, _)| rows.iter().any(|&row| row != 0)) {
        terms.push(format!("{color} {}", edge_list(rows)));
    }
    if terms.is_empty() {
        terms.push("the empty board".into());
        if (turn.mover, turn.taken) == (0, 0) {
            return terms.remove(0);
        }
    }
    let taken = if turn.taken > 0 { format!(", {} into the turn", counted(turn.taken, "edge")) } else { String::new() };
    format!("{} with {} to move{taken}", list(terms), PLAYERS[turn.mover])
}

/// A graph's usual name if it has one, else its edges.
pub(crate) fn graph(vertices: usize, rows: &Rows) -> String {
    let everyone = bit(vertices) - 1;
    let with_degree = |degree| rows[..vertices].iter().filter(|row| row.count_ones() as usize == degree).count();
    let reached = (0..vertices).fold(1, |set, _| members(set).fold(set, |set, vertex| set | rows[vertex]));
    let (near, far) = (everyone & !rows[0], rows[0]);
    let bipartite = members(near).all(|vertex| rows[vertex] == far) && members(far).all(|vertex| rows[vertex] == near);
    let (small, large) = (near.count_ones().min(far.count_ones()), near.count_ones().max(far.count_ones()));
    if with_degree(vertices - 1) == vertices {
        format!("K{vertices}")
    } else if reached == everyone && with_degree(2) == vertices {
        format!("C{vertices}")
    } else if reached == everyone && with_degree(1) == 2 && with_degree(2) == vertices - 2 {
        format!("P{vertices}")
    } else if bipartite && small == 1 {
        format!("S{large}")
    } else if bipartite && small > 1 {
        format!("K{small}x{large}")
    } else if small == 0 && with_degree(0) == vertices {
        format!("{vertices} vertices with no edges")
    } else {
        format!("the graph {} of {vertices} vertices", edge_list(rows))
    }
}

/// Copies of one graph with the usual name are counted, as in `2K3`.
pub(crate) fn member(order: usize, member: &Rows) -> String {
    let own_name = |component: u32| {
        let packed = |row: u32| members(row).map(|v| bit(count(component & (bit(v) - 1)))).sum();
        let mut rows = Rows::default();
        members(component).enumerate().for_each(|(place, v)| rows[place] = packed(member[v]));
        graph(count(component), &rows)
    };
    let names: Vec<String> = components(member).map(own_name).collect();
    let is_regular =
        names.iter().all(|name| *name == names[0] && !name.contains(' ')) && count(touched(member)) == order;
    if is_regular && names.len() > 1 { format!("{}{}", names.len(), names[0]) } else { graph(order, member) }
}

fn edge_list(rows: &Rows) -> String {
    let mut edges: Vec<_> =
        pairs(rows.len()).filter(|&(u, v)| rows[u] & bit(v) != 0).map(|(u, v)| pair(u, v)).collect();
    edges.sort();
    edges.join(" ")
}

/// Beyond Z, vertices have only numbers.
pub(crate) fn pair(u: usize, v: usize) -> String {
    if u.max(v) >= MAX_VERTICES {
        return format!("{u}-{v}");
    }
    [u, v].iter().map(|&vertex| char::from(b'A' + vertex as u8)).collect()
}

pub(crate) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", pair(self.u, self.v), COLORS[self.color])
    }
}

pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(crate) fn list(mut items: Vec<String>) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}
