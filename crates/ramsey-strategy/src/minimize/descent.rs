//! A small set of classes to learn, by simulated annealing over the choice in each turn.
//!
//! Each turn and reply counts what leads to it, so changing one choice costs only the part that comes into reach or
//! goes out of it.

use super::size;
use crate::won_graph::{Mask, Plan, WonGraph};
use ramsey_rules::bits;
use ramsey_run::Budget;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

/// Restarts times turns: a small game gets many restarts, and a large one few.
const WORK: usize = 24_000;
/// More finds a little better strategies for the smallest games, slower.
const MOST_RESTARTS: usize = 32;
/// Passes over all turns in one restart. More cools more gently, and takes longer.
const SWEEPS: usize = 1000;
/// In classes. Hotter escapes more local minima, and wastes more of the sweeps.
const FIRST_TEMPERATURE: f64 = 1.0;

/// For each class, the candidate to learn. If time runs out it is a worse strategy, but still a winning one.
pub(super) fn descend(graph: &WonGraph, allowed: &[Mask], seed: u64, budget: &Budget) -> Vec<Option<u8>> {
    let mut seeds = Pcg64Mcg::seed_from_u64(seed);
    let restarts = (WORK / graph.turns.len().max(1)).clamp(2, MOST_RESTARTS);
    let randoms: Vec<Pcg64Mcg> = (0..restarts).map(|_| Pcg64Mcg::from_rng(&mut seeds)).collect();
    let anneal = |random| graph.learned(&Descent::new(graph, allowed, random).anneal(budget), |turn| allowed[turn]);
    let results: Vec<_> = randoms.into_par_iter().map(anneal).collect();
    results.into_iter().min_by_key(|learned| size(learned)).expect("there is a restart")
}

struct Descent<'a> {
    graph: &'a WonGraph<'a>,
    allowed: &'a [Mask],
    random: Pcg64Mcg,
    plan: Plan,
    turn_uses: Vec<u32>,
    reply_uses: Vec<u32>,
    /// Turns in reach that are learned.
    cost: i32,
}

impl<'a> Descent<'a> {
    fn new(graph: &'a WonGraph, allowed: &'a [Mask], random: Pcg64Mcg) -> Descent<'a> {
        let (turn_uses, reply_uses) = (vec![0; graph.turns.len()], vec![0; graph.replies.len()]);
        let mut descent = Descent { graph, allowed, random, plan: Vec::new(), turn_uses, reply_uses, cost: 0 };
        descent.plan = (0..graph.turns.len()).map(|turn| descent.random_choice(turn)).collect();
        descent.use_reply(graph.start, true);
        descent
    }

    fn anneal(mut self, budget: &Budget) -> Plan {
        let mut best = (self.cost, self.plan.clone());
        for sweep in (0..SWEEPS).take_while(|_| budget.poll().is_ok()) {
            let temperature = FIRST_TEMPERATURE * (1.0 - sweep as f64 / SWEEPS as f64);
            for turn in 0..self.plan.len() {
                if self.turn_uses[turn] > 0 {
                    self.try_change(turn, temperature);
                }
            }
            if self.cost < best.0 {
                best = (self.cost, self.plan.clone());
            }
        }
        best.1
    }

    fn random_choice(&mut self, place: usize) -> Option<u8> {
        let turn = &self.graph.turns[place];
        let choices = turn.options.count_ones() + u32::from(turn.is_safe(self.allowed[place]));
        bits(turn.options).nth(self.random.random_range(0..choices) as usize).map(|option| option as u8)
    }

    fn try_change(&mut self, turn: usize, temperature: f64) {
        let (old, new, old_cost) = (self.plan[turn], self.random_choice(turn), self.cost);
        if new == old {
            return;
        }
        self.use_choice(turn, new, true);
        self.release_choice(turn, old);
        if self.random.random::<f64>() < (f64::from(old_cost - self.cost) / temperature).exp() {
            self.plan[turn] = new;
        } else {
            self.use_choice(turn, old, false);
            self.release_choice(turn, new);
        }
    }

    fn replies(&self, turn: usize, choice: Option<u8>) -> impl Iterator<Item = usize> + use<'a> {
        self.graph.turns[turn].replies_to(choice.map_or(self.allowed[turn], |option| 1 << option))
    }

    /// With `rethinks`, each turn that comes into reach first looks for a choice that is cheap now.
    fn use_choice(&mut self, turn: usize, choice: Option<u8>, rethinks: bool) {
        self.cost += i32::from(choice.is_some());
        self.replies(turn, choice).for_each(|reply| self.use_reply(reply, rethinks));
    }

    fn use_reply(&mut self, reply: usize, rethinks: bool) {
        self.reply_uses[reply] += 1;
        if self.reply_uses[reply] > 1 {
            return;
        }
        for &turn in &self.graph.replies[reply] {
            self.turn_uses[turn] += 1;
            if self.turn_uses[turn] == 1 {
                if rethinks {
                    self.plan[turn] = self.cheap_choice(turn);
                }
                self.use_choice(turn, self.plan[turn], rethinks);
            }
        }
    }

    /// The choice that brings the fewest new turns into reach at once. The present one wins ties.
    fn cheap_choice(&self, place: usize) -> Option<u8> {
        let new_turns =
            |reply: usize| self.graph.replies[reply].iter().filter(|&&turn| self.turn_uses[turn] == 0).count();
        let price = |choice: &Option<u8>| {
            usize::from(choice.is_some()) + self.replies(place, *choice).map(new_turns).sum::<usize>()
        };
        let turn = &self.graph.turns[place];
        let by_rules = turn.is_safe(self.allowed[place]).then_some(None);
        let choices =
            [self.plan[place]].into_iter().chain(by_rules).chain(bits(turn.options).map(|option| Some(option as u8)));
        choices.min_by_key(price).expect("there is the present choice")
    }

    fn release_choice(&mut self, turn: usize, choice: Option<u8>) {
        self.cost -= i32::from(choice.is_some());
        for reply in self.replies(turn, choice) {
            self.reply_uses[reply] -= 1;
            if self.reply_uses[reply] > 0 {
                continue;
            }
            for &next in &self.graph.replies[reply] {
                self.turn_uses[next] -= 1;
                if self.turn_uses[next] == 0 {
                    self.release_choice(next, self.plan[next]);
                }
            }
        }
    }
}
