//! Lays sprites into bitmaps of the jigsaw table.

use std::sync::Arc;

use crate::jigsaw::geometry::{Point, Rect, point};

/// A rectangle of pixels, without its right and bottom edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    pub(crate) fn covering(Rect { min, max }: Rect) -> Self {
        let (left, top) = (min.x.floor() as i32, min.y.floor() as i32);
        Self { left, top, right: max.x.ceil() as i32, bottom: max.y.ceil() as i32 }
    }

    pub(crate) fn width(self) -> usize {
        (self.right - self.left) as usize
    }

    pub(crate) fn height(self) -> usize {
        (self.bottom - self.top) as usize
    }

    /// The part that lies in `other`, if any.
    pub(crate) fn within(self, other: Self) -> Option<Self> {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let (right, bottom) = (self.right.min(other.right), self.bottom.min(other.bottom));
        (left < right && top < bottom).then_some(Self { left, top, right, bottom })
    }

    fn grown(self, by: i32) -> Self {
        Self {
            left: self.left - by,
            top: self.top - by,
            right: self.right + by,
            bottom: self.bottom + by,
        }
    }

    fn rect(self) -> Rect {
        Rect::spanning(
            point(self.left as f32, self.top as f32),
            point(self.right as f32, self.bottom as f32),
        )
    }

    /// Where a pixel of this area is in a buffer that holds just the area.
    fn index(self, x: i32, y: i32) -> usize {
        (y - self.top) as usize * self.width() + (x - self.left) as usize
    }
}

/// A part of the picture, turned about the picture's corner and scaled.
pub(crate) struct Sprite {
    pub area: Area,
    pub scale: f32,
    pub turns: u8,
    /// Premultiplied RGBA, red in the lowest byte.
    pub pixels: Vec<u32>,
}

impl Sprite {
    pub(super) fn at(&self, x: i32, y: i32) -> u32 {
        let Area { left, top, right, bottom } = self.area;
        if (left..right).contains(&x) && (top..bottom).contains(&y) {
            self.pixels[self.area.index(x, y)]
        } else {
            0
        }
    }

    /// The coordinates are in 65536ths of a pixel from the area's corner.
    #[inline]
    fn nearest(&self, x: i32, y: i32) -> u32 {
        let whole = |fixed: i32| (fixed >> 15).wrapping_add(1) >> 1;
        self.at(self.area.left + whole(x), self.area.top + whole(y))
    }

    /// Like [`Self::nearest`], but bilinear.
    #[inline]
    fn sample(&self, x: i32, y: i32) -> u32 {
        let (column, row, width) = (x >> 16, y >> 16, self.area.width());
        let [a, b, c, d] =
            if (column as usize) < width - 1 && (row as usize) < self.area.height() - 1 {
                let rest = &self.pixels[row as usize * width + column as usize..];
                [rest[0], rest[1], rest[width], rest[width + 1]]
            } else {
                [(0, 0), (1, 0), (0, 1), (1, 1)]
                    .map(|(dx, dy)| self.at(self.area.left + column + dx, self.area.top + row + dy))
            };
        let mix =
            |a, b, at: i32| faded(a, 256 - (at as u32 >> 8 & 255)) + faded(b, at as u32 >> 8 & 255);
        if a | b | c | d == 0 { 0 } else { mix(mix(a, b, x), mix(c, d, x), y) }
    }
}

/// A soft shadow or glow under a sprite.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Halo {
    /// Premultiplied, like a sprite's pixels.
    pub colour: u32,
    pub radius: i32,
    /// How far it lies down and to the right.
    pub offset: i32,
    /// Multiplies the blurred coverage. A glow needs more than 1 to show outside the sprite.
    pub gain: u32,
}

/// A sprite in its place on the screen.
#[derive(Clone)]
pub(crate) struct Stamp {
    sprite: Arc<Sprite>,
    /// Where the picture's corner is.
    origin: Point,
    /// Where one pixel along the sprite's rows leads on the screen.
    across: Point,
    halo: Option<Halo>,
    area: Area,
    /// Whether to scale and turn it by the nearest pixel, which reads one instead of four.
    pub is_rough: bool,
}

impl PartialEq for Stamp {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.sprite, &other.sprite)
            && (self.origin, self.across, self.halo) == (other.origin, other.across, other.halo)
    }
}

impl Stamp {
    /// Shows the sprite as part of a picture at `origin`, turned by `turns` and drawn at `scale`.
    pub(crate) fn new(
        sprite: Arc<Sprite>,
        origin: Point,
        turns: f32,
        scale: f32,
        halo: Option<Halo>,
    ) -> Self {
        let origin = point(origin.x.round(), origin.y.round());
        let across = point(scale / sprite.scale, 0.0).rotated(turns - f32::from(sprite.turns));
        let Rect { min, max } = sprite.area.rect();
        let place = |at: Point| origin + across * at.x + across.turned(1) * at.y;
        let diagonals = [(min, max), (point(min.x, max.y), point(max.x, min.y))];
        let area = Area::covering(Rect::enclosing(
            diagonals.map(|(a, b)| Rect::spanning(place(a), place(b))),
        ));
        Self { sprite, origin, across, halo, area, is_rough: false }
    }

    /// Every pixel that it can change.
    pub(crate) fn reach(&self) -> Area {
        self.area.grown(self.halo.map_or(0, |halo| 2 * halo.radius + halo.offset))
    }

    /// Calls `lay` with each pixel of `target`, which holds `area`, and the sprite's pixel there.
    #[inline]
    fn apply<T>(&self, target: &mut [T], area: Area, lay: impl Fn(&mut T, u32)) {
        let Some(shared) = self.area.within(area) else { return };
        let back = point(self.across.x, -self.across.y) * self.across.length().powi(-2);
        let corner = self.sprite.area.rect().min + point(0.5, 0.5);
        let fixed = |at: Point| ((at.x * 65536.0) as i32, (at.y * 65536.0) as i32);
        for y in shared.top..shared.bottom {
            let row = &mut target[area.index(shared.left, y)..][..shared.width()];
            if self.across == point(1.0, 0.0) {
                let source = &self.sprite.pixels[self.area.index(shared.left, y)..];
                row.iter_mut().zip(source).for_each(|(target, &pixel)| lay(target, pixel));
                continue;
            }
            let from_origin = point(shared.left as f32 + 0.5, y as f32 + 0.5) - self.origin;
            let (mut at, step) = (
                fixed(back * from_origin.x + back.turned(1) * from_origin.y - corner),
                fixed(back),
            );
            for target in row {
                let pixel = if self.is_rough {
                    self.sprite.nearest(at.0, at.1)
                } else {
                    self.sprite.sample(at.0, at.1)
                };
                lay(target, pixel);
                at = (at.0.wrapping_add(step.0), at.1.wrapping_add(step.1));
            }
        }
    }
}

/// The pixels of `area`: the fills, each over the one before, and then the stamps.
pub(crate) fn compose(area: Area, fills: &[(Area, u32)], stamps: &[Stamp]) -> Vec<u32> {
    let mut pixels = vec![0; area.width() * area.height()];
    for (fill, colour) in
        fills.iter().filter_map(|&(fill, colour)| Some((fill.within(area)?, colour)))
    {
        (fill.top..fill.bottom)
            .for_each(|y| pixels[area.index(fill.left, y)..][..fill.width()].fill(colour));
    }
    // Neighbours in the list share one halo, or a group's pieces would cast shadows on each other.
    for run in stamps.chunk_by(|a, b| a.halo == b.halo) {
        run[0].halo.and_then(|halo| lay_halo(&mut pixels, area, run, halo));
        run.iter().for_each(|stamp| stamp.apply(&mut pixels, area, over));
    }
    pixels
}

fn lay_halo(pixels: &mut [u32], area: Area, stamps: &[Stamp], halo: Halo) -> Option<()> {
    let shown = Area::covering(Rect::enclosing(stamps.iter().map(|stamp| stamp.reach().rect())))
        .within(area)?;
    let needed = shown.grown(2 * halo.radius + halo.offset);
    let mut coverage = vec![0_u8; needed.width() * needed.height()];
    for stamp in stamps {
        stamp.apply(&mut coverage, needed, |covered, pixel| {
            *covered = covered.saturating_add((pixel >> 24) as u8)
        });
    }
    // Two box blurs each way come near to a Gaussian one.
    for stride in [1, needed.width(), 1, needed.width()] {
        coverage = box_blurred(&coverage, halo.radius as usize, stride);
    }
    for y in shown.top..shown.bottom {
        let source = &coverage[needed.index(shown.left - halo.offset, y - halo.offset)..];
        for (pixel, &covered) in
            pixels[area.index(shown.left, y)..][..shown.width()].iter_mut().zip(source)
        {
            over(pixel, faded(halo.colour, (u32::from(covered) * halo.gain).min(256)));
        }
    }
    Some(())
}

/// Averages each value with `radius` others on each side, `stride` apart. Rows run into each
/// other at their ends, which only spoils the margin.
fn box_blurred(values: &[u8], radius: usize, stride: usize) -> Vec<u8> {
    let inner = values.len() - 2 * radius * stride;
    let mut sums = vec![0_u16; values.len()];
    for step in 0..=2 * radius {
        let terms = sums[radius * stride..][..inner].iter_mut().zip(&values[step * stride..]);
        terms.for_each(|(sum, &value)| *sum += u16::from(value));
    }
    let share = u16::MAX / (2 * radius as u16 + 1);
    sums.iter().map(|&sum| ((u32::from(sum) * u32::from(share)) >> 16) as u8).collect()
}

#[inline]
fn over(below: &mut u32, pixel: u32) {
    *below = pixel + faded(*below, 256 - (pixel >> 24));
}

/// All four channels times `share` 256ths, two at a time.
#[inline]
fn faded(pixel: u32, share: u32) -> u32 {
    const ALTERNATE: u32 = 0x00ff_00ff;
    (((pixel & ALTERNATE) * share) >> 8 & ALTERNATE)
        | (((pixel >> 8 & ALTERNATE) * share) & !ALTERNATE)
}
