//! A board whose tiles are parts of a picture.

use slidesaw_rules::Cancel;
use slidesaw_rules::sliding::Size;

use super::neighbours::{Beyond, Neighbours};
use super::verdict::{Hints, Theory, Verdict, gap_home_cost, judge};
use crate::layout::{Layout, next};
use crate::rows::{Costs, Order, table};
use crate::seams::Seams;
use crate::sums::Sums;
use crate::{Scrambled, Scrambling, growth};

/// Each seam is heard from both of its sides, and the seams of one picture err together. This share
/// of their word makes the chances come true on drawn boards.
const CREDIT: f32 = 0.36;
/// On a larger board, the search by rows can lose its way.
const SMALL: usize = 30;

pub(super) struct Pictured {
    size: Size,
    neighbours: Neighbours,
}

pub(super) struct Assembly {
    pub verdict: Verdict,
    /// The mean logarithm of the chance of what each side meets, and of the gap being the gap.
    pub fit: f32,
    pub gap_fit: f32,
    /// The share of the seams whose tiles did not lie together.
    pub mended: f32,
    /// The fit of the seams along the worst line across the whole picture.
    pub weakest_line: f32,
}

impl Pictured {
    /// `None` if cancelled.
    pub(super) fn new(board: &Scrambled, sums: &Sums, cancel: &Cancel) -> Option<Self> {
        let Scrambled { image, grid } = board;
        let seams = Seams::measure(image, grid, Scrambling::Swapped, cancel)?;
        Some(Self { size: grid.size, neighbours: Neighbours::of(sums, grid, &seams) })
    }

    pub(super) fn assemble(
        &self,
        board: &Scrambled,
        gap: Option<usize>,
        hints: Option<&Hints>,
        cancel: &Cancel,
    ) -> Assembly {
        let size = self.size;
        let gap_cost = |cell: usize| {
            CREDIT * (0..4).map(|side| self.cost(cell, side, Beyond::Nothing)).sum::<f32>()
                + hints.map_or(0.0, |it| it.gaps[cell])
        };
        let mut gaps: Vec<_> =
            (0..size.cells()).filter(|&cell| gap.is_none_or(|it| it == cell)).collect();
        gaps.sort_by(|&a, &b| gap_cost(a).total_cmp(&gap_cost(b)));
        let likely = gaps.iter().filter(|&&cell| gap_cost(cell) <= gap_cost(gaps[0]) + 7.0);
        // If even the sides' own favourites are unlikely, this is no picture, and little effort is due.
        let hope = (0..4 * size.cells()).map(|side| self.neighbours.best_chance(side)).sum::<f32>();
        let is_hopeful = hope > -1.7 * 4.0 * size.cells() as f32;
        let theory = |&gap: &usize| {
            let needs_leads = size.cells() > SMALL && hints.is_none() && is_hopeful;
            let leads =
                needs_leads.then(|| grown(board, gap, cancel)).flatten().unwrap_or_default();
            Theory { gap, costs: self.costs(gap, hints), leads }
        };
        let theories: Vec<_> =
            likely.take(if is_hopeful || hints.is_some() { 3 } else { 1 }).map(theory).collect();
        self.weigh(judge(&theories))
    }

    /// Less that of its likeliest choice, so that no tile is put off for being plain.
    fn cost(&self, cell: usize, side: usize, beyond: Beyond) -> f32 {
        /// A side is sometimes quite wrong, as where a reflection lies on it.
        const DEAREST: f32 = 14.0;
        let side = 4 * cell + side;
        (self.neighbours.best_chance(side) - self.neighbours.chance(side, beyond)).min(DEAREST)
    }

    fn costs(&self, gap: usize, hints: Option<&Hints>) -> Costs {
        let size = self.size;
        let meeting =
            |cell, side, other| CREDIT * self.cost(cell, side, Beyond::of(cell, other, gap));
        let home = |cell: usize, home: usize| {
            let outer = (0..4).filter(|&side| next(size, home, side).is_none());
            outer.map(|side| meeting(cell, side, None)).sum::<f32>()
                + match cell == gap {
                    true => gap_home_cost(size, home) + hints.map_or(0.0, |it| it.gaps[cell]),
                    false => hints.map_or(0.0, |it| it.homes[cell * size.cells() + home]),
                }
        };
        let seams = [1, 2].map(|side| {
            table(size, |a, b| meeting(a, side, Some(b)) + meeting(b, (side + 2) % 4, Some(a)))
        });
        Costs { size, homes: table(size, home), seams }
    }

    fn weigh(&self, verdict: Verdict) -> Assembly {
        let (size, cells) = (self.size, &verdict.reading.cells);
        let gap = verdict.reading.position().gap();
        let (mut fits, mut seams, mut mended) = ([0.0; 2], 0.0, 0.0);
        let mut lines = vec![[0.0; 2]; size.width() + size.height()];
        for (home, side) in (0..4 * size.cells()).map(|at| (at / 4, at % 4)) {
            let (cell, other) = (cells[home].from, next(size, home, side).map(|it| cells[it].from));
            let beyond = Beyond::of(cell, other, gap);
            let fit = self.neighbours.chance(4 * cell + side, beyond).max(-8.0);
            fits[usize::from(cell == gap)] += fit;
            if let Beyond::Cell(other) = beyond {
                seams += 1.0;
                let (column, row) = size.column_and_row(home);
                let line = [size.width() + row, column + 1, size.width() + row + 1, column][side];
                lines[line] = [lines[line][0] + fit, lines[line][1] + 1.0];
                mended += f32::from(next(size, cell, side) != Some(other));
            }
        }
        let fit = fits[0] / (4 * size.cells() - 4) as f32;
        let fits_of_lines =
            lines.iter().filter(|line| line[1] > 0.0).map(|[sum, count]| sum / count);
        Assembly {
            weakest_line: fits_of_lines.fold(0.0, f32::min),
            verdict,
            fit,
            gap_fit: fits[1] / 4.0,
            mended: mended / seams,
        }
    }
}

/// By the measured seams alone, with the gap last.
fn grown(Scrambled { image, grid }: &Scrambled, gap: usize, cancel: &Cancel) -> Option<Vec<Order>> {
    let seams = Seams::measure(image, grid, Scrambling::Slid { gap }, cancel)?;
    let order =
        |layout: Layout| layout.pieces.iter().map(|it| it.map_or(gap, |it| it.tile())).collect();
    Some(growth::layouts(&seams, cancel)?.into_iter().map(order).collect())
}
