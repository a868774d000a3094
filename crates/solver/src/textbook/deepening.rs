//! Iterative deepening, and with a heuristic, IDA*.

use slidesaw_rules::sliding::Moves;

use super::problem::{Node, Problem};
use super::visited::peak_bytes;
use super::watch::{Fate, Watch};
use super::{State, total};
use crate::SolveError;

/// Searches depth-first among the positions whose *g* + *h* is within a bound, then raises the
/// bound to the lowest value that exceeded it and starts again. It remembers only the current path
/// and the untried moves beside it, so it can never tell that there is no solution.
pub(super) fn search(
    problem: &Problem,
    frontier: &mut Vec<Node>,
    watch: &mut Watch<'_>,
) -> Result<Option<Moves>, SolveError> {
    let mut bound = problem.estimate(problem.start);
    let mut path: Vec<State> = Vec::new();
    loop {
        let mut next_bound = f64::INFINITY;
        watch.start_again(bound);
        frontier.push(watch.root(problem.start));
        while let Some(node) = frontier.pop() {
            let bytes = peak_bytes::<Node>(frontier.len(), frontier.capacity())
                + peak_bytes::<State>(path.len(), path.capacity());
            watch.expand(node, frontier.len(), bytes)?;
            path.truncate(node.g as usize);
            let parent = path.last().copied();
            path.push(node.state);
            if node.state == problem.goal {
                return Ok(Some(problem.moves_along(&path)));
            }
            let first_child = frontier.len();
            for (_, child) in problem.successors(node.state) {
                if Some(child) == parent {
                    watch.child(node, child, Fate::Duplicate);
                    continue;
                }
                let f = total(node.g + 1, problem.estimate(child));
                if f <= bound {
                    frontier.push(watch.child(node, child, Fate::Kept));
                } else {
                    watch.child(node, child, Fate::Pruned);
                    next_bound = next_bound.min(f);
                }
            }
            problem.stack(&mut frontier[first_child..]);
        }
        bound = next_bound;
    }
}
