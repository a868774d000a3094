//! The puzzle as a search problem: states, successors, a goal test and an estimate.

use slidesaw_rules::sliding::{Board, Direction, Moves};

use super::{Conventions, Estimator, MOST_CELLS, State, Ties};
use crate::SolveError;

/// A state as a search has reached it.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    /// The board at this node.
    pub state: State,
    /// The moves made.
    pub g: u32,
    /// For an observer: how many nodes were made before this one.
    pub id: u32,
}

pub(super) struct Problem<'a> {
    pub start: State,
    pub goal: State,
    pub ties: Ties,
    /// `None` for the uninformed searches.
    estimator: Option<&'a Estimator>,
    /// In the order of the children.
    directions: [Direction; 4],
    /// For each cell of the gap and each direction, the cell whose tile moves.
    sources: Vec<[Option<u8>; 4]>,
}

impl<'a> Problem<'a> {
    pub(super) fn new(
        start: &Board,
        goal: &Board,
        estimator: Option<&'a Estimator>,
        conventions: Conventions,
    ) -> Result<Self, SolveError> {
        let size = start.size();
        if size.cells() > MOST_CELLS {
            return Err(SolveError::TooLargeToSearch(size));
        }
        let sources = |gap| {
            Direction::ALL.map(|direction| size.source(gap, direction).map(|cell| cell as u8))
        };
        Ok(Self {
            start: State::pack(start),
            goal: State::pack(goal),
            ties: conventions.ties,
            estimator,
            directions: conventions.directions(),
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
        self.directions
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
    pub(super) fn estimate(&self, state: State) -> f64 {
        self.estimator.map_or(0.0, |estimator| estimator.of(state))
    }

    /// The lowest of some successors' estimates. An uninformed search does not even look at them.
    #[inline]
    pub(super) fn best_estimate(
        &self,
        successors: impl Iterator<Item = (Direction, State)>,
    ) -> f64 {
        let best = |estimator: &Estimator| {
            successors.map(|(_, state)| estimator.of(state)).reduce(f64::min)
        };
        self.estimator.and_then(best).unwrap_or(0.0)
    }

    /// Puts the children that a stack has just got in the order for taking them from its top.
    #[inline]
    pub(super) fn stack(&self, children: &mut [Node]) {
        if self.ties == Ties::Oldest {
            children.reverse();
        }
    }
}
