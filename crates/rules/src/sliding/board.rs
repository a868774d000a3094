//! A position, the moves it allows, and which positions it can reach.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Direction, Size, Slide};

/// Which tile is in which cell. Tiles are numbered from 1 and the gap is 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    tiles: Vec<u16>,
    gap: usize,
}

/// A move for which no tile lies beside the gap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no tile can go {0:?} from here")]
pub struct IllegalMove(pub Direction);

impl Board {
    /// The tiles in order, with the gap bottom right.
    pub fn solved(size: Size) -> Self {
        Self::in_order(size, size.cells() - 1)
    }

    /// The tiles in order, passing over the gap's cell.
    #[doc(hidden)]
    pub fn in_order(size: Size, gap: usize) -> Self {
        let mut tiles: Vec<_> = (1..size.cells() as u16).collect();
        tiles.insert(gap.min(tiles.len()), 0);
        Self::from_permutation(size, tiles)
    }

    /// `tiles` must hold each number below the cell count once.
    #[doc(hidden)]
    pub fn from_permutation(size: Size, tiles: Vec<u16>) -> Self {
        let gap = tiles.iter().position(|&tile| tile == 0).expect("a permutation holds 0");
        Self { size, tiles, gap }
    }

    /// The board's shape.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tile in each cell, in reading order.
    pub fn tiles(&self) -> &[u16] {
        &self.tiles
    }

    /// The cell of the gap.
    pub fn gap(&self) -> usize {
        self.gap
    }

    /// The cell of each tile, indexed by its number.
    #[doc(hidden)]
    pub fn cells_by_tile(&self) -> Vec<usize> {
        let mut cells = vec![0; self.tiles.len()];
        for (cell, &tile) in self.tiles.iter().enumerate() {
            cells[usize::from(tile)] = cell;
        }
        cells
    }

    /// Moves one tile into the gap.
    pub fn step(&mut self, direction: Direction) -> Result<(), IllegalMove> {
        let source = self.size.source(self.gap, direction).ok_or(IllegalMove(direction))?;
        self.tiles.swap(self.gap, source);
        self.gap = source;
        Ok(())
    }

    /// Makes the moves in order, stopping at the first that is illegal.
    pub fn apply(&mut self, moves: &[Direction]) -> Result<(), IllegalMove> {
        moves.iter().try_for_each(|&direction| self.step(direction))
    }

    /// Like [`Self::apply`], and says which move has no tile to slide, counted from 1.
    #[doc(hidden)]
    pub fn walk(&mut self, moves: &[Direction]) -> Option<usize> {
        moves.iter().position(|&direction| self.step(direction).is_err()).map(|index| index + 1)
    }

    /// Makes moves that a solver or the game's own history produced for this position.
    #[doc(hidden)]
    pub fn follow(&mut self, moves: impl IntoIterator<Item = Direction>) {
        for direction in moves {
            self.step(direction).expect("the moves were made for this position");
        }
    }

    /// The slide that pushes the tile in `cell` toward the gap, if they share a row or column.
    #[doc(hidden)]
    pub fn slide_from(&self, cell: usize) -> Option<Slide> {
        use std::cmp::Ordering::{Equal, Greater, Less};
        let (column, row) = self.size.column_and_row(cell);
        let (gap_column, gap_row) = self.size.column_and_row(self.gap);
        let direction = match (column.cmp(&gap_column), row.cmp(&gap_row)) {
            _ if cell >= self.tiles.len() => return None,
            (Equal, Greater) => Direction::Up,
            (Equal, Less) => Direction::Down,
            (Greater, Equal) => Direction::Left,
            (Less, Equal) => Direction::Right,
            _ => return None,
        };
        Some(Slide { direction, tiles: self.size.distance(cell, self.gap) })
    }

    /// Exchanges two cells, as if the tiles were lifted out.
    #[doc(hidden)]
    pub fn swapped(&self, a: usize, b: usize) -> Self {
        let mut tiles = self.tiles.clone();
        tiles.swap(a, b);
        Self::from_permutation(self.size, tiles)
    }

    /// Whether some sequence of moves leads to `goal`.
    pub fn can_reach(&self, goal: &Self) -> bool {
        self.size == goal.size && self.parity(goal).allows_solution()
    }

    /// Compares this position with a goal of the same size.
    #[doc(hidden)]
    pub fn parity(&self, goal: &Self) -> Parity {
        let homes = goal.cells_by_tile();
        let tiles = self.tiles.iter().filter(|&&tile| tile != 0);
        let order: Vec<u16> = tiles.map(|&tile| homes[usize::from(tile)] as u16).collect();
        let inversions = (0..order.len())
            .map(|i| order[i + 1..].iter().filter(|&&later| later < order[i]).count())
            .sum();
        Parity {
            inversions,
            gap_row: self.gap / self.size.width() + 1,
            goal_gap_row: goal.gap / self.size.width() + 1,
            even_width: self.size.width().is_multiple_of(2),
        }
    }
}

/// The quantity that no move changes, and so the reason that half of all positions are
/// unsolvable. A sideways move keeps the reading order of the tiles. A vertical one carries a
/// tile past `width - 1` others, and changes the gap's row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Parity {
    /// The pairs of tiles that are in the opposite reading order in the goal.
    pub inversions: usize,
    /// The gap's row, counted from 1.
    pub gap_row: usize,
    /// The gap's row in the goal, counted from 1.
    pub goal_gap_row: usize,
    /// Whether the number of columns is even. Only then do the rows matter.
    pub even_width: bool,
}

impl Parity {
    fn allows_solution(self) -> bool {
        let rows = if self.even_width { self.gap_row.abs_diff(self.goal_gap_row) } else { 0 };
        (self.inversions + rows).is_multiple_of(2)
    }
}

impl fmt::Display for Parity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { inversions, gap_row, goal_gap_row, even_width } = self;
        let rule = if *even_width {
            "inversions plus the gap's distance in rows must be even"
        } else {
            "on a board of odd width the inversion count must be even"
        };
        write!(
            f,
            "the inversion count is {inversions} and the gap is in row {gap_row} \
             (row {goal_gap_row} in the goal), but {rule}"
        )
    }
}
