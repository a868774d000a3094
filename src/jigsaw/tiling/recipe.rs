//! All that is stored of a cut. The same recipe gives the same cut on every platform and in every
//! release, so cutting uses only arithmetic and square roots, which are exact everywhere.

use kurbo::Vec2;
use serde::{Deserialize, Serialize};

use super::courses;
use crate::jigsaw::{Cut, PIECE_COUNTS};

/// A count may miss what was asked for by this share.
const MOST_MISCOUNT: f64 = 0.15;

/// The kind of pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Style {
    /// Square pieces in straight rows
    #[default]
    Grid,
    /// Wandering rows and tabs of many sizes, as in a cardboard puzzle
    DieCut,
    /// Six-sided pieces
    Honeycomb,
    /// Flowing pieces, with figures among them
    Wooden,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Recipe {
    #[serde(default)]
    pub style: Style,
    /// Pieces across and down. In brickwork, half pieces along the longer side, and courses.
    pub columns: usize,
    pub rows: usize,
    pub aspect: f32,
    pub seed: u64,
}

impl Recipe {
    /// For about `count` pieces, as near to round as a picture of this `aspect` allows.
    pub(crate) fn about(count: usize, aspect: f32, style: Style, seed: u64) -> Self {
        let count = count.clamp(*PIECE_COUNTS.start(), *PIECE_COUNTS.end());
        let with = |(columns, rows)| Self { style, columns, rows, aspect, seed };
        let released = with(Cut::grid_for(count, aspect));
        let halves = if released.is_brickwork() { 2 } else { 1 };
        let miscount = |recipe: &Self| (recipe.count() as f64 / count as f64 - 1.0).abs();
        let cost = |recipe: &Self| {
            let cell = recipe.cell();
            let oblong = (cell.x / cell.y).max(cell.y / cell.x) - 1.0;
            oblong * oblong + 2.0 * miscount(recipe)
        };
        let near = |rows: usize| {
            let columns = halves * count / rows;
            (columns.saturating_sub(2).max(halves)..=columns + 2)
                .map(move |columns| with((columns, rows)))
        };
        let fitting = (1..=count).flat_map(near).filter(|recipe| {
            PIECE_COUNTS.contains(&recipe.count()) && miscount(recipe) <= MOST_MISCOUNT
        });
        match style {
            Style::Grid => released,
            Style::DieCut | Style::Honeycomb | Style::Wooden => {
                fitting.min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(released)
            }
        }
    }

    /// For rows and columns as given. A style that has none gets about as many pieces.
    pub(crate) fn exactly(
        columns: usize,
        rows: usize,
        aspect: f32,
        style: Style,
        seed: u64,
    ) -> Self {
        let recipe = Self { style, columns, rows, aspect, seed };
        if recipe.is_brickwork() {
            Self::about(columns.saturating_mul(rows), aspect, style, seed)
        } else {
            recipe
        }
    }

    pub(crate) fn count(self) -> usize {
        if self.is_brickwork() {
            courses::count(self.columns, self.rows)
        } else {
            self.columns.saturating_mul(self.rows)
        }
    }

    /// Of the picture.
    pub(super) fn size(self) -> Vec2 {
        let width = (self.count() as f64 * f64::from(self.aspect)).sqrt();
        Vec2::new(width, self.count() as f64 / width)
    }

    /// From one piece to the next, each way, scaled so that the two are equal for the style's ideal.
    pub(super) fn cell(self) -> Vec2 {
        let Vec2 { x: width, y: height } = self.size();
        if self.is_brickwork() {
            courses::cell(Vec2::new(width.max(height), width.min(height)), self.columns, self.rows)
        } else {
            Vec2::new(width / self.columns as f64, height / self.rows as f64)
        }
    }

    /// About the shorter side of a piece.
    pub(super) fn unit(self) -> f64 {
        self.cell().x.min(self.cell().y)
    }

    fn is_brickwork(self) -> bool {
        matches!(self.style, Style::Honeycomb | Style::Wooden)
    }
}
