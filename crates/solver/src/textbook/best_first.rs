//! A* and greedy best-first search. The frontier is a priority queue.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use slidesaw_rules::sliding::Moves;

use super::problem::{Node, Problem};
use super::visited::{Arrival, Cheapest, peak_bytes};
use super::watch::{Fate, Watch};
use super::{Algorithm, State, Ties};
use crate::SolveError;

/// A node in the frontier. It is ordered by its fields in turn.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Open {
    score: Reverse<i32>,
    /// By the rule for ties.
    rank: u32,
    state: State,
    arrival: Arrival,
    id: u32,
}

impl Open {
    pub(super) fn node(&self) -> Node {
        Node { state: self.state, g: self.arrival.g(), id: self.id }
    }
}

/// What a node is taken by, the lowest first: *f* = *g* + *h* in A*, and else *h* alone. It is
/// rounded to seven digits, to keep the frontier small.
pub(super) fn score(algorithm: Algorithm, g: u32, h: f64) -> i32 {
    let score = if algorithm == Algorithm::Astar { f64::from(g) + h } else { h };
    let size = (score as f32).abs().to_bits() as i32;
    if score < 0.0 { -size } else { size }
}

/// A child joins the frontier unless a path to it is known that is as short. With a heuristic that
/// is not consistent, a position can thus be expanded again.
pub(super) fn search(
    problem: &Problem,
    algorithm: Algorithm,
    frontier: &mut BinaryHeap<Open>,
    watch: &mut Watch<'_>,
) -> Result<Option<Moves>, SolveError> {
    // Where ties go by age, a second copy of a node would change its age, so a path is known from
    // when it joins. Else it is known once it is expanded, which takes less memory.
    let knows_early = problem.ties != Ties::Deepest;
    let takes_shorter = knows_early || algorithm == Algorithm::Astar;
    let is_beaten = |known: &Cheapest, state, g| {
        known.g(state).is_some_and(|least| least <= g || !takes_shorter)
    };
    let open = |known: &mut Cheapest, Node { state, g, id }, by| {
        let arrival = Arrival::new(g, by);
        if knows_early {
            known.arrive(state, arrival);
        }
        let rank = match problem.ties {
            Ties::Deepest => g,
            Ties::Oldest => !id,
            Ties::Newest => id,
        };
        let score = Reverse(score(algorithm, g, problem.estimate(state)));
        Open { score, rank, state, arrival, id }
    };
    let mut known = Cheapest::default();
    frontier.push(open(&mut known, watch.root(problem.start), None));
    while let Some(next) = frontier.pop() {
        let node = next.node();
        let is_outdone = match knows_early {
            true => known.g(node.state) != Some(node.g),
            false => is_beaten(&known, node.state, node.g),
        };
        if is_outdone {
            watch.pass_over(node);
            continue;
        }
        if !knows_early {
            known.arrive(node.state, next.arrival);
        }
        let bytes = known.bytes() + peak_bytes::<Open>(frontier.len(), frontier.capacity());
        watch.expand(node, frontier.len(), bytes)?;
        if node.state == problem.goal {
            return Ok(Some(known.path_to(problem, node.state, node.g)));
        }
        for (direction, child) in problem.successors(node.state) {
            if is_beaten(&known, child, node.g + 1) {
                watch.child(node, child, Fate::Duplicate);
            } else {
                let child = watch.child(node, child, Fate::Kept);
                frontier.push(open(&mut known, child, Some(direction)));
            }
        }
    }
    Ok(None)
}
