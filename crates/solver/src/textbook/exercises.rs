//! Different starts that take a search the same work.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, RangeInclusive};

use serde::{Deserialize, Serialize};
use slidesaw_rules::SeededRandom;
use slidesaw_rules::sliding::{Board, Moves};

use super::positions::Positions;
use super::{Algorithm, Conventions, Estimator, Formula, Node, Observer, Search, State};
use crate::{Limits, SolveError, Solver};

/// How many exercises a set can have.
pub const COUNTS: RangeInclusive<usize> = 1..=200;
/// More cannot be worked on paper.
pub const MOST_EXPANSIONS: usize = 100;
/// So many positions are visited to reach the depth, and so many there are tried.
const MOST_VISITED: usize = 1_000_000;
const MOST_TRIED: usize = 20_000;

/// What is wanted of a set of exercises.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// The same for all.
    pub goal: Board,
    /// One of the textbook searches.
    pub algorithm: Algorithm,
    /// Its heuristic.
    pub formula: Formula,
    /// The course's.
    pub conventions: Conventions,
    /// The length of each one's shortest solution.
    pub depth: u32,
    /// Each one's expansions, the goal's included. With `None` a number is chosen.
    pub expansions: Option<usize>,
    /// How many.
    pub count: usize,
    /// The same seed gives the same set.
    pub seed: u64,
}

/// One exercise, with its key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exercise {
    /// Where the search begins.
    pub start: Board,
    /// The tiles' moves on the path that it finds.
    pub moves: Moves,
    /// In order.
    pub expanded: Vec<Board>,
}

/// Why a plan gives no set.
#[derive(Clone, Debug, PartialEq, thiserror::Error, Serialize, Deserialize)]
pub enum PlanError {
    /// Outside [`COUNTS`].
    #[error("a set has 1 to 200 exercises")]
    Count,
    /// The algorithm cannot be watched.
    #[error("exercises need a textbook search, such as astar")]
    NotTextbook,
    /// No position is that far, or it would take too long to find them.
    #[error("the depth can be from 1 to {0} on this board")]
    Depth(u32),
    /// Each start at that depth takes more than [`MOST_EXPANSIONS`].
    #[error("at this depth the search takes over 100 expansions; choose a lower one")]
    TooMuchWork,
    /// The most starts of equal work that there are, and their expansions.
    #[error(
        "too few starts take that work: the most at this depth are {0}, of {1} expansions; a greater depth has more"
    )]
    TooFew(usize, usize),
    /// The board is too large.
    #[error(transparent)]
    Search(#[from] SolveError),
}

impl Plan {
    /// The search for one of its exercises.
    pub fn search<'a>(
        &'a self,
        start: &'a Board,
        estimator: &'a Estimator,
        limits: &'a Limits,
    ) -> Search<'a> {
        let Self { ref goal, algorithm, conventions, .. } = *self;
        Search { start, goal, algorithm, estimator, conventions, limits }
    }

    /// The exercises.
    pub fn draw(&self) -> Result<Vec<Exercise>, PlanError> {
        COUNTS.contains(&self.count).then_some(()).ok_or(PlanError::Count)?;
        self.algorithm.is_textbook().then_some(()).ok_or(PlanError::NotTextbook)?;
        let (size, starts) = (self.goal.size(), self.starts()?);
        let estimator = Estimator::new(&self.formula, &self.goal);
        let (solver, limits) = (Solver::in_memory(), Limits::shortest());
        let mut by_work: BTreeMap<usize, Vec<_>> = BTreeMap::new();
        for start in starts.into_iter().take(MOST_TRIED).map(|state| state.unpack(size)) {
            let mut expanded = Expanded(Vec::new());
            let search = self.search(&start, &estimator, &limits);
            if let Ok(solution) = search.explore(&solver, Some(&mut expanded)).result {
                let peers = by_work.entry(expanded.0.len()).or_default();
                peers.push((start, solution.moves, expanded.0));
            }
        }
        let most = by_work.iter().map(|(&work, peers)| (peers.len(), work)).max();
        let (most, usual) = most.ok_or(PlanError::TooMuchWork)?;
        // The commonest work is mostly that of going straight to the goal, which teaches little.
        let enough = by_work.iter().filter(|it| it.1.len() >= self.count).map(|it| *it.0);
        let work = self.expansions.or(enough.min_by_key(|work| work.abs_diff(usual + 3)));
        let peers = work.and_then(|work| by_work.remove(&work)).filter(|it| it.len() >= self.count);
        let exercise = |(start, moves, expanded): (_, _, Vec<State>)| Exercise {
            start,
            moves,
            expanded: expanded.iter().map(|state| state.unpack(size)).collect(),
        };
        let peers = peers.ok_or(PlanError::TooFew(most, usual))?;
        Ok(peers.into_iter().take(self.count).map(exercise).collect())
    }

    /// All at the depth, shuffled.
    fn starts(&self) -> Result<Vec<State>, PlanError> {
        let depth = if self.depth == 0 { u32::MAX } else { self.depth };
        let all = Positions::around(&self.goal, depth, MOST_VISITED)?.all;
        let deepest = all.last().map_or(0, |it| it.1) - u32::from(all.len() > MOST_VISITED);
        if deepest < depth {
            return Err(PlanError::Depth(deepest));
        }
        let mut starts: Vec<_> = all.iter().filter(|it| it.1 == depth).map(|it| it.0).collect();
        SeededRandom::new(self.seed).shuffle(&mut starts);
        Ok(starts)
    }
}

struct Expanded(Vec<State>);

impl Observer for Expanded {
    fn expand(&mut self, node: Node, _: usize) -> ControlFlow<()> {
        self.0.push(node.state);
        match self.0.len() {
            ..=MOST_EXPANSIONS => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        }
    }
}
