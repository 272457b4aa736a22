//! A position as text, at most 80 characters wide: a grid of the edges, and for a small board a drawing beside it.

mod sketch;

use crate::layout::vertex_letter;
use crate::words::target_noun;
use ramsey_rules::{Color, Edge, Game, Goal, Graph, MAX_VERTICES, OnlineGame, Player, Position, Setup, Target};
use std::fmt::Display;

const MOST_SKETCHED_VERTICES: usize = 9;

/// Whether to use the terminal's colors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    Plain,
    Colored,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Style {
    #[default]
    Faint,
    Strong,
    /// With whether it is emphasized.
    Edge(Color, bool),
}

impl Paint {
    fn apply(self, style: Style, text: impl Display) -> String {
        let code = match style {
            _ if self == Paint::Plain => return text.to_string(),
            Style::Faint => "90".into(),
            Style::Strong => "1".into(),
            Style::Edge(color, is_bold) => format!("{};{}", u8::from(is_bold), [91, 94, 32][color.index()]),
        };
        format!("\x1b[{code}m{text}\x1b[0m")
    }
}

/// `recent` are the edges of the last turn. They are emphasized, or any complete target in their place.
pub fn board_text(game: &Game, position: &Position, recent: &[Edge], paint: Paint) -> String {
    let completed = |&color: &Color| Vec::from_iter(game.completed_edges(position.coloring(), color).iter());
    let completed: Vec<Edge> = game.colors().iter().flat_map(completed).collect();
    let (emphasized, meaning) =
        if completed.is_empty() { (recent, "last turn") } else { (&completed[..], "the target") };
    let mut grid = grid(game, position, emphasized, paint);
    let mut legend = vec![". free".to_string()];
    let warned = game.edges().iter().any(|&edge| is_fatal(game, position, edge));
    legend.extend(warned.then(|| match *game.colors_of(position.mover()) {
        [color] if target_noun(game, color) == "triangle" => format!("x completes a {color} triangle"),
        [color] => format!("x completes a {color} target"),
        _ => "x completes a target in any color".into(),
    }));
    legend.extend((!emphasized.is_empty()).then(|| format!("[ ] {meaning}")));
    if game.vertices() > MOST_SKETCHED_VERTICES {
        grid.push(paint.apply(Style::Faint, format!("   {}", legend.join("   "))));
        return grid.join("\n");
    }
    grid.push(String::new());
    grid.extend(legend.iter().map(|line| paint.apply(Style::Faint, format!("   {line}"))));
    let sketch = sketch::sketch(game, position, emphasized, paint);
    let (above, blank) = (sketch.len().saturating_sub(grid.len()) / 2, " ".repeat(sketch::COLUMNS));
    let line = |row: usize| {
        let beside = row.checked_sub(above).and_then(|row| grid.get(row)).map_or("", String::as_str);
        format!("{}   {beside}", sketch.get(row).unwrap_or(&blank)).trim_end().to_string()
    };
    (0..sketch.len().max(grid.len())).map(line).collect::<Vec<_>>().join("\n")
}

/// The start of a game of Builder and Painter, and `recent` emphasized. Without a board, it shows two new vertices.
pub fn online_text(game: &OnlineGame, recent: Option<Edge>, paint: Paint) -> String {
    let shown = || {
        let order = game.start().iter().map(|(edge, _)| edge.ends().1 + 1).max().unwrap_or(0) + 2;
        let mut rules = game.frame().rules().clone();
        rules.board = game.board().copied().map_or_else(|| Graph::complete(order.min(MAX_VERTICES)), Ok)?;
        // Under these rules no edge is marked as fatal or as part of a target.
        (rules.goal, rules.targets) = (Goal::Achieve, vec![Target::new(&Graph::complete(MAX_VERTICES)?)?]);
        let plain = Game::new(rules)?;
        let position = plain.set_up(&Setup { coloring: *game.start(), to_move: Some(Player::First), taken: None });
        position.map(|position| board_text(&plain, &position, recent.as_slice(), paint))
    };
    shown().expect("the start is on the board")
}

/// Whether the mover would lose by this edge, or may not take it, whatever color they give it.
fn is_fatal(game: &Game, position: &Position, edge: Edge) -> bool {
    let coloring = position.coloring();
    coloring.color_of(edge).is_none()
        && !game.goal().rewards_completion()
        && game.colors_of(position.mover()).iter().all(|&color| game.completes(coloring, edge, color))
        && game.end(position).is_none()
}

fn grid(game: &Game, position: &Position, emphasized: &[Edge], paint: Paint) -> Vec<String> {
    let vertices = 0..game.vertices();
    let letter = |vertex: usize| paint.apply(Style::Strong, vertex_letter(vertex));
    let cell = |u: usize, v: usize| {
        let Some(edge) = (u != v).then(|| Edge::new(u, v)).filter(|&edge| game.board().edges().contains(edge)) else {
            return "   ".into();
        };
        let Some(color) = position.coloring().color_of(edge) else {
            return paint.apply(Style::Faint, if is_fatal(game, position, edge) { " x " } else { " . " });
        };
        // R and B look alike at a glance, so red alone is a capital.
        let (mark, is_emphasized) = (['R', 'b', 'g'][color.index()], emphasized.contains(&edge));
        let text = if is_emphasized { format!("[{mark}]") } else { format!(" {mark} ") };
        paint.apply(Style::Edge(color, is_emphasized), text)
    };
    let heading = vertices.clone().fold(" ".into(), |line: String, vertex| line + "  " + &letter(vertex));
    let row = |u: usize| vertices.clone().fold(letter(u) + " ", |line, v| line + &cell(u, v)).trim_end().to_string();
    std::iter::once(heading).chain(vertices.clone().map(row)).collect()
}
