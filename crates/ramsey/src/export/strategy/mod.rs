//! The strategies of a certificate as numbered cases: for a person, for Graphviz, or for a program.

mod dot;
mod rows;
mod text;

use super::{ExportRequest, Format};
use crate::files::Output;
use crate::json::Version;
use crate::reading::{History, Unchecked, words};
use crate::{Context, Error, Game, Subject};
use ramsey_reading::{Case, Cases, Extent};
use ramsey_run::Run;
use serde::Serialize;
use std::fmt;

/// More lets a whole strategy of a larger game be written, and takes longer to refuse one that is far too large.
const MOST_CASES: usize = 250_000;

/// Strategies that have been written.
#[derive(Serialize)]
pub struct Strategies {
    version: Version,
    #[serde(flatten)]
    subject: Subject,
    claim: String,
    file: String,
    /// What each brings about.
    strategies: Vec<String>,
    cases: usize,
    /// Whether no case was cut off by the depth.
    complete: bool,
}

/// One of the strategies of an export.
struct Heading<'a> {
    game: &'a Game,
    /// From 1.
    number: usize,
    aim: &'a str,
}

/// A format. Each method gives whole lines.
trait Layout {
    fn begin(&self, _claim: &str) -> String {
        String::new()
    }

    fn strategy(&self, _heading: &Heading) -> String {
        String::new()
    }

    fn case(&self, heading: &Heading, case: &Case) -> String;

    fn end(&self) -> &'static str {
        ""
    }
}

pub fn write(request: &ExportRequest, output: Output, context: &Context, run: Run) -> Result<Strategies, Error> {
    let unchecked = Unchecked::read(&request.file, context, run)?;
    let history = History::read(&unchecked.subject, &request.position, context)?;
    context.refuse_if_input(&request.to)?;
    let proof = &unchecked.check(run)?;
    let (game, plays) = (proof.game(), history.plays(proof, (&|_| true, true), run.budget)?);
    let layout: &dyn Layout = match request.format {
        Format::Text => &text::Text,
        Format::Dot => &dot::Dot,
        _ => &rows::Rows,
    };
    let extent = Extent { depth: request.depth.unwrap_or(usize::MAX), summarizes: request.format != Format::JsonLines };
    let strategies = Vec::from_iter(plays.iter().map(|play| words::aim(game, play.aim())));

    // All is worded before any is written, since standard output cannot be taken back.
    let (mut lines, mut count, mut complete) = (layout.begin(proof.claim()), 0, true);
    run.progress.begin("Exporting (cases)", None);
    for ((play, aim), number) in plays.into_iter().zip(&strategies).zip(1..) {
        let (heading, mut cases) = (Heading { game, number, aim }, Cases::new(play, extent));
        lines += &layout.strategy(&heading);
        while let Some(case) = cases.next() {
            if count + cases.numbered() > MOST_CASES {
                let (most, depth) = (crate::words::count(MOST_CASES as u64), case.depth);
                let reason =
                    format!("the strategy has over {most} cases. Give a depth of at most {depth}, or a later position");
                return Err(Error::in_field("depth", None)(Error::refused(reason)));
            }
            run.budget.poll()?;
            run.budget.check_memory("the export", (proof.strategies.bytes() + cases.bytes() + lines.len()) as u64)?;
            run.progress.advance(1);
            lines += &layout.case(&heading, &case);
            complete &= !case.is_cut;
        }
        count += cases.numbered();
    }
    output.write(lines + layout.end())?;
    let (subject, file) = (Subject::new(game, &history.position(proof)), request.to.display().to_string());
    Ok(Strategies { version: Version, subject, claim: proof.claim().into(), file, strategies, cases: count, complete })
}

impl fmt::Display for Strategies {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (cases, cut) =
            (crate::words::count(self.cases as u64), if self.complete { "" } else { ", as far as the depth" });
        write!(f, "Wrote {}: how {}, in {cases} case(s){cut}.", self.file, self.strategies.join(" and how "))
    }
}
