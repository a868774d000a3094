//! The curve of a seam.

use super::geometry::{Point, point};
use crate::seed::Dice;

/// How far a tab can stick out, as a share of a cell's shorter side.
pub(super) const REACH: f32 = 0.29;

const GRADES: usize = 16;

/// The shape of one seam: six measures of its curve, each in sixteen grades.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outline([u8; 6]);

/// A cubic Bézier curve: its start, two control points and its end.
type Cubic = [Point; 4];

impl Outline {
    pub(super) fn random(dice: &mut Dice) -> Self {
        Self(std::array::from_fn(|_| dice.below(GRADES) as u8))
    }

    /// The seam from `from` to `to`, with its tab on the left. The tab is sized by `unit`, the
    /// cell's shorter side, so that the tabs of one piece cannot meet at any proportions.
    pub(super) fn curves(self, from: Point, to: Point, unit: f32) -> [Cubic; 8] {
        let [slide, head, neck, lean, first_bow, last_bow] =
            self.0.map(|grade| f32::from(grade) / (GRADES - 1) as f32 * 2.0 - 1.0);
        let length = ((to.x - from.x).abs() + (to.y - from.y).abs()) / unit;
        let middle = length / 2.0 + 0.07 * slide;
        let (radius, neck) = (0.125 + 0.018 * head, 0.068 + 0.012 * neck);
        let head = point(middle + 0.028 * lean, 0.145);
        let (left, right) = (middle - neck - 0.07, middle + neck + 0.07);
        let (before, after) = (left * 0.4, (length - right) * 0.4);

        // Each knot has a tangent and the lengths of the handles before and after it.
        let (level, up, down) = (point(1.0, 0.0), point(0.0, 1.0), point(0.0, -1.0));
        let round = 0.55 * radius;
        let knots = [
            (point(0.0, 0.0), point(1.0, 0.2 * first_bow / length), 0.0, before),
            (point(left, -0.03 + 0.015 * first_bow), level, before, 0.045),
            (point(middle - neck, 0.03), up, 0.03, 0.04),
            (head - level * radius, up, 0.06, round),
            (head + up * (0.9 * radius), level, round, round),
            (head + level * radius, down, round, 0.06),
            (point(middle + neck, 0.03), down, 0.04, 0.03),
            (point(right, -0.03 + 0.015 * last_bow), level, 0.045, after),
            (point(length, 0.0), point(1.0, -0.2 * last_bow / length), after, 0.0),
        ];
        let along = (to - from) * (1.0 / length);
        let place = |local: Point| from + along * local.x + along.turned(3) * local.y;
        std::array::from_fn(|index| {
            let ((start, leaving, _, out), (end, arriving, back, _)) =
                (knots[index], knots[index + 1]);
            [start, start + leaving * out, end - arriving * back, end].map(place)
        })
    }
}
