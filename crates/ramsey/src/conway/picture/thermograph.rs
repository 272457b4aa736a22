//! A thermograph in the usual orientation: values grow to the left and temperature upward, on the same scale.

use super::super::calculator::Calculator;
use super::{CHARACTER_WIDTH, Canvas, FAINT_INK, FONT_SIZE, INK, color, fitted};
use crate::Error;
use ramsey_cgt::{Dyadic, Player, Value};

const SIZE: (f64, f64) = (560.0, 430.0);
/// The edges of the plot.
const LEFT: f64 = 90.0;
const RIGHT: f64 = 520.0;
const TOP: f64 = 76.0;
const BOTTOM: f64 = 376.0;
/// The walls leave this much of the plot's width free, and as much of its height for the mast.
const SPARE: f64 = 70.0;
const TICK: f64 = 5.0;

pub fn thermograph(calculator: &mut Calculator, value: Value) -> Result<String, Error> {
    let graph = calculator.thermograph(value)?;
    let (mean, walls) = (graph.mean(), Player::BOTH.map(|player| graph.wall(player)));
    // Differences are taken exactly, so that a game far from zero keeps its shape.
    let from_mean = |x: Dyadic| x.minus(mean).map_or(x.to_f64() - mean.to_f64(), Dyadic::to_f64);
    let [left_stop, right_stop] = Player::BOTH.map(|player| from_mean(calculator.stop(value, player)));
    let is_hot = graph.temperature() > Dyadic::ZERO;
    let fit =
        ((RIGHT - LEFT - SPARE) / (left_stop - right_stop)).min((BOTTOM - TOP - SPARE) / graph.temperature().to_f64());
    let scale = if is_hot { fit } else { 1.0 };
    let across = |x: Dyadic| (LEFT + RIGHT) / 2.0 - (from_mean(x) - (left_stop + right_stop) / 2.0) * scale;
    let up = |t: Dyadic| BOTTOM - t.to_f64() * scale;

    let mut canvas = Canvas::default();
    let name = fitted(&calculator.named(value)?, SIZE.0 - 2.0 * FONT_SIZE);
    canvas.text((SIZE.0 / 2.0, 24.0), "middle", INK, &name);
    canvas.text((SIZE.0 / 2.0, 44.0), "middle", INK, format!("temperature {}, mean {mean}", graph.temperature()));
    canvas.line(&[(LEFT, TOP), (LEFT, BOTTOM), (RIGHT, BOTTOM)], INK, 1.0);
    canvas.text((LEFT, TOP - 2.0 * TICK), "middle", INK, "t");
    canvas.text((SIZE.0 / 2.0, SIZE.1 - FONT_SIZE), "middle", INK, "← better for Left · stop · better for Right →");

    // The stops and the foot of the mast come first, so that they get the labels when corners crowd.
    let foot = walls[0][walls[0].len() - 1];
    let corners = || [walls[0][0], walls[1][0], foot].into_iter().chain(walls.iter().flatten().copied());
    for (t, y) in uncrowded(corners().map(|(t, _)| (t, up(t))), |_| FONT_SIZE) {
        canvas.line(&[(LEFT - TICK, y), (RIGHT, y)], FAINT_INK, 0.5);
        canvas.text((LEFT - 2.0 * TICK, y + FONT_SIZE / 3.0), "end", INK, fitted(&t.to_string(), LEFT - 2.0 * TICK));
    }
    let label_width = |x: Dyadic| (x.to_string().len() + 1) as f64 * CHARACTER_WIDTH;
    for (stop, x) in uncrowded(corners().map(|(_, stop)| (stop, across(stop))), label_width) {
        canvas.line(&[(x, BOTTOM), (x, BOTTOM + TICK)], INK, 1.0);
        canvas.text((x, BOTTOM + TICK + FONT_SIZE), "middle", INK, stop);
    }
    for (player, wall) in Player::BOTH.into_iter().zip(&walls) {
        canvas.line(&wall.iter().map(|&(t, x)| (across(x), up(t))).collect::<Vec<_>>(), color(player), 2.5);
    }
    let x = across(mean);
    canvas.line(&[(x, up(foot.0)), (x, TOP)], INK, 2.5);
    canvas.line(&[(x - TICK, TOP + 2.0 * TICK), (x, TOP), (x + TICK, TOP + 2.0 * TICK)], INK, 2.5);
    Ok(canvas.finish(&format!("Thermograph of {name}"), SIZE))
}

/// The labels, each with its place on an axis, that do not run into an earlier one.
fn uncrowded(labels: impl Iterator<Item = (Dyadic, f64)>, size: impl Fn(Dyadic) -> f64) -> Vec<(Dyadic, f64)> {
    let mut kept: Vec<(Dyadic, f64)> = Vec::new();
    for (label, place) in labels {
        if kept.iter().all(|&(other, there)| (place - there).abs() >= (size(label) + size(other)) / 2.0) {
            kept.push((label, place));
        }
    }
    kept
}
