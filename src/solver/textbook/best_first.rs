//! A* search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::problem::{Problem, State};
use super::visited::{Visited, peak_bytes};
use super::watch::Watch;
use crate::sliding::{Direction, Moves};
use crate::solver::SolveError;

/// Ordered by its fields in turn: lowest *f* first, and of those the deepest, which is nearest the goal.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Open {
    f: Reverse<u16>,
    g: u16,
    state: State,
    by: Option<u8>,
}

/// Expands the position with the lowest *f*: the moves made, *g*, plus the estimate of those left,
/// *h*. A move changes any of our estimates by at most one, so the first expansion of a position
/// is by a shortest path, and none needs a second.
pub(super) fn a_star(problem: &Problem, watch: &mut Watch<'_>) -> Result<Moves, SolveError> {
    let open = |state, g: u16, by: Option<Direction>| Open {
        f: Reverse(g + problem.estimate(state) as u16),
        g,
        state,
        by: by.map(|direction| direction as u8),
    };
    let mut expanded = Visited::default();
    let mut frontier = BinaryHeap::from([open(problem.start, 0, None)]);
    while let Some(Open { g, state, by, .. }) = frontier.pop() {
        watch.check_memory(
            expanded.bytes() + peak_bytes::<Open>(frontier.len(), frontier.capacity()),
        )?;
        if !expanded.arrive(state, by.map(|index| Direction::ALL[usize::from(index)])) {
            continue;
        }
        watch.expand(problem, state, g.into(), frontier.len())?;
        if state == problem.goal {
            break;
        }
        for (direction, next) in problem.successors(state) {
            if !expanded.contains(next) {
                frontier.push(open(next, g + 1, Some(direction)));
            }
        }
    }
    Ok(expanded.path_to(problem, problem.goal))
}
