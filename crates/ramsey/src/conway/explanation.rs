//! How each form becomes canonical, in a textbook's words.

use super::calculator::Calculator;
use crate::Error;
use ramsey_cgt::{Form, Operation, Player, Step, Value};
use serde::{Serialize, Serializer};

/// How one form becomes canonical.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The form, with all its options.
    pub form: String,
    /// The options that go, in turn.
    pub steps: Vec<Dropped>,
    /// What is left.
    pub value: String,
}

/// An option that a canonical form does without.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Dropped {
    /// Whose it is.
    #[serde(serialize_with = "in_lowercase")]
    pub player: Player,
    /// Its value.
    pub option: String,
    /// Why it may go.
    #[serde(flatten)]
    pub reason: Reason,
}

/// Why an option may go.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "reason", rename_all = "lowercase")]
pub enum Reason {
    /// An equal one stays.
    Repeated,
    /// The player has a better one.
    Dominated {
        /// The better one.
        by: String,
    },
    /// The opponent has a reply that is at least as good for them as the whole game.
    Reversible {
        /// The value of that reply.
        through: String,
        /// The player's options from there, which take its place.
        replacements: Vec<String>,
    },
}

fn in_lowercase<S: Serializer>(player: &Player, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&player.to_string().to_lowercase())
}

/// Gathers explanations, and their text.
#[derive(Default)]
pub struct Explainer {
    pub explanations: Vec<Explanation>,
    pub lines: Vec<String>,
}

impl Explainer {
    /// Explains each operation in turn. With none, shows the options of `value`.
    pub fn add(&mut self, calculator: &mut Calculator, operations: &[Operation], value: Value) -> Result<(), Error> {
        let own_form = operations.is_empty().then(|| canonical_form(calculator, value)).transpose()?;
        let own_operation = own_form.map(|form| Operation { form, summands: None });
        for Operation { form, summands } in operations.iter().chain(&own_operation) {
            let steps = calculator.explain(form)?;
            let result = calculator.game(&form.left, &form.right)?;
            // An inner form that is just its value's usual spelling teaches nothing.
            let written = form_text(calculator, form, Calculator::named)?;
            if result != value && summands.is_none() && written == calculator.named(result)? {
                continue;
            }
            self.lines.push(match summands {
                Some(summands) => {
                    format!("{} = {written}", texts(calculator, summands, Calculator::named)?.join(" + "))
                }
                None => written,
            });
            for player in Player::BOTH {
                let options = texts(calculator, form.options(player), Calculator::named)?.join(", ");
                self.lines
                    .push(format!("  {player}'s options: {}", if options.is_empty() { "none" } else { &options }));
            }
            for step in &steps {
                self.lines.push(format!("  {}", step_in_words(calculator, step)?));
            }
            self.lines.extend([format!("  {}", conclusion(calculator, result, steps.is_empty())?), String::new()]);
            self.explanations.push(Explanation {
                form: form_text(calculator, form, Calculator::braces)?,
                steps: steps.iter().map(|step| dropped(calculator, step)).collect::<Result<_, _>>()?,
                value: calculator.braces(result)?,
            });
        }
        Ok(())
    }
}

type Spelling<'a> = fn(&Calculator<'a>, Value) -> Result<String, Error>;

fn canonical_form(calculator: &mut Calculator, value: Value) -> Result<Form, Error> {
    Ok(Form { left: calculator.options(value, Player::Left)?, right: calculator.options(value, Player::Right)? })
}

fn step_in_words(calculator: &Calculator, step: &Step) -> Result<String, Error> {
    let (player, option) = (step.player, calculator.named(step.option)?);
    let (worse, no_better) = if player == Player::Left { ("<", "<=") } else { (">", ">=") };
    Ok(match &step.reason {
        ramsey_cgt::Reason::Repeated => format!("{player}'s option {option} is repeated. Keep one."),
        ramsey_cgt::Reason::Dominated { by } => {
            let by = calculator.named(*by)?;
            format!("{player}'s option {option} is dominated by {by}, since {option} {worse} {by}. Drop it.")
        }
        ramsey_cgt::Reason::Reversible { through, replacements } => {
            let through = calculator.named(*through)?;
            let consequence = match texts(calculator, replacements, Calculator::named)?.join(", ").as_str() {
                "" => format!("{player} has no move from {through}, so drop it."),
                options => format!("Replace it with {player}'s options from {through}: {options}."),
            };
            let cause = format!("{} can reply to {through}, which is {no_better} the game", player.opponent());
            format!("{player}'s option {option} is reversible: {cause}. {consequence}")
        }
    })
}

fn conclusion(calculator: &mut Calculator, value: Value, was_canonical: bool) -> Result<String, Error> {
    let form = canonical_form(calculator, value)?;
    let (options, name) = (form_text(calculator, &form, Calculator::named)?, calculator.named(value)?);
    let start = if was_canonical { "No option is dominated or reversible. The" } else { "The" };
    let meaning = match calculator.as_number(value) {
        Some(_) => format!(" = {name}, the simplest number that fits between the options"),
        None if name != options => format!(" = {name}"),
        None => String::new(),
    };
    Ok(format!("{start} canonical form is {options}{meaning}."))
}

fn dropped(calculator: &Calculator, step: &Step) -> Result<Dropped, Error> {
    let reason = match &step.reason {
        ramsey_cgt::Reason::Repeated => Reason::Repeated,
        ramsey_cgt::Reason::Dominated { by } => Reason::Dominated { by: calculator.braces(*by)? },
        ramsey_cgt::Reason::Reversible { through, replacements } => Reason::Reversible {
            through: calculator.braces(*through)?,
            replacements: texts(calculator, replacements, Calculator::braces)?,
        },
    };
    Ok(Dropped { player: step.player, option: calculator.braces(step.option)?, reason })
}

fn form_text<'a>(calculator: &Calculator<'a>, form: &Form, spelling: Spelling<'a>) -> Result<String, Error> {
    let (left, right) = (texts(calculator, &form.left, spelling)?, texts(calculator, &form.right, spelling)?);
    Ok(format!("{{{}|{}}}", left.join(","), right.join(",")))
}

fn texts<'a>(calculator: &Calculator<'a>, values: &[Value], spelling: Spelling<'a>) -> Result<Vec<String>, Error> {
    values.iter().map(|&value| spelling(calculator, value)).collect()
}
