//! Expressions and comparisons, alone or one to a line of a file.

use super::calculator::Calculator;
use super::explanation::Explainer;
use super::{Asked, ValueRequest, Valued, Wanted, picture};
use crate::{Cause, Context, Error, ErrorKind, json};
use ramsey_cgt::{Expression, Relation, Statement, Value};
use serde::{Serialize, Serializer};
use serde_json::json;
use std::fmt;
use std::path::PathBuf;

/// How two games compare.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Compared {
    /// Whether the comparison is true. `None` for `<=>`, which claims nothing.
    pub holds: Option<bool>,
    /// That of the left side to the right.
    #[serde(serialize_with = "json::text")]
    pub relation: Relation,
    /// The value of the left side.
    pub left: String,
    /// The value of the right side.
    pub right: String,
    #[serde(skip)]
    in_words: String,
}

/// The answer to one line of a file. Without an explanation it prints as one line, which reads back as a comparison.
#[derive(Debug)]
#[non_exhaustive]
pub struct ValueLine {
    /// Its number, from 1.
    pub line: usize,
    /// Its text, without any comment.
    pub expression: String,
    /// Its value, or why it has none.
    pub answer: Result<Valued, Error>,
}

/// Values each line of a file, or of standard input for `-`, and gives it to `each` before it reads the next.
///
/// Blank lines and `#` comments are skipped. A line that fails does not stop the others, unless the call is out of
/// time or cancelled. An error of `each` does. With a picture, the file must hold just one expression.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let file = folder.path().join("games.txt");
/// std::fs::write(&file, "1/2 + 1/4\n*2 + *3\n")?;
/// let mut values = Vec::new();
/// ramsey::value_lines(&ramsey::ValueRequest::new(file), &ramsey::Context::default(), |line| {
///     line.answer.map(|valued| values.push(valued.value))
/// })?;
/// assert_eq!(values, ["3/4", "*"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn value_lines<E: From<Error> + Send>(
    request: &ValueRequest<PathBuf>,
    context: &Context,
    mut each: impl FnMut(ValueLine) -> Result<(), E> + Send,
) -> Result<(), E> {
    request.check_census(false)?;
    let file = request.of.display();
    context.clone().threads(1).run(|run| {
        let is_blank = |line: &Result<(usize, String), Error>| {
            line.as_ref().is_ok_and(|(_, text)| without_comment(text).trim().is_empty())
        };
        let mut lines = context.read_lines(&request.of)?.filter(|line| !is_blank(line));
        let first = lines.next().ok_or_else(|| Error::refused(format!("{file} holds no expression")))?;
        if request.svg.is_some() && first.is_ok() && lines.next().transpose()?.is_some() {
            let reason = format!("a picture is of one game, but {file} holds more");
            return Err(Error::in_field("svg", None)(Error::refused(reason)));
        }
        for line in [first].into_iter().chain(lines) {
            let (line, text) = line?;
            let answer = request.answer(context, run.budget, |calculator, wanted| answer(&text, calculator, wanted));
            let is_last =
                answer.as_ref().is_err_and(|error| matches!(error.kind(), ErrorKind::Time | ErrorKind::Interrupted));
            let delivered = each(ValueLine { line, expression: without_comment(&text).trim().into(), answer });
            if is_last || delivered.is_err() {
                return Ok(delivered);
            }
        }
        Ok(Ok(()))
    })?
}

/// A comment is the rest of the last line only, so that no later line of an argument is lost in it.
fn without_comment(text: &str) -> &str {
    text.split_once('#').filter(|(_, comment)| !comment.trim_end().contains('\n')).map_or(text, |(before, _)| before)
}

pub fn answer(text: &str, calculator: &mut Calculator, wanted: Wanted) -> Result<(Valued, Option<String>), Error> {
    let text = without_comment(text);
    let statement = text.parse::<Statement>().map_err(Cause::Expression)?;
    let mut explainer = Explainer::default();
    let mut value_of = |expression: &Expression| -> Result<Value, Error> {
        let value = expression.evaluate(calculator)?;
        if wanted.explain {
            let operations = expression.operations(calculator)?;
            explainer.add(calculator, &operations, value)?;
        }
        Ok(value)
    };
    let (value, comparison) = match &statement {
        Statement::Game(expression) => (value_of(expression)?, None),
        Statement::Comparison(left, comparison, right) => {
            let (left, right) = (value_of(left)?, value_of(right)?);
            let relation = calculator.compare(left, right)?;
            let holds = comparison.holds(relation);
            let truth = holds.map_or(String::new(), |holds| format!("{holds}: "));
            let in_words = format!("{truth}{} {relation} {}", calculator.named(left)?, calculator.named(right)?);
            explainer.lines.extend([in_words.clone(), String::new(), "The left side minus the right:".into()]);
            let difference = calculator.subtract(left, right)?;
            let (left, right) = (calculator.braces(left)?, calculator.braces(right)?);
            (difference, Some(Compared { holds, relation, left, right, in_words }))
        }
    };
    let mut answer = Valued::new(Asked::Expression(text.trim().into()), value, calculator, explainer.lines)?;
    (answer.explanation, answer.comparison) = (wanted.explain.then_some(explainer.explanations), comparison);
    Ok((answer, wanted.picture.then(|| picture::thermograph(calculator, value)).transpose()?))
}

impl fmt::Display for ValueLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ValueLine { line, expression, answer } = self;
        match answer {
            Err(error) => write!(f, "line {line}: {error}"),
            Ok(valued) if valued.explanation.is_some() => write!(f, "# line {line}: {expression}\n{valued}\n"),
            Ok(Valued { comparison: Some(compared), .. }) => write!(f, "{expression}  # {}", compared.in_words),
            Ok(valued) => write!(f, "{expression} = {}", valued.name),
        }
    }
}

impl Serialize for ValueLine {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let answer = self.answer.as_ref().map_or_else(|error| json!(error), |valued| json!(valued));
        json::merged([answer, json!({"expression": self.expression, "line": self.line})]).serialize(serializer)
    }
}
