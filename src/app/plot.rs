//! A line through some values, as the window plots it.

use slint::{Model, ModelRc, SharedString};

use super::models::Rows;
use super::ui;

/// Values scaled to fill a plot, with its ends labelled.
pub(super) fn series(
    values: &[u64],
    label: impl Fn(u64) -> SharedString,
    rows: &Rows<f32>,
) -> ui::Series {
    let low = values.iter().copied().min().unwrap_or(0);
    let high = values.iter().copied().max().unwrap_or(0);
    let scaled = values.iter().map(|value| (value - low) as f32 / (high - low).max(1) as f32);
    ui::Series { values: rows.show_in_struct(scaled), top: label(high), bottom: label(low) }
}

/// Path commands for a line through evenly spaced values from 0 to 1.
pub(super) fn line(values: ModelRc<f32>, width: f32, height: f32) -> SharedString {
    let step = width / (values.row_count().max(2) - 1) as f32;
    let command = |(index, value): (usize, f32)| {
        let letter = if index == 0 { 'M' } else { 'L' };
        format!("{letter}{:.1} {:.1}", index as f32 * step, (1.0 - value) * height)
    };
    values.iter().enumerate().map(command).collect::<String>().into()
}
