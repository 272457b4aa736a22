//! `ramsey value`: the Conway value of an expression, a Domineering shape or a Ramsey position.

mod answer;
mod avoidance;
mod best_moves;
mod calculator;
mod census;
mod domineering;
mod explanation;
mod expression;
mod picture;

use crate::cli::args::{GameArgs, PositionArgs};
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::files;
use answer::Answer;
use std::path::PathBuf;

const EXAMPLES: &str = "Examples:
  ramsey value '{-1,0|1}' --explain
  ramsey value '^ + * > 0'
  ramsey value --domineering 4x5 --svg board.svg
  ramsey value -n 6 --red AB";

/// Find the Conway value of an expression, a Domineering shape or a position
#[derive(clap::Args, Clone)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A game such as '{2|-1/2} + ^*', or a comparison. @FILE reads one a line, and @- standard input
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    expression: Option<String>,
    /// A Domineering shape: 4x5, rows of . and # split by | or line breaks, or @FILE. --moves 'A1-A2' plays on it
    #[arg(long, value_name = "SHAPE")]
    domineering: Option<String>,
    /// Show the options, and why each one that is dropped may be
    #[arg(long)]
    explain: bool,
    /// Count the values of all colorings that can follow the position
    #[arg(long, conflicts_with_all = ["expression", "domineering", "explain", "svg"])]
    census: bool,
    /// Draw the thermograph, or the Domineering shape with its best moves
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: &Args, context: &Context) -> Result<(), Failure> {
    let args = &args.with_flag_taken_for_expression()?;
    if context.args.json && args.svg.as_deref().is_some_and(files::is_standard) {
        return Err(Failure::input("--json and --svg - would share standard output: give the picture a file"));
    }
    let names_a_board = args.game.is_given() || PositionArgs { moves: None, ..args.position.clone() }.is_given();
    match (&args.expression, &args.domineering) {
        (None, None) => avoidance::run(args, context),
        (None, Some(shape)) if !names_a_board => domineering::run(shape, args, context),
        (Some(text), None) if !names_a_board && !args.position.is_given() => expression::run(text, args, context),
        _ => Err(Failure::input("give only one of an expression, a --domineering shape, and a game with its position")),
    }
}

impl Args {
    /// An expression may start with a minus, so clap hands over `-n7` and every misspelled flag as one.
    fn with_flag_taken_for_expression(&self) -> Result<Args, Failure> {
        let mut args = self.clone();
        let Some(word) = &self.expression else { return Ok(args) };
        if let Some(vertices) = word.strip_prefix("-n").and_then(|rest| rest.trim_start_matches('=').parse().ok()) {
            (args.expression, args.game.vertices) = (None, Some(vertices));
        } else if word.strip_prefix("--").is_some_and(|name| name.starts_with(|c: char| c.is_alphabetic() && c != 'v'))
        {
            return Err(Failure::input(format!("{word:?} is not a flag of ramsey value; see ramsey value --help")));
        }
        Ok(args)
    }

    /// Writes the picture, if there is one, and then prints the answer.
    fn deliver(&self, answer: Answer, context: &Context) -> Result<(), Failure> {
        if let (Some(path), Some(picture)) = (&self.svg, &answer.picture) {
            files::write_bytes(path, picture)?;
            if files::is_standard(path) {
                return Ok(());
            }
        }
        context.answer(answer.json, answer.lines.join("\n"))
    }
}
