//! The puzzle as a search problem: states, successors, a goal test and an estimate.

use super::heuristic::{Estimator, Heuristic};
use crate::sliding::{Board, Direction, Moves, Size};
use crate::solver::SolveError;

/// A position in four bits a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct State(pub(super) u64);

/// A state as a search has reached it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub state: State,
    /// The moves made.
    pub g: u32,
    /// For an onlooker: how many nodes were made before this one.
    pub id: u32,
}

impl State {
    /// The board has up to 16 cells.
    pub(crate) fn pack(board: &Board) -> Self {
        Self(board.tiles().iter().rev().fold(0, |packed, &tile| packed << 4 | u64::from(tile)))
    }

    pub(crate) fn unpack(self, size: Size) -> Board {
        Board::from_permutation(
            size,
            (0..size.cells()).map(|cell| self.tile(cell) as u16).collect(),
        )
    }

    pub(crate) fn tile(self, cell: usize) -> usize {
        (self.0 >> (4 * cell)) as usize & 15
    }

    /// The first cell that holds 0: subtracting 1 from every cell makes that one borrow first.
    fn gap(self) -> usize {
        const ONES: u64 = 0x1111_1111_1111_1111;
        (self.0.wrapping_sub(ONES) & !self.0 & ONES << 3).trailing_zeros() as usize / 4
    }
}

pub(super) struct Problem {
    pub start: State,
    pub goal: State,
    /// `None` for the uninformed searches.
    estimator: Option<Estimator>,
    /// For each cell of the gap and each direction, the cell whose tile moves.
    sources: Vec<[Option<u8>; 4]>,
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
            start: State::pack(start),
            goal: State::pack(goal),
            estimator: heuristic.map(|heuristic| Estimator::new(heuristic, goal)),
            sources: (0..size.cells()).map(sources).collect(),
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

    /// The moves from each state to the next.
    pub(super) fn moves_along(&self, path: &[State]) -> Moves {
        let between =
            |&[from, to]: &[State; 2]| Some(self.successors(from).find(|&(_, next)| next == to)?.0);
        path.array_windows().filter_map(between).collect()
    }

    /// The estimate of the moves left, *h*; zero for the uninformed searches.
    #[inline]
    pub(super) fn estimate(&self, state: State) -> u32 {
        self.estimator.as_ref().map_or(0, |estimator| estimator.of(state))
    }

    /// The lowest of some successors' estimates. An uninformed search does not even look at them.
    #[inline]
    pub(super) fn best_estimate(
        &self,
        successors: impl Iterator<Item = (Direction, State)>,
    ) -> u32 {
        let best = |estimator: &Estimator| successors.map(|(_, state)| estimator.of(state)).min();
        self.estimator.as_ref().and_then(best).unwrap_or(0)
    }
}
