//! Cases as a graph for Graphviz: a box for each case, and an arrow for each answer.

use super::{Heading, Layout};
use crate::reading::words;
use ramsey_reading::Case;

/// Longer lines make wider boxes.
const WORDS_A_LINE: usize = 8;

pub struct Dot;

impl Layout for Dot {
    fn begin(&self, claim: &str) -> String {
        format!(
            "digraph strategy {{\n  label={};\n  labelloc=t;\n  rankdir=LR;\n  node [shape=box];\n",
            label([claim.into()])
        )
    }

    fn strategy(&self, &Heading { number, aim, .. }: &Heading) -> String {
        format!("  s{number} [shape=plaintext, label={}];\n  s{number} -> s{number}_1;\n", label([aim.into()]))
    }

    fn case(&self, &Heading { game, number: strategy, .. }: &Heading, case: &Case) -> String {
        let (name, style) = (format!("s{strategy}_{}", case.number), if case.is_cut { ", style=dashed" } else { "" });
        let notes = case.summary.iter().cloned().chain(words::ending(game, case)).flat_map(|note| wrapped(&note));
        let text =
            [format!("Case {}", case.number)].into_iter().chain(words::colors(game, &case.position)).chain(notes);
        let mut lines = format!("  {name} [label={}{style}];\n", label(text));
        if case.answers.iter().any(|answer| answer.next.is_none()) {
            lines += &format!("  {name}_end [shape=plaintext, label=\"end\"];\n");
        }
        for answer in &case.answers {
            let to = answer.next.map_or(format!("{name}_end"), |(number, _)| format!("s{strategy}_{number}"));
            let renamed = answer.next.and_then(|next| next.1).map(|its| format!("by {}", words::renaming(game, &its)));
            let text =
                wrapped(&(words::answer(game, answer) + &words::likewise(game, answer))).into_iter().chain(renamed);
            lines += &format!("  {name} -> {to} [label={}];\n", label(text));
        }
        lines
    }

    fn end(&self) -> &'static str {
        "}\n"
    }
}

fn wrapped(text: &str) -> Vec<String> {
    Vec::from_iter(text.split(' ')).chunks(WORDS_A_LINE).map(|words| words.join(" ")).collect()
}

/// Graphviz reads escapes and entities in a label, and none of the text may be taken for one.
fn label(lines: impl IntoIterator<Item = String>) -> String {
    let plain = |line: String| line.replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", Vec::from_iter(lines.into_iter().map(plain)).join(r"\n"))
}

#[test]
fn a_label_stays_text() {
    assert_eq!(label([r#"a"\N"#.into(), "&lt;".into()]), r#""a\"\\N\n&amp;lt;""#);
}
