//! Between the table and the screen.

use crate::jigsaw::geometry::{Point, Rect};

/// Which part of the table fills how many pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Framing {
    /// The point of the table in the middle.
    pub centre: Point,
    /// Pixels to the table's unit.
    pub scale: f32,
    /// In pixels.
    pub size: Point,
}

impl Framing {
    /// Shows all of `area`, with a little room around it.
    pub(crate) fn fitting(area: Rect, size: Point) -> Self {
        const FILLED: f32 = 0.97;
        Self {
            centre: area.centre(),
            scale: FILLED * (size.x / area.size().x).min(size.y / area.size().y),
            size,
        }
    }

    /// The same view in a fraction of the pixels.
    pub(crate) fn reduced(self, by: f32) -> Self {
        Self { scale: self.scale / by, size: self.size * by.recip(), ..self }
    }

    /// The part of the table that is in sight.
    pub(crate) fn in_sight(self) -> Rect {
        Rect::around(self.centre, self.size * self.scale.recip())
    }

    pub(crate) fn window(self) -> Rect {
        Rect::spanning(Point::default(), self.size)
    }

    pub(crate) fn to_screen(self, on_table: Point) -> Point {
        (on_table - self.centre) * self.scale + self.size * 0.5
    }

    pub(crate) fn to_table(self, on_screen: Point) -> Point {
        (on_screen - self.size * 0.5) * self.scale.recip() + self.centre
    }

    pub(crate) fn on_screen(self, area: Rect) -> Rect {
        Rect::spanning(self.to_screen(area.min), self.to_screen(area.max))
    }
}
