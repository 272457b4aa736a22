//! The value of a Domineering shape.

use super::best_moves::Moves;
use super::calculator::Calculator;
use super::{Asked, Valued, Wanted, picture};
use crate::{Cause, Context, Error};
use ramsey_cgt::{Domineering, Domino, Player, Shape, ShapeError, Value};
use ramsey_run::Budget;
use std::path::Path;

pub fn answer(shape: &Shape, calculator: &mut Calculator, wanted: Wanted) -> Result<(Valued, Option<String>), Error> {
    let mut domineering = Domineering::new();
    let valued = value_with_moves(&mut domineering, calculator, shape);
    calculator.unfinished.regions = Some(domineering.regions_valued() as u64);
    calculator.note_usage();
    drop(domineering);
    let ((value, moves), sides) = (valued?, ["Left (vertical)", "Right (horizontal)"]);
    let answer = moves.answer(Asked::Domineering(shape.clone()), value, calculator, sides, wanted.explain)?;
    Ok((answer, wanted.picture.then(|| picture::shape(calculator, shape, value, &moves)).transpose()?))
}

fn value_with_moves(
    domineering: &mut Domineering,
    calculator: &mut Calculator,
    shape: &Shape,
) -> Result<(Value, Moves<Domino>), ramsey_cgt::Error> {
    let moves =
        [domineering.moves(calculator, shape, Player::Left)?, domineering.moves(calculator, shape, Player::Right)?];
    Ok((domineering.value(calculator, shape)?, Moves(moves)))
}

/// The shape that is left after the moves. Either may be `@FILE`.
pub fn read(shape: &str, moves: Option<&str>, context: &Context) -> Result<Shape, Error> {
    if shape == "@-" && moves == Some("@-") {
        return Err(Error::refused("only one of the shape and the moves can read standard input with @-"));
    }
    let cause = |error: ShapeError| match error {
        ShapeError::TooLarge => Cause::NoRoom(error.to_string()),
        _ if Path::new(shape).is_file() => Cause::Refused(format!("{error}. To read the file, write @{shape}")),
        _ => Cause::Refused(error.to_string()),
    };
    let in_shape = Error::in_field("domineering", shape.starts_with('@').then_some(shape));
    let shape = context.read_argument(shape)?.parse().map_err(cause).map_err(in_shape)?;
    let Some(moves) = moves else { return Ok(shape) };
    after_moves(shape, &context.read_argument(moves)?, &context.time_budget())
}

/// A domino tells whose it is, so the players need not alternate.
fn after_moves(shape: Shape, text: &str, budget: &Budget) -> Result<Shape, Error> {
    let lines = text.lines().map(|line| line.split('#').next().unwrap_or_default());
    let words = lines.flat_map(|line| line.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';')));
    let without_number = words.map(|word| match word.split_once('.') {
        Some((number, rest)) if number.parse::<u32>().is_ok() => rest,
        _ => word,
    });
    without_number.filter(|word| !word.is_empty()).zip(1..).try_fold(shape, |shape, (word, place)| {
        budget.poll()?;
        let played = word.parse().and_then(|domino| shape.without(domino));
        played.map_err(|error| Error::in_field("moves", None)(Error::refused(format!("move {place}: {error}"))))
    })
}
