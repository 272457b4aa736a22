//! `ramsey value --domineering SHAPE`.

use super::answer::Answer;
use super::best_moves::Moves;
use super::calculator::{Calculator, after_valuing};
use super::{Args, picture};
use crate::cli::context::Context;
use crate::cli::failure::{Failure, Kind};
use crate::cli::files;
use ramsey_cgt::{Domineering, Domino, Player, Shape, ShapeError, Value};
use serde_json::json;
use std::path::Path;

pub fn run(argument: &str, args: &Args, context: &Context) -> Result<(), Failure> {
    if argument == "@-" && args.position.moves.as_deref() == Some("@-") {
        return Err(Failure::input("only one flag can read standard input with @-"));
    }
    let mut shape = read_shape(argument)?;
    if let Some(moves) = &args.position.moves {
        shape = after_moves(shape, &files::read_argument(moves)?)?;
    }
    let answer = Calculator::run(context, |calculator| {
        let mut domineering = Domineering::new();
        let valued = value_with_moves(&mut domineering, calculator, &shape);
        let (value, moves) = valued.map_err(after_valuing(domineering.regions_valued(), "regions"))?;
        drop(domineering);
        let mut answer = Answer::about(json!({"shape": shape.to_string()}));
        moves.add_to(&mut answer, calculator, value, ["Left (vertical)", "Right (horizontal)"], args.explain)?;
        answer.picture = args.svg.as_ref().map(|_| picture::shape(calculator, &shape, value, &moves)).transpose()?;
        Ok(answer)
    })?;
    args.deliver(answer, context)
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

fn read_shape(argument: &str) -> Result<Shape, Failure> {
    files::read_argument(argument)?.parse().map_err(|error| {
        let kind = if error == ShapeError::TooLarge { Kind::Memory } else { Kind::Input };
        let source = if argument.starts_with('@') { format!(" {argument}") } else { String::new() };
        let failure = Failure::new(kind, format!("--domineering{source}: {error}"));
        if Path::new(argument).is_file() {
            failure.and(format!("To read the file, write @{argument}"))
        } else {
            failure
        }
    })
}

/// A domino tells whose it is, so the players need not alternate.
fn after_moves(shape: Shape, text: &str) -> Result<Shape, Failure> {
    let lines = text.lines().map(|line| line.split('#').next().unwrap_or_default());
    let words = lines.flat_map(|line| line.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';')));
    let without_number = words.map(|word| match word.split_once('.') {
        Some((number, rest)) if number.parse::<u32>().is_ok() => rest,
        _ => word,
    });
    without_number.filter(|word| !word.is_empty()).zip(1..).try_fold(shape, |shape, (word, place)| {
        let played = word.parse().and_then(|domino| shape.without(domino));
        played.map_err(|error| Failure::input(format!("--moves, move {place}: {error}")))
    })
}
