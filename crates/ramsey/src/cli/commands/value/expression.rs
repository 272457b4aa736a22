//! `ramsey value EXPR` and `ramsey value @FILE`.

use super::answer::Answer;
use super::calculator::Calculator;
use super::{Args, explanation, picture};
use crate::cli::context::Context;
use crate::cli::failure::{Failure, Kind};
use crate::cli::files;
use ramsey_cgt::{Comparison, Expression, Statement, Value};
use serde_json::json;
use std::path::Path;

/// An answer, and the same in one line that reads back.
struct Evaluated {
    answer: Answer,
    summary: String,
}

pub fn run(argument: &str, args: &Args, context: &Context) -> Result<(), Failure> {
    if argument.starts_with('@') {
        return run_file(argument, args, context);
    }
    let evaluated = evaluate(without_comment(argument), args, context).map_err(|mut failure| {
        if failure.kind == Kind::Input && Path::new(argument).is_file() {
            failure.message += &format!("\nTo read the file, write @{argument}");
        }
        failure
    })?;
    args.deliver(evaluated.answer, context)
}

/// A line that fails does not stop the others, unless time is up.
fn run_file(argument: &str, args: &Args, context: &Context) -> Result<(), Failure> {
    let text = files::read_argument(argument)?;
    let lines = || (1_usize..).zip(text.lines().map(without_comment)).filter(|(_, line)| !line.trim().is_empty());
    match lines().take(2).count() {
        0 => return Err(Failure::input(format!("{argument} holds no expression"))),
        2 if args.svg.is_some() => {
            return Err(Failure::input(format!("--svg draws one game, but {argument} holds more")));
        }
        _ => {}
    }
    let mut worst: Option<Failure> = None;
    for (number, line) in lines() {
        match evaluate(line, args, context) {
            Ok(Evaluated { mut answer, summary }) => {
                answer.add_fields(json!({"line": number}));
                if args.explain {
                    answer.lines.insert(0, format!("# line {number}: {}", line.trim()));
                    answer.lines.push(String::new());
                } else {
                    answer.lines = vec![summary];
                }
                args.deliver(answer, context)?;
            }
            Err(mut failure) => {
                failure.message = format!("{argument}, line {number}: {}", failure.message);
                if worst.as_ref().is_none_or(|worst| worst.exit_code() < failure.exit_code()) {
                    worst = Some(Failure::new(failure.kind, format!("{argument}: not every line could be answered")));
                }
                let is_out_of_time = failure.kind == Kind::Time;
                context.progress.clear();
                failure.with(json!({"expression": line.trim(), "line": number})).report(context.args.json);
                if is_out_of_time {
                    break;
                }
            }
        }
    }
    worst.map_or(Ok(()), |worst| Err(worst.already_told()))
}

/// A comment is the rest of the last line only, so that no later line of an argument is lost in it.
fn without_comment(text: &str) -> &str {
    text.split_once('#').filter(|(_, comment)| !comment.trim_end().contains('\n')).map_or(text, |(before, _)| before)
}

fn evaluate(text: &str, args: &Args, context: &Context) -> Result<Evaluated, Failure> {
    let statement = text.parse::<Statement>().map_err(|error| {
        let column = error.column();
        Failure::input(error).with(json!({"column": column}))
    })?;
    let text = text.trim();
    Calculator::run(context, |calculator| {
        let mut answer = Answer::about(json!({"expression": text}));
        let mut value_of = |expression: &Expression| -> Result<Value, Failure> {
            let value = expression.evaluate(calculator)?;
            if args.explain {
                let operations = expression.operations(calculator)?;
                explanation::add(&mut answer, calculator, &operations, value)?;
            }
            Ok(value)
        };
        let (value, summary) = match &statement {
            Statement::Game(expression) => {
                let value = value_of(expression)?;
                answer.add_value(calculator, value)?;
                (value, format!("{text} = {}", calculator.named(value)?))
            }
            Statement::Comparison(left, comparison, right) => {
                let sides = [value_of(left)?, value_of(right)?];
                let verdict = add_comparison(&mut answer, calculator, sides, *comparison)?;
                let difference = calculator.subtract(sides[0], sides[1])?;
                answer.lines.extend([verdict.clone(), String::new(), "The left side minus the right:".into()]);
                answer.add_value(calculator, difference)?;
                (difference, format!("{text}  # {verdict}"))
            }
        };
        answer.picture = args.svg.as_ref().map(|_| picture::thermograph(calculator, value)).transpose()?;
        Ok(Evaluated { answer, summary })
    })
}

/// Returns the verdict in words.
fn add_comparison(
    answer: &mut Answer,
    calculator: &mut Calculator,
    [left, right]: [Value; 2],
    comparison: Comparison,
) -> Result<String, Failure> {
    let relation = calculator.compare(left, right)?;
    let holds = comparison.holds(relation);
    answer.add_fields(json!({
        "holds": holds,
        "relation": relation.to_string(),
        "left": calculator.braces(left)?,
        "right": calculator.braces(right)?,
    }));
    let verdict = holds.map_or(String::new(), |holds| format!("{holds}: "));
    Ok(format!("{verdict}{} {relation} {}", calculator.named(left)?, calculator.named(right)?))
}
