//! `ramsey value GAME [POSITION]`: an avoidance game as a game of Conway's, with red as Left.
//!
//! A move colors one edge without completing a target, and whoever has none loses. That is `--ending stuck`. It is
//! `--ending draw` as well if the board cannot be filled, for then a player with no such move must complete a target.

use super::answer::Answer;
use super::best_moves::Moves;
use super::calculator::{Calculator, after_valuing};
use super::{Args, census, picture};
use crate::cli::args::PositionArgs;
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::report;
use ramsey_cgt::{Evaluator, Player as Side, Ruleset, Value};
use ramsey_rules::symmetry::{Key, Labeler};
use ramsey_rules::{Color, Coloring, Edge, EndReason, Ending, Game, Goal, Move, Player, Position, TurnSize};
use serde_json::json;
use std::cell::{Cell, RefCell};

pub fn run(args: &Args, context: &Context) -> Result<(), Failure> {
    let game = args.game.game(crate::cli::files::library())?;
    check_game(&game)?;
    // A value holds for either mover, so a setup need not have one.
    let to_move = args.position.to_move.or(args.position.moves.is_none().then_some(Player::First));
    let position = PositionArgs { to_move, ..args.position.clone() }.position(&game, crate::cli::files::library())?;
    if game.end(&position).is_some_and(|end| matches!(end.reason, EndReason::Completed(_))) {
        return Err(Failure::input("a target is complete, so the game is over and the position has no value"));
    }
    let labeler = Labeler::new(&game);
    let answer = Calculator::run(context, |calculator| {
        ramsey_rules::with_key_words!(labeler.key_words(), WORDS => {
            answer::<WORDS>(Avoidance::new(&game, labeler), &position, args, calculator)
        })
    })?;
    args.deliver(answer, context)
}

fn check_game(game: &Game) -> Result<(), Failure> {
    let needs = if game.players().len() != 2 {
        "two players, Left and Right"
    } else if game.goal() != Goal::Avoid {
        "--goal avoid, where the player who cannot move loses"
    } else if game.rules().turns != [TurnSize::ONE; 2] {
        "one edge a turn"
    } else {
        return Ok(());
    };
    Err(Failure::input(format!("{game} has no Conway value here: that needs {needs}")))
}

fn answer<const WORDS: usize>(
    rules: Avoidance<WORDS>,
    position: &Position,
    args: &Args,
    calculator: &mut Calculator,
) -> Result<Answer, Failure> {
    let (game, coloring) = (rules.game, position.coloring());
    let mut evaluator = Evaluator::new(rules);
    let valued = value_with_moves(&mut evaluator, calculator, coloring);
    if evaluator.rules().draw_found.get() {
        let cause = "the board can be filled without a target, which is a draw, and a draw has no Conway value";
        return Err(Failure::input(cause).and("Add --ending stuck, under which the player who cannot move loses"));
    }
    let (value, moves) = valued.map_err(after_valuing(evaluator.valued().count(), "colorings"))?;
    let mut answer =
        Answer::about(json!({"game": report::game_json(game), "position": census::edge_lists(game, coloring)}));
    if args.census {
        let colorings = evaluator.valued().map(|(key, value)| (evaluator.rules().coloring(key), value));
        answer.add_value(calculator, value)?;
        census::add(&mut answer, calculator, game, position, colorings)?;
    } else {
        let sides = if game.shares_colors() { ["either player"; 2] } else { ["Left (red)", "Right (blue)"] };
        moves.add_to(&mut answer, calculator, value, sides, args.explain)?;
        answer.picture = args.svg.as_ref().map(|_| picture::thermograph(calculator, value)).transpose()?;
    }
    Ok(answer)
}

fn value_with_moves<const WORDS: usize>(
    evaluator: &mut Evaluator<Avoidance<WORDS>>,
    calculator: &mut Calculator,
    coloring: &Coloring,
) -> Result<(Value, Moves<String>), ramsey_cgt::Error> {
    let value = evaluator.value(calculator, evaluator.rules().key(coloring))?;
    let mut moves = Moves([Vec::new(), Vec::new()]);
    for side in Side::BOTH {
        for (edge, color) in evaluator.rules().safe_edges(coloring, side) {
            let after = evaluator.rules().key(&coloring.iter().chain([(edge, color)]).collect());
            let name = evaluator.rules().game.move_text(Move::Color(edge, color));
            moves.0[side as usize].push((name, evaluator.value(calculator, after)?));
        }
    }
    Ok((value, moves))
}

/// A position is the key of a coloring's class.
struct Avoidance<'a, const WORDS: usize> {
    game: &'a Game,
    /// With the key of the coloring that it holds, from which successors are cheap.
    labeler: RefCell<(Labeler, Option<Key<WORDS>>)>,
    draw_found: Cell<bool>,
}

impl<'a, const WORDS: usize> Avoidance<'a, WORDS> {
    fn new(game: &'a Game, labeler: Labeler) -> Self {
        Avoidance { game, labeler: RefCell::new((labeler, None)), draw_found: Cell::new(false) }
    }

    fn key(&self, coloring: &Coloring) -> Key<WORDS> {
        let (labeler, held) = &mut *self.labeler.borrow_mut();
        *held = None;
        labeler.canonical(coloring).0
    }

    fn coloring(&self, key: &Key<WORDS>) -> Coloring {
        self.labeler.borrow().0.coloring(key)
    }

    fn safe_edges(&self, coloring: &Coloring, side: Side) -> Vec<(Edge, Color)> {
        let free = self.game.free_edges(coloring);
        if free.is_empty() && self.game.ending() == Ending::Draw {
            self.draw_found.set(true);
        }
        // After a draw no value is wanted, and having no moves ends the search at once.
        if self.draw_found.get() {
            return Vec::new();
        }
        let colors = self.game.colors_of(if side == Side::Left { Player::First } else { Player::Second });
        let choices = free.iter().flat_map(|edge| colors.iter().map(move |&color| (edge, color)));
        choices.filter(|&(edge, color)| !self.game.completes(coloring, edge, color)).collect()
    }
}

impl<const WORDS: usize> Ruleset for Avoidance<'_, WORDS> {
    type Position = Key<WORDS>;
    type Move = (Edge, Color);

    fn moves(&self, key: &Key<WORDS>, side: Side) -> Vec<(Edge, Color)> {
        self.safe_edges(&self.coloring(key), side)
    }

    fn play(&self, key: &Key<WORDS>, &(edge, color): &(Edge, Color)) -> Key<WORDS> {
        let (labeler, held) = &mut *self.labeler.borrow_mut();
        if held.replace(*key) != Some(*key) {
            labeler.hold(&labeler.coloring(key));
        }
        labeler.label_with(edge, color).0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use ramsey_cgt::Arena;
    use ramsey_rules::{Outcome, Rules, Turn, Winner};
    use ramsey_run::{Budget, Checkpoint, Run};
    use ramsey_table::Table;
    use ramsey_table::prober::Prober;

    /// Compares every class that alternating play reaches with the table, which must have no other.
    fn assert_outcomes_agree_with_the_table(game: &Game) {
        let (folder, start, budget) = (tempfile::tempdir().unwrap(), game.start(), Budget::with_memory(1 << 30));
        let checkpoint = Checkpoint::for_game(folder.path(), "solve", game, &start, &ramsey_run::Alone).unwrap();
        let estimate = ramsey_retrograde::estimate(game, &start, None, &ramsey_run::Budget::unlimited()).unwrap();
        let path = ramsey_retrograde::solve(game, &start, &estimate, &checkpoint, Run::alone(&budget)).unwrap();
        let table = Table::open(path).unwrap();
        let (mut prober, mut compared) = (Prober::new(&table), 0);

        let (mut arena, mut evaluator) = (Arena::new(), Evaluator::new(Avoidance::<1>::new(game, Labeler::new(game))));
        evaluator.value(&mut arena, evaluator.rules().key(start.coloring())).unwrap();
        for (key, value) in evaluator.valued() {
            let coloring = evaluator.rules().coloring(key);
            let turns = coloring.len();
            if game.shares_colors() || coloring.edges(Color::Blue).len() == turns / 2 {
                let position = Position::trusted(coloring, Turn::of(Player::ALL[turns % 2]));
                let winner = match arena.outcome(value).winner(Side::BOTH[turns % 2]) {
                    Side::Left => Winner::First,
                    Side::Right => Winner::Second,
                };
                assert_eq!(prober.value(&position).unwrap().outcome, Outcome::Winner(winner), "{position:?}");
                compared += 1;
            }
        }
        assert_eq!(compared, table.classes_by_layer().iter().sum::<u64>());
    }

    #[test]
    fn on_all_of_k6_the_outcome_of_the_value_agrees_with_the_table() {
        for (preset, ending) in [("sim", Ending::Draw), ("sim", Ending::Stuck), ("hajnal", Ending::Stuck)] {
            let mut rules = Rules::preset(preset).unwrap();
            rules.ending = ending;
            assert_outcomes_agree_with_the_table(&Game::new(rules).unwrap());
        }
    }

    #[test]
    fn on_all_of_k7_too() {
        assert_outcomes_agree_with_the_table(&Game::sim(7).unwrap());
    }
}
