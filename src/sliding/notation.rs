//! Positions as text: written one way, read as people type and paste them.

use std::fmt;
use std::str::FromStr;

use super::{Board, Size, SizeError};

pub(crate) const MAX_TEXT_BYTES: usize = 64 * 1024;

/// Why text is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// The text is over 64 kB.
    #[error("a position's text is up to 64 kB")]
    TooLong,
    /// The text holds no tiles.
    #[error("the position is empty: write its rows, such as 1 2 3/4 5 6/7 8 0")]
    Empty,
    /// A word that is neither a number nor a sign for the gap.
    #[error("{0:?} is not a tile number")]
    NotANumber(String),
    /// Rows of different lengths.
    #[error("row {row} has length {found}, but row 1 has length {expected}")]
    Ragged {
        /// The first row that differs, counted from 1.
        row: usize,
        /// Its length.
        found: usize,
        /// The first row's length.
        expected: usize,
    },
    /// A flat list of this many numbers, whose shape cannot be told.
    #[error("{0} numbers do not make a square: put / between the rows or give the size")]
    NotSquare(usize),
    /// The tiles do not fill the size that was stated.
    #[error("the position does not have the stated size, {0}")]
    WrongSize(Size),
    /// The shape is not allowed.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// A number above the last tile's.
    #[error("tile {tile} is too high: this board has tiles 1 to {last}, and 0 for the gap")]
    TooHigh {
        /// The number found.
        tile: u32,
        /// The highest allowed.
        last: usize,
    },
    /// One number stands twice, so another is absent.
    #[error("{} appears twice and {} is missing", name(*repeated), name(*missing))]
    Repeated {
        /// The number that stands twice.
        repeated: usize,
        /// The lowest number that is absent.
        missing: usize,
    },
}

fn name(tile: usize) -> String {
    if tile == 0 { "the gap".into() } else { format!("tile {tile}") }
}

impl Board {
    /// Reads a position. With `size`, it must have that shape and may be one flat list.
    ///
    /// ```
    /// # use slidesaw::sliding::Board;
    /// for text in ["1 2/3 0", "[[1,2],[3,_]]", "1\t2\r\n3\t-1", "1 2 3 0", "2x2:1,2,3,0"] {
    ///     assert_eq!(Board::parse(text, None).unwrap().to_string(), "1 2/3 0");
    /// }
    /// ```
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, PositionError> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(PositionError::TooLong);
        }
        let text = text.trim_start_matches('\u{feff}');
        let (own_size, text) = match text.split_once(':') {
            Some((prefix, tiles)) => (Some(prefix.parse()?), tiles),
            None => (None, text),
        };
        let rows = read_rows(text)?;
        let found = shape(&rows, own_size.or(size))?;
        if let Some(stated) = [own_size, size].into_iter().flatten().find(|&size| size != found) {
            return Err(PositionError::WrongSize(stated));
        }
        Self::new(found, rows.concat())
    }

    /// The position with these tiles in reading order, and 0 for the gap.
    ///
    /// ```
    /// # use slidesaw::sliding::{Board, Size};
    /// let size = Size::new(2, 2).unwrap();
    /// assert_eq!(Board::new(size, [1, 2, 3, 0]), Ok(Board::solved(size)));
    /// assert!(Board::new(size, [1, 2, 0]).is_err());
    /// ```
    pub fn new(size: Size, tiles: impl IntoIterator<Item = u32>) -> Result<Self, PositionError> {
        let tiles: Vec<_> = tiles.into_iter().take(size.cells() + 1).collect();
        if tiles.len() != size.cells() {
            return Err(PositionError::WrongSize(size));
        }
        Ok(Self::from_permutation(size, permutation(&tiles)?))
    }
}

fn read_rows(text: &str) -> Result<Vec<Vec<u32>>, PositionError> {
    // Some languages end rows with semicolons; some spreadsheets put them between cells.
    let has_rows = text.trim().contains(['/', '\n', '\r']);
    let has_cells = text.split(';').any(|part| part.trim().contains([' ', ',', '\t']));
    let semicolon_ends_row = !has_rows && has_cells;
    let rows = text.split(|c| "/\n\r])}".contains(c) || (c == ';' && semicolon_ends_row));
    rows.map(|row| {
        let words = row.split(|c: char| c.is_whitespace() || ",;[({\"'".contains(c));
        words.filter(|word| !word.is_empty()).map(read_tile).collect()
    })
    .filter(|row: &Result<Vec<_>, _>| !row.as_ref().is_ok_and(Vec::is_empty))
    .collect()
}

fn read_tile(word: &str) -> Result<u32, PositionError> {
    match word {
        "_" | "-1" => Ok(0),
        // Data frames write whole numbers with a point.
        _ => word
            .strip_suffix(".0")
            .unwrap_or(word)
            .parse()
            .map_err(|_| PositionError::NotANumber(word.chars().take(20).collect())),
    }
}

fn shape(rows: &[Vec<u32>], stated: Option<Size>) -> Result<Size, PositionError> {
    let expected = rows.first().ok_or(PositionError::Empty)?.len();
    if let Some(index) = rows.iter().position(|row| row.len() != expected) {
        return Err(PositionError::Ragged { row: index + 1, found: rows[index].len(), expected });
    }
    let count = expected * rows.len();
    match stated {
        _ if rows.len() > 1 && expected > 1 => Ok(Size::new(expected, rows.len())?),
        Some(size) if size.cells() == count => Ok(size),
        Some(size) => Err(PositionError::WrongSize(size)),
        None if count.isqrt().pow(2) == count => Ok(Size::new(count.isqrt(), count.isqrt())?),
        None => Err(PositionError::NotSquare(count)),
    }
}

fn permutation(tiles: &[u32]) -> Result<Vec<u16>, PositionError> {
    let mut counts = vec![0_u32; tiles.len()];
    for &tile in tiles {
        let too_high = PositionError::TooHigh { tile, last: tiles.len() - 1 };
        *counts.get_mut(tile as usize).ok_or(too_high)? += 1;
    }
    let repeated = counts.iter().position(|&count| count > 1);
    match repeated.zip(counts.iter().position(|&count| count == 0)) {
        Some((repeated, missing)) => Err(PositionError::Repeated { repeated, missing }),
        None => Ok(tiles.iter().map(|&tile| tile as u16).collect()),
    }
}

impl FromStr for Board {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        Self::parse(text, None)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (cell, tile) in self.tiles().iter().enumerate() {
            let separator = match cell {
                0 => "",
                _ if cell.is_multiple_of(self.size().width()) => "/",
                _ => " ",
            };
            write!(f, "{separator}{tile}")?;
        }
        Ok(())
    }
}
