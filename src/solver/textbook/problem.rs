//! The puzzle as a search problem: states, successors, a goal test and an estimate.

use super::Heuristic;
use crate::sliding::{Board, Direction, Size};
use crate::solver::SolveError;
use crate::solver::bounds::detours;

/// A position in four bits a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct State(pub u64);

impl State {
    fn pack(board: &Board) -> Self {
        Self(board.tiles().iter().rev().fold(0, |packed, &tile| packed << 4 | u64::from(tile)))
    }

    pub(super) fn unpack(self, size: Size) -> Board {
        Board::from_permutation(
            size,
            (0..size.cells()).map(|cell| self.tile(cell) as u16).collect(),
        )
    }

    fn tile(self, cell: usize) -> usize {
        (self.0 >> (4 * cell)) as usize & 15
    }

    /// The first cell that holds 0: subtracting 1 from every cell makes that one borrow first.
    fn gap(self) -> usize {
        const ONES: u64 = 0x1111_1111_1111_1111;
        (self.0.wrapping_sub(ONES) & !self.0 & ONES << 3).trailing_zeros() as usize / 4
    }
}

pub(super) struct Problem {
    pub size: Size,
    pub start: State,
    pub goal: State,
    heuristic: Option<Heuristic>,
    /// For each cell of the gap and each direction, the cell whose tile moves.
    sources: Vec<[Option<u8>; 4]>,
    /// The column and row where each tile belongs.
    homes: Vec<(usize, usize)>,
}

impl Problem {
    pub(super) fn new(
        start: &Board,
        goal: &Board,
        heuristic: Option<Heuristic>,
    ) -> Result<Self, SolveError> {
        let size = start.size();
        if size.cells() > 16 {
            return Err(SolveError::TooLargeToSearch(size));
        }
        let sources = |gap| {
            Direction::ALL.map(|direction| size.source(gap, direction).map(|cell| cell as u8))
        };
        Ok(Self {
            size,
            start: State::pack(start),
            goal: State::pack(goal),
            heuristic,
            sources: (0..size.cells()).map(sources).collect(),
            homes: goal.cells_by_tile().into_iter().map(|cell| size.column_and_row(cell)).collect(),
        })
    }

    pub(super) fn after(&self, state: State, direction: Direction) -> Option<State> {
        let gap = state.gap();
        let source = usize::from(self.sources[gap][direction as usize]?);
        let tile = state.tile(source) as u64;
        Some(State(state.0 ^ tile << (4 * source) ^ tile << (4 * gap)))
    }

    pub(super) fn successors(&self, state: State) -> impl Iterator<Item = (Direction, State)> {
        Direction::ALL
            .into_iter()
            .filter_map(move |direction| Some((direction, self.after(state, direction)?)))
    }

    /// The heuristic's estimate of the moves left, *h*; zero for the uninformed searches.
    pub(super) fn estimate(&self, state: State) -> u32 {
        let estimate = match self.heuristic {
            None => 0,
            Some(Heuristic::Misplaced) => self.sum_over_tiles(state, |distance| distance.min(1)),
            Some(Heuristic::Manhattan) => self.sum_over_tiles(state, |distance| distance),
            Some(Heuristic::LinearConflict) => {
                self.sum_over_tiles(state, |distance| distance) + 2 * self.detours(state)
            }
        };
        estimate as u32
    }

    fn sum_over_tiles(&self, state: State, cost_of_distance: impl Fn(usize) -> usize) -> usize {
        let mut sum = 0;
        for row in 0..self.size.height() {
            for column in 0..self.size.width() {
                if let Some((x, y)) = self.home_at(state, column, row) {
                    sum += cost_of_distance(x.abs_diff(column) + y.abs_diff(row));
                }
            }
        }
        sum
    }

    fn detours(&self, state: State) -> usize {
        let (columns, rows) = (0..self.size.width(), 0..self.size.height());
        let in_row = |row| {
            let homes = columns.clone().filter_map(|column| self.home_at(state, column, row));
            detours(homes.filter(|home| home.1 == row).map(|home| home.0 as u16))
        };
        let in_column = |column| {
            let homes = rows.clone().filter_map(|row| self.home_at(state, column, row));
            detours(homes.filter(|home| home.0 == column).map(|home| home.1 as u16))
        };
        rows.clone().map(in_row).chain(columns.clone().map(in_column)).sum()
    }

    /// Where the tile in a cell belongs. The gap is no tile.
    fn home_at(&self, state: State, column: usize, row: usize) -> Option<(usize, usize)> {
        let tile = state.tile(row * self.size.width() + column);
        (tile != 0).then(|| self.homes[tile])
    }
}
