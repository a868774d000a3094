//! How the beam stores a position: for each cell, the way that its tile has to go.
//!
//! That form is the same wherever on whatever board a few tiles stand, so a network serves any size.
//! For a network the same ways follow again, each in the cell where its tile belongs.

use slidesaw_rules::sliding::{Direction, Size};

use crate::task::Task;

/// Walls this thick surround the board, so that no window needs to look for an edge.
pub(crate) const BORDER: usize = 2;

/// What is in a cell: a wall, the gap, or a tile's steps down and right in seven bits each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Way(u16);

impl Way {
    pub(crate) const COUNT: usize = 1 << 14;
    pub(crate) const WALL: Self = Self(0);
    pub(crate) const GAP: Self = Self(1);
    pub(crate) const HOME: Self = Self::new(0, 0);

    pub(crate) const fn new(right: i32, down: i32) -> Self {
        Self(((down + 64) << 7 | (right + 64)) as u16)
    }

    /// Something for each way, by its index.
    pub(crate) fn table<T>(of: impl Fn(Self) -> T) -> Box<[T; Self::COUNT]> {
        Box::new(std::array::from_fn(|index| of(Self(index as u16))))
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    #[inline(always)]
    pub(crate) fn is_tile(self) -> bool {
        self.0 > Self::GAP.0
    }

    #[inline(always)]
    pub(crate) fn is_misplaced(self) -> bool {
        self.is_tile() & (self != Self::HOME)
    }

    /// A tile's steps right and down.
    #[inline(always)]
    pub(crate) fn steps(self) -> (i32, i32) {
        (i32::from(self.0 & 127) - 64, i32::from(self.0 >> 7) - 64)
    }

    #[inline(always)]
    pub(super) fn length(self) -> u32 {
        let (right, down) = self.steps();
        right.unsigned_abs() + down.unsigned_abs()
    }

    /// What is left of a tile's way once it has moved.
    #[inline(always)]
    pub(super) fn after(self, direction: Direction) -> Self {
        Self(self.0.wrapping_add_signed([128, 1, -128, -1][direction as usize]))
    }
}

/// Numbers the cells of a board and of its walls. One wall serves as the right of a row and as the
/// left of the next.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    pub size: Size,
    pub gap_home: usize,
    /// From one cell to that below it.
    pub row: usize,
    /// The cells, with the walls.
    pub len: usize,
}

impl Grid {
    pub(crate) fn of(task: &Task) -> Self {
        let row = task.size.width() + BORDER;
        let len = (task.size.height() + 2 * BORDER) * row + BORDER;
        let grid = Self { size: task.size, gap_home: 0, row, len };
        Self { gap_home: grid.cell(task.gap_home()), ..grid }
    }

    #[inline(always)]
    pub(crate) fn at(self, column: usize, row: usize) -> usize {
        (row + BORDER) * self.row + column + BORDER
    }

    /// The cell that has this number in a [`Task`].
    pub(crate) fn cell(self, number: usize) -> usize {
        let (column, row) = self.size.column_and_row(number);
        self.at(column, row)
    }

    /// The cell whose tile enters `gap` by a move.
    #[inline(always)]
    pub(super) fn source(self, gap: usize, direction: Direction) -> usize {
        let row = self.row as isize;
        gap.wrapping_add_signed([row, 1, -row, -1][direction as usize])
    }

    /// Where the tile in `cell` belongs.
    #[inline(always)]
    pub(super) fn home(self, cell: usize, way: Way) -> usize {
        let (right, down) = way.steps();
        cell.wrapping_add_signed((down * self.row as i32 + right) as isize)
    }

    /// The ways by cell, and then by home.
    pub(crate) fn position(self, task: &Task) -> Vec<Way> {
        let mut position = vec![Way::WALL; 2 * self.len];
        position[self.cell(task.gap)] = Way::GAP;
        position[self.len + self.gap_home] = Way::GAP;
        for (cell, home) in task.tiles() {
            let [from, to] = [cell, home].map(|number| self.size.column_and_row(number));
            let way = Way::new(to.0 as i32 - from.0 as i32, to.1 as i32 - from.1 as i32);
            position[self.cell(cell)] = way;
            position[self.len + self.cell(home)] = way;
        }
        position
    }

    /// Makes a legal move, and returns the new cell of the gap. The ways by home may be left out.
    #[inline(always)]
    pub(crate) fn play(self, position: &mut [Way], gap: usize, direction: Direction) -> usize {
        let source = self.source(gap, direction);
        let way = position[source].after(direction);
        position[gap] = way;
        position[source] = Way::GAP;
        if let Some(by_home) = position.get_mut(self.len + self.home(gap, way)) {
            *by_home = way;
        }
        source
    }
}
