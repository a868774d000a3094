//! Positions as text: written one way, read as people type and paste them.

mod drawn;
mod list;
mod rows;
mod size_line;

use std::fmt;
use std::str::FromStr;

use super::{Board, Moves, Size, SizeError};
pub use drawn::as_cells;
pub use list::read_list;
pub use rows::without_comments;

/// A position in a longer text is refused unread.
pub const MAX_TEXT_BYTES: usize = 64 * 1024;

/// Why text is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, serde::Serialize, serde::Deserialize)]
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
    /// The text is a scramble, and nothing tells the size of its board.
    #[error("a scramble needs the board's size: write it first, as in 4x4:R2D")]
    ScrambleWithoutSize,
    /// A scramble's move has no tile to slide.
    #[error("move {number} of the scramble has no tile to slide on a {size} board")]
    IllegalScramble {
        /// Which move, counted in single tiles from 1.
        number: usize,
        /// The board that it was tried on.
        size: Size,
    },
    /// The size line can mean either size, and what follows it fits both.
    #[error("the first line can mean {0} or {1}, as columns by rows: write the one that is meant")]
    TwoSizes(Size, Size),
    /// A game was given a goal that its tiles cannot show.
    #[error(
        "a game's goal has its tiles in order, with the gap anywhere, and is as large as its start"
    )]
    OddGoal,
    /// A spreadsheet's cell is empty, and another is the gap.
    #[error("the cell in row {row}, column {column} is empty, but the gap is in another")]
    EmptyCell {
        /// Counted from 1.
        row: usize,
        /// Counted from 1.
        column: usize,
    },
}

/// A position's text, and that of its own goal if one follows the word `to`.
pub fn split_goal(text: &str) -> (&str, Option<&str>) {
    let split = text.split_once(" to ").filter(|(start, _)| !start.contains('#'));
    split.map_or((text, None), |(start, goal)| (start, Some(goal)))
}

/// A scramble that names the gap's moves, as one that names the tiles'. Other text stays as it is.
pub fn tiles_for_gap(text: &str) -> String {
    let (start, goal) = split_goal(text);
    let start = without_comments(start);
    let (size, moves) = start.split_at(start.find(':').map_or(0, |colon| colon + 1));
    let Some(moves) = scramble(moves) else { return text.into() };
    let moves: Moves = moves.iter().map(|direction| direction.opposite()).collect();
    format!("{size}{moves}{}", goal.map(|goal| format!(" to {goal}")).unwrap_or_default())
}

fn name(tile: usize) -> String {
    if tile == 0 { "the gap".into() } else { format!("tile {tile}") }
}

impl Board {
    /// Reads a position. With `size`, it must have that shape, and may be one flat list or the
    /// moves that scramble the solved board.
    ///
    /// ```
    /// # use slidesaw_rules::sliding::Board;
    /// for text in ["1 2/3 0", "[[1,2],[3,_]]", "1\t2\r\n3\t-1", "1 2 3 0", "2x2:1,2,3,0"] {
    ///     assert_eq!(Board::parse(text, None).unwrap().to_string(), "1 2/3 0");
    /// }
    /// assert_eq!(Board::parse("R2D", "3x3".parse().ok()), Board::parse("123x56478", None));
    /// ```
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, PositionError> {
        Self::parse_toward(text, size, &Self::solved)
    }

    /// As [`parse`](Self::parse), but a scramble starts from what `goal` gives for its size.
    #[doc(hidden)]
    pub fn parse_toward(
        text: &str,
        size: Option<Size>,
        goal: &dyn Fn(Size) -> Self,
    ) -> Result<Self, PositionError> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(PositionError::TooLong);
        }
        let text = without_comments(&as_cells(text.trim_start_matches('\u{feff}')));
        if let Some(cell) = rows::missing_value(&text) {
            return Err(PositionError::NotANumber(cell.into()));
        }
        let (stated, text) = match text.split_once(':') {
            Some((prefix, tiles)) => (Some(prefix.parse()?), tiles),
            None => (size, text.as_str()),
        };
        let board = read(text, stated, goal).or_else(|error| {
            let Some((sizes, below)) = size_line::split(text) else { return Err(error) };
            match read_in_one_of(&sizes, below, stated, goal) {
                // A first line that is as long as the others, and is not their size, is a row.
                Err(PositionError::WrongSize(_)) if is_about_tiles(&error) => Err(error),
                // So is a row with an empty cell, which left two numbers and too small a board below.
                Err(PositionError::TooHigh { .. })
                    if matches!(error, PositionError::EmptyCell { .. }) =>
                {
                    Err(error)
                }
                result => result,
            }
        })?;
        match size {
            Some(size) if size != board.size() => Err(PositionError::WrongSize(size)),
            _ => Ok(board),
        }
    }

    /// The position with these tiles in reading order, and 0 for the gap.
    ///
    /// ```
    /// # use slidesaw_rules::sliding::{Board, Size};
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

fn is_about_tiles(error: &PositionError) -> bool {
    matches!(
        error,
        PositionError::TooHigh { .. }
            | PositionError::Repeated { .. }
            | PositionError::EmptyCell { .. }
    )
}

/// Reads tiles or a scramble, with no size before them.
fn read(
    text: &str,
    size: Option<Size>,
    goal: &dyn Fn(Size) -> Board,
) -> Result<Board, PositionError> {
    if let Some(moves) = scramble(text) {
        return scrambled(goal(size.ok_or(PositionError::ScrambleWithoutSize)?), &moves);
    }
    let board = |rows: rows::Rows| Board::new(shape(&rows, size)?, rows.concat());
    rows::of_words(text).and_then(board).or_else(|error| {
        let other_way = rows::of_digits(text).map(Ok).or_else(|| rows::of_cells(text));
        other_way.unwrap_or(Err(error)).and_then(board)
    })
}

/// Reads what stands below a size line, which can mean any of `sizes`.
fn read_in_one_of(
    sizes: &[Size],
    text: &str,
    stated: Option<Size>,
    goal: &dyn Fn(Size) -> Board,
) -> Result<Board, PositionError> {
    if stated.is_some_and(|stated| sizes.contains(&stated)) {
        return read(text, stated, goal);
    }
    let readings = sizes.iter().map(|&size| read(text, Some(size), goal));
    let mut fitting: Vec<_> =
        readings.filter(|reading| !matches!(reading, Err(PositionError::WrongSize(_)))).collect();
    fitting.sort_by_key(Result::is_err);
    match &fitting[..] {
        [Ok(first), Ok(second)] => Err(PositionError::TwoSizes(first.size(), second.size())),
        [best, ..] => best.clone(),
        [] => Err(PositionError::WrongSize(sizes[0])),
    }
}

/// A scramble is one line, so that a file can hold one on each.
fn scramble(text: &str) -> Option<Moves> {
    let text = text.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c));
    text.parse().ok().filter(|_| !text.is_empty() && !text.contains(rows::LINE_ENDS))
}

fn scrambled(mut board: Board, moves: &Moves) -> Result<Board, PositionError> {
    let size = board.size();
    for (number, &direction) in (1..).zip(moves.iter()) {
        board.step(direction).map_err(|_| PositionError::IllegalScramble { number, size })?;
    }
    Ok(board)
}

fn shape(rows: &[Vec<u32>], stated: Option<Size>) -> Result<Size, PositionError> {
    let expected = rows.first().ok_or(PositionError::Empty)?.len();
    if let Some(index) = rows.iter().position(|row| row.len() != expected) {
        return Err(PositionError::Ragged { row: index + 1, found: rows[index].len(), expected });
    }
    let count = expected * rows.len();
    let is_grid = rows.len() > 1 && expected > 1;
    let drawn = is_grid.then(|| Size::new(expected, rows.len())).transpose()?;
    match (stated, drawn) {
        (Some(size), _) if size.cells() == count && drawn.unwrap_or(size) == size => Ok(size),
        (Some(size), _) => Err(PositionError::WrongSize(size)),
        (None, Some(size)) => Ok(size),
        _ if count.isqrt().pow(2) == count => Ok(Size::new(count.isqrt(), count.isqrt())?),
        _ => Err(PositionError::NotSquare(count)),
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
