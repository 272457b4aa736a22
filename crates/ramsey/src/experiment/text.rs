//! Figures and tables as text.

use super::Figure;
use crate::words;
use ramsey_lab::significant;

/// A figure with its interval, each number shown by `show`, which is told how to round.
fn figure_text(figure: Figure, show: impl Fn(f64, fn(f64) -> f64) -> String) -> String {
    match figure {
        Figure::Computed(count) => words::count(count),
        Figure::Estimated { value, low, high } => {
            let high = if high.is_finite() { show(high, f64::ceil) } else { "?".into() };
            format!("{} ({} to {high})", show(value, f64::round), show(low, f64::floor))
        }
        Figure::Unknown => "unknown".into(),
    }
}

/// In full below a billion, and else to four digits.
pub fn large_number(number: f64, round: fn(f64) -> f64) -> String {
    if number < 1e9 { words::count(round(number) as u64) } else { format!("{:.3e}", significant(number, 4, round)) }
}

pub fn count_text(figure: Figure) -> String {
    figure_text(figure, large_number)
}

pub fn percent_text(figure: Figure) -> String {
    figure_text(figure, |share, round| format!("{:.1}", round(1000.0 * share) / 10.0))
}

pub fn decimal_text(figure: Figure, places: usize) -> String {
    let scale = 10f64.powi(places as i32);
    figure_text(figure, |number, round| format!("{:.places$}", round(scale * number) / scale))
}

/// Lines of columns, each as wide as its widest cell. The first `left` of them are flush left.
pub fn columns(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>, left: usize) -> String {
    let rows: Vec<Vec<String>> = [header.iter().map(|&name| name.into()).collect()].into_iter().chain(rows).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..header.len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let cell = |(column, (cell, &width))| {
            if column < left { format!("{cell:<width$}") } else { format!("{cell:>width$}") }
        };
        row.iter().zip(&widths).enumerate().map(cell).collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
