//! Pictures as SVG. The only text in one is the program's own: values, numbers and names of squares.

mod shape;
mod thermograph;

pub use shape::shape;
pub use thermograph::thermograph;

use ramsey_cgt::Player;
use std::fmt::Display;

const FONT_SIZE: f64 = 13.0;
/// An upper bound for the font, to keep labels apart.
const CHARACTER_WIDTH: f64 = 8.0;
const INK: &str = "#222222";
const FAINT_INK: &str = "#bbbbbb";

/// Left is red, as in Sim. Both are told apart with any color vision.
fn color(player: Player) -> &'static str {
    if player == Player::Left { "#d55e00" } else { "#0072b2" }
}

#[derive(Default)]
struct Canvas(Vec<String>);

impl Canvas {
    /// `anchor` is `start`, `middle` or `end`.
    fn text(&mut self, (x, y): (f64, f64), anchor: &str, fill: &str, text: impl Display) {
        self.0.push(format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}" fill="{fill}">{text}</text>"#));
    }

    fn line(&mut self, points: &[(f64, f64)], stroke: &str, width: f64) {
        let points = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ");
        self.0.push(format!(r#"<polyline points="{points}" fill="none" stroke="{stroke}" stroke-width="{width}"/>"#));
    }

    fn rectangle(&mut self, (x, y): (f64, f64), (width, height): (f64, f64), attributes: &str) {
        self.0.push(format!(r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" {attributes}/>"#));
    }

    fn finish(self, title: &str, (width, height): (f64, f64)) -> String {
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}"
 role="img" font-family="sans-serif" font-size="{FONT_SIZE}" stroke-linejoin="round">
<title>{title}</title>
<rect width="100%" height="100%" fill="white"/>
{}
</svg>
"#,
            self.0.join("\n")
        )
    }
}

/// The text, cut short if it would be wider than this.
fn fitted(text: &str, width: f64) -> String {
    let room = (width / CHARACTER_WIDTH) as usize;
    if text.chars().nth(room).is_none() { text.into() } else { text.chars().take(room - 1).chain(['…']).collect() }
}
