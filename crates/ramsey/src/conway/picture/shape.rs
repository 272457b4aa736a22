//! A Domineering shape, drawn once for each player with that player's best moves.

use super::super::best_moves::{Group, Moves};
use super::super::calculator::Calculator;
use super::{Canvas, FAINT_INK, FONT_SIZE, INK, color, fitted};
use crate::Error;
use ramsey_cgt::{Domino, Player, Shape, Square, Value};

const CELL: f64 = 36.0;
/// A domino runs between the centers of its squares, and stops short of them so that overlapping moves stay apart.
const DOMINO_THICKNESS: f64 = 16.0;
const DOMINO_LENGTH: f64 = CELL - 4.0;
const MARGIN: f64 = 40.0;
const LEAST_PANEL_WIDTH: f64 = 170.0;
const BOARD_TOP: f64 = 84.0;

pub fn shape(calculator: &mut Calculator, shape: &Shape, value: Value, moves: &Moves<Domino>) -> Result<String, Error> {
    let board = (f64::from(shape.columns()) * CELL, f64::from(shape.rows()) * CELL);
    let panel = board.0.max(LEAST_PANEL_WIDTH) + MARGIN;
    let size = (2.0 * panel + MARGIN, BOARD_TOP + board.1 + MARGIN);
    let name = fitted(&calculator.named(value)?, size.0 - 2.0 * MARGIN);
    let mut canvas = Canvas::default();
    canvas.text((size.0 / 2.0, 24.0), "middle", INK, format!("value {name}"));
    for (index, player) in Player::BOTH.into_iter().enumerate() {
        let middle = MARGIN / 2.0 + panel * (index as f64 + 0.5);
        let center = |at: Square| {
            (middle - board.0 / 2.0 + (f64::from(at.column) + 0.5) * CELL, BOARD_TOP + (f64::from(at.row) + 0.5) * CELL)
        };
        let best = moves.best(calculator, player)?;
        let heading = if best.is_empty() { format!("{player} has no move") } else { format!("{player}'s best moves") };
        canvas.text((middle, 52.0), "middle", color(player), heading);
        draw_squares(&mut canvas, shape, center);
        best.iter().for_each(|group| draw_dominoes(&mut canvas, group, player, center));
    }
    canvas.text((size.0 / 2.0, size.1 - FONT_SIZE), "middle", INK, "A filled move wins, and a hollow one loses.");
    Ok(canvas.finish(&format!("Domineering shape of value {name}"), size))
}

fn draw_squares(canvas: &mut Canvas, shape: &Shape, center: impl Fn(Square) -> (f64, f64)) {
    for top in (0..shape.columns()).map(|column| Square { row: 0, column }) {
        canvas.text((center(top).0, BOARD_TOP - FONT_SIZE / 2.0), "middle", INK, top.column_name());
    }
    for row in 0..shape.rows() {
        let (x, y) = center(Square { row, column: 0 });
        canvas.text((x - (CELL + FONT_SIZE) / 2.0, y + FONT_SIZE / 3.0), "end", INK, row + 1);
    }
    let attributes = format!(r##"fill="#f2efe6" stroke="{FAINT_INK}""##);
    for (x, y) in shape.squares().map(center) {
        canvas.rectangle((x - CELL / 2.0, y - CELL / 2.0), (CELL, CELL), &attributes);
    }
}

fn draw_dominoes(canvas: &mut Canvas, group: &Group<Domino>, player: Player, center: impl Fn(Square) -> (f64, f64)) {
    let stroke = color(player);
    let size =
        if player == Player::Left { (DOMINO_THICKNESS, DOMINO_LENGTH) } else { (DOMINO_LENGTH, DOMINO_THICKNESS) };
    let fill = if group.wins { stroke } else { "white" };
    for domino in &group.moves {
        let [(x1, y1), (x2, y2)] = domino.squares().map(&center);
        let attributes = format!(r#"rx="5" fill="{fill}" stroke="{stroke}" stroke-width="2" aria-label="{domino}""#);
        canvas.rectangle(((x1 + x2 - size.0) / 2.0, (y1 + y2 - size.1) / 2.0), size, &attributes);
    }
}
