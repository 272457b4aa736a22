//! Builder's strategy as a tree of small colored graphs, from the top down.

use super::scene::{Ink, Pen, Scene, Shape, text_width};
use super::{Options, TITLE_LINE, TITLE_TEXT};
use crate::layout::Point;
use ramsey_rules::Color;
use ramsey_search::online::Case;
use std::collections::BTreeSet;
use std::f64::consts::TAU;

const VERTEX_RADIUS: f64 = 6.5;
const VERTEX_TEXT: f64 = 8.5;
const CAPTION_TEXT: f64 = 10.5;
const CAPTION_LINE: f64 = 13.0;
const EDGES_IN_A_LINE: usize = 4;
const EDGE_WIDTH: f64 = 2.0;
const GAP: f64 = 12.0;
const BRANCH_HEIGHT: f64 = 34.0;

/// A case, and the edges that Builder draws from it until Painter has a choice or has lost.
struct Panel<'a> {
    case: &'a Case,
    /// Each but the last has one color that does not end the game.
    drawn: Vec<([usize; 2], Option<Color>)>,
    caption: Vec<String>,
    replies: Vec<(Color, usize)>,
    row: usize,
    column: f64,
}

#[derive(Default)]
struct Tree<'a> {
    panels: Vec<Panel<'a>>,
    columns: usize,
    /// The classes that later cases refer to, which begin a panel.
    cited: BTreeSet<usize>,
    /// The class of each panel that has a number.
    numbered: Vec<usize>,
}

/// Beyond Z the letters begin again, in lower case.
fn letter(vertex: usize) -> char {
    ('A'..='Z').chain('a'..='z').nth(vertex).unwrap_or('?')
}

impl<'a> Tree<'a> {
    fn find_cited(&mut self, case: &Case) {
        self.cited.extend(case.drawn.is_none().then_some(case.class));
        case.replies.iter().for_each(|(_, next)| self.find_cited(next));
    }

    fn add(&mut self, case: &'a Case, row: usize) -> usize {
        let (mut last, mut drawn) = (case, Vec::new());
        while let (Some(edge), [(color, next)]) = (last.drawn, &last.replies[..])
            && !self.cited.contains(&next.class)
        {
            drawn.push((edge, Some(*color)));
            last = next;
        }
        drawn.extend(last.drawn.map(|edge| (edge, None)));
        self.numbered.extend(case.drawn.map(|_| case.class));
        let number = 1 + self.numbered.iter().take_while(|&&class| class != case.class).count();
        let names: Vec<String> = drawn.iter().map(|(ends, _)| ends.map(letter).iter().collect()).collect();
        let mut caption: Vec<String> = names.chunks(EDGES_IN_A_LINE).map(|names| names.join(" ")).collect();
        match caption.first_mut() {
            Some(first) => *first = format!("{number}. {first}"),
            None => caption.push(format!("as {number}")),
        }
        let index = self.panels.len();
        self.panels.push(Panel { case, drawn, caption, replies: Vec::new(), row, column: self.columns as f64 });
        let replies: Vec<_> = last.replies.iter().map(|(color, next)| (*color, self.add(next, row + 1))).collect();
        match replies.first().zip(replies.last()) {
            Some((left, right)) => {
                self.panels[index].column = (self.panels[left.1].column + self.panels[right.1].column) / 2.0;
            }
            None => self.columns += 1,
        }
        self.panels[index].replies = replies;
        index
    }
}

impl Panel<'_> {
    fn vertices(&self) -> BTreeSet<usize> {
        self.case.edges.iter().map(|edge| edge.0).chain(self.drawn.iter().map(|edge| edge.0)).flatten().collect()
    }

    fn shapes(&self, center: Point, radius: f64, shapes: &mut Vec<Shape>) {
        let vertices = self.vertices();
        let place = |vertex: usize| {
            let angle = TAU * vertices.range(..vertex).count() as f64 / vertices.len() as f64;
            center.shifted(radius * angle.sin(), -radius * angle.cos())
        };
        let line = |[u, v]: [usize; 2], pen| Shape::Line { from: place(u), to: place(v), pen };
        shapes.extend(self.drawn.iter().map(|&(ends, _)| line(ends, Pen::solid(Ink::Highlight, 3.0 * EDGE_WIDTH))));
        for &(ends, color) in &self.drawn {
            let pen = color.map_or(Pen::solid(Ink::Dark, EDGE_WIDTH / 3.0), |own| Pen::of_color(own, EDGE_WIDTH));
            shapes.push(line(ends, pen));
        }
        shapes.extend(self.case.edges.iter().map(|&(ends, color)| line(ends, Pen::of_color(color, EDGE_WIDTH))));
        for &vertex in &vertices {
            let (center, across, outline) = (place(vertex), 2.0 * VERTEX_RADIUS, Pen::solid(Ink::Dark, 0.8));
            shapes.push(Shape::Pill { center, width: across, height: across, fill: Ink::Paper, outline });
            let text = letter(vertex).into();
            shapes.push(Shape::Text { center, size: VERTEX_TEXT, ink: Ink::Dark, is_bold: true, text });
        }
    }
}

/// The tree, and the number of its panels. `description` is for those who cannot see it.
pub fn strategy_picture(root: &Case, description: &str, options: &Options) -> (Scene, usize) {
    let mut tree = Tree::default();
    tree.find_cited(root);
    tree.add(root, 0);
    let (panels, title) = (&tree.panels, options.title.as_deref());
    let most = |size: fn(&Panel) -> usize| panels.iter().map(size).max().unwrap_or(0) as f64;
    let radius = (4.0 * most(|panel| panel.vertices().len())).max(28.0);
    let reach = radius + VERTEX_RADIUS + 2.0;
    let captions = panels.iter().flat_map(|panel| &panel.caption).map(|line| text_width(line, CAPTION_TEXT));
    let cell_width = captions.fold(2.0 * reach, f64::max) + GAP;
    let cell_height = 2.0 * reach + CAPTION_LINE * most(|panel| panel.caption.len()) + BRANCH_HEIGHT;
    let (grid_width, top) = (cell_width * tree.columns as f64, title.map_or(0.0, |_| TITLE_LINE));
    let width = title.map_or(0.0, |title| 1.1 * text_width(title, TITLE_TEXT)).max(grid_width);
    let center_of = |panel: &Panel| Point {
        x: (width - grid_width) / 2.0 + cell_width * (panel.column + 0.5),
        y: top + cell_height * panel.row as f64 + reach,
    };
    let text =
        |center, size, is_bold, text: &str| Shape::Text { center, size, ink: Ink::Caption, is_bold, text: text.into() };
    let heading = Point { x: width / 2.0, y: TITLE_LINE / 2.0 };
    let mut shapes: Vec<Shape> = title.map(|title| text(heading, TITLE_TEXT, true, title)).into_iter().collect();
    for panel in panels {
        let center = center_of(panel);
        panel.shapes(center, radius, &mut shapes);
        let below = |lines: f64| center.shifted(0.0, reach + CAPTION_LINE * lines);
        let lines = panel.caption.iter().enumerate();
        shapes.extend(lines.map(|(row, line)| text(below(row as f64 + 0.5), CAPTION_TEXT, false, line)));
        for &(color, next) in &panel.replies {
            let (from, to) = (below(panel.caption.len() as f64 + 0.2), center_of(&panels[next]));
            shapes.push(Shape::Line { from, to: to.shifted(0.0, -reach - 3.0), pen: Pen::of_color(color, 1.2) });
        }
    }
    let height = top + cell_height * (most(|panel| panel.row) + 1.0) - BRANCH_HEIGHT + 2.0;
    let description = title.unwrap_or(description).into();
    (Scene { width, height, description, shapes, style: options.style, shown_width: options.width }, panels.len())
}
