//! The solver of games in play, for pieces of any shape. It sees nothing but their outlines.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::geometry::{Point, Pose};
use super::tiling::Tiling;

/// Outlines are measured in whole steps, so many to a unit, so that turning one is exact.
const STEPS: f64 = 8192.0;

/// A piece out of the box, measured from its own first corner as it happens to lie.
pub(super) struct Outline(Vec<Side>);

struct Side {
    /// Its curves' control points, clockwise round the piece.
    points: Vec<Step>,
    is_flat: bool,
}

type Step = [i32; 2];

/// A piece in the assembly, whose first piece lies as it came.
#[derive(Clone, Copy)]
pub(super) struct Laid {
    pub piece: usize,
    /// Its side that was matched with a piece laid before. The first piece has none.
    pub matched: Option<usize>,
    turns: u8,
    shift: Step,
}

impl Outline {
    /// A piece after `turns`, and the pose that takes its outline back to where it was cut.
    pub(super) fn of(tiling: &Tiling, piece: usize, turns: u8) -> (Self, Pose) {
        let measure = |at: kurbo::Point| [at.x, at.y].map(|length| (length * STEPS).round() as i32);
        let corner =
            tiling.boundary(piece).next().map(|curve| measure(curve.p0)).unwrap_or_default();
        let mut sides = Vec::new();
        for (curves, is_flat) in tiling.sides(piece) {
            let points = curves.flat_map(|curve| [curve.p0, curve.p1, curve.p2, curve.p3]);
            sides.push(Side {
                points: points.map(|at| turned(minus(measure(at), corner), turns)).collect(),
                is_flat,
            });
        }
        (Self(sides), Pose { shift: in_units(corner), turns: (4 - turns) % 4 })
    }

    fn flat_sides(&self) -> usize {
        self.0.iter().filter(|side| side.is_flat).count()
    }
}

impl Laid {
    pub(super) fn pose(self) -> Pose {
        Pose { shift: in_units(self.shift), turns: self.turns }
    }
}

/// Every piece in the order of laying: a corner, the frame, and then the inside. Each side is looked
/// up once in a hash map, so the time is linear. `None` if the pieces make no puzzle.
pub(super) fn assemble(pieces: &[Outline]) -> Option<Vec<Laid>> {
    let mut owners = FxHashMap::default();
    for (piece, outline) in pieces.iter().enumerate() {
        for (index, side) in outline.0.iter().enumerate().filter(|(_, side)| !side.is_flat) {
            let (shape, turns) = shape_of(side.points.iter());
            owners.insert(shape, (piece, index, turns));
        }
    }
    let corner = (0..pieces.len()).max_by_key(|&piece| pieces[piece].flat_sides())?;
    let mut is_found = vec![false; pieces.len()];
    is_found[corner] = true;
    // Border pieces wait on a stack, which leads round the frame. The inside waits in a queue,
    // and so closes in evenly once the frame is done.
    let mut borders = vec![Laid { piece: corner, matched: None, turns: 0, shift: [0, 0] }];
    let mut insides = VecDeque::new();
    let mut order = Vec::with_capacity(pieces.len());
    while let Some(laid) = borders.pop().or_else(|| insides.pop_front()) {
        order.push(laid);
        for side in pieces[laid.piece].0.iter().filter(|side| !side.is_flat) {
            // The side that fits runs along the same curve the other way.
            let (shape, own_turns) = shape_of(side.points.iter().rev());
            let &(piece, index, its_turns) = owners.get(&shape)?;
            if std::mem::replace(&mut is_found[piece], true) {
                continue;
            }
            let turns = (laid.turns + its_turns + 4 - own_turns) % 4;
            let [x, y] = minus(
                turned(*side.points.last()?, laid.turns),
                turned(pieces[piece].0[index].points[0], turns),
            );
            let next = Laid {
                piece,
                matched: Some(index),
                turns,
                shift: [laid.shift[0] + x, laid.shift[1] + y],
            };
            if pieces[piece].flat_sides() > 0 {
                borders.push(next)
            } else {
                insides.push_back(next)
            }
        }
    }
    (order.len() == pieces.len()).then_some(order)
}

/// A curve from its start, turned so that it ends in the first quadrant, and the turns that took.
fn shape_of<'a>(points: impl DoubleEndedIterator<Item = &'a Step> + Clone) -> (Vec<Step>, u8) {
    let start = points.clone().next().copied().unwrap_or_default();
    let chord = minus(points.clone().next_back().copied().unwrap_or_default(), start);
    let turns = (0..4)
        .find(|&turns| matches!(turned(chord, turns), [x, y] if x > 0 && y >= 0))
        .unwrap_or(0);
    (points.map(|&at| turned(minus(at, start), turns)).collect(), turns)
}

fn minus(a: Step, b: Step) -> Step {
    [a[0] - b[0], a[1] - b[1]]
}

/// Clockwise.
fn turned([x, y]: Step, quarters: u8) -> Step {
    [[x, y], [-y, x], [-x, -y], [y, -x]][usize::from(quarters % 4)]
}

fn in_units([x, y]: Step) -> Point {
    kurbo::Point::new(f64::from(x) / STEPS, f64::from(y) / STEPS).into()
}
