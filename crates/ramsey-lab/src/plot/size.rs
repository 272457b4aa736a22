use super::{AMBER, FONT, GRAY, INK, PALE, PLAYER_COLORS, WIDTH, page, power_of_ten, whole_number};
use crate::Figure;
use crate::size::{Counts, Size, approximately};
use num_bigint::BigUint;
use plotters::prelude::*;

/// The counts against the layer, on a logarithmic scale.
pub fn size(game: &str, size: &Size) -> String {
    let blue = PLAYER_COLORS[1];
    let curve = |count: fn(&Counts) -> &Option<BigUint>| -> Vec<(f64, f64)> {
        let point = |(layer, counts)| Some((layer as f64, approximately(count(counts).as_ref()?).log10()));
        size.layers.iter().enumerate().filter_map(point).collect()
    };
    let (colorings, in_turn) = (curve(|counts| &counts.colorings), curve(|counts| &counts.in_turn));
    let highest = |counts: &Counts| match counts.classes {
        Figure::Computed(classes) => (classes as f64).log10(),
        Figure::Estimated { high, .. } => high.log10(),
        Figure::Unknown => 0.0,
    };
    let top = size.layers.iter().map(highest).chain(colorings.iter().map(|point| point.1)).fold(1.0, f64::max) * 1.04;
    let key = [
        ("all colorings, computed", GRAY),
        ("in turn, computed", AMBER),
        ("classes, computed", INK),
        ("classes, estimated", blue),
        ("classes, unknown", PALE),
    ];
    let note = "Up to symmetry. A bar through an estimate is its interval; all hold together with 95% confidence.";
    page(&format!("Positions of {game}"), note, &key, (WIDTH, 470), |area| {
        let mut chart = ChartBuilder::on(area)
            .margin(14)
            .x_label_area_size(44)
            .y_label_area_size(64)
            .build_cartesian_2d(-0.5..size.layers.len() as f64 - 0.5, -0.02 * top..top)?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(PALE)
            .label_style(FONT)
            .x_desc("colored edges")
            .y_desc("count")
            .x_label_formatter(&whole_number)
            .y_label_formatter(&power_of_ten)
            .draw()?;
        let area = chart.plotting_area();
        if let Some(first) = size.layers.iter().position(|counts| counts.classes == Figure::Unknown) {
            let corners = [(first as f64 - 0.5, top), (size.layers.len() as f64 - 0.5, -0.02 * top)];
            area.draw(&Rectangle::new(corners, PALE.filled()))?;
        }
        area.draw(&PathElement::new(colorings, GRAY.stroke_width(3)))?;
        area.draw(&PathElement::new(in_turn, AMBER.stroke_width(2)))?;
        let radius = if size.layers.len() > 60 { 2 } else { 3 };
        for (layer, counts) in size.layers.iter().enumerate() {
            let at = |count: f64| (layer as f64, count.log10());
            match counts.classes {
                Figure::Computed(0) | Figure::Unknown => {}
                Figure::Computed(classes) => area.draw(&Circle::new(at(classes as f64), radius, INK.filled()))?,
                Figure::Estimated { value, low, high } => {
                    area.draw(&PathElement::new([at(low), at(high)], blue))?;
                    area.draw(&Circle::new(at(value), radius, blue.filled()))?;
                }
            }
        }
        Ok(())
    })
}
