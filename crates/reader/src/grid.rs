//! Where the tiles are in a picture of a board, less whatever borders they have.
//!
//! In a scrambled picture the colours jump at every line of the grid, and at each edge of a border.
//! The picture's own edges are in a few tiles only, so a median over the tiles leaves them out.

use image::RgbImage;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use slidesaw_rules::sliding::Size;

use super::LEAST_TILE;
use super::sums::Area;

/// Lines and borders are looked for this share of a cell to either side.
const REACH: f32 = 0.13;
/// Lines are taken to be evenly spread over the whole picture, unless others are this much stronger.
const BETTER_FIT: f32 = 1.25;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Grid {
    pub size: Size,
    /// Across, and down.
    pub axes: [Axis; 2],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Axis {
    /// The first clean pixel of each column or row of tiles.
    pub starts: Vec<u32>,
    /// The clean pixels of each tile, and those from one tile to the next.
    pub clean: u32,
    pub pitch: u32,
}

impl Grid {
    /// The board fills the image, but for about `margins` pixels at each end of an axis.
    pub(super) fn find(image: &RgbImage, margins: [u32; 2], size: Size) -> Self {
        let counts = [size.width(), size.height()];
        let axis = |axis: usize| {
            let jumps = jumps(image, axis, counts[1 - axis], margins[1 - axis] as usize);
            Axis::find(&jumps, margins[axis] as usize, counts[axis])
        };
        Self { size, axes: rayon::join(|| axis(0), || axis(1)).into() }
    }

    pub(super) fn cell_size(&self) -> [u32; 2] {
        self.axes.each_ref().map(|axis| axis.pitch)
    }

    /// The top left clean pixel of a tile.
    pub(super) fn corner(&self, tile: usize) -> [u32; 2] {
        let (column, row) = self.size.column_and_row(tile);
        [self.axes[0].starts[column], self.axes[1].starts[row]]
    }

    /// A tile's clean pixels.
    pub(super) fn face(&self, tile: usize) -> Area {
        let corner = self.corner(tile);
        [0, 1].map(|axis| [corner[axis], corner[axis] + self.axes[axis].clean].map(|it| it as f32))
    }

    /// Less a share of it at each side.
    pub(super) fn face_within(&self, tile: usize, rim: f32) -> Area {
        self.face(tile).map(|[from, to]| [from + rim * (to - from), to - rim * (to - from)])
    }

    /// With its half of the borders.
    pub(super) fn cell(&self, tile: usize) -> Area {
        let face = self.face(tile);
        [0, 1].map(|axis| {
            let half = (self.axes[axis].pitch - self.axes[axis].clean) as f32 / 2.0;
            [face[axis][0] - half, face[axis][1] + half]
        })
    }

    /// With both axes alike, so that tiles can be turned.
    pub(super) fn squared(&self) -> Self {
        let clean = self.axes[0].clean.min(self.axes[1].clean);
        let pitch = self.axes[0].pitch.min(self.axes[1].pitch);
        let squared = |axis: &Axis| Axis {
            starts: axis.starts.iter().map(|start| start + (axis.clean - clean) / 2).collect(),
            clean,
            pitch,
        };
        Self { size: self.size, axes: self.axes.each_ref().map(squared) }
    }
}

impl Axis {
    fn find(jumps: &[Vec<f32>], margin: usize, count: usize) -> Self {
        let length = jumps[0].len();
        let even = (length - 2 * margin) as f32 / count as f32;
        let reach = (REACH * even) as isize;
        let (first, pitch) = match margin {
            0 => fit_lines(&typical(jumps), count, reach),
            _ => align_lines(jumps, margin as f32, count, reach),
        };
        // Borders lie about where the lines were expected, whichever of their edges is the strongest.
        let off = first + (count as f32 / 2.0 - 1.0) * pitch - length as f32 / 2.0;
        let off = if margin > 0 { off as isize } else { 0 };
        let line = |index: usize| (first + (index as f32 - 1.0) * pitch).round() as isize;
        let jump_at = |offset: isize| {
            let places =
                (1..count).map(|index| (line(index) + offset).clamp(0, length as isize - 1));
            median(
                places
                    .flat_map(|place| jumps.iter().map(move |band| band[place as usize]))
                    .collect(),
            )
        };
        let inside = median((reach + 1..pitch as isize - reach).map(jump_at).collect());
        let strongest = (-reach..=reach).map(jump_at).fold(0.0, f32::max);
        // A border's edge stands out from the picture, and is not just the ripple that JPEG leaves.
        let is_edge =
            |&offset: &isize| jump_at(offset) > (2.0 * inside + 1.5).max(0.15 * strongest);
        // Only a straightened board has margins, and straightening blurs each edge by a pixel.
        let blur = isize::from(margin > 0);
        let before = (-reach - off..0).find(is_edge).map_or(0, |edge| edge - blur);
        let after = (1..=reach - off).rev().find(is_edge).map_or(0, |edge| edge + blur);
        let clean = (pitch as isize + before - after).clamp(4, (length / count) as isize);
        let start = |index| (line(index) + after).clamp(0, length as isize - clean) as u32;
        Self {
            starts: (0..count).map(start).collect(),
            clean: clean as u32,
            pitch: pitch.round().max(clean as f32) as u32,
        }
    }
}

/// The first inner line, and the pitch.
fn fit_lines(profile: &[f32], count: usize, reach: isize) -> (f32, f32) {
    let even = profile.len() as f32 / count as f32;
    let strength = |&(first, pitch): &(f32, f32)| {
        let at = |index: usize| profile.get((first + index as f32 * pitch).round() as usize);
        (0..count - 1).filter_map(at).sum::<f32>()
    };
    let shifted = |first: isize, last: isize| {
        let stretch = if count > 2 { (last - first) as f32 / (count - 2) as f32 } else { 0.0 };
        (even + first as f32, even + stretch)
    };
    let best_of = |fits: &mut dyn Iterator<Item = (f32, f32)>| {
        fits.max_by(|a, b| strength(a).total_cmp(&strength(b))).unwrap_or((even, even))
    };
    let shifts = -reach..=reach;
    let evenly = best_of(&mut shifts.clone().map(|shift| shifted(shift, shift)));
    let freely = best_of(
        &mut shifts.clone().flat_map(|first| shifts.clone().map(move |last| shifted(first, last))),
    );
    let better =
        |old, new| if strength(&new) > BETTER_FIT * strength(&old) + 1.0 { new } else { old };
    better(better((even, even), evenly), freely)
}

/// Likewise, of a board whose ends are only roughly known: the pitch at which the lines' surroundings
/// are most alike, and then the strongest edge of those.
fn align_lines(jumps: &[Vec<f32>], margin: f32, count: usize, reach: isize) -> (f32, f32) {
    /// What the board's ends count for beside an inner line, since a frame has edges there too.
    const ENDS: f32 = 0.4;
    // The pitch may differ from the even one by this share. A frame that was taken for a part of
    // the board matters more where there are few cells.
    let play = (0.4 / count as f32).max(0.04);
    let damped = |band: &Vec<f32>| band.iter().map(|jump| jump.sqrt()).collect();
    let profile = means(&jumps.iter().map(damped).collect::<Vec<_>>());
    let (middle, half) = (profile.len() as f32 / 2.0, count as f32 / 2.0);
    let at = |pitch: f32, offset: isize| {
        let place = |line: usize| (middle + (line as f32 - half) * pitch + offset as f32).round();
        let jump = |line: usize| profile.get(place(line) as usize).copied().unwrap_or(0.0);
        // Two inner lines alone could be laid on opposite edges of their gutters.
        (1..count).map(jump).sum::<f32>() + ENDS * jump(0).max(jump(count))
    };
    let even = (middle - margin) / half;
    let steps = (2.0 * play * even * half) as isize;
    let pitch = |step: isize| even + step as f32 / (2.0 * half);
    // Of equal pitches, the nearest to the even one is taken.
    let sharpness = |step: isize| {
        let peaks = (-reach..=reach).map(|offset| at(pitch(step), offset).powi(4)).sum::<f32>();
        peaks * (1.0 - 1e-4 * step.abs() as f32)
    };
    let best = |range: std::ops::RangeInclusive<isize>, worth: &dyn Fn(isize) -> f32| {
        range.map(|it| (worth(it), it)).max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |it| it.1)
    };
    let pitch = pitch(best(-steps..=steps, &sharpness));
    let offset = best(-reach..=reach, &|offset| at(pitch, offset) - 1e-4 * offset.abs() as f32);
    (middle + (1.0 - half) * pitch + offset as f32, pitch)
}

/// The columns and rows of a scrambled picture: those at whose lines the colours jump more than
/// anywhere between them. `None` if no grid stands out.
pub(super) fn guess_size(image: &RgbImage, margins: [u32; 2]) -> Option<Size> {
    /// As a logarithm of how much stronger the lines are.
    const LEAST_CLARITY: f32 = 0.2;
    const BANDS: usize = 12;
    let count = |axis: usize| {
        let profile = means(&jumps(image, axis, BANDS, margins[1 - axis] as usize));
        let profile = &profile[margins[axis] as usize..profile.len() - margins[axis] as usize];
        let clarity = |&count: &usize| {
            let pitch = profile.len() as f32 / count as f32;
            let strongest = |from: f32, to: f32| {
                let span = (from * pitch).round() as usize..=(to * pitch).round() as usize;
                (1.0 + profile[span].iter().copied().fold(0.0, f32::max)).ln()
            };
            let lines = (1..count).map(|line| strongest(line as f32 - REACH, line as f32 + REACH));
            let cells = (0..count).map(|cell| strongest(cell as f32 + 0.2, cell as f32 + 0.8));
            lines.sum::<f32>() / (count - 1) as f32 - cells.sum::<f32>() / count as f32
        };
        let counts = 2..=(profile.len() / LEAST_TILE as usize).min(50);
        counts
            .rev()
            .max_by(|a, b| clarity(a).total_cmp(&clarity(b)))
            .filter(|count| clarity(count) > LEAST_CLARITY)
    };
    Size::new(count(0)?, count(1)?).ok()
}

/// For each of some bands across `axis`: how much each pixel along it differs from the one before.
fn jumps(image: &RgbImage, axis: usize, bands: usize, margin: usize) -> Vec<Vec<f32>> {
    /// More lines than this in a band add nothing but time.
    const MOST_LINES: usize = 64;
    let lengths = [image.width() as usize, image.height() as usize];
    let strides = [3, 3 * lengths[0]];
    let (length, breadth) = (lengths[axis], lengths[1 - axis] - 2 * margin);
    let pixels = image.as_raw();
    let band = |band: usize| {
        let lines =
            margin + band * breadth / bands..margin + ((band + 1) * breadth).div_ceil(bands);
        let lines = lines.clone().step_by(lines.len().div_ceil(MOST_LINES));
        let jump = |place: usize| {
            let of_line = |line: usize| {
                let at = place * strides[axis] + line * strides[1 - axis];
                let before = at - if place == 0 { 0 } else { strides[axis] };
                (0..3)
                    .map(|channel| {
                        u32::from(pixels[at + channel].abs_diff(pixels[before + channel]))
                    })
                    .sum::<u32>()
            };
            lines.clone().map(of_line).sum::<u32>() as f32 / (3 * lines.len()) as f32
        };
        (0..length).map(jump).collect()
    };
    (0..bands).into_par_iter().map(band).collect()
}

fn typical(bands: &[Vec<f32>]) -> Vec<f32> {
    (0..bands[0].len())
        .map(|place| median(bands.iter().map(|band| band[place]).collect()))
        .collect()
}

fn means(bands: &[Vec<f32>]) -> Vec<f32> {
    let mean =
        |place| bands.iter().map(|band: &Vec<f32>| band[place]).sum::<f32>() / bands.len() as f32;
    (0..bands[0].len()).map(mean).collect()
}

fn median(mut values: Vec<f32>) -> f32 {
    let middle = values.len() / 2;
    if values.is_empty() { 0.0 } else { *values.select_nth_unstable_by(middle, f32::total_cmp).1 }
}
