//! "The player wins, having learned these classes" as clauses.
//!
//! A variable for each turn and each reply says that play may reach it, and one for each class that it is learned.
//! Only won positions have variables and the graph has no cycle, so a model is a winning strategy.

use super::maxsat::{Formula, Literal};
use crate::won_graph::{Mask, Plan, SETTLED, WonGraph};
use ramsey_rules::bits;

pub(super) struct Encoding<'a> {
    graph: &'a WonGraph<'a>,
    pub formula: Formula,
}

fn reply_is_reached(reply: usize) -> Literal {
    reply as Literal + 1
}

impl<'a> Encoding<'a> {
    pub fn new(graph: &'a WonGraph, allowed: &[Mask]) -> Encoding<'a> {
        let mut variables = (graph.replies.len() + graph.classes.len()) as Literal;
        let is_learned: Vec<Literal> = (graph.replies.len() as Literal + 1..=variables).collect();
        let mut turn_counts = vec![0; graph.classes.len()];
        graph.turns.iter().for_each(|turn| turn_counts[turn.class] += 1);

        let mut clauses = vec![vec![reply_is_reached(graph.start)], vec![reply_is_reached(SETTLED)]];
        let mut turn_is_reached = Vec::new();
        for (turn, &allowed) in graph.turns.iter().zip(allowed) {
            let learned = is_learned[turn.class];
            // Where to reach is to learn, one variable for both gives the solver smaller cores.
            let reached = if turn_counts[turn.class] == 1 && !turn.is_safe(allowed) {
                learned
            } else {
                variables += 1;
                variables
            };
            turn_is_reached.push(reached);
            clauses.push([-reached].into_iter().chain(turn.replies_to(turn.options).map(reply_is_reached)).collect());
            if turn.is_safe(allowed) {
                let followed =
                    turn.replies_to(turn.options).filter(|&reply| turn.replies_to(allowed).any(|r| r == reply));
                clauses.extend(followed.map(|reply| vec![-reached, learned, reply_is_reached(reply)]));
            } else if reached != learned {
                clauses.push(vec![-reached, learned]);
            }
        }
        for (reply, turns) in graph.replies.iter().enumerate() {
            clauses.extend(turns.iter().map(|&turn| vec![-reply_is_reached(reply), turn_is_reached[turn]]));
        }
        Encoding { graph, formula: Formula { variables: variables as usize, clauses, costs: is_learned } }
    }

    /// `model` is indexed by variable.
    pub fn plan(&self, model: &[bool]) -> Plan {
        let holds = |variable: Literal| model[variable as usize];
        let choice = |turn: &crate::won_graph::Turn| {
            let covered = bits(turn.options).find(|&option| holds(reply_is_reached(turn.replies[option])));
            covered.filter(|_| holds(self.formula.costs[turn.class])).map(|option| option as u8)
        };
        self.graph.turns.iter().map(choice).collect()
    }

    pub fn to_wcnf(&self) -> String {
        let hard = |clause: &Vec<Literal>| {
            format!("h {} 0\n", clause.iter().map(Literal::to_string).collect::<Vec<_>>().join(" "))
        };
        let title = format!(
            "c Classes that the {} player must learn to win {}\n",
            self.graph.seat.player, self.graph.seat.game
        );
        let soft = self.formula.costs.iter().map(|learned| format!("1 {} 0\n", -learned));
        [title].into_iter().chain(self.formula.clauses.iter().map(hard)).chain(soft).collect()
    }
}
