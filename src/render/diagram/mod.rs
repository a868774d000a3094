//! Pictures of a search. Each is drawn once, with a [`Pen`] that makes either pixels or SVG.

mod lettering;
pub(crate) mod map;
mod raster;
mod svg;
pub(crate) mod tree;

use image::Rgb;
use kurbo::{Point, Rect};
pub(crate) use raster::Raster;
use serde::{Deserialize, Serialize};
use slidesaw_solver::textbook::trace::Standing;

use super::channels::Channels;
pub(crate) use svg::Svg;

/// The colours of a diagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Inks {
    #[serde(with = "Channels")]
    pub paper: Rgb<u8>,
    #[serde(with = "Channels")]
    pub text: Rgb<u8>,
    #[serde(with = "Channels")]
    pub line: Rgb<u8>,
    #[serde(with = "Channels")]
    pub on_tile: Rgb<u8>,
    #[serde(with = "Channels")]
    pub expanded: Rgb<u8>,
    #[serde(with = "Channels")]
    pub frontier: Rgb<u8>,
    #[serde(with = "Channels")]
    pub duplicate: Rgb<u8>,
    #[serde(with = "Channels")]
    pub pruned: Rgb<u8>,
    #[serde(with = "Channels")]
    pub path: Rgb<u8>,
}

impl Inks {
    fn of(&self, standing: Standing) -> Rgb<u8> {
        match standing {
            Standing::Duplicate => self.duplicate,
            Standing::Pruned => self.pruned,
            Standing::Expanded => self.expanded,
            Standing::Frontier => self.frontier,
            Standing::OnPath => self.path,
        }
    }
}

/// For printing.
impl Default for Inks {
    fn default() -> Self {
        let [black, white] = [Rgb([0; 3]), Rgb([255; 3])];
        Self {
            paper: white,
            text: black,
            line: Rgb([120; 3]),
            on_tile: black,
            expanded: Rgb([170, 210, 245]),
            frontier: Rgb([205, 240, 195]),
            duplicate: Rgb([225; 3]),
            pruned: Rgb([245, 205, 228]),
            path: Rgb([255, 200, 100]),
        }
    }
}

/// A score to two decimals at most, which is all that a picture has room for.
pub(crate) fn short(score: f64) -> f64 {
    (score * 100.0).round() / 100.0 + 0.0
}

/// Round numbers within a range, no more than there is room for.
fn ticks([first, last]: [f64; 2], room: f64) -> impl Iterator<Item = f64> {
    let mut steps =
        (0..9).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
    let step = steps.find(|step| last - first <= room * step).unwrap_or(1e9);
    ((first / step).ceil() as i32..=(last / step).floor() as i32)
        .map(move |it| f64::from(it) * step)
}

/// Lengths are in pixels.
pub(crate) trait Pen {
    fn fill(&mut self, area: Rect, colour: Rgb<u8>);
    fn disc(&mut self, centre: Point, radius: f64, colour: Rgb<u8>);
    fn line(&mut self, from: Point, to: Point, width: f64, colour: Rgb<u8>);
    /// Digits and a few signs, whose digits are `height` high.
    fn write(&mut self, text: &str, centre: Point, height: f64, colour: Rgb<u8>);
}
