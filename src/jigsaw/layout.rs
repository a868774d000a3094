//! The table's extent, and the lattice of places on which loose pieces are laid.

use std::ops::Range;

use super::geometry::{Point, Rect, point};
use super::tiling::Tiling;

/// The shape of a spread that was made for no window in particular.
pub(crate) const USUAL_ASPECT: f32 = 1.7;
/// The table reaches this share of the spread's height beyond it, on every side.
const MARGIN: f32 = 0.5;
/// A spread grows to take in the whole board, unless that is a strip which would multiply its
/// height by more than this.
const MOST_STRETCH: f32 = 2.0;

/// The shape of the spread for a window of this shape.
pub(crate) fn spread_aspect(window: f32) -> f32 {
    window.clamp(0.25, 5.0)
}

#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub table: Rect,
    pub aspect: f32,
    /// What the first layout fills.
    pub spread: Rect,
    /// From one slot to the next.
    pub pitch: Point,
    board: Rect,
    /// What a piece needs of its slot.
    room: Point,
    count: usize,
}

/// A place for one piece, in steps from the corner of the spread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slot {
    pub column: i32,
    pub row: i32,
}

/// A rectangle of slots.
#[derive(Clone, Debug)]
pub(super) struct Block {
    pub columns: Range<i32>,
    pub rows: Range<i32>,
}

impl Block {
    /// In reading order.
    pub(super) fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        let columns = self.columns.clone();
        self.rows
            .clone()
            .flat_map(move |row| columns.clone().map(move |column| Slot { column, row }))
    }
}

impl Layout {
    pub(super) fn new(cut: &Tiling, rotation: bool, aspect: f32) -> Self {
        let aspect = spread_aspect(aspect);
        let board = cut.frame();
        let piece = cut.room() * 1.01;
        let longest = piece.x.max(piece.y);
        let room = if rotation { point(longest, longest) } else { piece };
        let count = cut.count();
        let mut layout =
            Self { table: board, aspect, spread: board, pitch: room, board, room, count };

        let least = (count as f32 * room.x * room.y / aspect).sqrt();
        let mut height = board.max.y.max(board.max.x / aspect).clamp(least, MOST_STRETCH * least);
        loop {
            let size = point(aspect * height, height);
            let stretched =
                |length: f32, step: f32| (length / (length / step).floor().max(1.0)).max(step);
            layout.spread = Rect::around(board.centre(), size);
            layout.pitch = point(stretched(size.x, room.x), stretched(size.y, room.y));
            if layout.places_off_board().count() >= count {
                break;
            }
            height *= 1.01;
        }
        // Room to turn the whole picture.
        let side = if rotation { board.max.x.max(board.max.y) } else { 0.0 };
        let turned = Rect::around(board.centre(), point(side, side));
        layout.table =
            Rect::enclosing([layout.spread, board, turned]).grown(MARGIN * height + longest);
        layout
    }

    /// A place for each piece. The room to spare is left next to the board.
    pub(super) fn places(&self) -> Vec<Point> {
        let distance = |place: &Point| (*place - self.board.clamp(*place)).length();
        let mut places: Vec<_> = self.places_off_board().collect();
        places.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
        places.truncate(self.count);
        places
    }

    /// The middle of a slot.
    pub(super) fn place(&self, Slot { column, row }: Slot) -> Point {
        self.spread.min
            + point((column as f32 + 0.5) * self.pitch.x, (row as f32 + 0.5) * self.pitch.y)
    }

    /// The slots whose middles lie in `area`.
    pub(super) fn slots_in(&self, area: Rect) -> Block {
        let between = |from: f32, to: f32, pitch: f32| {
            (from / pitch - 0.5).ceil() as i32..(to / pitch - 0.5).floor() as i32 + 1
        };
        let min = area.min - self.spread.min;
        let max = area.max - self.spread.min;
        Block {
            columns: between(min.x, max.x, self.pitch.x),
            rows: between(min.y, max.y, self.pitch.y),
        }
    }

    /// The slots in which a piece would lie on `area`.
    pub(super) fn slots_touching(&self, area: Rect) -> Block {
        self.slots_in(Rect::around(area.centre(), area.size() + self.room * 0.95))
    }

    fn places_off_board(&self) -> impl Iterator<Item = Point> {
        let places = self.slots_in(self.spread).slots().map(|slot| self.place(slot));
        places.filter(|&place| !Rect::around(place, self.room).overlaps(self.board))
    }
}
