//! A scene as one `tikzpicture`, which needs `\usepackage{tikz}` and no library.

use super::Style;
use super::scene::{Ink, Pen, Scene, Shape, printable, short};
use crate::layout::Point;
use std::collections::BTreeSet;

/// The text width of LaTeX's `article` at 10 points, less a little.
const MOST_WIDTH_POINTS: f64 = 340.0;
const POINTS_PER_UNIT: f64 = 0.65;

fn escape_tex(text: &str) -> String {
    let escape = |c: char| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => r"\textbackslash{}".into(),
        '^' => r"\textasciicircum{}".into(),
        '~' => r"\textasciitilde{}".into(),
        '<' => r"\textless{}".into(),
        '>' => r"\textgreater{}".into(),
        '|' => r"\textbar{}".into(),
        '"' => "''".into(),
        // Without the braces these would begin ligatures.
        '-' | '!' | '?' => format!("{c}{{}}"),
        _ => c.into(),
    };
    printable(text).map(escape).collect()
}

impl Scene {
    /// One `tikzpicture`, for `\input`.
    pub fn to_tikz(&self) -> String {
        let fitting = POINTS_PER_UNIT.min(MOST_WIDTH_POINTS / self.width);
        let unit = (self.shown_width.map_or(fitting, |shown| shown.tex_points / self.width) * 1000.0).floor() / 1000.0;
        let mut writer = Writer { unit, inks: BTreeSet::new() };
        let shapes: String = self.shapes.iter().map(|shape| format!("  {};\n", writer.command(shape))).collect();
        let define = |ink: &Ink| {
            // Paper is white, so captions need not be the gray that also shows on a dark screen.
            let (name, rgb) = ink.name_and_rgb(self.style);
            let rgb = if *ink == Ink::Caption { 0 } else { rgb };
            format!("  \\definecolor{{ramsey{name}}}{{HTML}}{{{rgb:06X}}}\n")
        };
        format!(
            "% {}\n\\begin{{tikzpicture}}[x={unit}pt, y=-{unit}pt, line cap=round,\n    \
             every node/.style={{inner sep=0pt, anchor=base, font=\\fontsize{{10}}{{12}}\\selectfont\\sffamily}}]\n\
             {}  \\useasboundingbox (0,0) rectangle ({},{});\n{shapes}\\end{{tikzpicture}}\n",
            escape_tex(&self.description),
            writer.inks.iter().map(define).collect::<String>(),
            short(self.width),
            short(self.height),
        )
    }
}

struct Writer {
    /// TeX points for each unit of the scene.
    unit: f64,
    inks: BTreeSet<Ink>,
}

impl Writer {
    fn command(&mut self, shape: &Shape) -> String {
        let at = |point: Point| format!("({},{})", short(point.x), short(point.y));
        match shape {
            Shape::Line { from, to, pen } => format!(r"\path[{}] {} -- {}", self.stroke(pen), at(*from), at(*to)),
            Shape::Wash { corners, ink, opacity } => {
                let path: String = corners.iter().map(|&corner| at(corner) + " -- ").collect();
                format!(r"\fill[{}, opacity={opacity}] {path}cycle", self.color(*ink))
            }
            Shape::Pill { center, width, height, fill, outline } => {
                let style = format!("fill={}, {}", self.color(*fill), self.stroke(outline));
                let (radius, reach) = (height / 2.0, width / 2.0);
                if width == height {
                    return format!(r"\path[{style}] {} circle[radius={}]", at(*center), self.length(radius));
                }
                let (from, to) = (at(center.shifted(-reach, -radius)), at(center.shifted(reach, radius)));
                format!(r"\path[{style}, rounded corners={}] {from} rectangle {to}", self.length(radius))
            }
            Shape::Text { center, size, ink, is_bold, text } => format!(
                r"\node[text={}, scale={}] at {} {{{}{}}}",
                self.color(*ink),
                short(size * self.unit / 10.0),
                at(center.shifted(0.0, 0.345 * size)),
                if *is_bold { r"\bfseries " } else { "" },
                escape_tex(text),
            ),
        }
    }

    fn color(&mut self, ink: Ink) -> String {
        self.inks.insert(ink);
        format!("ramsey{}", ink.name_and_rgb(Style::Color).0)
    }

    fn length(&self, units: f64) -> String {
        format!("{}pt", short(units * self.unit))
    }

    fn stroke(&mut self, pen: &Pen) -> String {
        let mut style = format!("draw={}, line width={}", self.color(pen.ink), self.length(pen.width));
        if let Some((dash, gap)) = pen.dashes {
            style += &format!(", dash pattern=on {} off {}", self.length(dash), self.length(gap));
        }
        if pen.opacity < 1.0 {
            style += &format!(", opacity={}", pen.opacity);
        }
        style
    }
}
