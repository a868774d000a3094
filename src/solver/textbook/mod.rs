//! The searches of the textbooks, on boards of up to 16 cells, written to be read.
//!
//! Each reports every position it expands to a [`Watch`](watch::Watch), which counts, enforces the
//! limits and lets the Solver Lab look on. None of them recurses.

mod best_first;
mod deepening;
mod problem;
mod queue_and_stack;
mod visited;
mod watch;

use clap::ValueEnum;

use super::strategy::check_reachable;
use super::task::Task;
use super::{Limits, Solution, SolveError, Solver, bounds, method};
use crate::sliding::Board;
use problem::Problem;
pub(crate) use watch::{Effort, Expansion};
use watch::{Observer, Watch};

/// A way to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Algorithm {
    /// The game's own solver
    Auto,
    /// The way that Learn to Solve teaches
    Method,
    /// Depth-first
    Dfs,
    /// Iterative deepening
    Iddfs,
    /// Breadth-first
    Bfs,
    /// Depth-first into the best-scoring moves
    Greedy,
    /// A*
    Astar,
    /// IDA*
    Idastar,
}

impl Algorithm {
    pub(crate) fn uses_heuristic(self) -> bool {
        matches!(self, Self::Greedy | Self::Astar | Self::Idastar)
    }

    /// Whether the first solution that it finds is a shortest one.
    pub(crate) fn finds_shortest(self) -> bool {
        !matches!(self, Self::Method | Self::Dfs | Self::Greedy)
    }
}

/// An estimate of the moves left. None of these ever overestimates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Heuristic {
    /// The number of tiles out of place
    Misplaced,
    /// The sum of the tiles' distances from home
    Manhattan,
    /// Manhattan, plus two for each tile that must leave its line
    LinearConflict,
}

/// A search to run.
pub(crate) struct Search<'a> {
    pub start: &'a Board,
    pub goal: &'a Board,
    pub algorithm: Algorithm,
    pub heuristic: Heuristic,
    pub limits: &'a Limits,
}

impl Search<'_> {
    /// Runs the search. `solver` serves [`Algorithm::Auto`], which shows the observer nothing.
    pub(crate) fn run(
        &self,
        solver: &Solver,
        observer: Observer<'_>,
    ) -> (Result<Solution, SolveError>, Effort) {
        let mut watch = Watch::new(self.limits, observer);
        let result = match self.algorithm {
            Algorithm::Auto => solver.solve(self.start, self.goal, self.limits),
            _ => self.run_textbook(&mut watch),
        };
        let mut effort = watch.effort();
        effort.nodes = result.as_ref().map_or(effort.nodes, |solution| solution.nodes);
        (result, effort)
    }

    fn run_textbook(&self, watch: &mut Watch<'_>) -> Result<Solution, SolveError> {
        check_reachable(self.start, self.goal)?;
        let heuristic = self.algorithm.uses_heuristic().then_some(self.heuristic);
        let problem = || Problem::new(self.start, self.goal, heuristic);
        let task = Task::new(self.start, self.goal);
        let moves = match self.algorithm {
            Algorithm::Method => Ok(method::solve(&task)),
            Algorithm::Bfs => queue_and_stack::breadth_first(&problem()?, watch),
            // With no heuristic all moves score alike, and greedy search is plain depth-first.
            Algorithm::Dfs | Algorithm::Greedy => queue_and_stack::depth_first(&problem()?, watch),
            // Likewise IDA* with no heuristic is iterative deepening.
            Algorithm::Iddfs | Algorithm::Idastar => {
                deepening::iterative_deepening(&problem()?, watch)
            }
            Algorithm::Astar | Algorithm::Auto => best_first::a_star(&problem()?, watch),
        }?;
        let lower_bound = if self.algorithm.finds_shortest() {
            moves.len()
        } else {
            bounds::linear_conflict(&task)
        };
        Ok(Solution { moves, lower_bound, nodes: watch.effort().nodes })
    }
}
