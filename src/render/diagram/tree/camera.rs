//! How a window looks at a tree.

use kurbo::{Point, Size, Vec2};
use serde::{Deserialize, Serialize};
use slidesaw_solver::textbook::reach::Reach;

/// A node's width, in letters: the least whose digits can be read from afar, when following, and the most.
const READABLE: f64 = 3.0;
const FOLLOWING: f64 = 4.2;
pub(super) const LARGEST: f64 = 8.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Camera {
    /// At all of it if that can be read. Else at the node being expanded, while the tree is small.
    #[default]
    Following,
    Whole,
    Set(Sight),
}

/// A way of looking at a layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sight {
    /// What is in the middle of the window, in nodes from the root, to the right and down.
    pub centre: Point,
    /// A node's width in pixels.
    pub scale: f64,
}

/// The way that a tree grows.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Growth {
    Down,
    Right,
}

/// Where a layout lies in a window.
pub(super) struct View {
    pub sight: Sight,
    pub growth: Growth,
    /// Pixels from one node to the next, each way.
    pub pitch: Vec2,
    pub window: Size,
    /// Whether the boards are too small to tell their depth, so that a scale is needed.
    pub is_far: bool,
}

impl Growth {
    /// The one in which the boards are larger.
    pub(super) fn best(reach: Reach, room: Size) -> Self {
        if Self::Right.fit(reach, room) > Self::Down.fit(reach, room) {
            Self::Right
        } else {
            Self::Down
        }
    }

    pub(super) fn point(self, across: f64, along: f64) -> Point {
        if self == Self::Down { Point::new(across, along) } else { Point::new(along, across) }
    }

    /// In nodes' widths, with their writing and the lines between them.
    pub(super) fn size(self, reach: Reach) -> Size {
        let (Point { x, y }, slot) = (self.point(reach.breadth, reach.levels), self.slot());
        Size::new(x.max(1.0) * slot.x, y.max(1.0) * slot.y)
    }

    fn slot(self) -> Vec2 {
        if self == Self::Down { Vec2::new(1.0, 1.7) } else { Vec2::new(1.25, 1.36) }
    }

    fn fit(self, reach: Reach, room: Size) -> f64 {
        let size = self.size(reach);
        (room.width / size.width).min(room.height / size.height)
    }
}

impl View {
    /// `frame` is the room for all trees of a run at their largest, so that they have one scale.
    /// `followed` is the place of the node being expanded, and the tree's room, while it is small.
    pub(super) fn new(
        camera: Camera,
        frame: Reach,
        followed: Option<([f64; 2], Reach)>,
        window: Size,
        letter: f64,
    ) -> Self {
        let less = |x: f64, y: f64| (window - Size::new(x, y) * letter).max(Size::new(1.0, 1.0));
        let growth = Growth::best(frame, less(1.0, 1.0));
        let is_far = growth.fit(frame, less(1.0, 1.0)) < READABLE * letter;
        let followed = followed.filter(|_| is_far && camera == Camera::Following);
        let is_far = is_far && followed.is_none();
        let room = match growth {
            Growth::Down if is_far => less(9.0, 1.0),
            Growth::Right if is_far => less(3.0, 3.0),
            _ => less(1.0, 1.0),
        };
        let reach = followed.map_or(frame, |it| it.1);
        let whole = growth.fit(reach, room).min(LARGEST * letter);
        let Sight { centre, scale } = match (camera, followed) {
            (Camera::Set(it), _) => {
                Sight { scale: it.scale.min(2.0 * LARGEST * letter).max(whole), ..it }
            }
            (_, Some(([across, along], _))) => Sight {
                centre: growth.point(across, along),
                scale: whole.clamp(READABLE * letter, FOLLOWING * letter),
            },
            (_, None) => Sight { centre: Point::ZERO, scale: whole },
        };
        // Where there is room to spare, nodes stand farther apart.
        let place = |centre: f64, first: f64, count: f64, room: f64, slot: f64| {
            let least = scale * slot;
            let pitch = (room / count).min((1.6 * least).max(4.0 * letter)).max(least);
            let half = (room / pitch).min(count) / 2.0;
            (centre.min(first + count - half).max(first + half), pitch)
        };
        let (first, slot) = (growth.point(-reach.breadth / 2.0, 0.0), growth.slot());
        let counts = growth.point(reach.breadth.max(1.0), reach.levels.max(1.0));
        let (x, across) = place(centre.x, first.x, counts.x, room.width, slot.x);
        let (y, down) = place(centre.y, first.y, counts.y, room.height, slot.y);
        let sight = Sight { centre: Point::new(x, y), scale };
        Self { sight, growth, pitch: Vec2::new(across, down), window, is_far }
    }

    /// The middle of a node, in pixels.
    pub(super) fn place(&self, offset: f64, g: f64) -> Point {
        let Vec2 { x, y } = self.growth.point(offset, g + 0.5) - self.sight.centre;
        Point::new(x * self.pitch.x, y * self.pitch.y) + self.window.to_vec2() / 2.0
    }
}
