//! A piece, as a shape.

use super::Edge;

/// The step to the neighbouring cell on each side, as columns and rows.
pub(super) const SIDES: [(isize, isize); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

/// Four edges. A piece does not know where in the picture it came from, nor which way is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// Top, right, bottom and left, as the piece now lies.
    pub edges: [Edge; 4],
}

impl Piece {
    /// The piece after clockwise quarter turns.
    #[must_use]
    pub fn turned(mut self, quarters: u8) -> Self {
        self.edges.rotate_right(usize::from(quarters % 4));
        self
    }

    /// Whether it belongs to the frame: a corner or a border piece.
    pub fn is_border(self) -> bool {
        self.edges.contains(&Edge::Flat)
    }

    /// The turns that make it the top left corner, if it is a corner.
    pub(super) fn turns_to_top_left(self) -> Option<u8> {
        (0..4).find(|&turns| matches!(self.turned(turns).edges, [Edge::Flat, _, _, Edge::Flat]))
    }
}
