//! A start and a goal folded into one array, which is all that a search needs.

use std::ops::Range;

use slidesaw_rules::sliding::{Board, Direction, Moves, Size};

/// A position in which each tile, and the gap, is named by the cell where it belongs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Task {
    pub size: Size,
    /// For each cell, the home of what is in it.
    pub homes: Vec<u16>,
    pub gap: usize,
}

impl Task {
    pub(super) fn new(start: &Board, goal: &Board) -> Self {
        let cells = goal.cells_by_tile();
        let homes = start.tiles().iter().map(|&tile| cells[usize::from(tile)] as u16).collect();
        Self { size: start.size(), homes, gap: start.gap() }
    }

    pub(super) fn solved(size: Size, gap_home: usize) -> Self {
        Self { size, homes: (0..size.cells() as u16).collect(), gap: gap_home }
    }

    pub(super) fn is_solved(&self) -> bool {
        self.tiles().all(|(cell, home)| cell == home)
    }

    /// Makes a legal move.
    pub(super) fn step(&mut self, direction: Direction) {
        self.pull(self.size.source(self.gap, direction).expect("a search made this move"));
    }

    /// Where legal moves lead.
    pub(super) fn after(&self, moves: &[Direction]) -> Self {
        let mut task = self.clone();
        moves.iter().for_each(|&direction| task.step(direction));
        task
    }

    pub(super) fn gap_home(&self) -> usize {
        self.homes[self.gap].into()
    }

    /// The cell and the home of every tile.
    pub(super) fn tiles(&self) -> impl Iterator<Item = (usize, usize)> {
        let cells = self.homes.iter().map(|&home| usize::from(home)).enumerate();
        cells.filter(|&(cell, _)| cell != self.gap)
    }

    /// Moves the tile in `source`, which is beside the gap.
    pub(super) fn pull(&mut self, source: usize) {
        self.homes.swap(self.gap, source);
        self.gap = source;
    }

    /// What is left when the top row is finished.
    pub(super) fn without_top_row(&self) -> Self {
        self.part(0..self.size.width(), 1..self.size.height())
    }

    /// The smallest part that holds the gap and all misplaced tiles, with a cell's room around them.
    pub(super) fn cropped(&self) -> Self {
        let misplaced = self.tiles().filter(|(cell, home)| cell != home).map(|(cell, _)| cell);
        let cells = misplaced.chain([self.gap, self.gap_home()]);
        let (columns, rows): (Vec<_>, Vec<_>) =
            cells.map(|cell| self.size.column_and_row(cell)).unzip();
        let span = |all: Vec<usize>, length: usize| {
            let (first, last) = (all.iter().min().unwrap_or(&0), all.iter().max().unwrap_or(&0));
            first.saturating_sub(1)..length.min(last + 2)
        };
        self.part(span(columns, self.size.width()), span(rows, self.size.height()))
    }

    /// All outside these columns and rows must be home. Moves mean the same in the part.
    fn part(&self, columns: Range<usize>, rows: Range<usize>) -> Self {
        let size = Size::new(columns.len(), rows.len()).expect("a part is at least 2×2");
        let renamed = |cell| {
            let (column, row) = self.size.column_and_row(cell);
            (row - rows.start) * size.width() + column - columns.start
        };
        let kept = self.homes.chunks(self.size.width()).take(rows.end).skip(rows.start);
        let homes =
            kept.flat_map(|row| &row[columns.clone()]).map(|&home| renamed(home.into()) as u16);
        Self { size, homes: homes.collect(), gap: renamed(self.gap) }
    }

    /// The same task with every cell renamed, as by a mirror.
    fn mapped(&self, size: Size, map: impl Fn(usize, usize) -> (usize, usize)) -> Self {
        let map = |cell| {
            let (column, row) = self.size.column_and_row(cell);
            let (column, row) = map(column, row);
            row * size.width() + column
        };
        let mut homes = vec![0; self.homes.len()];
        for (cell, &home) in self.homes.iter().enumerate() {
            homes[map(cell)] = map(home.into()) as u16;
        }
        Self { size, homes, gap: map(self.gap) }
    }

    pub(super) fn transposed(&self) -> Self {
        self.mapped(self.size.transposed(), |column, row| (row, column))
    }

    /// The way back: from the goal to the start.
    pub(super) fn reversed(&self) -> Self {
        let mut homes = self.homes.clone();
        for (cell, &home) in self.homes.iter().enumerate() {
            homes[usize::from(home)] = cell as u16;
        }
        Self { size: self.size, homes, gap: self.gap_home() }
    }

    /// Mirrors the task so that it is no wider than tall and the gap's home is in the bottom
    /// right quarter. One set of tables then serves all four corners and both orientations.
    pub(super) fn standardised(&self) -> (Self, Symmetry) {
        let (width, height) = (self.size.width(), self.size.height());
        let (column, row) = self.size.column_and_row(self.gap_home());
        let symmetry = Symmetry {
            flip_columns: 2 * column + 1 < width,
            flip_rows: 2 * row + 1 < height,
            transpose: width > height,
        };
        let flipped = self.mapped(self.size, |column, row| {
            (
                if symmetry.flip_columns { width - 1 - column } else { column },
                if symmetry.flip_rows { height - 1 - row } else { row },
            )
        });
        (if symmetry.transpose { flipped.transposed() } else { flipped }, symmetry)
    }

    /// A task whose gap belongs in the last cell, and the moves from its goal to this one's.
    pub(super) fn with_gap_home_last(&self) -> (Self, Moves) {
        let mut goal = Self::solved(self.size, self.gap_home());
        let mut to_corner = Moves::default();
        for direction in [Direction::Left, Direction::Up] {
            while let Some(source) = goal.size.source(goal.gap, direction) {
                goal.pull(source);
                to_corner.push_or_cancel(direction);
            }
        }
        let new_home = goal.reversed().homes;
        let homes = self.homes.iter().map(|&home| new_home[usize::from(home)]).collect();
        (Self { size: self.size, homes, gap: self.gap }, to_corner.inverse())
    }
}

/// The mirrors that [`Task::standardised`] applied.
#[derive(Clone, Copy)]
pub(super) struct Symmetry {
    flip_columns: bool,
    flip_rows: bool,
    transpose: bool,
}

impl Symmetry {
    /// Turns moves on the standardised task into moves on the original.
    pub(super) fn restore(self, moves: &Moves) -> Moves {
        let restore = |&direction: &Direction| {
            let direction = if self.transpose { direction.transposed() } else { direction };
            let flipped = if direction.is_vertical() { self.flip_rows } else { self.flip_columns };
            if flipped { direction.opposite() } else { direction }
        };
        moves.iter().map(restore).collect()
    }
}
