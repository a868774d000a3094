//! Moves and their notation.

use std::fmt;
use std::iter::repeat_n;
use std::ops::Deref;
use std::str::FromStr;

/// The way a **tile** goes: `Up` lifts the tile below the gap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Written `U`.
    Up,
    /// Written `L`.
    Left,
    /// Written `D`.
    Down,
    /// Written `R`.
    Right,
}

impl Direction {
    /// All four, each at the index of its discriminant.
    pub const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Down, Self::Right];

    /// The move that takes this one back.
    #[inline]
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    /// The same move on a board mirrored in its main diagonal.
    #[doc(hidden)]
    pub fn transposed(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// Whether it is up or down.
    #[doc(hidden)]
    #[inline]
    pub fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    /// The change in the tile's column and row.
    #[doc(hidden)]
    pub fn offset(self) -> (i32, i32) {
        [(0, -1), (-1, 0), (0, 1), (1, 0)][self as usize]
    }

    /// By its letter or its arrow. csTimer writes the narrow arrows.
    fn written(sign: char) -> Option<Self> {
        let index = ["Uu↑￪", "Ll←￩", "Dd↓￬", "Rr→￫"].iter().position(|signs| signs.contains(sign));
        Some(Self::ALL[index?])
    }

    fn letter(self) -> char {
        ['U', 'L', 'D', 'R'][self as usize]
    }
}

/// A sequence of single-tile moves, written with runs counted: `R2D`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Moves(Vec<Direction>);

/// Why text is not a sequence of moves.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MovesError {
    /// A character other than a direction, where one was due.
    #[error("{0:?} is not a move: use U, D, L and R")]
    NotADirection(char),
    /// A count that no board has room for.
    #[error("a move slides 1 to 49 tiles")]
    Count,
}

impl Moves {
    /// Adds a move, or removes the last one if the two cancel.
    #[doc(hidden)]
    pub fn push_or_cancel(&mut self, direction: Direction) {
        if self.0.pop_if(|last| *last == direction.opposite()).is_none() {
            self.0.push(direction);
        }
    }

    /// The moves that take these back.
    #[doc(hidden)]
    pub fn inverse(&self) -> Self {
        self.iter().rev().map(|direction| direction.opposite()).collect()
    }

    /// These moves and then `rest`, less whatever cancels.
    #[doc(hidden)]
    pub fn then(mut self, rest: &[Direction]) -> Self {
        rest.iter().for_each(|&direction| self.push_or_cancel(direction));
        self
    }

    /// The runs of moves in one direction.
    #[doc(hidden)]
    pub fn slides(&self) -> impl Iterator<Item = Slide> {
        self.chunk_by(|a, b| a == b).map(|run| Slide { direction: run[0], tiles: run.len() })
    }
}

impl Deref for Moves {
    type Target = [Direction];

    fn deref(&self) -> &[Direction] {
        &self.0
    }
}

impl FromIterator<Direction> for Moves {
    fn from_iter<I: IntoIterator<Item = Direction>>(directions: I) -> Self {
        Self(directions.into_iter().collect())
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.slides().try_for_each(|slide| slide.fmt(f))
    }
}

impl FromStr for Moves {
    type Err = MovesError;

    fn from_str(text: &str) -> Result<Self, MovesError> {
        let mut moves = Vec::new();
        let mut rest = text.trim_start();
        while let Some(letter) = rest.chars().next() {
            let direction = Direction::written(letter).ok_or(MovesError::NotADirection(letter))?;
            rest = &rest[letter.len_utf8()..];
            let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
            let count = match &rest[..rest.len() - after.len()] {
                "" => Some(1),
                digits => digits.parse().ok().filter(|count| (1..50).contains(count)),
            };
            moves.extend(repeat_n(direction, count.ok_or(MovesError::Count)?));
            rest = after.trim_start();
        }
        Ok(Self(moves))
    }
}

/// One or more tiles pushed the same way at once: what one click does and one Undo takes back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide {
    /// The way that the tiles go.
    pub direction: Direction,
    /// How many go together.
    pub tiles: usize,
}

impl Slide {
    /// A slide of one tile.
    pub fn single(direction: Direction) -> Self {
        Self { direction, tiles: 1 }
    }

    /// Its moves, one for each tile.
    pub fn steps(self) -> impl Iterator<Item = Direction> {
        repeat_n(self.direction, self.tiles)
    }
}

impl fmt::Display for Slide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.tiles {
            1 => write!(f, "{}", self.direction.letter()),
            tiles => write!(f, "{}{tiles}", self.direction.letter()),
        }
    }
}
