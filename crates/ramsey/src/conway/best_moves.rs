//! The moves of a board, and the best of them: those whose value no other move's beats.

use super::calculator::Calculator;
use super::explanation::Explainer;
use super::{Asked, Valued};
use crate::Error;
use ramsey_cgt::{Form, Operation, Player, Value};
use serde::Serialize;
use std::collections::HashSet;
use std::fmt::Display;

/// Each player's moves whose result no other move's beats. Winning moves come first.
#[derive(Clone, Debug, Serialize)]
pub struct BestMoves {
    /// Those of Left, who is red, or vertical in Domineering.
    pub left: Vec<BestMove>,
    /// Those of Right.
    pub right: Vec<BestMove>,
}

/// A move, and its result.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BestMove {
    /// The move as a list of moves has it, such as `AB` or `A1-A2`.
    #[serde(rename = "move")]
    pub name: String,
    /// The value that it leads to.
    pub value: String,
    /// Whether it wins when the board is played alone.
    pub wins: bool,
}

/// Each move with the value that it leads to, for Left and for Right.
pub struct Moves<M>(pub [Vec<(M, Value)>; 2]);

/// A player's best moves that lead to one value.
pub struct Group<M> {
    pub moves: Vec<M>,
    pub value: Value,
    /// Whether they win when the board is played alone.
    pub wins: bool,
}

impl<M: Clone + Display> Moves<M> {
    /// Winning moves come first.
    pub fn best(&self, calculator: &mut Calculator, player: Player) -> Result<Vec<Group<M>>, Error> {
        let mut values = calculator.undominated(player, &self.values(player))?;
        calculator.sort_for_print(&mut values)?;
        let group = |value: Value| Group {
            moves: self.0[player as usize].iter().filter(|(_, to)| *to == value).map(|(it, _)| it.clone()).collect(),
            value,
            wins: calculator.outcome(value).winner(player.opponent()) == player,
        };
        let mut groups: Vec<_> = values.into_iter().map(group).collect();
        groups.sort_by_key(|group| !group.wins);
        Ok(groups)
    }

    /// The board's value and best moves, after their explanation if that is wanted. `sides` names Left and Right; if
    /// the names are the same, so are the moves, and the text shows them once.
    pub fn answer(
        &self,
        asked: Asked,
        value: Value,
        calculator: &mut Calculator,
        sides: [&str; 2],
        explain: bool,
    ) -> Result<Valued, Error> {
        let mut explainer = Explainer::default();
        if explain {
            let form = Form { left: self.values(Player::Left), right: self.values(Player::Right) };
            explainer.add(calculator, &[Operation { form, summands: None }], value)?;
        }
        let mut answer = Valued::new(asked, value, calculator, explainer.lines)?;
        let mut best = [Vec::new(), Vec::new()];
        for (player, side) in Player::BOTH.into_iter().zip(sides) {
            let groups = self.best(calculator, player)?;
            let none = if groups.is_empty() { " none" } else { "" };
            let mut lines = vec![String::new(), format!("Best moves for {side}:{none}")];
            for Group { moves, value, wins } in groups {
                let names: Vec<String> = moves.iter().map(M::to_string).collect();
                let result = if wins { "winning" } else { "losing" };
                lines.push(format!("  {}  to {}, {result}", names.join(" "), calculator.named(value)?));
                for name in names {
                    best[player as usize].push(BestMove { name, value: calculator.braces(value)?, wins });
                }
            }
            if player == Player::Left || sides[0] != sides[1] {
                answer.lines.extend(lines);
            }
        }
        let [left, right] = best;
        answer.best_moves = Some(BestMoves { left, right });
        answer.explanation = explain.then_some(explainer.explanations);
        Ok(answer)
    }

    /// Each once, in the order of the moves.
    fn values(&self, player: Player) -> Vec<Value> {
        let mut seen = HashSet::new();
        self.0[player as usize].iter().map(|&(_, value)| value).filter(|&value| seen.insert(value)).collect()
    }
}
