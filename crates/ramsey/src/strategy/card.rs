//! A strategy as a page to print.

use super::StrategyFile;
use super::check::Checked;
use crate::{Context, Error, json};
use ramsey_play::picture::escape_markup;
use ramsey_play::position_svg;
use ramsey_rules::{Position, Turn};
use ramsey_strategy::{Exception, Playbook, Seat};
use serde::Serialize;
use std::fmt;
use std::path::{Path, PathBuf};

const STYLE: &str = "@page { margin: 12mm; }
body { font: 12pt/1.35 Helvetica, Arial, sans-serif; color: #111; background: #fff; max-width: 180mm; margin: auto; }
h1 { font-size: 18pt; margin: 0.4em 0; }
h2 { font-size: 13pt; margin: 0.7em 0 0.2em; }
p, ol { margin: 0.4em 0; }
li { margin: 0.25em 0; }
.pictures { display: grid; grid-template-columns: repeat(var(--columns), minmax(0, 1fr)); gap: 1mm; }
figure { margin: 0; text-align: center; font-size: 8pt; line-height: 1; break-inside: avoid; }
svg { max-height: 45mm; display: block; width: 100%; height: auto; }
.verdict { font-size: 9pt; margin-top: 1em; }
.verdict.fails { font-size: 12pt; font-weight: bold; border: 2px solid; padding: 0.5em; }
@media screen { body { padding: 1em; } }";

#[derive(Serialize)]
pub struct Card {
    #[serde(flatten)]
    checked: Checked,
    #[serde(serialize_with = "json::path")]
    card: PathBuf,
}

/// Writes the rules in words, the exceptions as pictures, and the result of the check, whatever it is.
pub fn card(file: &StrategyFile, html: &Path, context: &Context) -> Result<Card, Error> {
    file.with_playbook(context, |playbook, run| {
        let output = context.create(html)?;
        let checked = Checked::new(playbook, run)?;
        output.write(page(playbook, &checked.to_string(), checked.valid))?;
        Ok(Card { checked, card: html.into() })
    })
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}\nCard: {}", self.checked, self.card.display())
    }
}

fn page(playbook: &Playbook, verdict: &str, wins: bool) -> String {
    let Seat { game, player } = playbook.seat;
    let title = escape_markup(&format!("{game}: a strategy for the {player} player"));
    let verdict = verdict.lines().map(escape_markup).collect::<Vec<_>>().join(" ");
    let (warning, footer) = match wins {
        true => (String::new(), format!("<p class=\"verdict\">{verdict}</p>\n")),
        false => (format!("<p class=\"verdict fails\">{verdict}</p>\n"), String::new()),
    };
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n<title>{title}</title>\n<style>\n{STYLE}\n</style>\n\
         </head>\n<body>\n<h1>{title}</h1>\n{warning}{}{}{footer}</body>\n</html>\n",
        rules(playbook),
        exceptions(playbook)
    )
}

fn rules(playbook: &Playbook) -> String {
    let Playbook { seat: Seat { game, player }, strategy, .. } = *playbook;
    let target = if game.target_text() == "K3" { "a triangle" } else { "their target" };
    let start = match game.goal().rewards_completion() {
        false => "Start with the edges that are safe for you.",
        true => "Take an edge that wins at once if you can; else start with all free edges.",
    };
    let mut html = format!(
        "<p>You are {}. A free edge is <em>safe</em> for a player if taking it would not complete {target} in their \
         color. {start}</p>\n",
        player.color()
    );
    if strategy.rules.is_empty() {
        return html + "<p>Take any of them, unless the position is below.</p>\n";
    }
    html += "<h2>Rules</h2>\n<p>Go down the list. Each rule keeps the best of the edges that are left. Take any edge \
             that remains.</p>\n<ol>\n";
    for rule in &strategy.rules {
        let mark = if rule.feature.is_costly() { " <strong>(Costly: not by eye.)</strong>" } else { "" };
        html += &format!("<li>{}{mark}</li>\n", escape_markup(&rule.in_words(player)));
    }
    html += "</ol>\n";
    if strategy.costly_rules() > 0 {
        html += "<p>A <em>safe set</em> is a set of free edges that a player could safely take all together.</p>\n";
    }
    html
}

fn exceptions(playbook: &Playbook) -> String {
    let Playbook { seat: Seat { game, player }, strategy, .. } = *playbook;
    if strategy.exceptions.is_empty() {
        return "<p>There are no exceptions.</p>\n".into();
    }
    let figure = |Exception { coloring, edge, .. }: &Exception| {
        let picture = position_svg(game, &Position::trusted(*coloring, Turn::of(player)), &[*edge]);
        format!("<figure>{picture}<figcaption>Play {edge}</figcaption></figure>\n")
    };
    // A grid two thirds as tall as it is wide fits under the rules. Past twelve columns it takes more pages instead.
    let columns = (4..12).find(|columns| columns * (columns * 2 / 3) >= strategy.exceptions.len()).unwrap_or(12);
    format!(
        "<h2>Exceptions</h2>\n<p>In these positions, however the vertices are placed, take the marked edge instead.</p>\n\
         <div class=\"pictures\" style=\"--columns: {columns}\">\n{}</div>\n",
        strategy.exceptions.iter().map(figure).collect::<String>()
    )
}
