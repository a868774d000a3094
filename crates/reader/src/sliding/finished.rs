//! Looks for the finished picture in a picture that has it, and compares the tiles with it.

use std::cmp::min_by;

use rayon::prelude::*;
use slidesaw_rules::sliding::Size;

use super::light;
use super::likeness::{Likeness, MOST_MISFIT, NOISE};
use crate::grid::Grid;
use crate::rows::table;
use crate::sums::{Area, Colour, Sums, difference, mean, middle_and_spread};

/// Once the picture is found, see [`Search::detail`]. Nearly equal tiles differ only in a spot.
const DETAIL: f32 = 0.5;
/// How often the light is worked out from the tiles' likeliest homes.
const RELIGHTINGS: usize = 2;
/// Above this misfit, bevels or missed gutters may be to blame, and the tiles are also tried less a rim.
const CLOSE: f32 = 0.1;
const RIM: f32 = 0.12;
/// No tile lies just where the grid says, so each takes the best of these shifts, in shares of a cell.
const SHIFTS: [f32; 5] = [-0.04, -0.02, 0.0, 0.02, 0.04];
/// Homes are twins if, less this share of their width, they nowhere differ by so much.
const TWINS: (f32, f32) = (0.12, 2.5);
/// A thumbnail is blurred, and in a photo its light is uneven.
const THUMBNAIL_TWINS: (f32, f32) = (0.24, 7.0);
/// Of a home beyond the picture. It is no real colour, so that not even a black gap is like it.
const BEYOND: Colour = [-60.0, 315.0, -60.0];
/// A smaller thumbnail shows too little, in pixels to a cell.
const LEAST_CELL: f32 = 7.0;

/// A board's tiles, and a picture to look in.
struct Search<'a> {
    size: Size,
    /// Each way in a cell.
    samples: usize,
    tiles: Vec<Vec<Colour>>,
    /// Of all tiles but the gap.
    tone: (Colour, f32),
    picture: &'a Sums,
    /// How far a tile's difference is that of its worst spot, and not the mean.
    detail: f32,
}

/// Where the finished picture is, and last the share of each cell that borders hide, each way.
type Fit = [f32; 5];

/// `avoid` is where the picture shows the board itself. `None` if it has no finished picture.
pub(super) fn compare(
    board: &Sums,
    grid: &Grid,
    gap: usize,
    picture: &Sums,
    avoid: Option<Area>,
) -> Option<Likeness> {
    let size = grid.size;
    let search = |samples: usize, rim: f32| {
        let tile = |cell| board.evenly(grid.face_within(cell, rim), [samples; 2]);
        let tiles: Vec<_> = (0..size.cells()).map(tile).collect();
        Search { size, samples, tone: tone(&tiles, gap), tiles, picture, detail: 0.0 }
    };
    let side = size.width().max(size.height());
    let samples = (26 / side).clamp(3, 7);
    let (coarse, fine) = (search(if side > 6 { 1 } else { 2 }, 0.0), search(samples, 0.0));
    let aspect = (grid.axes[0].pitch as usize * size.width()) as f32
        / (grid.axes[1].pitch as usize * size.height()) as f32;
    let hidden = 1.0 - grid.axes[0].clean as f32 / grid.axes[0].pitch as f32;
    if avoid.is_some() {
        // A thumbnail has the board's own light, and too few pixels for details.
        let fit = fine.best_fit(&coarse, coarse.windows(gap, aspect, avoid, 0.0), hidden)?;
        let mut likeness = fine.compare(fit);
        likeness.twins = fine.twins(fit, THUMBNAIL_TWINS);
        return Some(likeness).filter(|it| it.misfit < MOST_MISFIT);
    }
    let usual = usual_fits(picture, aspect);
    let starts = [coarse.windows(gap, aspect, None, 0.25), usual.into()].concat();
    let mut likeness = fine.closely(fine.best_fit(&coarse, starts, hidden)?, gap);
    if likeness.misfit > CLOSE {
        let (inner, hidden) = (search(samples, RIM), 1.0 - (1.0 - hidden) * (1.0 - 2.0 * RIM));
        let improved = |&fit| inner.improve(hiding(fit, hidden), &[0.03, 0.016, 0.008, 0.004]);
        let (_, fit) = usual[..2].par_iter().map(improved).min_by(|a, b| a.0.total_cmp(&b.0))?;
        likeness = min_by(likeness, inner.closely(fit, gap), |a, b| a.misfit.total_cmp(&b.misfit));
    }
    Some(likeness).filter(|it| it.misfit < MOST_MISFIT)
}

/// Games stretch a picture, or cut its middle or its start to their shape.
fn usual_fits(picture: &Sums, aspect: f32) -> [Fit; 3] {
    let [width, height] = picture.whole().map(|ends| ends[1]);
    let [across, down] = [width.min(height * aspect), height.min(width / aspect)];
    let [left, top] = [(width - across) / 2.0, (height - down) / 2.0];
    [
        [0.0, width, 0.0, height, 0.0],
        [left, left + across, top, top + down, 0.0],
        [0.0, across, 0.0, down, 0.0],
    ]
}

fn hiding([left, right, top, bottom, _]: Fit, hidden: f32) -> Fit {
    [left, right, top, bottom, hidden]
}

fn tone(tiles: &[Vec<Colour>], gap: usize) -> (Colour, f32) {
    middle_and_spread(&[tiles[..gap].concat(), tiles[gap + 1..].concat()].concat())
}

impl Search<'_> {
    /// The best that some starts lead to, if any is hopeful.
    fn best_fit(&self, coarse: &Self, starts: Vec<Fit>, hidden: f32) -> Option<Fit> {
        let rated = |fit: Fit| (self.compare(fit).misfit, fit);
        let lower = |a: &(f32, Fit), b: &(f32, Fit)| a.0.total_cmp(&b.0);
        let fits = starts.into_par_iter().flat_map_iter(|start| {
            // Borders may cover the picture, or only part it.
            let start = min_by(rated(start), rated(hiding(start, hidden)), lower);
            // In a fine texture, coarse steps lead away from a start that was right.
            [rated(coarse.improve(start.1, &[0.05, 0.025]).1), start]
        });
        let mut fits: Vec<_> = fits.collect();
        fits.sort_by(lower);
        let hopeful = fits.par_iter().take(2).filter(|it| it.0 < 2.0 * MOST_MISFIT);
        Some(hopeful.map(|it| self.improve(it.1, &[0.016, 0.008, 0.004])).min_by(lower)?.1)
    }

    /// What the picture has for each home.
    fn parts(&self, [left, right, top, bottom, hidden]: Fit) -> Vec<Vec<Colour>> {
        let size = self.size;
        let [across, down] =
            [(right - left) / size.width() as f32, (bottom - top) / size.height() as f32];
        let part = |home: usize| {
            let (column, row) = size.column_and_row(home);
            let ends = |first: f32, index: usize, step: f32| {
                [hidden / 2.0, 1.0 - hidden / 2.0].map(|it| first + (index as f32 + it) * step)
            };
            let area = [ends(left, column, across), ends(top, row, down)];
            let is_beyond = |axis: usize| {
                area[axis][1] <= 0.0 || area[axis][0] >= self.picture.whole()[axis][1]
            };
            match is_beyond(0) || is_beyond(1) {
                true => vec![BEYOND; self.samples * self.samples],
                false => self.picture.evenly(area, [self.samples; 2]),
            }
        };
        (0..size.cells()).map(part).collect()
    }

    fn twins(&self, fit: Fit, (hidden, least): (f32, f32)) -> Vec<[usize; 2]> {
        let fit = hiding(fit, fit[4].max(hidden));
        let parts = Self { samples: 12, tiles: Vec::new(), ..*self }.parts(fit);
        let pairs = (0..parts.len()).flat_map(|a| (0..a).map(move |b| [a, b]));
        let are_alike = |&[a, b]: &[usize; 2]| {
            parts[a].iter().zip(&parts[b]).all(|(a, b)| difference(a, b) < least)
        };
        pairs.filter(are_alike).collect()
    }

    fn patterns(&self, fit: Fit) -> Vec<f32> {
        let pattern = |face: &Vec<Colour>| {
            let middle = mean(face.iter().copied());
            face.iter().map(|it| [0, 1, 2].map(|c| it[c] - middle[c])).collect()
        };
        let parts: Vec<_> = self.parts(fit).iter().map(pattern).collect();
        let tiles = self.tiles.iter().map(pattern).collect();
        Self { tiles, ..*self }.compare_with(&parts).differences
    }

    /// The whole cells between one end of a fit and the picture's edge. A plain margin counts as
    /// none, since the screen beside a board is plain too.
    fn spare(&self, fit: Fit, axis: usize, end: usize) -> isize {
        let mut strip = [[fit[0], fit[1]], [fit[2], fit[3]]];
        let pitch = (strip[axis][1] - strip[axis][0])
            / [self.size.width(), self.size.height()][axis] as f32;
        strip[axis] = [[0.0, strip[axis][0]], [strip[axis][1], self.picture.whole()[axis][1]]][end];
        let cells = (strip[axis][1] - strip[axis][0]) / pitch;
        if cells < 0.8 {
            return cells.round().min(0.0) as isize;
        }
        let (_, spread) = middle_and_spread(&self.picture.evenly(strip, [12; 2]));
        if spread < 2.0 * NOISE { 0 } else { (cells + 0.2) as isize }
    }

    /// In the finished picture's light, and down to details.
    fn closely(&self, mut fit: Fit, gap: usize) -> Likeness {
        let (mut likeness, mut lit) =
            (self.compare(fit), Self { tiles: self.tiles.clone(), ..*self });
        for _ in 0..RELIGHTINGS {
            let relit = self.relit(&likeness, fit, gap);
            let (misfit, better) = relit.improve(fit, &[0.008, 0.004]);
            // Any tiles can be flattened until they are like a plain patch.
            if misfit > 0.9 * likeness.misfit || relit.tone.1 < 0.5 * self.tone.1 {
                break;
            }
            (likeness, fit, lit) = (relit.compare(better), better, relit);
        }
        let spare = [0, 1].map(|axis| self.spare(fit, axis, 0) + self.spare(fit, axis, 1));
        let patterns = lit.patterns(fit);
        let mut detailed = Self { detail: DETAIL, ..lit }.compare_shifted(fit);
        (detailed.misfit, detailed.spare) = (likeness.misfit, spare);
        (detailed.twins, detailed.patterns) = (self.twins(fit, TWINS), patterns);
        detailed
    }

    fn compare_shifted(&self, fit @ [left, right, top, bottom, hidden]: Fit) -> Likeness {
        let mut least = self.compare(fit).differences;
        for across in SHIFTS.map(|it| it * (right - left) / self.size.width() as f32) {
            for down in SHIFTS.map(|it| it * (bottom - top) / self.size.height() as f32) {
                let shifted = [left + across, right + across, top + down, bottom + down, hidden];
                let pairs = least.iter_mut().zip(self.compare(shifted).differences);
                pairs.for_each(|(least, difference)| *least = least.min(difference));
            }
        }
        Likeness::of(self.size.cells(), least)
    }

    /// With the tiles as they would look in the finished picture's light.
    fn relit(&self, likeness: &Likeness, fit: Fit, gap: usize) -> Self {
        let parts = self.parts(fit);
        let home = |cell: usize| (cell != gap).then(|| &parts[likeness.nearest(cell)][..]);
        let tiles = light::evened(self.size, &self.tiles, home);
        Self { tone: tone(&tiles, gap), tiles, ..*self }
    }

    fn compare(&self, fit: Fit) -> Likeness {
        let parts = self.parts(fit);
        let as_it_is = self.compare_with(&parts);
        // A photo of a toy has other light. The missing tile shifts the tone too, so both are tried.
        let ((middle, spread), (wanted, wanted_spread)) =
            (middle_and_spread(&parts.concat()), self.tone);
        let gain = (wanted_spread / (spread + 1e-3)).clamp(0.5, 2.0);
        let toned = |it: &Colour| [0, 1, 2].map(|c| wanted[c] + gain * (it[c] - middle[c]));
        let toned = self.compare_with(
            &parts.iter().map(|part| part.iter().map(toned).collect()).collect::<Vec<_>>(),
        );
        if toned.misfit < as_it_is.misfit { toned } else { as_it_is }
    }

    fn compare_with(&self, parts: &[Vec<Colour>]) -> Likeness {
        let differences = table(self.size, |cell, home| {
            let pairs = self.tiles[cell].iter().zip(&parts[home]);
            let differences = pairs.map(|(a, b)| difference(a, b));
            let (sum, worst) =
                differences.fold((0.0, 0.0), |(sum, worst), it| (sum + it, it.max(worst)));
            let mean = sum / parts[home].len() as f32;
            mean + self.detail * (worst - mean)
        });
        Likeness::of(self.size.cells(), differences)
    }

    /// With its misfit. Steps are shares of the finished picture.
    fn improve(&self, start: Fit, steps: &[f32]) -> (f32, Fit) {
        const MOST_ROUNDS: usize = 4;
        const MOVED: [&[usize]; 7] = [&[0, 1], &[2, 3], &[0], &[1], &[2], &[3], &[4]];
        let mut best = (self.compare(start).misfit, start);
        for &step in steps {
            for _ in 0..MOST_ROUNDS {
                let before = best.0;
                for (moved, sign) in
                    MOVED.into_iter().flat_map(|moved| [(moved, -1.0), (moved, 1.0)])
                {
                    let mut fit = best.1;
                    let scales = [fit[1] - fit[0], fit[3] - fit[2], 4.0];
                    moved.iter().for_each(|&index| fit[index] += sign * step * scales[index / 2]);
                    let misfit = if (0.0..0.5).contains(&fit[4]) {
                        self.compare(fit).misfit
                    } else {
                        f32::MAX
                    };
                    best = if misfit < best.0 { (misfit, fit) } else { best };
                }
                if best.0 == before {
                    break;
                }
            }
        }
        best
    }

    /// The few windows that are most like the tiles, of at least a share of the picture's shorter side.
    fn windows(&self, gap: usize, aspect: f32, avoid: Option<Area>, least: f32) -> Vec<Fit> {
        const COMPARED: usize = 1500;
        const KEPT: usize = 5;
        let [width, height] = self.picture.whole().map(|ends| ends[1]);
        let first =
            (LEAST_CELL * self.size.height() as f32).max(least * width.min(height)).max(28.0);
        let heights =
            std::iter::successors(Some(first), |it| Some(it * 1.1)).take_while(|&it| it <= height);
        let aspects = if aspect.ln().abs() < 0.05 { vec![aspect] } else { vec![aspect, 1.0] };
        let shapes: Vec<_> =
            heights.flat_map(|down| aspects.iter().map(move |it| [down * it, down])).collect();
        let tiles = self.tiles.iter().enumerate().filter(|it| it.0 != gap);
        let wanted =
            self.signature(&tiles.map(|it| mean(it.1.iter().copied())).collect::<Vec<_>>());
        let of_shape = |&[across, down]: &[f32; 2]| {
            let starts = |length: f32, room: f32| {
                (0..(room - length + 1.0) as usize).step_by((length / 14.0).ceil() as usize)
            };
            let corners =
                starts(down, height).flat_map(move |y| starts(across, width).map(move |x| [x, y]));
            corners.filter_map(move |[x, y]| {
                let area = [[x as f32, x as f32 + across], [y as f32, y as f32 + down]];
                let meets = |other: Area| {
                    (0..2).all(|axis| {
                        area[axis][0] < other[axis][1] && other[axis][0] < area[axis][1]
                    })
                };
                let (right, bottom) = (x + across as usize, y + down as usize);
                if avoid.is_some_and(meets)
                    || difference(&self.picture.mean([x, right], [y, bottom]), &self.tone.0) > 24.0
                {
                    return None;
                }
                let cell = |cell: usize| {
                    let (column, row) = self.size.column_and_row(cell);
                    let ends = |from: usize, to: usize, index: usize, count: usize| {
                        [index, index + 1].map(|it| from + (to - from) * it / count)
                    };
                    self.picture.mean(
                        ends(x, right, column, self.size.width()),
                        ends(y, bottom, row, self.size.height()),
                    )
                };
                let own = self.signature(&(0..self.size.cells()).map(cell).collect::<Vec<_>>());
                let off = own.iter().zip(&wanted).map(|(a, b)| difference(a, b)).sum::<f32>();
                Some((off, [area[0][0], area[0][1], area[1][0], area[1][1], 0.0]))
            })
        };
        let mut all: Vec<(f32, Fit)> = shapes.par_iter().flat_map_iter(of_shape).collect();
        all.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        all.truncate(COMPARED);
        all.par_iter_mut().for_each(|it| it.0 = self.compare(it.1).misfit);
        all.sort_by(|a, b| a.0.total_cmp(&b.0));
        all.into_iter().take(KEPT).map(|it| it.1).collect()
    }

    /// What is the same in whatever order the cells lie: each channel's mean, and how far cells are from it.
    fn signature(&self, cells: &[Colour]) -> [Colour; 2] {
        let middle = mean(cells.iter().copied());
        [middle, mean(cells.iter().map(|it| [0, 1, 2].map(|c| 2.0 * (it[c] - middle[c]).abs())))]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_tile_is_like_a_home_beyond_the_picture() {
        let picture = &Sums::of(&image::RgbImage::from_pixel(30, 30, [90; 3].into()));
        let tiles: Vec<_> = (0..9).map(|cell| vec![[32.0 * cell as f32; 3]]).collect();
        let tone = tone(&tiles, 0);
        let search = Search { size: Size::EIGHT, samples: 1, tiles, tone, picture, detail: 0.0 };
        let last_row_beyond = search.parts([0.0, 30.0, 0.0, 48.0, 0.0]);
        let differences = search.compare_with(&last_row_beyond).differences;
        assert!(differences.chunks(9).all(|homes| homes[6..].iter().all(|&it| it > 100.0)));
    }
}
