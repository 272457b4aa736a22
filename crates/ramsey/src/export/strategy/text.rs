//! Cases as text for a person.

use super::{Heading, Layout};
use crate::reading::words;
use ramsey_reading::{Answer, Case};

const KEY: &str = "\
A case is a position. Each of its lines has a move of the opponent, the reply, and the case that follows. A word such as
BACD renames the vertices on the way there: A becomes B, B becomes A, and so on. After `likewise` come the moves that a
symmetry takes to the first, whose replies follow by that symmetry.";

pub struct Text;

impl Layout for Text {
    fn begin(&self, claim: &str) -> String {
        format!("{claim}\n\n{KEY}\n")
    }

    fn strategy(&self, Heading { number, aim, .. }: &Heading) -> String {
        format!("\nStrategy {number}: {aim}.\n")
    }

    fn case(&self, &Heading { game, .. }: &Heading, case: &Case) -> String {
        let answer = |answer: &Answer| match answer.next {
            None => format!("{}, which ends the game", words::answer(game, answer)),
            Some((number, symmetry)) => {
                let renamed = symmetry.map(|symmetry| format!(" by {}", words::renaming(game, &symmetry)));
                format!("{}, then case {number}{}", words::answer(game, answer), renamed.unwrap_or_default())
            }
        };
        let summary = case.summary.as_ref().map(|summary| format!("By {}: {summary}", case.rule));
        let cut = case.is_cut.then(|| "It lies past the depth.".into());
        let lines = case
            .answers
            .iter()
            .map(|its| answer(its) + &words::likewise(game, its))
            .chain(words::ending(game, case))
            .chain(summary)
            .chain(cut);
        let lines: String = lines.map(|line| format!("  {line}\n")).collect();
        format!("\nCase {}: {}\n{lines}", case.number, words::position(game, &case.position))
    }
}
