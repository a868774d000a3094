//! Every algorithm with every heuristic, on one pair of positions.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use slidesaw_rules::sliding::Board;

use super::{Algorithm, Conventions, Estimator, Formula, Heuristic, Outcome, Search, flag};
use crate::{Limits, Solution, SolveError, Solver};

/// For each search, unless another is given.
pub const TIME_LIMIT: Duration = Duration::from_secs(3);
/// The first line of the comparison as CSV.
pub const CSV_HEADER: &str =
    "start,goal,algorithm,heuristic,length,shortest,nodes,peak_frontier,seconds,gave_up";

/// One search of a comparison.
#[derive(Serialize, Deserialize)]
pub struct Trial {
    /// The algorithm that ran.
    pub algorithm: Algorithm,
    /// None if the algorithm uses none.
    pub heuristic: Option<Heuristic>,
    /// How it ended.
    pub outcome: Outcome,
}

/// Every pairing that a comparison runs.
pub fn contestants() -> impl Iterator<Item = (Algorithm, Option<Heuristic>)> {
    Algorithm::ALL.into_iter().flat_map(|algorithm| {
        let heuristics =
            if algorithm.uses_heuristic() { Heuristic::ALL.map(Some).to_vec() } else { vec![None] };
        heuristics.into_iter().map(move |heuristic| (algorithm, heuristic))
    })
}

/// Each search runs when the iterator comes to it.
pub fn trials(
    start: &Board,
    goal: &Board,
    conventions: Conventions,
    limits: &Limits,
    solver: &Solver,
) -> impl Iterator<Item = Trial> {
    contestants().map(move |(algorithm, heuristic)| {
        let estimator = &Estimator::new(&heuristic.map(Formula::from).unwrap_or_default(), goal);
        let search = Search { start, goal, algorithm, estimator, conventions, limits };
        Trial { algorithm, heuristic, outcome: search.run(solver, None) }
    })
}

impl Trial {
    /// Only a textbook search has a frontier that can be compared.
    pub fn peak_frontier(&self) -> Option<usize> {
        self.algorithm.is_textbook().then_some(self.outcome.effort.peak_frontier)
    }

    /// A row under [`CSV_HEADER`]. No field can hold a comma or a quote.
    pub fn csv(&self, start: &Board, goal: &Board) -> String {
        let Outcome { result, effort } = &self.outcome;
        let solution = result.as_ref().ok();
        let gave_up = match result {
            Ok(_) => "",
            Err(SolveError::OutOfMemory) => "memory",
            Err(SolveError::DeadEnd) => "dead-end",
            Err(_) => "time",
        };
        format!(
            "{start},{goal},{},{},{},{},{},{},{:.6},{gave_up}",
            flag(self.algorithm),
            or_empty(self.heuristic.map(Heuristic::name)),
            or_empty(solution.map(|solution| solution.moves.len())),
            or_empty(solution.map(Solution::is_shortest)),
            effort.nodes,
            or_empty(self.peak_frontier()),
            effort.time.as_secs_f64(),
        )
    }
}

fn or_empty(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
