//! Duels against the format's rule, worked out over every safe set.

use super::*;
use rand::Rng;
use std::vec::IntoIter;

/// On up to 11 edges.
pub fn random_conflicts(random: &mut impl Rng) -> Conflicts<u64> {
    let all = (1u64 << random.random_range(4..=11)) - 1;
    let copies = (0..random.random_range(0..25)).map(|_| random.random::<u64>() & random.random::<u64>() & all);
    let copies: Vec<u64> = copies.filter(|copy| copy.len() >= 2).collect();
    let mut conflicts = Conflicts::default();
    conflicts.gather(all, &copies);
    conflicts
}

/// A point of a duel as the format has it.
#[derive(Clone)]
struct Plain {
    /// All that the opponent can still safely take.
    sets: Vec<u64>,
    plan: u64,
    left: usize,
    needed: usize,
    allowed: usize,
}

impl Plain {
    fn open(&self) -> u64 {
        self.sets.iter().fold(0, |open, set| open | set) & self.plan
    }

    fn may_end(&self) -> bool {
        let steals = self.open().len().div_ceil(2);
        let outlasts = |set: u64| (set & self.plan).len() <= steals && set.len() + (set & self.plan).len() > self.left;
        let lasts = self.needed + self.needed.min(steals) <= self.left;
        self.sets.iter().all(|&set| (lasts || !outlasts(set)) && set.len() <= self.allowed)
    }

    fn may_go_on(&self) -> bool {
        let outside = self.sets.iter().map(|set| (set & !self.plan).len()).max().unwrap();
        let has_turns = self.open() == 0 || self.allowed > 0 && self.left > 1;
        (self.needed <= self.left || outside <= self.left) && outside <= self.allowed && has_turns
    }

    fn after_steal(&self, edge: usize) -> Plain {
        let sets = self.sets.iter().filter(|set| set.has(edge)).map(|set| set.without(edge)).collect();
        Plain { sets, left: self.left - 1, allowed: self.allowed - 1, ..*self }
    }

    fn after_reply(&self, edge: Option<usize>) -> Plain {
        let sets = self.sets.iter().copied().filter(|set| edge.is_none_or(|edge| !set.has(edge))).collect();
        Plain { sets, left: self.left - 1, needed: self.needed.saturating_sub(1), ..*self }
    }

    fn survives(&self) -> bool {
        self.may_end() || self.may_go_on() && self.open().edges().all(|edge| self.after_steal(edge).has_reply())
    }

    fn has_reply(&self) -> bool {
        let mut replies = self.open().edges().map(Some).chain((self.open() == 0).then_some(None));
        self.left > 0 && replies.any(|edge| self.after_reply(edge).survives())
    }

    fn replay_steals(&self, numbers: &mut IntoIter<u64>) {
        assert_eq!(numbers.next(), Some((!self.may_end()).into()));
        if !self.may_end() {
            assert!(self.may_go_on());
            self.open().edges().for_each(|edge| self.after_steal(edge).replay_reply(numbers));
        }
    }

    fn replay_reply(&self, numbers: &mut IntoIter<u64>) {
        assert!(self.left > 0);
        let edge = (self.open() != 0).then(|| self.open().edges().nth(numbers.next().unwrap() as usize).unwrap());
        self.after_reply(edge).replay_steals(numbers);
    }
}

#[test]
fn a_duel_is_won_and_told_as_the_format_has_it() {
    let (mut random, mut duel) = (ramsey_testkit::seeded(1), Duel::default());
    let (mut deep, mut lost, mut missed) = ([0; 3], 0, 0);
    for round in 0..6000 {
        let conflicts = random_conflicts(&mut random);
        let sets: Vec<u64> = (0..=conflicts.safe).filter(|&set| conflicts.are_safe(set)).collect();
        let known: Vec<u64> =
            (0..random.random_range(0..4)).map(|_| sets[random.random_range(0..sets.len())]).collect();
        let uncontested = ((1 << random.random_range(0..8)) - 1) << 32;
        let plan = (random.random::<u64>() | random.random::<u64>()) & conflicts.safe | uncontested;
        let moves = random.random_range(0..9);
        let (race, needed, allowed) = match round % 3 {
            0 => (Race::Outlast, 100, 100),
            1 => (Race::OutlastWithin(moves as i32), 100, moves),
            _ => (Race::Last(moves as i32), moves, 100),
        };
        let (plain, opponent_moves) = (Plain { sets, plan, left: plan.len(), needed, allowed }, random.random());
        if duel.is_won((plan, race), (&conflicts, &known), opponent_moves) {
            let mut numbers = Vec::new();
            duel.retrace(&mut |number| numbers.push(number));
            deep[round % 3] += usize::from(numbers.len() > 4);
            let numbers = &mut numbers.into_iter();
            if opponent_moves {
                plain.replay_steals(numbers)
            } else {
                plain.replay_reply(numbers)
            }
            assert_eq!(numbers.next(), None);
        } else {
            lost += 1;
            missed += usize::from(if opponent_moves { plain.survives() } else { plain.has_reply() });
        }
    }
    // Only the limits lose a duel that could be won.
    assert!(deep.iter().all(|&count| count > 20) && lost > 500 && missed <= 3, "{deep:?} {lost} {missed}");
}
