//! The searches of the textbooks, on boards of up to 16 cells, written to be read.
//!
//! Each tells a `Watch` what it does. That counts, enforces the limits, and passes
//! it on to an [`Observer`] if there is one. None of them recurses.

pub mod audit;
mod best_first;
mod breadth_first;
pub mod comparison;
mod conventions;
mod deepening;
mod depth_first;
pub mod exercises;
mod formula;
mod heuristic;
mod patterns;
mod positions;
mod problem;
pub mod reach;
pub mod reason;
mod state;
pub mod tally;
#[cfg(test)]
mod tests;
pub mod trace;
mod visited;
mod watch;

use std::collections::{BinaryHeap, VecDeque};

use best_first::Open;
use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use slidesaw_rules::sliding::{Board, Metric, Moves};

use super::strategy::check_reachable;
use super::task::Task;
use super::{Limits, Solution, SolveError, Solver, bounds, method};
pub use conventions::{Conventions, Dropped, Mover, Order, Ties};
pub use formula::{Flaw, Formula, FormulaError};
pub use heuristic::{Estimator, Heuristic};
pub use problem::Node;
use problem::Problem;
pub use state::State;
use watch::Watch;
pub use watch::{Effort, Fate, Observer};

/// Of a board that can be searched.
pub const MOST_CELLS: usize = 16;

/// *f* = *g* + *h*.
pub fn total(g: u32, h: f64) -> f64 {
    let sum = f64::from(g) + h;
    // Whole numbers have no noise, and IDA* adds millions of them.
    if f64::from(sum as i32) == sum { sum } else { formula::tidy(sum) }
}

/// A way to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Algorithm {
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
    /// Depth-first, best move first; the greedy search of the textbooks is best-first
    Greedy,
    /// Greedy best-first, which takes the lowest h of the whole frontier
    BestFirst,
    /// A*
    Astar,
    /// IDA*
    Idastar,
}

impl Algorithm {
    /// From the plainest to the best.
    pub const ALL: [Self; 11] = [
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
    pub fn is_textbook(self) -> bool {
        !matches!(self, Self::Auto | Self::Method)
    }

    /// Whether the choice of heuristic matters to it.
    pub fn uses_heuristic(self) -> bool {
        matches!(
            self,
            Self::PrunedBfs | Self::Greedy | Self::BestFirst | Self::Astar | Self::Idastar
        )
    }

    /// Whether its solution is a shortest one, if its heuristic never overestimates.
    pub fn finds_shortest(self) -> bool {
        !matches!(self, Self::Method | Self::Dfs | Self::PrunedBfs | Self::Greedy | Self::BestFirst)
    }
}

/// A search to run.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    /// The root.
    pub start: &'a Board,
    /// The board to reach.
    pub goal: &'a Board,
    /// How to search.
    pub algorithm: Algorithm,
    /// Toward the goal. A blind search ignores it.
    pub estimator: &'a Estimator,
    /// For a textbook search.
    pub conventions: Conventions,
    /// When to give up.
    pub limits: &'a Limits,
}

/// How a search ended.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outcome {
    /// The solution, or why there is none.
    pub result: Result<Solution, SolveError>,
    /// What it cost.
    pub effort: Effort,
}

impl Search<'_> {
    /// Whether whatever it finds is sure to be shortest.
    pub fn finds_shortest(&self) -> bool {
        let is_admissible = || self.estimator.formula().is_some_and(Formula::is_surely_admissible);
        self.algorithm.finds_shortest() && (!self.algorithm.uses_heuristic() || is_admissible())
    }

    /// Runs the search, unless parity shows that it would be in vain. `solver` serves
    /// [`Algorithm::Auto`].
    pub fn run(&self, solver: &Solver, observer: Option<&mut dyn Observer>) -> Outcome {
        match check_reachable(self.start, self.goal) {
            Ok(()) => self.explore(solver, observer),
            Err(error) => Outcome { result: Err(error), effort: Effort::default() },
        }
    }

    /// Runs the search, which must find out for itself if there is no solution. The two boards have
    /// one size.
    pub fn explore(&self, solver: &Solver, observer: Option<&mut dyn Observer>) -> Outcome {
        let mut watch = Watch::new(self.limits, observer);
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
                let lower_bound = if self.finds_shortest() {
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

    /// `None` if the frontier runs empty. Each frontier is kept here, so that an observer can be
    /// told what was left in it, however the search ends.
    fn run_textbook(&self, watch: &mut Watch<'_>) -> Result<Option<Moves>, SolveError> {
        let estimator = self.algorithm.uses_heuristic().then_some(self.estimator);
        let problem = &Problem::new(self.start, self.goal, estimator, self.conventions)?;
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
            Algorithm::BestFirst | Algorithm::Astar | Algorithm::Auto | Algorithm::Method => {
                best_first::search(problem, self.algorithm, &mut heap, watch)
            }
        };
        let sorted = std::iter::from_fn(|| heap.pop().as_ref().map(Open::node));
        watch.leave(queue.into_iter().chain(stack.into_iter().rev()).chain(sorted));
        found
    }
}

/// A choice as the command line names it.
pub fn flag(choice: impl ValueEnum) -> String {
    choice.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
}
