//! The mean colour of any upright box of a picture, at a cost that does not grow with the box.

use std::array::from_fn;

use image::RgbImage;

pub(crate) type Colour = [f32; 3];

/// From and to, across and then down, in pixels.
pub(crate) type Area = [[f32; 2]; 2];

pub(crate) struct Sums {
    lengths: [usize; 2],
    /// Of all pixels above and to the left of each pixel's corner.
    totals: Vec<[u32; 3]>,
}

impl Sums {
    /// Of a picture with at most 16 million pixels.
    pub(crate) fn of(image: &RgbImage) -> Self {
        let lengths = [image.width() as usize, image.height() as usize];
        let stride = lengths[0] + 1;
        let mut totals = vec![[0u32; 3]; stride * (lengths[1] + 1)];
        for (y, line) in image.chunks_exact(3 * lengths[0]).enumerate() {
            let (above, here) = totals[y * stride..].split_at_mut(stride);
            let mut run = [0u32; 3];
            for ((total, above), pixel) in
                here[1..].iter_mut().zip(&above[1..]).zip(line.as_chunks::<3>().0)
            {
                run = from_fn(|c| run[c] + u32::from(pixel[c]));
                *total = from_fn(|c| above[c] + run[c]);
            }
        }
        Self { lengths, totals }
    }

    pub(crate) fn whole(&self) -> Area {
        self.lengths.map(|length| [0.0, length as f32])
    }

    /// Of whole pixels, which is quick. The box must lie in the picture.
    pub(crate) fn mean(&self, [left, right]: [usize; 2], [top, bottom]: [usize; 2]) -> Colour {
        let at = |x: usize, y: usize| self.totals[y * (self.lengths[0] + 1) + x];
        let [a, b, c, d] = [at(left, top), at(right, top), at(left, bottom), at(right, bottom)];
        let pixels = ((right - left) * (bottom - top)).max(1) as f32;
        from_fn(|at| ((d[at] - b[at]) - (c[at] - a[at])) as f32 / pixels)
    }

    /// Cuts the part of an area that is in the picture into equal boxes, in reading order.
    pub(crate) fn evenly(&self, area: Area, counts: [usize; 2]) -> Vec<Colour> {
        let [across, down] = [0, 1].map(|axis| {
            let [from, to] = area[axis].map(|at| at.clamp(0.0, self.lengths[axis] as f32));
            let step = (to - from) / counts[axis] as f32;
            (0..=counts[axis]).map(|line| from + line as f32 * step).collect::<Vec<_>>()
        });
        self.between(&across, &down)
    }

    /// The boxes between lines, a row at a time. The lines may run either way.
    pub(crate) fn between(&self, across: &[f32], down: &[f32]) -> Vec<Colour> {
        let split = |at: f32, axis: usize| {
            let pixel = (at as usize).min(self.lengths[axis] - 1);
            (pixel, f64::from(at) - pixel as f64)
        };
        let total = |(x, right): (usize, f64), (y, below): (usize, f64)| -> [f64; 3] {
            let [upper, lower] =
                [y, y + 1].map(|y| &self.totals[y * (self.lengths[0] + 1) + x..][..2]);
            from_fn(|c| {
                let [upper, lower] = [upper, lower]
                    .map(|it| f64::from(it[0][c]) + right * f64::from(it[1][c] - it[0][c]));
                upper + below * (lower - upper)
            })
        };
        let line = |y: f32| across.iter().map(|&x| total(split(x, 0), split(y, 1))).collect();
        let totals: Vec<Vec<_>> = down.iter().copied().map(line).collect();
        let mut means = Vec::with_capacity(across.len() * down.len());
        for ([upper, lower], [top, bottom]) in totals.array_windows().zip(down.array_windows()) {
            for (x, [left, right]) in across.array_windows().enumerate() {
                let pixels = f64::from((right - left) * (bottom - top));
                let sum = |c: usize| lower[x + 1][c] - lower[x][c] - upper[x + 1][c] + upper[x][c];
                means.push(from_fn(|c| if pixels == 0.0 { 0.0 } else { (sum(c) / pixels) as f32 }));
            }
        }
        means
    }
}

pub(crate) fn mean(colours: impl ExactSizeIterator<Item = Colour>) -> Colour {
    let count = colours.len() as f32;
    colours.fold([0.0; 3], |sum, colour| from_fn(|c| sum[c] + colour[c])).map(|sum| sum / count)
}

pub(crate) fn difference(a: &Colour, b: &Colour) -> f32 {
    ((a[0] - b[0]).abs() + (a[1] - b[1]).abs() + (a[2] - b[2]).abs()) / 3.0
}

/// The mean of some colours, and how far they lie from it.
pub(crate) fn middle_and_spread(colours: &[Colour]) -> (Colour, f32) {
    let middle = mean(colours.iter().copied());
    let distances = colours.iter().map(|colour| difference(colour, &middle));
    (middle, distances.sum::<f32>() / colours.len() as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_box_that_cuts_a_pixel_takes_its_share_whichever_way_the_lines_run() {
        let sums = Sums::of(&RgbImage::from_fn(4, 2, |x, _| [60 * x as u8; 3].into()));
        assert_eq!(sums.between(&[0.5, 2.0, 4.0], &[0.0, 2.0]), [[40.0; 3], [150.0; 3]]);
        assert_eq!(sums.between(&[4.0, 2.0, 0.5], &[0.0, 2.0]), [[150.0; 3], [40.0; 3]]);
        assert_eq!(sums.mean([1, 3], [0, 1]), [90.0; 3]);
    }
}
