//! The shape of a board.

use std::fmt;
use std::str::FromStr;

use super::Direction;

/// Columns by rows, each from 2 to 50. Cells are numbered from 0 in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Size {
    width: u8,
    height: u8,
}

/// Why a size was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum SizeError {
    /// A side, as columns and rows, is outside 2 to 50.
    #[error("a board cannot be {0}x{1}: each side is 2 to 50")]
    OutOfRange(usize, usize),
    /// The text is neither `WxH` nor one number.
    #[error("a size is columns by rows, such as 4x3, and each side is 2 to 50")]
    Malformed,
}

impl Size {
    /// The 3×3 of the Eight puzzle.
    #[doc(hidden)]
    pub const EIGHT: Self = Self { width: 3, height: 3 };
    /// The 4×4 of the Fifteen puzzle.
    #[doc(hidden)]
    pub const FIFTEEN: Self = Self { width: 4, height: 4 };

    /// A size of `width` columns and `height` rows.
    pub fn new(width: usize, height: usize) -> Result<Self, SizeError> {
        if [width, height].iter().all(|side| (2..=50).contains(side)) {
            Ok(Self { width: width as u8, height: height as u8 })
        } else {
            Err(SizeError::OutOfRange(width, height))
        }
    }

    /// The number of columns.
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.height.into()
    }

    /// The number of cells, the gap's included.
    pub fn cells(self) -> usize {
        self.width() * self.height()
    }

    /// With width and height swapped.
    #[doc(hidden)]
    pub fn transposed(self) -> Self {
        Self { width: self.height, height: self.width }
    }

    /// Where a cell is, counted from 0.
    #[doc(hidden)]
    pub fn column_and_row(self, cell: usize) -> (usize, usize) {
        (cell % self.width(), cell / self.width())
    }

    /// The number of steps between two cells.
    #[doc(hidden)]
    pub fn distance(self, from: usize, to: usize) -> usize {
        let (from, to) = (self.column_and_row(from), self.column_and_row(to));
        from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
    }

    /// The cell whose tile enters `gap` by going in `direction`.
    #[doc(hidden)]
    pub fn source(self, gap: usize, direction: Direction) -> Option<usize> {
        let (column, row) = self.column_and_row(gap);
        match direction {
            Direction::Up => (row + 1 < self.height()).then(|| gap + self.width()),
            Direction::Down => (row > 0).then(|| gap - self.width()),
            Direction::Left => (column + 1 < self.width()).then(|| gap + 1),
            Direction::Right => (column > 0).then(|| gap - 1),
        }
    }

    /// A bit for each direction in which a tile can enter `gap`.
    #[doc(hidden)]
    pub fn entries(self, gap: usize) -> u8 {
        self.moves_into(gap).map(|(direction, _)| 1 << direction as u8).sum()
    }

    /// Every move into `gap`, with the cell that its tile leaves.
    #[doc(hidden)]
    pub fn moves_into(self, gap: usize) -> impl Iterator<Item = (Direction, usize)> {
        Direction::ALL
            .into_iter()
            .filter_map(move |direction| Some((direction, self.source(gap, direction)?)))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = SizeError;

    /// Reads `4x3`, or `5` for `5x5`.
    fn from_str(text: &str) -> Result<Self, SizeError> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let side = |text: &str| text.trim().parse().map_err(|_| SizeError::Malformed);
        Self::new(side(width)?, side(height)?)
    }
}
