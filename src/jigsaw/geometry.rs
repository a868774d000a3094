//! Points, rectangles and poses on the table, where a piece's cell has area 1 and y points down.

use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f32; 2]", into = "[f32; 2]")]
pub(crate) struct Point {
    pub x: f32,
    pub y: f32,
}

pub(crate) const fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Point {
    /// Turned clockwise about the origin.
    pub(crate) fn turned(self, quarters: u8) -> Self {
        let Self { x, y } = self;
        [point(x, y), point(-y, x), point(-x, -y), point(y, -x)][usize::from(quarters % 4)]
    }

    /// Turned clockwise about the origin by any number of quarters.
    pub(crate) fn rotated(self, quarters: f32) -> Self {
        // Whole quarters must be exact, for bitmaps to be laid without scaling.
        if quarters.fract() == 0.0 {
            return self.turned(quarters.rem_euclid(4.0) as u8);
        }
        let (sin, cos) = (quarters * std::f32::consts::FRAC_PI_2).sin_cos();
        self * cos + self.turned(1) * sin
    }

    pub(crate) fn length(self) -> f32 {
        self.x.hypot(self.y)
    }

    pub(crate) fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// How far it is from the nearest point between `from` and `to`.
    pub(crate) fn distance_to_line(self, from: Self, to: Self) -> f32 {
        let along = to - from;
        let share = (self - from).dot(along) / along.dot(along).max(f32::MIN_POSITIVE);
        (self - from.toward(to, share.clamp(0.0, 1.0))).length()
    }

    pub(crate) fn toward(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }

    /// False for coordinates that only a damaged file could hold.
    pub(crate) fn is_sane(self) -> bool {
        self.length() < 1e6
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

impl From<[f32; 2]> for Point {
    fn from([x, y]: [f32; 2]) -> Self {
        point(x, y)
    }
}

impl From<kurbo::Point> for Point {
    fn from(kurbo::Point { x, y }: kurbo::Point) -> Self {
        point(x as f32, y as f32)
    }
}

impl From<Point> for kurbo::Point {
    fn from(Point { x, y }: Point) -> Self {
        Self::new(x.into(), y.into())
    }
}

impl From<Point> for [f32; 2] {
    fn from(Point { x, y }: Point) -> Self {
        [x, y]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rect {
    pub min: Point,
    pub max: Point,
}

impl Rect {
    /// The rectangle with these opposite corners.
    pub(crate) fn spanning(a: Point, b: Point) -> Self {
        Self { min: point(a.x.min(b.x), a.y.min(b.y)), max: point(a.x.max(b.x), a.y.max(b.y)) }
    }

    pub(crate) fn around(centre: Point, size: Point) -> Self {
        Self::spanning(centre - size * 0.5, centre + size * 0.5)
    }

    /// The smallest rectangle that holds all of `rects`.
    pub(crate) fn enclosing(rects: impl IntoIterator<Item = Self>) -> Self {
        let union = |a: Self, b: Self| Self {
            min: Self::spanning(a.min, b.min).min,
            max: Self::spanning(a.max, b.max).max,
        };
        rects.into_iter().reduce(union).unwrap_or_default()
    }

    pub(crate) fn size(self) -> Point {
        self.max - self.min
    }

    pub(crate) fn centre(self) -> Point {
        self.min.toward(self.max, 0.5)
    }

    pub(crate) fn grown(self, margin: f32) -> Self {
        Self { min: self.min - point(margin, margin), max: self.max + point(margin, margin) }
    }

    pub(crate) fn contains(self, at: Point) -> bool {
        self.clamp(at) == at
    }

    pub(crate) fn encloses(self, inner: Self) -> bool {
        self.contains(inner.min) && self.contains(inner.max)
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        let (a, b) = (self, other);
        a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y
    }

    pub(crate) fn clamp(self, at: Point) -> Point {
        point(at.x.max(self.min.x).min(self.max.x), at.y.max(self.min.y).min(self.max.y))
    }

    /// The shift nearest to `wanted` that leaves `inner` inside this rectangle.
    pub(crate) fn limit_shift(self, inner: Self, wanted: Point) -> Point {
        Self { min: self.min - inner.min, max: self.max - inner.max }.clamp(wanted)
    }
}

/// Where a group lies: the finished picture, turned about its top left corner and then shifted.
/// Pieces that fit together therefore have equal poses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pose {
    pub shift: Point,
    pub turns: u8,
}

impl Pose {
    /// Upright, on the board.
    pub(crate) const HOME: Self = Self { shift: point(0.0, 0.0), turns: 0 };

    /// The pose with `turns` that puts the picture's point `anchor` at `at`.
    pub(crate) fn placing(anchor: Point, at: Point, turns: u8) -> Self {
        Self { shift: at - anchor.turned(turns), turns: turns % 4 }
    }

    pub(crate) fn to_table(self, in_picture: Point) -> Point {
        in_picture.turned(self.turns) + self.shift
    }

    pub(crate) fn to_picture(self, on_table: Point) -> Point {
        (on_table - self.shift).turned(4 - self.turns)
    }

    pub(crate) fn bounds(self, in_picture: Rect) -> Rect {
        Rect::spanning(self.to_table(in_picture.min), self.to_table(in_picture.max))
    }

    pub(crate) fn shifted(self, by: Point) -> Self {
        Self { shift: self.shift + by, ..self }
    }

    /// This pose, and then `next`.
    pub(crate) fn then(self, next: Self) -> Self {
        Self { shift: next.to_table(self.shift), turns: (self.turns + next.turns) % 4 }
    }

    /// The pose that takes this one back.
    pub(crate) fn inverse(self) -> Self {
        Self { shift: self.to_picture(Point::default()), turns: (4 - self.turns) % 4 }
    }

    /// Whether pieces in these two poses lie within `snap` of fitting together.
    pub(crate) fn fits(self, other: Self, snap: f32) -> bool {
        self.turns == other.turns && (self.shift - other.shift).length() <= snap
    }
}

/// A pose that may be on its way to another, and so be turned by any angle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lying {
    /// Where the picture's corner is.
    pub origin: Point,
    /// In quarters.
    pub turns: f32,
    /// The turn that it will come to rest with.
    pub resting_turns: u8,
}

impl Lying {
    /// A share of the way, on which the picture's point `middle` goes straight.
    pub(crate) fn between(from: Pose, to: Pose, middle: Point, share: f32) -> Self {
        let shorter_way = f32::from((to.turns + 5 - from.turns) % 4) - 1.0;
        let turns = f32::from(from.turns) + shorter_way * share;
        let origin =
            from.to_table(middle).toward(to.to_table(middle), share) - middle.rotated(turns);
        Self { origin, turns, resting_turns: to.turns }
    }
}

impl From<Pose> for Lying {
    fn from(Pose { shift, turns }: Pose) -> Self {
        Self { origin: shift, turns: turns.into(), resting_turns: turns }
    }
}
