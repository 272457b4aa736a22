//! The won part of a game as a small graph, on which a list of rules is tried in microseconds.
//!
//! A *turn* is a won class with the player to move; if a feature looks at the last move, a class has a turn for each
//! way in which that move touches its edges. A winning edge leads to a *reply*: the turns that the opponent can then
//! bring about. Sets of edges are masks over a turn's candidates.

use crate::feature::{View, touches};
use crate::oracle::Oracle;
use crate::seat::{Class, classify};
use crate::{Exception, Feature, Prefer, Rule, Seat, Strategy};
use ramsey_rules::symmetry::Labeler;
use ramsey_rules::{Edge, Game, Position, bits};
use ramsey_run::{Run, RunError};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::sync::Arc;

pub(crate) type Mask = u32;
/// The bits of each candidate's order by one feature, highest bit first.
type OrderBits = [Mask; Mask::BITS.ilog2() as usize];
/// For each turn: the candidate to learn, or `None` to follow the rules.
pub(crate) type Plan = Vec<Option<u8>>;

/// The reply with no turns: nothing is left to decide.
pub(crate) const SETTLED: usize = 0;
/// A turn with its share of classes and replies, and of the clauses that minimizing makes of them.
const BYTES_PER_TURN: usize = 2000;

#[derive(Clone)]
pub(crate) struct Turn {
    pub class: usize,
    pub candidates: Mask,
    pub winning: Mask,
    /// One winning candidate for each different reply.
    pub options: Mask,
    /// By candidate. Only those of the winning ones mean anything.
    pub replies: Arc<[usize]>,
    last: Option<Edge>,
}

impl Turn {
    /// Whether the player, free to take any edge of `allowed`, keeps the win.
    pub fn is_safe(&self, allowed: Mask) -> bool {
        allowed != 0 && allowed & !self.winning == 0
    }

    pub fn replies_to(&self, edges: Mask) -> impl Iterator<Item = usize> + '_ {
        bits(edges).map(|candidate| self.replies[candidate])
    }
}

pub(crate) struct WonGraph<'a> {
    pub seat: Seat<'a>,
    pub classes: Vec<Class>,
    pub turns: Vec<Turn>,
    pub replies: Vec<Vec<usize>>,
    pub start: usize,
    /// By feature and then by turn; empty for a feature that was not asked for.
    order_bits: Vec<Vec<OrderBits>>,
}

impl<'a> WonGraph<'a> {
    /// Unless `keeps_all`, it leaves out the turns from which the player wins with any candidates whatever.
    pub fn new(seat: Seat<'a>, features: &[Feature], keeps_all: bool, run: Run) -> Result<WonGraph<'a>, RunError> {
        let Seat { game, player } = seat;
        check_size(game)?;
        run.progress.begin("Listing the won positions", None);
        let mut oracle = Oracle::new(seat, run.budget);
        if !oracle.wins(&game.start())? {
            return Err(RunError::Unsupported(format!("the {player} player has no winning strategy for {game}")));
        }
        let (classes, turns, order_bits) = Default::default();
        let mut builder = Builder {
            graph: WonGraph { seat, classes, turns, replies: vec![Vec::new()], start: SETTLED, order_bits },
            run,
            oracle,
            labeler: Labeler::new(game),
            keeps_all,
            keeps_last: features.iter().any(|feature| feature.needs_last_move()),
            bytes_per_turn: BYTES_PER_TURN + 2 * features.len() * size_of::<OrderBits>(),
            turns_of_class: FxHashMap::default(),
            turn_places: FxHashMap::default(),
            reply_places: FxHashMap::default(),
        };
        let start = if game.start().mover() == player {
            let first = builder.turn(&game.start(), None)?;
            builder.add_reply(first.into_iter().collect())
        } else {
            builder.reply(&game.start())?
        };
        let mut graph = WonGraph { start, ..builder.graph };
        graph.order_candidates(features, run)?;
        Ok(graph)
    }

    fn position(&self, labeler: &Labeler, class: usize) -> Position {
        self.seat.position(labeler.coloring(&self.classes[class]))
    }

    fn order_candidates(&mut self, features: &[Feature], run: Run) -> Result<(), RunError> {
        let labeler = Labeler::new(self.seat.game);
        let order_turn = |turn: &Turn| {
            run.budget.poll()?;
            let position = self.position(&labeler, turn.class);
            let view = View::new(self.seat, position.coloring(), turn.last, run.budget);
            let edges = self.seat.candidates(&position);
            features.iter().map(|&feature| view.counts(feature, &edges).map(|counts| order_bits(&counts))).collect()
        };
        let by_turn: Vec<Vec<OrderBits>> = self.turns.par_iter().map(order_turn).collect::<Result<_, RunError>>()?;
        self.order_bits = vec![Vec::new(); Feature::all().count()];
        for (place, feature) in features.iter().enumerate() {
            self.order_bits[feature.index()] = by_turn.iter().map(|order_bits| order_bits[place]).collect();
        }
        Ok(())
    }

    /// The edges of `among` that the rule keeps.
    #[inline]
    pub fn keep(&self, rule: Rule, turn: usize, among: Mask) -> Mask {
        let flip = if rule.prefer == Prefer::Most { 0 } else { Mask::MAX };
        self.order_bits[rule.feature.index()][turn].iter().fold(among, |kept, bit| match kept & (bit ^ flip) {
            0 => kept,
            better => better,
        })
    }

    #[inline]
    pub fn allowed(&self, rules: &[Rule], turn: usize) -> Mask {
        let mut kept = self.turns[turn].candidates;
        for &rule in rules {
            if kept.is_power_of_two() {
                break;
            }
            kept = self.keep(rule, turn, kept);
        }
        kept
    }

    /// For each class, the candidate that must be learned if the player follows `plan` and otherwise `allowed`.
    ///
    /// The turns of one class may disagree. Any exception of theirs is sound for all, since the plan covers what
    /// follows it, so a second walk imposes the first exception and drops what is then out of reach.
    pub fn learned(&self, plan: &Plan, allowed: impl Fn(usize) -> Mask) -> Vec<Option<u8>> {
        let first = self.walk(|turn| plan[turn], &allowed);
        self.walk(|turn| first[self.turns[turn].class], &allowed)
    }

    fn walk(&self, plan: impl Fn(usize) -> Option<u8>, allowed: impl Fn(usize) -> Mask) -> Vec<Option<u8>> {
        let (mut learned, mut is_met) = (vec![None; self.classes.len()], vec![false; self.turns.len()]);
        let mut waiting = vec![self.start];
        while let Some(reply) = waiting.pop() {
            for &place in &self.replies[reply] {
                if !std::mem::replace(&mut is_met[place], true) {
                    let turn = &self.turns[place];
                    learned[turn.class] = learned[turn.class].or(plan(place));
                    waiting.extend(turn.replies_to(plan(place).map_or_else(|| allowed(place), |edge| 1 << edge)));
                }
            }
        }
        learned
    }

    /// The strategy with these rules and these learned candidates, the earliest positions first.
    pub fn strategy(&self, rules: &[Rule], learned: &[Option<u8>]) -> Strategy {
        let labeler = Labeler::new(self.seat.game);
        let exception = |(class, candidate): (usize, &Option<u8>)| {
            let position = self.position(&labeler, class);
            let edge = self.seat.candidates(&position)[usize::from((*candidate)?)];
            Some(Exception { coloring: *position.coloring(), edge, line: 0 })
        };
        let mut exceptions: Vec<Exception> = learned.iter().enumerate().filter_map(exception).collect();
        exceptions.sort_by_cached_key(|exception| (exception.coloring.len(), exception.to_string()));
        Strategy { player: self.seat.player, rules: rules.to_vec(), exceptions }
    }
}

/// Fails for a board whose edges do not fit in a mask.
pub(crate) fn check_size(game: &Game) -> Result<(), RunError> {
    if game.edges().len() > Mask::BITS as usize {
        let cause = format!("finding strategies needs a board of at most {} edges, unlike {game}", Mask::BITS);
        return Err(RunError::Unsupported(cause));
    }
    Ok(())
}

/// A candidate's order is the number of those with a lower count.
fn order_bits(counts: &[u32]) -> OrderBits {
    let mut order_bits = OrderBits::default();
    for (candidate, count) in counts.iter().enumerate() {
        let order = counts.iter().filter(|&other| other < count).count();
        order_bits
            .iter_mut()
            .rev()
            .enumerate()
            .for_each(|(bit, mask)| *mask |= (order as Mask >> bit & 1) << candidate);
    }
    order_bits
}

struct Builder<'a, 'b> {
    graph: WonGraph<'a>,
    run: Run<'b>,
    oracle: Oracle<'b>,
    labeler: Labeler,
    keeps_all: bool,
    keeps_last: bool,
    bytes_per_turn: usize,
    /// A class's turn with no last move, and its candidates; `None` if it is left out.
    turns_of_class: FxHashMap<Class, Option<(Turn, Vec<Edge>)>>,
    /// By class, and by the candidates that the last move touches.
    turn_places: FxHashMap<(usize, Mask), usize>,
    reply_places: FxHashMap<Class, usize>,
}

impl Builder<'_, '_> {
    /// The reply of a won position with the opponent to move.
    fn reply(&mut self, position: &Position) -> Result<usize, RunError> {
        let seat = self.graph.seat;
        if seat.game.end(position).is_some() {
            return Ok(SETTLED);
        }
        let (class, _) = classify(&mut self.labeler, position);
        if let Some(&reply) = self.reply_places.get(&class) {
            return Ok(reply);
        }
        let mut turns = Vec::new();
        for edge in seat.edges(position) {
            turns.extend(self.turn(&seat.after(position, edge), Some(edge))?);
        }
        let reply = self.add_reply(turns);
        self.reply_places.insert(class, reply);
        Ok(reply)
    }

    fn add_reply(&mut self, mut turns: Vec<usize>) -> usize {
        if turns.is_empty() {
            return SETTLED;
        }
        turns.sort_unstable();
        turns.dedup();
        self.graph.replies.push(turns);
        self.graph.replies.len() - 1
    }

    /// The turn of a won position with the player to move, unless it is finished or left out.
    fn turn(&mut self, position: &Position, last: Option<Edge>) -> Result<Option<usize>, RunError> {
        if self.graph.seat.game.end(position).is_some() {
            return Ok(None);
        }
        let (class, relabeling) = classify(&mut self.labeler, position);
        if !self.turns_of_class.contains_key(&class) {
            let turn = self.explore(class)?;
            self.turns_of_class.insert(class, turn);
        }
        let Some((turn, edges)) = &self.turns_of_class[&class] else { return Ok(None) };
        let last = last.filter(|_| self.keeps_last).map(|edge| relabeling.edge(edge));
        let is_touched = |&edge| Mask::from(last.is_some_and(|last| touches(edge, last)));
        let touched = edges.iter().map(is_touched).fold(0, |mask, bit| mask << 1 | bit);
        Ok(Some(*self.turn_places.entry((turn.class, touched)).or_insert_with(|| {
            self.graph.turns.push(Turn { last, ..turn.clone() });
            self.graph.turns.len() - 1
        })))
    }

    fn explore(&mut self, class: Class) -> Result<Option<(Turn, Vec<Edge>)>, RunError> {
        let bytes = self.oracle.bytes() + (self.graph.turns.len() * self.bytes_per_turn) as u64;
        self.run.budget.check_memory("listing only some of the won positions", bytes)?;
        self.run.budget.poll()?;
        let seat = self.graph.seat;
        let position = seat.position(self.labeler.coloring(&class));
        let edges = seat.candidates(&position);
        let (mut replies, mut winning, mut options) = (vec![SETTLED; edges.len()], 0, 0);
        for (candidate, &edge) in edges.iter().enumerate() {
            let next = seat.after(&position, edge);
            if self.oracle.wins(&next)? {
                replies[candidate] = self.reply(&next)?;
                let is_new = bits(options).all(|option| replies[option] != replies[candidate]);
                options |= Mask::from(is_new) << candidate;
                winning |= 1 << candidate;
            }
        }
        let candidates = Mask::MAX >> (Mask::BITS as usize - edges.len());
        if !self.keeps_all && winning == candidates && replies.iter().all(|&reply| reply == SETTLED) {
            return Ok(None);
        }
        self.graph.classes.push(class);
        let class = self.graph.classes.len() - 1;
        Ok(Some((Turn { class, candidates, winning, options, replies: replies.into(), last: None }, edges)))
    }
}
