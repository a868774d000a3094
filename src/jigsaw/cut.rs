//! A picture's division into pieces.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::geometry::{Point, Rect, point};
use super::outline::{Cubic, REACH, encloses, flatten};
use super::piece::SIDES;
use super::{Edge, Outline, Piece};
use crate::seed::Dice;

pub(crate) const PIECE_COUNTS: RangeInclusive<usize> = 4..=5000;

/// A grid of interlocking pieces in which no two seams are alike. The same arguments give the
/// same cut on every platform and in every release.
#[derive(Clone, Debug)]
pub struct Cut {
    pub(super) recipe: Recipe,
    cell: Point,
    pieces: Vec<Piece>,
}

/// All that is stored of a cut.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Recipe {
    columns: usize,
    rows: usize,
    aspect: f32,
    seed: u64,
}

/// Why a cut was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CutError {
    /// Too few or too many pieces.
    #[error("a jigsaw has 4 to 5,000 pieces")]
    Count,
    /// The picture's proportions are absurd.
    #[error("a jigsaw's width is 0.0001 to 10,000 times its height")]
    Aspect,
}

impl Cut {
    /// Cuts a picture that is `aspect` times as wide as it is high.
    pub fn new(columns: usize, rows: usize, aspect: f32, seed: u64) -> Result<Self, CutError> {
        if !PIECE_COUNTS.contains(&columns.saturating_mul(rows)) {
            return Err(CutError::Count);
        }
        if !(1e-4..=1e4).contains(&aspect) {
            return Err(CutError::Aspect);
        }
        let width = (aspect * rows as f32 / columns as f32).sqrt();
        let mut cut = Self {
            recipe: Recipe { columns, rows, aspect, seed },
            cell: point(width, 1.0 / width),
            pieces: vec![Piece { edges: [Edge::Flat; 4] }; columns * rows],
        };
        cut.carve_seams(&mut Dice::new(seed));
        Ok(cut)
    }

    /// The columns and rows that give about `count` near-square pieces.
    pub fn grid_for(count: usize, aspect: f32) -> (usize, usize) {
        let count = count.clamp(*PIECE_COUNTS.start(), *PIECE_COUNTS.end());
        let ratio = |a: f32, b: f32| (a / b).max(b / a);
        let cost = |&(columns, rows): &(usize, usize)| {
            let miscount = ratio((columns * rows) as f32, count as f32) - 1.0;
            let oblong = ratio(aspect * rows as f32, columns as f32) - 1.0;
            oblong * oblong + 2.0 * miscount
        };
        (1..=count)
            .flat_map(|rows| [(count / rows, rows), (count.div_ceil(rows), rows)])
            .filter(|(columns, rows)| PIECE_COUNTS.contains(&(columns * rows)))
            .min_by(|a, b| cost(a).total_cmp(&cost(b)))
            .unwrap_or((count, 1))
    }

    fn carve_seams(&mut self, dice: &mut Dice) {
        let mut used = FxHashSet::default();
        for piece in 0..self.pieces.len() {
            for side in [1, 2] {
                let Some(neighbour) = self.neighbour(piece, side) else { continue };
                let outline = loop {
                    let outline = Outline::random(dice);
                    if used.insert(outline) {
                        break outline;
                    }
                };
                let mut edges = [Edge::Inner(outline), Edge::Outer(outline)];
                dice.shuffle(&mut edges);
                self.pieces[piece].edges[side] = edges[0];
                self.pieces[neighbour].edges[side ^ 2] = edges[1];
            }
        }
    }

    /// The number of pieces across.
    pub fn columns(&self) -> usize {
        self.recipe.columns
    }

    /// The number of pieces down.
    pub fn rows(&self) -> usize {
        self.recipe.rows
    }

    /// The pieces, upright and in reading order.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The pieces as they come out of the box: in random order, and randomly turned.
    pub fn shuffled(&self, seed: u64) -> Vec<Piece> {
        self.deal(seed).into_iter().map(|(piece, turns)| self.pieces[piece].turned(turns)).collect()
    }

    /// Every piece's index, in random order and with a random turn.
    pub(super) fn deal(&self, seed: u64) -> Vec<(usize, u8)> {
        let mut dice = Dice::new(seed);
        let mut dealt: Vec<_> =
            (0..self.pieces.len()).map(|piece| (piece, dice.below(4) as u8)).collect();
        dice.shuffle(&mut dealt);
        dealt
    }

    /// Another cut on the same grid.
    pub(crate) fn with_seed(&self, seed: u64) -> Self {
        Self::new(self.columns(), self.rows(), self.aspect(), seed)
            .expect("the grid was accepted before")
    }

    pub(crate) fn recipe(&self) -> Recipe {
        self.recipe
    }

    pub(crate) fn seed(&self) -> u64 {
        self.recipe.seed
    }

    pub(crate) fn aspect(&self) -> f32 {
        self.recipe.aspect
    }

    fn neighbour(&self, piece: usize, side: usize) -> Option<usize> {
        let column = (piece % self.columns()).checked_add_signed(SIDES[side].0)?;
        let row = (piece / self.columns()).checked_add_signed(SIDES[side].1)?;
        (column < self.columns() && row < self.rows()).then(|| row * self.columns() + column)
    }

    /// The pieces that interlock with `piece`.
    pub(crate) fn neighbours(&self, piece: usize) -> impl Iterator<Item = usize> {
        (0..4).filter_map(move |side| self.neighbour(piece, side))
    }

    pub(crate) fn count(&self) -> usize {
        self.pieces.len()
    }

    pub(crate) fn is_border(&self, piece: usize) -> bool {
        self.pieces[piece].is_border()
    }

    /// Equal for pieces that a player would file under one shape. With `rotation`, that is so
    /// however they are turned.
    pub(crate) fn shape(&self, piece: usize, rotation: bool) -> impl Ord + use<> {
        let piece = self.pieces[piece];
        let pattern = |turns| {
            piece.turned(turns).edges.map(|edge| match edge {
                Edge::Flat => 0,
                _ if piece.is_border() => 1,
                Edge::Inner(_) => 2,
                Edge::Outer(_) => 3,
            })
        };
        let is_corner = piece.turns_to_top_left().is_some();
        (0..if rotation || is_corner { 4 } else { 1 }).map(pattern).min()
    }

    /// The size of an area that holds a loose piece.
    pub(crate) fn room(&self) -> Point {
        self.bounds(0).size()
    }

    /// The shorter side of a cell.
    pub(crate) fn unit(&self) -> f32 {
        self.cell.x.min(self.cell.y)
    }

    /// The finished picture.
    pub(crate) fn frame(&self) -> Rect {
        let size = point(self.cell.x * self.columns() as f32, self.cell.y * self.rows() as f32);
        Rect::spanning(Point::default(), size)
    }

    pub(crate) fn centre(&self, piece: usize) -> Point {
        let (column, row) = (piece % self.columns(), piece / self.columns());
        point((column as f32 + 0.5) * self.cell.x, (row as f32 + 0.5) * self.cell.y)
    }

    /// A rectangle of the picture that holds the piece, whatever its tabs.
    pub(crate) fn bounds(&self, piece: usize) -> Rect {
        Rect::around(self.centre(piece), self.cell).grown(REACH * self.unit())
    }

    /// The piece's boundary in the picture, clockwise.
    pub(crate) fn boundary(&self, piece: usize) -> Vec<Cubic> {
        let Rect { min, max } = Rect::around(self.centre(piece), self.cell);
        let corners = [min, point(max.x, min.y), max, point(min.x, max.y), min];
        let mut curves = Vec::with_capacity(32);
        for (edge, &[from, to]) in self.pieces[piece].edges.iter().zip(corners.array_windows()) {
            match edge {
                Edge::Flat => curves.push([from, from, to, to]),
                Edge::Outer(outline) => curves.extend(outline.curves(from, to, self.unit())),
                Edge::Inner(outline) => {
                    let neighbours_tab = outline.curves(to, from, self.unit());
                    curves
                        .extend(neighbours_tab.into_iter().rev().map(|[a, b, c, d]| [d, c, b, a]));
                }
            }
        }
        curves
    }

    /// Whether a point of the picture belongs to the piece.
    pub(crate) fn covers(&self, piece: usize, at: Point) -> bool {
        self.bounds(piece).contains(at) && encloses(&flatten(&self.boundary(piece)), at)
    }
}

impl Recipe {
    /// `None` also for slivers that the game never cuts, and that would need a vast table.
    pub(crate) fn follow(self) -> Option<Cut> {
        let cut = Cut::new(self.columns, self.rows, self.aspect, self.seed).ok()?;
        (0.1..10.0).contains(&cut.cell.x).then_some(cut)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn cross(a: &[Point; 2], b: &[Point; 2]) -> bool {
        let side = |[from, to]: &[Point; 2], at: Point| {
            (to.x - from.x) * (at.y - from.y) - (to.y - from.y) * (at.x - from.x)
        };
        Rect::spanning(a[0], a[1]).overlaps(Rect::spanning(b[0], b[1]))
            && side(a, b[0]) * side(a, b[1]) < 0.0
            && side(b, a[0]) * side(b, a[1]) < 0.0
    }

    proptest! {
        #![proptest_config(crate::seed::property_tests(64))]

        #[test]
        fn no_boundary_crosses_itself_or_leaves_its_bounds(stretch in -3.0_f32..3.0, seed: u64) {
            let cut = Cut::new(4, 4, stretch.powi(3).exp().clamp(0.02, 50.0), seed).unwrap();
            for piece in 0..16 {
                let polygon = flatten(&cut.boundary(piece));
                prop_assert!(polygon.iter().all(|&corner| cut.bounds(piece).contains(corner)));
                let sides: Vec<_> = polygon.array_windows().collect();
                for (index, side) in sides.iter().enumerate() {
                    prop_assert!(!sides[index + 1..].iter().any(|other| cross(side, other)));
                }
            }
        }

        #[test]
        fn each_point_of_the_picture_is_in_one_piece(x in 0.001_f32..0.999, y in 0.001_f32..0.999, seed: u64) {
            let cut = Cut::new(5, 3, 1.4, seed).unwrap();
            let at = point(x * cut.frame().max.x, y * cut.frame().max.y);
            prop_assert_eq!((0..15).filter(|&piece| cut.covers(piece, at)).count(), 1);
        }
    }
}
