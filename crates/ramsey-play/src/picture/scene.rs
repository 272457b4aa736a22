//! A picture as plain shapes, so that SVG and TikZ show the same thing.

use super::{Style, Width};
use crate::layout::Point;
use ramsey_rules::Color;

/// In color, every ink shows on white and on near black, or lies on a fill of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ink {
    Edge(Color),
    Free,
    Highlight,
    Paper,
    Dark,
    Shade,
    Caption,
}

impl Ink {
    pub fn name_and_rgb(self, style: Style) -> (&'static str, u32) {
        let (name, rgb, gray) = match self {
            Ink::Edge(Color::Red) => ("Red", 0xe0442e, 0),
            Ink::Edge(Color::Blue) => ("Blue", 0x2b7bdc, 0),
            Ink::Edge(Color::Green) => ("Green", 0x14996b, 0),
            Ink::Free => ("Free", 0x9199a3, 0x80),
            Ink::Highlight => ("Highlight", 0xffe28a, 0xdc),
            Ink::Paper => ("Paper", 0xffffff, 0xff),
            Ink::Dark => ("Dark", 0x24292f, 0),
            Ink::Shade => ("Shade", 0xd5d9de, 0xd8),
            Ink::Caption => ("Caption", 0x747c86, 0),
        };
        (name, if style == Style::Print { gray * 0x010101 } else { rgb })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Pen {
    pub ink: Ink,
    pub width: f64,
    /// The lengths of a dash and of a gap, before the round caps.
    pub dashes: Option<(f64, f64)>,
    pub opacity: f64,
}

impl Pen {
    pub fn solid(ink: Ink, width: f64) -> Pen {
        Pen { ink, width, dashes: None, opacity: 1.0 }
    }

    /// Red is solid, blue dashed and green dotted, so that they differ in gray too.
    pub fn of_color(color: Color, width: f64) -> Pen {
        let dashes = [None, Some((2.0 * width, 2.0 * width)), Some((0.0, 1.7 * width))][color.index()];
        Pen { dashes, ..Pen::solid(Ink::Edge(color), width) }
    }
}

#[derive(Clone, Debug)]
pub enum Shape {
    Line {
        from: Point,
        to: Point,
        pen: Pen,
    },
    Wash {
        corners: Vec<Point>,
        ink: Ink,
        opacity: f64,
    },
    /// A rectangle with fully rounded ends; a circle if it is as high as it is wide.
    Pill {
        center: Point,
        width: f64,
        height: f64,
        fill: Ink,
        outline: Pen,
    },
    Text {
        center: Point,
        size: f64,
        ink: Ink,
        is_bold: bool,
        text: String,
    },
}

/// Shapes from back to front, between the origin and (`width`, `height`).
#[derive(Clone, Debug)]
pub struct Scene {
    pub(super) width: f64,
    pub(super) height: f64,
    /// What the picture shows, for those who cannot see it.
    pub(super) description: String,
    pub(super) shapes: Vec<Shape>,
    pub(super) style: Style,
    /// The width to scale it to.
    pub(super) shown_width: Option<Width>,
}

/// A length with at most two decimals.
pub fn short(number: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (number * 100.0).round() / 100.0 + 0.0
}

/// A generous estimate of a text's width, as no font is at hand to measure it.
pub fn text_width(text: &str, size: f64) -> f64 {
    let ems = |c: char| match c {
        ' ' | '.' | ',' | ':' | 'i' | 'l' | 't' | 'f' | 'r' | 'j' => 0.38,
        'W' | 'M' | 'm' | 'w' | '\u{2e80}'.. => 1.0,
        'A'..='Z' => 0.74,
        _ => 0.62,
    };
    size * text.chars().map(ems).sum::<f64>()
}

/// The text on one line, without the characters that XML forbids.
pub fn printable(text: &str) -> impl Iterator<Item = char> + '_ {
    text.chars().map(|c| if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') { ' ' } else { c })
}
