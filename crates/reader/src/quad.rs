//! The four corners of a board in a picture, and the board seen square on.

use image::RgbImage;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::sums::Area;

/// A straightened board has at most this many pixels each way.
const LONGEST_SIDE: f32 = 2400.0;

/// A phone's focal length, in lengths of its picture's longer side.
const FOCAL_LENGTH: f32 = 0.9;

/// The corners clockwise from the top left, in shares of the picture. It is always convex.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quad(pub(crate) [[f32; 2]; 4]);

impl Quad {
    /// The whole picture.
    pub const WHOLE: Self = Self([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]);

    /// The upright rectangle between two points. `None` if it would all but vanish.
    pub fn between(a: [f32; 2], b: [f32; 2]) -> Option<Self> {
        let [[left, right], [top, bottom]] = [0, 1].map(|axis| {
            [a[axis].min(b[axis]), a[axis].max(b[axis])].map(|share| share.clamp(0.0, 1.0))
        });
        Self([[left, top], [right, top], [right, bottom], [left, bottom]])
            .with_corner(0, [left, top])
    }

    /// Clockwise from the top left.
    pub const fn corners(self) -> [[f32; 2]; 4] {
        self.0
    }

    /// `None` if the corner would cross over, or the board would all but vanish.
    pub fn with_corner(mut self, corner: usize, place: [f32; 2]) -> Option<Self> {
        const LEAST_AREA: f32 = 0.001;
        *self.0.get_mut(corner)? = place.map(|share| share.clamp(0.0, 1.0));
        let turns_right = |corner: usize| {
            let [a, b, c] = [0, 1, 2].map(|step| self.0[(corner + step) % 4]);
            (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]) > LEAST_AREA
        };
        (0..4).all(turns_right).then_some(self)
    }

    /// The point of the picture that lies so far across and down the board.
    pub fn at(self, across: f32, down: f32) -> [f32; 2] {
        project(&self.projection(), across, down)
    }

    /// How far across and down the board a point of the picture lies.
    pub fn on_board(self, [x, y]: [f32; 2]) -> [f32; 2] {
        let rows = self.projection();
        let cofactor = |row: usize, column: usize| {
            let at = |down: usize, right: usize| rows[(row + down) % 3][(column + right) % 3];
            at(1, 1) * at(2, 2) - at(1, 2) * at(2, 1)
        };
        project(&[0, 1, 2].map(|column| [0, 1, 2].map(|row| cofactor(row, column))), x, y)
    }

    /// Whether the other's middle lies in it.
    pub(super) fn has_middle_of(self, other: Self) -> bool {
        self.on_board(other.at(0.5, 0.5)).iter().all(|share| (0.0..1.0).contains(share))
    }

    /// The part of it between some shares across and down.
    pub(super) fn part(self, [[left, right], [top, bottom]]: Area) -> Self {
        Self(
            [[left, top], [right, top], [right, bottom], [left, bottom]]
                .map(|[x, y]| self.at(x, y)),
        )
    }

    pub(super) fn is_upright(self) -> bool {
        let [a, b, c, d] = self.0;
        [a[1] - b[1], b[0] - c[0], c[1] - d[1], d[0] - a[0]].iter().all(|off| off.abs() < 1e-5)
    }

    /// Whether no corner is further from the other's than a share of the picture.
    pub(super) fn is_near(self, other: Self, share: f32) -> bool {
        self.0.as_flattened().iter().zip(other.0.as_flattened()).all(|(a, b)| (a - b).abs() < share)
    }

    /// An upright one is then straightened without any blur.
    pub(super) fn on_pixels_of(self, picture: &RgbImage) -> Self {
        let lengths = [picture.width() as f32, picture.height() as f32];
        Self(self.0.map(|corner| {
            [0, 1].map(|axis| (corner[axis] * lengths[axis]).round() / lengths[axis])
        }))
    }

    /// In the picture's pixels.
    pub(super) fn bounds(self, picture: &RgbImage) -> Area {
        [(0, picture.width()), (1, picture.height())].map(|(axis, length)| {
            let places = self.0.map(|corner| corner[axis] * length as f32);
            [f32::min, f32::max].map(|choose| places.into_iter().fold(places[0], choose))
        })
    }

    /// The board with the shape that it would have if seen from straight above, and the margins that
    /// were left round it, which are asked for in shares of it.
    pub(super) fn straighten(self, picture: &RgbImage, margins: [f32; 2]) -> (RgbImage, [u32; 2]) {
        let lengths = self.true_lengths(picture);
        let scale = (LONGEST_SIDE / lengths[0].max(lengths[1])).min(1.0);
        let lengths = lengths.map(|length| (length * scale).round().max(1.0));
        let margins = [0, 1].map(|axis| (margins[axis] * lengths[axis]).floor());
        let area =
            [0, 1].map(|axis| margins[axis] / lengths[axis]).map(|share| [-share, 1.0 + share]);
        let pixels = [0, 1].map(|axis| (lengths[axis] + 2.0 * margins[axis]) as u32);
        (self.part(area).render(picture, pixels), margins.map(|it| it as u32))
    }

    pub(super) fn render(self, picture: &RgbImage, [width, height]: [u32; 2]) -> RgbImage {
        let (mut board, colour_at) = (RgbImage::new(width, height), self.sampler(picture));
        board.par_chunks_mut(3 * width as usize).enumerate().for_each(|(line, pixels)| {
            let down = (line as f32 + 0.5) / height as f32;
            for (column, pixel) in pixels.as_chunks_mut().0.iter_mut().enumerate() {
                *pixel = colour_at([(column as f32 + 0.5) / width as f32, down]);
            }
        });
        board
    }

    /// The board's width and height, in the picture's pixels.
    pub(super) fn true_lengths(self, picture: &RgbImage) -> [f32; 2] {
        let (width, height) = (picture.width() as f32, picture.height() as f32);
        [0, 1].map(|axis| {
            let [x, y, depth] = self.projection().map(|row| row[axis]);
            let focal = FOCAL_LENGTH * width.max(height);
            ((x - depth / 2.0) * width).hypot((y - depth / 2.0) * height).hypot(depth * focal)
        })
    }

    /// Gives the colour that lies so far across and down the board.
    pub(super) fn sampler(self, picture: &RgbImage) -> impl Fn([f32; 2]) -> [u8; 3] + Sync {
        let (width, height) = (picture.width() as usize, picture.height() as usize);
        let (rows, pixels) = (self.projection(), picture.as_chunks::<3>().0);
        // In sixteenths of a pixel, and beyond the picture its outermost ones.
        let split = |share: f32, length: usize| {
            let at = ((16.0 * share * length as f32 - 7.5) as u32 as usize).min(16 * (length - 1));
            ([at / 16, (at / 16 + 1).min(length - 1)], (at % 16) as u16)
        };
        move |[across, down]| {
            let [x, y] = project(&rows, across, down);
            let (([left, right], x), ([top, bottom], y)) = (split(x, width), split(y, height));
            let (a, b) = (pixels[top * width + left], pixels[top * width + right]);
            let (c, d) = (pixels[bottom * width + left], pixels[bottom * width + right]);
            let mix = |a: u8, b: u8| (16 - x) * u16::from(a) + x * u16::from(b);
            std::array::from_fn(|at| {
                (((16 - y) * mix(a[at], b[at]) + y * mix(c[at], d[at]) + 128) >> 8) as u8
            })
        }
    }

    /// The perspective map from the unit square, as the rows of a matrix (after Heckbert, 1989).
    fn projection(self) -> [[f32; 3]; 3] {
        let [a, b, c, d] = self.0;
        let cross = |p: [f32; 2], q: [f32; 2]| p[0] * q[1] - p[1] * q[0];
        let skew = [0, 1].map(|axis| a[axis] - b[axis] + c[axis] - d[axis]);
        let [right, bottom] = [b, d].map(|corner| [0, 1].map(|axis| corner[axis] - c[axis]));
        let g = cross(skew, bottom) / cross(right, bottom);
        let h = cross(right, skew) / cross(right, bottom);
        let row =
            |axis: usize| [b[axis] * (1.0 + g) - a[axis], d[axis] * (1.0 + h) - a[axis], a[axis]];
        [row(0), row(1), [g, h, 1.0]]
    }
}

fn project(rows: &[[f32; 3]; 3], x: f32, y: f32) -> [f32; 2] {
    let [x, y, depth] = rows.map(|row| row[0] * x + row[1] * y + row[2]);
    [x / depth, y / depth]
}
