//! `ramsey draw`: a position, or a strip of them, as SVG or TikZ.

use super::play::tables::TableArgs;
use crate::cli::args::{GameArgs, PositionArgs};
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::{files, report};
use ramsey_play::picture::{Arrangement, Options, Panel, Style, Width, picture};
use ramsey_play::words::{capitalized, player_name};
use ramsey_play::{Timeline, value_mark};
use ramsey_rules::{Color, Coloring, Edge, Game, Move};
use ramsey_table::Table;
use serde_json::json;
use std::path::{Path, PathBuf};

/// Draw a position, or a line of best play, as SVG or TikZ
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ramsey draw --values --moves 'AB CD AC' --svg position.svg\n  ramsey draw --line --tikz game.tex"
)]
pub struct Args {
    /// Write SVG to this file [default: standard output, unless --tikz is given]
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Write a tikzpicture to this file, or with - to standard output
    #[arg(long, value_name = "FILE")]
    tikz: Option<PathBuf>,
    /// Mark each move with its value for the mover: W or L and the length, or draw
    #[arg(long)]
    values: bool,
    /// Draw best play from the position to the end, as a strip with a board for each turn
    #[arg(long)]
    line: bool,
    /// Draw a board for each turn of --moves
    #[arg(long, requires = "moves")]
    history: bool,
    /// Boards in each row of a strip
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    columns: u16,
    /// Highlight these edges of the position
    #[arg(long, value_name = "EDGES")]
    highlight: Option<String>,
    /// A line of text above the picture
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// The width of the picture: pixels, or a length such as 8cm, 3in or 240pt
    #[arg(long, value_name = "WIDTH")]
    size: Option<Width>,
    /// Where the vertices go: circle, or bipartite for two rows [default: two rows if the board is complete bipartite]
    #[arg(long, value_name = "LAYOUT")]
    layout: Option<Arrangement>,
    /// color, or print for black and gray
    #[arg(long, value_name = "STYLE", default_value = "color")]
    style: Style,
    #[command(flatten)]
    tables: TableArgs,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: &Args, context: &Context) -> Result<(), Failure> {
    if args.svg.is_some() && args.svg == args.tikz {
        return Err(Failure::input("--svg and --tikz name the same file"));
    }
    let (game, setup, given) = args.tables.subject(&args.game, &args.position)?;
    let options = Options {
        columns: args.columns.into(),
        title: args.title.clone(),
        arrangement: args.layout,
        style: args.style,
        width: args.size,
    };
    let draw = |panels: &[Panel]| {
        picture(&game, panels, &options).map_err(|error| Failure::input(format!("--layout: {error}")))
    };
    // A layout that does not fit is refused before anything is solved.
    draw(&[Panel::new(&setup)])?;
    let mut timeline =
        Timeline::new(&game, &setup, &args.position.record(&game, &setup, crate::cli::files::library())?);
    let (position, steps) = (timeline.position(), timeline.played().len());
    let highlighted = args.highlight.as_deref().map_or(Ok(Vec::new()), |list| read_highlight(&game, list))?;

    let first = timeline.position_after(if args.history && args.values { 0 } else { steps });
    let needs_table = (args.values || args.line) && game.end(&first).is_none();
    let table = needs_table.then(|| args.tables.find_or_solve(given, &game, &first, context)).transpose()?;
    while let Some(table) = table.as_ref().filter(|_| args.line)
        && let Some(&(best, _)) = table.moves(&timeline.position())?.first()
    {
        timeline.play(best);
    }

    let mut panels = Vec::new();
    for (index, turn) in timeline.turns().into_iter().enumerate().filter(|(_, turn)| args.history || turn.end > steps) {
        let caption = vec![format!("{}. {}", index + 1, timeline.text(turn.clone()))];
        let position = timeline.position_after(turn.end);
        panels.push(Panel { highlighted: timeline.edges(turn), caption, ..Panel::new(&position) });
    }
    // A line begins with the position, unless that is the empty board and there is nothing to see on it.
    let is_bare = position.layer() == 0 && !args.values && highlighted.is_empty();
    if panels.is_empty() || !args.history && !is_bare {
        panels.insert(0, Panel::new(&position));
    }
    for panel in &mut panels {
        panel.highlighted.extend(highlighted.iter().filter(|_| panel.position == position));
        if let Some(table) = table.as_ref().filter(|_| args.values) {
            add_values(table, panel)?;
        }
    }

    let scene = draw(&panels)?;
    let svg = args.svg.as_deref().or(args.tikz.is_none().then_some(Path::new("-")));
    let outputs = [("svg", svg, scene.to_svg()), ("tikz", args.tikz.as_deref(), scene.to_tikz())];
    let mut answer = report::subject_fields(&game, &position);
    if args.line {
        answer["line"] = json!(timeline.text(steps..timeline.played().len()));
    }
    for (format, path, text) in outputs {
        match path {
            Some(path) if !files::is_standard(path) => {
                files::write_bytes(path, text)?;
                answer[format] = json!(path.display().to_string());
            }
            Some(_) if context.args.json => answer[format!("{format}_text")] = json!(text),
            Some(path) => files::write_bytes(path, text)?,
            None => {}
        }
    }
    if context.args.json { context.answer(answer, "") } else { Ok(()) }
}

fn read_highlight(game: &Game, list: &str) -> Result<Vec<Edge>, Failure> {
    let mut listed = Coloring::default();
    crate::input::position::read_edges("highlight", list, game, (&mut listed, Color::Red), files::library())?;
    Ok(listed.edges(Color::Red).iter().collect())
}

fn add_values(table: &Table, panel: &mut Panel) -> Result<(), Failure> {
    let mover = panel.position.mover();
    panel.values = table.moves(&panel.position)?;
    if !panel.values.is_empty() {
        let stop = panel.values.iter().find(|(step, _)| *step == Move::Stop);
        let stop = stop.map(|&(_, value)| format!("; stop {}", value_mark(value, mover))).unwrap_or_default();
        panel.caption.push(capitalized(&format!("{} to move{stop}", player_name(table.game(), mover))));
    }
    Ok(())
}
