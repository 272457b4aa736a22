//! A quick upper bound on the exceptions that a list of rules needs.
//!
//! From the end of the game back, each turn gets the *set* of exceptions needed from there on: the union over the
//! rules' ties, or else its own class and the set of its best winning edge, whichever is smaller. Sets count a
//! shared exception once, where sums would count it for each way to reach it.

use crate::Rule;
use crate::minimize::size;
use crate::won_graph::{Plan, WonGraph};
use ramsey_rules::bits;

/// Wider sets are slower, and need the slow exact count less often.
const WORDS: usize = 4;
const CAPACITY: usize = 64 * WORDS;

/// Classes get their bits in the order in which they are met. Past the capacity, they share them.
#[derive(Clone, Copy, Default)]
struct Set([u64; WORDS]);

impl Set {
    fn with(self, other: Set) -> Set {
        Set(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    fn of(bit: usize) -> Set {
        let mut set = Set::default();
        set.0[bit / 64 % WORDS] = 1 << (bit % 64);
        set
    }

    fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
}

/// A value that holds only for the list with this number.
type Stamped<T> = (u64, T);

pub(super) struct Estimator<'a> {
    graph: &'a WonGraph<'a>,
    list_number: u64,
    turn_sets: Vec<Stamped<Set>>,
    reply_sets: Vec<Stamped<(Set, u32)>>,
    class_bits: Vec<Stamped<usize>>,
    bits_used: usize,
    plan: Plan,
}

impl<'a> Estimator<'a> {
    pub fn new(graph: &'a WonGraph) -> Estimator<'a> {
        Estimator {
            graph,
            list_number: 0,
            turn_sets: vec![Default::default(); graph.turns.len()],
            reply_sets: vec![Default::default(); graph.replies.len()],
            class_bits: vec![Default::default(); graph.classes.len()],
            bits_used: 0,
            plan: vec![None; graph.turns.len()],
        }
    }

    /// A number of exceptions with which the list wins.
    pub fn estimate(&mut self, list: &[Rule]) -> usize {
        self.list_number += 1;
        self.bits_used = 0;
        let (_, count) = self.reply(list, self.graph.start);
        if self.bits_used <= CAPACITY { count as usize } else { size(&self.follow_plan(list)) }
    }

    /// Those exceptions: for each class, the candidate to learn.
    pub fn learned(&mut self, list: &[Rule]) -> Vec<Option<u8>> {
        self.estimate(list);
        self.follow_plan(list)
    }

    fn follow_plan(&self, list: &[Rule]) -> Vec<Option<u8>> {
        self.graph.learned(&self.plan, |turn| self.graph.allowed(list, turn))
    }

    #[inline]
    fn reply(&mut self, list: &[Rule], reply: usize) -> (Set, u32) {
        if self.reply_sets[reply].0 != self.list_number {
            let mut set = Set::default();
            for &turn in &self.graph.replies[reply] {
                if self.turn_sets[turn].0 != self.list_number {
                    self.turn_sets[turn] = (self.list_number, self.turn(list, turn));
                }
                set = set.with(self.turn_sets[turn].1);
            }
            self.reply_sets[reply] = (self.list_number, (set, set.len()));
        }
        self.reply_sets[reply].1
    }

    fn turn(&mut self, list: &[Rule], place: usize) -> Set {
        let (turn, allowed) = (&self.graph.turns[place], self.graph.allowed(list, place));
        let (mut set, mut count, mut choice) = (Set::default(), u32::MAX, None);
        if turn.is_safe(allowed) {
            set = turn.replies_to(allowed).fold(set, |set, reply| set.with(self.reply(list, reply).0));
            count = set.len();
        }
        for option in bits(turn.options) {
            if count <= 1 {
                break;
            }
            let (later, later_count) = self.reply(list, turn.replies[option]);
            if later_count + 1 < count {
                (set, count, choice) = (later, later_count + 1, Some(option as u8));
            }
        }
        self.plan[place] = choice;
        if choice.is_none() {
            return set;
        }
        if self.class_bits[turn.class].0 != self.list_number {
            self.class_bits[turn.class] = (self.list_number, self.bits_used);
            self.bits_used += 1;
        }
        set.with(Set::of(self.class_bits[turn.class].1))
    }
}
