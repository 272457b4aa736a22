//! The moves of a board, and the best of them: those whose value no other move's beats.

use super::answer::{Answer, player_field};
use super::calculator::Calculator;
use super::explanation;
use crate::cli::failure::Failure;
use ramsey_cgt::{Form, Operation, Player, Value};
use serde_json::json;
use std::collections::HashSet;
use std::fmt::Display;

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
    pub fn best(&self, calculator: &mut Calculator, player: Player) -> Result<Vec<Group<M>>, Failure> {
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

    /// Adds the board's value and best moves, after their explanation if that is wanted. `sides` names Left and
    /// Right; if the names are the same, so are the moves, and the text shows them once.
    pub fn add_to(
        &self,
        answer: &mut Answer,
        calculator: &mut Calculator,
        value: Value,
        sides: [&str; 2],
        explain: bool,
    ) -> Result<(), Failure> {
        if explain {
            let form = Form { left: self.values(Player::Left), right: self.values(Player::Right) };
            explanation::add(answer, calculator, &[Operation { form, summands: None }], value)?;
        }
        answer.add_value(calculator, value)?;
        let mut best_moves = json!({});
        for (player, side) in Player::BOTH.into_iter().zip(sides) {
            let groups = self.best(calculator, player)?;
            let none = if groups.is_empty() { " none" } else { "" };
            let mut lines = vec![String::new(), format!("Best moves for {side}:{none}")];
            let mut objects = Vec::new();
            for Group { moves, value, wins } in groups {
                let names: Vec<String> = moves.iter().map(M::to_string).collect();
                let verdict = if wins { "winning" } else { "losing" };
                lines.push(format!("  {}  to {}, {verdict}", names.join(" "), calculator.named(value)?));
                for name in names {
                    objects.push(json!({"move": name, "value": calculator.braces(value)?, "wins": wins}));
                }
            }
            if player == Player::Left || sides[0] != sides[1] {
                answer.lines.extend(lines);
            }
            best_moves[player_field(player)] = objects.into();
        }
        answer.add_fields(json!({"best_moves": best_moves}));
        Ok(())
    }

    /// Each once, in the order of the moves.
    fn values(&self, player: Player) -> Vec<Value> {
        let mut seen = HashSet::new();
        self.0[player as usize].iter().map(|&(_, value)| value).filter(|&value| seen.insert(value)).collect()
    }
}
