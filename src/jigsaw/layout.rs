//! The table's extent, and the places around the work area where loose pieces lie.

use super::Cut;
use super::geometry::{Point, Rect, point};

/// The shape that the spread of pieces aims for, which is a typical window's.
const SPREAD_ASPECT: f32 = 1.7;

#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub table: Rect,
    centre: Point,
    pitch: Point,
    /// Places around the work area, nearest first, with some to spare.
    pub slots: Vec<Slot>,
}

/// A place for one piece, in steps from the middle of the work area.
pub(super) type Slot = (i32, i32);

impl Layout {
    pub(super) fn new(cut: &Cut, rotation: bool) -> Self {
        let (frame, count) = (cut.frame(), cut.pieces().len());
        let piece = cut.bounds(0).size() * 1.01;
        let longest = piece.x.max(piece.y);
        let pitch = if rotation { point(longest, longest) } else { piece };
        let mut layout = Self { table: frame, centre: frame.centre(), pitch, slots: Vec::new() };

        let mut height = ((count as f32 * pitch.x * pitch.y) / SPREAD_ASPECT).sqrt();
        let spread = loop {
            let spread = Rect::around(layout.centre, point(SPREAD_ASPECT * height, height));
            if layout.slots_within(spread, frame).count() >= count {
                break spread;
            }
            height *= 1.03;
        };
        // Room to spare, and to turn the whole picture.
        let side = frame.max.x.max(frame.max.y) * f32::from(u8::from(rotation));
        let needed =
            Rect::enclosing([spread, frame, Rect::around(layout.centre, point(side, side))]);
        let margin = 0.15 * height + longest;
        layout.table = needed.grown(margin);

        let mut slots: Vec<_> = layout.slots_within(spread.grown(margin), frame).collect();
        let distance = |&slot: &Slot| {
            let corner = Rect::around(Point::default(), (layout.place(slot) - layout.centre) * 2.0)
                .max
                + pitch * 0.5;
            (corner.x / SPREAD_ASPECT).max(corner.y) + 1e-3 * corner.length()
        };
        slots.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        layout.slots = slots;
        layout
    }

    /// The middle of a slot. Four slots meet in the middle of the work area.
    pub(super) fn place(&self, (column, row): Slot) -> Point {
        self.centre + point((column as f32 + 0.5) * self.pitch.x, (row as f32 + 0.5) * self.pitch.y)
    }

    /// Every slot that `area` reaches into.
    pub(super) fn slots_under(&self, area: Rect) -> impl Iterator<Item = Slot> {
        let slot = |at: Point| {
            let Point { x, y } = at - self.centre;
            ((x / self.pitch.x).floor() as i32, (y / self.pitch.y).floor() as i32)
        };
        let (first, last) = (slot(area.min), slot(area.max));
        (first.1..=last.1).flat_map(move |row| (first.0..=last.0).map(move |column| (column, row)))
    }

    fn slots_within(&self, area: Rect, frame: Rect) -> impl Iterator<Item = Slot> {
        self.slots_under(area).filter(move |&slot| {
            let room = Rect::around(self.place(slot), self.pitch);
            area.contains(room.min) && area.contains(room.max) && !room.overlaps(frame)
        })
    }
}
