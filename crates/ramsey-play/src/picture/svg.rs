//! A scene as SVG. It has no ids and no style sheet, so any number of them can share a page.

use super::Style;
use super::scene::{Ink, Pen, Scene, Shape, printable, short};

/// Text that stays text in XML and HTML, in an element or an attribute.
pub fn escape_markup(text: &str) -> String {
    let escape = |c: char| match c {
        '&' => "&amp;".into(),
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '"' => "&quot;".into(),
        '\'' => "&#39;".into(),
        _ => String::from(c),
    };
    printable(text).map(escape).collect()
}

impl Scene {
    /// One `<svg>` element, which is also a whole file.
    pub fn to_svg(&self) -> String {
        let (width, height) = (self.width.ceil(), self.height.ceil());
        let (shown_width, shown_height, unit) = (self.shown_width)
            .map_or((width, height, ""), |shown| (shown.amount, short(shown.amount * height / width), shown.unit));
        let shapes: String = self.shapes.iter().map(|shape| element(shape, self.style) + "\n").collect();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{shown_width}{unit}\" height=\"{shown_height}{unit}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\" font-family=\"Helvetica, Arial, sans-serif\" \
             text-anchor=\"middle\" stroke-linecap=\"round\">\n<title>{}</title>\n{shapes}</svg>\n",
            escape_markup(&self.description)
        )
    }
}

fn element(shape: &Shape, style: Style) -> String {
    let (hex, stroke) = (|ink| hex(ink, style), |pen| stroke(pen, style));
    match shape {
        Shape::Line { from, to, pen } => {
            let [x1, y1, x2, y2] = [from.x, from.y, to.x, to.y].map(short);
            format!(r#"<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" {}/>"#, stroke(pen))
        }
        Shape::Wash { corners, ink, opacity } => {
            let points: Vec<String> = corners.iter().map(|at| format!("{},{}", short(at.x), short(at.y))).collect();
            format!(r#"<polygon points="{}" fill="{}" fill-opacity="{opacity}"/>"#, points.join(" "), hex(*ink))
        }
        Shape::Pill { center, width, height, fill, outline } => {
            let [x, y, width, height, rx] =
                [center.x - width / 2.0, center.y - height / 2.0, *width, *height, height / 2.0].map(short);
            let (fill, stroke) = (hex(*fill), stroke(outline));
            format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{rx}" fill="{fill}" {stroke}/>"#)
        }
        Shape::Text { center, size, ink, is_bold, text } => {
            // Converters to PDF often ignore dominant-baseline, so the baseline is placed here.
            let [x, y, size] = [center.x, center.y + 0.355 * size, *size].map(short);
            let weight = if *is_bold { r#" font-weight="bold""# } else { "" };
            let (fill, text) = (hex(*ink), escape_markup(text));
            format!(r#"<text x="{x}" y="{y}" font-size="{size}" fill="{fill}"{weight}>{text}</text>"#)
        }
    }
}

fn hex(ink: Ink, style: Style) -> String {
    format!("#{:06x}", ink.name_and_rgb(style).1)
}

fn stroke(pen: &Pen, style: Style) -> String {
    let mut attributes = format!(r#"stroke="{}" stroke-width="{}""#, hex(pen.ink, style), short(pen.width));
    if let Some((dash, gap)) = pen.dashes {
        attributes += &format!(r#" stroke-dasharray="{} {}""#, short(dash).max(0.01), short(gap));
    }
    if pen.opacity < 1.0 {
        attributes += &format!(r#" stroke-opacity="{}""#, pen.opacity);
    }
    attributes
}
