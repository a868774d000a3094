//! The searches of the textbooks, on boards of up to 16 cells, written to be read.
//!
//! Each tells a [`Watch`](watch::Watch) what it does. That counts, enforces the limits, and passes
//! it on to an [`Onlooker`] if there is one. None of them recurses.

mod best_first;
mod breadth_first;
pub(crate) mod comparison;
mod deepening;
mod depth_first;
mod heuristic;
mod problem;
mod state;
pub(crate) mod tally;
#[cfg(test)]
mod tests;
pub(crate) mod trace;
mod visited;
mod watch;

use std::collections::{BinaryHeap, VecDeque};

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::strategy::check_reachable;
use super::task::Task;
use super::{Limits, Solution, SolveError, Solver, bounds, method};
use crate::sliding::{Board, Metric, Moves};
use best_first::Open;
pub(crate) use heuristic::{Estimator, Heuristic};
pub(crate) use problem::Node;
use problem::Problem;
pub(crate) use state::State;
use watch::Watch;
pub(crate) use watch::{Effort, Fate, Onlooker};

/// A way to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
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
    /// Breadth-first from both ends
    Bidirectional,
    /// Breadth-first into the best-scoring moves only, which can fail
    PrunedBfs,
    /// Depth-first into the best-scoring moves
    Greedy,
    /// Greedy best-first
    BestFirst,
    /// A*
    Astar,
    /// IDA*
    Idastar,
}

impl Algorithm {
    /// From the plainest to the best.
    pub(crate) const ALL: [Self; 11] = [
        Self::Dfs,
        Self::Iddfs,
        Self::Bfs,
        Self::Bidirectional,
        Self::PrunedBfs,
        Self::Greedy,
        Self::BestFirst,
        Self::Astar,
        Self::Idastar,
        Self::Method,
        Self::Auto,
    ];

    /// Whether it expands one position at a time, and so can be watched.
    pub(crate) fn is_textbook(self) -> bool {
        !matches!(self, Self::Auto | Self::Method)
    }

    pub(crate) fn uses_heuristic(self) -> bool {
        matches!(
            self,
            Self::PrunedBfs | Self::Greedy | Self::BestFirst | Self::Astar | Self::Idastar
        )
    }

    /// Whether the first solution that it finds is a shortest one.
    pub(crate) fn finds_shortest(self) -> bool {
        !matches!(self, Self::Method | Self::Dfs | Self::PrunedBfs | Self::Greedy | Self::BestFirst)
    }
}

/// A search to run.
#[derive(Clone, Copy)]
pub(crate) struct Search<'a> {
    pub start: &'a Board,
    pub goal: &'a Board,
    pub algorithm: Algorithm,
    pub heuristic: Heuristic,
    pub limits: &'a Limits,
}

/// How a search ended.
#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    pub result: Result<Solution, SolveError>,
    pub effort: Effort,
}

impl Search<'_> {
    /// Runs the search, unless parity shows that it would be in vain. `solver` serves
    /// [`Algorithm::Auto`].
    pub(crate) fn run(&self, solver: &Solver, onlooker: Option<&mut dyn Onlooker>) -> Outcome {
        match check_reachable(self.start, self.goal) {
            Ok(()) => self.explore(solver, onlooker),
            Err(error) => Outcome { result: Err(error), effort: Effort::default() },
        }
    }

    /// Runs the search, which must find out for itself if there is no solution. The two boards have
    /// one size.
    pub(crate) fn explore(&self, solver: &Solver, onlooker: Option<&mut dyn Onlooker>) -> Outcome {
        let mut watch = Watch::new(self.limits, onlooker);
        let task = Task::new(self.start, self.goal);
        let moves = match self.algorithm {
            Algorithm::Auto => {
                let result = solver.solve(self.start, self.goal, self.limits);
                let nodes = result.as_ref().map_or(0, |solution| solution.nodes);
                return Outcome { result, effort: Effort { nodes, ..watch.effort() } };
            }
            Algorithm::Method => {
                check_reachable(self.start, self.goal).map(|()| Some(method::solve(&task)))
            }
            _ => self.run_textbook(&mut watch),
        };
        let effort = watch.effort();
        let result = moves.and_then(|moves| match moves {
            Some(moves) => {
                let lower_bound = if self.algorithm.finds_shortest() {
                    moves.len()
                } else {
                    bounds::linear_conflict(&task)
                };
                Ok(Solution { moves, metric: Metric::SingleTile, lower_bound, nodes: effort.nodes })
            }
            None if self.algorithm == Algorithm::PrunedBfs => Err(SolveError::DeadEnd),
            None => Err(SolveError::Unsolvable(self.start.parity(self.goal))),
        });
        Outcome { result, effort }
    }

    /// `None` if the frontier runs empty. Each frontier is kept here, so that an onlooker can be
    /// told what was left in it, however the search ends.
    fn run_textbook(&self, watch: &mut Watch<'_>) -> Result<Option<Moves>, SolveError> {
        let heuristic = self.algorithm.uses_heuristic().then_some(self.heuristic);
        let problem = &Problem::new(self.start, self.goal, heuristic)?;
        let mut queue = VecDeque::new();
        let mut stack = Vec::new();
        let mut heap = BinaryHeap::new();
        let found = match self.algorithm {
            // With no heuristic all moves score alike. So nothing is pruned, greedy search is plain
            // depth-first, and IDA* is iterative deepening.
            Algorithm::Bfs | Algorithm::PrunedBfs => {
                breadth_first::from_start(problem, &mut queue, watch)
            }
            Algorithm::Dfs | Algorithm::Greedy => depth_first::search(problem, &mut stack, watch),
            Algorithm::Iddfs | Algorithm::Idastar => deepening::search(problem, &mut stack, watch),
            Algorithm::Bidirectional => breadth_first::from_both_ends(problem, &mut queue, watch),
            Algorithm::BestFirst => best_first::search(problem, |_, h| h, &mut heap, watch),
            Algorithm::Astar | Algorithm::Auto | Algorithm::Method => {
                best_first::search(problem, |g, h| g + h, &mut heap, watch)
            }
        };
        let sorted = std::iter::from_fn(|| heap.pop().map(Open::node));
        watch.leave(queue.into_iter().chain(stack.into_iter().rev()).chain(sorted));
        found
    }
}
