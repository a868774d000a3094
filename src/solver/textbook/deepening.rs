//! Iterative deepening, and with a heuristic, IDA*.

use super::problem::Problem;
use super::watch::Watch;
use crate::sliding::{Direction, Moves};
use crate::solver::SolveError;

/// Searches depth-first among the positions whose *g* + *h* is within a bound, then raises the
/// bound to the lowest value that exceeded it and starts again. It remembers only the current
/// path and the untried moves beside it.
pub(super) fn iterative_deepening(
    problem: &Problem,
    watch: &mut Watch<'_>,
) -> Result<Moves, SolveError> {
    let mut bound = problem.estimate(problem.start);
    let mut path: Vec<Direction> = Vec::new();
    loop {
        let mut next_bound = u32::MAX;
        let mut frontier = vec![(problem.start, 0, None)];
        while let Some((state, g, by)) = frontier.pop() {
            path.truncate((g as usize).saturating_sub(1));
            path.extend(by);
            watch.expand(problem, state, g, frontier.len())?;
            if state == problem.goal {
                return Ok(path.into_iter().collect());
            }
            for (direction, next) in problem.successors(state) {
                if by == Some(direction.opposite()) {
                    continue;
                }
                let f = g + 1 + problem.estimate(next);
                if f <= bound {
                    frontier.push((next, g + 1, Some(direction)));
                } else {
                    next_bound = next_bound.min(f);
                }
            }
        }
        bound = next_bound;
    }
}
