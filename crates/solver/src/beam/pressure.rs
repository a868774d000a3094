//! The part of a move's gain that comes only from where the gap goes.
//!
//! Tiles near a wall nearly all have to go inward. So every step of the gap toward a wall looks like
//! a gain, and a beam that believes it never leaves the corner. Only gains round a loop are real.
//! As in a fluid, the rest is the slope of a *pressure*, which Poisson's equation gives.

use std::f32::consts::PI;

use super::grid::{Grid, Way};
use super::score::POINT;

/// Room for a line of the widest board, in whole vectors.
type Line = [f32; 52];

pub(super) struct Pressure {
    grid: Grid,
    across: Waves,
    down: Waves,
}

/// The cosine transform along one axis, in which Poisson's equation is a division.
struct Waves {
    by_wave: Vec<Line>,
    by_cell: Vec<Line>,
    curvatures: Vec<f32>,
}

impl Waves {
    fn new(cells: usize) -> Self {
        let length = cells as f32;
        let height = |wave: usize, cell: usize| {
            let norm = (if wave == 0 { 1.0 } else { 2.0 } / length).sqrt();
            norm * (PI * wave as f32 * (cell as f32 + 0.5) / length).cos()
        };
        let (mut by_wave, mut by_cell) = (vec![[0.0; _]; cells], vec![[0.0; _]; cells]);
        for (wave, cell) in (0..cells * cells).map(|index| (index / cells, index % cells)) {
            by_wave[wave][cell] = height(wave, cell);
            by_cell[cell][wave] = by_wave[wave][cell];
        }
        let curvature = |wave| 2.0 - 2.0 * (PI * wave as f32 / length).cos();
        Self { by_wave, by_cell, curvatures: (0..cells).map(curvature).collect() }
    }
}

impl Pressure {
    pub(super) fn new(grid: Grid) -> Self {
        Self { grid, across: Waves::new(grid.size.width()), down: Waves::new(grid.size.height()) }
    }

    /// Adds it to a score's field. A `weight` of 1 is right for tiles that cost the square of their
    /// distance. Ripples are damped over about `blur` cells.
    #[inline(always)]
    pub(super) fn add_to(&self, field: &mut [i32], position: &[Way], weight: f32, blur: f32) {
        let sources = self.sources(position);
        let mut waves = product(&self.down.by_wave, &product(&sources, &self.across.by_cell));
        for (line, down) in waves.iter_mut().zip(&self.down.curvatures) {
            for (wave, across) in line.iter_mut().zip(&self.across.curvatures) {
                // The flat wave has no curvature, but no height either.
                let curvature = (down + across).max(1e-3);
                *wave /= curvature * (1.0 + blur * blur * curvature);
            }
        }
        let pressures = product(&self.down.by_cell, &product(&waves, &self.across.by_wave));
        for (row, line) in pressures.iter().enumerate() {
            let field = &mut field[self.grid.at(0, row)..][..self.grid.size.width()];
            for (field, pressure) in field.iter_mut().zip(line) {
                *field += (pressure * weight * POINT as f32) as i32;
            }
        }
    }

    /// By how much the gap's steps out of each cell cost more than those into it, halved.
    #[inline(always)]
    fn sources(&self, position: &[Way]) -> Vec<Line> {
        let (width, height) = (self.grid.size.width(), self.grid.size.height());
        let steps = |way: Way| if way.is_tile() { way.steps() } else { (0, 0) };
        let mut sources = vec![[0.0; _]; height];
        for (row, line) in sources.iter_mut().enumerate() {
            let first = self.grid.at(0, row);
            let [here, left, right, above, below] =
                [first, first - 1, first + 1, first - self.grid.row, first + self.grid.row]
                    .map(|first| &position[first..first + width]);
            for (column, source) in line[..width].iter_mut().enumerate() {
                // A wall takes no flow: it counts as the opposite of the cell beside it.
                let (across, down) = steps(here[column]);
                let or_wall = |way| if way == Way::WALL { (-across, -down) } else { steps(way) };
                *source = (or_wall(right[column]).0 - or_wall(left[column]).0
                    + or_wall(below[column]).1
                    - or_wall(above[column]).1) as f32;
            }
        }
        sources
    }
}

#[inline(always)]
fn product(left: &[Line], right: &[Line]) -> Vec<Line> {
    let mut product = Vec::with_capacity(left.len());
    for factors in left {
        let mut sum: Line = [0.0; _];
        for (factor, line) in factors.iter().zip(right) {
            for (sum, number) in sum.iter_mut().zip(line) {
                *sum += factor * number;
            }
        }
        product.push(sum);
    }
    product
}
