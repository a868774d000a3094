//! A picture's division into pieces.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::geometry::{Point, point};
use super::piece::SIDES;
use super::{Edge, Outline, Piece};
use crate::seed::Dice;

pub(crate) const PIECE_COUNTS: RangeInclusive<usize> = 4..=5000;

/// A grid of interlocking pieces in which no two seams are alike. The same arguments give the
/// same cut on every platform and in every release.
#[derive(Clone, Debug)]
pub struct Cut {
    columns: usize,
    rows: usize,
    cell: Point,
    pieces: Vec<Piece>,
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
            columns,
            rows,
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
        self.columns
    }

    /// The number of pieces down.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The pieces, upright and in reading order.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The pieces as they come out of the box: in random order, and randomly turned.
    pub fn shuffled(&self, seed: u64) -> Vec<Piece> {
        deal(self.pieces.len(), &mut Dice::new(seed))
            .into_iter()
            .map(|(piece, turns)| self.pieces[piece].turned(turns))
            .collect()
    }

    /// The size of a piece without its tabs, whose area is 1.
    pub(super) fn cell(&self) -> Point {
        self.cell
    }

    fn neighbour(&self, piece: usize, side: usize) -> Option<usize> {
        let column = (piece % self.columns()).checked_add_signed(SIDES[side].0)?;
        let row = (piece / self.columns()).checked_add_signed(SIDES[side].1)?;
        (column < self.columns() && row < self.rows()).then(|| row * self.columns() + column)
    }
}

/// The indices of `count` pieces, in random order and each with a random turn.
pub(super) fn deal(count: usize, dice: &mut Dice) -> Vec<(usize, u8)> {
    let mut dealt: Vec<_> = (0..count).map(|piece| (piece, dice.below(4) as u8)).collect();
    dice.shuffle(&mut dealt);
    dealt
}
