//! Breadth-first and depth-first search. They differ in which end of the frontier they take from.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::problem::{Problem, State};
use super::visited::{Visited, peak_bytes};
use super::watch::Watch;
use crate::sliding::Moves;
use crate::solver::SolveError;

/// Expands positions in the order they were reached, so all at one depth come before any deeper.
pub(super) fn breadth_first(problem: &Problem, watch: &mut Watch<'_>) -> Result<Moves, SolveError> {
    let mut visited = Visited::default();
    visited.arrive(problem.start, None);
    let mut frontier = VecDeque::from([(problem.start, 0)]);
    while let Some((state, depth)) = frontier.pop_front() {
        watch.check_memory(
            visited.bytes() + peak_bytes::<(State, u32)>(frontier.len(), frontier.capacity()),
        )?;
        watch.expand(problem, state, depth, frontier.len())?;
        if state == problem.goal {
            break;
        }
        for (direction, next) in problem.successors(state) {
            if visited.arrive(next, Some(direction)) {
                frontier.push_back((next, depth + 1));
            }
        }
    }
    Ok(visited.path_to(problem, problem.goal))
}

/// Expands the position reached last, and backs up only at a dead end. Given a heuristic, it
/// tries the best-scoring move first, which makes it the greedy search.
pub(super) fn depth_first(problem: &Problem, watch: &mut Watch<'_>) -> Result<Moves, SolveError> {
    let mut visited = Visited::default();
    visited.arrive(problem.start, None);
    let mut frontier = vec![(problem.start, 0)];
    while let Some((state, depth)) = frontier.pop() {
        watch.check_memory(
            visited.bytes() + peak_bytes::<(State, u32)>(frontier.len(), frontier.capacity()),
        )?;
        watch.expand(problem, state, depth, frontier.len())?;
        if state == problem.goal {
            break;
        }
        let first_child = frontier.len();
        for (direction, next) in problem.successors(state) {
            if visited.arrive(next, Some(direction)) {
                frontier.push((next, depth + 1));
            }
        }
        // The goal goes on top even without a heuristic; buried, it would be marked as visited
        // and wait under all the rest of the search.
        frontier[first_child..]
            .sort_by_key(|&(next, _)| (next == problem.goal, Reverse(problem.estimate(next))));
    }
    Ok(visited.path_to(problem, problem.goal))
}
