//! `--explain`: how each form becomes canonical, in a textbook's words.

use super::answer::{Answer, player_field};
use super::calculator::Calculator;
use crate::cli::failure::Failure;
use crate::cli::report;
use ramsey_cgt::{Form, Operation, Player, Reason, Step, Value};
use serde_json::{Value as Json, json};

type Spelling = fn(&Calculator, Value) -> Result<String, Failure>;

/// Explains each operation in turn, after any that the answer has. With none, shows the options of `value`.
pub fn add(
    answer: &mut Answer,
    calculator: &mut Calculator,
    operations: &[Operation],
    value: Value,
) -> Result<(), Failure> {
    let own_form = operations.is_empty().then(|| canonical_form(calculator, value)).transpose()?;
    let own_operation = own_form.map(|form| Operation { form, summands: None });
    let mut explained = answer.json["explanation"].as_array().cloned().unwrap_or_default();
    for Operation { form, summands } in operations.iter().chain(&own_operation) {
        let steps = calculator.explain(form)?;
        let result = calculator.game(&form.left, &form.right)?;
        // An inner form that is just its value's usual spelling teaches nothing.
        let written = form_text(calculator, form, Calculator::named)?;
        if result != value && summands.is_none() && written == calculator.named(result)? {
            continue;
        }
        answer.lines.push(match summands {
            Some(summands) => format!("{} = {written}", texts(calculator, summands, Calculator::named)?.join(" + ")),
            None => written,
        });
        for player in Player::BOTH {
            let options = texts(calculator, form.options(player), Calculator::named)?.join(", ");
            answer.lines.push(format!("  {player}'s options: {}", if options.is_empty() { "none" } else { &options }));
        }
        for step in &steps {
            answer.lines.push(format!("  {}", step_in_words(calculator, step)?));
        }
        answer.lines.extend([format!("  {}", conclusion(calculator, result, steps.is_empty())?), String::new()]);
        let steps = steps.iter().map(|step| step_json(calculator, step)).collect::<Result<Vec<_>, _>>()?;
        explained
            .push(json!({"form": form_text(calculator, form, Calculator::braces)?, "steps": steps, "value": calculator.braces(result)?}));
    }
    answer.add_fields(json!({"explanation": explained}));
    Ok(())
}

fn canonical_form(calculator: &mut Calculator, value: Value) -> Result<Form, Failure> {
    Ok(Form { left: calculator.options(value, Player::Left)?, right: calculator.options(value, Player::Right)? })
}

fn step_in_words(calculator: &Calculator, step: &Step) -> Result<String, Failure> {
    let (player, option) = (step.player, calculator.named(step.option)?);
    let (worse, no_better) = if player == Player::Left { ("<", "<=") } else { (">", ">=") };
    Ok(match &step.reason {
        Reason::Repeated => format!("{player}'s option {option} is repeated. Keep one."),
        Reason::Dominated { by } => {
            let by = calculator.named(*by)?;
            format!("{player}'s option {option} is dominated by {by}, since {option} {worse} {by}. Drop it.")
        }
        Reason::Reversible { through, replacements } => {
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

fn conclusion(calculator: &mut Calculator, value: Value, was_canonical: bool) -> Result<String, Failure> {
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

fn step_json(calculator: &Calculator, step: &Step) -> Result<Json, Failure> {
    let reason = match &step.reason {
        Reason::Repeated => json!({"reason": "repeated"}),
        Reason::Dominated { by } => json!({"reason": "dominated", "by": calculator.braces(*by)?}),
        Reason::Reversible { through, replacements } => json!({
            "reason": "reversible",
            "through": calculator.braces(*through)?,
            "replacements": texts(calculator, replacements, Calculator::braces)?,
        }),
    };
    Ok(report::merged([
        json!({"player": player_field(step.player), "option": calculator.braces(step.option)?}),
        reason,
    ]))
}

fn form_text(calculator: &Calculator, form: &Form, spelling: Spelling) -> Result<String, Failure> {
    let (left, right) = (texts(calculator, &form.left, spelling)?, texts(calculator, &form.right, spelling)?);
    Ok(format!("{{{}|{}}}", left.join(","), right.join(",")))
}

fn texts(calculator: &Calculator, values: &[Value], spelling: Spelling) -> Result<Vec<String>, Failure> {
    values.iter().map(|&value| spelling(calculator, value)).collect()
}
