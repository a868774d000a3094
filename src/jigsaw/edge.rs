//! One side of a piece.

use super::Outline;

/// A side of a piece, and all that a solver may know of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Edge {
    /// Part of the puzzle's border.
    Flat,
    /// A socket.
    Inner(Outline),
    /// A tab.
    Outer(Outline),
}

impl Edge {
    /// The edge that lies against this one. A flat edge has none.
    pub fn complement(self) -> Option<Self> {
        match self {
            Self::Flat => None,
            Self::Inner(outline) => Some(Self::Outer(outline)),
            Self::Outer(outline) => Some(Self::Inner(outline)),
        }
    }

    /// Whether the two interlock. Within one cut, that is so for exactly one other edge.
    pub fn fits_with(self, other: Self) -> bool {
        self.complement() == Some(other)
    }
}
