//! Depth-first search. The frontier is a stack.

use slidesaw_rules::sliding::Moves;

use super::problem::{Node, Problem};
use super::visited::{Visited, peak_bytes};
use super::watch::{Fate, Watch};
use crate::SolveError;

/// Expands the position reached last, and backs up only at a dead end. Given a heuristic, it tries
/// the best-scoring move first.
pub(super) fn search(
    problem: &Problem,
    frontier: &mut Vec<Node>,
    watch: &mut Watch<'_>,
) -> Result<Option<Moves>, SolveError> {
    let mut visited = Visited::starting_at(problem.start);
    frontier.push(watch.root(problem.start));
    while let Some(node) = frontier.pop() {
        watch.expand(
            node,
            frontier.len(),
            visited.bytes() + peak_bytes::<Node>(frontier.len(), frontier.capacity()),
        )?;
        if node.state == problem.goal {
            return Ok(Some(visited.path_to(problem, node.state)));
        }
        let first_child = frontier.len();
        for (direction, child) in problem.successors(node.state) {
            if visited.arrive(child, Some(direction)) {
                frontier.push(watch.child(node, child, Fate::Kept));
            } else {
                watch.child(node, child, Fate::Duplicate);
            }
        }
        problem.stack(&mut frontier[first_child..]);
        // The goal goes on top even without a heuristic; buried, it would be marked as visited
        // and wait under all the rest of the search.
        frontier[first_child..].sort_by(|a, b| {
            let by_goal = (a.state == problem.goal).cmp(&(b.state == problem.goal));
            by_goal.then_with(|| problem.estimate(b.state).total_cmp(&problem.estimate(a.state)))
        });
    }
    Ok(None)
}
